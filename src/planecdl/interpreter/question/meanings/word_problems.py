"""Word problems on level ground: slopes, ladders, shadows, lines of sight, bearings and water in a pipe.

The words say that things stand upright on level ground, and the picture shows which lines those are. A problem that
names no segment needs nothing from it: three points are invented, for the top, the base and a point on the ground.
"""

from __future__ import annotations

import cmath
import math
from itertools import combinations

from ....answers.values import evaluate
from ....cdl import Node, Number, Points, Symbol
from ....cdl.parser import parse_unchecked
from ... import directions
from ...outlines import junctions
from ...unresolved import Contradicted, Unresolved
from ..forms import has, head, invented, letters, name_of, parts, term
from .context import Context, meaning, thing

_TOP, _BASE, _GROUND = map(invented, "TBG")
_ASTRAY = 17.0  # degrees, between a bearing and the line that is drawn for it
_HEAD, _FEET = map(invented, "UV")  # of a shorter thing, which stands between the base and the point on the ground


@meaning("LevelGround")
def level_ground(context: Context) -> None:
    if context.refs.lettered:
        context.later(_square_up)


def _square_up(context: Context) -> None:
    at = {**context.refs.at, **context.word_problem.at}
    drawn = [(line[0], line[-1]) for line in context.refs.figure.lines]
    spoken = [pair for pair in context.refs.segments + context.word_problem.legs if set(pair) <= at.keys()]
    lines = dict.fromkeys(drawn + [pair for pair in spoken if not context.refs.in_line(*pair) and len(set(pair)) == 2])
    levels = {"".join(sorted(line, key=lambda p: at[p].real)): None for line in lines if directions.level(at, line)}
    uprights = {"".join(sorted(line, key=lambda p: at[p].imag)): None for line in lines if directions.plumb(at, line)}
    for first, *others in filter(None, (levels, uprights)):
        for other in others:
            context.say(f"ParallelBetweenLine({first},{other})")
    if len(levels) + len(uprights) > 1:
        context.assume("Lines that are drawn level or upright are taken to be so.")
    if levels and uprights:
        context.say(f"PerpendicularBetweenLine({next(iter(levels))},{next(iter(uprights))})")


def _right_triangle(context: Context, line: Points) -> Points:
    """A slanted segment with its rise and its run: the rise's far end, the right angle, and the run's far end."""
    if line == (_GROUND, _TOP):
        context.assume("Things are taken to stand upright on level ground.")
        context.say(f"RightTriangle({_TOP}{_BASE}{_GROUND})")
        return _TOP, _BASE, _GROUND
    if not context.refs.placed(*line) or not directions.slanted(context.refs.at, line):
        raise Unresolved
    level_ground(context)
    at = {**context.refs.at, **context.word_problem.at}
    low, high = sorted(line, key=lambda p: at[p].imag)
    for top, end in ((high, low), (low, high)):
        for foot in (p for p in at if p not in line):
            if directions.plumb(at, (top, foot)) and directions.level(at, (foot, end)):
                context.word_problem.legs += [(top, foot), (foot, end)]
                return top, foot, end
    foot = context.invent_point()
    at[foot] = context.word_problem.at[foot] = complex(at[high].real, at[low].imag)
    context.word_problem.legs += [(high, foot), (foot, low)]
    a, b, c = directions.counter_clockwise(at, (high, foot, low))
    context.say(f"Shape({a}{b},{b}{c},{c}{a})")  # on which side the invented point lies
    return high, foot, low


@thing("TheSlope")
def the_slope(context: Context) -> Node:
    """The slope, ladder or ray of light: the only one that has a name, or the only slanted line."""
    (slope,) = context.refs.objects["Ramp"] or [_only_slanted(context) if context.refs.lettered else (_GROUND, _TOP)]
    return Symbol("".join(slope))


def _only_slanted(context: Context, *through: str) -> Points:
    figure = context.refs.figure
    lines = [line for line in figure.lines if directions.slanted(figure.points, line) and set(through) <= set(line)]
    if len(lines) != 1 or len(ends := junctions(figure, lines[0])) < 2:
        raise Unresolved
    return ends[0], ends[-1]


@thing("Along")
def along(context: Context, point: Node, end: Node) -> Node:
    """The part of the slope from a point to its top or its foot."""
    if not context.refs.placed(*(slope := letters(the_slope(context)))):
        raise Unresolved
    foot, top = sorted(slope, key=lambda p: context.refs.at[p].imag)
    return Symbol(name_of(point) + (top if end == Symbol("Top") else foot))


@thing("Rise")
def rise(context: Context, line: Node) -> Node:
    if context.refs.placed(*letters(line)) and directions.plumb(context.refs.at, letters(line)):
        level_ground(context)
        return term("LengthOfLine", name_of(line))
    return term("LengthOfLine", "".join(_right_triangle(context, letters(line))[:2]))


@thing("Run")
def run(context: Context, line: Node) -> Node:
    return term("LengthOfLine", "".join(_right_triangle(context, letters(line))[1:]))


@thing("Incline")
def incline(context: Context, line: Node) -> Node:
    top, foot, end = _right_triangle(context, letters(line))
    angle: Points = (top, end, foot)
    if foot in context.word_problem.at:  # the picture cannot turn it the right way round later
        angle = directions.counter_clockwise({**context.refs.at, **context.word_problem.at}, angle)
    return term("MeasureOfAngle", "".join(angle))


@thing("TheLevel")
def the_level(context: Context) -> Node:
    """The road or river bank: the only level line that has two of the question's points."""
    lines = (line for line in context.refs.figure.lines if directions.level(context.refs.at, line))
    (named,) = (points for line in lines if len(points := [p for p in line if p in context.refs.named]) > 1)
    return Symbol(named[0] + named[-1])


@meaning("Broken")
def broken(context: Context) -> None:
    context.word_problem.broken = True


@thing("Tall")
def tall(context: Context) -> Node:
    """The height of the tree, or whatever else the slope leads up to."""
    if context.refs.objects["Standing"] and not context.word_problem.broken:
        (only,) = context.refs.objects["Standing"]
        return term("LengthOfLine", "".join(only))
    slope = the_slope(context)
    return (
        term("Add", rise(context, slope), term("LengthOfLine", slope))
        if context.word_problem.broken
        else rise(context, slope)
    )


@thing("Short")
def short(context: Context, part: Node) -> Node:
    """The height or shadow of a shorter thing that reaches up to the slope, or how far it is from the tall one."""
    top, base, end = _right_triangle(context, letters(the_slope(context)))
    crown, feet = _HEAD, _FEET
    if top != _TOP:
        if not context.refs.placed(base):
            raise Unresolved
        (feet,) = (p for p in context.refs.at if p not in (base, end) and context.refs.between(end, p, base))
        above = [p for p in context.refs.at if context.refs.between(end, p, top)]
        crown = next((p for p in above if directions.plumb(context.refs.at, (p, feet))), _HEAD)
    context.say(f"Collinear({end}{feet}{base})")
    context.say(f"Collinear({end}{crown}{top})")
    context.say(f"PerpendicularBetweenLine({crown}{feet},{end}{feet})")
    return term("LengthOfLine", feet + {"Height": crown, "Shadow": end, "Gap": base}[str(part)])


@meaning("Observer")
def observer(context: Context, point: Node) -> None:
    context.word_problem.observer = name_of(point)


@thing("Here")
def here(context: Context) -> Node:
    return Symbol(context.word_problem.observer)


@meaning("Travels")
def travels(context: Context, end: Node, distance: Node) -> None:
    context.add(term("Equal", term("LengthOfLine", context.word_problem.observer + name_of(end)), distance))
    observer(context, end)


@thing("Sight")
def sight(context: Context, *target: Node) -> Node:
    """The line along which something is seen."""
    if not context.refs.lettered:
        if any(has(form, "Short") for form in context.refs.forms):
            raise Contradicted  # the observer has a height, so the line does not start on the ground
        return the_slope(context)
    ends = {*map(name_of, target), context.word_problem.observer} - {""}
    line = _only_slanted(context, *ends)  # so the line must be drawn, since a new observer may have been passed over
    return Symbol("".join(sorted(ends) if len(ends) == 2 else line))


@meaning("Bearing")
def bearing(context: Context, start: Node, end: Node, angle: Node) -> None:
    """So many degrees off north or south. The picture shows to which side, and from which axis where words do not."""
    line = (name_of(start), name_of(end))
    steepness, context.word_problem.course = incline(context, Symbol("".join(line))), line
    if head(angle) == "Either":
        drawn, said = directions.askew(directions.way(context.refs.at, line), 1j) - 45, float(str(parts(angle)[0])) - 45
        if said and abs(drawn) < directions.SAME_WAY:
            raise Unresolved
        angle = parts(angle)[drawn * said < 0]
    context.add(term("Equal", steepness, term("Sub", Number("90"), angle)))


@meaning("Heading")
def heading(context: Context, lean: Node, *angles: Node) -> None:
    """Something lies or travels so many degrees off north or south, and the picture shows which line that is.

    `lean` is 1 for north-east and south-west, and -1 for the others. Of two angles, the words leave open which.
    """
    refs, (side, *offs) = context.refs, (evaluate(str(node)) or 0 for node in (lean, *angles))
    lines = [line for line in refs.figure.lines if directions.slanted(refs.at, line)]
    misses = {
        (line, angle): directions.askew(directions.way(refs.at, line), cmath.rect(1, math.radians(90 - side * off)))
        for line in lines
        for angle, off in dict(zip(angles, offs, strict=True)).items()
    }
    (line, angle), *_ = near = sorted((each for each in misses if misses[each] < _ASTRAY), key=misses.__getitem__)
    if any(other != line and misses[other, by] < misses[line, angle] + directions.SAME_WAY for other, by in near):
        raise Unresolved
    named = [p for p in line if p in refs.named]
    ends = named if len(named) == 2 else (line[0], line[-1])
    context.assume(f"A bearing is taken to be that of {''.join(ends)}, which is drawn nearest to it.")
    context.word_problem.course = tuple(named) if len(named) == 2 else ()
    context.add(term("Equal", incline(context, Symbol("".join(ends))), term("Sub", Number("90"), angle)))


@thing("CompassBearing")
def compass_bearing(context: Context, target: Node, observer: Node) -> Node:
    """The angle clockwise from north. In a picture, north is up a line that is drawn from one of the two points."""
    refs, p, q = context.refs, name_of(target), name_of(observer)
    if not refs.at:
        north = context.invent_point(f"north of {q}")
        context.say(f"Coordinates({north},X({q}),Y({q})+1)")
        offset = f"(X({p})-X({q}))"
        return parse_unchecked(f"180+{offset}/Abs({offset})*(MeasureOfAngle({north}{q}{p})-180)")
    if not refs.placed(p, q) or directions.plumb(refs.at, (p, q)):
        raise Unresolved
    for start, end in ((q, p), (p, q)):
        for north, *_ in refs.rays(start):
            if directions.plumb(refs.at, (start, north)) and refs.at[north].imag > refs.at[start].imag:
                context.assume(f"{start}{north} is taken to point north.")
                east = refs.at[end].real > refs.at[start].real
                base = 180 if start == p else 0 if east else 360
                return term("Add" if east else "Sub", Number(str(base)), term("MeasureOfAngle", north + start + end))
    raise Unresolved


@meaning("OnBearing")
def on_bearing(context: Context, target: Node, observer: Node, angle: Node) -> None:
    if context.refs.at:
        context.add(term("Equal", compass_bearing(context, target, observer), angle))
        return
    for axis, ratio in (("X", "Sin"), ("Y", "Cos")):
        context.say(f"Equal({axis}({target})-{axis}({observer}),LengthOfLine({target}{observer})*{ratio}({angle}))")


@meaning("Apart")
def apart(context: Context, point: Node, distance: Node) -> None:
    """A point is so far from what its bearing was taken from."""
    if name_of(point) not in context.word_problem.course:
        raise Unresolved
    context.add(term("Equal", course(context), distance))


@thing("Course")
def course(context: Context) -> Node:
    """The segment that the last bearing was of."""
    a, b = context.word_problem.course
    return term("LengthOfLine", a + b)


@meaning("Reflects")
def reflects(context: Context) -> None:
    """Light leaves a level mirror as steeply as it came: where two slanted lines meet at their lower ends."""
    figure, at = context.refs.figure, context.refs.at
    ups = [sorted(line, key=lambda p: at[p].imag) for line in figure.lines if directions.slanted(at, line)]
    ((one, other),) = ((a, b) for a, b in combinations(ups, 2) if a[0] == b[0])
    context.assume("The light is taken to leave the mirror as steeply as it came.")
    context.add(term("Equal", *(incline(context, Symbol(line[0] + line[-1])) for line in (one, other))))


@thing("Surface")
def surface(context: Context) -> Node:
    """The level chord of the circle, other than a diameter."""
    refs, circle = context.refs, context.refs.the_circle()
    chords = [ends for line in refs.figure.lines if len(ends := [p for p in line if p in refs.ring(circle)]) == 2]
    (chord,) = (c for c in chords if directions.level(refs.at, c) and not refs.in_line(circle, *c))
    return Symbol("".join(chord))


@thing("Depth")
def depth(context: Context, side: Node) -> Node:
    """How far the circle reaches below its level chord, or above it."""
    circle, chord = context.refs.the_circle(), letters(surface(context))
    context.say(f"IsCentreOfCircle({circle},{circle})")
    above = context.refs.at[chord[0]].imag > context.refs.figure.circles[circle].centre.imag
    gap = term("HeightOfTriangle", circle + "".join(chord))
    return term("Add" if above == (side == Symbol("Below")) else "Sub", term("RadiusOfCircle", circle), gap)
