"""Precision and recall of one section's statements against the gold ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ..cdl import canonical, parse_statement
from ..cdl.vocabulary import SPELLINGS
from ..errors import InputError

Combine = Literal["mean", "f1"]


class Score(NamedTuple):
    precision: float
    recall: float

    def combined(self, combine: Combine = "mean") -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if combine == "f1" and total else total / 2


def score_section(predicted: Sequence[str] | None, gold: Sequence[str], exact: bool = False) -> Score:
    """`None` is a section that was never written, which earns nothing even where the gold one is empty."""
    if predicted is None or not (predicted and gold):
        return Score(1.0, 1.0) if predicted is not None and not predicted and not gold else Score(0.0, 0.0)
    written, wanted = (Counter(_key(statement, exact) for statement in body) for body in (predicted, gold))
    shared = written & wanted
    # Some gold sections repeat a statement. As many copies are free, so that gold scores 1, but they earn nothing.
    free = shared.total() - len(shared)
    return Score(len(shared) / (len(predicted) - free), len(shared) / len(wanted))


@lru_cache(maxsize=1 << 16)
def canonical_text(statement: str) -> str | None:
    """None where the statement does not parse."""
    if statement.partition("(")[0].strip().lower() not in SPELLINGS:
        return None  # and spare the parser its slow search for the nearest name
    try:
        return str(canonical(parse_statement(statement)))
    except InputError:
        return None


def _key(statement: str, exact: bool) -> str:
    """What does not parse can match only the same malformed text in the gold."""
    return (None if exact else canonical_text(statement)) or statement.replace(" ", "")
