"""Predictions as MathVista's `calculate_score.py` reads them."""

from __future__ import annotations

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from ..answers.values import decimal
from .scoring import outcome
from .store import Record

_METADATA = ("language", "source", "category", "task", "context", "grade")


def mathvista_predictions(records: Iterable[Record]) -> dict[str, Any]:
    return {record["id"]: _prediction(record) for record in records}


def _prediction(record: Record) -> dict[str, Any]:
    sample, result = record["sample"], record["result"]
    choices, known = sample["choices"], sample["extra"]
    if outcome(record) == "unanswered":
        extraction = ""
    elif choices:
        extraction = ascii_uppercase[result["choice"]]
    else:
        extraction = result["answer"] if result["value"] is None else decimal(result["value"])
    places = len(sample["answer"].partition(".")[2])
    sources = [group.removeprefix("source ") for group in sample["groups"] if group.startswith("source ")]
    # The scorer groups by all of these, and a batch file has few of them.
    metadata: dict[str, Any] = {
        **dict.fromkeys(_METADATA, "unknown"),
        "source": next(iter(sources), "unknown"),
        "skills": [],
    }
    return {
        "pid": record["id"],
        "question": sample["question"],
        "choices": choices or None,
        "answer": sample["answer"],
        "question_type": "multi_choice" if choices else "free_form",
        "answer_type": "text" if choices else "float" if places else "integer",
        "precision": places if places and not choices else None,
        **known,
        "metadata": metadata | (known.get("metadata") or {}),
        "response": result.get("reasoning") or result["answer"] or "",
        "extraction": extraction,
    }
