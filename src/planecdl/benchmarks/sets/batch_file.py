"""Any benchmark as `SPLIT.jsonl`: a batch file whose lines also hold `answer`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import InputError, quote
from ..sample import Sample, Selection
from .reading import Row, choices_of, located, pick_splits, read_rows, text_of

_QUESTION_KEYS = {"symbols": "question_symbols", "plain": "question_plain", "chinese": "question_zh"}
_MATHVISTA_KEYS = ("question_type", "answer_type", "precision", "unit", "metadata")


def load(selection: Selection) -> Iterator[Sample]:
    path = selection.path
    if path.is_file() and path.suffix == ".jsonl":
        files = [path]
    else:
        found = {file.stem: file for file in path.glob("*.jsonl") if "_" not in file.stem}
        files = pick_splits(selection, found, pooled=False)
    for file in files:
        for place, row in read_rows(file):
            with located(place):
                yield _sample(row, file.parent, selection.wording)


def _sample(row: Row, folder: Path, wording: str) -> Sample:
    question = row.get(_QUESTION_KEYS.get(wording, "question")) or row.get("question") or row.get("question_zh")
    if not isinstance(formalgeo_id := row.get("formalgeo_id"), int | None):
        raise InputError('"formalgeo_id" must be a whole number')
    answer, choices = text_of(row["answer"], "answer"), choices_of(row.get("choices"))
    if choices and answer not in choices:
        raise InputError(f'"answer" must be the text of one of the choices, and {quote(answer)} is not')
    return Sample(
        id=text_of(row["id"], "id"),
        question=text_of(question, "question"),
        answer=answer,
        image=folder / text_of(row["image"], "image") if row.get("image") else None,
        choices=choices,
        formalgeo_id=formalgeo_id,
        groups=tuple(f"{key} {row[key]}" for key in ("source", "level") if row.get(key) is not None),
        extra=mathvista_fields(row),
    )


def mathvista_fields(row: Row) -> dict[str, Any]:
    """What MathVista's own scorer needs to know of a problem."""
    return {key: row[key] for key in _MATHVISTA_KEYS if key in row}
