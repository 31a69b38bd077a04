"""Draws the marks of a training picture: right angles, equal ticks and arcs, and parallel arrows."""

from __future__ import annotations

import cmath
import random
from collections.abc import Sequence
from dataclasses import dataclass

from ...geometry.figure import arc_path
from ...interpreter.diagram import channels
from ...interpreter.diagram.labels import Label
from .canvas import Canvas
from .ground_truth import Annotation, Referent
from .styles import Style


@dataclass
class MarkDrawer:
    canvas: Canvas
    style: Style
    notes: list[Annotation]
    rng: random.Random

    def __post_init__(self) -> None:
        self.unit = self.style.letter * self.rng.uniform(0.35, 0.7)
        self.thin = max(1.5, self.style.width * 0.7)
        self.solid = self.style.textbook or self.rng.random() < 0.4
        self.wedge = self.style.habits and self.style.habits.wedge
        # German and Polish books mark a right angle with a dotted arc; some count equal angles by ticks on one arc.
        self.dotted = self.ticked = False
        if self.style.habits:
            self.unit = min(max(self.unit * self.rng.uniform(1, 1.5), self.style.side / 40), self.style.side / 11)
            self.thin = min(self.thin, self.unit / 4)
            self.dotted, self.ticked = self.rng.random() < 0.08, self.rng.random() < 0.2

    def right_angle(self, angle: Sequence[complex]) -> None:
        a, vertex, c = angle
        u, v = (cmath.rect(self.unit, cmath.phase(end - vertex)) for end in (a, c))
        if self._note(channels.RIGHT_ANGLE, vertex + (u + v) / 2, 1, Referent(channels.ANGLE, (a, vertex, c))):
            path = [vertex + u, vertex + u + v, vertex + v]
            if self.dotted:
                path = arc_path(vertex, 1.5 * self.unit, cmath.phase(u), cmath.phase(v / u)).tolist()
            if self.wedge:
                self.canvas.tint([vertex, *path], self.wedge)
            self.canvas.stroke(path, self.style.mark, self.thin)
            if self.dotted:
                self.canvas.dot(vertex + 0.6 * (u + v), 1 + self.unit / 12, self.style.mark)

    def ticks(self, segment: Sequence[complex], count: int) -> None:
        a, b = segment
        way, spot = cmath.rect(self.unit, cmath.phase(b - a)), a + (b - a) * self.rng.gauss(0.5, 0.05)
        across = way * (0.7j if self.style.textbook else self.rng.uniform(0.4, 0.7) * self.rng.choice([1j, 1j + 0.5]))
        if self._note(channels.TICK, spot, count, Referent(channels.SEGMENT, (a, b))):
            for k in range(count):
                at = spot + way * 0.42 * (k - (count - 1) / 2)
                self.canvas.stroke([at - across, at + across], self.style.mark, self.thin)

    def arcs(self, angle: Sequence[complex], count: int) -> None:
        a, vertex, c = angle
        start, extent = cmath.phase(a - vertex), cmath.phase((c - vertex) / (a - vertex))
        radius = self.unit * self.rng.uniform(1.1, 1.8) * (1 + 0.7 * (abs(extent) < 0.7))
        middle = vertex + cmath.rect(radius + 0.18 * self.unit * (count - 1), start + extent / 2)
        if self._note(channels.ANGLE_ARC, middle, count, Referent(channels.ANGLE, (a, vertex, c))):
            if self.wedge:
                self.canvas.tint([vertex, *arc_path(vertex, radius, start, extent)], self.wedge)
            for k in range(count * self.ticked):
                way = cmath.rect(1, start + extent / 2 + (k - (count - 1) / 2) * 0.36 * self.unit / radius)
                ends = [vertex + way * (radius + side * self.unit) for side in (-0.35, 0.35)]
                self.canvas.stroke(ends, self.style.mark, self.thin)
            for k in range(1 if self.ticked else count):
                path = arc_path(vertex, radius + k * 0.36 * self.unit, start, extent)
                self.canvas.stroke(path, self.style.mark, self.thin)

    def arrows(self, a: complex, b: complex, count: int) -> None:
        way, spot = cmath.rect(1, cmath.phase(b - a)), a + (b - a) * self.rng.uniform(0.15, 0.85)
        size = self.unit * (0.8 if not self.solid else 0.95 if self.style.habits else 1.4)
        colour = self.style.mark if self.rng.random() < 0.85 else self.style.line
        if self._note(channels.PARALLEL, spot, count, Referent(channels.WHOLE_LINE, (a, b))):
            for k in range(count):
                tip = spot + way * size * (0.5 + 0.85 * (k - (count - 1) / 2))
                if self.solid:
                    self.canvas.arrowhead(tip, way, size, colour, notch=1)
                else:
                    self.canvas.stroke([tip - way * size * k for k in (1 + 0.7j, 0, 1 - 0.7j)], colour, self.thin)

    def _note(self, kind: int, centre: complex, strokes: int, about: Referent) -> bool:
        """Note a mark, unless another label is in its place."""
        free = all(abs(centre - note.label.centre) > 0.9 * self.unit for note in self.notes)
        if free:
            self.notes.append(
                Annotation(Label(kind, centre, 1.5 * self.unit * (1 + 1j), centre, strokes=strokes), (about,))
            )
        return free
