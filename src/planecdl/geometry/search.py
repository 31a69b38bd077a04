"""How much searching a problem gets, and which of the figures found stand for it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from ..cdl import Call, Points, Problem
from ..cdl.canonical import walk_edges
from ..cdl.vocabulary import named_things
from .anatomy import branch_tests, is_piecewise
from .conditions import COINCIDE, FINEST
from .constraints import Orientation
from .construct import Construction, Effort
from .fits import Fits, settled_from
from .sensitivity import nearby_solutions
from .space import Array
from .starts import has_unknown
from .system import System
from .winding import overwound, reflex_corners

_GUIDED = Effort(starts=4, steps=30, finest=2e-3, enough=4, outline=False)  # beside starts by ruler and compass
_USUAL = Effort(starts=16, steps=30, finest=2e-3, enough=10)
_LARGE = Effort(starts=10, steps=80, finest=2e-3, enough=5, unfold=True)
_THOROUGH = Effort(starts=48, steps=70, finest=FINEST, enough=12, unfold=True)
_THOROUGH_LARGE = replace(_THOROUGH, starts=16)
_QUICK = Effort(starts=8, steps=25, finest=2e-3, enough=1)  # only to learn whether there is a figure
_WIDE = Effort(starts=64, steps=40, finest=2e-3, enough=64)
_FEW_SAMPLES, _SIMPLE_SAMPLES, _SAMPLES, _MANY_SAMPLES = 24, 32, 96, 384
_WELL_SAMPLED = 10  # with fewer figures than this, a second solution is too easily missed
_TRUSTED = 4  # the same, for a problem that is simple or large
_MANY_POINTS = 25
_MOST_PIECES = 8


def find_figures(
    problem: Problem, deadline: float = math.inf, orientations: Sequence[Orientation] = (), samples: int = _SAMPLES
) -> Fits | None:
    """Figures that fit by FormalGeo's conventions or, failing that, with things named in either direction.

    Every kind of figure is sought. Where some are proper, those with coinciding points, reflex corners or
    overlapping faces are left out. None stands for no figure. Raises `OutOfTime` once `deadline` has passed.
    """
    rng = np.random.default_rng(0)
    for number, construction in enumerate(_constructions(problem, deadline, orientations)):
        fits = _all_figures(construction, samples, rng, persist=number == 0 or not _is_drawn(problem))
        if len(fits.x):
            return fits
    return None


def resampled(fits: Fits, seed: int = 1) -> Fits:
    """The same figures and many more, for a goal that is about all the figures that fit."""
    if fits.complete:
        return fits
    construction, rng = fits.construction, np.random.default_rng(seed)
    built = (drafts := construction.build(_MANY_SAMPLES, rng)).figures
    if len(drafts.starts) or len(built) < _SAMPLES:
        built = np.concatenate([built, construction.search(_WIDE, rng, drafts.starts)])
    return Fits(construction, _proper(construction, np.concatenate([fits.x, built])))


def across_pieces(fits: Fits) -> Fits:
    """The same figures, and for a goal that is defined piecewise, others in the pieces that they miss.

    Such a goal may be constant over all the figures found, and still not be fixed.
    """
    construction = fits.construction
    if fits.complete or not any(map(is_piecewise, construction.quantities)):
        return fits
    found, rng = [resampled(fits).x], np.random.default_rng(2)
    for test in branch_tests(construction.quantities[0])[:_MOST_PIECES]:
        with np.errstate(all="ignore"):
            signs = np.unique(System([test], construction.space).values(found[0])[0] >= 0)
        if len(signs) == 1:
            found.append(construction.with_bound(-test if signs[0] else test).search(_USUAL, rng))
    return Fits(construction, _proper(construction, np.concatenate(found)))


def _proper(construction: Construction, x: Array) -> Array:
    if len(x) < 2:
        return x
    apart = construction.distinct(x)
    return most_convex(construction, x[apart] if apart.any() else x)


def _all_figures(construction: Construction, samples: int, rng: np.random.Generator, persist: bool) -> Fits:
    """Figures of every kind, if there are any. With `persist`, finding none is doubted."""
    large = len(construction.space.points) > _MANY_POINTS
    simple = construction.simple and not large
    drafts = construction.build(min(samples, _SIMPLE_SAMPLES) if construction.simple else samples, rng)
    built, starts = drafts.figures, drafts.starts
    if drafts.complete:
        mended = settled_from(construction, starts)
        return Fits(construction, _proper(construction, np.concatenate([built, mended])), complete=not len(mended))

    # A goal that has its value already needs only one figure, to show that the givens can be met.
    forced = drafts.forced and not construction.constraints.integers
    wanted = 1 if forced else _TRUSTED if construction.simple or large else _WELL_SAMPLED
    distinct = construction.distinct(built)
    apart = np.count_nonzero(distinct)
    sampled = drafts.independent >= wanted and (simple or (drafts.regular and not len(starts)))
    if apart >= wanted and (forced or (sampled and (apart >= _WELL_SAMPLED or not len(starts)))):
        x = most_convex(construction, built[distinct])
        return Fits(construction, x, telling=forced or (len(x) == len(built) and drafts.independent >= _WELL_SAMPLED))
    if simple and not len(starts) and len(built) >= _TRUSTED and apart in (0, len(built)):
        return Fits(construction, most_convex(construction, built))

    def lacking() -> bool:
        return bool(apart + np.count_nonzero(construction.distinct(settled)) < wanted)

    settled = starts[:0]
    if guided := bool(len(starts)) and not large and (simple or forced):
        settled, starts = construction.search(replace(_GUIDED, enough=wanted), rng, starts), starts[:0]
    # Unless the construction is regular, its choices miss the figures that need one of them to be just so, as a
    # parallelogram is among the quadrilaterals with two equal sides and two parallel ones. Random starts find those.
    if not (guided or construction.simple) or lacking():
        effort = _LARGE if large else _USUAL
        found = construction.search(replace(effort, enough=1) if forced else effort, rng, starts)
        settled = np.concatenate([settled, found])
        if len(found) >= _TRUSTED and lacking():  # as many starts again will probably be enough
            settled = np.concatenate([settled, construction.search(replace(effort, enough=len(found)), rng)])
    doubtful = persist and (construction.nearly_fitted() or not construction.same_dead_end())
    always_coincide = len(built) >= _WELL_SAMPLED and not apart
    if (len(built) or len(settled) or doubtful) and not always_coincide and lacking():
        more = construction.build(_MANY_SAMPLES, rng)
        built = np.concatenate([built, more.figures])
        found = construction.search(_THOROUGH_LARGE if large else _THOROUGH, rng, more.starts)
        settled = np.concatenate([settled, found])
    if len(settled) and not (large or construction.simple or forced):
        built = np.concatenate([built, settled_from(construction, nearby_solutions(construction, settled))])
    return Fits(construction, _proper(construction, np.concatenate([built, settled])), telling=forced)


def quick_search(
    problem: Problem, deadline: float, orientation: Orientation | None = None, persist: bool = True
) -> Fits | None:
    """A figure that fits, after a short search. Too few are found to answer from.

    By default, only faces have a direction. With `persist`, a failure that looks like bad luck gets more starts.
    """
    orientation = orientation or loosest_orientation(problem)
    construction, rng = Construction(problem, orientation, deadline), np.random.default_rng(0)
    drafts = construction.build(_FEW_SAMPLES, rng)
    x, starts = drafts.figures, drafts.starts
    if not len(x) and (len(starts) or not drafts.complete):
        x = construction.search(replace(_QUICK, outline=not len(starts)), rng, starts)
        unlucky = construction.nearly_fitted() or not (len(starts) or construction.same_dead_end())
        if not len(x) and unlucky and persist:
            x = construction.search(_LARGE if len(construction.space.points) > _MANY_POINTS else _USUAL, rng)
    return Fits(construction, x) if len(x) else None


def most_convex(construction: Construction, x: Array) -> Array:
    """Of some figures, those that have reflex corners and overlapping faces only where the givens force them."""
    if len(x) < 2:
        return x
    if preferred := construction.constraints.preferred:
        unmet = (System(preferred, construction.space).values(x) < -COINCIDE).sum(0)
        x = x[unmet == unmet.min()]
    faults, positions, index = np.zeros(len(x), int), construction.space.positions(x), construction.space.points
    for corners in construction.corners_of_loose_polygons(positions):
        faults += reflex_corners(corners).reshape(len(x), -1).sum(1)
    for fan in construction.fans:
        if not fan.closed:
            faults += overwound(fan, positions, index)
    return np.asarray(x[faults == faults.min()])


def loosest_orientation(problem: Problem) -> Orientation:
    """The orientation in which only faces have a direction. Where it allows no figure, no stricter one does."""
    return Orientation.FACES if _is_drawn(problem) else Orientation.UNDIRECTED


def _is_drawn(problem: Problem) -> bool:
    return any(statement.name == "Shape" for statement in problem.construction)


def _constructions(problem: Problem, deadline: float, orientations: Sequence[Orientation]) -> Iterator[Construction]:
    for orientation in orientations or _orientations(problem, deadline):
        construction = Construction(problem, orientation, deadline)
        layout = construction.constraints.layout
        if not layout.has_shapes and not all(map(layout.is_convex, construction.constraints.polygons)):
            yield Construction(problem, orientation, deadline, convex=True)
        yield construction
        if orientation is Orientation.DIRECTED and (reflex := _perhaps_reflex(problem)):
            yield Construction(problem, orientation, deadline, reflex)


def _orientations(problem: Problem, deadline: float) -> Iterator[Orientation]:
    # Without a face, nothing says which way round the figure is drawn, so directions cannot be meant.
    if _is_drawn(problem):
        yield Orientation.DIRECTED
    yield Orientation.FACES if _is_drawn(problem) and can_be_drawn(problem, deadline) else Orientation.UNDIRECTED


def can_be_drawn(problem: Problem, deadline: float) -> bool:
    """Whether a short search finds a figure for a problem's ConsCDL alone."""
    return _has_figure(_Outline(problem.construction, deadline))


@dataclass(frozen=True)
class _Outline:
    construction: tuple[Call, ...]
    deadline: float = field(compare=False)


@lru_cache(maxsize=32)  # rival readings mostly share their ConsCDL, and a refusal asks about it again
def _has_figure(outline: _Outline) -> bool:
    return quick_search(Problem(outline.construction), outline.deadline) is not None


def _perhaps_reflex(problem: Problem) -> set[Points]:
    """The angles with an unknown measure that are drawn as open angles, or whose other side is measured too."""
    measured, unknown, opened, inner = set(), set(), set(), set()
    for fact in (fact for fact in problem.facts if fact.name == "Equal"):
        angles = {letters for kind, letters in named_things(fact) if kind == "angle"}
        measured |= angles
        unknown |= angles if has_unknown(fact) else set()
    for edges in (statement.words for statement in problem.construction if statement.name == "Shape"):
        path, closed = walk_edges(edges)
        if closed:
            inner |= {(path[i - 2], path[i - 1], path[i]) for i in range(2, len(path))} | {(path[-2], *path[:2])}
        else:
            opened.add(tuple(path))
    return {angle for angle in unknown if angle in opened or (angle[::-1] in measured - inner)}
