"""What the slopes of the equations say about a figure that fits: how it can move, and how exact it is."""

from __future__ import annotations

import numpy as np

from .conditions import ROUNDING, Conditions
from .space import Array

FREE = 1e-7  # a direction in which the equations change by less than this is free
WORST_ERROR = 1e-4  # of a figure's variables, where its curves only touch

_NO_SLOPE = 1e-12  # an equation that is flatter than this holds by construction
_LARGE_UNKNOWN = 100
_PROBE = 1e-6  # the step of a finite difference
_NEARBY = 0.4
_ALIKE = 6  # figures whose units of length agree to so many places are taken for the same
_MOST_FIGURES = 8


def free_directions(problem: Conditions, x: Array) -> Array:
    """For one figure, the ways in which it can move with its equations still holding, to first order."""
    slopes, scales = _levelled_slopes(problem, x[None])
    _, sizes, directions = np.linalg.svd(slopes[0])
    free = directions[np.count_nonzero(sizes > FREE) :]
    return free if scales.max() == 1 else np.linalg.qr((free * scales[0]).T)[0].T


def _levelled_slopes(problem: Conditions, x: Array) -> tuple[Array, Array]:
    """Each figure's Jacobian with rows of length 1, by variables in units of `scales`; and those."""
    scales = np.where(np.abs(x) > _LARGE_UNKNOWN, np.abs(x), 1)[:, None]
    slopes = _equations(problem, x)[..., :-1] * scales
    sizes = np.linalg.norm(slopes, axis=2, keepdims=True)
    return slopes / np.where(sizes > _NO_SLOPE, sizes, 1), scales


def nearby_solutions(problem: Conditions, x: Array) -> Array:
    """Starts for second solutions that lie close to some figures, as when two curves cross at a small angle.

    Along the direction in which the equations change least, they follow a parabola, which has a second root.
    """
    x = x[np.unique(x[:, -1].round(_ALIKE), return_index=True)[1]][:_MOST_FIGURES]
    slopes = _equations(problem, x)[..., :-1]
    lefts, sizes, rights = np.linalg.svd(slopes, full_matrices=False)
    least = np.arange(len(x)), np.count_nonzero(sizes > FREE, axis=1) - 1
    left, size, right = lefts.transpose(0, 2, 1)[least], sizes[least], rights[least]
    ahead = problem.conditions(x + _PROBE * right)[0][..., :-1].transpose(1, 0, 2)
    with np.errstate(all="ignore"):
        distance = -2 * size * _PROBE / (np.einsum("be,bev,bv->b", left, ahead, right) - size)
    near = np.abs(distance) < _NEARBY
    return np.asarray(x[near] + distance[near, None] * right[near])


def errors(problem: Conditions, x: Array, rows: Array) -> Array:
    """How far some quantities may be from their values in the exact figures. `rows` has their slopes and values."""
    zeros = _equations(problem, x)
    scales = np.maximum(np.abs(x), 1)[:, None]
    slopes, gradients = zeros[..., :-1] * scales, np.nan_to_num(rows[..., :-1].transpose(1, 0, 2)) * scales
    sizes, steepness = np.maximum(np.linalg.norm(slopes, axis=2), 1), np.linalg.norm(gradients, axis=2)
    residuals = 8 * np.abs(zeros[..., -1]) / sizes + ROUNDING
    errors = np.abs(gradients @ np.linalg.pinv(slopes / sizes[..., None], rtol=1e-11)) @ residuals[..., None]
    errors = np.minimum(errors[..., 0], WORST_ERROR * steepness) + ROUNDING * steepness
    return np.asarray(errors.T + ROUNDING * np.abs(rows[..., -1]))


def _equations(problem: Conditions, x: Array) -> Array:
    """For each figure and equation, its slopes and its value, all finite."""
    rows = problem.conditions(x)[0].transpose(1, 0, 2)
    return rows if np.isfinite(rows).all() else np.nan_to_num(rows)
