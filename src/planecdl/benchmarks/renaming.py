"""Renames a reading's points to those of the gold CDL, where nothing fixes their names."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ..cdl import Call, Name, Node, Points, parse_statement
from ..cdl.canonical import spellings
from ..cdl.syntax import walk
from ..errors import InputError

Renaming = dict[str, str]

_STEPS = 2000  # the search is exact on all but the most tangled readings, where it keeps the best that it has met
_POINT = r"[A-Z](?:'+|\d+)?"
_WORD = re.compile(rf"(?<![A-Za-z])(?:{_POINT})+(?![a-z])")


def points_named(question: str) -> set[str]:
    return {point for word in _WORD.findall(question) for point in re.findall(_POINT, word)}


def renamed(sections: Mapping[str, Sequence[str]], gold: Sequence[str], fixed: set[str]) -> Mapping[str, Sequence[str]]:
    """The sections under the one-to-one renaming that matches the most ConsCDL. `fixed` points keep their names."""
    names = _best_renaming(_parsed(sections["construction"]), _parsed(gold), fixed)
    if all(old == new for old, new in names.items()):
        return sections
    trees = {section: _parsed(body) for section, body in sections.items()}
    nodes = (node for body in trees.values() for statement in body for node in walk(statement))
    points = {point for node in nodes if isinstance(node, Name) for point in node.letters}
    # A point whose name went to another takes one of the names that were given up.
    displaced, vacant = (points & set(names.values())) - set(names), set(names) - set(names.values())
    names |= dict(zip(sorted(displaced), sorted(vacant), strict=False))
    return {section: [str(_apply(statement, names)) for statement in body] for section, body in trees.items()}


def _parsed(statements: Sequence[str]) -> list[Call]:
    trees = []
    for statement in statements:
        with suppress(InputError):  # some gold CDL is malformed, and can match nothing
            trees.append(parse_statement(statement))
    return trees


def _apply(node: Node, names: Renaming) -> Node:
    if isinstance(node, Name):
        return Name(tuple(names.get(point, point) for point in node.letters))
    return (
        Call(node.name, tuple(_apply(arg, names) for arg in node.args), node.infix) if isinstance(node, Call) else node
    )


def _best_renaming(read: list[Call], gold: list[Call], fixed: set[str]) -> Renaming:
    """Each statement offers the renamings that would match it; the search takes as many as agree."""
    targets = defaultdict(list)
    for statement in gold:
        for words in spellings(statement):
            targets[statement.name, tuple(map(len, words))].append(sum(words, ()))
    offers = []
    for statement in read:
        points = sum(statement.words, ())
        alike = targets[statement.name, tuple(map(len, statement.words))]
        if found := [offer for target in alike if (offer := _offer(points, target, fixed))]:
            offers.append(sorted(found, key=lambda offer: sum(old != new for old, new in offer.items())))
    offers.sort(key=len)
    unchanged = sum(all(old == new for old, new in found[0].items()) for found in offers)
    best: tuple[int, Renaming] = (unchanged, {})
    stack: list[tuple[int, int, Renaming]] = [(0, 0, {})]
    steps = itertools.count()
    while stack and next(steps) < _STEPS:
        depth, matched, names = stack.pop()
        if matched > best[0]:
            best = matched, names
        if matched + len(offers) - depth > best[0]:
            stack.append((depth + 1, matched, names))
            stack += [(depth + 1, matched + 1, wider) for wider in _extended(names, offers[depth])][::-1]
    return best[1]


def _offer(points: Points, target: Points, fixed: set[str]) -> Renaming | None:
    names: Renaming = {}
    for old, new in zip(points, target, strict=True):
        if old in fixed or new in fixed:
            if old != new:
                return None
        elif names.setdefault(old, new) != new:
            return None
    return names


def _extended(names: Renaming, offers: list[Renaming]) -> Iterator[Renaming]:
    for offer in offers:
        wider = offer | names
        if offer.items() <= wider.items() and len(set(wider.values())) == len(wider):
            yield wider
