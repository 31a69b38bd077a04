"""Reads a diagram, in as many ways as are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image

from ...cdl import Call
from ...errors import NoDiagramError
from ...geometry.diagram import AREAS, Diagram
from . import tuning
from .analysis import PageAnalysis
from .arrows import without_arrows
from .assignment import LabelAssigner
from .builder import DiagramBuilder
from .coordinates import may_have_axes, without_axes
from .detector import Detector
from .labels import Label
from .loose_lines import without_dimension_lines
from .mentions import Mentions
from .models import ASSIGNMENT_FILE, SHIPPED, TEXT_FILE
from .naming import Naming, PointNamer
from .noted_points import with_notes
from .notes import may_have_notes, without_notes
from .picture import Picture, Source, load_picture, open_picture, page_side, prepared, source_name, square_side
from .recogniser import TextRecogniser, Transcriptions
from .texts import read_labels, with_areas
from .tracing import trace
from .upright import legibility, turns_to_try


@dataclass
class Look:
    """A picture, with what the networks have made of it so far. To read it against another question is then cheap."""

    source: Source
    first: PageAnalysis | None = None
    passes: dict[float, PageAnalysis] = field(default_factory=dict)  # by zoom
    labels: dict[tuple[float, frozenset[str]], dict[Label, Transcriptions]] = field(default_factory=dict)


class DiagramReader:
    """The three networks, and the steps between them. `model` is a `reader.onnx` with the other two beside it."""

    def __init__(self, model: Path | str | None = None) -> None:
        model = Path(model or SHIPPED)
        self._detect = Detector(model)
        self.recogniser = TextRecogniser(model.with_name(TEXT_FILE))
        self._assign = LabelAssigner(model.with_name(ASSIGNMENT_FILE))

    def read(
        self, source: Source | Look, statements: Sequence[Call], labels: Set[str] = frozenset()
    ) -> Iterator[list[Diagram]]:
        """Yield groups of readings of a picture, the likeliest group first. Those in a group are of like weight.

        `statements` are the question's, and help to name the points. `labels` holds its unknowns and its names for
        angles and lines. A later group is computed only when it is asked for. Raises `NoDiagramError` if the picture
        holds no diagram.

            diagram = next(DiagramReader().read("diagram.png", []))[0]
            print(*diagram.facts)  # Equal(MeasureOfAngle(DAB),70) IsCentreOfCircle(O,O)
        """
        mentions = Mentions.of(statements)
        look = source if isinstance(source, Look) else Look(source)
        if look.first is None:
            look.first, look.labels[1, frozenset(labels)] = self._upright(
                open_picture(look.source), source_name(look.source), mentions, labels
            )
        first = look.passes[1] = look.first
        unsure, sure = None, False
        for zoom in tuning.ZOOMS if len(first.tracing.points) < tuning.CROWDED_POINTS else (1,):
            analysis = look.passes[zoom] = look.passes.get(zoom) or self.analyse(first.picture, zoom)
            if not analysis.is_diagram:
                continue
            namer = PointNamer(analysis.detection, analysis.tracing, mentions)
            if (found := look.labels.get(key := (zoom, frozenset(labels)))) is None:
                found = look.labels[key] = read_labels(analysis, self.recogniser, labels)
            flags = {"other_zoom": float(zoom != 1), "turned": float(analysis.picture.turns != 0)}
            best, *others = namer.namings()
            rivals = [best, *(naming for naming in others if naming.cost < best.cost + tuning.RIVAL_COST)]
            if len(rivals) <= tuning.MAX_RIVALS and len(best.guessed) <= tuning.MAX_GUESSED_POINTS:
                yield from self._groups(analysis, namer, rivals, found, labels, flags, likeliest_only=sure)
                sure = True
            elif unsure is None:
                unsure = next(
                    self._groups(analysis, namer, [best.without_guesses()], found, labels, flags | {"unsure_naming": 1})
                )
        if not sure:
            if unsure is None:
                raise _no_diagram(first.picture)
            yield unsure

    def letters(self, source: Source) -> frozenset[str]:
        """Return the capitals that a picture's points plainly have. Raises `NoDiagramError` if it holds no diagram."""
        analysis = self._first_pass(load_picture(source))
        if not analysis.is_diagram:
            raise _no_diagram(analysis.picture)
        return analysis.detection.capitals

    def analyse(self, picture: Picture, zoom: float = 1) -> PageAnalysis:
        """Run the detector on a picture, at `zoom` times the usual size, and trace its lines and circles."""
        page = picture.page(page_side(picture.side) * zoom)
        detection = self._detect(page.pixels)
        tracing = without_dimension_lines(trace(detection, page.pixels), detection)
        return with_notes(PageAnalysis(picture, page, detection, tracing))

    def _upright(
        self, opened: Image.Image, name: str, mentions: Mentions, wanted: Set[str]
    ) -> tuple[PageAnalysis, dict[Label, Transcriptions]]:
        """The first pass and its labels, of the picture turned whichever way up it reads best."""
        first = self._first_pass(prepared(opened, name))
        if not first.is_diagram:
            return first, {}
        labels = read_labels(first, self.recogniser, wanted)
        if may_have_notes(labels, first) and (plain := without_notes(first)):
            return (first := self._first_pass(plain)), read_labels(first, self.recogniser, wanted)
        lacking = {point[0] for point in mentions.points} - first.detection.capitals
        turned = [
            self._first_pass(replace(prepared(opened.rotate(90 * turns, expand=True), name), turns=turns))
            for turns in turns_to_try(first, labels, letters_lacking=len(lacking) > 1)
        ]
        if scores := [legibility(each, self.recogniser) * each.is_diagram for each in turned]:
            least = max(legibility(first, self.recogniser) + tuning.TURN_MARGIN, tuning.MIN_TURNED_LEGIBILITY)
            if max(scores) > least:
                best = turned[scores.index(max(scores))]
                return best, read_labels(best, self.recogniser, wanted)
        return first, labels

    def _first_pass(self, picture: Picture) -> PageAnalysis:
        """Analyse the diagram alone: without axes or dimension arrows, and cut out from any question or caption."""
        analysis = self.analyse(picture)
        if not analysis.is_diagram:
            return analysis
        if may_have_axes(analysis) and (plain := without_axes(analysis, read_labels(analysis, self.recogniser))):
            return self.analyse(plain)
        if plain := without_arrows(analysis):
            analysis = self.analyse(picture := plain)
        if not analysis.is_diagram:
            return analysis
        low, high = analysis.extent()
        if square_side((high - low).real, (high - low).imag) > tuning.MIN_FIGURE_SHARE * picture.side * picture.scale:
            return analysis
        return self.analyse(picture.around(low, high))

    def _groups(
        self,
        analysis: PageAnalysis,
        namer: PointNamer,
        namings: list[Naming],
        labels: Mapping[Label, Transcriptions],
        wanted: Set[str],
        flags: dict[str, float],
        likeliest_only: bool = False,
    ) -> Iterator[list[Diagram]]:
        """Yield the likeliest assignments, then those with conventions, the next likeliest, and the bare figure."""
        labels = with_areas(labels, analysis) if AREAS in wanted else labels
        figures = [namer.figure(naming) for naming in namings]
        ranked = [self._assign(named, labels, analysis, wanted) for named in figures]
        least = min(naming.cost + hypotheses[0].cost for naming, hypotheses in zip(namings, ranked, strict=True))
        builders = [
            DiagramBuilder(named, analysis, namer.mentions, list(labels), naming.cost - least, flags, wanted)
            for naming, named in zip(namings, figures, strict=True)
        ]
        likely, later = [], []
        for builder, (best, *others) in zip(builders, ranked, strict=True):
            likely.append((builder, best))
            for other in others[: tuning.MAX_RIVALS]:
                # To leave a label unread is no rival to reading it, only a way out if it does not fit.
                if other.cost > best.cost + tuning.RIVAL_COST or set(other.assignments) < set(best.assignments):
                    later.append((builder, other))
                else:
                    likely.append((builder, other))
        yield (diagrams := [builder.diagram(hypothesis) for builder, hypothesis in likely])
        conventional = [
            builder.by_convention(drawn, each) for (builder, each), drawn in zip(likely, diagrams, strict=True)
        ]
        for first in conventional[0]:
            yield [first, *filter(None, (next(rival, None) for rival in conventional[1:]))]
        if likeliest_only:  # a second pass is a long shot already, and its unlikely readings only cost time
            return
        if later:  # with the likely ones, so that these count only where no figure fits those
            yield diagrams + [builder.diagram(other, later_assignment=1) for builder, other in later]
        yield [builder.without_facts(hypotheses[0]) for builder, hypotheses in zip(builders, ranked, strict=True)]


def _no_diagram(picture: Picture) -> NoDiagramError:
    return NoDiagramError(f"{picture.name}: no diagram was found in the picture")
