"""A small learned model that translates an English question into CDL, for wording that the grammar does not read."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...cdl import parse_problem
from ...errors import InputError
from ..conversion import goal_unit, with_pi
from ..protocol import Candidate
from ..text import Prepared
from ..unresolved import Unresolved
from .evidence import DOUBTS
from .extremes import with_extreme_goal
from .implied import with_implied_facts
from .merging import merged
from .model import SHIPPED
from .readings import read
from .tokens import PICTURE_TERMS
from .writing import statements

__all__ = ["DOUBTS", "SHIPPED", "translate"]


def translate(question: Prepared, folder: Path = SHIPPED) -> list[Candidate]:
    """The rival readings of a question, from its words alone, the likeliest first.

    Args:
        question: What `interpreter.text.prepare` makes of the question.
        folder: The model, as `planecdl train` writes it.

    Returns:
        One group of candidates. Each has the evidence against it, and a score: the log of its probability, less a
        penalty for that evidence. None is to be trusted until the selection step has weighed them. The list is empty
        where the question is not in English, is too long, mixes units unsafely, or is one to refuse.
    """
    candidates, pi = [], question.instructions.pi
    for reading in read(question, folder, picture=False):
        if not PICTURE_TERMS.keys().isdisjoint(reading.tokens):
            continue
        with suppress(InputError, Unresolved):
            spelled = statements(reading.tokens, reading.source, reading.conversions)
            ordered = with_extreme_goal(spelled, question.text)
            evidence = reading.evidence if ordered == spelled else {**reading.evidence, "compares_sizes": 0}
            written = with_implied_facts(ordered, question.text)
            problem = parse_problem(" ".join(str(with_pi(s, pi) if pi else s) for s in written))
            assert problem.goal is not None
            candidates.append(
                Candidate(
                    problem,
                    "translator",
                    reading.score,
                    unread=question.dropped,
                    unit=goal_unit(problem.goal, reading.conversions.unit),
                    evidence=evidence,
                    refusal=reading.refusal,
                )
            )
    return merged(candidates)
