"""Adds what a request takes for granted, so that a reading that breaks it has no figure."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...cdl import Call, Number

_SIDES = re.compile(r"(?i)\b(?:how many sides|(?:find|calculate|work out|determine|what is) the number of sides)\b")
_SIZE = re.compile(
    r"(?i)\b(?:how (?:much|many|long|far|wide|high|tall)"
    r"|(?:find|calculate|work out|determine|what is) (?:the|its) (?:\w+ )?(?:area|perimeter|length|width|height))\b"
)


def with_implied_facts(statements: Sequence[Call], text: str) -> list[Call]:
    """The statements, with a number of sides made whole, and a size that is a difference made positive.

    >>> from planecdl.cdl import parse_problem
    >>> [str(each) for each in with_implied_facts(parse_problem("Value(360/7)").statements, "How many sides has it?")]
    ['Integer(360/7)', 'Value(360/7)']
    """
    *facts, goal = statements
    if goal.name != "Value":
        return list(statements)
    if _SIDES.search(text):
        facts.append(Call("Integer", goal.args))
    elif _SIZE.search(text) and isinstance(asked := goal.args[0], Call) and asked.name == "Sub":
        facts.append(Call("LessEqual", (Number("0"), asked)))
    return [*facts, goal]
