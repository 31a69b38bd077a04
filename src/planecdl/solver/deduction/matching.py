"""Finds a rule's pattern in a scene, by joining the relations and applying the tests that it names.

A name from CDL, such as `AreaOfCircle(O)`, lists the places where the problem names that measure or statement. What the
figure shows only proposes a theorem: its premises must still be derived.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ...cdl import Call, Node, Points
from .deadline import check_time
from .notation import Binding
from .patterns import RELATIONS, Rows
from .predicates import TESTS
from .scene import Scene
from .statements import letters_in

T = TypeVar("T")


class Matcher:
    """Finds patterns in one scene, listing each relation once."""

    def __init__(self, scene: Scene, named: Sequence[Node], deadline: float) -> None:
        self.scene, self._named, self._deadline = scene, named, deadline
        self._rows: dict[str, list[Points]] = {}
        self._indexes: dict[tuple[str, int, tuple[int, ...]], dict[Points, list[Points]]] = {}

    def rows(self, name: str) -> list[Points]:
        if name not in self._rows:
            self._rows[name] = list(self._in_time(RELATIONS[name](self) if name in RELATIONS else self._mentions(name)))
        return self._rows[name]

    def _in_time(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            check_time(self._deadline)
            yield item

    def _mentions(self, name: str) -> Rows:
        problem = self.scene.problem
        asked = problem.goal.args if problem.goal else ()
        calls = (node for node in (*self._named, *problem.facts, *asked) if isinstance(node, Call))
        return dict.fromkeys(letters_in(node) for node in calls if node.name == name)

    def matches(self, pattern: Sequence[tuple[str, Points]], binding: Binding) -> list[Binding]:
        """Every way to extend a binding so that the whole pattern holds."""
        found, bound = [binding], set(binding)
        for name, letters in pattern:
            if not found:
                break
            if name in TESTS:
                found = [b for b in found if TESTS[name](self.scene, *(b[letter] for letter in letters))]
                continue
            places = tuple(i for i, letter in enumerate(letters) if letter in bound)
            index = self._index(name, len(letters), places)
            found = [
                {**b, **dict(zip(letters, row, strict=True))}
                for b in self._in_time(found)
                for row in index.get(tuple(b[letters[i]] for i in places), ())
            ]
            bound.update(letters)
        return found

    def _index(self, name: str, size: int, places: tuple[int, ...]) -> dict[Points, list[Points]]:
        if (name, size, places) not in self._indexes:
            index = self._indexes[name, size, places] = {}
            for row in self.rows(name):
                if len(row) == size:
                    index.setdefault(tuple(row[i] for i in places), []).append(row)
        return self._indexes[name, size, places]
