"""What the training pairs say of each word: a check on the network that does not share its mistakes."""

from __future__ import annotations

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from . import tokens as t
from .source import Source

# Names that are rival ways to state one thing count as one topic.
_TOPICS = {
    "area": "Area",
    "perimeter": "Perimeter",
    "angle": "Measure|RightTri|Perpendicular|Altitude",
    "circle": r"Circle|Cocircular|circle|center|Arc|Sector|Disk|Tangent",
    "middle": "Midpoint|Median|Midsegment|Centroid|PerpendicularBisector",
    "bisector": "Bisector|Incenter|Midpoint",
    "height": "Height|Altitude|Perpendicular|Orthocenter|Distance",
    "parallel": "Parallel|Trapezoid",
    "sum": "^Add$|^Sub$",
    "product": "^Mul$|^Div$",
}
_TOPICS_OF = {name: {name, *(topic for topic, p in _TOPICS.items() if re.search(p, name))} for name in t.SIGNATURES}
_PROMPTED = ("circle", "area", "bisector")
_DONE_TO_NAME = re.compile(r"[A-Z]{2} (?:is|are|was|were|be|gets?) ([a-z]+ed)\b")
_ASKING = {"find", "calculate", "work", "determine", "compute", "what", "how"}
_TIMES_TO_LEARN, _TIMES_TO_PREDICT, _LEAST_SHARE = 2, 8, 0.8


@dataclass(frozen=True)
class Lexicon:
    """For each word that training met, the topics that nearly always came with it, and how often.

    A word or topic that starts with `?` is one of the question's request, or of the CDL's goal. `readings` holds a
    checksum of each pair's tokens, which many questions share, since tokens hold no letters or numbers.
    """

    words: Mapping[str, Mapping[str, float]]
    readings: frozenset[int] = frozenset()

    def has_met(self, tokens: Sequence[str]) -> bool:
        return _checksum(tokens) in self.readings

    def unseen(self, source: Source) -> int:
        return sum(word not in self.words for word in _words(source) if word[0] != "?")

    def unseen_in_request(self, source: Source) -> int:
        return sum(word[1:] not in self.words for word in _words(source) if word[0] == "?" and word[1:])

    def has_unseen_change(self, source: Source) -> bool:
        """Whether a named thing is subject to a verb that training never met, as in "if AB is trebled"."""
        return any(verb not in self.words for verb in _DONE_TO_NAME.findall(source.text))

    def unaccounted(self, source: Source, tokens: Sequence[str]) -> float:
        """The surprise, in nats, at the least expected absence of a topic that one of the words calls for."""
        topics = _topics(tokens)
        shares = [s for word in _words(source) for topic, s in self.words.get(word, {}).items() if topic not in topics]
        return -math.log(1 - max(shares, default=0))

    def unprompted(self, source: Source, tokens: Sequence[str]) -> int:
        """How many kinds of figure or measure the tokens have, though none of the words calls for them."""
        called_for = {topic for word in _words(source) for topic in self.words.get(word, {})}
        return len(_topics(tokens).intersection(_PROMPTED) - called_for)


def learn_lexicon(pairs: Iterable[tuple[Source, Sequence[str]]]) -> Lexicon:
    """Takes questions with their tokens."""
    counts: Counter[str] = Counter()
    beside: dict[str, Counter[str]] = {}
    readings = set()
    for source, tokens in pairs:
        readings.add(_checksum(tokens))
        counts.update(words := _words(source))
        topics = _topics(tokens)
        for word in words:
            beside.setdefault(word, Counter()).update(topics)

    def predicted(word: str) -> dict[str, float]:
        shares = {topic: round(n / (counts[word] + 1), 4) for topic, n in sorted(beside[word].items())}
        return {topic: s for topic, s in shares.items() if s >= _LEAST_SHARE and counts[word] >= _TIMES_TO_PREDICT}

    learnt = {word: predicted(word) for word in sorted(counts) if counts[word] >= _TIMES_TO_LEARN}
    return Lexicon(learnt, frozenset(readings))


def _checksum(tokens: Sequence[str]) -> int:
    return zlib.crc32(" ".join(tokens).encode())


def _words(source: Source) -> set[str]:
    words = [item.text for item in source.items if item.kind == "word" and (item.text.isalpha() or item.text in "°√")]
    asking = max((n for n, word in enumerate(words) if word in _ASKING), default=len(words))
    return {*words, *(f"?{word}" for word in words[asking + 1 : asking + 5])}


def _topics(tokens: Sequence[str]) -> set[str]:
    goal = next(n for n, token in enumerate(tokens) if token in t.GOALS)
    asked = {f"?{topic}" for token in tokens[goal:] for topic in _TOPICS_OF.get(token, ())}
    return asked.union(*(_TOPICS_OF.get(token, ()) for token in tokens)) - {"Equal", "Value", "?Value"}
