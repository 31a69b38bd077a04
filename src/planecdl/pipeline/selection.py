"""The one step that decides between the readings of a problem, and says how sure the decision is."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..answers.values import close, decimal
from ..cdl.syntax import Call, Number, walk
from ..interpreter.protocol import Candidate
from ..solver import ANSWERED, Solution
from .confidence import Calibration
from .doubts import describe_doubts
from .resemblance import gaps

LIKE_WEIGHT = 1.0  # readings whose scores differ by less than this must agree
_EVEN_CHANCE = 0.5
_TIDY_ANSWER = 6  # characters
_MOST_GIVENS = 5  # that are left out in turn
_PERCENT = 100  # on the logarithmic scale of the evidence, this tells 1% from 10%


@dataclass(frozen=True)
class Attempt:
    """A candidate with what construction found for it.

    `fits_choices` is None where there are no choices to compare with, and else whether the answer equals one.
    `without` gives the solution where one fact is left out. It is slow, and is called for one attempt at most.
    """

    candidate: Candidate
    solution: Solution
    fits_choices: bool | None = None
    without: Callable[[Call], Solution] | None = field(default=None, compare=False)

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
    A doubted reading of a picture stays `uncertain`, unless the words alone or the translator give its answer.
    """
    report = None
    for index, group in enumerate(groups):
        likely = _weightiest(group) or _likely(group)
        picked = [attempt for attempt in likely if attempt.fits_choices] or likely
        best, answers = picked[0], [attempt for attempt in picked if attempt.answered]
        if answers and all(_agree(best.solution, other.solution) for other in picked):
            selection = _answer(best, likely, group, groups[:index], calibrations)
            if selection.solution.status == "uncertain" and best.candidate.origin == "translator":
                report = report or replace(selection, final=False)  # the words that were not read say more
                continue
            reported = replace(report, final=True) if report and _says_less(selection) else selection
            if selection.solution.status != "uncertain" or best.candidate.origin != "picture":
                return reported
            return _confirmed(best, groups[index + 1 :], calibrations) or replace(reported, final=False)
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


def _confirmed(
    doubted: Attempt, later: Sequence[Sequence[Attempt]], calibrations: Mapping[str, Calibration]
) -> Selection | None:
    """The answer from the words alone, or a confident translation, that is the same as a doubted reading's."""
    for group in later:
        origin, likely = group[0].candidate.origin, _weightiest(group) or group
        if origin in ("text", "translator") and all(_agree(doubted.solution, each.solution) for each in likely):
            selection = select([group], calibrations)
            if origin == "text" or selection.solution.status in ANSWERED:
                # The user should still hear that the picture shows other values.
                clashes = doubted.candidate.assumptions if doubted.candidate.evidence.get("overruled") else ()
                return replace(selection, assumptions=clashes + selection.assumptions)
    return None


def _says_less(selection: Selection) -> bool:
    """Whether a doubted value is likelier wrong than right, and so helps less than why a likelier reading had none."""
    return selection.solution.status == "uncertain" and (selection.confidence or 0) < _EVEN_CHANCE


def _likely(group: Sequence[Attempt]) -> list[Attempt]:
    """The best readings and their near rivals, best first. A real problem has a figure, so one without is no rival."""
    possible = [attempt for attempt in group if attempt.solution.status != "inconsistent"] or group
    ranked = sorted(possible, key=lambda attempt: -attempt.candidate.score)
    return [attempt for attempt in ranked if attempt.candidate.score >= ranked[0].candidate.score - LIKE_WEIGHT]


def _weightiest(group: Sequence[Attempt]) -> list[Attempt]:
    """Of the translator's readings, those that give the answer with the most weight behind it, best first.

    Its scores are probabilities, so the other readings count against the confidence, and do not bar the answer.
    """
    ranked = sorted(group, key=lambda attempt: -attempt.candidate.score)
    answered = [attempt for attempt in ranked if attempt.answered and attempt.candidate.origin == "translator"]
    alike = ([other for other in answered if _agree(attempt.solution, other.solution)] for attempt in answered)
    return max(alike, key=_weight, default=[])


def _weight(attempts: Sequence[Attempt], top: float = 0.0) -> float:
    return sum(math.exp(attempt.candidate.score - top) for attempt in attempts)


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
    calibrations: Mapping[str, Calibration],
) -> Selection:
    candidate, solution = best.candidate, best.solution
    picked_by_choices = not all(_agree(solution, other.solution) for other in likely)
    evidence = {**candidate.evidence, **_evidence(best, group, earlier), "picked_by_choices": float(picked_by_choices)}
    assumptions: tuple[str, ...] = ()
    if picked_by_choices:
        assumptions += ("The problem can be read in several ways; this is the reading that gives one of the choices.",)
    selection = Selection(candidate, solution, final=True, assumptions=assumptions, evidence=evidence)
    # A translation beside a picture is right only if the words and the picture are both read right.
    origins = [candidate.origin, *["picture"] * bool(evidence.get("beside_picture"))]
    if not calibrations.keys() >= set(origins):
        return selection
    models = [calibrations[origin] for origin in origins]
    confidence = math.prod(model.confidence(evidence) for model in models)
    selection = replace(selection, confidence=confidence)
    if confidence >= min(model.threshold for model in models):
        return selection
    value = (solution.value,) if solution.is_number and solution.value is not None else ()
    message = f"a reading gives {decimal(value[0]) if value else solution.answer}, but it is too doubtful"
    doubts = describe_doubts({k: v for model in models for k, v in model.terms(evidence).items()}, candidate.origin)
    uncertain = Solution("uncertain", candidates=value, message=message)
    return replace(selection, solution=uncertain, in_doubt=True, assumptions=assumptions + doubts)


def _has_idle_given(attempt: Attempt) -> bool:
    """Whether the answer needs not all of the numbers. Set questions seldom have one to spare, but misreadings do."""
    problem, without = attempt.candidate.problem, attempt.without
    if without is None or attempt.candidate.diagram or not problem.goal or problem.goal.name != "Value":
        return False
    givens = [fact for fact in problem.text if fact.name == "Equal" and isinstance(fact.args[-1], Number)]
    return any(_agree(attempt.solution, without(given)) for given in givens[:_MOST_GIVENS])


def _evidence(best: Attempt, group: Sequence[Attempt], earlier: Sequence[Sequence[Attempt]]) -> dict[str, float]:
    """What the solver's findings say for and against a reading."""
    candidate, solution = best.candidate, best.solution
    top = max(attempt.candidate.score for attempt in group)
    weight = partial(_weight, top=top)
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
    if candidate.origin == "translator":
        support = _weight([attempt for attempt in group if _agree(solution, attempt.solution)])
        numbers = (node for fact in candidate.problem.facts for node in walk(fact) if isinstance(node, Number))
        evidence |= {
            "other_readings": max(0.0, -_PERCENT * math.log(support)),
            "rival_translations": _PERCENT * evidence["rival_answers"],
            "answer_is_given": float(any(float(number.text) == solution.value for number in numbers)),
            "givens_idle": float(_has_idle_given(best)),
            "answer_untidy": float(len(solution.answer or "") > _TIDY_ANSWER),
        }
    if candidate.diagram is not None:
        evidence |= gaps(candidate.problem, solution.points, candidate.diagram.figure.points)
    return evidence
