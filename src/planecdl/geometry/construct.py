"""The two ways to figures that fit a problem.

`Construction.build` uses ruler and compass. `Construction.search` takes damped Gauss-Newton steps from a batch of
starts. A figure is a row of variables: see `Space`.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from . import compass
from .conditions import FINEST, ROUNDING, Conditions
from .newton import newton_step, normal_equations
from .sensitivity import FREE, WORST_ERROR
from .space import Array
from .starts import most_promising, scattered, unfolded

# Figures are of size 1.
FITS = 1e-20  # the sum of squared residuals below which a figure fits

_THINNEST = 1e-7  # the least margin by which a figure that is built keeps a bound
_POLE = 1e13  # a bound this large has no value, like the slope of a vertical line
_NEARLY_FITS = 1e-4
_DWARFED = 1e-3  # given lengths that are this share of a figure are small beside it
_NEAR_MISS = 1e-2
_POLISHED = ROUNDING**2 / 4
_SAMPLES_PER_START, _LEAST_STARTS, _MOST_STARTS = 8, 6, 24
_ROOM_POWER = 4  # by this power of its margins, a roomy figure may cost more than a cramped one and be as good a start
_OUTLINE_STEPS = 4  # taken on ConsCDL alone, which unfolds a random start before the facts pull at it
_OUTLINE_DAMPING, _DAMPING = 0.06, 0.02  # as shares of the cost
_POLISHING_STEPS = 12
_SHRINK = 0.6  # of the margins, at each step
_PATIENCE = 7  # steps for a start that was placed with care to come near a figure
_GRACE = 2  # steps for the slower starts, once there are enough figures
_STALLED = 0.9  # a start is given up where four steps leave this share of its cost


@dataclass(frozen=True)
class Effort:
    """How hard to search: from how many random `starts`, for how many `steps`, until how many figures are `enough`.

    Bounds start with a wide margin, which keeps a figure open, and end with `finest`. With `outline`, random starts are
    first fitted to ConsCDL alone, and only their figures count towards enough. With `unfold`, half of them are laid
    out face by face.
    """

    starts: int
    steps: int
    finest: float
    enough: int
    unfold: bool = False
    outline: bool = True


@dataclass(frozen=True)
class Drafts:
    """What ruler and compass gave. For `complete`, `forced` and `regular`, see `compass.Built`.

    Attributes:
        figures: Those that fit.
        starts: Some that do not, and may lead to others that do.
        independent: How many of the figures owe nothing to each other's random choices.
    """

    figures: Array
    starts: Array
    independent: int
    complete: bool
    forced: bool
    regular: bool


class Construction(Conditions):
    """The search for one problem's figures."""

    def build(self, samples: int, rng: np.random.Generator) -> Drafts:
        """Follow every branch of a construction by ruler and compass, with `samples` figures where it has a choice."""
        with np.errstate(all="ignore"):
            built = compass.build(self, samples, rng)
            count = min(max(samples // _SAMPLES_PER_START, _LEAST_STARTS), _MOST_STARTS)
            fits, starts = self._sorted_out(built.x, built.complete, count)
        independent = len(set(built.lineages[fits].tolist()))
        return Drafts(built.x[fits], starts, independent, built.complete, built.forced, built.regular)

    def _sorted_out(self, x: Array, complete: bool, count: int) -> tuple[Array, Array]:
        """Which built figures fit; and as starts, up to `count` near misses, and half as many roomy ones."""
        if not len(x):
            return np.zeros(0, bool), x
        zeros, strict, closed = self.residuals(x)
        thinnest = self._thinnest(strict)
        proper = (thinnest > _THINNEST) & self.untangled(x)
        missed = _squared(np.minimum(closed, 0)) if len(closed) else np.zeros(len(x))
        cost = _squared(zeros) + missed
        allowed = FITS if complete else np.maximum(_fitting_cost(thinnest), 10 * ROUNDING**2)
        fits = proper & (cost < allowed)
        if np.count_nonzero(fits) == len(x) and not self.has_products:
            return fits, x[:0]
        doubtful = proper & (cost < _NEARLY_FITS) & (cost > (ROUNDING**2 if self.has_products else allowed))
        if np.count_nonzero(doubtful):
            fits[doubtful] = self._fit_but_for_rounding(x[doubtful], (allowed - missed)[doubtful])
        cost += _squared(np.minimum(strict, 0))
        others = ~fits & (cost > 0) & (cost < (_NEARLY_FITS**3 if complete else math.inf))
        if complete or np.count_nonzero(proper & others):
            others &= proper
        misses = others.nonzero()[0]
        nearest = misses[most_promising(x[misses], cost[misses], self.space)[:count]]
        roomy = misses[np.argsort(cost[misses] / thinnest[misses] ** _ROOM_POWER)[: count // 2 + 1]]
        return fits, x[list(dict.fromkeys([*nearest.tolist(), *roomy.tolist()]))]

    def _thinnest(self, strict: Array) -> Array:
        """The least margin by which each figure keeps its strict bounds, as a length."""
        margins = np.maximum(strict, 0)
        margins[margins > _POLE] = 0
        for i, term in enumerate(self.constraints.positives):
            if term.degree > 1:
                margins[i] **= 1 / term.degree
        return np.asarray(margins.min(0, initial=1))

    def _fit_but_for_rounding(self, x: Array, allowed: Array) -> Array:
        """Which figures cost less than is allowed, given that a steep equation is rounded in proportion."""
        zeros = self.conditions(x)[0]
        steepness = np.sqrt(np.vecdot(slopes := zeros[..., :-1] * np.maximum(np.abs(x), 1), slopes))
        fits = _squared(zeros[..., -1] / np.maximum(steepness, 1)) < allowed
        return np.asarray(fits & _near_roots(zeros, FREE) if self.has_products else fits)

    def search(self, effort: Effort, rng: np.random.Generator, starts: Array | None = None) -> Array:
        """The figures that fit, from fresh random starts, and from any other `starts`."""
        space = self.space
        x = scattered(space, effort.starts, self.size, self.far, rng)
        # Wide margins find the roomy figure quickly, and narrow ones a cramped second solution.
        room = 0.05 ** (np.arange(effort.starts) / effort.starts) * min(1, 4 / math.sqrt(len(space.points)))
        if effort.unfold:
            x[::2], room[::2] = unfolded(x[::2], self.constraints.layout, space, rng), 0.002
        with np.errstate(all="ignore"):
            for _ in range(_OUTLINE_STEPS if effort.outline else 0):
                x = x - newton_step(space, normal_equations(self, x, 0.7 * room, facts=False), _OUTLINE_DAMPING)
        if starts is not None:
            x, room = np.concatenate([x, starts]), np.concatenate([room, np.zeros(len(starts))])
        return self.settle(x, effort, 0.3 * room)

    def settle(self, x: Array, effort: Effort, margins: Array) -> Array:
        """The figures that fit, of those reached from `x`.

        A start with no margin is one that was placed with care: it keeps the finest margin, and is waited for.
        """
        found, count, grace, last = [x[:0]], 0, _GRACE, np.full(len(x), np.inf)
        finest = np.where(margins > 0, effort.finest, FINEST)
        fits = _fitting_cost(finest)
        with np.errstate(all="ignore"):
            for step in range(effort.steps):
                equations = normal_equations(self, x, np.maximum(margins * _SHRINK**step, finest), finest)
                cost = equations[:, -1, -1]
                drop = done = cost < fits
                if step % 4 == 0 and step:
                    stalled, last = ~(cost < _STALLED * last) & ~done, cost
                    self.dead_ends += cost[stalled].tolist()
                    drop = done | stalled
                x = x - newton_step(self.space, equations, _DAMPING)  # for a figure that fits, a last polish
                if np.count_nonzero(drop):
                    found.append(x[done])
                    count += int(np.count_nonzero(margins[done] if effort.outline else done))
                    kept = ~drop
                    x, last, margins, finest, fits, cost = (a[kept] for a in (x, last, margins, finest, fits, cost))
                grace -= count >= effort.enough
                hopeless = step >= effort.steps // 2 and len(x) <= effort.starts // 4 and not sum(map(len, found))
                if not len(x) or ((grace < 0 or hopeless) and not _any_promising(margins, cost, step)):
                    break
        figures = np.concatenate(found)
        if self.has_products and len(figures):
            figures = figures[_near_roots(self.conditions(figures)[0], WORST_ERROR / 10)]
        return figures[self.untangled(figures) & ~self._are_limits(figures)]

    def _are_limits(self, x: Array) -> Array:
        """Which figures come near to fitting only by growing without bound, as a triangle with heights 2, 3 and 6 does.

        All that is given is then small beside the figure, so it misses by only the cube of how thin it is.
        """
        grown = x[:, -1] < math.log(_DWARFED / self.size)
        if np.count_nonzero(grown):
            zeros, strict, _ = self.residuals(x[grown])
            thinnest = strict.min(0, initial=1)
            grown[grown] = (thinnest < _DWARFED) & (np.abs(zeros[:-1]).max(0, initial=0) > _NEAR_MISS * thinnest**3)
        return np.asarray(grown)

    def polish(self, x: Array) -> Array:
        """Figures made more exact. Where two curves only touch, each step merely halves the error."""
        best, least = x.copy(), np.full(len(x), np.inf)
        with np.errstate(all="ignore"):
            for _ in range(_POLISHING_STEPS):
                equations = normal_equations(self, x, 0)
                better = ((cost := equations[:, -1, -1]) < least) & (least > _POLISHED)
                best[better], least[better] = x[better], cost[better]
                if (least <= _POLISHED).all():
                    break
                x = x - newton_step(self.space, equations, _DAMPING, floor=1e-15)
        return best

    def nearly_fitted(self) -> bool:
        """Whether a start failed by so little that the figure may be a very thin one."""
        return any(cost < _NEARLY_FITS for cost in self.dead_ends)

    def same_dead_end(self) -> bool:
        """Whether the best failure was reached again and again, so that more starts would hardly do better."""
        costs = sorted(cost for cost in self.dead_ends if math.isfinite(cost))
        return len(costs) > 3 and costs[3] < 1.3 * costs[0]


def _any_promising(margins: Array, costs: Array, step: int) -> bool:
    """Whether a start that was placed with care may yet arrive."""
    return bool(((margins == 0) & ((costs < _NEARLY_FITS) | (step < _PATIENCE))).any())


def _squared(residuals: Array) -> Array:
    """The sum of squares in each column."""
    return np.asarray(np.vecdot(residuals.T, residuals.T))


def _fitting_cost(thinnest: Array) -> Array:
    """The cost below which a figure this thin fits. A flattened triangle misses by only the square of its height."""
    return np.asarray(np.minimum(FITS, 1e-4 * thinnest**4))


def _near_roots(zeros: Array, distance: float) -> Array:
    """Which figures lie within a distance of each equation's root. A product of small factors is small far from it."""
    slopes = np.abs(zeros[..., :-1]).max(-1)
    return np.asarray((np.abs(zeros[..., -1]) <= distance * slopes + ROUNDING).all(0))
