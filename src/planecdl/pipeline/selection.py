"""The one step that decides between the readings of a problem, and says how sure the decision is."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..answers.values import close, decimal
from ..interpreter.protocol import Candidate
from ..solver import ANSWERED, Solution
from .confidence import Calibration
from .doubts import describe_doubts
from .resemblance import gaps

LIKE_WEIGHT = 1.0  # readings whose scores differ by less than this must agree
_EVEN_CHANCE = 0.5


@dataclass(frozen=True)
class Attempt:
    """A candidate with what construction found for it.

    `fits_choices` is None where there are no choices to compare with, and else whether the answer equals one.
    """

    candidate: Candidate
    solution: Solution
    fits_choices: bool | None = None

    @property
    def answered(self) -> bool:
        return self.solution.status in ANSWERED


@dataclass(frozen=True)
class Selection:
    """The decision.

    Attributes:
        candidate: The reading to answer from or, where there is no answer, to report on.
        solution: Its solution, or why the readings give none.
        final: Whether later groups of candidates could not change the decision.
        in_doubt: Whether the reading itself is why there is no answer, as opposed to its geometry.
        confidence: The chance that the answer is right, where there is a calibration for its origin.
        assumptions: What the decision rests on, or why the answer is doubted.
        evidence: What the confidence was computed from.
    """

    candidate: Candidate
    solution: Solution
    final: bool = False
    in_doubt: bool = False
    confidence: float | None = None
    assumptions: tuple[str, ...] = ()
    evidence: Mapping[str, float] = field(default_factory=dict)


def select(groups: Sequence[Sequence[Attempt]], calibrations: Mapping[str, Calibration]) -> Selection:
    """Decide between the groups of attempts so far, the likeliest group first. This is a pure function.

    The first group whose likely readings agree on an answer decides, and each group before it that had none counts
    against its confidence. A group whose likely readings give different answers ends the search with no answer.
    A doubted reading of a picture stays `uncertain`, unless the words alone give its answer too.
    """
    report = None
    for index, group in enumerate(groups):
        likely = _likely(group)
        picked = [attempt for attempt in likely if attempt.fits_choices] or likely
        best, answers = picked[0], [attempt for attempt in picked if attempt.answered]
        if answers and all(_agree(best.solution, other.solution) for other in picked):
            selection = _answer(best, likely, group, groups[:index], calibrations.get(best.candidate.origin))
            reported = replace(report, final=True) if report and _says_less(selection) else selection
            if selection.solution.status != "uncertain" or best.candidate.origin != "picture":
                return reported
            return _confirmed_by_words(best, groups[index + 1 :], calibrations) or replace(reported, final=False)
        if answers:
            disagree = not all(_agree(answers[0].solution, other.solution) for other in answers)
            report = report or Selection(best.candidate, _disagreement(picked), in_doubt=True)
            if disagree:
                return replace(report, final=True)
        refused = best.candidate.refusal is not None
        report = report or Selection(best.candidate, best.solution, in_doubt=refused)
        if best.solution.status in ("timeout", "error") and not refused:
            return replace(report, final=True)
    assert report is not None
    return report


def _confirmed_by_words(
    doubted: Attempt, later: Sequence[Sequence[Attempt]], calibrations: Mapping[str, Calibration]
) -> Selection | None:
    """The answer from the words alone, where they give the same as a doubted reading of the picture."""
    for group in later:
        if group[0].candidate.origin == "text" and all(_agree(doubted.solution, each.solution) for each in group):
            return select([group], calibrations)
    return None


def _says_less(selection: Selection) -> bool:
    """Whether a doubted value helps a user less than the reason why a likelier reading had none.

    That is so where it is likelier wrong than right, and where it hides which words the grammar could not read.
    """
    unhelpful = (selection.confidence or 0) < _EVEN_CHANCE or selection.candidate.origin == "translator"
    return selection.solution.status == "uncertain" and unhelpful


def _likely(group: Sequence[Attempt]) -> list[Attempt]:
    """The best readings and their near rivals, best first. A real problem has a figure, so one without is no rival."""
    possible = [attempt for attempt in group if attempt.solution.status != "inconsistent"] or group
    ranked = sorted(possible, key=lambda attempt: -attempt.candidate.score)
    return [attempt for attempt in ranked if attempt.candidate.score >= ranked[0].candidate.score - LIKE_WEIGHT]


def _agree(one: Solution, other: Solution) -> bool:
    if one.status != other.status:
        return False
    both_numbers = one.is_number and other.is_number
    return one.answer == other.answer or (both_numbers and close(one.value or 0.0, other.value or 0.0))


def _disagreement(attempts: Sequence[Attempt]) -> Solution:
    answers = {attempt.solution.answer or "no answer": attempt.solution.value for attempt in attempts}
    return Solution(
        "ambiguous",
        candidates=tuple(sorted(value for value in answers.values() if value is not None)),
        message=f"the problem can be read in several ways, which give: {', '.join(answers)}",
    )


def _answer(
    best: Attempt,
    likely: Sequence[Attempt],
    group: Sequence[Attempt],
    earlier: Sequence[Sequence[Attempt]],
    calibration: Calibration | None,
) -> Selection:
    candidate, solution = best.candidate, best.solution
    picked_by_choices = not all(_agree(solution, other.solution) for other in likely)
    evidence = {**candidate.evidence, **_evidence(best, group, earlier), "picked_by_choices": float(picked_by_choices)}
    assumptions: tuple[str, ...] = ()
    if picked_by_choices:
        assumptions += ("The problem can be read in several ways; this is the reading that gives one of the choices.",)
    selection = Selection(candidate, solution, final=True, assumptions=assumptions, evidence=evidence)
    if calibration is None:
        return selection
    selection = replace(selection, confidence=(confidence := calibration.confidence(evidence)))
    if confidence >= calibration.threshold:
        return selection
    value = (solution.value,) if solution.is_number and solution.value is not None else ()
    message = f"a reading gives {decimal(value[0]) if value else solution.answer}, but it is too doubtful"
    doubts = describe_doubts(calibration.terms(evidence), candidate.origin)
    uncertain = Solution("uncertain", candidates=value, message=message)
    return replace(selection, solution=uncertain, in_doubt=True, assumptions=assumptions + doubts)


def _evidence(best: Attempt, group: Sequence[Attempt], earlier: Sequence[Sequence[Attempt]]) -> dict[str, float]:
    """What the solver's findings say for and against a reading."""
    candidate, solution = best.candidate, best.solution
    top = max(attempt.candidate.score for attempt in group)

    def weight(attempts: Sequence[Attempt]) -> float:
        return sum(math.exp(attempt.candidate.score - top) for attempt in attempts)

    others = [attempt for attempt in group if not _agree(solution, attempt.solution)]
    tried = [attempt for attempts in earlier for attempt in attempts if attempt.candidate.origin == candidate.origin]
    tried = [each for each in tried if each.candidate.evidence.get("described") == candidate.evidence.get("described")]
    # A school convention is meant to be applied only where the marks leave the goal open, so that is no retry.
    tried = [] if candidate.evidence.get("by_convention") else tried
    evidence = {
        "rival_answers": weight([attempt for attempt in others if attempt.answered]) / weight(group),
        "rivals_unanswered": weight([attempt for attempt in others if not attempt.answered]) / weight(group),
        "retry_after_conflict": float(any(attempt.solution.status == "inconsistent" for attempt in tried)),
        "retry_after_no_answer": float(any(attempt.solution.status != "inconsistent" for attempt in tried)),
        "equals_a_choice": float(best.fits_choices is True),
        "equals_no_choice": float(best.fits_choices is False),
        "not_positive": float(solution.is_number and (solution.value or 0) <= 0),
    }
    if candidate.diagram is not None:
        evidence |= gaps(candidate.problem, solution.points, candidate.diagram.figure.points)
    return evidence
