"""Reads the texts that the detector has found."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from itertools import product
from statistics import median

import numpy as np
from PIL import Image

from ...answers.units import unit_of
from . import channels, tuning
from .analysis import PageAnalysis
from .fractions import pieces
from .labels import Label, bounds
from .leaders import followed
from .recogniser import TextRecogniser, Transcriptions, chance, strip, transcribe
from .rereading import Text, with_second_looks
from .values import value_of

_LOOKALIKES = str.maketrans("CKPSUVWXYZ", "ckpsuvwxyz")
_NO_CAPITAL = re.compile("[abdefghlmnqrt][1-4]?")  # small letters that look like none
_UNKNOWN = re.compile(r"(?<![a-z ])[a-z](?![a-z])")
_TIGHT_UNIT = re.compile(r"(?<=\d)(?=(?:[cdkm]m|ft|in|yd)[.²]?$)")
_METRES = re.compile(r"((?:[a-z]=)?[\d.]+) ?m")
_M = re.compile(r"(?<![cdkm])m(?![im²])")
_LIKE_X = {"a", "z"}
_TWINS = {"1": "l", "l": "1", "I": "1"}


def read_labels(
    analysis: PageAnalysis, recogniser: TextRecogniser, wanted: Set[str] = frozenset()
) -> dict[Label, Transcriptions]:
    """Return the labels, in the pixels of the page, each with its transcriptions. A mark has only the empty one.

    `wanted` holds the question's unknowns.
    """
    image, detection, (scale, shift) = analysis.picture.image, analysis.detection, analysis.to_image
    letters = list(zip(detection.letter_positions.tolist(), detection.letter_scores.tolist(), strict=True))
    boxes = [
        box
        for box in detection.texts
        if not any(score > box.score and abs(z - box.centre) < tuning.SAME_SPOT for z, score in letters)
    ]
    doubted = _at_loose_ends(analysis, boxes)
    boxes = followed(analysis, boxes) + doubted
    labels = {label: {"": 0.0} for label in detection.marks}
    usual = min((box.size.imag for box in boxes), default=0)
    for box in sorted(boxes, key=lambda box: -box.score):
        stacked = (
            box.size.real < tuning.FRACTION_WIDTH * box.size.imag or box.size.imag > tuning.FRACTION_TALLER * usual
        )
        if stacked and box in boxes and (fraction := _fraction(image, box.moved(scale, shift), recogniser)):
            whole = fraction[0].moved(1 / scale, -shift / scale)
            labels[whole] = fraction[1]
            boxes = [other for other in boxes if whole.gap(other.centre) and other != box]
    texts = [
        text
        for box, text in zip(boxes, read_level(boxes, analysis, recogniser), strict=True)
        if box not in doubted or _NO_CAPITAL.fullmatch(text.label.text)
    ]
    if analysis.picture.grid and analysis.picture.grid.unit:  # what is left of the axes' ticks, numbers and names
        return {text.label: text.transcriptions for text in texts if re.search("°| ", text.label.text)}
    texts = _with_lookalikes(_with_metres(with_second_looks(texts, list(labels), analysis, recogniser), wanted), wanted)
    return labels | {text.label: text.transcriptions for text in texts if text.label.text}


def read_level(boxes: list[Label], analysis: PageAnalysis, recogniser: TextRecogniser) -> Iterator[Text]:
    """Read each box as a level text. One that clips 2x+7 gives x+7, so each is read with more room as well."""
    if not boxes:
        return
    views = [replace(box, size=box.size + room * box.size.imag) for box in boxes for room in (0, tuning.ROOMY_BOX)]
    views = [view.moved(*analysis.to_image) for view in views]
    columns = recogniser.columns([strip(analysis.picture.image, view.centre, view.size) for view in views])
    for box, tight, roomy in zip(boxes, columns[::2], columns[1::2], strict=True):
        both = [transcribe(tight), transcribe(roomy)]
        best = next(iter(transcriptions := _merged(both)))
        if best in _TWINS:
            transcriptions.setdefault(_TWINS[best], tuning.TWIN_COST)
        legibility = sum(
            chance(view, text)
            for view, texts in zip((tight, roomy), both, strict=True)
            for text in texts
            if _folded(text) == best
        )
        transcriptions.pop("", None)
        yield Text(replace(box, text=best, legibility=min(legibility / 2, 1)), transcriptions)


def with_areas(labels: Mapping[Label, Transcriptions], analysis: PageAnalysis) -> dict[Label, Transcriptions]:
    """The labels, where the question says that numbers give areas: those well inside the figure are in square units."""
    low, high = bounds(analysis.tracing.points)
    figure, found = Label(channels.TEXT, (low + high) / 2, high - low, low), {}
    for label, transcriptions in labels.items():
        value = value_of(label.text)
        if value and not value.degrees and not value.unit and not figure.gap(label.centre):
            found[replace(label, text=f"{label.text} units²")] = {f"{label.text} units²": 0.0}
        else:
            found[label] = transcriptions
    return found


def _with_metres(texts: list[Text], wanted: Set[str]) -> list[Text]:
    """5m is 5 metres, and not 5 times m, unless the question or another text has an unknown m."""
    with_m = [text for text in texts if _M.search(text.label.text)]
    if "m" in wanted or any("m" in _UNKNOWN.findall(_METRES.sub("", text.label.text)) for text in with_m):
        return texts
    return [
        text._replace(
            label=replace(text.label, text=_METRES.sub(r"\1 m", text.label.text)),
            transcriptions={_METRES.sub(r"\1 m", each): cost for each, cost in reversed(text.transcriptions.items())},
        )
        if text in with_m
        else text
        for text in texts
    ]


def _with_lookalikes(texts: list[Text], wanted: Set[str]) -> list[Text]:
    """TeX's italic x reads as a or z. It is taken for x where the question wants x, and that is the only unknown."""
    seen = {letter for text in texts if value_of(text.label.text) for letter in _UNKNOWN.findall(text.label.text)}
    if "x" not in wanted or not seen - {"x"} <= _LIKE_X or len(seen - {"x"}) != 1 or seen & wanted - {"x"}:
        return texts
    if "x" in seen and not all("x" in "".join(text.transcriptions) for text in texts if _LIKE_X & {*text.label.text}):
        return texts
    return [
        text._replace(
            label=replace(text.label, text=mended, legibility=min(text.label.legibility, tuning.LOOKALIKE_CHANCE)),
            transcriptions={mended: 0},
        )
        if (mended := _UNKNOWN.sub("x", text.label.text)) != text.label.text
        and value_of(text.label.text)
        and (len(mended) > 1 or mended in text.transcriptions)  # a lone a may well be one
        else text
        for text in texts
    ]


def _fraction(image: Image.Image, text: Label, recogniser: TextRecogniser) -> tuple[Label, Transcriptions] | None:
    """A stacked fraction and its transcriptions. The detector's box may hold only half of it: 7, for 5/7."""
    if not (found := pieces(image, text)):
        return None
    parts = [part for part in found if part]
    read = dict(zip(parts, recogniser([strip(image, part.centre, part.size) for part in parts]), strict=True))
    transcriptions = {}
    for choice in product(*(read[part].items() if part else [("", 0.0)] for part in found)):
        (over, under, before, after), costs = zip(*choice, strict=True)
        if over.isdecimal() and under.isdecimal():
            joints = "_" * before[-1:].isdecimal(), " " * bool(unit_of(after.rstrip(".")))
            transcriptions[f"{before}{joints[0]}{over}/{under}{joints[1]}{after}"] = sum(costs)
    low, high = _box(parts)
    if text.size.real > (high - low).real + text.size.imag / 2 or not any(map(value_of, transcriptions)):
        # The fraction is part of a longer text, such as 6y+½x, which is legible only as a whole.
        low, high = _box([*parts, text])
        (whole,) = recogniser([strip(image, (low + high) / 2, high - low)])
        transcriptions = {text: cost for text, cost in whole.items() if "/" in text}
    centre = (low + high) / 2
    if not transcriptions:
        return None
    transcriptions = _merged([transcriptions])
    tip = text.tip if text.placing == channels.LEADER else centre
    return replace(
        text, centre=centre, size=high - low, tip=tip, text=next(iter(transcriptions)), score=tuning.FRACTION_SCORE
    ), transcriptions


def _box(parts: list[Label]) -> tuple[complex, complex]:
    return bounds(np.array([part.centre + way * part.size for part in parts for way in (-0.5, 0.5)]))


def _at_loose_ends(analysis: PageAnalysis, texts: list[Label]) -> list[Label]:
    """The letters that stand where a line leads to nothing. Seen closer, some are the line's name."""
    tracing, found = analysis.tracing, []
    strokes = Counter(p for stroke in tracing.lines + [circle.points for circle in tracing.circles] for p in stroke)
    ends = tracing.points[[p for line in tracing.lines for p in (line[0], line[-1]) if strokes[p] == 1]]
    height = 1.1 * median(text.size.imag for text in texts) if texts else 13
    for z in analysis.detection.printed.tolist() if len(ends) else ():
        if abs(ends - z).min() < 2 * height and all(text.gap(z) for text in texts):
            found.append(Label(channels.TEXT, z, height * (0.8 + 1j), z, score=0.5))
    return found


def _folded(text: str) -> str:
    """Alone in its strip, an x is an X. The detector has seen that it is no point's letter. 5cm is 5 cm."""
    name, equals, value = text.rpartition("=")
    return name + equals + _TIGHT_UNIT.sub(" ", value.translate(_LOOKALIKES))


def _merged(views: list[Transcriptions]) -> Transcriptions:
    """The transcriptions from several views of a text, with their costs over the best, which comes first."""
    odds: defaultdict[str, float] = defaultdict(float)
    for text, cost in (item for view in views for item in view.items()):
        odds[_folded(text)] += math.exp(-cost) + 1e-30
    ranked = sorted(odds, key=lambda text: -odds[text])
    return {text: math.log(odds[ranked[0]] / odds[text]) for text in ranked}
