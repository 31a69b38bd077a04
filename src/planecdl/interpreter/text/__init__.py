"""The front end for questions. It deals with all that is not geometry, and loads no grammar."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal

from ...errors import LimitError
from .choices import split_choices
from .instructions import Instructions, Rounding, split_instructions
from .markup import without_markup
from .numbering import split_parts, without_numbering
from .numbers import numbers_in
from .requests import split_requests
from .spelling import respell

__all__ = [
    "MAX_LENGTH",
    "Instructions",
    "Prepared",
    "Rounding",
    "numbers_in",
    "prepare",
    "respell",
    "split_choices",
    "split_requests",
]

MAX_LENGTH = 5000

_CHINESE = re.compile("[一-鿿]")
_ASYMPTOTE = re.compile(r"\[asy\].*?\[/asy\]", re.DOTALL)
_FOR_ALL_PARTS = re.compile(r"\banswers\b")


@dataclass(frozen=True)
class Prepared:
    """A question, sorted into its geometry and the rest.

    `text` is the geometry, in one spelling. `instructions` says how the answer is to be given. `dropped` names what
    was taken out though it may hold facts. Where the question has labelled parts, `parts` holds each label with a
    question of its own, which starts with what the parts share.
    """

    text: str
    language: Literal["english", "chinese"]
    choices: tuple[str, ...] = ()
    instructions: Instructions = Instructions()  # noqa: RUF009 (it is immutable)
    dropped: tuple[str, ...] = ()
    parts: tuple[tuple[str, Prepared], ...] = ()


def prepare(text: str) -> Prepared:
    r"""Takes a question as it was typed or pasted. Raises `LimitError` where it is longer than `MAX_LENGTH`.

    >>> prepared = prepare(r"Q7. In $\triangle ABC$, AB = 1,200. Find AC, correct to 3 s.f. [2 marks]")
    >>> prepared.text, prepared.instructions.rounding
    ('In △ ABC , AB = 1200. Find AC.', Rounding(digits=3, significant=True))
    """
    if len(text) > MAX_LENGTH:
        raise LimitError(f"the question is longer than the limit of {MAX_LENGTH:,} characters")
    text, figures = _ASYMPTOTE.subn(" ", without_markup(text))
    text, choices = split_choices(text)
    text = without_numbering(text)
    whole, labelled = split_parts(text)
    dropped = ("the figure in [asy]…[/asy]",) * bool(figures)
    parts = [(label, _prepared(part, (), dropped)) for label, part in labelled]
    if parts and _FOR_ALL_PARTS.search(labelled[-1][1]):  # "Give your answers to 1 decimal place."
        last = parts[-1][1].instructions
        parts = [(label, replace(part, instructions=part.instructions.or_else(last))) for label, part in parts]
    return replace(_prepared(whole, choices, dropped), parts=tuple(parts))


def _prepared(text: str, choices: tuple[str, ...], dropped: tuple[str, ...]) -> Prepared:
    geometry, instructions = split_instructions(respell(text))
    return Prepared(geometry, "chinese" if _CHINESE.search(geometry) else "english", choices, instructions, dropped)
