"""Draws what was read over the user's own picture, so that a misreading is plain at a glance."""

from __future__ import annotations

import io

from PIL import Image, ImageDraw

from ..geometry.figure import Figure
from .sheet import Sheet

_SIDE = 560
_STROKES, _POINTS = "#00a86b", "#e0007a"


def overlay(picture: Image.Image, seen: Figure) -> bytes:
    """A PNG of the picture, faded, under its lines and circles in green and its points and their names in pink."""
    zoom, margin = _SIDE / max(picture.size), 40
    size = (max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom)))
    page = Image.new("RGB", (size[0] + 2 * margin, size[1] + 2 * margin), "white")
    page.paste(picture.resize(size), (margin, margin), Image.new("L", size, 110))
    figure, pen = seen.moved(zoom, complex(margin, -margin)), ImageDraw.Draw(page)
    sheet = Sheet(figure)
    sheet.finish()
    for stroke in sheet.strokes:
        pen.line([(z.real, -z.imag) for z in stroke.path], _STROKES, 3, joint="curve")
    for z in figure.points.values():
        pen.circle((z.real, -z.imag), 6, _POINTS)
    for text in sheet.texts:
        at = (text.centre.real, -text.centre.imag)
        pen.text(at, text.text, _POINTS, anchor="mm", font_size=28, stroke_width=3, stroke_fill="white")
    page.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
