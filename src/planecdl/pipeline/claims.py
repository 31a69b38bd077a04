"""A claim to prove is about every figure that fits, so one figure refutes it, if the words are all that is given."""

from __future__ import annotations

import re

from ..cdl.vocabulary import points_and_circles
from ..interpreter.protocol import Candidate
from ..solver import Solution
from .request import Request

_PROVE = re.compile(r"\b(?:prove|show that)\b|求证|证明", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:fig|diagram|picture|image|drawing|sketch|shown|marked|above|below|proof|part\b)|图|\[asy\]|\(\w{1,3}\)",
    re.IGNORECASE,
)
_AS_STATED = "The words are taken to give every fact. The claim holds in special figures, but not in all that fit them."


def refuted(solution: Solution, candidate: Candidate, request: Request) -> Solution:
    """`false` for a claim to prove that needs a special figure; any other solution as it is.

    A fact that a reading lacks would make a true claim look the same. So the grammar must have read every word, and
    nothing may suggest a picture or an earlier part.
    """
    question, problem = request.question or "", candidate.problem
    if not (solution.fails_in_general and problem.goal and _PROVE.search(question)):
        return solution
    doubtful = candidate.origin != "text" or candidate.unread or candidate.assumptions or request.image is not None
    given, claimed = (points_and_circles(part)[0] for part in (problem.construction + problem.facts, [problem.goal]))
    if doubtful or _POINTS_ELSEWHERE.search(question) or not set(claimed) <= set(given):
        return solution
    return Solution("solved", "false", r"\text{false}", truth=False, assumptions=(_AS_STATED,))
