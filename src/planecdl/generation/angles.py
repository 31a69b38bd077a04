"""Steps from a known angle AVC of t degrees. Each draws a little more, and works out one new quantity."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable

from .draft import Draft, Step, length
from .sketch import require, unit

AngleMove = Callable[[Draft, str, str, str, int], Step]


def _ray(draft: Draft, start: str, way: complex) -> str:
    return draft.sketch.ray(start, way, draft.rng.uniform(6, 10))


def _turned(draft: Draft, a: str, v: str, c: str, degrees: float) -> str:
    """A ray from V, so many degrees from VA towards VC."""
    return _ray(draft, v, draft.way(v, a) * cmath.rect(1, math.copysign(math.radians(degrees), draft.turn(a, v, c))))


def _close(draft: Draft, a: str, v: str, c: str, t: int, at_a: float) -> str:
    """The third corner, on ray VC, of a triangle with this angle at A."""
    require(at_a >= 15 and t + at_a <= 155)
    d = draft.sketch.along(v, c, abs(draft.way(v, a)) * math.sin(math.radians(at_a)) / math.sin(math.radians(t + at_a)))
    draft.sketch.join(a, d)
    return d


def _circumcircle(draft: Draft, a: str, v: str, c: str) -> tuple[complex, float]:
    p, q = draft.way(v, a), draft.way(v, c)
    centre = p * q * (p - q).conjugate() / (p.conjugate() * q - p * q.conjugate())
    return draft.sketch.at[v] + centre, abs(centre)


def _on_arc(draft: Draft, a: str, c: str, side: float) -> str:
    """A new point of the circle, joined to A and C, from which they lie this way round."""
    assert draft.sketch.circle
    _, centre, radius = draft.sketch.circle
    at = draft.sketch.at
    start, end = (cmath.phase(at[p] - centre) for p in ((c, a) if side > 0 else (a, c)))
    d = draft.sketch.point(
        centre + cmath.rect(radius, start + (end - start) % math.tau * draft.rng.uniform(0.15, 0.85))
    )
    draft.sketch.join(a, d, c)
    return d


def linear_pair(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _ray(draft, v, draft.way(a, v))
    return Step(f"{a}{v}{d} is a straight line", draft.angle(c, v, d), f"180 - {t}")


def vertical_angles(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d, e = _ray(draft, v, draft.way(a, v)), _ray(draft, v, draft.way(c, v))
    return Step("Vertical angles are equal", draft.angle(d, v, e), f"{t}")


def complement(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.right_angle(a, v, d := _turned(draft, a, v, c, 90))
    return Step(f"Angle {a}{v}{d} is right", draft.angle(c, v, d), f"{max(t, 90)} - {min(t, 90)}")


def bisector(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _turned(draft, a, v, c, t / 2)
    draft.state("IsBisectorOfAngle", (v, d), draft.angle(a, v, c).words[0])
    return Step(f"{v}{d} bisects angle {a}{v}{c}", draft.angle(a, v, d), f"{t}/2")


def adjacent_angles(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    more = draft.rng.randrange(20, 70)
    require(t + more < 160)
    draft.give(draft.angle(c, v, d := _turned(draft, a, v, c, t + more)))
    return Step("Adjacent angles add", draft.angle(a, v, d), f"{t} + {more}")


def angle_sum(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _close(draft, a, v, c, t, draft.rng.randrange(25, 100))
    other = draft.give(draft.angle(v, a, d))
    return Step(f"The angles of triangle {a}{v}{d} sum to 180", draft.angle(a, d, v), f"180 - {t} - {other}")


def exterior_angle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _close(draft, a, v, c, t, draft.rng.randrange(25, 100))
    other, e = draft.give(draft.angle(v, a, d)), _ray(draft, d, draft.way(v, d))
    return Step(f"Angle {a}{d}{e} is exterior to triangle {a}{v}{d}", draft.angle(a, d, e), f"{t} + {other}")


def base_angle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _close(draft, a, v, c, t, (180 - t) / 2)
    draft.equate(length(v, a), length(v, d))
    return Step(f"{v}{a} = {v}{d}", draft.angle(v, d, a), f"(180 - {t})/2")


def apex_angle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _close(draft, a, v, c, t, 180 - 2 * t)
    draft.equate(length(a, v), length(a, d))
    return Step(f"{a}{v} = {a}{d}", draft.angle(v, a, d), rf"180 - 2 \cdot {t}")


def right_triangle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.right_angle(a, d := _close(draft, a, v, c, t, 90 - t), v)
    return Step(f"Triangle {a}{v}{d} is right at {d}", draft.angle(v, a, d), f"90 - {t}")


def alternate_angles(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.state("ParallelBetweenLine", (d := _ray(draft, a, draft.way(c, v)), a), (v, c))
    return Step(f"{d}{a} is parallel to {v}{c} and alternate angles are equal", draft.angle(d, a, v), f"{t}")


def co_interior_angles(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.state("ParallelBetweenLine", (a, d := _ray(draft, a, draft.way(v, c))), (v, c))
    return Step(f"{a}{d} is parallel to {v}{c}", draft.angle(d, a, v), f"180 - {t}")


def corresponding_angles(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d, e = _ray(draft, a, draft.way(v, c)), _ray(draft, a, draft.way(v, a))
    draft.state("ParallelBetweenLine", (a, d), (v, c))
    return Step(f"{a}{d} is parallel to {v}{c} and corresponding angles are equal", draft.angle(e, a, d), f"{t}")


def parallelogram(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.sketch.join(a, d := draft.sketch.point(draft.sketch.at[a] + draft.way(v, c)), c)
    draft.state("Parallelogram", draft.polygon(a, v, c, d))
    if draft.rng.random() < 0.5:
        return Step("Opposite angles of a parallelogram are equal", draft.angle(a, d, c), f"{t}")
    return Step("Neighbouring angles of a parallelogram sum to 180", draft.angle(v, c, d), f"180 - {t}")


def central_angle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    require(t < 80)
    draft.sketch.join(a, o := draft.centred_circle(*_circumcircle(draft, a, v, c)), c)
    return Step("A central angle is twice the inscribed angle", draft.angle(a, o, c), rf"2 \cdot {t}")


def inscribed_angle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    c = draft.sketch.along(v, c, radius := abs(draft.way(v, a)))
    draft.centred_circle(draft.sketch.at[v], radius)
    d = _on_arc(draft, a, c, draft.turn(a, v, c))
    return Step("An inscribed angle is half the central angle", draft.angle(a, d, c), f"{t}/2")


def same_arc(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.sketch.draw_circle(*_circumcircle(draft, a, v, c))
    d = _on_arc(draft, a, c, draft.turn(a, v, c))
    return Step("Inscribed angles on one arc are equal", draft.angle(a, d, c), f"{t}")


def cyclic_quadrilateral(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    draft.sketch.draw_circle(*_circumcircle(draft, a, v, c))
    d = _on_arc(draft, a, c, -draft.turn(a, v, c))
    return Step(f"{a}{v}{c}{d} is a cyclic quadrilateral", draft.angle(a, d, c), f"180 - {t}")


def semicircle(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    d = _close(draft, a, v, c, t, 90 - t)
    o = draft.centred_circle(draft.sketch.at[v] + draft.way(v, a) / 2, abs(draft.way(v, a)) / 2)
    return Step(f"{a}{v} is a diameter through {o}, which makes angle {d} right", draft.angle(v, a, d), f"90 - {t}")


def two_tangents(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    require(70 < t < 145)
    c = draft.sketch.along(v, c, radius := abs(draft.way(v, a)))
    o = draft.centred_circle(draft.sketch.at[v], radius)
    reach = unit(draft.way(v, a) + draft.way(v, c)) * radius / math.cos(math.radians(t / 2))
    draft.sketch.join(a, p := draft.sketch.point(draft.sketch.at[v] + reach), c)
    for end in (a, c):
        draft.state("IsTangentOfCircle", (p, end), (o,))
    return Step(f"The tangents make right angles at {a} and {c}", draft.angle(a, p, c), f"360 - 90 - 90 - {t}")


def opposite_side(draft: Draft, a: str, v: str, c: str, t: int) -> Step:
    """The way from angles to lengths. No length has been given yet, so the figure may take any size."""
    require(t in (30, 45, 60))
    draft.right_angle(a, d := _close(draft, a, v, c, t, 90 - t), v)
    draft.sketch.scale(2 * draft.rng.randrange(2, 11) / abs(draft.way(v, a)))
    hypotenuse = draft.give(length(v, a))
    return Step(f"Triangle {a}{v}{d} is right at {d}", length(a, d), rf"{hypotenuse} \sin {t}^\circ")


MOVES: tuple[AngleMove, ...] = (
    *(linear_pair, vertical_angles, complement, bisector, adjacent_angles),
    *(angle_sum, exterior_angle, base_angle, apex_angle, right_triangle, opposite_side),
    *(alternate_angles, co_interior_angles, corresponding_angles, parallelogram),
    *(central_angle, inscribed_angle, same_arc, cyclic_quadrilateral, semicircle, two_tangents),
)
