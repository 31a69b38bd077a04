"""Second looks at texts: those that run along a line, that the detector missed, or that the recogniser doubts."""

from __future__ import annotations

import cmath
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...geometry.space import Array
from . import channels, tuning
from .analysis import PageAnalysis
from .labels import Label, bounds
from .ocr import PrintedText, read_line
from .recogniser import TextRecogniser, Transcriptions, chance, strip, transcribe
from .values import value_of

# The recogniser knows no comma, and no space within a number: it reads 1,200 as 1.200 and 6 1/2 as 61/2.
_SUSPECT = re.compile(r"\d\.\d{3}|\d[1-9]/\d")
_ILLEGIBLE = "0?"  # no value, but counted as a text with a digit
_VULGAR = re.compile(r" ?([¼-¾⅐-⅞])[\d/⁄]*")  # its slash and digits may be read a second time
_FROM_PRINT: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<=\d)[, ](?=\d{3}(?!\d))", ""),
    (r"(?<=\d),(?=\d)", "."),
    (r"(?<=\d) (?=\d+/\d)", "_"),
    (r"(?<=m)2$", "²"),
    (r"[−–]", "-"),
    (r"(?<=[\d ])(?:[CKM]?M|IN|FT)$", lambda unit: unit[0].lower()),
    (r" ?([-+=/°]) ?", r"\1"),
    (r"(?<=\d)(?=(?:[cdkm]m|in|ft|yd|rad)\b)", " "),
]


class Text(NamedTuple):
    """A text's label, in the pixels of the page, and how it may read. `way` is the direction in which it runs."""

    label: Label
    transcriptions: Transcriptions
    way: complex = 1
    size: complex = 0  # along and across that direction, where it is not level


def with_second_looks(
    texts: list[Text], others: list[Label], analysis: PageAnalysis, recogniser: TextRecogniser
) -> list[Text]:
    """Return the texts, with those that slant read along their line, missed ones added, and doubtful ones reread.

    `others` are the labels that need no second look.
    """
    ink = analysis.free_ink
    for text in list(texts):
        if text in texts and (slanted := _slanted(text, analysis, recogniser)):
            texts = [other for other in texts if other != text and not _covers(slanted, other.label.centre)] + [slanted]
    height = float(np.median([_size(text).imag for text in texts] or [tuning.USUAL_TEXT_HEIGHT]))
    for label in [text.label for text in texts] + others:
        ink = ink[label.gap(ink) > tuning.TEXT_PADDING.imag]
    for cluster in _clusters(ink, height) if len(ink) < tuning.MAX_LOOSE_INK else ():
        texts += filter(None, [_missed(cluster, height, analysis, recogniser)])
    # A tall, narrow box holds a text on its side, and reading it as a level one gives nonsense.
    texts = [
        Text(replace(text.label, text=_ILLEGIBLE), {})
        if _size(text).imag > tuning.TALLEST_TEXT * max(_size(text).real, 0.9 * height)
        else text
        for text in texts
    ]
    texts = [_reread(text, analysis) if _is_doubtful(text, analysis) else text for text in texts]
    texts = [_with_hooked_one(text, analysis) for text in texts]
    # What stands right beside an illegible text is a part of it, as the 6 of 6 1/2 is.
    lost = [replace(t.label, size=t.label.size + 4 * height) for t in texts if t.label.text == _ILLEGIBLE]
    return [text for text in texts if text.label.text == _ILLEGIBLE or all(box.gap(text.label.centre) for box in lost)]


def _size(text: Text) -> complex:
    return text.size or text.label.size


def _covers(text: Text, spot: complex) -> bool:
    placed = (spot - text.label.centre) / text.way
    return abs(placed.real) < _size(text).real / 2 and abs(placed.imag) < _size(text).imag


def _ways(centre: complex, reach: float, analysis: PageAnalysis) -> list[complex]:
    """The directions in which a text may run along a line near it: never upside down, but either way if upright."""
    ways: list[complex] = []
    for a, b in [*analysis.segments, *analysis.arrows]:
        placed = (centre - a) / (b - a)
        way = cmath.rect(1, (cmath.phase(b - a) + math.pi / 2) % math.pi - math.pi / 2)
        near = 0 < placed.real < 1 and abs(placed.imag * (b - a)) < reach
        if near and abs(way.imag) > tuning.MIN_SLANT and all(abs((way / other).imag) > 0.1 for other in ways):
            ways += [way, -way][: 1 + (way.real < tuning.MIN_SLANT)]
    return ways


def _slanted(text: Text, analysis: PageAnalysis, recogniser: TextRecogniser) -> Text | None:
    """The whole of a text that runs along a line. The detector's box may hold only a part of it."""
    label, ink = text.label, analysis.free_ink
    ways = _ways(label.centre, tuning.SLANT_REACH * max(label.size.imag, tuning.USUAL_TEXT_HEIGHT), analysis)
    if not ways or not len(seeds := ink[label.gap(ink) == 0]):
        return None
    rows = [(_row(seeds, ink, way), way) for way in ways]
    if label.legibility > tuning.CLEAR_DIGITS and label.size.real > 0.6 * label.size.imag and value_of(label.text):
        rows = [(row, way) for row, way in rows if len(row) > tuning.SLANT_ASPECT * len(seeds)]
    found = [_along(row, way, label, analysis, recogniser) for row, way in rows]
    best = max(filter(None, found), key=lambda each: each.label.legibility, default=None)
    if best is None or (len(best.label.text) <= len(label.text) and best.label.legibility < label.legibility):
        return None
    return best


def _row(seeds: Array, ink: Array, way: complex) -> Array:
    """The ink in a row with some seeds along a direction, as far as the first gap that is wider than a space."""
    low, high = bounds(seeds / way)
    placed, height = ink / way, max((high - low).imag, tuning.USUAL_TEXT_HEIGHT / 2)
    row = placed[np.abs(placed.imag - (low + high).imag / 2) < 0.75 * height]
    row = row[np.argsort(row.real)]
    words = np.split(row, np.flatnonzero(np.diff(row.real) > tuning.WIDEST_SPACE * height) + 1)
    return np.concatenate([word for word in words if word[-1].real >= low.real and word[0].real <= high.real]) * way


def _along(ink: Array, way: complex, like: Label, analysis: PageAnalysis, recogniser: TextRecogniser) -> Text | None:
    """Read some ink as one text that runs in a direction. None unless it is plainly a value."""
    low, high = bounds(ink / way)
    size, centre = high - low + 1 + 1j, (low + high) / 2 * way
    if way != 1 and size.real < tuning.SLANT_ASPECT * size.imag:
        return None
    image, box = _upright(centre, size, way, analysis)
    (columns,) = recogniser.columns([strip(image, box.centre, box.size)])
    best = next(iter(transcriptions := transcribe(columns)))
    legibility = chance(columns, best)
    if legibility < tuning.SECOND_LOOK_CHANCE or not value_of(best) or (way != 1 and len(best) < 2):
        return None
    low, high = bounds(ink)
    label = Label(
        channels.TEXT, centre, high - low + 1 + 1j, centre, text=best, legibility=legibility, slanted=way != 1
    )
    transcriptions = {text: cost - transcriptions[best] for text, cost in transcriptions.items()}
    return Text(replace(label, score=max(like.score, tuning.SECOND_LOOK_SCORE)), transcriptions, way, size)


def _upright(centre: complex, size: complex, way: complex, analysis: PageAnalysis) -> tuple[Image.Image, Label]:
    """A patch of the picture at its full resolution, turned so that a text in it is level; and that text's box."""
    scale, shift = analysis.to_image
    size, centre = size * scale, centre * scale + shift
    patch = size + size.imag * (1 + 0.7j) + 4 + 4j  # the widest margin that either recogniser is given
    corner = centre - patch / 2 * way
    image = analysis.picture.image.transform(
        (math.ceil(patch.real), math.ceil(patch.imag)),
        Image.Transform.AFFINE,
        (way.real, -way.imag, corner.real, way.imag, way.real, corner.imag),
        Image.Resampling.BICUBIC,
        fillcolor="white",
    )
    return image, Label(channels.TEXT, patch / 2, size, patch / 2)


def _clusters(ink: Array, height: float) -> Iterator[Array]:
    """Yield the groups of spots that are no further apart than a text's characters."""
    cells = np.floor(ink.real / (step := tuning.CLUSTER_GAP * height)) + 1j * np.floor(ink.imag / step)
    left = set(cells.tolist())
    while left:
        group = [left.pop()]
        for cell in group:  # the list grows as it is walked
            near = left & {cell + complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
            group += near
            left -= near
        if len(group) > 1:
            yield ink[np.isin(cells, group)]


def _missed(ink: Array, height: float, analysis: PageAnalysis, recogniser: TextRecogniser) -> Text | None:
    """Read a blot that the detector took for nothing, if it has a text's size and stands clear of the strokes."""
    low, high = bounds(ink)
    centre, (thin, thick) = (low + high) / 2, sorted([(high - low).real, (high - low).imag])
    if thin < tuning.THINNEST_TEXT * height or not 0.6 * height < thick < tuning.LONGEST_TEXT * height:
        return None
    if (analysis.stroke_gaps(ink) < tuning.TOUCHING).mean() > tuning.TOUCHING_SHARE:
        return None
    like = Label(channels.TEXT, centre, high - low, centre, score=0)
    ways = [1, *_ways(centre, tuning.SLANT_REACH * height, analysis)]
    found = filter(None, (_along(ink, way, like, analysis, recogniser) for way in ways))
    # A lone stroke or hook reads as a 1, a 7 or a letter.
    plain = [text for text in found if _size(text).imag < 2 * height and re.search(r"[2-689]|\d.| ", text.label.text)]
    return max(plain, key=lambda text: text.label.legibility, default=None)


def _is_doubtful(text: Text, analysis: PageAnalysis) -> bool:
    """Whether a text with digits may be one that the recogniser was never taught."""
    label, size, value = text.label, _size(text), value_of(text.label.text)
    if label.score < tuning.CLEAR_LABEL or size.real < tuning.SLANT_ASPECT * size.imag or "=" in label.text:
        return False
    if not re.search(r"\d|..[ ?]", label.text) or "√" in label.text or re.fullmatch(r"\(?\d+[.)]", label.text):
        return False
    if value is None or label.legibility < tuning.DOUBTFUL_CHANCE or _SUSPECT.search(label.text):
        return True
    if label.legibility < tuning.CLEAR_DIGITS and re.fullmatch(r"\d+(?:1[2348]?|[248]|3[48]|23)(?: \S+)?", label.text):
        return True
    if analysis.picture.ruled and not analysis.picture.grid and not value.degrees:  # it is likely to be handwritten
        return True
    # A glyph may have been passed over, as a ½ is. Sums and angles have none such, and their glyphs often fall apart.
    if not re.search("[-+°]", label.text) and _glyph_count(text, analysis) > len(label.text.replace(" ", "")):
        return True
    # Far from every stroke, 60 cm may have lost the ² of an area.
    stray = value.unit and value.power == 1 and label.placing == channels.BESIDE
    return bool(stray and analysis.stroke_gaps(np.array([label.centre]))[0] > size.real / 2 + 2 * size.imag)


def _glyph_count(text: Text, analysis: PageAnalysis) -> int:
    """How many pieces of ink stand in a row in a level text's box. Characters may touch, so there may be more."""
    ink = analysis.free_ink
    columns = np.unique(ink[text.label.gap(ink) == 0].real)
    return int((np.diff(columns) > tuning.GLYPH_GAP).sum()) + 1 if text.way == 1 else 0


def _reread(text: Text, analysis: PageAnalysis) -> Text:
    """Ask the general recogniser, which knows commas, vulgar fractions and handwriting, but few geometric signs."""
    label, ink = text.label, analysis.free_ink
    boxes = [(label.centre, _size(text))]
    if text.way == 1 and len(seeds := ink[label.gap(ink) == 0]):  # the detector's box may clip the text
        low, high = bounds(_row(seeds, ink, 1))
        boxes.insert(0, ((low + high) / 2, high - low + 1 + 1j))
    # It is fickle about its margins, so it reads twice, and two readings that differ are rivals.
    found: dict[str, float] = {}
    for (centre, size), margin in zip((boxes[0], boxes[-1]), tuning.REREAD_MARGINS, strict=True):
        image, box = _upright(centre, size, text.way, analysis)
        half = box.size / 2 + margin * box.size.imag
        low, high = box.centre - half, box.centre + half
        read = read_line(image := image.crop((low.real, low.imag, high.real, high.imag)))
        second = _in_our_spelling(_with_space(read, image, box.size.imag))
        least = tuning.VULGAR_CHANCE if "_" in second else tuning.SECOND_LOOK_CHANCE
        if value_of(second) and re.fullmatch(r"[^/]*\d[^/]*(?:/[^/]+)?", second) and read.weakest > least:
            found[second] = max(read.weakest, found.get(second, 0))
        elif _VULGAR.search(read.text):
            label = replace(label, text=_ILLEGIBLE)
    if found := {each: found[each] for each in found if "_" in each} or found:
        best = max(found, key=found.__getitem__)
        label = replace(label, text=best, legibility=found[best])
        return text._replace(label=label, transcriptions=dict.fromkeys(found, 0))
    if _SUSPECT.search(label.text) or label != text.label:  # better no value than 1.2 for 1,200, or 712 for 7½
        return text._replace(label=replace(label, text=_ILLEGIBLE), transcriptions={})
    return text


def _with_hooked_one(text: Text, analysis: PageAnalysis) -> Text:
    """A handwritten 1 with a hook reads as a 7. Both are kept, since the figure's proportions can tell them apart."""
    is_unsure = analysis.picture.ruled or text.label.legibility < tuning.DOUBTFUL_CHANCE
    if not is_unsure or "7" not in text.label.text:
        return text
    rival = text.label.text.replace("7", "1", 1)
    return text._replace(transcriptions=text.transcriptions | {rival: text.transcriptions.get(rival, tuning.TWIN_COST)})


def _with_space(read: PrintedText, image: Image.Image, height: float) -> str:
    """Both recognisers drop the space in 6 1/2, so it is measured. With none to be seen, 61/2 is refused."""
    if not (found := re.search(r"\d[1-9](?=/\d)", read.text)):
        return read.text
    index = len(read.text[: found.start()].replace(" ", ""))
    before = np.asarray(image.convert("L"), int)[:, : round(read.places[index + 2])]  # as far as the slash
    blank = (np.diff(np.flatnonzero(before.min(0) < np.median(before) - tuning.INK_STEP)).max(initial=1) - 1) / height
    proper = int(found[0][1]) < int(read.text[found.end() + 1])
    joint = " " if blank > tuning.SPACE else "?" * proper
    return read.text[: found.start() + 1] + joint + read.text[found.start() + 1 :]


def _in_our_spelling(printed: str) -> str:
    """`7½ in` gives `7_1/2 in`, and `1,200m` gives `1200m`."""
    text = _VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKC", found[1]), printed)
    text = text.replace("⁄", "/").strip()
    for pattern, replacement in _FROM_PRINT:
        text = re.sub(pattern, replacement, text)
    return text
