"""Takes conversions of units out of a translation. The model never sees the units, so it could only guess at them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from . import tokens as t
from .source import Source

# The constants that convert a unit, each with the words under which it may stand for something else.
FACTORS = {
    "100": re.compile(r"(?i)per ?cent|%|hundred|\bpence|\dp\b"),
    "12": re.compile(r"(?i)dodecagon|clock|watch|hour|month|year|twelfth"),
    "10": re.compile(r"(?i)decagon|tenth|pentagram|star"),
}


def without_unit_factors(tokens: Sequence[str], source: Source) -> tuple[str, ...]:
    """The tokens less each product or quotient with such a constant. `conversions` puts the right factors in.

    >>> from planecdl.interpreter.translator.source import read_source
    >>> without_unit_factors(["Value", "Mul", "N0", "100"], read_source("Give 2 m in centimetres."))
    ('Value', 'N0')
    """
    if not any(item.measure and item.measure.unit for item in source.items):
        return tuple(tokens)
    factors = [[factor] for factor, other_use in FACTORS.items() if not other_use.search(source.text)]
    factors = [factor for factor in factors if factor[0] not in source.copies.values()]
    stream = iter(tokens)

    def term(token: str) -> list[str]:
        arguments = [argument(group) for group in t.SIGNATURES.get(token, "").split(",") if group]
        if token in ("Mul", "Div") and arguments[1] in factors:
            return arguments[0]
        if token == "Mul" and arguments[0] in factors:
            return arguments[1]
        return [token, *(each for own in arguments for each in own)]

    def argument(group: str) -> list[str]:
        return term(next(stream)) if group in "ecrnv" else _letters(stream, group)

    return tuple(each for token in stream for each in term(token))


def _letters(stream: Iterator[str], group: str) -> list[str]:
    return [*iter(stream.__next__, t.CLOSE), t.CLOSE] if group == "*" else [next(stream) for _ in group]
