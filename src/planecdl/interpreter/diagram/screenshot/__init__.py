"""Reads a question that is printed in the picture, and cuts the diagram out from round it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image

from ....errors import InputError, NoDiagramError
from .. import tuning
from ..picture import Source, load_page, open_picture, source_name
from ..reader import DiagramReader
from .glyphs import UNREAD
from .layout import read_page
from .repair import repaired

_NUMBERED = re.compile(r"(?:Q(?:uestion)? ?)?(\d{1,3})[.、)](?!\d)")
_EXACT = "°π+-=" + UNREAD


@dataclass(frozen=True)
class Screenshot:
    question: str  # with any choices; empty where nothing is printed but the diagram
    doubt: float  # from 0 to 1: the chance that a character is misread, going by the recogniser's scores
    diagram: Image.Image | None  # the picture with the question wiped; None where that leaves no diagram


def read_screenshot(source: Source) -> Screenshot:
    """Split a screenshot, a photograph or a PDF page into its question and its diagram.

    Fractions and roots come back as LaTeX. Raises `InputError` if the page holds several numbered problems.

        shot = read_screenshot("screenshot.png")
        planecdl.solve(shot.diagram, shot.question)
    """
    opened = open_picture(source)
    lines, rest = read_page(load_page(opened))
    if not lines:
        return Screenshot("", 0, opened)
    numbers = [int(found[1]) for line in lines if (found := _NUMBERED.match(line.text))]
    if any(number + 1 in numbers for number in numbers):
        raise InputError(f"{source_name(source)}: the page holds several problems; crop it to one")
    try:
        letters = _reader().letters(rest)
    except NoDiagramError:
        letters = None
    question, repairs = repaired(_joined([line.text for line in lines]), letters or frozenset())
    # Prose is redundant, so that a slip in it shows as an unknown word. A slip in a number or a name does not show.
    scores = [
        s
        for line in lines
        for c, s in zip(line.text, line.scores, strict=True)
        if c.isdigit() or c.isupper() or c in _EXACT
    ]
    doubt = 1 - float(np.prod(scores)) * tuning.REPAIR_CHANCE**repairs
    return Screenshot(question, doubt, None if letters is None else rest)


@cache
def _reader() -> DiagramReader:
    return DiagramReader()


def _joined(lines: list[str]) -> str:
    """Chinese is broken anywhere, and English between words or after a hyphen."""
    text = "\n".join(line.strip() for line in lines)
    return re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})|(?<=[一-鿿])\n(?![A-E][.、．])|\n(?=[一-鿿])", "", text).replace(
        "\n", " "
    )
