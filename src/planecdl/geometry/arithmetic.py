"""CDL's operations, as terms."""

from __future__ import annotations

import math

from . import terms
from .terms import Term, as_term

DEGREE = math.pi / 180


def operate(name: str, first: Term, *rest: Term) -> Term:
    """An operation of CDL, such as `Sin`, applied to some terms."""
    match name:
        case "Add":
            return sum(rest, first)
        case "Mul":
            return math.prod(rest, start=first)
        case "Sub":
            return first - rest[0]
        case "Div":
            return first / rest[0]
        case "Neg":
            return -first
        case "Abs":
            return terms.absolute(first)
        case "Min":
            return terms.least(first, *rest)
        case "Max":
            return terms.greatest(first, *rest)
        case "Ceil":
            return -terms.apply("floor", -first)
        case "Pow" if rest[0].constant in (2, 3):
            return first * first if rest[0].constant == 2 else first * first * first
        case "Sqrt" if first.constant is None:
            return terms.apply("root", first)
        case "Sqrt":
            return terms.apply("pow", first, as_term(0.5))
        case "Sin" | "Cos" | "Tan":
            return terms.apply(name.lower(), first * DEGREE)
    return terms.apply(name.lower(), first, *rest)
