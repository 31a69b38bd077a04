"""Conditional Declaration Language: reading, checking, printing and comparing it."""

from .canonical import canonical
from .document import parse_problem, problem_from_dict
from .parser import parse_expression, parse_statement
from .syntax import Call, Name, Node, Number, Points, Problem, Symbol, call
from .vocabulary import VOCABULARY

__all__ = [
    "VOCABULARY",
    "Call",
    "Name",
    "Node",
    "Number",
    "Points",
    "Problem",
    "Symbol",
    "call",
    "canonical",
    "parse_expression",
    "parse_problem",
    "parse_statement",
    "problem_from_dict",
]
