"""Draws a figure that fits a problem: to scale, with its givens marked and its goal in colour."""

from __future__ import annotations

import cmath
import math
from pathlib import Path
from typing import Literal

import numpy as np

from ..cdl import Problem
from ..errors import InputError
from ..geometry.construct import Effort
from ..geometry.figure import Figure
from ..geometry.search import find_figures
from .marks import mark
from .output import to_png, to_svg
from .sheet import Sheet

Format = Literal["svg", "png"]

_SIZE = 440.0
_ROOMY = Effort(starts=64, steps=24, finest=0.1, enough=64)


def picture_format(path: Path) -> Format:
    if path.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"{path}: a figure's file name must end in .svg or .png")
    return "svg" if path.suffix.lower() == ".svg" else "png"


def draw(problem: Problem, kind: Format = "svg", plain: bool = False, deadline: float = math.inf) -> bytes | None:
    """The bytes of an SVG or PNG file; None where no figure fits."""
    if (fits := find_figures(problem, deadline)) is None:
        return None
    construction = fits.construction
    rows = fits.preferred(np.concatenate([fits.x, construction.search(_ROOMY, np.random.default_rng(1))]))
    figure = max(map(construction.figure, rows), key=Figure.openness)
    if not figure.points and not figure.circles:
        raise InputError("the problem has no points or circles to draw")
    sheet = Sheet(_upright(figure))
    if not plain:
        mark(sheet, problem)
    sheet.finish()
    return to_svg(sheet) if kind == "svg" else to_png(sheet)


def _upright(figure: Figure) -> Figure:
    """The figure resting on its longest line, at the size of the page."""
    at = figure.points
    if figure.lines:
        a, b = max(((at[line[0]], at[line[-1]]) for line in figure.lines), key=lambda ends: abs(ends[1] - ends[0]))
        above = sum(((z - a) / (b - a)).imag for z in at.values()) >= -1e-9
        figure = figure.moved(cmath.rect(1 if above else -1, -cmath.phase(b - a)))
    low, high = figure.bounds()
    return figure.moved(_SIZE / (max((high - low).real, (high - low).imag) or 1))
