"""Values as answers: writing them, and comparing them."""

from __future__ import annotations

import numpy as np

from ..cdl import Problem, parse_expression
from ..geometry.constraints import Constraints
from ..geometry.layout import Layout


def decimal(value: float, digits: int = 7) -> str:
    return np.format_float_positional(value, precision=digits, unique=False, fractional=False, trim="-")


def evaluate(text: str) -> float | None:
    """The value of a constant expression, such as `2*sqrt(3)`."""
    return Constraints(Layout(Problem())).measure(parse_expression(text)).constant


def close(value: float, gold: float) -> bool:
    """Within 0.1%."""
    return abs(value - gold) <= 1e-3 * abs(gold) + 1e-9
