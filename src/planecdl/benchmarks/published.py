"""Other systems' figures, as their authors or others report them. None was run here."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple


class Published(NamedTuple):
    """`right` is in percent. `source` is a key of `SOURCES`."""

    benchmark: str
    system: str
    right: float
    source: str
    from_gold: bool = False

    @property
    def label(self) -> str:
        return f"published: {self.system}{', gold CDL' * self.from_gold}"


SOURCES = {
    "paper": "arXiv 2601.21164, by a third-party summary",
    "ravs": "the README of BitSecret/RAVS",
    "draw2think": "arXiv 2605.20743, by a third-party summary",
}

_PAPER, _GEMINI, _DRAW = "CDL Solver (Qwen3-VL-8B + Qwen3-30B)", "Gemini 2.5 Pro", "Draw2Think (Gemini 3 Flash)"
_ROWS = [
    Published("formalgeo7k", "RAVS", 96.06, "ravs", from_gold=True),
    Published("formalgeo7k", "Qwen3-30B", 88.4, "paper", from_gold=True),
    Published("formalgeo7k", "HyperGNet", 88.36, "ravs", from_gold=True),
    Published("formalgeo7k", "FormalGeo's search (600 s a problem)", 39.71, "ravs", from_gold=True),
    Published("formalgeo7k", _PAPER, 85.7, "paper"),
    Published("formalgeo7k", _GEMINI, 81.8, "paper"),
    Published("formalgeo7k", "GPT-4o", 58.0, "paper"),
    Published("unigeo", _DRAW, 96.9, "draw2think"),
    Published("unigeo", _GEMINI, 84.6, "paper"),
    Published("unigeo", _PAPER, 84.0, "paper"),
    Published("unigeo", "GPT-4o", 43.9, "paper"),
    Published("mathvista", _DRAW, 97.6, "draw2think"),
    Published("mathvista", _GEMINI, 81.3, "paper"),
    Published("mathvista", _PAPER, 80.8, "paper"),
    Published("mathvista", "GPT-4o", 47.1, "paper"),
    Published("geometry3k", _DRAW, 95.3, "draw2think"),
]

# Precision and recall in percent, for ConsCDL, ImgCDL and TextCDL.
PAPER_CDL = ("published: CDL Solver's 8B interpreter", ((95.8, 95.9), (96.9, 97.0), (99.3, 99.2)))


def published_for(benchmark: str, settings: Collection[str]) -> list[Published]:
    """The rows that can stand beside runs with these settings."""
    kinds = {setting == "gold" for setting in settings if setting in ("gold", "pipeline", "direct")}
    return [row for row in _ROWS if benchmark.startswith(row.benchmark) and row.from_gold in kinds]


def caveat(sources: Collection[str]) -> str:
    listed = "; ".join(text for key, text in SOURCES.items() if key in sources)
    return f"Published rows were not run here, and their splits and scoring differ from ours. Sources: {listed}."
