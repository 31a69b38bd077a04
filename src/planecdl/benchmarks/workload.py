"""The inputs that the speed and load benchmarks time."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..data.reading import read_object
from ..data.sample import Selection
from ..runtime.files import EXAMPLE
from . import Setting
from .plan import Plan

Line = dict[str, Any]  # the keywords of `planecdl.solve`, which a batch file and a request take too

CDL_PER_PICTURE = 5  # so that runs of the two kinds take about as long

_TRIANGLE = """Shape(AB,BC,CA) PerpendicularBetweenLine(AB,CB) Equal(LengthOfLine(AB),3) Equal(LengthOfLine(BC),4)
Value(LengthOfLine(AC))"""
_PLAIN = "In △ABC, AB = AC and ∠A = 40°. Find ∠B."
_STORY = "The length of a rectangle is 3 cm more than twice its width. Its perimeter is 36 cm. How wide is it?"
_PRINTED = "A, B, C and D lie on circle O.\nFind the measure of angle BCD."


def training_lines(folder: Path, setting: Setting, count: int) -> list[Line]:
    """The first problems of FormalGeo7k's training split, as gold CDL or as pictures with their questions."""
    plan = Plan(Selection("formalgeo7k", str(folder), "train", count), setting)
    if setting == "gold":
        return [{"cdl": each.cdl} for _, each in plan.problems()]
    return [{"image": os.path.abspath(str(each.image)), "question": each.question} for _, each in plan.problems()]


def write_batch(path: Path, lines: list[Line]) -> Path:
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


def example_line() -> Line:
    example = read_object(EXAMPLE)
    return {"image": str(EXAMPLE.with_name(example["image"])), "question": example["question"]}


def strip_of_triangles(points: int) -> str:
    """Equilateral triangles in a row, with the distance from the first point to the last to be found."""
    names = [f"{chr(65 + i % 26)}{i // 26 or ''}" for i in range(points)]
    lines = [f"Equal(LengthOfLine({names[0]}{names[1]}),1)", f"Value(LengthOfLine({names[0]}{names[-1]}))"]
    for i in range(points - 2):
        a, b, c = names[i : i + 3][:: -1 if i % 2 else 1]
        lines += [f"Shape({a}{b},{b}{c},{c}{a})", f"EquilateralTriangle({a}{b}{c})"]
    return "\n".join(lines)


def single_problems(scratch: Path) -> Iterator[tuple[str, Line]]:
    """A problem for each feature, by name. CDL and pictures come in a small and a large size."""
    from PIL import Image, ImageDraw

    yield "CDL, 3 points", {"cdl": _TRIANGLE}
    yield "CDL, 3 points, with steps", {"cdl": _TRIANGLE, "steps": True}
    yield "CDL, 50 points", {"cdl": strip_of_triangles(50)}
    yield "words, by the grammar", {"question": _PLAIN}
    yield "words, by the translator", {"question": _STORY}
    example = example_line()
    with Image.open(example["image"]) as opened:
        picture = opened.convert("RGB")
    yield f"picture, {picture.width} × {picture.height} PNG", example
    zoom = (12e6 / (picture.width * picture.height)) ** 0.5
    picture.resize((round(picture.width * zoom), round(picture.height * zoom))).save(large := scratch / "large.jpg")
    yield "picture, 12-megapixel JPEG", example | {"image": str(large)}
    page = Image.new("RGB", (720, 560), "white")
    page.paste(picture.resize((400, 400 * picture.height // picture.width)), (160, 120))
    ImageDraw.Draw(page).multiline_text((30, 24), _PRINTED, "black", font_size=26, spacing=12)
    page.save(screenshot := scratch / "screenshot.png")
    yield "screenshot, with its question", {"image": str(screenshot)}
