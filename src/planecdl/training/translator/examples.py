"""Turns pairs into batches of tensors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ...errors import InputError
from ...interpreter.text import prepare
from ...interpreter.translator import tokens as t
from ...interpreter.translator.inputs import pieces
from ...interpreter.translator.source import Source, TooLong, read_source
from ...interpreter.translator.unit_factors import without_unit_factors
from ...interpreter.translator.word_pieces import WordPieces
from .labels import parse_label
from .targets import Unwritable, target_tokens

Rows = NDArray[np.int64]

_READINGS_REMEMBERED = 60_000


class Example(NamedTuple):
    """The encoder's input, the decoder's, and the tokens to predict."""

    pieces: Rows
    steps: Rows
    targets: Rows


class Batch(NamedTuple):
    """The parts of several examples, padded with 0."""

    pieces: Tensor
    steps: Tensor
    targets: Tensor


def tokenise(question: str, cdl: str) -> tuple[Source, list[str]] | None:
    """None for a pair that the translator could not write. Converting units is the code's job, and is left out."""
    try:
        source = read_source(prepare(question).text)
        return source, list(without_unit_factors(target_tokens(parse_label(cdl), source), source))
    except (InputError, TooLong, Unwritable):
        return None


def encode(question: str, cdl: str, word_pieces: WordPieces, picture: bool = False) -> Example | None:
    """None where `tokenise` gives none, or the question is too long."""
    if not (found := tokenise(question, cdl)):
        return None
    source, tokens = found
    try:
        return Example(np.array(pieces(source, word_pieces, picture)), *_decoder_rows(tuple(tokens)))
    except TooLong:
        return None


@lru_cache(_READINGS_REMEMBERED)
def _decoder_rows(tokens: tuple[str, ...]) -> tuple[Rows, Rows]:
    state, steps = t.State(), []
    for position, (last, token) in enumerate(zip([t.START, *tokens], tokens, strict=False)):
        steps.append(t.step(last, state, position))
        state = state.after(token)
    return np.array(steps), np.array([t.INDEX[token] for token in tokens])


def batches(examples: Sequence[Example], size: int) -> list[Batch]:
    """Batches of examples of like length, so that little is spent on padding."""
    ordered = sorted(examples, key=lambda example: 3 * len(example.pieces) + len(example.steps))
    return [padded(ordered[first : first + size]) for first in range(0, len(ordered), size)]


def padded(examples: Sequence[Example]) -> Batch:
    batch = Batch(*map(_stacked, zip(*examples, strict=True)))
    batch.steps[..., t.Step._fields.index("position")] = torch.arange(batch.steps.shape[1])
    return batch


def _stacked(parts: Sequence[Rows]) -> Tensor:
    stack = np.zeros((len(parts), max(map(len, parts)), *parts[0].shape[1:]), np.int64)
    for row, part in zip(stack, parts, strict=True):
        row[: len(part)] = part
    return torch.from_numpy(stack)
