"""Which parts of a drawing look parallel, square, halved or symmetric, where the words say that some are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from ..cdl import Call, Number, Points, call
from . import directions
from .shapes import Drawing, DrawnShape

_DENOMINATORS = (2, 3, 4, 5, 6, 8)  # with finer ones, any point would seem to be at a fraction


def equal(name: str, one: Sequence[str], other: Sequence[str]) -> Call:
    """That two segments or arcs have the same measure of some `name`."""
    return Call("Equal", (call(name, tuple(one)), call(name, tuple(other))))


def _ends(line: Points) -> Points:
    return line[0], line[-1]


def _families(drawing: Drawing, lines: Sequence[Points]) -> list[list[Points]]:
    """The lines, in groups that look parallel, each with its longest first."""
    found: list[list[Points]] = []
    for line in sorted(lines, key=lambda line: -abs(directions.way(drawing.at, line))):
        way = directions.way(drawing.at, line)
        if family := next((f for f in found if drawing.askew(directions.way(drawing.at, f[0]), way) < 1), None):
            family.append(line)
        else:
            found.append([line])
    return found


def _parallel(drawing: Drawing, family: Sequence[Points]) -> Iterator[Call]:
    first, *others = family
    for line in others:
        forwards = (directions.way(drawing.at, line) / directions.way(drawing.at, first)).real > 0
        yield call("ParallelBetweenLine", _ends(first), _ends(line)[:: 1 if forwards else -1])


def parallels(drawing: Drawing) -> Iterator[Call]:
    for family in _families(drawing, drawing.figure.lines):
        yield from _parallel(drawing, family)


def right_angles(drawing: Drawing) -> Iterator[Call]:
    """Wherever two lines meet at what looks like a right angle."""
    for one, other in combinations(drawing.figure.lines, 2):
        ways = directions.way(drawing.at, one), directions.way(drawing.at, other)
        if not set(one).isdisjoint(other) and drawing.askew(*ways, 90) < 1:
            yield call("PerpendicularBetweenLine", _ends(one), _ends(other))


def level_and_upright(drawing: Drawing) -> Iterator[Call]:
    """That the level lines are parallel, and so the upright ones, and that the two kinds are at right angles."""
    level, upright = (
        [line for line in drawing.figure.lines if runs(drawing.at, line)]
        for runs in (directions.level, directions.plumb)
    )
    for family in filter(None, (level, upright)):
        yield from _parallel(drawing, family)
    if level and upright:
        yield call("PerpendicularBetweenLine", _ends(level[0]), _ends(upright[0]))


def in_line(drawing: Drawing) -> Iterator[Call]:
    """That strokes which look like pieces of one line are, as the two tops of a U are."""
    for family in _families(drawing, drawing.figure.lines):
        for one, other in combinations(family, 2):
            along = directions.way(drawing.at, one)
            placed = {p: (drawing.at[p] - drawing.at[one[0]]) / along for p in (*_ends(one), *_ends(other))}
            if len(placed) == 4 and max(abs(z.imag * along) for z in placed.values()) < drawing.blur:
                for p in _ends(other):
                    yield call("ParallelBetweenLine", _ends(one), (one[0], p)[:: 1 if placed[p].real > 0 else -1])


def midpoints(drawing: Drawing, sides: Sequence[Points]) -> Iterator[Call]:
    """Each point that is drawn halfway along a line, or along one of some `sides`."""
    at = drawing.at
    for a, b in dict.fromkeys([*map(_ends, drawing.figure.lines), *sides]):
        line = next((line for line in drawing.figure.lines if a in line and b in line), ())
        for p in line:
            if drawing.differ(abs(at[p] - at[a]), abs(at[p] - at[b])) < 1:
                yield call("IsMidpointOfLine", (p,), (a, b))


def even_steps(drawing: Drawing) -> Iterator[Call]:
    """That the pieces of a line or a circle are equal, where they all look so."""
    for line in drawing.figure.lines:
        steps = [abs(directions.way(drawing.at, piece)) for piece in pairwise(line)]
        if drawing.differ(min(steps), max(steps)) < 1:
            yield from (equal("LengthOfLine", *pair) for pair in pairwise(pairwise(line)))
    for name, circle in drawing.figure.circles.items():
        steps = [circle.radius * drawing.sweep(DrawnShape(arc, name)) for arc in circle.arcs]
        if steps and drawing.differ(min(steps), max(steps)) < 2:
            yield from (equal("MeasureOfArc", (name, *a), (name, *b)) for a, b in pairwise(circle.arcs))


def symmetry(drawing: Drawing, *, diagonal: bool = True) -> Iterator[Call]:
    """That the figure is its own mirror image, in each upright, level or diagonal axis in which it looks so."""
    at, (low, high) = drawing.at, drawing.figure.bounds()
    middle = (low + high) / 2
    for turn in (-1, 1, 1j, -1j) if diagonal else (-1, 1):
        images = {
            p: next((q for q in at if abs(middle + turn * (z - middle).conjugate() - at[q]) < 2 * drawing.blur), "")
            for p, z in at.items()
        }
        pairs = [(p, q) for p, q in images.items() if p < q]
        if pairs and all(images.values()):
            a, b = max(pairs, key=lambda pair: abs(directions.way(at, pair)))
            for p, q in images.items():
                if p <= q and p not in (a, b):
                    yield equal("LengthOfLine", (a, p), (b, q))
                    yield from [equal("LengthOfLine", (a, q), (b, p))] * (p != q)


def congruent(drawing: Drawing, one: DrawnShape, other: DrawnShape) -> Iterator[Call]:
    """That two shapes are congruent, with their corners paired as the drawn sides suggest."""
    if one.circle:
        yield equal("RadiusOfCircle", (one.circle,), (other.circle,))
        if one.corners:
            yield equal("MeasureOfArc", (one.circle, *one.corners), (other.circle, *other.corners))
        return
    spans = list(combinations(range(len(one.corners)), 2))
    orders = [way[i:] + way[:i] for way in (other.corners, other.corners[::-1]) for i in range(len(way))]

    def length(corners: Points, span: tuple[int, int]) -> float:
        return abs(drawing.at[corners[span[0]]] - drawing.at[corners[span[1]]])

    order = min(orders, key=lambda order: sum(abs(length(one.corners, s) - length(order, s)) for s in spans))
    for i, j in spans:
        if j - i <= 2 or (i, j) == (0, len(order) - 1):
            yield equal("LengthOfLine", (one.corners[i], one.corners[j]), (order[i], order[j]))


def centres(drawing: Drawing, polygons: Sequence[DrawnShape]) -> Iterator[Call]:
    """That each point or line in the middle of a circle, and each point in that of some polygons, is just there.

    So are two points at which other circles meet a circle, where they face each other across it.
    """
    at = drawing.at
    for name, circle in drawing.figure.circles.items():
        points = [p for p in at if abs(at[p] - circle.centre) < 3 * drawing.blur]
        yield from (call("IsCentreOfCircle", (p,), (name,)) for p in points[:1])
        for line in () if points else drawing.figure.lines:
            ends = tuple(p for p in line if p in circle.points)
            if len(ends) == 2 and drawing.distance(circle.centre, *ends) < 2 * drawing.blur:
                yield call("IsDiameterOfCircle", ends, (name,))
        shared = {p for other, each in drawing.figure.circles.items() if other != name for p in each.points}
        for a, b in combinations((p for p in circle.points if p in shared), 2):
            if abs((at[a] + at[b]) / 2 - circle.centre) < 2 * drawing.blur:
                yield call("IsDiameterOfCircle", (a, b), (name,))
    for shape in (shape for shape in polygons if len(shape.corners) % 2 == 0):
        a, b = shape.corners[0], shape.corners[len(shape.corners) // 2]
        for p in at:
            if max(abs(at[p] - spot) for spot in (drawing.middle(shape), (at[a] + at[b]) / 2)) < 2 * drawing.blur:
                yield call("IsMidpointOfLine", (p,), (a, b))


def simple_ratios(drawing: Drawing) -> Iterator[Call]:
    """That the points of a line are at the fractions of it where they are drawn, if all have one small denominator."""
    for line in drawing.figure.lines:
        length = abs(directions.way(drawing.at, line))
        shares = {p: abs(drawing.at[p] - drawing.at[line[0]]) / length for p in line[1:-1]}
        for parts in _DENOMINATORS:
            if all(
                abs(share * parts - round(share * parts)) * length < parts * drawing.blur for share in shares.values()
            ):
                whole = call("LengthOfLine", _ends(line))
                for p, share in shares.items():
                    fraction = Call("Div", (Number(str(round(share * parts))), Number(str(parts))), True)
                    yield Call("Equal", (call("LengthOfLine", (line[0], p)), Call("Mul", (fraction, whole), True)))
                break
