"""Times each interface, and the runner itself. Every command runs in a process of its own."""

from __future__ import annotations

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .. import solve
from ..errors import InputError, quote
from . import Setting
from .peer import Peer, side_by_side
from .provenance import hardware
from .workload import CDL_PER_PICTURE, Line, example_line, single_problems, training_lines, write_batch

BASELINE = "import numpy, onnxruntime, PIL.Image"

_STOPWATCH = Path(__file__).with_name("stopwatch.py")
_TURNS = 3  # that each version takes at a batch


@dataclass(frozen=True)
class Workload:
    """`problems` is the size of a large batch of pictures, from the training split of the FormalGeo7k `folder`.

    `against` is a Python that has another version of planecdl. `http` times the server too.
    """

    folder: Path
    problems: int = 600
    repeats: int = 5
    peer: Peer | None = None
    peer_split: str = "test"
    against: str | None = None
    http: bool = False

    def check(self) -> None:
        """Raise `InputError` now for what would fail after minutes of work."""
        if os.name != "posix":
            raise InputError("the speed benchmark reads peak memory as only Linux and macOS give it")
        training_lines(self.folder, "gold", 1)
        if self.peer:
            self.peer.check()
        if self.against:
            _version(self.against)


class _Timed(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(work: Workload, say: Callable[[str], None] = lambda line: None) -> dict[str, Any]:
    work.check()
    sizes: dict[Setting, int] = {"gold": work.problems * CDL_PER_PICTURE, "pipeline": work.problems}
    figures: dict[str, Any] = {"hardware": hardware(), "repeats": work.repeats}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        say("timing single problems")
        baseline = _median([_time("-c", BASELINE) for _ in range(work.repeats)])
        figures["baseline"] = {"seconds": baseline.seconds, "megabytes": baseline.megabytes}
        singles = dict(single_problems(scratch))
        figures["single"] = [_single(label, line, work.repeats, scratch) for label, line in singles.items()]
        say("timing batches")
        figures["batch"] = [_batch(work, kind, n, scratch) for kind, most in sizes.items() for n in (10, most)]
        say("timing the runner")
        figures["runner"] = [_runner(work, kind, most, scratch) for kind, most in sizes.items()]
        if work.against:
            say("timing the other version")
            figures["against"] = _against(work, work.against, sizes, scratch)
        if work.http:
            from .load import latencies, measure_load

            say("timing the server")
            for row, seconds in zip(figures["single"], latencies([*singles.values()], work.repeats), strict=True):
                row["http"] = seconds
            figures["load"] = measure_load(work.folder, work.problems)
    if work.peer:
        say("timing FormalGeo's search")
    return figures | {"peer": work.peer and side_by_side(work.peer, work.folder, work.peer_split)}


def _time(*arguments: object, python: str = sys.executable) -> _Timed:
    command = [sys.executable, "-I", "-S", str(_STOPWATCH), python, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    output, _, last = done.stdout.rstrip().rpartition("\n")
    seconds, megabytes, status = json.loads(last)
    if status not in (0, 1) or "Traceback" in done.stderr:
        raise InputError(f"a timed command failed: {quote(done.stderr[-300:], 300)}")
    return _Timed(seconds, megabytes, output)


def _planecdl(*arguments: object, python: str = sys.executable) -> _Timed:
    return _time("-m", "planecdl", *arguments, "--json", python=python)


def _version(python: str) -> str:
    try:
        return subprocess.check_output([python, "-m", "planecdl", "--version"], text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        raise InputError(f"{python}: expected a Python that has planecdl") from None


def _median(runs: list[_Timed]) -> _Timed:
    return sorted(runs)[len(runs) // 2]


def _arguments(line: Line, scratch: Path) -> list[object]:
    """What `planecdl solve` is given for one problem."""
    arguments = [line["image"]] if "image" in line else []
    if "cdl" in line:
        arguments.append(path := scratch / "problem.cdl")
        path.write_text(line["cdl"], encoding="utf-8")
    return arguments + ["-q", line.get("question")] * ("question" in line) + ["--steps"] * ("steps" in line)


def _single(label: str, line: Line, repeats: int, scratch: Path) -> dict[str, Any]:
    cold = _median([_planecdl("solve", *_arguments(line, scratch)) for _ in range(repeats)])
    calls = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        status = solve(**line).status
        calls.append(time.perf_counter() - start)
    warm = statistics.median(calls[1:])
    return {"input": label, "status": status, "cold": cold.seconds, "megabytes": cold.megabytes, "warm": warm}


def _batch(work: Workload, setting: Setting, count: int, scratch: Path) -> dict[str, Any]:
    lines = training_lines(work.folder, setting, count)
    timed = _planecdl("solve", write_batch(scratch / "batch.jsonl", lines))
    return {"setting": setting, "n": len(lines), "seconds": timed.seconds, "megabytes": timed.megabytes}


def _against(work: Workload, other: str, sizes: dict[Setting, int], scratch: Path) -> dict[str, Any]:
    """The two versions take turns, so that both meet the same machine."""

    def row(setting: str, count: int, turns: int, *arguments: object) -> dict[str, Any]:
        runs = [[_planecdl("solve", *arguments, python=each) for each in (sys.executable, other)] for _ in range(turns)]
        ours, theirs = (statistics.median(timed.seconds for timed in side) for side in zip(*runs, strict=True))
        return {"setting": setting, "n": count, "ours": ours, "theirs": theirs}

    rows = []
    for setting, count in sizes.items():
        path = write_batch(scratch / "batch.jsonl", lines := training_lines(work.folder, setting, count))
        rows.append(row(setting, len(lines), min(_TURNS, work.repeats), path))
    rows.append(row("pipeline", 1, work.repeats, *_arguments(example_line(), scratch)))
    return {"version": _version(other), "rows": rows}


def _runner(work: Workload, setting: Setting, most: int, scratch: Path) -> dict[str, Any]:
    """The overhead is all of a run's time that is neither solving nor what a run of one problem takes too."""
    folders = (scratch / f"{setting}-{number}" for number in itertools.count())

    def bench(limit: int, jobs: int = 1) -> tuple[_Timed, int, float]:
        options = ["--data", work.folder, "--split", "train", "--setting", setting, "--limit", limit, "--jobs", jobs]
        timed = _planecdl("bench", "formalgeo7k", *options, "--out", next(folders))
        summary = json.loads(timed.output)
        return timed, summary["n"], summary["seconds"]["total"]

    start_up = statistics.median(timed.seconds - solving for timed, _, solving in map(bench, [1] * work.repeats))
    large, n, solving = bench(most)
    (small, few, _), (two, _, _) = bench(max(1, n // 10)), bench(most, jobs=2)
    return {
        "setting": setting,
        "n": n,
        "seconds": large.seconds,
        "solving": solving,
        "start_up": start_up,
        "overhead": (large.seconds - start_up - solving) / solving,
        "two_jobs": two.seconds,
        "speed_up": large.seconds / two.seconds,
        "megabytes": large.megabytes,
        "small": {"n": few, "megabytes": small.megabytes},
    }
