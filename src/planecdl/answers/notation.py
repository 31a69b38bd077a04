"""A value as books and models write it, in LaTeX or plain text and with its unit, as a CDL expression."""

from __future__ import annotations

import math
import re

from ..cdl import parse_expression
from ..cdl.typography import tidy
from ..errors import InputError
from .units import unit_of
from .values import evaluate

MAX_LENGTH = 300

_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_UNIT = (
    r"(?:(?:square|sq\.?)\s*)?"
    r"(?:[kcdm]?m|(?:kilo|centi|deci|milli)?met(?:er|re)s?|in|inch(?:es)?|ft|f[eo]{2}t|yds?|yards?|mi|miles?"
    r"|nautical miles?|units?|deg|degrees?|(?:平方)?(?:[千厘分毫]?米|海里|公里|尺|寸|步)|度)"
    r"\.?(?:\s*\^\s*[({]?2[)}]?|2|\s+squared)?"
)
# Each step rewrites one habit of notation, and relies on the steps before it.
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\^\s*\{?\s*\\circ\s*\}?|\\(?:circ|degree)\b", "°"),
        (r"\\(?:text|textbf|mathrm|mathbf|operatorname|mbox|boxed)\s*\{([^{}]*)\}", r" \1 "),
        (r"\{,\}|(?<=\d),(?=\d{3}(?!\d))", ""),
        (r"\\(?:left|right|displaystyle|q?quad)\b|\\[,;:! ()\[\]]|[$~]", " "),
        (r"\\(?:cdot|times)", "*"),
        (r"\\div", "/"),
        (r"\\pi", " pi "),
        (r"\\?(?:arc(sin|cos|tan)|(sin|cos|tan)\s*\^\s*[{(]\s*-1\s*[})])", r" a\1\2"),
        (rf"(?i)(?<![a-z\\]){_UNIT}\s*$", ""),
        (r"\\?[dt]?frac\s*", r"\\frac"),
        (r"\}\s+\{", "}{"),
        (r"\\frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
        (r"(?<![\d.^])(\d+)\s*\\frac\s*\{(\d+)\}\s*\{(\d+)\}", r"(\1+\2/\3)"),
        (r"\\(sqrt|sin|cos|tan)", r" \1"),
        (rf"(sin|cos|tan)\s*({_NUMBER})", r"\1(\2)"),
        (r"(sin|cos|tan)\s*\^\s*\{?(\d)\}?\s*(?:\(([^()]*)\)|" + f"({_NUMBER}))", r"\1(\3\4)^\2"),
        (r"sqrt\s*\[(\d+)\]\s*\{([^{}]*)\}", r"((\2)^(1/\1))"),
        (rf"sqrt\s*({_NUMBER})", r"sqrt(\1)"),
        (r"^([^:]+):([^:]+)$", r"(\1)/(\2)"),
        (r"(\d+)\s*°\s*(\d+)\s*'", r"(\1+\2/60)"),
    ]
]
_UNWRAPPING = 4  # the first steps, which leave a unit bare
_FRACTION = re.compile(r"\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_GROUP = re.compile(r"(?<!frac)(?<![}])\{([^{}]*)\}")  # braces that are not a fraction's own


def expression_of(text: str) -> str | None:
    r"""`160\sqrt{3}\,\text{m}` as `160*sqrt(3)`; None where the text is not one expression."""
    if len(text) > MAX_LENGTH:
        return None
    text = tidy(text).strip().removesuffix(".")
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    try:
        return str(parse_expression(_unbrace(text))).replace("Sqrt", "sqrt")
    except InputError:
        return None


def unit_written(text: str) -> str | None:
    """The unit that a value ends in, as `°`, `cm` or `cm²`."""
    text = tidy(text).strip().removesuffix(".")
    for pattern, replacement in _STEPS[:_UNWRAPPING]:
        text = pattern.sub(replacement, text)
    if not (found := re.search(rf"(?i)(?<![a-z\\]){_UNIT}\s*$|°\s*$", text)):
        return None
    if re.match("(?i)°|deg|度", written := found[0].strip()):
        return None if re.search("sin|cos|tan", text) else "°"
    name = re.sub(r"(?i)^(?:square|sq\.?|平方)\s*|\.?(?:\s*\^.*|2|\s+squared)?$", "", written)
    return (unit_of(name) or name) + "²" * bool(re.search("(?i)sq|平方|2", written))


def value_of(text: str) -> float | None:
    """The number that a text such as `160√{3}m`, `40°` or `4.40米` stands for. Angles are in degrees."""
    expression = expression_of(text)
    try:
        value = None if expression is None else evaluate(expression)
    except (InputError, ArithmeticError, LookupError):
        return None
    return value if value is not None and math.isfinite(value) else None


def _unbrace(text: str) -> str:
    """Braces as brackets and fractions as divisions, from the inside out."""
    while (plainer := _GROUP.sub(r"(\1)", _FRACTION.sub(r"((\1)/(\2))", text))) != text:
        text = plainer
    return text
