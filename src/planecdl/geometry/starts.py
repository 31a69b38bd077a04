"""Where a search for figures starts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..cdl import Call, Node, Symbol
from ..cdl.syntax import walk
from .layout import Layout
from .space import Array, Space, distances
from .terms import UNIT, Term

_NEIGHBOURS = 3


def most_promising(x: Array, costs: Array, space: Space) -> Array:
    """Of some figures that do not fit, the numbers of those that come nearer than their like, the best first.

    Likeness goes by the ratios of lengths, so that a cramped figure is not lost among roomy ones.
    """
    if len(x) < 2:
        return np.arange(len(x))
    _, kept = np.unique(np.arcsinh(costs).astype(np.float32), return_index=True)  # a mirror image is no new start
    if len(kept) > _NEIGHBOURS + 1:
        x, costs = x[kept], costs[kept]
        lengths = np.log(distances(space.positions(x)).T + 1e-6)
        features = np.concatenate([lengths, np.arcsinh(x[:, space.coordinates :])], axis=1)
        apart = np.vecdot(features, features) - 2 * features @ features.T
        nearest = np.argpartition(apart, _NEIGHBOURS, axis=1)[:, : _NEIGHBOURS + 1]
        kept = kept[costs <= costs[nearest].min(1)]
    return np.asarray(kept)


def scattered(space: Space, count: int, size: float, far: bool, rng: np.random.Generator) -> Array:
    """Random figures, about `size` across in the problem's units. With `far`, some unknowns start very large."""
    x = rng.standard_normal((count, space.width))
    x[:, : space.coordinates] *= math.sqrt(len(space.points) / max(space.coordinates, 1))
    unknowns = x[:, space.coordinates : -1]
    unknowns[:] = (unknowns + 1) * min(1.2, size)
    if far:
        wide = unknowns[::2]
        wide[:] = np.resize([1, -1], (len(wide), 1)) * np.geomspace(3e3, 0.3, len(wide))[:, None] * (1 + np.abs(wide))
    x[:, -1] = 0.3 * x[:, -1] - math.log(size)
    return x


def unfolded(x: Array, layout: Layout, space: Space, rng: np.random.Generator) -> Array:
    """The same starts with their circles in order and their faces laid out one beside another.

    Among many points, a random start has too many folds to be smoothed away.
    """
    at: dict[str, Array] = {}
    rings = sorted(layout.circles.items(), key=lambda item: -len(item[1]))
    for name, ring in rings[:1]:
        at |= dict(zip(ring, np.exp(1j * math.tau * _steps(len(ring), len(x), rng)), strict=True))
        at[layout.centre(name)] = np.zeros(len(x), complex)
    waiting, shared = list(layout.faces), Counter(p for face in layout.faces for p in face)
    while waiting:
        face = next((face for face in waiting if sum(p in at for p in face) > 1), waiting[0])
        waiting.remove(face)
        if len(face) == 3 and sum(p in at for p in face) < 3:
            _complete_triangle(face, [1 / shared[p] for p in face], at, len(x), rng)
        else:
            _complete(face, at, len(x), rng)
    points = space.positions(x)
    for name, z in at.items():
        points[:, space.points[name]] = z
    mixes = points @ space.basis
    mixes *= math.sqrt(len(space.points)) / np.linalg.norm(mixes, axis=1, keepdims=True)
    return np.concatenate([mixes.view(float), x[:, space.coordinates :]], axis=1)


def _steps(count: int, figures: int, rng: np.random.Generator) -> Array:
    """Uneven steps that rise to 1."""
    walked = rng.uniform(0.6, 1.4, (count, figures)).cumsum(0)
    return np.asarray(walked / walked[-1:])


def _complete_triangle(
    face: Sequence[str], shares: Sequence[float], at: dict[str, Array], figures: int, rng: np.random.Generator
) -> None:
    """Give a corner that many faces share a small angle, so that a fan does not wind round and round."""
    angles = np.array(shares)[:, None] * rng.uniform(0.9, 1.1, (3, figures))
    angles *= math.pi / angles.sum(0)
    last = max(range(3), key=lambda i: face[i] not in at)
    a = at.setdefault(face[last - 2], at.get(face[last - 1], np.zeros(figures, complex)) - 1)
    b = at.setdefault(face[last - 1], a + 1)
    at[face[last]] = a + (b - a) * np.sin(angles[last - 1]) / np.sin(angles[last]) * np.exp(1j * angles[last - 2])


def _complete(face: Sequence[str], at: dict[str, Array], figures: int, rng: np.random.Generator) -> None:
    """Place a face's missing corners on arcs that bulge out between the corners that it has."""
    known = [i for i, p in enumerate(face) if p in at]
    if len(known) < 2:
        ring = np.exp(1j * math.tau * _steps(len(face), figures, rng))
        at |= dict(zip(face, ring + (at[face[known[0]]] - ring[known[0]] if known else 0), strict=True))
        return
    for start, end in zip(known, [*known[1:], known[0] + len(face)], strict=True):
        sweep = math.tau * (end - start) / len(face)
        turns = np.exp(1j * sweep * _steps(end - start, figures, rng)) - 1
        a, b = at[face[start]], at[face[end % len(face)]]
        at |= {face[(start + 1 + i) % len(face)]: a + (b - a) * turn / turns[-1] for i, turn in enumerate(turns[:-1])}


def typical_length(equations: Sequence[Term]) -> float | None:
    """About how large the figure is in the problem's units, judged by the lengths and areas that are given."""
    sizes = []
    for term in equations:
        given = [abs(w) for atom, w in term.weights.items() if atom == UNIT or atom[0] == "mul"]
        if term.degree > 0 and given and max(given) > 0:
            rest = sum(abs(w) for w in term.weights.values()) - max(given)
            sizes.append((max(given) / (rest or 1)) ** (1 / term.degree))
    return 0.4 * max(sizes) if sizes else None


def has_unknown(node: Node) -> bool:
    return any(isinstance(part, Symbol) and part.name != "pi" for part in walk(node))


def has_several_roots(fact: Call) -> bool:
    """Whether a fact is more than linear in its unknowns, so that a second solution may lie far off."""
    for node in walk(fact):
        if isinstance(node, Call) and node.name not in ("Equal", "Equation", "Add", "Sub", "Neg"):
            unknown = [has_unknown(arg) for arg in node.args]
            if sum(unknown[node.name == "Div" :]) > (node.name == "Mul"):
                return True
    return False
