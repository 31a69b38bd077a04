"""From a text as the recogniser writes it, such as `(2x+5)°` or `4√3 cm`, to CDL."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from ...answers.units import METRES, unit_of
from ...cdl import Call, Node, Number, Symbol, parse_expression
from ...errors import InputError
from ...geometry.diagram import QUESTION_MARK
from ..conversion import converted

_VALUE = re.compile(r"(?P<body>[-+./()√π²_0-9a-zαβγδθφ]+)(?P<degrees>°)?(?: (?P<unit>[a-z]+)\.?(?P<square>²)?)?")
_NAMED = re.compile(r"([a-zαβγδθφ]) ?= ?([^=]+)")  # as in r=5 cm
_COMPOUND = re.compile(r"(\d+ ?[a-z]+)\.? ?(\d[\d._/]* ?[a-z]+)\.?")
# A word, a number over 0, one with a leading zero or a loose point, or digits after a letter, as in the name l1.
_NO_VALUE = re.compile(r"[a-z]{2}|/0(?!\.)|(?<![\d.])0\d|\.(?!\d)|(?<!\d)\.|[a-z)]\d|^[-+]|^\(?\d+\)$")
_AS_CDL = [
    (r"(\d+)_(\d+/\d+)", r"(\1+\2)"),
    (r"(?<=[\d)a-z²π])(?=[a-z(√παβγδθφ])", "*"),
    (r"√([\d.]+|[a-z])", r"sqrt(\1)"),
    ("²", "**2"),
    ("π", "pi"),
]


@dataclass(frozen=True)
class Value:
    amount: Node
    degrees: bool
    unit: str | None
    power: int = 1  # 2 for an area


@lru_cache(maxsize=4096)
def value_of(text: str) -> Value | None:
    """Return what a text is worth, or None if it is no value: `4√3 cm` gives `4*Sqrt(3)` and the unit `cm`."""
    if named := _NAMED.fullmatch(text):
        return value_of(named[1] if named[2].rstrip("°") == "?" else named[2])
    if text.rstrip("°") == "?":
        return Value(QUESTION_MARK, text != "?", None)
    if (both := _COMPOUND.fullmatch(text)) and (compound := _compound(*both.groups())):
        return compound
    if not (parts := _VALUE.fullmatch(text)) or _NO_VALUE.search(body := parts["body"]):
        return None
    unit = parts["unit"] and unit_of(parts["unit"])
    if parts["unit"] and not unit and parts["unit"] not in ("units", "rad"):
        return None
    try:
        amount = amount_of(body)
    except InputError:
        return None
    if parts["unit"] == "rad":
        return Value(in_degrees(amount), True, None)
    return Value(amount, bool(parts["degrees"]), unit, 2 if parts["square"] else 1)


def amount_of(text: str) -> Node:
    """Return a bare amount, such as `2x+√3`, as CDL. Raises `InputError` if it is none."""
    for pattern, replacement in _AS_CDL:
        text = re.sub(pattern, replacement, text)
    return parse_expression(text)


def in_degrees(radians: Node) -> Node:
    return Call("Div", (Call("Mul", (radians, Number("180")), True), Symbol("pi")), True)


def _compound(*texts: str) -> Value | None:
    """A length in two units, such as `1 m 20 cm`, in the smaller."""
    large, small = (value_of(re.sub(r"(?<=\d)(?=[a-z])", " ", text)) for text in texts)
    if not (large and large.unit and small and small.unit) or METRES[large.unit] <= METRES[small.unit]:
        return None
    return Value(
        Call("Add", (converted(large.amount, large.unit, small.unit, 1), small.amount), True), False, small.unit
    )
