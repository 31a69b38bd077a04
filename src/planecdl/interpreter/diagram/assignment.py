"""Assigns each label to the part of the figure that it is about, in as many ways as are likely."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...geometry.figure import Figure
from ...geometry.space import Array
from ..outlines import between
from . import channels, tuning
from .analysis import PageAnalysis
from .dimensions import measured
from .features import LINE_NAME, Features
from .labels import Label, reach
from .models import open_model
from .naming import NamedFigure
from .recogniser import Transcriptions
from .targets import Target, arms, opening, reflex_angles
from .values import value_of

MAX_MARGIN = tuning.HYPOTHESIS_COST + tuning.CLASH_COST
_DEGREES = re.compile(r"(\d+)(\.\d+)?°")
_LENGTH = re.compile(r"(\d+(?:\.\d+)?)(?: [a-z.]+)?")
_ANGLE_NAME = re.compile(r"[1-9]|1\d|20|[αβγδθφ]")


@dataclass(frozen=True)
class Assignment:
    """A label, and the part of the figure that it is about."""

    label: Label
    target: Target
    margin: float = field(default=MAX_MARGIN, compare=False)  # in nats, over any other use of the label

    @property
    def is_name(self) -> bool:
        """Whether it names an angle or a line, and so says nothing of its size."""
        pattern = {channels.ANGLE: _ANGLE_NAME, channels.WHOLE_LINE: LINE_NAME}.get(self.target.role)
        return bool(pattern and pattern.fullmatch(self.label.text))

    @property
    def makes_sense(self) -> bool:
        """Degrees measure no segment, and centimetres no angle."""
        if self.label.kind != channels.TEXT or self.target.role == channels.NOTHING or self.is_name:
            return True
        if (value := value_of(self.label.text)) is None or value.power > 1 or self.target.role == channels.WHOLE_LINE:
            return False
        return {channels.SEGMENT: not value.degrees, channels.ANGLE: not value.unit}.get(self.target.role, True)

    def clashes(self, other: Assignment) -> bool:
        """Whether the two give one thing two values or marks of a kind, or two things one name."""
        kinds = {self.label.kind, other.label.kind}
        if self.is_name != other.is_name or (len(kinds) > 1 and kinds != {channels.TEXT, channels.RIGHT_ANGLE}):
            return False
        one_name = self.is_name and self.label.text == other.label.text
        return one_name or (self.target == other.target and self.label.kind != channels.PARALLEL)


@dataclass(frozen=True)
class Hypothesis:
    """One way to read all the labels. Those that it takes for nothing have no assignment."""

    cost: float = 0.0
    assignments: tuple[Assignment, ...] = ()

    def extended(self, cost: float, assignment: Assignment | None) -> Hypothesis:
        if assignment is None:
            return replace(self, cost=self.cost + cost)
        clash = tuning.CLASH_COST * any(map(assignment.clashes, self.assignments))
        return Hypothesis(self.cost + cost + clash, (*self.assignments, assignment))


class _Option(NamedTuple):
    cost: float
    assignment: Assignment | None  # None where the label is about nothing, or is no label


class LabelAssigner:
    """A beam search over the assignment network's scores."""

    def __init__(self, model: Path) -> None:
        self._session = open_model(model, ["options"])

    def __call__(
        self, named: NamedFigure, labels: Mapping[Label, Transcriptions], analysis: PageAnalysis, wanted: Set[str]
    ) -> list[Hypothesis]:
        """Return the likely hypotheses, cheapest first. `wanted` holds the names and unknowns of the question."""
        if not labels:
            return [Hypothesis()]
        features, costs = Features(named.figure, list(labels)), _Costs(named.figure, named.tips, analysis, wanted)
        targets, rows = zip(*map(features.of, labels), strict=True)
        scores = self._session.run(None, {"clues": np.stack(rows)})[0].tolist()
        beam = [Hypothesis()]
        for (label, transcriptions), near, score in zip(labels.items(), targets, scores, strict=True):
            options = costs.options(label, transcriptions, near, score)
            grown = [hypothesis.extended(*option) for option in options for hypothesis in beam]
            beam = sorted(grown, key=lambda hypothesis: hypothesis.cost)[: tuning.ASSIGNMENT_BEAM]
        beam = [
            replace(each, cost=each.cost + costs.unevenness(each) + costs.nesting(each) + costs.numbering(each))
            for each in beam
        ]
        beam.sort(key=lambda hypothesis: hypothesis.cost)
        return [hypothesis for hypothesis in beam if hypothesis.cost < beam[0].cost + tuning.HYPOTHESIS_COST]


@dataclass(frozen=True)
class _Costs:
    """Weighs what the assignment network cannot see: how a label looks, the ink beside it, and the question."""

    figure: Figure
    tips: frozenset[str]
    analysis: PageAnalysis
    wanted: Set[str]

    @cached_property
    def _reflex_angles(self) -> list[Target]:
        return reflex_angles(self.figure)

    def options(
        self, label: Label, transcriptions: Transcriptions, targets: Sequence[Target], scores: Sequence[float]
    ) -> list[_Option]:
        """What one label may mean, each with its cost over the best."""
        roles = [tuning.ROLE_WEIGHT * max(role, tuning.MIN_ROLE_LOGP) for role in label.roles]
        unreal = tuning.LABEL_SCORE_WEIGHT * math.log(label.score / tuning.EVEN_LABEL_SCORE)
        options = [_Option(min(-scores[0] - roles[channels.NOTHING], unreal), None)]
        scored = list(zip(targets[1:], scores[1:], strict=False))
        if label.kind == channels.TEXT:
            scored = [(target, score - self._misplacement(label, target)) for target, score in scored]
            scored = self._across_its_line(label, scored)
            scored += [(angle, tuning.REFLEX_BONUS) for angle in self._reflex(label)]
            texts = np.array([text.centre for text in self.analysis.detection.texts], complex)
            if "°" not in label.text:
                scored = self._whole_side(label, self._nearer_first(label, scored), texts)
                spanned = self._diameter(label) or measured(
                    label, self.figure, self.tips, self.analysis.loose_ink, texts
                )
                scored += [(spanned, tuning.DIMENSION_BONUS)] if spanned else []
            scored += [(arc, max(scores)) for arc, _ in scored if self._is_arcs_own(label, arc)]
        for text, cost in transcriptions.items():
            for target, score in scored:
                if (
                    score > tuning.MIN_TARGET_LOGP
                    and (
                        each := Assignment(
                            replace(label, text=text, legibility=label.legibility * math.exp(-cost)), target
                        )
                    ).makes_sense
                ):
                    wanted = text in self.wanted and (each.is_name or not text.isdecimal())
                    bonus = tuning.WANTED_BONUS * wanted + tuning.ARC_BONUS * self._is_arced(each)
                    options.append(_Option(cost - score - roles[target.role] + self._off_angle(each) - bonus, each))
        least, second = sorted([option.cost for option in options] + [math.inf])[:2]
        return [
            _Option(cost - least, each and replace(each, margin=min((least, second)[cost == least] - cost, MAX_MARGIN)))
            for cost, each in options
            if cost < least + MAX_MARGIN
        ]

    def _misplacement(self, label: Label, target: Target) -> float:
        """The cost of a text's place, by rules of drawing that the network did not learn."""
        if label.placing != channels.BESIDE:
            return 0
        spot, at = label.centre.conjugate(), self.figure.points
        if target.role == channels.ANGLE:  # a value just inside a circle is its arc's, and not that of an angle outside
            vertex, margin = at[target.points[1]], label.size.imag
            rims = [(abs(spot - c.centre), abs(vertex - c.centre), c) for c in self.figure.circles.values()]
            return tuning.CROSSED_RIM_COST * any(
                text < c.radius - margin / 2 and c.radius + margin < apex and not c.gaps for text, apex, c in rims
            )
        return tuning.TIP_COST * (target.role == channels.SEGMENT and not self.tips.isdisjoint(target.points))

    def _across_its_line(self, label: Label, scored: list[tuple[Target, float]]) -> list[tuple[Target, float]]:
        """A length that is printed across a line is that line's, which the network never saw."""

        def strikes(target: Target) -> bool:
            a, b = (self.figure.points[p] for p in target.points)
            placed, across = (label.centre.conjugate() - a) / (b - a or 1), 1j * (b - a) / abs(b - a or 1)
            return 0 < placed.real < 1 and abs(placed.imag * (b - a)) < tuning.STRUCK_SHARE * reach(label.size, across)

        struck = {target: score for target, score in scored if target.role == channels.SEGMENT and strikes(target)}
        if not struck or label.placing != channels.BESIDE or "°" in label.text or len(label.text) < 2:
            return scored
        best = max(struck.values())
        return [(target, score - (best if target in struck else tuning.UNSTRUCK_COST)) for target, score in scored]

    def _nearer_first(self, label: Label, scored: list[tuple[Target, float]]) -> list[tuple[Target, float]]:
        """In a narrow face a length is near two lines, and is that of the one that it all but touches."""
        gaps = {}
        for target, score in scored if label.placing == channels.BESIDE else ():
            if target.role == channels.SEGMENT and score > -tuning.HYPOTHESIS_COST:
                a, b = (self.figure.points[p] for p in target.points)
                placed = (label.centre.conjugate() - a) / (b - a or 1)
                gaps[target] = abs(placed.imag * (b - a)) if abs(placed.real - 0.5) < 0.25 else math.nan
        least = tuning.FAR_SIDE_RATIO * min((gap for gap in gaps.values() if gap >= 0), default=math.inf)
        return [(target, score - tuning.FAR_SIDE_COST * (gaps.get(target, 0) > least)) for target, score in scored]

    def _is_arcs_own(self, label: Label, arc: Target) -> bool:
        """Whether a value with a unit stands just outside the middle of an arc, and further from every line."""
        if arc.role != channels.ARC or arc.between or not (value := value_of(label.text)) or not value.unit:
            return False
        (centre, first, _), extent = arms(arc, self.figure), opening(arc, self.figure)
        way = label.centre.conjugate() - centre
        gap, share = abs(way) - abs(first), cmath.phase(way / first) % math.tau / extent
        is_near = 0 < gap < reach(label.size, way / abs(way)) + tuning.ARC_VALUE_REACH * label.size.imag
        is_nearest = self.analysis.stroke_gaps(np.array([label.centre]))[0] > gap - 2 * tuning.LINE_SLACK
        return is_near and is_nearest and abs(share - 0.5) < tuning.ARC_VALUE_SHARE and extent < math.pi - 0.2

    def _whole_side(self, label: Label, scored: list[tuple[Target, float]], texts: Array) -> list[tuple[Target, float]]:
        """A side's only value, midway along it and along a middle part of it, is as likely to be the whole side's."""
        best, top = max(scored, key=lambda each: each[1], default=(None, 0))
        if best is None or best.role != channels.SEGMENT or label.placing != channels.BESIDE:
            return scored
        line = next(line for line in self.figure.lines if set(best.points) <= set(line))
        side = [p for p in line if p not in self.tips]
        if len(side) < 4 or not set(best.points) <= set(side[1:-1]):
            return scored
        a, b = self.figure.points[side[0]], self.figure.points[side[-1]]
        own, placed = (label.centre.conjugate() - a) / (b - a), (texts.conj() - a) / (b - a)
        beside = (np.abs(placed.real - 0.5) < 0.5) & (np.abs(placed.imag) < 2 * abs(own.imag))
        if abs(own.real - 0.5) > tuning.CENTRED_SHARE or beside.sum() > 1:
            return scored
        # Where circles only touch a side, nothing divides it.
        is_divided = any(other != line and set(best.points) & set(other) for other in self.figure.lines)
        whole = Target(channels.SEGMENT, (side[0], side[-1]), len(side) - 2)
        others = [(target, score) for target, score in scored if target != whole]
        return [*others, (whole, top + tuning.WHOLE_BONUS * (not is_divided))]

    def _diameter(self, label: Label) -> Target | None:
        """`d = 10` is the diameter, where all that is drawn is a circle and a line across it."""
        if label.text.startswith("d=") and len(self.figure.circles) == 1 and len(self.figure.lines) < 2:
            return Target(channels.SEGMENT, circle=next(iter(self.figure.circles)))
        return None

    def _reflex(self, label: Label) -> list[Target]:
        """The reflex angle in which a text stands, if an arc runs round it there or the value is over 180°."""
        value, number = value_of(label.text), _DEGREES.fullmatch(label.text)
        if value is None or value.unit or (number and float(number[1]) <= 180) or label.text.isdecimal():
            return []
        spot, found = label.centre.conjugate(), []
        for angle in self._reflex_angles:
            (vertex, first, _), extent = arms(angle, self.figure), opening(angle, self.figure)
            near = label.gap(vertex.conjugate()) < tuning.REFLEX_REACH * label.size.imag
            within = cmath.phase((spot - vertex) / first) % math.tau < extent
            if near and within and (number or self._has_arc(label, angle, self.analysis.free_ink)):
                found.append(angle)
        return found

    def unevenness(self, hypothesis: Hypothesis) -> float:
        """Lengths are mostly drawn to about one scale. This picks a segment, and never a value."""
        scales = []
        for each in hypothesis.assignments:
            number = _LENGTH.fullmatch(each.label.text)
            if each.target.role == channels.SEGMENT and len(each.target.points) == 2 and number and float(number[1]):
                a, b = (self.figure.points[p] for p in each.target.points)
                scales.append(math.log(abs(a - b) / float(number[1]) + 1e-9))
        strays = (
            sum(min(((scale - usual) / tuning.LENGTH_SPREAD) ** 2, tuning.OFF_SCALE_COST) for scale in scales)
            for usual in scales
        )
        return min(strays, default=0) - tuning.IN_SCALE_BONUS * len(scales[1:])

    def nesting(self, hypothesis: Hypothesis) -> float:
        """Two values in a row beside a line are nearly always those of two parts, and so are two round a vertex."""
        row = [a for a in hypothesis.assignments if a.label.kind == channels.TEXT and a.target.role == channels.SEGMENT]
        row = [a for a in row if a.label.placing == channels.BESIDE and len(a.target.points) == 2]
        cost = 0.0
        for whole, part in permutations(row, 2):
            if whole.target.between > part.target.between:
                a, b = (self.figure.points[p] for p in whole.target.points)
                one, other = ((each.label.centre.conjugate() - a) / (b - a) for each in (whole, part))
                along = {*whole.target.points, *between(self.figure, *whole.target.points)}
                cost += tuning.NESTED_COST * (along >= set(part.target.points) and one.imag * other.imag > 0)
        return cost + tuning.NESTED_COST * sum(
            self._overlaps(*pair) for pair in permutations(hypothesis.assignments, 2)
        )

    def _overlaps(self, whole: Assignment, part: Assignment) -> bool:
        """Whether an angle holds another with a value, though its own value stands beside that one."""
        pair = whole, part
        if any(a.label.kind != channels.TEXT or a.target.role != channels.ANGLE or a.is_name for a in pair):
            return False
        if whole.target.points[1] != part.target.points[1] or whole.target.between <= part.target.between:
            return False
        (vertex, first, _), extent = arms(whole.target, self.figure), opening(whole.target, self.figure)
        own, other = (a.label.tip.conjugate() - vertex for a in pair)
        return cmath.phase(other / first) % math.tau < extent and abs(own) < 1.5 * abs(other)

    def numbering(self, hypothesis: Hypothesis) -> float:
        """Angles are numbered from 1, so a lone higher number that the question does not use is sooner a value."""
        numbers = [each.label.text for each in hypothesis.assignments if each.is_name and each.label.text.isdecimal()]
        return tuning.LONE_NUMBER_COST * (len(numbers) == 1 and numbers[0] not in {"1", *self.wanted})

    def _off_angle(self, assignment: Assignment) -> float:
        """Of two angles near 40°, the one that is drawn so is the likelier. This picks an angle, and never a value."""
        number = _DEGREES.fullmatch(assignment.label.text)
        if assignment.target.role not in (channels.ANGLE, channels.ARC) or not number:
            return 0.0
        off = (drawn := math.degrees(opening(assignment.target, self.figure))) - float(number[1])
        if assignment.target.role == channels.ANGLE and drawn < 180 < float(number[1]):
            return MAX_MARGIN
        return min((off / tuning.ANGLE_SPREAD) ** 2, tuning.OFF_ANGLE_COST)

    def _is_arced(self, assignment: Assignment) -> bool:
        """Whether a small arc runs right across an angle, just short of its text."""
        label, target = assignment.label, assignment.target
        if target.role != channels.ANGLE or label.kind != channels.TEXT or label.placing == channels.LEADER:
            return False
        return self._has_arc(label, target, self.analysis.loose_ink)

    def _has_arc(self, label: Label, angle: Target, ink: Array) -> bool:
        (vertex, first, _), extent = arms(angle, self.figure), opening(angle, self.figure)
        ink, gap = ink[label.gap(ink) > 0].conj() - vertex, float(label.gap(vertex.conjugate()))
        nearest = max(gap - 2 * label.size.imag, tuning.MIN_ARC_RADIUS)
        ink = ink[(np.abs(ink) < gap + tuning.TEXT_PADDING.real) & (np.abs(ink) > nearest)]
        parts = np.floor(np.angle(ink * first.conjugate()) % math.tau / extent * 7)
        # The first and last seventh are lost in the arms.
        radii = [np.abs(ink[parts == part]) for part in range(1, 6)]
        slack, share = tuning.ARC_SLACK
        return any(all((np.abs(other - r) < slack + share * r).any() for other in radii) for r in radii[2][:8])
