"""Cuts a question into tokens, and gives words that mean the same one spelling."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...cdl.parser import POINT

_TOKEN = re.compile(
    rf"""(?P<attribute>[A-Z][a-z]+Of[A-Za-z]+\([A-Z][A-Z0-9',]*\))
       | (?P<slot>\{{[a-z ]+\}})
       | (?P<points>(?:{POINT.pattern})+(?![a-z]))
       | (?P<article>(?<![^\s,(])a(?=\ (?:[△▱⊙]|(?!and|are|equals|plus|minus|times|cm|mm)[a-z]{{3}})))
       | (?P<word>[A-Za-z][a-z]+(?:[A-Z][a-z]+)* | \*\* | //)
       | (?P<number>[0-9]+(?:\.[0-9]+)? | (?<![\w.)°])\.[0-9]+)
       | (?P<unknown>[a-zα-ω][0-9]?)
       | (?P<sign>\S)""",
    re.VERBOSE,
)

Key = str | int


class Token(NamedTuple):
    """`key` is what a pattern must hold to match the token: the word itself, or a number of points."""

    kind: str
    text: str
    key: Key
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return [
        Token(kind, m[0], len(POINT.findall(m[0])) if kind == "points" else m[0].lower(), *m.span())
        for m in _TOKEN.finditer(text)
        if (kind := m.lastgroup or "") != "article"
    ]


class Lexicon:
    """The format is described at the top of `english.words`."""

    def __init__(self, text: str = "") -> None:
        self._same: dict[tuple[Key, ...], list[Token]] = {}
        self._longest: dict[Key, int] = {}
        self.descriptive: set[Key] = set()
        for line in text.splitlines():
            usual, colon, others = line.partition(": ")
            if not colon or line.startswith("#"):
                continue
            if usual == "(descriptive)":
                self.descriptive.update(others.split())
                continue
            tokens = [] if usual == "(nothing)" else tokenize(usual)
            for other in others.split("|") + [usual] * bool(tokens):
                keys = tuple(token.key for token in tokenize(other))
                self._same[keys] = tokens
                self._longest[keys[0]] = max(len(keys), self._longest.get(keys[0], 0))

    def read(self, text: str) -> list[Token]:
        """The tokens of a text, with the longest known phrase at each place in its usual spelling."""
        tokens, found, at = tokenize(text), [], 0
        keys = [token.key for token in tokens]
        while at < len(tokens):
            for end in range(min(at + self._longest.get(keys[at], 0), len(keys)), at, -1):
                if (usual := self._same.get(tuple(keys[at:end]))) is not None:
                    found += [token._replace(start=tokens[at].start, end=tokens[end - 1].end) for token in usual]
                    at = end
                    break
            else:
                found.append(tokens[at])
                at += 1
        return found

    def only_describes(self, tokens: Sequence[Token]) -> bool:
        """Whether the words can do no more than add a fact about the figure as it is drawn."""
        return all(token.kind in ("points", "unknown") or token.key in self.descriptive for token in tokens)
