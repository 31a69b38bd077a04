"""Labels a picture of FormalGeo7k by fitting its gold CDL to it. A fit is kept only if it lands on ink."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from ...cdl import Call
from ...interpreter.diagram import maps
from ...interpreter.diagram.look import Look
from ...interpreter.diagram.naming import Mentions, Namer, Naming
from ...interpreter.diagram.picture import load_picture
from ...interpreter.diagram.reader import DiagramReader
from .ink import Ink
from .scene import Scene
from .truth import Label, Truth

_ZOOMS = (1.15, 1.45, 0.85)
_SLACK = 3.0  # in the page's pixels


def fit(construction: Sequence[Call], image: Image.Image, reader: DiagramReader) -> Truth | None:
    """The reader says where the letters and strokes might be, and the CDL says which are right."""
    runs = [s.words[0] for s in construction if s.name == "Collinear"]
    edges = [edge for s in construction if s.name == "Shape" for edge in s.words if len(edge) == 2]
    runs += {frozenset(e): e for e in edges if not any(set(e) <= set(run) for run in runs)}.values()
    rims = [s.words[1] if len(s.words) > 1 else () for s in construction if s.name == "Cocircular"]
    points = sorted({p for run in runs + rims for p in run})
    mentions = Mentions(points, {}, {}, {frozenset(pair) for run in runs for pair in itertools.pairwise(run)})
    picture, ink = load_picture(image), Ink(np.asarray(image))
    for zoom in _ZOOMS:
        look = reader.look(picture, zoom)
        if look.is_diagram:
            naming = Namer(look.seen, look.tracing, mentions).namings()[0]
            if len(naming.places) == len(points) and (scene := _scene(look, naming, runs, rims, ink)):
                return _lettered(look, naming, scene)
    return None


def _scene(
    look: Look, naming: Naming, runs: Sequence[Sequence[str]], rims: Sequence[Sequence[str]], ink: Ink
) -> Scene | None:
    page, tracing = look.page, look.tracing
    at, slack = (tracing.points * page.scale + page.shift).tolist(), _SLACK * page.scale
    lines = [_trimmed(line, look, naming) for line in tracing.lines]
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
    circles = [(ring.centre * page.scale + page.shift, ring.radius * page.scale) for ring in tracing.rings]
    for rim in rims:
        if not any(all(abs(abs(at[naming.places[p]] - c) - r) < 1.5 * slack for p in rim) for c, r in circles):
            return None
    sweeps = [sweep for circle in circles for sweep in ink.sweeps(*circle)]
    named = {name: at[p] for name, p in naming.places.items()}
    scene = Scene(0, named, [(at[line[0]], at[line[-1]]) for line in lines], sweeps, slack=slack)
    for z in [end for segment in scene.segments for end in segment]:
        scene.add_point(z, 2 * slack)
    scene.add_crossings(2 * slack)
    for centre, _ in circles:
        if ink.at(np.array([centre]))[0]:
            scene.add_point(centre, 3 * slack)
    return scene if len(circles) == len(rims) and _explains(look, scene) else None


def _trimmed(line: list[int], look: Look, naming: Naming) -> list[int]:
    """A line less any end that has run on into a letter."""
    letters, points = look.seen.labels[look.seen.label_scores > 0.3], look.tracing.points
    lost = [p for p in (line[0], line[-1]) if np.abs(letters - points[p]).min(initial=99) < 10]
    return [p for p in line if p not in lost or p in naming.places.values()]


def _explains(look: Look, scene: Scene) -> bool:
    """Whether hardly any straight stroke that the network sees is missing from the labels."""
    ys, xs = np.nonzero(look.seen.lines > 0.5)
    lit = (xs + 0.5 + 1j * (ys + 0.5)) * maps.FINE_STRIDE * look.page.scale + look.page.shift
    for a, b in scene.segments:
        placed = (lit - a) / (b - a or 1)
        lit = lit[np.abs((placed - placed.real.clip(0, 1)) * (b - a)) > 1.5 * scene.slack]
    return len(lit) < 4


def _lettered(look: Look, naming: Naming, scene: Scene) -> Truth:
    seen, page, truth = look.seen, look.page, Truth(scene, unknown=("dots", "shades", "signs"))
    points = np.array(scene.points)
    others = {label for label in np.flatnonzero(seen.label_scores > 0.3).tolist() if label not in naming.labels}
    for label in [*naming.labels, *others]:
        centre, target = (complex(z[label] * page.scale + page.shift) for z in (seen.labels, seen.targets))
        point = complex(points[np.abs(points - target).argmin()])
        name = naming.labels[label] if label in naming.labels else maps.LETTERS[seen.letters[label].argmax()]
        point = scene.named[name] if label in naming.labels else point
        truth.labels.append(Label(centre, 0j, name[0], maps.SUFFIXES[seen.suffixes[label].argmax()], point))
    doubtful = any(seen.label_scores[label] < 0.6 or seen.letters[label].max() < -0.1 for label in others)
    if doubtful or naming.guessed or len({label.letter for label in truth.labels}) < len(truth.labels):
        truth.labels = truth.labels[: len(naming.labels)]
        truth.unknown += ("letters",)
    return truth
