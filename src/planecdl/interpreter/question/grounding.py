"""Which shapes of a picture a noun phrase stands for: "the small square", "four identical grey triangles".

A phrase is the form `Drawn(kind, modifier, ...)`. All the phrases of a question are grounded together, since the sizes
that they give must fit one scale, and "the square" may be the one that was spoken of before.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from statistics import median

from ...answers.values import evaluate
from ...cdl import Call, Node, Number, Points, Symbol
from ...cdl.syntax import walk
from ..directions import level, plumb
from ..quantities import measurement
from ..shapes import ROUND_KINDS, Drawing, DrawnShape, corner_count
from ..unresolved import Unresolved
from .forms import head, letters, parts, term

Group = tuple[DrawnShape, ...]

_QUALIFIED = {  # a noun and its adjectives, as one kind
    ("Triangle", "Equilateral"): "EquilateralTriangle",
    ("Triangle", "Regular"): "EquilateralTriangle",
    ("Triangle", "Isosceles"): "IsoscelesTriangle",
    ("Triangle", "RightAngled"): "RightTriangle",
    ("IsoscelesTriangle", "RightAngled"): "IsoscelesRightTriangle",
    ("Trapezoid", "Isosceles"): "IsoscelesTrapezoid",
    ("Trapezoid", "RightAngled"): "RightTrapezoid",
}
_ADJECTIVES = ("Equilateral", "Regular", "Isosceles", "RightAngled")
_HUES = ("Red", "Orange", "Yellow", "Green", "Blue", "Purple")
_FILLS = ("Shaded", "White", "Grey", "Black", *_HUES)
_PLACES = {"Left": -1, "Right": 1, "Top": 1j, "Bottom": -1j}
_SPECIAL = {"Rectangle": "Square", "Parallelogram": "Rectangle", "Rhombus": "Square", "Kite": "Rhombus"}
_ONE_SCALE = 0.09  # how far the logarithms of the scales of a drawing's parts may differ
_MOST_CHOICES = 2000


@dataclass(frozen=True)
class Size:
    """A measure, such as `Radius`, with one amount for all the shapes, or one for each."""

    measure: str
    amounts: tuple[Node, ...]


@dataclass(frozen=True)
class NounPhrase:
    """`words` are the modifiers that are plain words, such as `Large`, `Grey`, `Each` and `Several`."""

    kind: str
    words: frozenset[str]
    count: int | None
    names: tuple[Points, ...]  # corners, or a centre, or the ends of a diameter
    sizes: tuple[Size, ...]

    @classmethod
    def of(cls, form: Node, drawing: Drawing) -> NounPhrase:
        """The kind `Object` is that of the one shape that the picture shows."""
        kind, *modifiers = parts(as_phrase(form))
        words = frozenset(each.name for each in modifiers if isinstance(each, Symbol))
        name = drawing.main_kind if kind == Symbol("Object") else str(kind)
        for adjective in (each for each in _ADJECTIVES if each in words):
            regular = name.replace("Gon", "Regular") if adjective == "Regular" else name
            name = _QUALIFIED.get((name, adjective), regular)
        if "RightAngled" in words and not name.endswith(("Triangle", "Trapezoid")):
            words |= {"Right"}  # "the right circle"
        names = tuple(letters(n) for each in modifiers if head(each) == "Called" for n in parts(each))
        sizes = tuple(Size(str(parts(each)[0]), parts(each)[1:]) for each in modifiers if head(each) == "Sized")
        unit = "Radius" if name in ROUND_KINDS else "Side"  # of "a unit circle" and "a unit square"
        sizes = tuple(Size(unit, size.amounts) if size.measure == "UnitSize" else size for size in sizes)
        counts = [int(float(each.text)) for each in modifiers if isinstance(each, Number)]
        listed = [len(size.amounts) for size in sizes if len(size.amounts) > 1 and "Several" in words]
        return cls(name, words, next(iter(counts + [len(names)] * bool(names) + listed), None), names, sizes)

    @property
    def is_plural(self) -> bool:
        return self.count != 1 and bool(self.count or self.words & {"Several", "Each", "Alike", "Total"})

    @property
    def rank(self) -> str:
        return next((word for word in ("Large", "Small", "Middle") if word in self.words), "")

    def is_like(self, other: NounPhrase) -> bool:
        """Whether they could be about the same shapes, as "the triangle" and "a right triangle" could."""
        return self.kind == other.kind or self.kind.endswith(other.kind) or other.kind.endswith(self.kind)


def as_phrase(form: Node) -> Node:
    """`Has(phrase, measure, amount)` is the phrase with that size, and `Alike(phrase)` that with "identical"."""
    if head(form) == "Drawn":
        return form
    if head(form) not in ("Has", "Alike"):
        raise Unresolved
    phrase, *size = parts(form)
    return term("Drawn", *parts(as_phrase(phrase)), term("Sized", *size) if size else "Alike")


class Grounding:
    """`named` are the polygons that the question gives letters. `number` gives an amount in the picture's unit."""

    def __init__(
        self, forms: Sequence[Node], drawing: Drawing, named: Sequence[Points], number: Callable[[Node], Node]
    ) -> None:
        self.drawing, self._named, self._number = drawing, [set(corners) for corners in named], number
        nodes = [node for form in forms for node in walk(form) if head(node) in ("Drawn", "Has", "Alike")]
        self._phrases = list(dict.fromkeys(NounPhrase.of(node, drawing) for node in nodes))
        self._pools = {phrase: self._pool(phrase) for phrase in self._phrases}
        options = {phrase: self._options(phrase) for phrase in self._phrases}
        self._found = {phrase: groups[0] for phrase, groups in options.items() if len(groups) == 1}
        self._by_scale({phrase: groups for phrase, groups in options.items() if phrase.sizes and groups})
        for phrase, groups in options.items():
            if phrase not in self._found and (group := self._by_context(phrase, groups)):
                self._found[phrase] = group

    def shapes(self, phrase: NounPhrase) -> Group:
        """Raises `Unresolved` where the picture does not single them out."""
        if phrase not in self._found:
            raise Unresolved
        return self._found[phrase]

    def all_shapes(self) -> list[DrawnShape]:
        return [shape for group in self._found.values() for shape in group]

    def unclaimed(self, phrase: NounPhrase) -> Group:
        """For "a square inside a square": all that look so, if the words bring in as many. Else none."""
        pool = self._pools[phrase]
        return (
            tuple(pool) if len(pool) <= sum("New" in p.words and p.kind == phrase.kind for p in self._phrases) else ()
        )

    def _pool(self, phrase: NounPhrase) -> list[DrawnShape]:
        drawing = self.drawing
        pool = drawing.shapes(phrase.kind)
        if phrase.names and (phrase.kind not in ROUND_KINDS or any(name[0] in drawing.at for name in phrase.names)):
            return [shape for name in phrase.names for shape in self._called(phrase.kind, name, pool)]
        if phrase.kind in _SPECIAL:  # nobody calls a square a rectangle, where there is another
            special = drawing.shapes(_SPECIAL[phrase.kind])
            plain = [shape for shape in pool if shape not in special]
            pool = plain if len(plain) >= (phrase.count or 1) else pool
        for fill in phrase.words.intersection(_FILLS):
            if fill in _HUES and not drawing.drawn.shaded and len(pool) == 1:
                continue  # it is its outline that has the colour
            faces = set(filled(drawing, fill))
            pool = [shape for shape in pool if (inner := drawing.faces_in(shape)) and faces.issuperset(inner)]
            pool = [shape for shape in pool if not any(drawing.holds(other, shape) for other in pool)] or pool
        return pool

    def _called(self, kind: str, name: Points, pool: Sequence[DrawnShape]) -> Iterator[DrawnShape]:
        at, circles = self.drawing.at, self.drawing.figure.circles
        if not all(p in at for p in name):
            return
        if kind not in ROUND_KINDS:
            if len(name) == corner_count(kind):
                yield next((shape for shape in pool if set(shape.corners) == set(name)), DrawnShape(name))
            return
        centre = sum(at[p] for p in name) / len(name)
        for shape in pool:
            circle = circles[shape.circle]
            off_it = [p for p in name if p not in circle.points and abs(at[p] - circle.centre) > circle.radius / 8]
            on_it = len(name) > 1 and not off_it
            if on_it if len(name) > 2 else abs(centre - circle.centre) < circle.radius / 8 and (on_it or not name[1:]):
                yield shape

    def _options(self, phrase: NounPhrase) -> list[Group]:
        """The groups of shapes that the phrase could stand for, taken by itself."""
        pool, count = self._pools[phrase], phrase.count
        others = [other for other in self._phrases if other.kind == phrase.kind and not other.names]
        if phrase.rank and any((p.count or 0) > len(self.drawing.shapes(p.kind)) for p in others):
            return []  # one of them was not seen, and may be the one that is meant
        if (
            phrase.rank
            and any(p.rank != phrase.rank and (p.rank or "New" in p.words) for p in others)
            and len(self.drawing.by_size(pool)) < 2
        ):
            return [] if pool == self.drawing.shapes(phrase.kind) else [tuple(pool)] * bool(pool)
        if "Other" in phrase.words and len(self.drawing.shapes(phrase.kind)) < 2 and not phrase.is_plural:
            return []  # "another square" is not drawn
        if not pool or len(pool) == count or (len(pool) == 1 and not count):
            return [tuple(pool)] * bool(pool)
        if phrase.names and not phrase.sizes:
            return []
        undivided = [shape for shape in pool if self.drawing.is_undivided(shape)]
        pool = self._placed(phrase, self._ranked(phrase, pool, undivided))
        if not phrase.is_plural:
            return [(shape,) for shape in pool]
        classes = self.drawing.by_size(pool)
        smallest = [shape for shape in pool if shape in undivided]
        if count:
            inner = [shape for group in classes[:-1] for shape in group]
            for groups in ([pool], [smallest] * ("Alike" not in phrase.words), classes, [smallest], [inner]):
                if found := [tuple(group) for group in groups if len(group) == count]:
                    # Two halves are as many as two quarters that overlap, but the words mean what is not divided.
                    return [group for group in found if set(group) <= set(undivided)] or found
            return []
        if "Alike" in phrase.words or "Each" in phrase.words or any(len(s.amounts) == 1 for s in phrase.sizes):
            several = [group for group in classes if len(group) > 1]
            return [tuple(g) for g in [g for g in several if set(g) <= set(undivided)] or several] or [tuple(pool)]
        return [tuple(pool if phrase.kind in (*ROUND_KINDS, "Square") or len(smallest) < 2 else smallest)]

    def _ranked(self, phrase: NounPhrase, pool: list[DrawnShape], undivided: list[DrawnShape]) -> list[DrawnShape]:
        classes = self.drawing.by_size(pool)
        if phrase.rank == "Large":
            return pool if phrase.count and len(classes[-1]) < phrase.count else classes[-1]
        if phrase.rank == "Small" and len(classes) > 1:
            smaller = [shape for group in classes[:-1] for shape in group]
            if phrase.is_plural:
                return smaller
            return classes[0] if len(classes) == 2 or len(classes[0]) == 1 or classes[0][0] in undivided else smaller
        if phrase.rank == "Middle":
            middles = [self.drawing.middle(shape) for shape in pool]
            gaps = [abs(middle - sum(middles) / len(middles)) for middle in middles]
            central = [shape for shape, gap in zip(pool, gaps, strict=True) if gap < min(gaps) + 3 * self.drawing.blur]
            nested = self.drawing.by_size(central)
            return nested[1] if len(nested) == 3 else [s for s in central if s in undivided] or central
        return pool

    def _placed(self, phrase: NounPhrase, pool: list[DrawnShape]) -> list[DrawnShape]:
        if not (way := sum(_PLACES[word] for word in phrase.words.intersection(_PLACES))):
            return pool
        reach = {shape: (self.drawing.middle(shape) / way).real for shape in pool}
        return [shape for shape in pool if reach[shape] > max(reach.values()) - 3 * self.drawing.blur]

    def _by_scale(self, options: dict[NounPhrase, list[Group]]) -> None:
        """Of the ways to ground the phrases with sizes, takes the one in which they fit the scale of the drawing."""
        known = [median(scales)] if (scales := list(self._printed_scales())) else []
        scaled = {
            phrase: {group: self._scales(phrase, group) for group in groups} for phrase, groups in options.items()
        }
        fitting = []
        for choice in islice(product(*options.values()), _MOST_CHOICES):
            scales = known + [s for phrase, group in zip(options, choice, strict=True) for s in scaled[phrase][group]]
            if len(scales) > 1 and max(scales) - min(scales) < _ONE_SCALE:
                fitting.append(choice)
        for i, phrase in enumerate(options):
            if len(groups := list(dict.fromkeys(choice[i] for choice in fitting))) == 1:
                self._found[phrase] = groups[0]

    def _printed_scales(self) -> Iterator[float]:
        for measure, amount in filter(None, map(measurement, self.drawing.drawn.facts)):
            if measure.name == "LengthOfLine" and (value := evaluate(str(amount))):
                a, b = (self.drawing.at[p] for p in measure.words[0])
                yield math.log(abs(a - b) / abs(value) or 1)

    def _scales(self, phrase: NounPhrase, group: Group) -> list[float]:
        """The logarithm of the pixels to a unit, by each size that the phrase gives."""
        found = []
        for size in phrase.sizes:
            for shape, amount in self.paired(size, group):
                value, drawn = self._value(amount), drawn_measure(self.drawing, shape, size.measure)
                if value and drawn:
                    found.append(math.log(drawn / abs(value)) / (2 if size.measure == "Area" else 1))
        return found

    def _value(self, amount: Node) -> float | None:
        """None for an amount that is not a plain number."""
        if any(head(node) in ("Drawn", "Measured") or head(node).startswith("Length") for node in walk(amount)):
            return None
        return evaluate(str(self._number(amount)))

    def paired(self, size: Size, group: Group) -> list[tuple[DrawnShape, Node]]:
        """Each shape with its amount. Of several amounts, the larger goes to the shape that is drawn larger."""
        if len(size.amounts) == 1:
            return [(shape, size.amounts[0]) for shape in group]
        classes = self.drawing.by_size(group)
        ranked = [[shape] for each in classes for shape in each] if len(group) == len(size.amounts) else classes
        values = {amount: self._value(amount) for amount in size.amounts}
        if len(ranked) != len(size.amounts) or None in values.values() or len(set(values.values())) > len(classes):
            return []
        amounts = sorted(size.amounts, key=lambda amount: values[amount] or 0)
        return [(shape, amount) for shapes, amount in zip(ranked, amounts, strict=True) for shape in shapes]

    def _by_context(self, phrase: NounPhrase, groups: list[Group]) -> Group:
        """The group that was spoken of before, or that has letters, or that is left over, or that holds all others."""
        others = [p for p in self._phrases if p != phrase and p.is_like(phrase)]
        earlier = [p for p in others if self._phrases.index(p) < self._phrases.index(phrase) and p in self._found]
        if "New" not in phrase.words:
            spoken = {self._found[p] for p in earlier if p.is_plural == phrase.is_plural}.intersection(groups)
            named = [group for group in groups if len(group) == 1 and set(group[0].corners) in self._named]
            if found := list(spoken) or named:
                return found[0] if len(found) == 1 else ()
        taken = {shape for p in others for shape in self._found.get(p, ()) if p.is_plural or p.rank or "New" in p.words}
        if len(left := [group for group in groups if taken.isdisjoint(group)]) == 1:
            return left[0]
        if "Repeated" in phrase.words and (not phrase.sizes or len(self.drawing.by_size([g[0] for g in left])) == 1):
            return tuple(shape for group in left for shape in group)  # "a semicircle is drawn on each side"
        if phrase.is_plural or any("New" in p.words and p not in self._found for p in others) or phrase.rank:
            return ()
        outermost = (one for one in left if all(one == other or self.drawing.holds(one[0], other[0]) for other in left))
        return next(outermost, ())


def filled(drawing: Drawing, fill: str) -> list[Call]:
    """The faces of a colour. Beside white ones, "grey" and "black" faces are all that are filled."""
    drawn = drawing.drawn
    if fill == "White":
        shaded = [set(face.words) for face in drawn.shaded]
        return [face for face in drawing.faces if set(face.words) not in shaded]
    own = [face for face in drawn.shaded if drawn.colours.get(face) == fill]
    if not own and (fill == "Shaded" or (fill in ("Grey", "Black") and len(set(drawn.colours.values())) <= 1)):
        return list(drawn.shaded)
    if not own and fill in _HUES:  # where one hue ends and the next begins is a matter of taste
        beside = {_HUES[_HUES.index(fill) - 1], (_HUES * 2)[_HUES.index(fill) + 1]}.intersection(drawn.colours.values())
        return [face for face in drawn.shaded if {drawn.colours.get(face)} == beside]
    return own


def rectangle_side(drawing: Drawing, shape: DrawnShape, measure: str) -> Points:
    """The side of a rectangle that is its `Length`, `Width`, `Base` or `Height`; `Across` is its level width."""
    sides = shape.corners[:2], shape.corners[1:3]
    if measure in ("Length", "Width"):
        first, second = drawing.sides(shape)[:2]
        return sides[(first > second) == (measure == "Width")]
    runs = plumb if measure == "Height" else level
    return next((side for side in sides if runs(drawing.at, side)), ())


def drawn_measure(drawing: Drawing, shape: DrawnShape, measure: str) -> float | None:
    """A measure of a shape in pixels, where it has just one."""
    sides, rim = drawing.sides(shape), drawing.rim(shape)
    if measure in ("Length", "Width", "Base", "Height", "Across") and len(shape.corners) == 4:
        ends = [drawing.at[p] for p in rectangle_side(drawing, shape, measure)]
        return abs(ends[0] - ends[1]) if ends else None
    return {
        "Area": drawing.area(shape),
        "Perimeter": _length(rim),
        "Side": sides[0],
        "Radius": sides[0],
        "Diameter": 2 * sides[0],
        "Hypotenuse": max(sides),
        "Diagonal": abs(rim[2] - rim[0]),
    }.get(measure)


def _length(rim: Iterable[complex]) -> float:
    path = list(rim)
    return sum(abs(z - path[i - 1]) for i, z in enumerate(path))
