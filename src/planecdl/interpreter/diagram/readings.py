"""Puts a named figure and an account of its signs together, as what the picture shows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw

from ...cdl import Call, call
from ...geometry.faces import outline
from ...geometry.figure import Figure
from ...geometry.space import Array
from ..drawn import Drawn
from ..question.outlines import faces_of
from . import maps
from .detect import Detection
from .facts import centres, stated, tangents
from .naming import Mentions, Named
from .picture import Page
from .signs import Sign
from .ties import Account
from .values import value_of

_PAPER = 222  # no channel of bare paper is darker
_PLAIN = 0.5  # the score of a sign that is surely there


@dataclass(frozen=True)
class Readings:
    named: Named
    seen: Detection
    page: Page
    mentions: Mentions
    signs: Sequence[Sign]

    def of(self, account: Account) -> Drawn:
        captions = [sign for sign in self.signs if "=" in sign.text]
        used = {p for tie in account.ties if tie.target.role != maps.WHOLE_LINE for p in tie.target.points}
        for line in (tie.target.points for tie in account.ties if tie.target.role == maps.WHOLE_LINE):
            used.update(line if len(set(line) - self.named.tips) < 2 else ())  # a line takes two points to name
        figure = self.named.figure.without(tips := self.named.tips - used)
        facts, unit = stated(account.ties, captions, self.named.figure, tips)
        facts += [*self._spoken_centres(figure), *centres(figure, self.named.dotted), *tangents(figure)]
        names = [tie for tie in account.ties if tie.is_name]
        return Drawn(
            figure.moved(self.page.scale, self.page.shift.conjugate()),
            tuple(dict.fromkeys(facts)),
            unit,
            {tie.sign.text: tie.target.points for tie in names if tie.target.role == maps.ANGLE},
            {
                tie.sign.text: tuple(p for p in tie.target.points if p not in tips)
                for tie in names
                if tie.target.role == maps.WHOLE_LINE
            },
            self._shaded(figure),
            self._unread(account),
        )

    def bare(self, account: Account) -> Drawn:
        """The figure and the names in it, with none of the picture's own facts."""
        drawn = self.of(Account(ties=tuple(tie for tie in account.ties if tie.is_name)))
        return replace(drawn, facts=tuple(self._spoken_centres(drawn.figure)), unit=None)

    def _unread(self, account: Account) -> tuple[str, ...]:
        tied = {tie.sign.centre for tie in account.ties}
        values = [s.text for s in self.signs if s.centre not in tied and s.score > _PLAIN and value_of(s.text)]
        return tuple(f"{text} in the picture" for text in values)

    def _spoken_centres(self, figure: Figure) -> list[Call]:
        """To speak of circle O, with a point O in its middle, is to say that O is its centre."""
        return [
            call("IsCentreOfCircle", (name,), (name,))
            for name, circle in figure.circles.items()
            if name in self.mentions.circles and name not in self.mentions.centres
            if abs(figure.points.get(name, math.inf) - circle.centre) < 0.1 * circle.radius
        ]

    def _shaded(self, figure: Figure) -> tuple[Call, ...]:
        # The network finds hatching. A flat tint, which it can miss, is plain from the pixels.
        tint = self.page.pixels[:: maps.FINE_STRIDE, :: maps.FINE_STRIDE].min(2) < _PAPER
        flat = np.logical_and.reduce([np.roll(tint, (dy, dx), (0, 1)) for dy in (-2, 0, 2) for dx in (-2, 0, 2)])
        shade = np.maximum(self.seen.fine[maps.SHADE], flat)
        if (shade > 0.5).sum() < 8:
            return ()
        faces = faces_of(figure) + [call("Circle", (name,)) for name, c in figure.circles.items() if len(c.points) < 2]
        masks, found, taken = {face: _mask(outline(face, figure), shade.shape) for face in faces}, [], shade < 0
        for face in sorted(masks, key=lambda face: masks[face].sum()):  # a hole comes before the face round it
            inside = shade[masks[face] & ~taken]
            found += [face] * bool(inside.size and inside.mean() > 0.4)
            taken |= masks[face]
        return tuple(found)


def _mask(path: list[complex], shape: tuple[int, ...]) -> Array:
    corners = [(z.real / maps.FINE_STRIDE - 0.5, -z.imag / maps.FINE_STRIDE - 0.5) for z in path]
    ImageDraw.Draw(mask := Image.new("1", (shape[1], shape[0]))).polygon(corners, 1)
    return np.asarray(mask)
