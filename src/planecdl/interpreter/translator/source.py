"""A question as the translator reads it: words, and the points, numbers and unknowns that it may copy."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from ..text.numbers import NUMBER_WORDS
from .tokens import NUMBERS, POINTS, UNKNOWNS
from .units import MEASURE, Measure, measure_of, without_compounds

Kind = Literal["word", "point", "number", "unknown"]

# Signs that the encoder's vocabulary lacks, and spellings that need not be learnt twice.
_SPELLINGS = {
    "∠": "angle", "△": "triangle", "⊥": "perpendicular", "∥": "parallel", "⊙": "circle", "∼": "similar", "~": "similar",
    "∽": "similar", "≅": "congruent", "▱": "parallelogram", "⌒": "arc", "sqrt": "√", "degree": "°", "degrees": "°",
    "centre": "center", "centres": "centers", "trapezium": "trapezoid", "₹": "£",
}  # fmt: skip
# The model is shown one unit for all lengths and one for all areas; `units` does the converting.
_UNIT_WORDS = {1: "cm", 2: "hectares"}
_SIMPLER = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[(/√^])\( ?([\d.]+|[A-Za-z]{1,2}|(?:[A-Z]\d?'?){2}) ?\)", r"\1"),
        (r"(?<![\d)√/^])\(([\w.]+/[\w.]+)\)(?!\^)", r" \1 "),
        (r"\^2(?![\d.]\d|\d)", "²"),
        (r"(?<![\d.] )\bm ?(?=∠)", ""),
    ]
]
_POINT = r"[A-Z](?:'(?!s\b)|\d(?![\d.]?\d))?"
# "One" and "two" are seldom a size, and the decoder has them as constants.
_COUNTS = {word: number for word, number in NUMBER_WORDS.items() if number > 2}
_TENS_AND_UNITS = re.compile(
    r"(?i)\b((?:twen|thir|for|fif|six|seven|eigh|nine)ty)[ -](one|two|three|four|five|six|seven|eight|nine)\b(?!-)"
)
_LEXEME = re.compile(
    rf"(?P<number>\d+(?:\.\d+)?|(?<![\w)])\.\d+)|(?P<run>(?:{_POINT})+(?![a-z]))|(?P<measure>{MEASURE})"
    r"|(?<!\d)[bdhlrs][1-4](?![\d.]?\d)|[A-Za-z]+|\S"
)
_ARTICLE = re.compile(
    r"(?<![\d∠∥⊥])(?<![∠∥⊥] )(?<![Ll]ine )(?<!marked )(?<!labelled )"
    r"a (?!(?:is|and|if|in|so|when|cm|units)\b)(?:[a-z]{2}|\d)"
)
_AFTER_POINT = re.compile(r" (?:is|and|lies|to|on|of|are|be|has|in|at|with|from)\b|(?! [a-z\d(])")


class TooLong(ValueError):
    """The question has more points, numbers or words than the translator can take."""


@dataclass(frozen=True, slots=True)
class Item:
    """A word, sign, letter or number. `token` is what the translator writes to copy it.

    A point has the `run` of letters that it stands in, and its `place` there. A unit has its `measure`.
    """

    kind: Kind
    text: str
    token: str | None = None
    run: tuple[str, ...] = ()
    place: int = 0
    measure: Measure | None = None


@dataclass(frozen=True)
class Source:
    """`copies` gives the CDL text that each copying token stands for."""

    text: str
    items: tuple[Item, ...]
    copies: dict[str, str]


def read_source(text: str) -> Source:
    """Takes the text of a prepared question. Raises `TooLong` where it names more than there are tokens for.

    >>> read_source("In △PQR, PQ = 2x cm.").copies
    {'P0': 'P', 'P1': 'Q', 'P2': 'R', 'N0': '2', 'V0': 'x'}
    """
    for pattern, replacement in _SIMPLER:
        text = pattern.sub(replacement, text)
    text = without_compounds(_TENS_AND_UNITS.sub(lambda m: str(sum(NUMBER_WORDS[w.lower()] for w in m.groups())), text))
    items: list[Item] = []
    copies: dict[str, str] = {}

    def token_for(value: str, tokens: tuple[str, ...]) -> str:
        for token in tokens:
            if copies.setdefault(token, value) == value:
                return token
        raise TooLong(f"more than {len(tokens)} of one kind, at {value}")

    for match in _LEXEME.finditer(text):
        word = match[0].lower()
        if match["number"] or word in _COUNTS:
            word = re.sub(r"^0+(?=\d)", "", word)  # a bearing has leading zeros
            items.append(Item("number", word, token_for(str(_COUNTS.get(word, word)), NUMBERS)))
        elif match["run"] and not _is_english(match):
            run = tuple(re.findall(_POINT, match[0]))
            items += [Item("point", p, token_for(p, POINTS), run, n) for n, p in enumerate(run)]
        elif match["measure"]:
            measure = measure_of(match[0])
            items.append(Item("word", _UNIT_WORDS[measure.power], measure=measure))
        elif re.fullmatch("[a-zα-ω][1-4]?", match[0]) and not _ARTICLE.match(text, match.start()):
            items.append(Item("unknown", word, token_for(word, UNKNOWNS)))
        else:
            items.append(Item("word", _SPELLINGS.get(word, word)))
    return Source(text, tuple(items), copies)


def _is_english(match: re.Match[str]) -> bool:
    """Whether a capital is the article "A" or the pronoun "I", and not a point."""
    if match[0] not in ("A", "I") or _AFTER_POINT.match(match.string, match.end()):
        return False
    before = match.string[: match.start()].rstrip()
    return not before or before[-1] in ".?!:)" or (match[0] == "I" and not re.search("cent(er|re)", before))
