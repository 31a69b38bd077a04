"""Why the givens do not settle a goal, in words that let their writer mend them. No value of the goal is given away."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations

import numpy as np

from ..cdl import Call, Problem, Symbol, call
from ..cdl.syntax import walk
from ..cdl.vocabulary import points_and_circles
from ..geometry.construct import Construction
from ..geometry.fits import Fits
from ..geometry.layout import ORIGIN, X_AXIS
from ..geometry.sensitivity import free_directions
from ..geometry.space import Array

_STILL = 1e-6  # a rate of change below this is none
_PLAIN = 1e-6  # a sine or cosine must be this large for its sign to tell two figures apart
_MOST_POINTS = 16  # only the first so many are compared
_MOST_MEASURES = 2


def why_free(fits: Fits, figure: Array) -> str:
    """What still moves in a figure whose goal is not fixed, and which one measure would fix it."""
    construction = fits.construction
    reasons = list(_naming_faults(construction.problem))
    if not reasons:
        free = free_directions(construction, figure)
        motion = _Motion(construction, figure, free)
        reasons += motion.describe()
        if measures := list(islice(motion.fixing(free @ fits.measure(figure[None])[0, 0, :-1]), _MOST_MEASURES)):
            reasons.append(f"a value for {' or '.join(measures)} would fix it")
    return "; ".join(["the givens do not fix the goal: it varies among the figures that fit", *reasons])


def _naming_faults(problem: Problem) -> Iterator[str]:
    givens, goal = [*problem.construction, *problem.facts], [problem.goal] if problem.goal else []
    (given, given_circles), (asked, asked_circles) = points_and_circles(givens), points_and_circles(goal)
    new = [p for p in asked if p not in given + given_circles]
    new += [f"circle {c}" for c in asked_circles if c not in given_circles]
    new += sorted(_unknowns(goal) - _unknowns(givens))
    if new:
        yield f"{_listed(new)} {'are' if len(new) > 1 else 'is'} never introduced: only the goal has that name"
    centred = {s.words[1][0] for s in givens if s.name == "IsCentreOfCircle"}
    for name in given_circles:
        if name in given + asked and name not in centred:
            yield f"point {name} is not tied to circle {name}: if it is the centre, add Centre({name},{name})"
    placed, circles = points_and_circles(problem.construction)
    if any(s.name == "Shape" for s in problem.construction) and (
        missing := [p for p in sorted({*given, *asked}) if p not in placed + circles]
    ):
        yield f"the construction lacks {', '.join(missing)}"


def _unknowns(statements: Sequence[Call]) -> set[str]:
    return {node.name for s in statements for node in walk(s) if isinstance(node, Symbol)} - {"pi"}


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


class _Motion:
    """The ways in which one figure can move, as the velocities of its points in the problem's own units."""

    def __init__(self, construction: Construction, x: Array, free: Array) -> None:
        self.construction, self.x, self.free = construction, x, free
        space = construction.space
        self.names = construction.constraints.layout.points[:_MOST_POINTS]
        self.at = dict(zip(space.points, space.positions(x), strict=True))
        velocities = space.positions(np.ascontiguousarray(free)) - free[:, -1:] * space.positions(x)
        self.velocity = dict(zip(space.points, velocities.T, strict=True))

    def _rate(self, a: str, b: str) -> Array:
        """How fast the logarithm of a vector changes: the real part for its length, and the other for its direction."""
        return np.asarray((self.velocity[b] - self.velocity[a]) / (self.at[b] - self.at[a] or math.inf))

    def _moving(self, a: str, b: str) -> list[str]:
        """The points that move while two others are held still."""
        rate = self._rate(a, b)
        drift = {p: self.velocity[p] - self.velocity[a] - rate * (self.at[p] - self.at[a]) for p in self.names}
        return [p for p in self.names if np.abs(drift[p]).max(initial=0) > _STILL]

    def describe(self) -> Iterator[str]:
        pairs = [(a, b) for a, b in combinations(self.names, 2) if abs(self.at[a] - self.at[b]) > _STILL]
        fixed = [pair for pair in pairs if np.abs(self._rate(*pair).real).max(initial=0) < _STILL]
        if pairs and not fixed:
            yield "no length is fixed"
        if self.construction.constraints.layout.has_axes:
            if moving := self._moving(ORIGIN, X_AXIS):
                yield f"{_listed(moving)} can still move"
        elif pairs:
            base = min(fixed or pairs, key=lambda pair: len(self._moving(*pair)))
            if moving := self._moving(*base):
                yield f"with {base[0]} and {base[1]} held still, {_listed(moving)} can still move"
        if unknowns := [name for name, rates in self._unknown_rates() if np.abs(rates).max(initial=0) > _STILL]:
            yield f"{_listed(unknowns)} can still change"

    def _unknown_rates(self) -> Iterator[tuple[str, Array]]:
        space = self.construction.space
        return zip(space.unknowns, self.free[:, space.coordinates : -1].T, strict=True)

    def fixing(self, goal: Array) -> Iterator[str]:
        """The measures that change just when the goal does, given the goal's rates; but not what the goal names."""
        asked = self.construction.problem.goal
        named = {_letters(node) for node in walk(asked)} if asked and len(list(walk(asked))) <= 3 else set()
        for measure, rates in self._measures():
            if (size := np.linalg.norm(rates)) > _STILL and _letters(measure) not in named:
                across = goal - rates * (rates @ goal) / size**2
                if np.linalg.norm(across) < _STILL * np.linalg.norm(goal):
                    yield str(measure)

    def _measures(self) -> Iterator[tuple[Call | Symbol, Array]]:
        layout = self.construction.constraints.layout
        segments = _segments(self.construction, self.x)
        for a, b in segments:
            yield call("LengthOfLine", (a, b)), self._rate(a, b).real
        for circle in layout.circles:
            yield call("RadiusOfCircle", (circle,)), self._rate(layout.centre(circle), layout.rim(circle)).real
        for a, vertex, c in _angles(segments):
            yield call("MeasureOfAngle", (a, vertex, c)), (self._rate(vertex, a) - self._rate(vertex, c)).imag
        for name, rates in self._unknown_rates():
            yield Symbol(name), rates
        for a, b in combinations(self.names, 2):
            if (a, b) not in segments:
                yield call("LengthOfLine", (a, b)), self._rate(a, b).real


def _letters(node: object) -> object:
    """What a measure is of, whichever way round it is named."""
    return (node.name, *(min(word, word[::-1]) for word in node.words)) if isinstance(node, Call) else node


def _segments(construction: Construction, x: Array) -> list[tuple[str, str]]:
    """The pairs of points that a drawn line joins."""
    names = construction.constraints.layout.points[:_MOST_POINTS]
    lines = construction.figure(x).lines
    return [(a, b) for a, b in combinations(names, 2) if any(a in line and b in line for line in lines)]


def _angles(segments: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str, str]]:
    for first, second in combinations(segments, 2):
        for vertex in set(first) & set(second):
            yield first[first[0] == vertex], vertex, second[second[0] == vertex]


def how_they_differ(construction: Construction, one: Array, other: Array) -> str:
    """A choice that the givens leave open, and that two figures which fit make differently."""
    figures = [construction.points(one), construction.points(other)]
    return next(_differences(construction, figures, _segments(construction, one)), "the equations have several roots")


def _differences(
    construction: Construction, figures: Sequence[Mapping[str, complex]], segments: Sequence[tuple[str, str]]
) -> Iterator[str]:
    layout = construction.constraints.layout
    names = layout.points[:_MOST_POINTS]

    def heading(at: Mapping[str, complex], a: str, vertex: str, c: str) -> complex:
        return cmath.rect(1, cmath.phase(at[c] - at[vertex]) - cmath.phase(at[a] - at[vertex]))

    def sides(p: str, q: str, a: str, b: str) -> list[float]:
        sines = [[heading(at, b, a, point).imag for point in (p, q)] for at in figures]
        return [math.copysign(min(abs(s), abs(t)), s * t) for s, t in sines]

    def differ(values: Sequence[float]) -> bool:
        return min(values) < -_PLAIN and max(values) > _PLAIN

    for circle in layout.circles:
        ring = [p for p in dict.fromkeys(layout.points_on(circle)) if p in names]
        for (a, b), p in ((chord, p) for chord in combinations(ring, 2) for p in ring if p not in chord):
            chords = [abs((at[b] - at[a]) / (at[layout.centre(circle)] - at[a])) for at in figures]
            if math.isclose(*chords, rel_tol=_PLAIN) and differ(sides(p, layout.centre(circle), a, b)):
                yield f"{p} is on the minor arc {a}{b}, or the major: say which, as in On({p},MinorArc({circle}{a}{b}))"
    for p, (a, b) in ((p, ends) for ends in combinations(names, 2) for p in names if p not in ends):
        headings = [heading(at, a, p, b) for at in figures]
        if all(abs(z.imag) < _PLAIN for z in headings) and differ([z.real for z in headings]):
            yield f"{p} is between {a} and {b}, or is not: give the order, as in Collinear({a}{p}{b})"
    # A line that one figure's point is mirrored in tells more than one that it happens to cross.
    crossings = [
        (abs(sum(values)), p, q, a, b)
        for a, b in segments
        for q, p in combinations(names, 2)
        if not {p, q} & {a, b} and differ(values := sides(p, q, a, b))
    ]
    for _, p, q, a, b in sorted(crossings, key=lambda crossing: round(crossing[0], 6)):
        sides_of = f"{p} is on the same side of {a}{b} as {q}, or the other"
        yield f"{sides_of}: say which, with SameSide({p},{q},{a}{b}) or OppositeSide({p},{q},{a}{b})"
    cosines = {angle: [heading(at, *angle).real for at in figures] for angle in _angles(segments)}
    for angle in sorted(cosines, key=lambda angle: round(abs(sum(cosines[angle])), 6)):
        if differ(cosines[angle]):
            name = "".join(angle)
            yield f"∠{name} is acute, or obtuse: say which, as in Less(MeasureOfAngle({name}),90)"
    for (a, b), (c, d) in permutations(segments, 2):
        lengths = [(abs(at[a] - at[b]), abs(at[c] - at[d])) for at in figures]
        if differ([(s - t) / (s + t or 1) for s, t in lengths]):
            yield f"{a}{b} is shorter than {c}{d}, or longer: say which, as in Less({a}{b},{c}{d})"
