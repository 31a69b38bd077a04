"""Follows a text's leader, the thin arrow to what it is about, through the ink that nothing else explains."""

from __future__ import annotations

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ...geometry.space import Array
from . import channels, tuning
from .analysis import PageAnalysis
from .labels import Label


@dataclass(frozen=True)
class _Stroke:
    start: complex
    end: complex
    headed: bool


def followed(analysis: PageAnalysis, texts: Sequence[Label]) -> list[Label]:
    """Return the texts, each with its true tip in place of the detector's guess."""
    is_clear = len(analysis.loose_ink) < tuning.MAX_LOOSE_INK
    return [_placed(text, _strokes(text, analysis) if is_clear and not _is_numbering(text) else []) for text in texts]


def _is_numbering(label: Label) -> bool:
    """A lone character in an angle mostly has the angle's arc beside it, which is no leader."""
    narrow = label.size.real < 0.9 * label.size.imag
    return (
        narrow
        and label.leader_chance < 0.5
        and label.placing == channels.BESIDE
        and max(label.roles) == label.roles[channels.ANGLE]
    )


def _strokes(label: Label, analysis: PageAnalysis) -> list[_Stroke]:
    """Those that start beside a text, each walked to its far end."""
    within = (gaps := label.gap(analysis.loose_ink)) < tuning.LEADER_LENGTH
    ink, gaps, found = analysis.loose_ink[within], gaps[within], []
    while len(ink) and gaps.min() < 0.5 * label.size.imag + 5:
        fronts = [ink[[gaps.argmin()]]]
        while (near := _next(ink, fronts)).any():
            fronts.append(ink[near])
            ink, gaps = ink[~near], gaps[~near]
        if len(widths := [len(front) for front in fronts[1:]]) > 2 and not _is_angle_arc(fronts, analysis.vertices):
            hugging = (analysis.stroke_gaps(np.concatenate(fronts)) < tuning.LEADER_STEP).mean()
            if hugging > tuning.FRINGE_SHARE and label.leader_chance < 0.5:
                continue  # it is the fringe of one of the figure's own strokes
            headed = max(widths[-3:]) > tuning.ARROWHEAD_WIDTH * np.median(widths[:-2])
            found.append(_Stroke(complex(fronts[2].mean()), complex(fronts[-1].mean()), bool(headed)))
    return found


def _is_angle_arc(fronts: list[Array], vertices: Array) -> bool:
    """Whether a stroke keeps its distance from a vertex, where a leader would head for it."""
    radii = np.abs(np.concatenate(fronts)[:, None] - vertices)
    low, high = np.percentile(radii, [10, 90], axis=0)
    return len(fronts) > tuning.ANGLE_ARC_STEPS and bool(
        (high < np.minimum(tuning.ANGLE_ARC_SPREAD * low, tuning.MAX_ANGLE_RING)).any()
    )


def _next(ink: Array, fronts: list[Array]) -> Array:
    """The ink one step on; or else, where the stroke breaks off, that which lies straight ahead."""
    front, gaps = fronts[-1], np.full(len(ink), np.inf)
    near = np.abs(ink - front[0]) < tuning.LEADER_LEAP + np.abs(front - front[0]).max()
    gaps[near] = np.abs(ink[near, None] - front).min(1)
    if (gaps < tuning.LEADER_STEP).any() or len(fronts) < 3:
        return np.asarray(gaps < tuning.LEADER_STEP)
    heading = fronts[-1].mean() - fronts[-3].mean()
    return np.asarray(
        (gaps < tuning.LEADER_LEAP)
        & (np.abs(np.angle((ink - fronts[-1].mean()) * heading.conjugate())) < tuning.LEADER_TURN)
    )


def _placed(label: Label, strokes: list[_Stroke]) -> Label:
    for one, other in combinations(strokes, 2):
        turn = abs(cmath.phase((one.start - label.centre) * (other.start - label.centre).conjugate()))
        if turn > tuning.OPPOSITE_STROKES and label.leader_chance < 1 - tuning.LEADER_LIKELY:
            return replace(label, tip=label.centre, placing=channels.DIMENSION)
    arrows = [
        s
        for s in strokes
        if label.leader_chance > tuning.LEADER_LIKELY
        or (s.headed and label.leader_chance > tuning.LEADER_POSSIBLE and label.placing != channels.DIMENSION)
    ]
    if not arrows:
        return replace(
            label, tip=label.centre, placing=channels.BESIDE if label.placing == channels.LEADER else label.placing
        )
    return replace(
        label,
        tip=min(arrows, key=lambda s: abs(s.end - label.tip) - tuning.ARROWHEAD_BONUS * s.headed).end,
        placing=channels.LEADER,
    )
