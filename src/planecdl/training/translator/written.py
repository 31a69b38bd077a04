"""The pairs that were written one by one, and which of them are held back."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from .pairs import FOLDER, Pair, Split, lines_of, read_pairs
from .shorthand import evaluate, expand

_REFUSE, _PICTURE = "REFUSE", "PICTURE"
_WITH_PICTURES = "written-pictures.txt"  # even its refusals have one
# Of each hundred runs of twins, so many are held back to fit the gate, and so many to check it.
_FOR_GATE, _FOR_DEV = 6, 5
_TWINS_SHARE = 0.6  # of their words


def written_pairs() -> Iterator[Pair]:
    """Each with its split. Near twins, which stand on consecutive lines, take the split of the first of them."""
    yield from read_pairs(FOLDER / "written.jsonl")
    for path in sorted(FOLDER.glob("written*.txt")):
        before: set[str] = set()
        split: Split = "train"
        for line in lines_of(path.name):
            question, rest = line.split(" => ")
            words = set(re.findall(r"[^\W\d]+", question.lower()))
            if len(words & before) <= _TWINS_SHARE * len(words | before):
                split = _split_of(question)
            before = words
            label, _, answer = rest.partition(" ; ")
            picture = answer == _PICTURE or path.name == _WITH_PICTURES
            value = None if answer in ("", _PICTURE) else evaluate(answer)
            yield Pair(question, "" if label == _REFUSE else expand(label), value, path.stem, split, picture)


def _split_of(question: str) -> Split:
    """By a hash that leaves out the numbers, so that a question that is written twice falls on one side."""
    lot = zlib.crc32(re.sub(r"[\d.]", "", question).encode()) % 100
    return "gate" if lot < _FOR_GATE else "dev" if lot < _FOR_GATE + _FOR_DEV else "train"
