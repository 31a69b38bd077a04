"""Writes values and names into a training picture, where a book would put them."""

from __future__ import annotations

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...geometry.figure import arc_path
from ...geometry.space import Array
from ...interpreter.diagram import channels
from ...interpreter.diagram.labels import Label, reach
from .canvas import Canvas, box_of, jitter
from .ground_truth import Annotation, Referent
from .page_geometry import Sweep
from .styles import Style
from .typeset import turned, typeset

_CLEAR = 0.07  # a box with less clutter can be written in
_TOUCHING = 0.2  # and one with less than this, by a program that does not look


@dataclass
class ValueWriter:
    """Each method writes one text and notes it, or nothing if there is no room."""

    canvas: Canvas
    style: Style
    notes: list[Annotation]
    rng: random.Random

    def __post_init__(self) -> None:
        self.size = self.style.letter * self.rng.uniform(0.88 if self.style.textbook else 0.65, 1.02)
        self.arced = not self.style.textbook and self.rng.random() < 0.8
        self.colour = self.style.text if self.style.textbook or self.rng.random() < 0.7 else self.style.mark
        self.habits, self.ends = self.style.habits, "arrows"
        self.most = _TOUCHING if self.habits and self.habits.careless else _CLEAR
        if self.habits:
            self.size = max(self.style.letter * self.rng.uniform(0.8, 1.05), 12)
            self.ends = self.rng.choice(["arrows"] * 4 + ["open"] * 2 + ["bars", "brace"])

    def length(self, text: str, segment: Sequence[complex], dimension: float) -> None:
        """`dimension` is the chance of a dimension line."""
        (a, b), rng, mask, about = segment, self.rng, self._set(text), Referent(channels.SEGMENT, tuple(segment))
        way, box = cmath.rect(1, cmath.phase(b - a)), box_of(mask)
        depth = reach(box, 1j * way)
        if self.habits and self.habits.slanted and (abs(way.real) > 0.4 or len(text) > 3):
            level = way if way.real > 0.05 else -way if way.real < -0.05 else rng.choice([-1j, -1j, 1j])
            mask, depth = turned(mask, cmath.phase(level)), box.imag / 2
            box = box_of(mask)
        if rng.random() < dimension and (self._dimension(text, mask, about, way, depth) or dimension == 1):
            return
        if self.habits and rng.random() < self.habits.struck and self._struck(text, mask, about):
            return
        if depth < reach(box, 1j * way) - 1 and self._along(text, mask, about, depth):
            return
        away = reach(box, 1j * way) + self.size * rng.uniform(0.12, 0.4)
        if self.habits:  # a text stands further off where its dimension line has been wiped
            away += self.style.width / 2 + self.size * rng.choice([0, 0, 0, rng.uniform(0, 0.4), rng.uniform(0, 1)])
        sides = rng.sample([1, -1], 2)
        if rng.random() < 0.8:  # outside the figure first
            sides.sort(key=lambda side: (((a + b) / 2 - self.canvas.middle) / (1j * way * side)).real < 0)
        along = [0.5 + rng.gauss(0, spread) for spread in (0.03, 0.08, 0.13)]
        shifts = [1j * way * side * away for side in sides]
        if abs(way.imag) > 0.5 and rng.random() < 0.6:  # books set a text level with the middle of a steep line
            shifts = [math.copysign(away / abs(way.imag), shift.real) for shift in shifts]
        spots = [a + (b - a) * t + shift for t in along for shift in shifts]
        cramped = abs(b - a) < 1.4 * reach(box, way)
        if self.habits:
            cramped = abs(b - a) < 0.9 * reach(box, way)
        led = cramped or rng.random() < (0.01 if self.habits else 0.08)
        if led or not self._beside(text, mask, about, spots, self.most):
            self._led(text, mask, about, a + (b - a) * rng.uniform(0.3, 0.7))

    def angle(self, text: str, angle: Sequence[complex], wide: bool, reflex: bool = False) -> None:
        """`wide` says that rays lie between the arms, so that only an arc can show which angle is meant."""
        (a, vertex, c), rng, mask, about = angle, self.rng, self._set(text), Referent(channels.ANGLE, tuple(angle))
        start, extent = cmath.phase(a - vertex), cmath.phase((c - vertex) / (a - vertex))
        arms, arced = min(abs(a - vertex), abs(c - vertex)), wide or (self.arced and rng.random() < 0.92)
        if self.habits:
            extent -= math.copysign(math.tau, extent) * reflex
            self._school_angle(text, mask, about, (vertex, arms, start, extent), arced or reflex)
            return
        radius = min(self.size * rng.uniform(0.45, 1.1) * (1 + 0.6 * (abs(extent) < 0.6)), 0.7 * arms)
        way = cmath.rect(1, start + extent / 2)
        nearest = reach(box_of(mask), way) + (radius if arced else 0.2 * self.size) + rng.uniform(0, 0.3) * self.size
        spots = [
            vertex + cmath.rect(r, start + extent * (t + rng.gauss(0, 0.04)))
            for r in np.arange(nearest, min(nearest + 3.5 * self.size, max(0.8 * arms, nearest + 1)), 0.25 * self.size)
            for t in (0.5, 0.35, 0.65)
        ]
        squeezed = not self.style.textbook and len(text) == 1  # a number is put in even where it touches the arms
        depth = min(self.size * rng.uniform(0.5, 1.9), 0.4 * arms)  # of a leader's tip
        written = rng.random() > 0.12 and self._beside(text, mask, about, spots, 0.22 if squeezed else _CLEAR)
        if (written or self._led(text, mask, about, vertex + way * depth)) and arced:
            for k in range(rng.choice([1] * 7 + [2])):
                path = arc_path(vertex, max(radius - k * self.size / 6, 1), start, extent)
                self.canvas.stroke(path, self.style.mark, self.style.width * 0.7)

    def _school_angle(self, text: str, mask: Array, about: Referent, sector: Sweep, arced: bool) -> None:
        """The arc may be large, filled or pointed, and the text within it. `sector` reaches to the nearer arm's end."""
        assert self.habits is not None
        (vertex, arms, start, extent), rng, box = sector, self.rng, box_of(mask)
        radius = min(self.size * rng.uniform(0.6, 2) * (1 + 0.6 * (abs(extent) < 0.6)), 0.42 * arms)
        half, within = reach(box, cmath.rect(1, start + extent / 2)), rng.random() < 0.25
        nearest = half + (radius if arced and not within else 0.2 * self.size) + rng.uniform(0.05, 0.4) * self.size
        spots = [
            vertex + cmath.rect(r, start + extent * (t + rng.gauss(0, 0.03)))
            for r in np.arange(nearest, min(nearest + 4 * self.size, max(0.8 * arms, nearest + 1)), 0.25 * self.size)
            for t in (0.5, 0.38, 0.62)
        ]
        if self._beside(text, mask, about, spots, self.most):
            beyond = abs(self.notes[-1].label.centre - vertex) + abs(box) / 2 + 0.2 * self.size
            if within:
                radius = beyond if beyond < 0.65 * arms else min(radius, beyond - abs(box) - 0.3 * self.size)
        elif not self._led(text, mask, about, vertex + cmath.rect(0.7 * radius, start + extent / 2)):
            return
        if abs(extent) > math.pi:  # the assignment network is offered no reflex angle
            self.notes[-1] = Annotation(self.notes[-1].label)
        if arced and radius > 0.3 * self.size:
            path = arc_path(vertex, radius, start, extent)
            if self.habits.wedge:
                self.canvas.tint([vertex, *path], self.habits.wedge)
            self.canvas.stroke(path, self.style.mark, min(self.style.width * 0.7, 3))
            for tip, before in [path[[-1, -2]], path[[0, 1]]][: rng.choice([0] * 20 + [1, 2])]:
                self.canvas.arrowhead(tip, cmath.rect(1, cmath.phase(tip - before)), 0.35 * self.size, self.style.mark)

    def arc(self, text: str, centre: complex, a: complex, b: complex) -> None:
        """The arc runs from a to b, counter-clockwise as it is seen."""
        mask, about = self._set(text), Referent(channels.ARC, (a, b))
        extent = cmath.phase((a - centre) / (b - centre)) % math.tau
        ways = [(b - centre) / abs(b - centre) * cmath.rect(1, extent * self.rng.gauss(0.5, s)) for s in (0.04, 0.12)]
        gap = abs(a - centre) + self.size * self.rng.uniform(0.15, 0.45)
        spots = [centre + way * (gap + reach(box_of(mask), way)) for way in ways]
        if self.rng.random() < 0.04 or not self._beside(text, mask, about, spots):
            self._led(text, mask, about, centre + ways[0] * abs(a - centre))

    def line(self, text: str, end: complex, other: complex) -> None:
        shown = "ℓ" if text == "l" and self.style.textbook else text
        face = self.style.value_face if shown == "ℓ" else self.style.script
        mask = typeset(shown, face, self.size * 1.1, self.rng)
        way = cmath.rect(1, cmath.phase(end - other))
        turns = self.rng.sample([1, 1, 1j, -1j, 1j - 0.6, -1j - 0.6, 1j - 1.2, -1j - 1.2], 8)
        spots = [end + way * k * (reach(box_of(mask), way * k / abs(k)) + 0.3 * self.size) for k in turns]
        self._beside(text, mask, Referent(channels.WHOLE_LINE, (end, other)), spots)

    def stray(self, text: str, spots: list[complex]) -> None:
        """A text about nothing, such as the number of an exercise."""
        self._beside(text, self._set(text), Referent(channels.NOTHING), spots)

    def _set(self, text: str) -> Array:
        return typeset(text, self.style.value_face, self.size, self.rng)

    def _beside(self, text: str, mask: Array, about: Referent, spots: list[complex], most: float = _CLEAR) -> bool:
        box = box_of(mask) + 2 + 2j
        for limit in (_CLEAR, most) if most > _CLEAR else (most,):
            for spot in spots:
                if self.canvas.clutter(spot, box) < limit and not self._overprints(spot, box):
                    self._print(text, mask, about, spot, spot, channels.BESIDE)
                    return True
        return False

    def _overprints(self, centre: complex, box: complex) -> bool:
        texts = (note.label for note in self.notes if note.label.kind == channels.TEXT)
        return any(replace(text, size=text.size + box).gap(centre) == 0 for text in texts)

    def _struck(self, text: str, mask: Array, about: Referent) -> bool:
        """The text across the middle of its line, most often on a patch of the colour that lies round it."""
        (a, b), box = about.points, box_of(mask) + self.size * (0.3 + 0.3j)
        centre = (a + b) / 2 + jitter(self.size / 12, self.rng)
        if abs(b - a) < 2.2 * abs(box) or any(note.label.gap(centre) < abs(box) / 2 for note in self.notes):
            return False
        if self.canvas.clutter(centre, box) == 1:
            return False
        if self.rng.random() < 0.6:
            corners = [centre + corner / 2 for corner in (box, box.conjugate(), -box, -box.conjugate())]
            self.canvas.fill(corners, self.style.paper)
        self._print(text, mask, about, centre, centre, channels.BESIDE)
        return True

    def _along(self, text: str, mask: Array, about: Referent, depth: float) -> bool:
        """A text that is turned to run along its line, and that reaches `depth` to either side of its own middle."""
        (a, b), length = about.points, abs(box_of(mask))
        way = cmath.rect(1, cmath.phase(b - a))
        for side in self.rng.sample([1j * way, -1j * way], 2) if abs(b - a) > length else ():
            centre = (a + b) / 2 + side * (1.4 * depth + self.style.width + self.size * self.rng.uniform(0.05, 0.4))
            probes = (centre + way * length * t for t in (-0.4, -0.2, 0, 0.2, 0.4))
            if all(self.canvas.clutter(probe, depth * (1.5 + 1.5j)) < _CLEAR for probe in probes):
                self._print(text, mask, about, centre, centre, channels.BESIDE)
                return True
        return False

    def _print(self, text: str, mask: Array, about: Referent, centre: complex, tip: complex, placing: int) -> None:
        self.canvas.ink(mask, centre, self.colour)
        self.notes.append(Annotation(Label(channels.TEXT, centre, box_of(mask), tip, placing, text=text), (about,)))

    def _led(self, text: str, mask: Array, about: Referent, tip: complex) -> bool:
        """The text in a clear place, with an arrow to what it is about."""
        rng, box = self.rng, box_of(mask)
        for _ in range(8 if self.style.textbook or rng.random() < 0.25 else 0):
            way = cmath.rect(1, rng.uniform(0, math.tau))
            tail = tip + way * self.size * rng.uniform(0.9, rng.choice([2.4, 2.4, 4]))
            side = rng.choice([way, way, math.copysign(1, way.real), 1j * math.copysign(1, way.imag)])
            to_edge = min(box.real / (abs(side.real) + 1e-9), box.imag / (abs(side.imag) + 1e-9)) / 2
            if self.canvas.clutter(centre := tail + side * (to_edge + 3), box * 1.15) < _CLEAR:
                t = np.linspace(0, 1, 9)
                bend = rng.uniform(-1.2, 1.2) * (rng.random() < 0.7)
                path = tail + (tip - tail) * (t + 1j * bend * t * (1 - t))
                self.canvas.stroke(path, self.style.text, rng.choice([1.5, 1.5, 2]))
                heading = cmath.rect(1, cmath.phase(path[-1] - path[-2]))
                self.canvas.arrowhead(tip, heading, self.size * rng.uniform(0.28, 0.45), self.style.text)
                self._print(text, mask, about, centre, tip, channels.LEADER)
                return True
        return False

    def _dimension(self, text: str, mask: Array, about: Referent, way: complex, depth: float) -> bool:
        (a, b), rng, box = about.points, self.rng, box_of(mask)
        room = reach(box, way) + 3
        if self.habits and (self.ends == "brace" or rng.random() < 0.6):
            return self._dimension_beside(text, mask, about, way, depth)
        for side in rng.sample([1j * way, -1j * way], 2) if abs(b - a) > 2 * room + self.size else ():
            shift = side * max(self.size * rng.uniform(0.6, rng.choice([1.9, 3])), reach(box, side) + 4)
            centre = (a + b) / 2 + shift
            if max(self.canvas.clutter(centre + (b - a) * t, box if t == 0 else 9 + 9j) for t in (0, 0.3, -0.3)) < 0.05:
                for end, outward in ((a, -way), (b, way)):
                    self.canvas.stroke([centre + outward * room, end + shift], self.style.text, 1.5)
                    self._dimension_end(end + shift, outward)
                    foot = end + shift * rng.choice([0.15, 0.3, 0.7])
                    self.canvas.stroke([foot, end + shift + side * self.size * 0.3], self.style.text, 1.5)
                self._print(text, mask, about, centre, centre, channels.DIMENSION)
                return True
        return False

    def _dimension_beside(self, text: str, mask: Array, about: Referent, way: complex, depth: float) -> bool:
        """An unbroken dimension line or a brace, with the text on its far side."""
        (a, b), rng, size = about.points, self.rng, self.size
        for side in rng.sample([1j * way, -1j * way], 2) if abs(b - a) > 2 * size else ():
            shift, curl = side * size * rng.uniform(0.45, 1.2), side * size * 0.3 * (self.ends == "brace")
            centre = (a + b) / 2 + shift + curl + side * (depth + size * rng.uniform(0.2, 0.5))
            probes = [(a + (b - a) * t + shift, 7 + 7j) for t in (0.15, 0.32, 0.5, 0.68, 0.85)]
            if all(self.canvas.clutter(*probe) < 0.05 for probe in [*probes, (centre, box_of(mask))]):
                extended, middle = rng.random() < 0.4, (a + b) / 2 + shift
                for end, outward in ((a + shift, -way), (b + shift, way)):
                    bend = outward * abs(curl)
                    path = [end - curl, end - 0.3 * (bend + curl), end - bend, middle + bend]
                    self.canvas.stroke([*path, middle + 0.3 * (bend + curl), middle + curl], self.colour, 1.5)
                    self._dimension_end(end, outward)
                    if extended and not curl:
                        self.canvas.stroke([end - 0.75 * shift, end + side * size * 0.3], self.colour, 1.5)
                self._print(text, mask, about, centre, centre, channels.DIMENSION)
                return True
        return False

    def _dimension_end(self, tip: complex, way: complex) -> None:
        size, colour = self.size * 0.38, self.colour if self.habits else self.style.text
        if self.ends == "arrows":
            self.canvas.arrowhead(tip, way, size * (1.3 if self.habits else 1), colour)
        elif self.ends == "open":
            self.canvas.stroke([tip - way * size * k for k in (1 + 0.55j, 0, 1 - 0.55j)], colour, 1.5)
        elif self.ends == "bars":
            self.canvas.stroke([tip - 0.7j * way * size, tip + 0.7j * way * size], colour, 1.5)
