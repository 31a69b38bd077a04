"""Fits circles to the detector's map of circular strokes."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...geometry.space import Array
from . import channels, tuning

_STEPS = 72
_RIM = np.exp(1j * math.tau * (np.arange(_STEPS) + 0.5) / _STEPS)
_RUN = np.arange(_STEPS)[:, None] + np.arange(round(tuning.MIN_CIRCLE_RUN * _STEPS / math.tau))


class FittedCircle(NamedTuple):
    centre: complex
    radius: float

    def gaps(self, spots: Array) -> Array:
        """How far each spot is from the circle."""
        return np.asarray(np.abs(np.abs(spots - self.centre) - self.radius))


def cells_of(strokes: Array) -> Array:
    """Return the middles of a map's lit cells."""
    ys, xs = np.nonzero(strokes > 0.5)
    return np.asarray((xs + 0.5 + 1j * (ys + 0.5)) * channels.FINE_STRIDE)


def fit_circles(strokes: Array) -> list[FittedCircle]:
    """Return the circles that explain a map. Most figures have one, which a quick vote finds."""
    cells, rng = cells_of(strokes), np.random.default_rng(0)
    if len(cells) <= tuning.MIN_CIRCLE_CELLS:
        return []
    voted = _by_vote(cells, rng, reach=2 * max(strokes.shape) * channels.FINE_STRIDE)
    if voted and (voted.gaps(cells) > tuning.CIRCLE_CLEAR).sum() <= tuning.MIN_CIRCLE_CELLS:
        return [voted]
    return _by_runs(strokes > 0.5, cells, rng) or ([voted] if voted else [])


def drawn_near(strokes: Array, circle: FittedCircle, spot: complex, reach: int) -> bool:
    """Whether a circle has an arc of its own within some steps of a spot, and is not just lit there by another."""
    (runs,) = _runs(strokes > tuning.ARC_LIGHT, np.array([circle.centre]), np.array([circle.radius]))
    return bool(runs[(_step(np.array(spot - circle.centre)) + np.arange(-reach, reach + 1)) % _STEPS].any())


def drawn_share(strokes: Array, circle: FittedCircle) -> float:
    """How much of a circle is drawn."""
    rims = circle.centre + (circle.radius + np.array([[-2], [0], [2]])) * _RIM
    return float((_at(strokes, rims).max(0) > tuning.ON_CIRCLE_LIGHT).mean())


def _by_vote(cells: Array, rng: np.random.Generator, reach: float) -> FittedCircle | None:
    """The circle through three random cells that most others agree with, refined on those."""
    centres, radii = _through(*cells[rng.integers(len(cells), size=(3, 48))])
    sample = cells[:: len(cells) // 120 + 1]
    votes = (np.abs(np.abs(sample - centres[:, None]) - radii[:, None]) < tuning.CIRCLE_VOTE).sum(1)
    circle = FittedCircle(complex(centres[votes.argmax()]), float(radii[votes.argmax()]))
    if not circle.radius < reach:
        return None
    for _ in range(3):
        circle = _least_squares(on := cells[circle.gaps(cells) < tuning.CIRCLE_FIT])
    enough = len(on) >= max(tuning.MIN_CIRCLE_CELLS, tuning.MIN_CIRCLE_ARC * circle.radius)
    return circle if enough and circle.radius >= tuning.MIN_CIRCLE_RADIUS else None


def _by_runs(lit: Array, cells: Array, rng: np.random.Generator) -> list[FittedCircle]:
    """Among several circles, a vote favours one that grazes them all. So only long, unbroken arcs count here."""
    fresh, found = lit.copy(), list[FittedCircle]()
    while len(left := cells[_at(fresh, cells)]) > tuning.MIN_CIRCLE_CELLS and len(found) < tuning.MAX_CIRCLES:
        centres, radii = _through(*_triples(left, rng))
        likeliest = np.argsort(-_merits(lit, fresh, centres, radii))[: tuning.CIRCLES_REFINED]
        tried = [_refined(FittedCircle(complex(centres[i]), float(radii[i])), lit, cells, left) for i in likeliest]
        merits = _merits(lit, fresh, *map(np.array, zip(*tried, strict=True)))
        best = tried[merits.argmax()]
        if merits.max() < max(tuning.MIN_CIRCLE_LENGTH, tuning.MIN_FRESH_RUN * best.radius):
            break
        found.append(best)
        used = _on_runs(best, lit, cells, tuning.CIRCLE_USED) / channels.FINE_STRIDE
        fresh[used.imag.astype(int), used.real.astype(int)] = False
    return found


def _triples(cells: Array, rng: np.random.Generator) -> Array:
    """Random triples of cells that lie near each other, and so are likely to be on one circle."""
    count = tuning.CIRCLE_TRIALS
    first, reach = cells[rng.integers(len(cells), size=count)], rng.uniform(*tuning.CIRCLE_TRIAL_REACH, (count, 1))
    others = cells[rng.integers(len(cells), size=(2, count, 40))]
    nearest = np.abs(np.abs(others - first[:, None]) - reach).argmin(2)
    return np.array([first, *np.take_along_axis(others, nearest[..., None], 2)[..., 0]])


def _through(a: Array, b: Array, c: Array) -> tuple[Array, Array]:
    """The centres and radii of the circles through triples of spots; a radius of 0 where there is none."""
    with np.errstate(all="ignore"):
        w = (c - a) / (b - a)
        centres = a + (b - a) * (w - np.abs(w) ** 2) / (2j * w.imag)
    centres = np.where(np.isfinite(centres), centres, a)
    return centres, np.abs(a - centres)


def _refined(circle: FittedCircle, lit: Array, cells: Array, fresh: Array) -> FittedCircle:
    """Cells that another circle has taken would pull it aside, so the first rounds go by the others."""
    for pool, band in ((fresh, tuning.CIRCLE_FIT),) * 3 + ((cells, tuning.CIRCLE_VOTE),):
        if len(on := _on_runs(circle, lit, pool, band)) < tuning.MIN_CIRCLE_CELLS / 2:
            break
        circle = _least_squares(on)
    return circle


def _least_squares(on: Array) -> FittedCircle:
    x, y, k = np.linalg.lstsq(np.stack([2 * on.real, 2 * on.imag, np.ones(len(on))], 1), np.abs(on) ** 2)[0]
    return FittedCircle(complex(x, y), math.sqrt(max(k + x * x + y * y, 0)))


def _merits(lit: Array, fresh: Array, centres: Array, radii: Array) -> Array:
    """The length of each circle's long arcs that no other circle has taken."""
    own = _runs(lit, centres, radii) & _at(fresh, centres[:, None] + radii[:, None] * _RIM)
    return np.asarray(own.mean(1) * math.tau * radii * (radii >= tuning.MIN_CIRCLE_RADIUS))


def _runs(lit: Array, centres: Array, radii: Array) -> Array:
    """For each circle, which steps round it are part of a long lit arc."""
    starts = _at(lit, centres[:, None] + radii[:, None] * _RIM).take(_RUN, axis=1, mode="wrap").all(2)
    return np.asarray(starts.take(_RUN - _RUN.shape[1] + 1, axis=1, mode="wrap").any(2))


def _on_runs(circle: FittedCircle, lit: Array, cells: Array, band: float) -> Array:
    """The cells that are near a circle's long arcs, or just past their ends."""
    (runs,) = _runs(lit, np.array([circle.centre]), np.array([circle.radius]))
    near = cells[circle.gaps(cells) < band]
    wider = runs.take(np.arange(_STEPS)[:, None] + np.arange(-2, 3), mode="wrap").any(1)
    return np.asarray(near[wider[_step(near - circle.centre)]])


def _step(ways: Array) -> Array:
    return np.asarray(np.floor(np.angle(ways) / math.tau * _STEPS).astype(int) % _STEPS)


def _at(cells: Array, spots: Array) -> Array:
    """The values of a map at some spots; those of its rim, which is blank, for spots outside it."""
    rows = (spots.imag / channels.FINE_STRIDE).clip(0, cells.shape[0] - 1).astype(int)
    return np.asarray(cells[rows, (spots.real / channels.FINE_STRIDE).clip(0, cells.shape[1] - 1).astype(int)])
