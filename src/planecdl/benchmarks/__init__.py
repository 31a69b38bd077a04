"""Measuring accuracy and speed. Only names live here, since the command line imports them at every start."""

from typing import Literal

Benchmark = Literal["formalgeo7k", "formalgeo7k-rec-cot", "unigeo", "mathvista", "geometry3k", "generated", "problems"]
Setting = Literal["pipeline", "gold", "no-diagram", "picture-facts", "no-choices", "direct"]
Wording = Literal["english", "symbols", "plain", "chinese"]
Format = Literal["terminal", "markdown", "latex", "csv", "json", "html", "mathvista"]
