"""Labels a picture of FormalGeo7k by fitting its gold CDL to it. A fit is kept only if it lands on ink."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from ...cdl import Call
from ...generation.rendering.ground_truth import GroundTruth, PointLetter
from ...generation.rendering.page_geometry import PageGeometry
from ...interpreter.diagram import channels
from ...interpreter.diagram.analysis import PageAnalysis
from ...interpreter.diagram.mentions import Mentions
from ...interpreter.diagram.naming import Naming, PointNamer
from ...interpreter.diagram.picture import load_picture
from ...interpreter.diagram.reader import DiagramReader
from .ink import Ink

_ZOOMS = (1.15, 1.45, 0.85)
_SLACK = 3.0  # in the page's pixels


def fit(construction: Sequence[Call], image: Image.Image, reader: DiagramReader) -> GroundTruth | None:
    """The reader says where the letters and strokes might be, and the CDL says which are right."""
    runs = [s.words[0] for s in construction if s.name == "Collinear"]
    edges = [edge for s in construction if s.name == "Shape" for edge in s.words if len(edge) == 2]
    runs += {frozenset(e): e for e in edges if not any(set(e) <= set(run) for run in runs)}.values()
    rims = [s.words[1] if len(s.words) > 1 else () for s in construction if s.name == "Cocircular"]
    points = sorted({p for run in runs + rims for p in run})
    mentions = Mentions(points, {}, {}, {frozenset(pair) for run in runs for pair in itertools.pairwise(run)})
    picture, ink = load_picture(image), Ink(np.asarray(image))
    for zoom in _ZOOMS:
        analysis = reader.analyse(picture, zoom)
        if analysis.is_diagram:
            naming = PointNamer(analysis.detection, analysis.tracing, mentions).namings()[0]
            if len(naming.places) == len(points) and (geometry := _geometry(analysis, naming, runs, rims, ink)):
                return _lettered(analysis, naming, geometry)
    return None


def _geometry(
    analysis: PageAnalysis, naming: Naming, runs: Sequence[Sequence[str]], rims: Sequence[Sequence[str]], ink: Ink
) -> PageGeometry | None:
    page, tracing = analysis.page, analysis.tracing
    at, slack = (tracing.points * page.scale + page.shift).tolist(), _SLACK * page.scale
    lines = [_trimmed(line, analysis, naming) for line in tracing.lines]
    lines = [line for line in lines if len(line) > 1 and ink.along(at[line[0]], at[line[-1]]) > 0.8]
    for run in ([naming.places[p] for p in run] for run in runs):
        a, b = at[run[0]], at[run[-1]]
        placed = [(at[p] - a) / (b - a or 1) for p in run]
        crooked = any(abs(w.imag * (b - a)) > slack or w.real > v.real for w, v in itertools.pairwise(placed))
        dashed = any(set(run) <= set(line) for line in tracing.lines)
        if crooked or ink.along(a, b) < (0.45 if dashed else 0.9):
            return None
        if not any(set(run) <= set(line) for line in lines):
            lines = [line for line in lines if len(set(line) & set(run)) < 2] + [run]
    circles = [(each.centre * page.scale + page.shift, each.radius * page.scale) for each in tracing.circles]
    for rim in rims:
        if not any(all(abs(abs(at[naming.places[p]] - c) - r) < 1.5 * slack for p in rim) for c, r in circles):
            return None
    sweeps = [sweep for circle in circles for sweep in ink.sweeps(*circle)]
    named = {name: at[p] for name, p in naming.places.items()}
    geometry = PageGeometry(0j, named, [(at[line[0]], at[line[-1]]) for line in lines], sweeps, slack=slack)
    for z in [end for segment in geometry.segments for end in segment]:
        geometry.add_point(z, 2 * slack)
    geometry.add_crossings(2 * slack)
    for centre, _ in circles:
        if ink.at(np.array([centre]))[0]:
            geometry.add_point(centre, 3 * slack)
    return geometry if len(circles) == len(rims) and _explains(analysis, geometry) else None


def _trimmed(line: list[int], analysis: PageAnalysis, naming: Naming) -> list[int]:
    """A line less any end that has run on into a letter."""
    letters, points = (
        analysis.detection.letter_positions[analysis.detection.letter_scores > 0.3],
        analysis.tracing.points,
    )
    lost = [p for p in (line[0], line[-1]) if np.abs(letters - points[p]).min(initial=99) < 10]
    return [p for p in line if p not in lost or p in naming.places.values()]


def _explains(analysis: PageAnalysis, geometry: PageGeometry) -> bool:
    """Whether hardly any straight stroke that the network sees is missing from the labels."""
    ys, xs = np.nonzero(analysis.detection.lines > 0.5)
    lit = (xs + 0.5 + 1j * (ys + 0.5)) * channels.FINE_STRIDE * analysis.page.scale + analysis.page.shift
    for a, b in geometry.segments:
        placed = (lit - a) / (b - a or 1)
        lit = lit[np.abs((placed - placed.real.clip(0, 1)) * (b - a)) > 1.5 * geometry.slack]
    return len(lit) < 4


def _lettered(analysis: PageAnalysis, naming: Naming, geometry: PageGeometry) -> GroundTruth:
    detection, page, truth = (
        analysis.detection,
        analysis.page,
        GroundTruth(geometry, unknown=("dots", "shades", "labels")),
    )
    points = np.array(geometry.points)
    others = {
        letter for letter in np.flatnonzero(detection.letter_scores > 0.3).tolist() if letter not in naming.letters
    }
    for letter in [*naming.letters, *others]:
        centre, target = (
            complex(z[letter] * page.scale + page.shift) for z in (detection.letter_positions, detection.targets)
        )
        point = complex(points[np.abs(points - target).argmin()])
        name = (
            naming.letters[letter]
            if letter in naming.letters
            else channels.LETTERS[detection.letter_logps[letter].argmax()]
        )
        point = geometry.named[name] if letter in naming.letters else point
        truth.letters.append(
            PointLetter(centre, 0j, name[0], channels.SUFFIXES[detection.suffix_logps[letter].argmax()], point)
        )
    doubtful = any(
        detection.letter_scores[letter] < 0.6 or detection.letter_logps[letter].max() < -0.1 for letter in others
    )
    if doubtful or naming.guessed or len({letter.capital for letter in truth.letters}) < len(truth.letters):
        truth.letters = truth.letters[: len(naming.letters)]
        truth.unknown += ("letters",)
    return truth
