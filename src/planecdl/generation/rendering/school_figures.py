"""Random figures of the kinds that worksheets and contests have, and that FormalGeo7k lacks."""

from __future__ import annotations

import cmath
import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise

from ...geometry.figure import Figure
from .page_geometry import PageGeometry, Segment, Sweep

Stroke = Segment | Sweep
Strokes = Iterator[Stroke]

_SCALE = 1000  # figures are made about 1 wide, and then enlarged so that `PageGeometry`'s slack is next to nothing
_CROWDED = 0.04  # points closer than this share of the figure's size cannot be told apart in print
_EXACT = 1e-6


def school_figure(rng: random.Random) -> Figure:
    """Return a figure such as an L, a sector, a chain of touching circles or two parallels with a transversal."""
    while True:
        (family,) = rng.choices(list(_FAMILIES), list(_FAMILIES.values()))
        figure = _figure(list(family(rng)))
        low, high = figure.bounds()
        if all(abs(a - b) > _CROWDED * abs(high - low) for a, b in combinations(figure.points.values(), 2)):
            return figure


def _figure(strokes: Sequence[Stroke]) -> Figure:
    """The figure that some strokes make, with a point wherever they end, cross or touch."""
    segments = [(s[0] * _SCALE, s[1] * _SCALE) for s in strokes if len(s) == 2 and abs(s[0] - s[1]) > _EXACT]
    sweeps = [(s[0] * _SCALE, s[1] * _SCALE, s[2], s[3]) for s in strokes if len(s) == 4]
    geometry = PageGeometry(0, {}, _joined(segments), sweeps)
    ends = [end for segment in segments for end in segment]
    ends += [c + cmath.rect(r, start + k * turn) for c, r, start, turn in sweeps if turn < math.tau for k in (0, 1)]
    for z in ends:
        geometry.add_point(z, 1)
    geometry.add_crossings(1)
    geometry.add_contacts(1)
    return geometry.figure()


def _joined(segments: list[Segment]) -> list[Segment]:
    """Segments that overlap or continue each other are one stroke."""
    strokes: list[Segment] = []
    for a, b in segments:
        for other in list(strokes):
            placed = [(z - a) / (b - a) for z in other]
            low, high = sorted(w.real for w in placed)
            if all(abs(w.imag) < _EXACT for w in placed) and low < 1 + _EXACT and high > -_EXACT:
                a, b = a + (b - a) * min(low, 0), a + (b - a) * max(high, 1)
                strokes.remove(other)
        strokes.append((a, b))
    return strokes


def _polygon(*corners: complex) -> list[Segment]:
    return list(pairwise([*corners, corners[0]]))


def _box(low: complex, high: complex) -> list[complex]:
    return [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]


def _regular(count: int, a: complex = 0, b: complex = 1) -> list[complex]:
    """The corners of a regular polygon to the left of its side from a to b."""
    corners = [a, b]
    while len(corners) < count:
        corners.append(corners[-1] + (corners[-1] - corners[-2]) * cmath.rect(1, math.tau / count))
    return corners


def _circle(centre: complex, radius: float) -> Sweep:
    return centre, radius, 0.0, math.tau


def _arc(centre: complex, start: complex, extent: float) -> Sweep:
    return centre, abs(start - centre), cmath.phase(start - centre), extent


def _semicircle(a: complex, b: complex) -> Sweep:
    """It lies to the right of the way from a to b, and so outside a polygon that has this side."""
    return _arc((a + b) / 2, a, math.pi)


def _plain_corners(rng: random.Random) -> list[complex]:
    height, lean, top = rng.uniform(0.35, 1.1), rng.uniform(0.15, 0.45), rng.uniform(0.3, 0.65)
    up, apex = 1j * height, rng.choice([0, 1, 0.5, rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)])
    turns = [math.tau * (k + rng.uniform(-0.22, 0.22)) for k in range(rng.randint(4, 7))]
    shapes: list[list[complex]] = [
        *[[0, 1, apex + up]] * 5,
        *[_box(0, 1 + up)] * 2,
        _regular(4),
        [0, 1, 1 + lean + up, lean + up],
        [0, 1, (left := rng.choice([0, (1 - top) / 2, lean * 0.7])) + top + up, left + up],
        [0, (waist := rng.choice([0.5, lean])) - up / 2, 1, waist + up / 2],
        [cmath.rect(rng.uniform(0.45, 0.65), turn / len(turns)) for turn in turns],
    ]
    return rng.choice(shapes)


def _plain(rng: random.Random) -> Strokes:
    """One polygon, perhaps with a height, diagonals, a line across it or sides that run on."""
    yield from (sides := _polygon(*(corners := _plain_corners(rng))))
    a, b, top = corners[0], corners[1], corners[-1]
    extra = rng.choice(["", "", "", "", "height", "height", "diagonals", "across", "exterior", "exterior"])
    if extra == "height":
        yield top, a + (b - a) * ((top - a) / (b - a)).real
    elif extra == "diagonals":
        yield from list(zip(corners, corners[2:], strict=False))[: rng.randint(1, 2)]
    elif extra == "across":
        yield top + (a - top) * (share := rng.uniform(0.35, 0.7)), top + (b - top) * share
    elif extra == "exterior":
        for p, q in sides[: rng.choice([1, 1, 2, 9])]:
            yield q, q + cmath.rect(rng.uniform(0.25, 0.5), cmath.phase(q - p))


def _obtuse(rng: random.Random) -> Strokes:
    """A height that falls outside its triangle."""
    top = complex(rng.uniform(1.2, 1.7), rng.uniform(0.5, 1.1))
    yield from [*_polygon(0, 1, top), (1, top.real), (top.real, top)]


def _compound(rng: random.Random) -> Strokes:
    """Columns side by side, which make an L, a T, a U, a cross or stairs. One corner may be cut off."""
    count, levels = rng.choice([2, 2, 2, 3, 3, 4]), [rng.uniform(0.25, 0.45), rng.uniform(0.6, 0.75), 1.0]
    xs = [0.0]
    for _ in range(count):
        xs.append(xs[-1] + rng.uniform(0.5, 1.6) / count)
    heights = [rng.choice(levels)]
    while len(heights) < count:
        heights.append(rng.choice([level for level in levels if level != heights[-1]]))
    top = [complex(x, height) for height, span in zip(heights, pairwise(xs), strict=True) for x in span]
    if rng.random() < 0.2:
        del top[rng.randrange(1, len(top) - 1)]
    bottom = [z.conjugate() for z in top] if rng.random() < 0.15 else [0, xs[-1]]
    yield from _polygon(*bottom, *top[::-1])
    if rng.random() < 0.2:
        yield xs[1], complex(xs[1], min(heights[:2]))


def _rounded(rng: random.Random) -> Strokes:
    """A polygon with semicircles, quarter circles, roofs or squares on its sides, or cut into them."""
    corners = _box(0, complex(1, rng.uniform(0.45, 1))) if rng.random() < 0.7 else [0, 1, 1j * rng.uniform(0.5, 1)]
    sides, kept = _polygon(*corners), rng.random() < 0.55
    chosen = rng.choice([[1], [1], [2], [1, 3], [0, 1, 2, 3]])
    kind = rng.choice(["out", "out", "out", "in", "quarter", "roof", "square"])
    for i, (a, b) in enumerate(sides):
        if i not in chosen or kept or kind == "square":
            yield a, b
        if i not in chosen:
            continue
        if kind in ("out", "in"):
            yield _semicircle(*((a, b) if kind == "out" else (b, a)))
        elif kind == "quarter":
            yield a, (foot := a - 1j * (b - a))
            yield _arc(a, foot, math.pi / 2)
        elif kind == "roof":
            yield from pairwise([a, a + (b - a) * complex(rng.choice([0, 0.5, 0.5]), -rng.uniform(0.3, 0.9)), b])
        else:
            yield from _polygon(*_regular(4, b, a))


def _sector(rng: random.Random) -> Strokes:
    extent = rng.choice([math.pi / 2, math.pi, 1.5 * math.pi, rng.uniform(0.5, 2.6), rng.uniform(0.5, 5.6)])
    end, inner = cmath.rect(1, extent), rng.uniform(0.35, 0.7) * (rng.random() < 0.25)
    hollow = inner * rng.randint(0, 1)
    yield from [(hollow, 1), (hollow * end, end)]
    yield _arc(0, 1, extent if rng.random() < 0.75 else math.tau)
    if inner:
        yield _arc(0, inner, extent)
    elif rng.random() < 0.25:
        yield 1, end


def _rings(rng: random.Random) -> Strokes:
    """A circle or several about one centre, with radii, a diameter or a chord."""
    radii = [1, rng.uniform(0.5, 0.8), rng.uniform(0.2, 0.4)][: rng.choice([1, 1, 2, 2, 3])]
    yield from (_circle(0, radius) for radius in radii)
    for radius in radii[: rng.choice([0, 1, 1, 2])]:
        end = cmath.rect(radius, rng.uniform(0, math.tau))
        yield rng.choice([0, -end]), end
    if len(radii) > 1 and rng.random() < 0.25:
        yield (end := complex(math.sqrt(1 - radii[1] ** 2), radii[1])), -end.conjugate()


def _touching(rng: random.Random) -> Strokes:
    """Circles in a box, in a ring, along a diameter, on a line, or overlapping."""
    kind = rng.choice(["box", "ring", "diameter", "diameter", "line", "overlap"])
    if kind == "box":
        size = complex(rng.randint(1, 3), rng.randint(1, 2))
        centres = [complex(x + 0.5, y + 0.5) for x in range(int(size.real)) for y in range(int(size.imag))]
        yield from (_circle(centre, 0.5) for centre in centres)
        yield from _polygon(*_box(0, size))
    elif kind == "ring":
        centres = [cmath.rect(1, math.tau * k / n) for n in [rng.randint(2, 6)] for k in range(n)]
        radius = abs(centres[1] - centres[0]) / 2
        yield from (_circle(centre, radius) for centre in centres)
        yield from [_circle(0, 1 + radius), _circle(0, 1 - radius)][: rng.randint(0, 1 + (len(centres) > 3))]
        yield from _polygon(*centres) * (rng.random() < 0.25)
    elif kind == "diameter":
        cuts = [0, *rng.choice([[0.5], [1 / 3, 2 / 3], [0.25, 0.75], [rng.uniform(0.2, 0.8)]]), 1]
        whole, waved = rng.random() < 0.35, rng.random() < 0.3
        for i, (a, b) in enumerate([(0, 1), *pairwise(cuts)]):
            if whole and (i == 0 or not waved):
                yield _circle((a + b) / 2, (b - a) / 2)
            else:
                yield _semicircle(*((a, b) if waved and i % 2 else (b, a)))
        yield from [(0, 1)] * (rng.random() < (0.4 if whole or waved else 0.95))
    elif kind == "line":
        far = complex(2 * math.sqrt(radius := rng.uniform(0.3, 1)), radius)
        yield from [_circle(1j, 1), _circle(far, radius)]
        yield -1, far.real + 1
        yield from [(1j, far), (0, 1j), (far.real, far)][: rng.choice([0, 0, 1, 3])]
    else:
        yield from (_circle(centre, 1) for centre in _regular(3, 0, rng.uniform(0.9, 1.6))[: rng.randint(2, 3)])


def _arcs_in_polygon(rng: random.Random) -> Strokes:
    """Leaves and petals: arcs about the corners of a square or triangle, or over its sides."""
    corners = _regular(count := rng.choice([3, 4, 4, 4, 6]))
    yield from (sides := _polygon(*corners))
    kind = rng.choice(["side", "half", "semicircle"])
    for a, b in rng.choice([sides, sides[:1], sides[:2], sides[::2]]):
        radius = b - a if kind == "side" else (b - a) / 2
        yield _semicircle(b, a) if kind == "semicircle" else _arc(a, a + radius, math.pi - math.tau / count)


def _regular_polygons(rng: random.Random) -> Strokes:
    corners = _regular(count := rng.choice([3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9, 10, 12]))
    centre, sides = sum(corners) / count, _polygon(*corners)
    kind = rng.choice(["", "diagonals", "diagonals", "radii", "in", "round", "both", "joined", "joined", "star"])
    yield from sides if kind != "star" or count not in (5, 6) or rng.random() < 0.4 else ()
    if kind == "diagonals":
        yield from rng.sample(list(combinations(corners, 2)), rng.randint(1, 3))
    elif kind == "radii":
        yield from ((centre, corner) for corner in corners[: rng.choice([2, 2, count])])
    elif kind == "joined":
        for a, b in sides[: rng.choice([1, 1, 2])]:
            yield from _polygon(*_regular(rng.randint(3, 6), *rng.choice([(a, b), (b, a), (b, a)])))
    elif kind == "star" and count < 7:
        yield from zip(corners, corners[2:] + corners[:2], strict=True)
    yield from [_circle(centre, centre.imag)] * (kind in ("in", "both") and count < 7)
    yield from [_circle(centre, abs(centre))] * (kind in ("round", "both") and count < 9)


def _nested(rng: random.Random) -> Strokes:
    """A polygon with another shape within it: on its sides, or clear of them."""
    size = complex(1, rng.choice([1, rng.uniform(0.5, 1)]))
    yield from (sides := _polygon(*_box(0, size)))
    kind, share = rng.choice(["turned", "frame", "hole", "corner", "lines", "lines"]), rng.uniform(0.2, 0.5)
    if kind == "turned":
        for _ in range(rng.randint(1, 2)):
            yield from (sides := _polygon(*(a + (b - a) * rng.choice([share] * 9 + [0.5]) for a, b in sides)))
    elif kind == "frame":
        yield from _polygon(*_box(border := size.imag * share * (0.6 + 0.6j), size - border))
    elif kind == "hole":
        yield _circle(size / 2 + rng.choice([0, rng.uniform(-0.15, 0.15)]), size.imag * share * 0.7)
    elif kind == "corner":
        yield from _polygon(*_box(0, size * (share + 0.2)))
    else:
        spots = [a + (b - a) * rng.choice([0, 0, 0.5, share]) for a, b in sides]
        yield from rng.choice(
            [_polygon(*spots[:3]), [(spots[0], spots[2]), (spots[1], spots[3])], _polygon(*spots)[:3]]
        )


def _tiles(rng: random.Random) -> Strokes:
    """A rectangle cut into rectangles, or squares in a row, perhaps with a line across them."""
    boxes = [(0j, complex(1, rng.uniform(0.5, 1)))]
    if rng.random() < 0.4:
        boxes = [(0, 1 + 1j)]
        for side in rng.choice([[1.0, 1.0], [1.0], [rng.uniform(0.4, 0.8)], [0.7, 0.4]]):
            boxes.append((left := boxes[-1][1].real, left + side * (1 + 1j)))
    else:
        for _ in range(rng.randint(1, 5)):
            low, high = boxes.pop(0)
            way = 1 if (high - low).real * rng.uniform(0.6, 1.6) > (high - low).imag else 1j
            span, share = ((high - low) / way).real * way, rng.choice([0.5, 0.5, 1 / 3, rng.uniform(0.3, 0.7)])
            boxes += [(low, high - span * (1 - share)), (low + span * share, high)]
    corners = [_box(*box) for box in boxes]
    yield from (side for box in corners for side in _polygon(*box))
    for _ in range(rng.choice([0, 0, 1, 2])):
        yield rng.choice(corners[0]), rng.choice(corners[-1])


def _parallels(rng: random.Random) -> Strokes:
    """Parallel lines with transversals, or with a zigzag between them."""
    heights = rng.choice([[0, 0.55]] * 4 + [[0, 0.35, 0.75]])
    yield from ((1j * y, 1.4 + 1j * y) for y in heights)
    if rng.random() < 0.25:
        count = rng.randint(2, 3)
        xs = [rng.uniform(0.2, 0.55) + 0.6 * (k % 2) for k in range(count + 1)]
        yield from pairwise(complex(x, heights[-1] * k / count) for k, x in enumerate(xs))
        return
    for _ in range(rng.choice([1, 1, 2])):
        a, b = complex(rng.uniform(0.3, 1.1), 0), complex(rng.uniform(0.3, 1.1), heights[-1])
        beyond = (b - a) * rng.choice([0, 0.4, 0.4, 0.55])
        yield a - beyond, b + beyond


def _fan(rng: random.Random) -> Strokes:
    """Angles round a point, on a straight line or in a right angle; or lines that cross at one point."""
    whole, count = rng.choice([math.tau, math.tau, math.pi, math.pi, math.pi / 2]), rng.randint(2, 4)
    turns = [whole * (k + rng.uniform(-0.3, 0.3) * (0 < k < count)) / count for k in range(count + 1)]
    crossing = whole == math.pi and rng.random() < 0.45
    for turn in turns[: count + (whole < math.tau)]:
        end = cmath.rect(rng.uniform(0.85, 1), turn)
        yield -end * (crossing and rng.random() < 0.8), end


_FAMILIES: dict[Callable[[random.Random], Strokes], float] = {
    _plain: 24,
    _obtuse: 1.5,
    _compound: 9,
    _rounded: 10,
    _sector: 6,
    _rings: 4,
    _touching: 11,
    _arcs_in_polygon: 5,
    _regular_polygons: 10,
    _nested: 7,
    _tiles: 6,
    _parallels: 6,
    _fan: 5,
}
