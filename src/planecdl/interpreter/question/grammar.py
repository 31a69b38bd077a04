"""Matches tokens against a grammar of clauses. The format is described at the top of `english.grammar`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...cdl.parser import POINT

_TOKEN = re.compile(
    rf"""(?P<attribute>[A-Z][a-z]+Of[A-Za-z]+\([A-Z][A-Z0-9',]*\))
       | (?P<slot>\{{[a-z ]+\}})
       | (?P<points>(?:{POINT.pattern})+(?![a-z]))
       | (?P<word>[A-Za-z][a-z]+(?:[A-Z][a-z]+)* | \*\* | //)
       | (?P<number>[0-9]+(?:\.[0-9]+)? | (?<![\w.)°])\.[0-9]+)
       | (?P<unknown>[a-zα-ω][0-9]?)
       | (?P<sign>\S)""",
    re.VERBOSE,
)
_CHOICE = re.compile(r"(<[^<>]+>|\[[^\[\]]+\])")
_HOLE = re.compile(r"\$([0-9])|\b([A-Z]+)\b")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def key(self) -> str | int:
        """What a pattern must hold to match this token: the word itself, or a number of points."""
        return len(POINT.findall(self.text)) if self.kind == "points" else self.text.lower()


def tokenize(text: str) -> list[Token]:
    return [Token(match.lastgroup or "", match[0], *match.span()) for match in _TOKEN.finditer(text)]


@dataclass(frozen=True)
class _Rule:
    order: int
    letters: tuple[str, ...]
    output: str

    def apply(self, names: Sequence[str], slots: Sequence[str]) -> str | None:
        """The output for what was matched; None where the points do not repeat as the pattern's letters do."""
        rows = [POINT.findall(name) for name in names]
        for choice in itertools.product(*([row, row[::-1]] if len(row) == 2 else [row] for row in rows)):
            pairs = set(zip("".join(self.letters), itertools.chain(*choice), strict=True))
            if len(bound := dict(pairs)) == len(pairs):
                break
        else:
            return None
        return _HOLE.sub(lambda m: slots[int(m[1]) - 1] if m[1] else "".join(bound[c] for c in m[2]), self.output)


@dataclass
class _Node:
    """The patterns of one group share their beginnings, in a trie."""

    tokens: dict[str | int, _Node] = field(default_factory=dict)
    slots: dict[str, _Node] = field(default_factory=dict)
    rules: list[_Rule] = field(default_factory=list)


class Grammar:
    def __init__(self, text: str) -> None:
        self.groups: dict[str, _Node] = {}
        for order, line in enumerate(text.splitlines()):
            if line.startswith(" "):
                pattern, arrow, output = line.partition(" =>")
                for variant in _variants(pattern):
                    self._add(tokenize(variant), order, output.strip() if arrow else "$1")
            elif line and not line.startswith("#"):
                self._group = self.groups[line.rstrip(":")] = _Node()

    def _add(self, pattern: list[Token], order: int, output: str) -> None:
        node = self._group
        for token in pattern:
            if token.kind == "slot":
                node = node.slots.setdefault(token.text[1:-1], _Node())
            else:
                node = node.tokens.setdefault(token.key, _Node())
        node.rules.append(_Rule(order, tuple(token.text for token in pattern if token.kind == "points"), output))


def _variants(pattern: str) -> list[str]:
    """Every way to settle a pattern's choices."""
    parts = _CHOICE.split(pattern)
    options = [part[1:-1].split("|") + [""] * (part[0] == "[") if i % 2 else [part] for i, part in enumerate(parts)]
    return [" ".join(choice) for choice in itertools.product(*options)]


class Matcher:
    """All the ways in which a grammar matches one text. Each group is tried once at each position."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self._groups, self._tokens = grammar.groups, tokens
        self._keys = [token.key for token in tokens]
        self._known: dict[tuple[str, int], dict[int, str]] = {}

    def match(self, group: str, start: int) -> dict[int, str]:
        """For each position at which the group can end, its output."""
        if start == len(self._tokens):
            return {}
        if group not in self._groups:
            return {start + 1: self._tokens[start].text} if self._tokens[start].kind == group else {}
        if (group, start) not in self._known:
            self._known[group, start] = self._search(self._groups[group], start)
        return self._known[group, start]

    def _search(self, root: _Node, start: int) -> dict[int, str]:
        best: dict[int, tuple[int, str]] = {}
        paths: list[tuple[_Node, int, tuple[str, ...], tuple[str, ...]]] = [(root, start, (), ())]
        while paths:
            node, at, names, slots = paths.pop()
            for rule in node.rules:
                if (at not in best or rule.order < best[at][0]) and (output := rule.apply(names, slots)) is not None:
                    best[at] = rule.order, output
            if at < len(self._keys) and (after := node.tokens.get(key := self._keys[at])):
                paths.append((after, at + 1, (*names, self._tokens[at].text) if isinstance(key, int) else names, slots))
            for group, after in node.slots.items():
                paths += [(after, end, names, (*slots, output)) for end, output in self.match(group, at).items()]
        return {end: output for end, (_, output) in best.items()}
