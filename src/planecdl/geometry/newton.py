"""Damped Gauss-Newton steps towards figures that fit, for a batch of figures at once."""

from __future__ import annotations

import numpy as np

from .conditions import Conditions
from .space import Array, Space
from .system import combined

_OVERSHOOT = 0.7  # a bound pushes this share past its margin but rests once there, so it is crossed in finite time


def normal_equations(
    problem: Conditions, x: Array, margins: Array | float, finest: Array | float = 0, facts: bool = True
) -> Array:
    """JᵀJ, Jᵀr and rᵀr of each figure, in one matrix.

    Strict bounds are kept by the `margins`, and the others by `finest` less. Without `facts`, only ConsCDL's equations
    count.
    """
    problem.check_time()
    system, strict = problem.system, problem.strict
    atoms, table = system.atoms(x)
    values = system.weights.dot(atoms)
    values[strict] -= margins
    if strict.stop < len(values):
        values[strict.stop :] -= margins - finest
    resting = values >= 0
    resting[: strict.start] = False
    values[strict] -= _OVERSHOOT * margins
    if not facts:
        resting[problem.facts] = True
    used = (~resting).any(1).nonzero()[0]
    rows = combined(system.weights.take(used, 0), table)
    rows[..., -1] = values.take(used, 0)
    rows[resting.take(used, 0)] = 0
    return np.asarray(rows.transpose(1, 2, 0) @ rows.transpose(1, 0, 2))


def newton_step(space: Space, equations: Array, caution: float, floor: float = 1e-11) -> Array:
    """What to take from each figure's variables. It is damped by `caution` times the cost, and `floor` more."""
    # Damping by the residual bounds a step far from a solution and vanishes near one.
    width, damping = space.width, caution * equations[:, -1, -1:] + floor
    diagonal = equations.reshape(len(equations), -1)[:, : -1 : width + 2]
    if space.unknowns:
        # An unknown may be of any size, so it is damped against its own slope.
        damping = damping.repeat(width, 1)
        own = damping[:, space.coordinates : -1]
        own[:] = np.minimum(0.03 * own, 0.02 * diagonal[:, space.coordinates : -1]) + 1e-200
    diagonal += damping
    try:
        return np.asarray(np.linalg.solve(equations[:, :width, :width], equations[:, :width, width:])[..., 0])
    except np.linalg.LinAlgError:  # slopes so steep that they swamp the damping
        return np.asarray(equations[:, :width, width] / np.trace(equations, axis1=1, axis2=2)[:, None])
