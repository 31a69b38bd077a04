"""The `draw` command."""

from __future__ import annotations

import re
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..batch import read_lines, run_batch
from ..config import Settings
from ..drawing import draw, picture_format
from ..errors import InputError
from ..files import blame
from ..geometry.construct import OutOfTime
from ..pipeline import Pipeline, Request, shared_pipeline
from ..result import Result
from .run import Inputs, print_batch, print_one


def draw_all(
    inputs: Inputs, output: Path, plain: bool, png: bool, settings: Settings, jobs: int | None, as_json: bool
) -> int:
    if inputs.batch is None:
        try:
            picture_format(output)
            result = _draw_request(output, plain, None, shared_pipeline(settings), inputs.request())
        except InputError as error:
            result = Result(status="error", message=str(error))
        return print_one(result, as_json)
    with blame(output):
        output.mkdir(parents=True, exist_ok=True)
    work = partial(_draw_request, output, plain, ".png" if png else ".svg")
    results = run_batch(work, read_lines(inputs.batch), inputs.batch.parent, settings, jobs)
    return print_batch(results, inputs.batch, as_json)


def _draw_request(output: Path, plain: bool, suffix: str | None, pipeline: Pipeline, request: Request) -> Result:
    if suffix:
        # The line's number keeps files apart, whatever the ids are.
        label = re.sub(r"[^\w-]+", "_", str(request.id))[:60] if request.id is not None else ""
        output /= "-".join(filter(None, [str(request.line), label])) + suffix
    result = pipeline.interpret(request)
    return draw_to(result, output, plain, pipeline.settings.timeout) if result.status == "interpreted" else result


def draw_to(result: Result, path: Path, plain: bool, timeout: float) -> Result:
    """Draw a result's CDL. The new result's message is the file's path, or why there is none."""
    assert result.cdl is not None
    try:
        picture = draw(result.cdl, picture_format(path), plain, time.perf_counter() + timeout)
    except OutOfTime:
        return replace(result, status="timeout", message="the time limit passed before a figure was found")
    if picture is None:
        return replace(result, status="inconsistent", message="no figure was found that fits all the givens")
    with blame(path):
        path.write_bytes(picture)
    return replace(result, status="drawn", message=str(path))
