"""Parses a pair's label, which is CDL with the translator's terms for what only a picture can settle."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from ...cdl import Call, Name, Node, Number, Symbol, parse_statement
from ...cdl.parser import split_points
from ...errors import InputError
from ...interpreter.translator import tokens as t

_VALUE = re.compile(rf"\b({'|'.join(t.PICTURE_VALUES)})\(([^()]*)\)")
_FACT = re.compile(rf"({'|'.join(t.PICTURE_FACTS)})\(([^()]*)\)")
_STAND_IN = "z99"
_SHAPES = {3: "Triangle", 4: "Quadrilateral"}


@cache
def parse_label(label: str) -> tuple[Call, ...]:
    """The statements of a label, each in the one spelling that the model learns. Raises `InputError`.

    >>> [str(statement) for statement in parse_label("Less(1,x,AngleAt(A)) Value(Area(Polygon(ABC)))")]
    ['Less(1,x)', 'Less(x,AngleAt(A))', 'Value(AreaOfTriangle(ABC))']
    """
    return tuple(dict.fromkeys(each for text in label.split() for each in _plain(_statement(text))))


def _statement(text: str) -> Call:
    if fact := _FACT.fullmatch(text):
        return _term(fact)
    terms: dict[Node, Node] = {}

    def stand_in(match: re.Match[str]) -> str:
        terms[symbol := Symbol(f"{_STAND_IN}{len(terms)}")] = _term(match)
        return symbol.name

    def restored(node: Node) -> Node:
        if not isinstance(node, Call):
            return terms.get(node, node)
        match node:
            case Call("Area" | "Perimeter", (Call("Polygon", (Name(corners),)) as polygon,)) if len(corners) in _SHAPES:
                return Call(f"{node.name}Of{_SHAPES[len(corners)]}", polygon.args)
            case Call("Area" | "Perimeter", (Call("Disk", circle),)):
                return Call(f"{node.name}OfCircle", circle)
        return Call(node.name, tuple(map(restored, node.args)), node.infix)

    statement = parse_statement(_VALUE.sub(stand_in, text))
    return Call(statement.name, tuple(map(restored, statement.args)))


def _term(match: re.Match[str]) -> Call:
    def argument(word: str) -> Node:
        points = split_points(word)
        return Name(points) if points else Number(word) if word.isdigit() else Symbol(word)

    return Call(match[1], tuple(argument(word) for word in match[2].split(",") if word))


def _plain(statement: Call) -> Iterator[Call]:
    """The same facts under names that have a token, with as many arguments as the token takes."""
    name, arguments = statement.name, statement.args
    match name, arguments:
        case "Less" | "LessEqual", _:
            yield from (Call(name, pair) for pair in pairwise(arguments))
        case "Integer", _:
            yield from (Call(name, (each,)) for each in arguments)
        case "On", (Name((point,)), Call("Segment", (Name((one, other)),))) if point not in (one, other):
            yield Call("Collinear", (Name((one, point, other)),))
        case "On", (point, *curves):
            yield from (Call(name, (point, curve)) for curve in curves)
        case "Similar" | "Congruent", (Name(corners), _):
            if len(corners) not in _SHAPES:
                raise InputError(f"{statement}: there is no token for it")
            yield Call(f"{name}Between{_SHAPES[len(corners)]}", arguments)
        case "Line" | "Segment" | "Circle" | "Point", _:
            pass  # it only says that something is drawn
        case _:
            yield statement
