"""Chooses what a training picture says about its figure."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

import numpy as np

from ...geometry.faces import describe, outline
from ...geometry.figure import Figure
from ...interpreter.diagram import channels
from ...interpreter.diagram.targets import Target, opening, reflex_angles, targets_of
from . import random_texts
from .canvas import Canvas
from .ground_truth import Annotation
from .marks import MarkDrawer
from .styles import Habits, Style
from .values import ValueWriter

_DARK_TINT = 110  # a black mark would not show on it


class Annotator:
    """Marks are drawn before the letters, which then keep clear of them, and values after."""

    def __init__(self, canvas: Canvas, figure: Figure, style: Style, rng: random.Random) -> None:
        self.notes: list[Annotation] = []
        self.figure, self.style, self.rng = figure, style, rng
        self.marker, self.writer = (
            MarkDrawer(canvas, style, self.notes, rng),
            ValueWriter(canvas, style, self.notes, rng),
        )
        self.by_role: list[list[Target]] = [[] for _ in range(channels.ROLES)]
        for target in targets_of(figure):
            if target.role == channels.ARC or abs(self._at(target)[0] - self._at(target)[1]) > 0.7 * style.letter:
                self.by_role[target.role].append(target)

    def marks(self) -> None:
        rng, share = self.rng, 0.36 if self.style.textbook else 0.2 if self.style.scan == 1 else 0.03
        angles, habits = self.by_role[channels.ANGLE], self.style.habits
        if habits and max(habits.tints[0]) < _DARK_TINT:
            return
        share = habits.marked if habits else share
        square = [t for t in angles if abs(opening(t, self.figure) - math.pi / 2) < 0.06]
        for target in self._some(square, rng.choice([0, 1, 1, 2, 3] if self.style.textbook else [0, 0, 1, 2]), 0.5):
            self.marker.right_angle(self._at(target))
            angles.remove(target)
        counts = [1] * 6 + [2] * 3 + [3, 3, 4][: rng.randint(1, 3)]
        for target in self._some(self.by_role[channels.SEGMENT], rng.randint(2, 5) * (rng.random() < share), 0.04):
            self.marker.ticks(self._at(target), rng.choice(counts))
        for target in self._some(angles, rng.randint(2, 4) * (rng.random() < share), 0.05):
            self.marker.arcs(self._at(target), rng.choice(counts))
            if not self.style.textbook:
                angles.remove(target)
        for target in self._some(self.by_role[channels.WHOLE_LINE], rng.randint(2, 4) * (rng.random() < share), 1):
            line = self._at(target)[:: rng.choice([1, -1])]
            self.marker.arrows(line[0], line[-1], rng.choice([1, 1, 1, 2, 2, 3]))

    def values(self, loose: Sequence[complex]) -> None:
        """`loose` holds the ends of lines that lead to nothing, where a line's name can stand."""
        if self.style.habits and self.rng.random() < 0.85:
            self._school_values(self.style.habits, loose)
            return
        rng, most, small = self.rng, self.style.values, self.style.scan < 1
        (theme,) = rng.choices(["lengths", "angles", "both", "numbered"], [2, 2, 1, 8] if small else [4, 3, 3, 2])
        numbered = rng.randint(1, most + 2 * self.style.textbook) if theme == "numbered" and most else 0
        angles = rng.randint(0, {"angles": most * 2 // 3, "both": 2, "numbered": 2 * (not small)}.get(theme, 0))
        names = [str(n + 1) for n in range(numbered)] if rng.random() < 0.92 else list("αβγθ")[:numbered]
        for i, target in enumerate(self._some(self.by_role[channels.ANGLE], len(names) + angles * bool(most), 0.03)):
            bare = rng.choice(["x", "y", "?", "α", "θ", "β"]) if rng.random() < 0.08 else ""
            text = names[i] if i < len(names) else bare or random_texts.degrees(rng)
            self.writer.angle(text, self._at(target), wide=target.between > 0)
        for target in self._some(
            self.by_role[channels.ARC], rng.randint(0, 3) * (theme != "lengths" and not small), 0.12
        ):
            centre = self.figure.circles[target.circle].centre.conjugate()
            self.writer.arc(
                random_texts.degrees(rng) if rng.random() < 0.9 else random_texts.length(rng), centre, *self._at(target)
            )
        lengths = rng.randint(min(1, most), {"lengths": most, "both": most // 2 + 1}.get(theme, 1))
        bounded = [t for t in self.by_role[channels.SEGMENT] if not set(self._at(t)) & set(loose) or rng.random() < 0.1]
        chosen = self._some(bounded, lengths * (theme in ("lengths", "both")), 0.15)
        for target in chosen:
            # Where a part has its own length, only a dimension line can show that the whole is meant.
            shared = any(other != target and self._overlap(target, other) for other in chosen)
            dimension = 0.1 if not target.between else 1 if shared else 0.4
            self.writer.length(random_texts.length(rng) if rng.random() < 0.98 else "?", self._at(target), dimension)
        named = rng.random() < (0.6 if theme == "numbered" else 0.2)
        for line in map(self._at, self.by_role[channels.WHOLE_LINE] if named else ()):
            if (ends := [i for i in (0, -1) if line[i] in loose]) and rng.random() < 0.75:
                end = rng.choice(ends)
                self.writer.line(random_texts.line_name(rng), line[end], line[-1 - end])
        size = self.writer.canvas.middle * 2
        for _ in range(rng.choice([1, 1, 2]) * (rng.random() < 0.1 and not small)):
            heights = [size.imag - 0.7 * self.style.letter, 0.7 * self.style.letter, size.imag / 2]
            self.writer.colour = rng.choice([self.style.text, self.style.line, (60, 130, 50)])
            spots = [complex(size.real * x, y) for x in (0.5, 0.25, 0.75) for y in heights]
            self.writer.stray(rng.choice([random_texts.area, random_texts.equation])(rng), spots)
        if rng.random() < 0.04:
            corners = [complex(x, y) for x in (30, size.real - 30) for y in (22, size.imag - 22)]
            self.writer.stray(rng.choice(["{}.", "({})", "{})"]).format(rng.randint(1, 40)), rng.sample(corners, 4))

    def _school_values(self, habits: Habits, loose: Sequence[complex]) -> None:
        """All lengths have one unit, a shape may have one on every side, and a face may hold its area."""
        rng, most = self.rng, self.style.values
        bounded = [t for t in self.by_role[channels.SEGMENT] if not set(self._at(t)) & set(loose)]
        bounded += [t for t in self.by_role[channels.SEGMENT] if self.figure.circles and t not in bounded]
        (theme,) = rng.choices(["lengths", "angles", "both", "faces"], [5 * bool(bounded), 3.5, 1.5, 0.7])

        def worded(text: str, is_angle: bool) -> str:
            return random_texts.named(text, is_angle, rng) if rng.random() < habits.named else text

        count = rng.randint(min(1, most), min(most, 4 if theme == "angles" else 2)) * (theme in ("angles", "both"))
        oblique = [t for t in self.by_role[channels.ANGLE] if abs(opening(t, self.figure) - math.pi / 2) > 0.02]
        for target in self._some(oblique if rng.random() < 0.85 else self.by_role[channels.ANGLE], count, 0.04):
            self.writer.angle(worded(random_texts.school_angle(rng), True), self._at(target), wide=target.between > 0)
        for target in self._some(reflex_angles(self.figure), bool(count) and rng.random() < 0.15, 1):
            self.writer.angle(random_texts.reflex(rng), self._at(target), wide=True, reflex=True)
        for target in self._some(self.by_role[channels.ARC], rng.choice([0, 0, 0, 1, 2]) * bool(most), 0.12):
            text = random_texts.degrees(rng) if count else random_texts.length(rng, habits.unit)
            self.writer.arc(text, self.figure.circles[target.circle].centre.conjugate(), *self._at(target))
        count = rng.randint(min(1, most), most) * (theme in ("lengths", "both")) // (1 + (theme == "both"))
        for target in (chosen := self._some(bounded, count, 0.35)):
            shared = any(other != target and self._overlap(target, other) for other in chosen)
            text = worded(random_texts.length(rng, habits.unit), False) if rng.random() < 0.96 else "?"
            dimension = 1 if shared and target.between else max(habits.dimensions, 0.3 * bool(target.between))
            self.writer.length(text, self._at(target), dimension)
        if most and (theme == "faces" or rng.random() < 0.05):
            self._face_values(habits.unit)
        for z in list(self.figure.points.values())[:4] if rng.random() < (0.5 if habits.axes else 0.015) else ():
            ways = rng.sample([2.4 - 0.8j, -2.2 - 0.8j, 2.4 + 0.8j, -2.2 + 0.8j, -1.1j, 1.1j], 6)
            self.writer.stray(random_texts.coordinates(rng), [z.conjugate() + way * self.writer.size for way in ways])

    def _face_values(self, unit: str) -> None:
        """Only in a roomy face, since a number near a side is that side's length."""
        faces = [
            path for shape in describe(self.figure) if shape.name == "Shape" and (path := outline(shape, self.figure))
        ]
        for face in self.rng.sample(faces, min(len(faces), self.rng.randint(1, 4))):
            rim = np.linspace(face, np.roll(face, 1), 8).conj()
            if np.abs(rim - (middle := complex(rim.mean()))).min() > 1.8 * self.writer.size:
                self.writer.stray(random_texts.face_value(unit, self.rng), [middle])

    def _at(self, target: Target) -> list[complex]:
        return [self.figure.points[p].conjugate() for p in target.points]

    def _overlap(self, one: Target, other: Target) -> bool:
        (a, b), ends = self._at(one), self._at(other)
        placed = [(z - a) / (b - a) for z in ends]
        return all(abs(w.imag) < 0.01 for w in placed) and 0 < (sum(placed) / 2).real < 1

    def _some(self, targets: list[Target], count: int, compound: float) -> list[Target]:
        """`compound` is the weight of one that has points or rays within it, against a simple one."""
        ranked = sorted(targets, key=lambda t: self.rng.expovariate(compound if t.between else 1)) if count else []
        return ranked[:count]
