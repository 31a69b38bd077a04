"""A FormalGeo7k folder: `problems/N.json`, `diagrams/N.png`, and which problems are in which split."""

from __future__ import annotations

from pathlib import Path

from .cdl.document import parse_json
from .errors import InputError
from .files import read_text

_OUR_SPLITS = Path(__file__).with_name("splits.json")


def split_ids(folder: Path, split: str) -> list[int]:
    """The ids in the folder's `splits.json` or, where it has none, those of the split that planecdl reports on."""
    if not (folder / "problems").is_dir():
        raise InputError(f"{folder}: expected a FormalGeo7k folder, with problems/1.json and so on")
    splits = own if (own := folder / "splits.json").exists() else _OUR_SPLITS
    ids = parse_json(read_text(splits)).get(split)
    if not isinstance(ids, list):
        raise InputError(f'{splits}: expected a list of ids under "{split}"')
    return ids


def problem_path(folder: Path, problem_id: int) -> Path:
    return folder / "problems" / f"{problem_id}.json"
