"""Converts a CDL expression between units of length, and to a given value of π."""

from __future__ import annotations

from collections.abc import Set

from ..answers.dimensions import quantity_dimension
from ..answers.units import METRES
from ..cdl import Call, Node, Number, Symbol, call, parse_expression
from ..cdl.canonical import walk_edges
from .unresolved import Unresolved

_MULTIPLES_OF_PI = ("PerimeterOfCircle", "AreaOfCircle", "LengthOfArc", "AreaOfSector", "ArcLength")
_CURVED = ("Disk", "Sector")


def converted(amount: Node, unit: str, to: str, power: int) -> Node:
    """`amount` in `unit`, as an exact expression in `to`. `power` is 1 for a length and 2 for an area."""
    factor = (METRES[unit] / METRES[to]) ** power
    if factor.numerator != 1:
        amount = Call("Mul", (amount, Number(str(factor.numerator))), True)
    return amount if factor.denominator == 1 else Call("Div", (amount, Number(str(factor.denominator))), True)


def length_power(quantity: Node) -> int | None:
    """1 for a length and 2 for an area; None for anything else, and where it is not known."""

    def without_angles(node: Node) -> Node:  # a share of a circle has the dimension of the whole
        if not isinstance(node, Call):
            return node
        return Number("1") if "Measure" in node.name else Call(node.name, tuple(map(without_angles, node.args)))

    return {"length": 1, "area": 2}.get(quantity_dimension(without_angles(quantity)) or "")


def goal_unit(goal: Call, unit: str | None) -> str | None:
    """The unit of a goal's value where lengths are in `unit`: `cm` for a length, `cm²` for an area, and else None."""
    return {1: unit, 2: f"{unit}²"}.get(length_power(goal) or 0) if unit else None


def with_pi(statement: Call, value: str, faces: Set[Call] = frozenset()) -> Call:
    """The statement for a question that says to take π as `value`, such as `22/7`.

    Raises `Unresolved` for a region that is partly curved, since the share of its measure that holds π is not known.
    It is known for the `AreaOfShape` of a picture's `faces`, which run counter-clockwise.
    """
    taken = parse_expression(value)

    def scaled(measure: Node) -> Node:
        return Call("Div", (Call("Mul", (measure, taken), True), Symbol("pi")), True)

    def changed(node: Node) -> Node:
        if not isinstance(node, Call):
            return taken if node == Symbol("pi") else node
        if node.name == "Area" and isinstance(node.args[0], Call) and node.args[0].name in _CURVED:
            return scaled(node)
        if node in faces:  # an arc adds its sector to a polygon, or takes it away, and only the sector holds π
            area: Node = node
            for edge, start in zip(node.words, walk_edges(node.words)[0], strict=False):
                if len(edge) == 3:
                    change = Call("Sub", (scaled(sector := call("AreaOfSector", edge)), sector), True)
                    area = Call("Add" if edge[1] == start else "Sub", (area, change), True)
            return area
        if node.name in _CURVED or (node.name == "AreaOfShape" and any(len(edge) == 3 for edge in node.words)):
            raise Unresolved
        if node.name == "PerimeterOfSector":
            diameter = call("DiameterOfCircle", node.words[0][:1])
            return Call("Add", (changed(Call("LengthOfArc", node.args)), diameter), True)
        if node.name in _MULTIPLES_OF_PI:
            return scaled(node)
        return Call(node.name, tuple(map(changed, node.args)), node.infix)

    return Call(statement.name, tuple(map(changed, statement.args)), statement.infix)
