"""What a row of the vocabulary table holds, and the kinds of argument that it can ask for."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from .syntax import Call, Name, Points

# A curve or a region is an argument of other rows. Standing alone it is a fact that only declares it.
Role = Literal["construction", "fact", "curve", "region", "attribute", "operation", "goal"]
STATEMENT_ROLES: tuple[Role, ...] = ("construction", "fact", "curve", "region")

# The kinds of argument that are names, and how many letters each may have.
LETTERS = {
    "point": (1, 1),
    "line": (2, 2),
    "angle": (3, 3),
    "triangle": (3, 3),
    "quadrilateral": (4, 4),
    "polygon": (3, math.inf),
    "circle": (1, 1),
    "arc": (3, 3),
    "run": (2, math.inf),
    "ring": (1, math.inf),
    "edge": (1, 3),
}
_BY_LETTERS = {1: "point", 2: "line", 3: "arc"}
POLYGONS = ("triangle", "quadrilateral", "polygon")


@dataclass(frozen=True)
class Entry:
    """One row of the table.

    `form` is an example. A letter that stands twice in it must be the same point in both places.
    `arguments` lists kinds: those of `LETTERS`, or `value`, `curve`, `region`, `place` (a point or a region) and
    `statement`. The last may end in `?` (optional) or `+` (repeated).
    `symmetries` generate the spellings that mean the same: rearrangements of the form's letters, `reverse` and
    `rotate` (the last argument), `commute` (all arguments) and `commute-rest` (all but the first).
    `meaning` takes the primitives, then each letter once and each other argument's value, curve or region.
    """

    role: Role
    form: str
    arguments: str
    summary: str
    meaning: Callable[..., Any] | None = None
    symmetries: str = ""
    aliases: str = ""

    @cached_property
    def name(self) -> str:
        return self.form.partition("(")[0]

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind.rstrip("+?") for kind in self.arguments.split())

    @cached_property
    def takes_only_names(self) -> bool:
        return all(kind in LETTERS for kind in self.kinds)

    @cached_property
    def pattern(self) -> str:
        """The form's letters run together; empty where their number varies, or an argument is not a name."""
        fixed = self.takes_only_names and all(LETTERS[kind][0] == LETTERS[kind][1] for kind in self.kinds)
        return self.form[len(self.name) + 1 : -1].replace(",", "") if fixed else ""

    @cached_property
    def repeats_letters(self) -> bool:
        """Whether the form asks for one point in two places."""
        return len(set(self.pattern)) < len(self.pattern)

    @cached_property
    def arity(self) -> tuple[int, float]:
        """The least and the greatest number of arguments."""
        count = len(self.kinds)
        return count - self.arguments.endswith("?"), math.inf if self.arguments.endswith("+") else count

    def kind(self, position: int) -> str:
        return self.kinds[min(position, len(self.kinds) - 1)]

    def bind(self, words: Sequence[Points]) -> Sequence[str | Points] | None:
        """The arguments of `meaning`; None where the words do not repeat the letters that the form repeats."""
        if "edge" in self.kinds:
            return words
        letters = [letter for word in words for letter in word]
        if not self.repeats_letters:
            return letters
        bound: dict[str, str] = {}
        fits = all(bound.setdefault(slot, letter) == letter for slot, letter in zip(self.pattern, letters, strict=True))
        return list(bound.values()) if fits else None

    def names_in(self, node: Call) -> list[tuple[str, Points]]:
        """The kind and letters of each of a call's own arguments that is a name."""
        names, kinds = [], self.kinds
        for position, arg in enumerate(node.args):
            if isinstance(arg, Name):
                kind = kinds[position] if position < len(kinds) else kinds[-1]
                names.append((_BY_LETTERS[len(arg.letters)] if kind in ("edge", "place") else kind, arg.letters))
        return names
