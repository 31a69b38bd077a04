"""What every interpreter takes and returns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from ..cdl import Problem

if TYPE_CHECKING:
    from .diagram.picture import Source


@dataclass(frozen=True)
class Interpretation:
    """`candidates` gives groups of readings, the likeliest group first. Readings in one group are of like weight.

    It may be lazy, so that later readings cost nothing where the first is enough. `blocking` holds those of the
    `unread` clauses that rule out an answer.
    """

    candidates: Iterable[list[Problem]]
    unread: tuple[str, ...] = ()
    blocking: tuple[str, ...] = ()


class Interpreter(Protocol):
    name: str

    def interpret(self, image: Source | None, question: str) -> Interpretation: ...
