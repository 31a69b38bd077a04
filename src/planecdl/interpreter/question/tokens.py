"""Cuts a question into tokens, and gives words that mean the same one spelling."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...cdl.parser import POINT

_OF_A_LINE = r"(?:parallel|perpendicular)(?:\ to)?(?:\ line)?\ [b-z]\b"
_TOKEN = re.compile(
    rf"""(?P<attribute>[A-Z][a-z]+Of[A-Za-z]+\([A-Z][A-Z0-9',]*\))
       | (?P<slot>\{{[a-z ]+\}})
       | (?P<points>(?:{POINT.pattern})+(?![a-z]))
       | (?P<article>(?<![^\s,(])(?<!line\ )(?<!lines\ )a(?!\ {_OF_A_LINE})
           (?=\ (?:[△▱⊙]|(?!and|are|equals|plus|minus|times|cm|mm)[A-Za-z][a-z]{{2}})))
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


class _Phrases:
    """A class of words. In Chinese one word is several tokens."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    @cached_property
    def _by_start(self) -> dict[Key, list[list[Key]]]:
        found: dict[Key, list[list[Key]]] = {}
        for keys in ([token.key for token in tokenize(text)] for text in self.texts):
            found.setdefault(keys[0], []).append(keys)
        return found

    def cover(self, tokens: Sequence[Token]) -> set[int]:
        """The places of the tokens that are part of such a word."""
        keys = [token.key for token in tokens]
        spans = ((at, at + len(word), word) for at, key in enumerate(keys) for word in self._by_start.get(key, ()))
        return {i for start, end, word in spans if keys[start:end] == word for i in range(start, end)}


class Lexicon:
    """The format is described at the top of `english.words`."""

    def __init__(self, text: str = "") -> None:
        self._same: dict[tuple[Key, ...], list[Token]] = {}
        self._longest: dict[Key, int] = {}
        self._classes: dict[str, _Phrases] = defaultdict(_Phrases)
        for line in text.splitlines():
            usual, colon, others = line.partition(": ")
            if not colon or line.startswith("#"):
                continue
            if usual.startswith("(") and usual != "(nothing)":
                self._classes[usual[1:-1]].texts += others.split()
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

    def is_story(self, text: str) -> bool:
        return bool(self._classes["worldly"].cover(tokenize(text)))

    def kinds(self, tokens: Sequence[Token], story: bool) -> list[str]:
        """Whether each token is `weighty` and may not be passed over, or is `binding`, `loose` or a `noun`.

        In a story only the listed words are weighty. Elsewhere all are, but for names and the descriptive ones.
        """
        found = ["noun" if story and _is_word(token) else "loose" for token in tokens]
        for kind in ("loose", "binding", "weighty") if story else ("binding",):
            for i in self._classes[kind].cover(tokens):
                found[i] = kind
        known = range(len(tokens)) if story else self._classes["descriptive"].cover(tokens)
        return [
            kind
            if token.kind in ("points", "unknown") or (i in known and token.kind in ("word", "sign"))
            else "weighty"
            for i, (token, kind) in enumerate(zip(tokens, found, strict=True))
        ]


def _is_word(token: Token) -> bool:
    return token.kind in ("word", "sign") and token.text.isalpha()
