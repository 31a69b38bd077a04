"""The configurations that rules look for in a scene, such as `triangle(ABC)` or `between(AMB)`.

Each is a relation, which lists every tuple of points that stands in it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations, product
from typing import TYPE_CHECKING

from ...cdl import Points
from ...cdl.canonical import walk_edges
from ...cdl.entry import POLYGONS
from ...cdl.vocabulary import named_things
from .predicates import close, equal, opposite_sides, parallel, square_corner
from .scene import TOLERANCE, Scene

if TYPE_CHECKING:
    from .matching import Matcher

Rows = Iterable[Points]

RELATIONS: dict[str, Callable[[Matcher], Rows]] = {}

_MAX_LOOKALIKES = 200  # pairs of similar triangles; a very symmetric figure has thousands


def relation(function: Callable[[Matcher], Rows]) -> Callable[[Matcher], Rows]:
    RELATIONS[function.__name__] = function
    return function


def _dihedral(corners: Points) -> Iterator[Points]:
    for way in (corners, corners[::-1]):
        yield from (way[i:] + way[:i] for i in range(len(way)))


# Points and lines.


@relation
def segment(m: Matcher) -> Rows:
    return m.scene.line_through


@relation
def between(m: Matcher) -> Rows:
    """AMB: M is inside segment AB."""
    return (way for line in m.scene.lines for triple in combinations(line, 3) for way in (triple, triple[::-1]))


@relation
def collinear(m: Matcher) -> Rows:
    return (triple for line in m.scene.lines for triple in permutations(line, 3))


@relation
def on_line(m: Matcher) -> Rows:
    """PAB: P is on line AB, and may be A or B."""
    return ((p, *pair) for pair, line in m.scene.line_through.items() for p in line)


@relation
def midpoint(m: Matcher) -> Rows:
    """MAB."""
    return ((mid, a, b) for a, mid, b in m.rows("between") if equal(m.scene, a, mid, mid, b))


# Angles. Each ray is named by one of its points only.


@relation
def ray(m: Matcher) -> Rows:
    return (pair for pair in m.scene.line_through if m.scene.ray(*pair) == pair[1])


def _pencils(m: Matcher) -> Iterator[tuple[str, list[str]]]:
    for vertex, others in m.scene.neighbours.items():
        yield vertex, [p for p in others if m.scene.ray(vertex, p) == p]


@relation
def straight(m: Matcher) -> Rows:
    """AVB: opposite rays from V."""
    return ((a, v, b) for a, v, b in m.rows("between") if m.scene.ray(v, a) == a and m.scene.ray(v, b) == b)


@relation
def angle(m: Matcher) -> Rows:
    return ((a, v, b) for v, rays in _pencils(m) for a, b in permutations(rays, 2) if m.scene.side(a, v, b))


@relation
def right_angle(m: Matcher) -> Rows:
    return (row for row in m.rows("angle") if square_corner(m.scene, *row))


def _fans(m: Matcher, size: int) -> Iterator[tuple[str, Points, list[float]]]:
    """Rays from one vertex in order round it, and the turn from each to the next."""
    for v, rays in _pencils(m):
        bearing = {p: m.scene.turn(p, v, rays[0]) % 360 for p in rays}
        for chosen in combinations(sorted(rays, key=bearing.__getitem__), size):
            yield v, chosen, [(bearing[chosen[(i + 1) % size]] - bearing[p]) % 360 for i, p in enumerate(chosen)]


@relation
def split(m: Matcher) -> Rows:
    """VABC: ray VB is inside ∠AVC."""
    for v, rays, turns in _fans(m, 3):
        if (widest := max(turns)) > 180 * (1 + TOLERANCE):
            start = turns.index(widest) + 1
            a, b, c = rays[start:] + rays[:start]
            yield from ((v, a, b, c), (v, c, b, a))


@relation
def around(m: Matcher) -> Rows:
    """VABC or VABCD: rays whose angles fill the turn round V, no two of them opposite."""
    for size in (3, 4):
        for v, rays, turns in _fans(m, size):
            if max(turns) < 180 and all(m.scene.side(a, v, b) for a, b in combinations(rays, 2)):
                yield v, *rays


@relation
def bisecting(m: Matcher) -> Rows:
    """PAVB: VP is drawn and bisects ∠AVB. Here every point of a ray may name it."""
    scene = m.scene
    for v, a, p, b in m.rows("split"):
        if close(scene.turn(a, v, p), scene.turn(p, v, b)):
            names = ([q for q in scene.neighbours[v] if scene.ray(v, q) == ray] for ray in (p, a, b))
            yield from ((inner, start, v, end) for inner, start, end in product(*names))


@relation
def parallels(m: Matcher) -> Rows:
    """ABCD: each line is named by its ends."""
    ends = [(line[0], line[-1]) for line in m.scene.lines]
    return (one + other for one, other in permutations(ends, 2) if parallel(m.scene, *one, *other))


@relation
def transversal(m: Matcher) -> Rows:
    """ABCD: BC crosses parallel lines, along which run the rays BA and CD."""
    scene = m.scene
    for row in m.rows("parallels"):
        one, other = scene.line_through[row[0], row[1]], scene.line_through[row[2], row[3]]
        for b, c in product(one, other):
            if (b, c) in scene.line_through:
                starts, ends = (sorted({scene.ray(v, p) for p in line if p != v}) for v, line in ((b, one), (c, other)))
                yield from ((a, b, c, d) for a in starts for d in ends)


# Triangles and polygons, each under all its namings.


@relation
def triangle(m: Matcher) -> Rows:
    scene = m.scene
    for a, others in scene.neighbours.items():
        for b, c in combinations((p for p in others if p > a), 2):
            if (b, c) in scene.line_through and scene.side(a, b, c):
                yield from permutations((a, b, c))


@relation
def right(m: Matcher) -> Rows:
    """ABC: a triangle with its right angle at B."""
    return (row for row in m.rows("triangle") if square_corner(m.scene, *row))


@relation
def isosceles(m: Matcher) -> Rows:
    """ABC: a triangle with AB = AC."""
    return ((a, b, c) for a, b, c in m.rows("triangle") if equal(m.scene, a, b, a, c))


@relation
def altitude(m: Matcher) -> Rows:
    """AHBC: AH is drawn, and H is the foot of the perpendicular from A to line BC."""
    scene = m.scene
    for p, foot, q in m.rows("right_angle"):
        tops = [a for a in scene.line_through[foot, p] if a != foot and scene.ray(foot, a) == p]
        line = scene.line_through[foot, q]
        if q == scene.ray(foot, line[0] if line[0] != foot else line[-1]):
            yield from ((a, foot, b, c) for a in tops for b, c in permutations(line, 2))


@relation
def similar(m: Matcher) -> Rows:
    """ABCDEF: two triangles whose corners correspond in that order."""
    scene, shapes = m.scene, dict[tuple[float, float], list[Points]]()
    for a, b, c in m.rows("triangle"):
        short, middle, long = scene.length(a, b), scene.length(b, c), scene.length(c, a)
        if short <= middle * (1 + TOLERANCE) and middle <= long * (1 + TOLERANCE):
            shapes.setdefault((round(short / long + 1e-7, 5), round(middle / long + 1e-7, 5)), []).append((a, b, c))
    pairs = [(p, q) for group in shapes.values() for p, q in combinations(group, 2) if sorted(p) != sorted(q)]
    for p, q in pairs[:_MAX_LOOKALIKES]:
        yield from (tuple(t[i] for t in (p, q) for i in order) for order in permutations(range(3)))


@relation
def congruent(m: Matcher) -> Rows:
    return (row for row in m.rows("similar") if equal(m.scene, row[0], row[1], row[3], row[4]))


def _four_sided(scene: Scene) -> Iterator[Points]:
    """Each closed path of four true corners that does not cross itself."""
    for a, others in scene.neighbours.items():
        for b, d in combinations((p for p in others if p > a), 2):
            for c in scene.neighbours[b]:
                if c > a and (c, d) in scene.line_through:
                    turns = [scene.side(*corner) for corner in ((a, b, c), (b, c, d), (c, d, a), (d, a, b))]
                    if 0 not in turns and turns.count(1) != 2:
                        yield a, b, c, d


@relation
def quadrilateral(m: Matcher) -> Rows:
    """ABCD, convex or not, under one naming only."""
    return _four_sided(m.scene)


@relation
def convex(m: Matcher) -> Rows:
    """ABCD."""
    for a, b, c, d in m.rows("quadrilateral"):
        if opposite_sides(m.scene, a, c, b, d) and opposite_sides(m.scene, b, d, a, c):
            yield from _dihedral((a, b, c, d))


@relation
def dart(m: Matcher) -> Rows:
    """ABCD: a quadrilateral whose corner at C is reflex."""
    for a, b, c, d in (naming for row in m.rows("quadrilateral") for naming in _dihedral(row)):
        if m.scene.side(c, a, b) == m.scene.side(c, b, d) == m.scene.side(c, d, a):
            yield a, b, c, d


@relation
def trapezoid(m: Matcher) -> Rows:
    """ABCD with AD ∥ BC, parallelograms included."""
    return ((a, b, c, d) for a, b, c, d in m.rows("convex") if parallel(m.scene, a, d, b, c))


@relation
def parallelogram(m: Matcher) -> Rows:
    return ((a, b, c, d) for a, b, c, d in m.rows("trapezoid") if parallel(m.scene, a, b, c, d))


@relation
def polygon(m: Matcher) -> Rows:
    """A face or a named polygon with five or more corners."""
    problem = m.scene.problem
    outlines = [
        word
        for s in (*problem.facts, *filter(None, [problem.goal]))
        for kind, word in named_things(s)
        if kind in POLYGONS
    ]
    for statement in problem.construction:
        if statement.name == "Shape" and all(len(edge) == 2 for edge in statement.words):
            path, closed = walk_edges(statement.words)
            outlines += [tuple(path[:-1])] * closed
    corners = dict.fromkeys(map(m.scene.true_corners, outlines))
    return (naming for outline in corners if len(outline) > 4 for naming in _dihedral(outline))


# Circles.


@relation
def on(m: Matcher) -> Rows:
    """AO: point A is on circle O."""
    return ((p, name) for name, points in m.scene.circles.items() for p in points)


@relation
def centre(m: Matcher) -> Rows:
    """PO: point P is at the centre of circle O."""
    return ((p, name) for name in m.scene.circles if (p := m.scene.centre(name)))


@relation
def chord(m: Matcher) -> Rows:
    """ABO: the chord is drawn."""
    rings = m.scene.circles.items()
    return ((*pair, name) for name, ring in rings for pair in permutations(ring, 2) if pair in m.scene.line_through)


@relation
def inscribed(m: Matcher) -> Rows:
    """ACBO: ∠ACB is inscribed in circle O."""
    for name, ring in m.scene.circles.items():
        for a, c, b in permutations(ring, 3):
            if (a, c) in m.scene.line_through and (c, b) in m.scene.line_through:
                yield a, c, b, name


@relation
def diameter(m: Matcher) -> Rows:
    """ABO."""
    for name, ring in m.scene.circles.items():
        width = 2 * m.scene.figures[0].circles[name].radius
        yield from ((a, b, name) for a, b in permutations(ring, 2) if math.isclose(m.scene.length(a, b), width))


@relation
def tangent(m: Matcher) -> Rows:
    """PAO: line PA touches circle O at A."""
    scene = m.scene
    for a, name in m.rows("on"):
        radius = scene.at[a] - scene.figures[0].circles[name].centre
        for p in scene.neighbours[a]:
            if abs((turn := (scene.at[p] - scene.at[a]) * radius.conjugate()).real) < TOLERANCE * abs(turn):
                yield p, a, name


@relation
def minor(m: Matcher) -> Rows:
    """OAB: the arc from A counter-clockwise to B is less than a semicircle."""
    for name, ring in m.scene.circles.items():
        middle = m.scene.figures[0].circles[name].centre
        for a, b in permutations(ring, 2):
            if (turn := (m.scene.at[b] - middle) * (m.scene.at[a] - middle).conjugate()).imag > TOLERANCE * abs(turn):
                yield name, a, b


@relation
def equal_arcs(m: Matcher) -> Rows:
    """OABCD: the minor arcs AB and CD of circle O are equal."""
    pairs = combinations(m.rows("minor"), 2)
    return ((*one, *other[1:]) for one, other in pairs if one[0] == other[0] and equal(m.scene, *one[1:], *other[1:]))


@relation
def cyclic(m: Matcher) -> Rows:
    """ABCD in any order: points on a circle that the problem does not name, all joined to each other."""
    scene = m.scene
    for a, b, c, d in m.rows("convex"):
        corners = {a, b, c, d}
        is_new = a == min(corners) and b < d and not any(corners <= set(ring) for ring in scene.circles.values())
        is_joined = (a, c) in scene.line_through and (b, d) in scene.line_through
        if is_new and is_joined and close(scene.turn(a, c, b), scene.turn(a, d, b)):
            yield from permutations(sorted(corners))
