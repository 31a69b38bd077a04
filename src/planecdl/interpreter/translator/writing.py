"""Spells the translator's tokens out as CDL."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterator, Sequence

from ...cdl import Call, Name, Node, Number, Symbol
from ...cdl.syntax import INFIX
from ..conversion import converted
from ..unresolved import Unresolved
from . import tokens as t
from .conversions import Conversions
from .source import Source

# The names for what the translator adds, in the order in which they are taken.
_CAPITALS = (*string.ascii_uppercase, *(f"{letter}1" for letter in string.ascii_uppercase))
_SPARE = (
    dict.fromkeys(t.NEW_POINTS, _CAPITALS)
    | dict.fromkeys(t.NEW_CIRCLES, (*"OPQ", *_CAPITALS))
    | dict.fromkeys(t.NEW_UNKNOWNS, tuple("xyzwuvtsrqpn"))
)


def statements(
    tokens: Sequence[str], source: Source, conversions: Conversions, mark: Callable[[str], str] = str
) -> list[Call]:
    """The statements that a finished translation stands for, with its givens converted to one unit.

    `mark` changes each name that the question does not have. Raises `Unresolved` where converting is not safe.

    >>> from planecdl.interpreter.translator.source import read_source
    >>> tokens = ["Equal", "LengthOfLine", "p0", "P0", "N0"]
    >>> str(statements(tokens, read_source("A is 5 away."), Conversions())[0])
    'Equal(LengthOfLine(BA),5)'
    """
    said = [item.token for item in source.items]
    if any(tokens.count(number) > said.count(number) for number in conversions.given):
        raise Unresolved  # it may once stand for a constant of the same value, which has no unit to convert
    names = dict(source.copies)
    for token in tokens:
        if token not in names and token in _SPARE:
            names[token] = next(name for name in map(mark, _SPARE[token]) if name not in names.values())
    stream = iter(tokens)

    def node(token: str) -> Node:
        if token in t.SIGNATURES:
            return call(token)
        if token == "pi" or token in t.UNKNOWNS or token in t.NEW_UNKNOWNS:
            return Symbol(names.get(token, token))
        number, measure = Number(names.get(token, token)), conversions.given.get(token)
        if measure and measure.unit and conversions.unit:
            return converted(number, measure.unit, conversions.unit, measure.power)
        return number

    def call(name: str) -> Call:
        arguments = [
            node(next(stream)) if group in "ecrnv" else Name(tuple(names[token] for token in _letters(stream, group)))
            for group in t.SIGNATURES[name].split(",")
            if group
        ]
        return Call(name, tuple(arguments), name in INFIX)

    return [call(token) for token in stream]


def _letters(stream: Iterator[str], group: str) -> list[str]:
    return list(iter(stream.__next__, t.CLOSE)) if group == "*" else [next(stream) for _ in group]
