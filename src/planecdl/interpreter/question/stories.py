"""Reads a clause that no rule fits as a whole: the phrases that say something, among words that say nothing.

Every number, and every word that could deny, compare or change something, must be part of a phrase.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .grammar import Grammar, Matcher
from .tokens import Token

_LONGEST = 80  # tokens


class Telling(NamedTuple):
    """One way to read on from some token: where it ends, what it says, and how many words it passes over."""

    end: int
    outputs: tuple[str, ...]
    passed: int


class Teller:
    def __init__(self, grammar: Grammar, tokens: list[Token], story: bool) -> None:
        self._words = grammar.lexicon.kinds(tokens, story)
        self._matcher = Matcher(grammar, tokens, self._words, story)
        self._prefixes = ("plain ", "") if story else ("plain ",)
        self._onward = grammar.lexicon.covered("onward", tokens)

    def tellings(self, start: int, stop: int) -> Iterator[Telling]:
        """Readings that pass over nothing beyond `stop`. The clause that closes one may run on from there."""
        at, passed, bound = start, 0, False
        said: tuple[str, ...] = ()
        while at < min(stop, start + _LONGEST):
            for end, output in ({} if bound else self._matcher.match("closing", at)).items():
                yield Telling(end, (*said, output), passed)
            if phrases := self._all("phrase", at) | ({} if bound else self._statements(at)):
                at, said, bound = max(phrases), (*said, phrases[max(phrases)]), False
                yield Telling(at, said, passed)
            elif (kind := self._words[at]) == "weighty":
                return
            else:
                # In "the slope of the ramp AB is 2", "of" keeps "AB is 2" from being a clause.
                at, passed, bound = at + 1, passed + 1, kind == "binding" or (bound and kind == "noun")
        if at == stop:
            yield Telling(at, said, passed)

    def _all(self, group: str, at: int) -> dict[int, str]:
        return {end: said for prefix in self._prefixes for end, said in self._matcher.match(prefix + group, at).items()}

    def _statements(self, at: int) -> dict[int, str]:
        """Those after which the sentence turns to something else: in "AB ⊥ CD's bisector", AB ⊥ CD is none."""
        return {end: output for end, output in self._matcher.match("statement", at).items() if end in self._onward}

    def output(self, start: int, telling: Telling) -> str:
        """All that a telling says, with what its words imply: a ruler has parallel edges."""
        cues = (cue for at in range(start, telling.end) for cue in self._all("cue", at).values())
        said = [each for each in (*dict.fromkeys(cues), *telling.outputs) if each != "Nothing"]
        return f"And({','.join(said)})" if said else ""
