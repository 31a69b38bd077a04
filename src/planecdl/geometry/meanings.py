"""Walks a statement's tree, and applies what the vocabulary says each call means."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..cdl import VOCABULARY, Call, Name, Node, Number, Symbol
from ..cdl.entry import POLYGONS
from .arithmetic import operate
from .terms import Term, as_term

if TYPE_CHECKING:
    from .constraints import Constraints

UNKNOWN_SIZE = 10.0  # unknowns are searched in tens, to match coordinates of about 1


def meaning(constraints: Constraints, node: Call) -> Any:
    """Applies a row's meaning, which gives a term for an attribute and a shape for a curve or region."""
    entry = VOCABULARY[node.name]
    assert entry.meaning is not None
    for kind, letters in entry.names_in(node) if entry.role != "construction" else ():
        if kind in POLYGONS:
            constraints.polygon(*letters)
        elif kind == "arc" or (kind == "circle" and not constraints.layout.has_shapes):
            constraints.on_circle(*letters)
        elif kind == "line":
            constraints.apart(*letters)
    if entry.takes_only_names:
        return entry.meaning(constraints, *entry.bind(node.words) or ())
    args: list[Any] = []
    for position, arg in enumerate(node.args):
        if isinstance(arg, Name):
            args += arg.letters
        elif isinstance(arg, Call) and entry.kind(position) != "value":
            args.append(meaning(constraints, arg))
        else:
            args.append(value(constraints, arg))
    return entry.meaning(constraints, *args)


def value(constraints: Constraints, node: Node) -> Term:
    """An expression as a term."""
    if isinstance(node, Number):
        return as_term(float(node.text))
    if isinstance(node, Symbol):
        if node.name == "pi":
            return as_term(math.pi)
        constraints.unknowns[node.name] = None
        return Term({("unknown", node.name): UNKNOWN_SIZE})
    assert isinstance(node, Call)
    if VOCABULARY[node.name].role == "attribute":
        return as_term(meaning(constraints, node))
    args = [value(constraints, arg) for arg in node.args]
    if node.name == "Sqrt" and args[0].constant is None:
        constraints.non_negatives.append(args[0])
    return operate(node.name, *args)
