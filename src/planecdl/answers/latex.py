"""An answer in any notation, rewritten in LaTeX."""

from __future__ import annotations

import re
from functools import lru_cache

from ..cdl import Call, Node, Number, Symbol, parse_expression
from ..cdl.syntax import INFIX
from .notation import expression_of, unit_written
from .symbolic import equivalent

_GREEK = {"pi": r"\pi ", "α": r"\alpha ", "β": r"\beta ", "γ": r"\gamma ", "θ": r"\theta "}


@lru_cache(maxsize=4096)
def latex_of(text: str) -> str | None:
    r"""`2√3/3 cm` as `\frac{2\sqrt{3}}{3}\,\text{cm}`. None unless it is an expression that reads back the same."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        return text
    if (expression := expression_of(text)) is None:
        return None
    latex = re.sub(r" (?=[^a-z\\+-]|$)(?<=[a-z] )", "", _latex(parse_expression(expression)))
    if unit := unit_written(text):
        latex += {"°": r"^\circ"}.get(unit) or rf"\,\text{{{unit.rstrip('²')}}}" + "^2" * unit.endswith("²")
    again = expression_of(latex)
    return latex if again and equivalent(again, expression) else None


def _latex(node: Node) -> str:
    if not isinstance(node, Call):
        return _GREEK.get(str(node), str(node))
    first, *rest = node.args
    match node.name:
        case "Add":
            return "+".join(map(_latex, node.args)).replace("+-", "-")
        case "Sub":
            return "-".join([_latex(first), *(_bracketed(arg, 2) for arg in rest)])
        case "Neg":
            return "-" + _bracketed(first, 2)
        case "Mul":
            factors = (_bracketed(arg, 2) for arg in rest)
            return _bracketed(first, 2, True) + "".join(
                r"\cdot " * bool(re.match(r"[\d.]|\\frac", f)) + f for f in factors
            )
        case "Div":
            return rf"\frac{{{_latex(first)}}}{{{_latex(rest[0])}}}"
        case "Pow":
            base = _latex(first) if isinstance(first, Number | Symbol) else f"({_latex(first)})"
            return f"{base}^{{{_latex(rest[0])}}}"
        case "Sqrt":
            return rf"\sqrt{{{_latex(first)}}}"
        case "Sin" | "Cos" | "Tan" if isinstance(first, Number):
            return rf"\{node.name.lower()}({first}^\circ)"
    return "\\" + re.sub("^a", "arc", node.name.lower()) + f"({','.join(map(_latex, node.args))})"


def _bracketed(node: Node, level: int, leads: bool = False) -> str:
    """In brackets where it binds more loosely than `level`, or its sign would follow another."""
    loose = isinstance(node, Call) and node.name in INFIX and INFIX[node.name][1] < level
    latex = _latex(node)
    return f"({latex})" if loose or (latex.startswith("-") and not leads) else latex
