"""Finds a derivation of a problem's goal, and returns it once the checker has confirmed every step."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from ...cdl import Problem
from ...cdl.wording import Language
from ...errors import InputError, OutOfTime
from ...geometry.fits import Fits
from ...geometry.search import find_figures
from . import auxiliary
from .checker import Checker, claim_of, holds_in_all
from .engine import Engine, identity, topics_of
from .measuring import Measurements
from .notation import STEP, Rule, Topic
from .quantities import Quantities
from .rules import RULES
from .scene import Scene, scene_of
from .step import GIVEN, Step
from .working import Unconfirmed
from .write_up import write_up

TIME_LIMIT = 5.0  # seconds, where the caller sets no earlier deadline

_SHORT = 7  # steps; a derivation this short is looked for with and without radii before any longer one
_LONG = 14  # steps; a longer derivation may have a shorter one with more lines drawn
_EXTRA_STEPS = 7  # that are worth taking to do without an advanced theorem
_ADVANCED = 5 * STEP  # a rule of this weight is one that a pupil may not know
_MOST_RETRIES = 4  # in one scene, each without a fact that the checker would not confirm
_MOST_NEW_POINTS = 40
_LIKELY_NEW_POINTS = 6

Steps = tuple[Step, ...]


def derive(problem: Problem, language: Language = "en", deadline: float = math.inf) -> Steps | None:
    """The steps from a problem's givens to the value that it asks for, or to the claim that it asks to prove.

    `deadline` is a value of `time.perf_counter()`; the search ends after `TIME_LIMIT` seconds in any case. Returns
    None where the problem has no one answer, the claim is false, or no derivation is confirmed in time.

    >>> problem = parse_problem("RightTriangle(ABC) Equal(AB,3) Equal(BC,4) Value(AC)")
    >>> derive(problem)[-1].text
    "AC = 5, by Pythagoras' theorem in △ABC: 3² + 4² = AC²."
    """
    if problem.goal is None or problem.goal.name not in ("Value", "Equal", "Relation"):
        return None
    deadline, steps = min(deadline, time.perf_counter() + TIME_LIMIT), None
    with suppress(OutOfTime, InputError):
        fits = find_figures(problem, deadline)
        if fits and _is_settled(problem, fits):
            search = _Search(fits, language, deadline)
            steps = search.any_derivation()
            steps = steps and (search.better_than(steps) or steps)
    return steps


def _is_settled(problem: Problem, fits: Fits) -> bool:
    """Whether the figures agree on the goal's value, or all bear out its claim."""
    assert problem.goal is not None
    if problem.goal.name != "Value":
        return holds_in_all(claim_of(problem.goal), fits)
    values = fits.measure()[0, :, -1]
    return math.isclose(values.min(), values.max(), rel_tol=1e-4, abs_tol=1e-6)


class _Search:
    """Tries one scene after another: the figure as drawn, with points joined, and with a point added."""

    def __init__(self, fits: Fits, language: Language, deadline: float) -> None:
        problem = fits.construction.problem
        self.language, self.measurements = language, Measurements(fits)
        self.checker = Checker(problem, fits.construction.orientation, deadline)
        self.scene = scene_of(problem, self.measurements.figures)

    def any_derivation(self) -> Steps | None:
        return next(filter(None, (attempt.run(most) for attempt, most in self._attempts())), None)

    def better_than(self, steps: Steps) -> Steps | None:
        """A derivation with more lines drawn, in place of one that is long or needs an advanced theorem.

        To find a length by way of areas counts as advanced.
        """
        length = sum(step.rule != GIVEN for step in steps)
        on_areas = Topic.AREAS in topics_of(self.scene.problem)
        rules = [r for r in RULES.values() if r.weight < _ADVANCED and (on_areas or r.topic is not Topic.AREAS)]
        is_advanced = any(RULES[step.rule] not in rules for step in steps if step.rule in RULES)
        if not is_advanced and length <= _LONG:
            return None
        most = min(length + _EXTRA_STEPS, 2 * _LONG) if is_advanced else min(2 * length // 3, 2 * _LONG)
        # Where the answer holds the sine of an odd angle, trigonometry is what the problem is about.
        new_points = islice(auxiliary.with_one_point(self.scene), 0 if "≈" in steps[-1].text else _LIKELY_NEW_POINTS)
        for scene in chain(self._all_joined, new_points):
            if other := _Attempt(self, scene, rules).run(most):
                return other
        return None

    @cached_property
    def _all_joined(self) -> list[Scene]:
        """The scene with every two points joined, if that draws anything new."""
        joined = auxiliary.with_all_segments(self.scene)
        return [joined] * (joined != self.scene)

    def _attempts(self) -> Iterator[tuple[_Attempt, float]]:
        """Where to search, in order, and for how many steps."""
        attempts = [_Attempt(self, self.scene, RULES.values())]
        yield attempts[0], _SHORT
        if (radii := auxiliary.with_radii_and_chords(self.scene)) != self.scene:
            attempts.append(_Attempt(self, radii, RULES.values()))
        yield from ((attempt, most) for most in (_SHORT, _LONG, math.inf) for attempt in attempts)
        joined = [_Attempt(self, s, RULES.values()) for s in self._all_joined if len(s.lines) > len(radii.lines)]
        yield from ((attempt, _LONG) for attempt in joined)
        extended = (_Attempt(self, scene, RULES.values()) for scene in auxiliary.with_one_point(self.scene))
        for attempt in chain(islice(extended, _LIKELY_NEW_POINTS), joined, islice(extended, _MOST_NEW_POINTS)):
            yield attempt, math.inf


class _Attempt:
    """The search in one scene, which can be taken up again with a higher bound."""

    def __init__(self, search: _Search, scene: Scene, rules: Iterable[Rule]) -> None:
        self.search, self.rules = search, list(rules)
        self.quantities = Quantities(scene, search.measurements)
        self.banned: set[Hashable] = set()
        self.engine: Engine | None = None

    def run(self, most: float) -> Steps | None:
        """Confirmed steps that weigh less than `most` ordinary ones."""
        checker = self.search.checker
        while len(self.banned) <= _MOST_RETRIES:
            self.engine = self.engine or Engine(self.quantities, self.rules, checker.deadline, self.banned)
            if (goal := self.engine.search(most * STEP)) is None:
                break
            try:
                return write_up(goal, self.quantities, checker, self.search.language)
            except Unconfirmed as fault:
                if identity(fault.fact) in self.banned:
                    break
                self.banned.add(identity(fault.fact))
                self.engine = None
        return None
