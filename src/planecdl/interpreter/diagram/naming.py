"""Gives the traced points and circles their names, helped by the names that the question uses."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...geometry.figure import Circle, Figure
from ...geometry.space import Array
from . import channels, tuning
from .circles import is_central
from .detector import Detection, brightness
from .mentions import Mentions
from .tracing import TracedCircle, Tracing, distance_to

_STAMPED = channels.SUFFIXES.index(channels.STAMPED)


@dataclass(frozen=True)
class Naming:
    """One way to place the question's names. Points and letters are indices into the tracing and the detection."""

    cost: float
    places: dict[str, int]  # the point of each name
    letters: dict[int, str] = field(default_factory=dict)  # the name that each letter is read as
    guessed: tuple[str, ...] = ()  # the names that were placed without a letter, or not at all

    def without_guesses(self) -> Naming:
        return replace(self, places={name: p for name, p in self.places.items() if name not in self.guessed})


@dataclass(frozen=True)
class NamedFigure:
    """A figure under one naming, with y pointing up."""

    figure: Figure
    tips: frozenset[str]  # where lines end past their last point: points only if something is said of them
    dotted: frozenset[str]
    point_scores: dict[str, float]  # the detector's
    letter_scores: dict[str, float]  # of the points that a letter names
    guessed: tuple[str, ...]  # the question's names that were placed without a letter
    spares_meant: tuple[str, ...]  # the question's names that are spare names of the picture


class _Place(NamedTuple):
    """Where a name may go: a point or none, and the letter that says so or none."""

    cost: float
    point: int | None = None
    letter: int | None = None


class PointNamer:
    """Matches the letters of one picture to its points, by beam search."""

    def __init__(self, detection: Detection, tracing: Tracing, mentions: Mentions) -> None:
        self.detection, self.tracing, self.mentions = detection, tracing, mentions
        self._costs, self._lettered = _matching_costs(detection, tracing)
        strokes = tracing.lines + [circle.points for circle in tracing.circles]
        self._strokes = np.bincount([p for stroke in strokes for p in stroke], minlength=len(tracing.points))
        self._dotted = brightness(detection.fine[channels.DOT], tracing.points) > tuning.DOT_LIGHT
        self._joined = {(a, b) for line in tracing.lines for a in line for b in line}
        self._spares: dict[str, int] = {}  # the names of the points with no letter, as they are with no question
        self._spare_circles = [""] * len(tracing.circles)
        names = self._with_other_letters(Naming(0, {}), reserved=())[0]
        self._mend_stamps(names)
        lettered, spare = set(names), _spare_names(set(names.values()))
        self._name_the_rest(names, spare, set())
        self._spares = {name: p for p, name in names.items() if p not in lettered}
        self._spare_circles = self._circle_names(names, spare, Mentions.of([]))

    def namings(self) -> list[Naming]:
        """Return the best ways to place the question's names, cheapest first."""
        options = {name: self._places(name) for name in self.mentions.points}
        beam = [Naming(0.0, {})]
        for name in sorted(options, key=lambda name: options[name][0].cost):
            partners = [other for segment in self.mentions.segments if name in segment for other in segment - {name}]
            grown = []
            for naming in beam:
                taken = set(naming.places.values())
                ends = [naming.places[other] for other in partners if other in naming.places]
                for cost, point, letter in options[name]:
                    if point not in taken and letter not in naming.letters:
                        undrawn = sum((point, end) not in self._joined for end in ends) if point is not None else 0
                        grown.append((naming.cost + cost + tuning.UNDRAWN_COST * undrawn, naming, point, letter))
            grown.sort(key=lambda option: option[0])
            beam = [
                Naming(
                    cost,
                    naming.places if point is None else {**naming.places, name: point},
                    naming.letters if letter is None else naming.letters | {letter: name},
                    (*naming.guessed, name) if letter is None and not self._is_spare(name, point) else naming.guessed,
                )
                for cost, naming, point, letter in grown[: tuning.NAMING_BEAM]
                if cost < grown[0][0] + tuning.NAMING_BEAM_COST
            ]
        return _distinct(beam)

    def figure(self, naming: Naming) -> NamedFigure:
        """Return the figure under a naming. The points that it needs and no letter names get spare names."""
        tracing, (names, letters) = self.tracing, self._with_other_letters(naming, self.mentions.points)
        self._mend_stamps(names)
        taken = {*names.values(), *self.mentions.points, *self.mentions.circles}
        spare = _spare_names({*taken, *self._spares, *self._spare_circles})
        tips = self._name_the_rest(names, spare, taken)
        lines = [tuple(names[p] for p in line if p in names) for line in tracing.lines]
        circles = dict(
            zip(
                self._circle_names(names, spare, self.mentions),
                (_circle(c, names) for c in tracing.circles),
                strict=True,
            )
        )
        points = {name: complex(tracing.points[p]).conjugate() for p, name in sorted(names.items(), key=lambda i: i[1])}
        logps = self.detection.letter_logps
        return NamedFigure(
            Figure(points, tuple(line for line in lines if len(line) > 1), circles),
            frozenset(names[p] for p in tips),
            frozenset(names[p] for p in names if self._dotted[p]),
            {name: float(tracing.scores[p]) for p, name in names.items()},
            {name: float(np.exp(logps[k, channels.LETTERS.index(name[0])])) for k, name in letters.items()},
            tuple(name for name in naming.guessed if name in naming.places),
            tuple(name for name in naming.places if name not in (*naming.guessed, *naming.letters.values())),
        )

    def _name_the_rest(self, names: dict[int, str], spare: Iterator[str], taken: set[str]) -> set[int]:
        """Add spare names for the junctions and then for the lines' tips, and return the tips."""
        tracing, usual = self.tracing, {p: name for name, p in self._spares.items() if name not in taken}

        def add(points: Iterable[int]) -> None:
            for p in sorted(points, key=lambda p: (tracing.points[p] * (tuning.SPARE_NAME_TILT - 1j)).real):
                names[p] = usual.get(p) or next(spare)

        add(self._junctions(set(names)))
        ends = {line[k] for line in tracing.lines for k in (0, -1)}
        add(tips := ends.difference(names, *(circle.points for circle in tracing.circles)))
        return tips

    def _is_spare(self, name: str, point: int | None) -> bool:
        return self._means_spares and point is not None and self._spares.get(name) == point

    @cached_property
    def _means_spares(self) -> bool:
        """Whether the question uses spare names: each of its names that no letter could be is one."""
        lacking = [name for name in self.mentions.points if not (self._reading_costs(name) < tuning.ABSENT_COST).any()]
        spares = [name for name in self.mentions.points if name in self._spares]
        return bool(lacking) and set(lacking) == set(spares)

    def _reading_costs(self, name: str) -> Array:
        """How unlikely each letter is to read as a name."""
        logps = self.detection.letter_logps[:, channels.LETTERS.index(name[0])]
        chances, known = np.exp(self.detection.suffix_logps), name[1:] in channels.SUFFIXES
        suffix = chances[:, channels.SUFFIXES.index(name[1:])] if known else 1 - chances[:, 0]
        suffix = np.clip(suffix + chances[:, _STAMPED], tuning.MIN_SUFFIX_CHANCE, 1)
        return np.where(logps > tuning.MIN_LETTER_LOGP, -tuning.READING_WEIGHT * (logps + np.log(suffix)), np.inf)

    def _places(self, name: str) -> list[_Place]:
        """The places where a name may go, cheapest first."""
        tracing, taken = self.tracing, tuning.OTHER_LETTER_COST * self._lettered
        costs, absent = self._costs + self._reading_costs(name)[:, None], tuning.ABSENT_COST
        guesses = tuning.UNLETTERED_COST + taken - np.log(np.minimum(tracing.scores / tuning.FAINT_POINT, 1))
        if name in self.mentions.centres.values() and tracing.circles:
            central = np.array(
                [any(is_central(z, c.centre, c.radius, named=True) for c in tracing.circles) for z in tracing.points]
            )
            costs, absent = costs + tuning.OFF_CENTRE_COST * ~central, tuning.ABSENT_CENTRE_COST
            guesses = np.where(central, tuning.UNLETTERED_CENTRE_COST + taken, np.inf)
        places = [_Place(absent)]
        places += [_Place(float(costs[letter, p]), p, letter) for letter, p in np.argwhere(costs < absent).tolist()]
        places += [_Place(float(guesses[p]), p) for p in np.flatnonzero(guesses < absent).tolist()]
        if self._is_spare(name, self._spares.get(name)):
            places.append(_Place(0, self._spares[name]))
        places.sort(key=lambda place: place.cost)
        return [p for p in places if p.cost < places[0].cost + tuning.NAMING_OPTION_COST or p.point is None]

    def _with_other_letters(self, naming: Naming, reserved: Sequence[str]) -> tuple[dict[int, str], dict[int, str]]:
        """The name of each point and of each letter, with the letters that the question does not use."""
        names, used = {p: name for name, p in naming.places.items()}, dict(naming.letters)
        logps = self.detection.letter_logps
        # Where nothing is marked, a letter is more often a value, such as the x beside a side.
        faint = np.where(
            self.tracing.scores < tuning.FAINT_POINT, tuning.FAINT_POINT_COST * (1 + (self._strokes < 2)), 0
        )
        costs = self._costs - tuning.READING_WEIGHT * logps.max(1, initial=-99)[:, None] + faint
        for letter, p in sorted(np.argwhere(costs < tuning.MAX_UNASKED_COST).tolist(), key=lambda at: costs[*at]):
            suffix = int(self.detection.suffix_logps[letter].argmax())
            name = channels.LETTERS[logps[letter].argmax()] + channels.SUFFIXES[suffix] * (suffix != _STAMPED)
            if p not in names and letter not in used and name not in (*names.values(), *reserved):
                names[p] = used[letter] = name
        return names, used

    def _mend_stamps(self, names: dict[int, str]) -> None:
        """A stamp that missed its corner makes a point on one of the arms. The corner takes its name."""
        points, stamps = self.tracing.points, self.detection.targets[self.detection.stamped]
        for line in self.tracing.lines if len(stamps) else ():
            for p, q in itertools.permutations(line, 2):
                missed = p in names and self._strokes[p] == 1 and np.abs(stamps - points[p]).min() < tuning.STAMP_REACH
                if (
                    missed
                    and q not in names
                    and self._strokes[q] > 1
                    and abs(points[p] - points[q]) < tuning.STAMP_MISS
                ):
                    names[q] = names.pop(p)

    def _junctions(self, named: set[int]) -> list[int]:
        """The points with no letter that the figure needs: a dot, where two strokes meet, and the end of a ray."""
        meetings = set(np.flatnonzero((self._strokes > 1) | self._dotted).tolist())
        for circle, line in itertools.product(self.tracing.circles, self.tracing.lines):
            # A tangent and its circle run together for a stretch, but meet once.
            if distance_to(circle.centre, self.tracing.points, line) > circle.radius - tuning.TANGENT_SLACK:
                shared = sorted(set(line) & set(circle.points), key=lambda p: (p in named, self.tracing.scores[p]))
                meetings -= set(shared[:-1])
        for one, other in itertools.combinations(self.tracing.circles, 2):
            if abs(one.centre - other.centre) < tuning.CENTRE_SLACK * min(one.radius, other.radius):  # concentric
                meetings.add(int(np.abs(self.tracing.points - one.centre).argmin()))
        kept = named | meetings
        ends = [p for line in self.tracing.lines if sum(q in kept for q in line) == 1 for p in (line[0], line[-1])]
        return sorted((meetings | set(ends)) - named)

    def _circle_names(self, names: dict[int, str], spare: Iterator[str], mentions: Mentions) -> list[str]:
        """A circle takes the question's name that suits it best, else that of its centre."""
        circles, points, central = self.tracing.circles, self.tracing.points, []
        for circle in circles:
            near = [p for p in names if is_central(points[p], circle.centre, circle.radius, named=True)]
            central.append(names[min(near, key=lambda p: abs(points[p] - circle.centre))] if near else "")
        suits = [
            (central[i] == mentions.centres.get(name, name), len(on & {names.get(p) for p in circle.points}), -i, name)
            for name, on in mentions.circles.items()
            for i, circle in enumerate(circles)
        ]
        chosen: dict[int, str] = {}
        for *_, i, name in sorted(suits, reverse=True):
            if -i not in chosen and name not in chosen.values():
                chosen[-i] = name
        for i, name in enumerate(central):
            if i not in chosen:
                taken, usual = (*chosen.values(), *mentions.circles, ""), self._spare_circles[i]
                unused = usual not in (*taken, *names.values(), *mentions.points)
                chosen[i] = name if name not in taken else usual if unused else next(spare)
        return [chosen[i] for i in range(len(circles))]


def _matching_costs(detection: Detection, tracing: Tracing) -> tuple[Array, Array]:
    """How unlikely each letter is to belong to each point, and how surely each point has a letter."""
    stamped = np.exp(detection.suffix_logps[:, _STAMPED])
    costs = (np.abs(detection.targets[:, None] - tracing.points) / tuning.LETTER_SPREAD) ** tuning.LETTER_FALL
    costs -= np.log(np.minimum(detection.letter_scores / tuning.FULL_SCORE, 1))[:, None]
    costs -= tuning.POINT_WEIGHT * np.log(np.minimum(tracing.scores / tuning.FULL_SCORE, 1))
    claims = np.exp(-costs)
    lettered = claims.max(0, initial=0)
    if len(tracing.points):  # a point that a clear letter singles out can take no other name
        clear = (costs.min(1) < tuning.OWNED_COST) & (detection.letter_scores > tuning.OWNED_SCORE)
        clear &= detection.letter_logps.max(1) > tuning.OWNED_LOGP
        owned = costs.argmin(1)[clear]
        lettered[owned] = np.inf
        costs[np.ix_(~clear & (stamped < 0.5), owned)] += tuning.OTHER_LETTER_COST
    stamped_over = (claims * stamped[:, None]).max(0, initial=0)
    return costs + tuning.STAMPED_OVER_COST * (1 - stamped[:, None]) * stamped_over, lettered


def _circle(traced: TracedCircle, names: dict[int, str]) -> Circle:
    """With y flipped the order of the points reverses, and the arc after a point is the one that came before it."""
    kept = [k for k, p in enumerate(traced.points) if p in names]
    drawn = [
        all((traced.drawn * 2)[i : j if j > i else j + len(traced.drawn)])
        for i, j in zip(kept[-1:] + kept, kept, strict=False)
    ]
    on = [names[traced.points[k]] for k in kept]
    gaps = frozenset(p for p, whole in zip(on, drawn, strict=True) if not whole)
    return Circle(traced.centre.conjugate(), traced.radius, tuple(on[::-1]), gaps)


def _distinct(namings: list[Naming]) -> list[Naming]:
    """Two letters can put the same name on the same point; keep the cheaper."""
    unique: dict[tuple[tuple[str, int], ...], Naming] = {}
    for naming in namings:
        unique.setdefault(tuple(naming.places.items()), naming)
    return list(unique.values())


def _spare_names(taken: set[str]) -> Iterator[str]:
    names = (letter + str(number or "") for number in itertools.count() for letter in channels.LETTERS[::-1])
    return (name for name in names if name not in taken)
