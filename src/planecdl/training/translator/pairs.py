"""Pairs of a question and its CDL, and the files that hold them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).with_name("pair_files")

Split = Literal["train", "gate", "dev"]


@dataclass(frozen=True)
class Pair:
    """`cdl` is empty for a question to refuse. `value` is the answer, worked out apart from the solver.

    A pair with a `picture` states only what its words do, and so may have no value.
    """

    question: str
    cdl: str
    value: float | None = None
    style: str = ""
    split: Split = "train"
    picture: bool = False


def lines_of(name: str) -> list[str]:
    """The lines of one of the package's pair files, without its comments."""
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("//")]


def read_pairs(path: Path) -> list[Pair]:
    return [Pair(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]


def write_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    path.write_text("".join(json.dumps(asdict(p), ensure_ascii=False) + "\n" for p in pairs), encoding="utf-8")
