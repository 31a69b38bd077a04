"""The rows of numbers that the encoder takes."""

from __future__ import annotations

import string
from typing import NamedTuple

from .source import Item, Source, TooLong
from .tokens import INDEX, POINTS
from .word_pieces import FIRST, LAST, WordPieces

MAX_PIECES = 160
LONGEST_RUN = 6
RANKS = 6
_NUMBER_ROLE, _UNKNOWN_ROLE, _FIRST_POINT_ROLE = 1, 2, 3
_PICTURE_ROLE = _FIRST_POINT_ROLE + LONGEST_RUN**2
ROLES = _PICTURE_ROLE + 1
# Numbers whose value can bear on the reading. Any other is shown only by its size, so that it cannot be memorised.
_TELLING = {*map(str, range(13)), "30", "45", "60", "90", "180", "360"}
_SIZES = ((90, "25"), (180, "125"), (float("inf"), "250"))
SHOWN_NUMBERS = {*_TELLING, *(word for _, word in _SIZES)}


class Piece(NamedTuple):
    """A word piece, its role, the token that copies it (0 for none), and a number's rank from each end."""

    word: int
    role: int = 0
    token: int = 0
    smaller: int = 0
    larger: int = 0


def pieces(source: Source, word_pieces: WordPieces, picture: bool) -> list[Piece]:
    """The encoder's input for a question, with a `picture` beside it or without. Raises `TooLong` past `MAX_PIECES`."""
    values = sorted({float(item.text) for item in source.items if item.kind == "number" and not item.text.isalpha()})
    first, last = (Piece(mark, _PICTURE_ROLE * picture) for mark in (FIRST, LAST))
    row = [first]
    for item in source.items:
        if item.token is None:
            row += map(Piece, word_pieces(item.text))
        else:
            word, role, *ranks = _describe(item, values)
            row.append(Piece(word_pieces(word)[0], role, INDEX[item.token], *ranks))
    if len(row) >= MAX_PIECES:
        raise TooLong(f"{len(row)} word pieces")
    return [*row, last]


def _describe(item: Item, values: list[float]) -> tuple[str, int, int, int]:
    if item.kind == "point":
        length, place = min(len(item.run), LONGEST_RUN), min(item.place, LONGEST_RUN - 1)
        letter = string.ascii_lowercase[POINTS.index(item.token)]
        return letter, _FIRST_POINT_ROLE + (length - 1) * LONGEST_RUN + place, 0, 0
    if item.kind == "unknown":
        return item.text, _UNKNOWN_ROLE, 0, 0
    if item.text.isalpha():
        return item.text, _NUMBER_ROLE, 0, 0
    value = float(item.text)
    word = item.text if item.text in _TELLING else next(word for limit, word in _SIZES if value < limit)
    rank = values.index(value)
    return word, _NUMBER_ROLE, min(rank + 1, RANKS - 1), min(len(values) - rank, RANKS - 1)
