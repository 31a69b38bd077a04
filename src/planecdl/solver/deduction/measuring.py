"""The figures that guide a search, and the solver's values in them for measures that a scene cannot work out itself."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...cdl import VOCABULARY, Call, Name, Node, Symbol, call
from ...cdl.syntax import walk
from ...geometry.constraints import Constraints, Orientation
from ...geometry.fits import Fits
from ...geometry.system import System
from .polynomial import is_arithmetic, is_constant

RATIOS = ("Sin", "Cos", "Tan")
GOAL = Symbol("?")  # stands for a goal that is a whole expression

_FIGURES = 4  # enough to show up most coincidences of one figure, and few enough to test every theorem in
_ON_AXES = ("Coordinates", "X", "Y", "Slope")


class Measurements:
    """A few of the figures that fit, the most open first. `named` has each unknown and measure of the problem."""

    def __init__(self, fits: Fits) -> None:
        self._construction = construction = fits.construction
        # Cramped figures are passed over, since they make near misses look exact.
        roomy = np.argsort(-construction.gaps(fits.x))[: max(len(fits.x) // 2, _FIGURES)]
        self._x = construction.polish(fits.x[roomy[:: math.ceil(len(roomy) / _FIGURES)]])
        self.figures = [construction.figure(row) for row in self._x]

        problem, goal = construction.problem, construction.problem.goal
        assert goal is not None
        nodes = {leaf: leaf for statement in (*problem.facts, goal) for leaf in leaves(statement)}
        if any(
            getattr(node, "name", "") in _ON_AXES for statement in (*problem.facts, goal) for node in walk(statement)
        ):
            nodes |= {node: node for p in self.figures[0].points for node in (call("X", (p,)), call("Y", (p,)))}
        if goal.name == "Value":
            nodes[GOAL] = goal.args[0]
        self.named = dict(zip(nodes, self.measure(list(nodes.values())), strict=True))

    def is_goal(self, value: float) -> bool:
        """Whether a value in the first figure is the one that the problem asks for."""
        return GOAL in self.named and math.isclose(value, self.named[GOAL][0], rel_tol=1e-6)

    def measure(self, nodes: Sequence[Node]) -> list[list[float]]:
        """The value of each expression in each figure."""
        constraints = Constraints(self._construction.constraints.layout, Orientation.FACES)
        terms = [constraints.measure(node) for node in nodes]
        with np.errstate(all="ignore"):
            return list(System(terms, self._construction.space).values(self._x).tolist()) if terms else []


def leaves(node: Node) -> Iterator[Node]:
    """The unknowns and measures in a statement or expression, and the angle inside each sine, cosine or tangent."""
    if isinstance(node, Name) or is_constant(node):
        return
    is_quantity = not isinstance(node, Call) or VOCABULARY[node.name].role in ("attribute", "operation")
    if isinstance(node, Call) and (node.name in RATIOS or is_arithmetic(node) or not is_quantity):
        for arg in node.args:
            yield from leaves(arg)
    if is_quantity and not is_arithmetic(node):
        yield node
