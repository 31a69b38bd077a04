"""One statement or expression: from text to a tree that agrees with the vocabulary."""

from __future__ import annotations

import difflib
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError, LimitError, quote
from .entry import LETTERS, POLYGONS, STATEMENT_ROLES, Entry
from .hints import hint_for
from .syntax import Call, Name, Node, Number, Points, Symbol
from .typed import as_calls
from .typography import tidy
from .vocabulary import SPELLINGS, VOCABULARY

MAX_STATEMENT_LENGTH = 2000
MAX_DEPTH = 50

POINT = re.compile(r"[A-Z][0-9]*'*")
_STOP_FOR_COMMA = re.compile(r"(?<=[A-Z]{2})\.(?=[A-Z]{2})")
_PLAIN_ARGUMENT = re.compile(r"(?:[^(),]++|\([^()]*+\))++")
_PLAIN_CALL = re.compile(rf"([A-Za-z]{{3,}})\(({_PLAIN_ARGUMENT.pattern}(?:,{_PLAIN_ARGUMENT.pattern})*+)\)")
_UNKNOWN = re.compile(r"[A-Za-zα-ω][0-9]*'*|pi")
_EXAMPLES = {
    "curve": "a curve, such as Segment(AB), Line(AB), Circle(O) or MinorArc(OAB),",
    "region": "a region, such as Polygon(ABC), Disk(O) or Sector(OAB),",
}
_VALUE_RULES = "an unknown is one letter, a product of unknowns is x*y, an angle is ∠ABC, and CDL has no units"
_OF_ARCS = {"LengthOfLine": "ArcLength", "LengthOfArc": "ArcLength", "MeasureOfArc": "ArcMeasure"}
_OF_ARCS |= {"IsMidpointOfLine": "ArcMidpoint", "IsMidpointOfArc": "ArcMidpoint"}
# Where letters are asked for, these say no more than their letters do: Reflection(Q,P,Line(AB)).
_WRAPPERS = {"line": ("line", "segment"), "circle": ("circle",), "point": ("point",), "angle": ("angle",)}
_WRAPPERS |= dict.fromkeys(POLYGONS, ("polygon", "triangle", "quadrilateral"))


class Nickname(NamedTuple):
    """The short name that a document gives an `angle` (`1`, `C`) or a `line` (`a`), and the letters it stands for."""

    kind: str
    name: str
    letters: Points


Nicknames = tuple[Nickname, ...]


def parse_unchecked(text: str) -> Node:
    """The tree of tidy text, before any name is looked up."""
    _check_length(text)
    tree = _tree(_STOP_FOR_COMMA.sub(",", text))
    if len(text) > MAX_DEPTH and _too_deep(tree, MAX_DEPTH):
        raise LimitError(f"a statement may be nested at most {MAX_DEPTH} deep")
    return tree


@lru_cache(maxsize=4096)
def _tree(text: str) -> Node:
    """Most statements are plain calls of words and whole numbers, which need no grammar to be taken apart."""
    if text.isascii() and text.isalpha():
        return Symbol(text)
    if text.isascii() and text.isdigit():
        return Number(text)
    if plain := _PLAIN_CALL.fullmatch(text):
        with suppress(InputError):  # the grammar then says where the whole text goes wrong
            return Call(plain[1], tuple(map(_tree, _PLAIN_ARGUMENT.findall(plain[2]))))
    from .grammar import parse

    return parse(text)


def _check_length(text: str) -> None:
    if len(text) > MAX_STATEMENT_LENGTH:
        raise LimitError(f"a statement may have at most {MAX_STATEMENT_LENGTH} characters")


def _too_deep(node: Node, room: int) -> bool:
    """A product of many factors is worked out one at a time, so each counts as a level."""
    if not isinstance(node, Call):
        return False
    room -= max(len(node.args) - 1, 1) if node.name.lower() == "mul" else 1
    return room < 0 or any(_too_deep(arg, room) for arg in node.args)


def parse_statement(text: str, nicknames: Nicknames = ()) -> Call:
    """The tree of one construction statement, fact or goal. Raises `InputError` where the text is not one.

    >>> str(parse_statement("AB = 2x"))
    'Equal(LengthOfLine(AB),2*x)'
    """
    first, *others = parse_statements(text, nicknames)
    if others:
        raise InputError("this is several statements: write each by itself")
    return first


@lru_cache(maxsize=4096)
def parse_statements(text: str, nicknames: Nicknames = ()) -> tuple[Call, ...]:
    """As `parse_statement`, but a chain such as `AB = BC = 3` is allowed, and gives a tree for each link."""
    _check_length(text)
    return tuple(_check(parse_unchecked(call), (*STATEMENT_ROLES, "goal"), nicknames) for call in as_calls(tidy(text)))


def parse_expression(text: str) -> Node:
    """The tree of one expression, such as `2*sqrt(3)`, the answer in a FormalGeo problem file."""
    return _value(parse_unchecked(tidy(text)), ())


@lru_cache(maxsize=4096)
def split_points(word: str) -> Points | None:
    """`A'B1C` as three points; None where the word is not a row of points."""
    letters = POINT.findall(word)
    return tuple(letters) if "".join(letters) == word else None


def _entry(name: str) -> Entry:
    if entry := SPELLINGS.get(name.lower()):
        return entry
    if hint := hint_for(name):
        raise InputError(f"unknown name {quote(name)}; {hint}")
    nearest = SPELLINGS[difflib.get_close_matches(name.lower()[:60], SPELLINGS, n=1, cutoff=0)[0]]
    raise InputError(f"unknown name {quote(name)}; the nearest known name is {nearest.name}, as in {nearest.form}")


def _check(node: Node, roles: tuple[str, ...], nicknames: Nicknames) -> Call:
    """The call under its row's own name, with each argument of the kind that the row asks for."""
    wanted = "a value" if "attribute" in roles else "a statement" if "fact" in roles else _EXAMPLES[roles[0]]
    if not isinstance(node, Call) or (node.infix and "operation" not in roles):
        raise InputError(f"{quote(str(node))} is not {wanted.rstrip(',')}")
    node = _overloaded(_entry(node.name).name, node, as_value="attribute" in roles)
    entry = VOCABULARY[node.name]
    if entry.role not in roles:
        raise InputError(f"{entry.name} stands where {wanted} is expected{_advice(entry, roles)}")
    spread = len(node.args) > entry.arity[1] == 1 and entry.kinds[0] != "value"
    if spread and all(POINT.fullmatch(str(arg)) for arg in node.args):
        node = Call(node.name, (Symbol("".join(map(str, node.args))),))  # Line(A,B)
    try:
        if not entry.arity[0] <= len(node.args) <= entry.arity[1]:
            raise InputError(f"wrong number of arguments: write it as {entry.form}")
        args = tuple(_argument(arg, entry.kind(position), entry, nicknames) for position, arg in enumerate(node.args))
    except InputError as error:
        hint = hint_for(entry.name) if "fact" in roles else None
        raise (type(error)(f"{error}; {hint}") if hint else error) from None
    checked = Call(entry.name, _angles_in_degrees(entry.name, args), node.infix)
    if entry.kinds == ("polygon", "polygon") and len(checked.words[0]) != len(checked.words[1]):
        raise InputError("the two polygons must have the same number of corners")
    if not entry.repeats_letters:
        return checked
    for spelling in _respellings(entry, checked.words):
        if entry.bind(spelling) is not None:
            return Call(entry.name, tuple(map(Name, spelling)))
    raise InputError(f"the points do not repeat as they do in {entry.form}")


def _overloaded(name: str, node: Call, as_value: bool) -> Call:
    """The call under the name of the row that its arguments call for, such as `ArcLength` for the length of an arc."""
    args, last = node.args, node.args[-1]
    if name in _OF_ARCS and isinstance(last, Call) and last.name.lower().endswith("arc"):
        name = _OF_ARCS[name]
    elif name == "Angle" and as_value:
        name = "MeasureOfAngle"
    elif name == "Distance" and len(args) == 2 and POINT.fullmatch(str(last)):
        name = "LengthOfLine"
    elif name == "Touches" or (name == "IsTangentOfCircle" and isinstance(args[0], Call)):
        name, args = "Touches", tuple(Call("Circle", (a,)) if POINT.fullmatch(str(a)) else a for a in args)
    return node if name == node.name and args is node.args else Call(name, args, node.infix)


def _advice(entry: Entry, roles: tuple[str, ...]) -> str:
    """How to mend a call that stands in the wrong place."""
    if entry.role in ("attribute", "operation") and "fact" in roles:
        return f": give it a value, as in {entry.form} = 5, or ask for it with Value({entry.form})"
    if "attribute" in roles and entry.role in ("curve", "region"):
        return ": measure it, as in AB, ArcLength(MinorArc(OAB)), Radius(O) or Area(Polygon(ABC))"
    return ""


def _angles_in_degrees(name: str, args: tuple[Node, ...]) -> tuple[Node, ...]:
    """The arguments, with an angle that is written in radians turned into degrees."""
    sets_angle = name in ("Equal", "Less", "LessEqual") and "MeasureOfAngle" in (getattr(a, "name", "") for a in args)
    if not sets_angle and name not in ("Sin", "Cos", "Tan", "Rotation"):
        return args
    return tuple(
        Call("Div", (Call("Mul", (arg, Number("180")), True), Symbol("pi")), True) if _in_radians(arg) else arg
        for arg in args
    )


def _argument(node: Node, kind: str, entry: Entry, nicknames: Nicknames) -> Node:
    if kind == "value":
        return _value(node, nicknames)
    if kind == "statement":
        return _check(node, STATEMENT_ROLES, nicknames)
    if kind == "place":
        kind = "point" if POINT.fullmatch(str(node).upper()) else "region"
    if kind in LETTERS:
        return Name(_letters(node, kind, entry, nicknames))
    return _check(_as_shape(node, kind), (kind,), nicknames)


def _as_shape(node: Node, kind: str) -> Node:
    """Reads the short ways to name a region: `ABC`, and `Circle(O)` for a disk."""
    if isinstance(node, Call):
        return Call("Disk", node.args) if kind == "region" and node.name.lower() == "circle" else node
    letters = split_points(str(node)) or ()
    if kind == "curve" and len(letters) == 2:
        raise InputError(f"say which is meant: Segment({node}), Ray({node}) or Line({node})")
    return Call("Polygon", (node,)) if kind == "region" and len(letters) > 2 else node


def _in_radians(node: Node) -> bool:
    """Whether an angle is written as SymPy writes it: with a net factor of pi, or as an inverse function."""

    def power(node: Node) -> int:
        if isinstance(node, Call) and node.name in ("Mul", "Div", "Add", "Sub", "Neg"):
            powers = [power(arg) for arg in node.args]
            return {"Mul": sum(powers), "Div": powers[0] - powers[-1]}.get(node.name, max(powers))
        return int(getattr(node, "name", "") in ("pi", "asin", "acos", "atan"))

    return power(node) > 0


def _value(node: Node, nicknames: Nicknames) -> Node:
    if isinstance(node, Call):
        return _check(node, ("attribute", "operation"), nicknames)
    if isinstance(node, Symbol) and not _UNKNOWN.fullmatch(node.name):
        ends = split_points(node.name)
        if ends is None or len(ends) != 2:
            raise InputError(f"{quote(node.name)} is not a value: {_VALUE_RULES}")
        return _check(Call("LengthOfLine", (node,)), ("attribute",), nicknames)
    return node


def _letters(node: Node, kind: str, entry: Entry, nicknames: Nicknames) -> Points:
    if isinstance(node, Call) and len(node.args) == 1 and node.name.lower() in _WRAPPERS.get(kind, ()):
        node = node.args[0]
    word = str(node)
    for nickname in nicknames:
        if (nickname.kind, nickname.name) == (kind, word):
            return nickname.letters
    letters = split_points(word.upper())
    if letters is None or not LETTERS[kind][0] <= len(letters) <= LETTERS[kind][1]:
        raise InputError(f"{quote(word)} does not name one {kind}: write it as in {entry.form}")
    points = letters[1:] if kind == "arc" or (kind == "edge" and len(letters) == 3) else letters
    if len(set(points)) < len(points):
        raise InputError(f"{quote(word)} names a point twice")
    return letters


def _respellings(entry: Entry, words: tuple[Points, ...]) -> Iterator[tuple[Points, ...]]:
    """The words as written, then with lines reversed and polygons started at another corner."""
    yield words
    options = []
    for kind, word in zip(entry.kinds, words, strict=True):
        turns = [word[i:] + word[:i] for i in range(len(word))]
        options.append(turns if kind == "line" or kind in POLYGONS else [word])
    yield from itertools.product(*options)


def role_of(statement: Call) -> str:
    """Whether a statement is `construction`, a `fact` or a `goal`. A curve or region that stands alone is a fact."""
    role = VOCABULARY[statement.name].role
    return "fact" if role in ("curve", "region") else role
