"""Figures that are true to a problem's gold CDL, so that the problem can be drawn anew."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter, ValidationError

from ...cdl import Call, canonical, problem_from_dict
from ...cdl.canonical import walk_edges
from ...data.sample import Sample
from ...errors import InputError
from ...geometry.constraints import Orientation
from ...geometry.construct import Construction, Effort
from ...geometry.faces import describe
from ...geometry.figure import Figure
from ...runtime.files import blame, write_file

_EFFORT = Effort(starts=12, steps=30, finest=0.02, enough=8)
_LEAST_OPENNESS = 0.05  # in a more crowded figure the letters run into each other
_KEPT = 3
_FILE = TypeAdapter(dict[str, list[Figure]])


def figures_of(sample: Sample) -> list[Figure]:
    """The most open figures that meet the givens and have just the faces of the gold ConsCDL. There may be none."""
    try:
        problem = problem_from_dict(sample.sections)
        construction = Construction(problem, Orientation.DIRECTED)
        found = [construction.figure(x) for x in construction.search(_EFFORT, np.random.default_rng(0))]
    except InputError:  # a few of FormalGeo7k's problems are malformed
        return []
    wanted = _faces(problem.construction)
    true = [f for f in found if f.openness() > _LEAST_OPENNESS and _faces(describe(f)) == wanted]
    return sorted(true, key=Figure.openness)[-_KEPT:]


def cached_figures(samples: Sequence[Sample], path: Path) -> list[list[Figure]]:
    """Each problem's figures. They are kept at `path`, by a hash of the CDL, for the next run."""
    try:
        with blame(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            known = _FILE.validate_json(path.read_bytes()) if path.exists() else {}
    except ValidationError:
        raise InputError(f"{path}: not a file of figures; remove it to construct them again") from None
    keys = [hashlib.sha256(json.dumps(sample.cdl).encode()).hexdigest()[:16] for sample in samples]
    if new := {key: figures_of(sample) for key, sample in zip(keys, samples, strict=True) if key not in known}:
        write_file(path, _FILE.dump_json(known := known | new))
    return [known[key] for key in keys]


def _faces(statements: Iterable[Call]) -> set[str]:
    return {str(canonical(s)) for s in statements if s.name == "Shape" and walk_edges(s.words)[1]}
