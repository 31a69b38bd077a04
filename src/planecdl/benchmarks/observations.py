"""Runs the embedded interpreter with no threshold, and notes for each answer its evidence and whether it is right."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

from ..config import Settings
from ..data import Benchmark, Wording
from ..data.reading import packaged_ids
from ..data.sample import Sample, Selection
from ..data.sets import load_samples
from ..pipeline.request import Request
from ..pipeline.runner import Pipeline
from ..runtime.files import read_lines, write_file
from ..runtime.parallel import ordered_map
from . import Setting
from .posing import pose
from .scoring import outcome


@dataclass(frozen=True)
class Observation:
    source: str
    id: str
    origin: str
    evidence: dict[str, float]
    right: bool


@dataclass(frozen=True)
class Source:
    """At most `most` problems of a set. With `swapped`, each gets another problem's picture."""

    name: str
    benchmark: Benchmark
    most: int = 1000
    setting: Setting = "pipeline"
    wording: Wording = "english"
    swapped: bool = False


SOURCES = (
    Source("formalgeo7k", "formalgeo7k", 700),
    Source("formalgeo7k-picture-facts", "formalgeo7k", 1000, "picture-facts"),
    Source("formalgeo7k-swapped", "formalgeo7k", 200, swapped=True),
    Source("geometry3k", "geometry3k", 300),
    Source("geometry3k-no-choices", "geometry3k", 900, "no-choices"),
    Source("unigeo", "unigeo", 400),
    Source("unigeo-chinese", "unigeo", 400, wording="chinese"),
    Source("math", "math"),
    Source("aime", "aime"),
    Source("mathvision", "mathvision"),
    Source("geolaux", "geolaux"),
    Source("held-back", "problems"),
)
# The translator was trained on these sets' `train` parts, so its answers there are no evidence.
_SEEN_BY_TRANSLATOR = ("math", "aime", "mathvision", "unigeo", "geometry3k", "formalgeo7k")


def observe(data: Path, held_back: Path, split: str, cache_folder: Path, jobs: int) -> list[Observation]:
    """The observations of every source in a split. Those that `cache_folder` holds are read from it.

    `data` has a folder for each benchmark, and `held_back` is the one that the translator's trainer writes.
    """
    cache_folder.mkdir(parents=True, exist_ok=True)
    found = []
    for source in SOURCES:
        if not (path := cache_folder / f"{source.name}-{split}.jsonl").exists():
            print(f"solving {source.name}, {split}", file=sys.stderr)
            posed = _posed(source, held_back if source.benchmark == "problems" else data / source.benchmark, split)
            observed = ordered_map(partial(_observation, source.name), posed, jobs, False, _nothing)
            write_file(path, "".join(json.dumps(asdict(each)) + "\n" for each in observed if each))
        own = [Observation(**json.loads(line)) for _, line in read_lines(path)]
        # A right answer from another problem's picture is luck, or comes from the words, so it teaches nothing.
        found += [each for each in own if not source.swapped or (each.origin == "picture" and not each.right)]
    seen = _SEEN_BY_TRANSLATOR if split == "train" else ()
    # The confidence of a translation beside a picture is the product of two others, and has no weights of its own.
    found = [each for each in found if not each.evidence.get("beside_picture")]
    return [each for each in found if each.origin != "translator" or not each.source.startswith(seen)]


def _posed(source: Source, folder: Path, split: str) -> Iterator[tuple[Sample, Request]]:
    selection = Selection(source.benchmark, str(folder), split, wording=source.wording)
    samples = load_samples(selection)
    if source.setting == "picture-facts":  # elsewhere the gold's facts need not be in the picture at all
        in_picture = set(map(str, packaged_ids("all_in_picture")))
        samples = (sample for sample in samples if sample.id in in_picture)
    posed = [(sample, request) for sample in samples if (request := pose(sample, source.setting))]
    chosen = random.Random(source.name).sample(posed, min(source.most, len(posed)))
    for number, (sample, request) in enumerate(chosen):
        image = chosen[number - 1][1].image if source.swapped else request.image
        yield sample, replace(request, image=image, choices=() if source.setting == "no-choices" else request.choices)


@cache
def _ungated_pipeline() -> Pipeline:
    pipeline = Pipeline(Settings())
    pipeline.calibrations = {}
    return pipeline


def _observation(source: str, posed: tuple[Sample, Request]) -> Observation | None:
    sample, request = posed
    result = _ungated_pipeline().solve(request)
    if result.status != "solved" or result.origin is None:
        return None
    # A benchmark counts a value that equals no choice as no answer. A user is still shown it, so here it is judged.
    sample = replace(sample, choices=()) if result.choice is None else sample
    right = outcome({"sample": sample.to_dict(), "result": result.to_dict()}) == "right"
    return Observation(source, sample.id, result.origin, dict(result.evidence), right)


def _nothing(posed: tuple[Sample, Request]) -> None:
    return None
