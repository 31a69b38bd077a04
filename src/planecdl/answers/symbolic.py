"""Whether two expressions are the same function of their unknowns."""

from __future__ import annotations

import math
from dataclasses import replace
from random import Random

from ..cdl import Call, Node, Number, Symbol, parse_expression
from ..errors import InputError
from .values import evaluate

_TRIALS = 6


def equivalent(one: str, other: str) -> bool:
    """Whether they agree at several positive values, as lengths have: `2*pi*r` and `(r+r)*pi` do."""
    pairs = [(_value(one, trial), _value(other, trial)) for trial in range(_TRIALS)]
    defined = [pair for pair in pairs if pair != (None, None)]
    return bool(defined) and all(a is not None and b is not None and _same(a, b) for a, b in defined)


def _same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)


def _value(expression: str, trial: int) -> float | None:
    try:
        value = evaluate(str(_filled(parse_expression(expression), trial)))
    except (InputError, ArithmeticError, LookupError):
        return None
    return value if value is not None and math.isfinite(value) else None


def _filled(node: Node, trial: int) -> Node:
    """A letter stands for the same number in both expressions."""
    if isinstance(node, Symbol) and node.name != "pi":
        return Number(f"{Random(f'{node.name} {trial}').uniform(0.1, 1) * 2**trial:.9f}")
    return replace(node, args=tuple(_filled(arg, trial) for arg in node.args)) if isinstance(node, Call) else node
