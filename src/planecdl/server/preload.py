"""Imported once by the process that workers are forked from, so that they start fast and share this memory."""

import gc

from .. import solve
from . import worker  # noqa: F401

solve(question="AB=3, BC=4, AB is perpendicular to CB. Find the length of line AC.")  # builds the grammars
gc.freeze()
