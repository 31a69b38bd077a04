"""Runs the model on a question, and weighs each of its translations."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from pathlib import Path

from ..protocol import Refusal
from ..text import Prepared
from .conversions import Conversions, UnsafeUnits, plan_conversions
from .decoding import search
from .evidence import evidence, penalty
from .inputs import MAX_PIECES, pieces
from .model import load_model
from .objections import objection, objection_to_question
from .source import Source, TooLong, read_source
from .unit_factors import without_unit_factors


@dataclass(frozen=True)
class Reading:
    """One translation. `score` is the log of its probability, less a penalty for the `evidence` against it."""

    tokens: tuple[str, ...]
    source: Source
    conversions: Conversions
    score: float
    evidence: dict[str, float]
    refusal: Refusal | None = None


def read(question: Prepared, folder: Path, picture: bool) -> list[Reading]:
    """The translations of a question that has a `picture` beside it or none, the likeliest first.

    There are none where it is not in English, is too long, mixes units unsafely, or is one to refuse.
    """
    if question.language != "english":
        return []
    try:
        source = read_source(question.text)
        if not 0 < len(source.items) < MAX_PIECES or objection_to_question(source, picture):
            return []
        conversions, model = plan_conversions(source, question.instructions.unit), load_model(folder)
        if model.lexicon.has_unseen_change(source):
            return []
        found = search(model, pieces(source, model.word_pieces, picture))
    except (TooLong, UnsafeUnits):
        return []
    readings = []
    for beam in (replace(each, tokens=without_unit_factors(each.tokens, source)) for each in found.beams):
        against = evidence(beam, found, source, model.lexicon)
        if picture:
            against["mentions_picture"] = 0
        else:
            against["mentions_dropped_figure"] = len(question.dropped)
        barred = objection(source, beam.tokens, picture)
        refusal = Refusal(f"the translator's reading {barred}") if barred else None
        readings.append(Reading(beam.tokens, source, conversions, beam.log_chance - penalty(against), against, refusal))
    # The penalties only move weight from one reading to another. The gate weighs the same evidence itself.
    before, after = sum(math.exp(beam.log_chance) for beam in found.beams), sum(math.exp(r.score) for r in readings)
    shifted = (replace(each, score=each.score + math.log(before / after)) for each in readings)
    return sorted(shifted, key=lambda each: -each.score)
