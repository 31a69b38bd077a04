"""Merges the translations that come to one problem."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...cdl import Call, canonical
from ..protocol import Candidate


def merged(candidates: Iterable[Candidate], most: int = 8) -> list[Candidate]:
    """The likeliest few, best first. Those that differ only in order or spelling become one, with all their weight."""
    distinct: dict[tuple[frozenset[Call], bool], Candidate] = {}
    for candidate in sorted(candidates, key=lambda each: -each.score):
        key = frozenset(map(canonical, candidate.problem.statements)), candidate.refusal is None
        known = distinct.get(key)
        distinct[key] = replace(known, score=float(np.logaddexp(known.score, candidate.score))) if known else candidate
    return sorted(distinct.values(), key=lambda each: -each.score)[:most]
