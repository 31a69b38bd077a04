"""Builds a `Diagram` from a named figure and one hypothesis about its labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, replace

from ...cdl import Call, Points
from ...geometry.diagram import GRID, GRID_SIDE, Diagram
from ...geometry.figure import Figure
from . import channels, tuning
from .analysis import PageAnalysis
from .assignment import MAX_MARGIN, Hypothesis
from .circles import centres, contacts, tangents
from .conventions import conventions
from .coordinates import on_grid
from .evidence import Evidence
from .facts import caption, is_caption, stated
from .labels import Label
from .mentions import Mentions
from .naming import NamedFigure
from .noted_points import coordinates, noted_points
from .shading import shaded
from .values import value_of


@dataclass(frozen=True)
class DiagramBuilder:
    named: NamedFigure
    analysis: PageAnalysis
    mentions: Mentions
    labels: Sequence[Label]
    cost: float  # the naming's, less that of the likeliest naming and hypothesis
    flags: Mapping[str, float]  # those of `Evidence` that hold for the whole pass
    wanted: Set[str]  # the question's labels

    def diagram(self, hypothesis: Hypothesis, **flags: float) -> Diagram:
        """Return the reading in which the labels mean what `hypothesis` says. `flags` go into its evidence."""
        tips, page, grid = self._unused_tips(hypothesis), self.analysis.page, self.analysis.picture.grid
        figure = self.named.figure.without(tips)
        placed = figure.moved(page.scale, page.shift.conjugate())
        captions = list(filter(is_caption, [*self.labels, *self.analysis.notes]))
        facts, unit = stated(hypothesis.assignments, captions, self.named.figure, tips)
        written = list(coordinates(self.analysis.notes, figure))
        looks = [
            *centres(figure, self.named.dotted, self.mentions.circles.keys()),
            *tangents(figure),
            *contacts(figure),
        ]
        assumed = {_sentence(fact): fact for fact in looks if not self._is_named_centre(fact)}
        if grid and (grid.unit or (GRID in self.wanted and not written)) and not facts:
            assumed |= on_grid(placed, grid, self._marked, any_side=GRID_SIDE.name in self.wanted)
        shades = shaded(figure, self.analysis.detection, page)
        return Diagram(
            placed,
            tuple(dict.fromkeys([*facts, *written, *looks, *assumed.values()])),
            unit,
            angles=_names(hypothesis, channels.ANGLE, tips),
            lines=_names(hypothesis, channels.WHOLE_LINE, tips),
            marked=_only_marked(hypothesis),
            shaded=tuple(shades),
            unread=tuple(f"{label.text} in the picture" for label in self._unread(hypothesis)),
            colours={face: colour for face, colour in shades.items() if colour},
            turns=self.analysis.picture.turns,
            cost=self.cost + hypothesis.cost,
            assumptions=(*self._about_the_reading(), *assumed),
            assumed_facts=assumed,
            evidence=asdict(replace(self._evidence(figure, hypothesis), **self.flags, **flags)),
        )

    def by_convention(self, drawn: Diagram, hypothesis: Hypothesis) -> Iterator[Diagram]:
        """Yield the reading with ever more of what pupils take from a drawing added; nothing where that is unsafe.

        A figure with lengths and no angles is a compound shape, and one with no values is measured by its grid. Were a
        value missed, a convention could take its place, so every text must have been read.
        """
        values = [each for each in hypothesis.assignments if each.label.kind == channels.TEXT]
        grid = self.analysis.picture.grid
        if drawn.unread or drawn.evidence["illegible_texts"] or self.named.guessed or self._noted:
            return
        if drawn.evidence["text_score"] < tuning.CONVENTION_CHANCE:
            return
        steps: Iterable[dict[str, Call]] = ()
        if not values and grid and not grid.unit and GRID not in self.wanted:
            steps = [on_grid(drawn.figure, grid, self._marked)]
        elif values and all(each.target.role == channels.SEGMENT for each in values):
            steps = map(dict, conventions(drawn, set(self.mentions.points)))
        for assumed in filter(None, steps):
            drawn = replace(
                drawn,
                facts=(*drawn.facts, *assumed.values()),
                assumptions=(*drawn.assumptions, *assumed),
                assumed_facts={**drawn.assumed_facts, **assumed},
                evidence={**drawn.evidence, "by_convention": 1},
            )
            yield drawn

    def without_facts(self, hypothesis: Hypothesis) -> Diagram:
        """Return the figure and the names in it, with none of the picture's own facts."""
        names = tuple(assignment for assignment in hypothesis.assignments if assignment.is_name)
        drawn = self.diagram(replace(hypothesis, assignments=names), facts_left_out=1)
        facts = tuple(fact for fact in drawn.facts if self._is_named_centre(fact))
        assumptions = (*self._about_the_reading(), "The values and marks in the picture are left out.")
        return replace(drawn, facts=facts, unit=None, assumptions=assumptions, assumed_facts={})

    @property
    def _marked(self) -> frozenset[str]:
        return self.named.dotted.union(self.named.letter_scores)

    @property
    def _noted(self) -> dict[str, Label]:
        return noted_points(self.analysis.notes, self.named.figure)

    def _unread(self, hypothesis: Hypothesis) -> list[Label]:
        notes = [note for note in self.analysis.notes if note not in self._noted.values() and note.size]
        values = [label for label in self._unused(hypothesis) if value_of(label.text)]
        return values + [note for note in notes if not caption(note, self.named.figure)]

    def _unused_tips(self, hypothesis: Hypothesis) -> frozenset[str]:
        used = set(self._noted)
        for target in (assignment.target for assignment in hypothesis.assignments):
            # A line takes two points to name.
            if target.role != channels.WHOLE_LINE or len(set(target.points) - self.named.tips) < 2:
                used.update(target.points)
        return self.named.tips - used

    def _unused(self, hypothesis: Hypothesis) -> list[Label]:
        used = {assignment.label.centre for assignment in hypothesis.assignments}
        used.update(label.centre for label in self.labels if is_caption(label) and caption(label, self.named.figure))
        return [label for label in self.labels if label.centre not in used and label.score > tuning.CLEAR_LABEL]

    def _is_named_centre(self, fact: Call) -> bool:
        """To speak of circle O, with a point O in its middle, is to say that O is its centre."""
        if fact.name != "IsCentreOfCircle":
            return False
        (point,), (circle,) = fact.words
        return circle in self.mentions.circles and point == self.mentions.centres.get(circle, circle)

    def _about_the_reading(self) -> Iterator[str]:
        if turns := self.analysis.picture.turns:
            yield f"The picture is {'upside down' if turns == 2 else 'on its side'}, and was turned upright."
        for name in self.named.guessed:
            yield f"The picture has no letter {name}, so it is taken for a point that has no letter."
        for name in self.named.spares_meant:
            yield f"The picture has no letter {name}, so it is taken for the point that has that spare name."

    def _evidence(self, figure: Figure, hypothesis: Hypothesis) -> Evidence:
        named, used, unused = self.named, hypothesis.assignments, self._unused(hypothesis)
        texts = [label.text for label in unused if label.kind == channels.TEXT and "=" not in label.text]
        return Evidence(
            point_score=min((named.point_scores[p] for p in figure.points), default=1),
            letter_score=min(named.letter_scores.values(), default=1),
            text_score=min((each.legibility for each in (*(a.label for a in used), *self.analysis.notes)), default=1),
            label_score=min((assignment.label.score for assignment in used), default=1),
            assignment_margin=min((assignment.margin for assignment in used), default=MAX_MARGIN),
            unused_values=len(self._unread(hypothesis)),
            unused_marks=sum(label.kind != channels.TEXT for label in unused),
            illegible_texts=sum(not value_of(text) and any(map(str.isdigit, text)) for text in texts),
            letters=len(named.letter_scores),
            unlettered_points=len(figure.points.keys() - named.letter_scores.keys() - set(named.guessed)),
            guessed_points=len(named.guessed),
            missing_points=len(set(self.mentions.points) - figure.points.keys()),
            unexplained_ink=self.analysis.unexplained_ink,
        )


def _sentence(fact: Call) -> str:
    """The assumption behind a tangent, a centre or how two circles lie."""
    if fact.name.endswith("Tangent"):
        return "Circles {} and {} look as if they touch, and are taken to.".format(*(name for (name,) in fact.words))
    first, (circle,) = "".join(fact.words[0]), fact.words[1]
    if fact.name == "IsTangentOfCircle":
        return f"{first} looks tangent to circle {circle}, and is taken to be."
    return f"{first} is drawn in the middle of circle {circle}, and is taken to be its centre."


def _only_marked(hypothesis: Hypothesis) -> tuple[Points, ...]:
    """The angles that have an arc, and no text."""
    angles = [each for each in hypothesis.assignments if each.target.role == channels.ANGLE]
    labelled = {each.target.points for each in angles if each.label.kind == channels.TEXT}
    arced = [each.target.points for each in angles if each.label.kind == channels.ANGLE_ARC]
    return tuple(angle for angle in arced if angle not in labelled)


def _names(hypothesis: Hypothesis, role: int, tips: frozenset[str]) -> dict[str, Points]:
    """The angles, or the lines, that the picture names."""
    named = [each for each in hypothesis.assignments if each.is_name and each.target.role == role]
    return {each.label.text: tuple(p for p in each.target.points if p not in tips) for each in named}
