"""Tells a page's furniture from its problem: headings, captions, buttons, answer boxes, rules and frames."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .. import tuning
from .glyphs import Box, Glyph, Line

_COUNTER = re.compile(
    r"(?i)\b(?:question|problem|exercise|example|page|chapter|lesson|unit|grade|year|level|section|paper|fig(?:ure|\.)?)"
    r" ?#?\d[\d.-]*(?: ?(?:of|/) ?\d+)?:?|第?\d*题?图[\d①-⑨]+|第\d+[题页]图?|\d+ ?(?:marks?|points?|pts?)$"
)
_PLAIN_WORDS = re.compile(r"(?:[A-Z]?[a-z]+[ :_&'-]*){0,5}|[一-鿿]{0,8}")
# Without its full stop, a line with one of these words may still be a sentence of the problem.
_SENTENCE = re.compile(
    r"(?i)\b(?:in|to|not|if|then|is|are|has|find|what|how|prove|calculate|compute|work|solve|determine|round|all|each"
    r"|use|give|assume|half|twice|double)\b|[求是为则若证]|保留|精确"
)
_NO_LABEL = re.compile(r"[(\[]\d\d?[)\]]|.*=[ ._]*|\W*|[A-Z][a-z]{3,}:?[ ._]*")
_FULL_LINE = 0.7  # of the next line's width; a shorter line was not broken for want of room
_TALLEST_WIDGET, _FIGURE_REACH = 3.6, 2.0  # in heights of capitals


def is_furniture(line: Line, prose: Sequence[Line], height: float) -> bool:
    """Whether a line is a few plain words that stand alone and make no sentence, as "Check answer" does."""
    words = _COUNTER.sub("", line.read.text).strip()
    if not _PLAIN_WORDS.fullmatch(words) or _SENTENCE.search(words):
        return False
    return not words or _stands_alone(line, prose, height)


def is_in_figure(line: Line, prose: Sequence[Line], glyphs: Sequence[Glyph], height: float) -> bool:
    """Whether a line with words is a label all the same: it stands alone among the strokes, and makes no sentence."""
    if _SENTENCE.search(line.read.text) or re.search(r"[.,?。，？()]", line.read.text):
        return False
    strokes = (glyph for glyph in _unframed(glyphs, prose) if glyph.box.height > _TALLEST_WIDGET * height)
    return any(not stroke.box.gap(line.box) for stroke in strokes) and _stands_alone(line, prose, height)


def _unframed(glyphs: Sequence[Glyph], prose: Sequence[Line]) -> list[Glyph]:
    text = Box.round([line.box for line in prose])
    return [glyph for glyph in glyphs if Box.round([glyph.box, text]) != glyph.box]


def _stands_alone(line: Line, prose: Sequence[Line], height: float) -> bool:
    return not any(_wraps(line, other, height) or _wraps(other, line, height) for other in prose)


def _wraps(line: Line, after: Line, height: float) -> bool:
    """Whether one sentence may run on from a line to another."""
    if line is after or line.read.text.rstrip().endswith((".", "?", "!", "。", "？")):
        return False
    one, two = line.box, after.box
    if abs((one.centre - two.centre).imag) < tuning.SAME_ROW * height:
        return one.left < two.left and one.gap(two) < tuning.WIDE_GAP * height
    is_full = one.width > _FULL_LINE * two.width or after.read.text[:1].islower()
    return one.top < two.top and one.gap(two) < tuning.LINE_GAP * height and is_full


def figure_glyphs(glyphs: Sequence[Glyph], labels: Sequence[Line], prose: Sequence[Line], height: float) -> list[Glyph]:
    """Of the glyphs that are no prose, the figure's: its tall strokes, its labels, and whatever is near those.

    Where nothing is tall enough to be surely the figure, all are returned.
    """
    inner = _unframed(glyphs, prose)
    kept = [glyph for glyph in inner if glyph.box.height > _TALLEST_WIDGET * height]
    if not kept:
        return list(glyphs)
    kept += [glyph for line in labels if not _NO_LABEL.fullmatch(line.read.text.strip()) for glyph in line.glyphs]
    left = set(inner).difference(kept)
    for glyph in kept:  # the list grows as it is walked
        near = {other for other in left if glyph.box.gap(other.box) < _FIGURE_REACH * height}
        kept += near
        left -= near
    return kept
