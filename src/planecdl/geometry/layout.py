"""What a problem's statements say outright about its figure, before anything is constructed."""

from __future__ import annotations

from itertools import pairwise

from ..cdl import Call, Number, Points, Problem
from ..cdl.canonical import walk_edges
from ..cdl.vocabulary import points_and_circles


class Layout:
    """The points, lines, circles and faces that a problem declares."""

    def __init__(self, problem: Problem) -> None:
        statements = problem.construction + problem.facts
        self.points, circles = points_and_circles([*statements, problem.goal] if problem.goal else statements)
        self.circles: dict[str, Points] = dict.fromkeys(circles, ())
        self.runs: list[Points] = []
        self.faces: list[Points] = []
        self.given_reflex: set[Points] = set()
        shapes = []
        for statement in statements:
            if statement.name == "Collinear":
                self.runs.append(statement.words[0])
            elif statement.name == "Cocircular" and len(statement.words) == 2:
                self.circles[statement.words[0][0]] += statement.words[1]
            elif statement.name == "Shape":
                shapes.append(statement.words)
            elif statement.name == "Equal":
                for a, b in (statement.args, statement.args[::-1]):
                    is_angle = isinstance(a, Call) and a.name == "MeasureOfAngle"
                    if is_angle and isinstance(b, Number) and float(b.text) >= 180:
                        self.given_reflex.add(a.words[0])  # type: ignore[union-attr]
        self._lines = {p: {i for i, run in enumerate(self.runs) if p in run} for p in self.points}
        self._inner_corners: set[Points] = set()
        for edges in shapes:
            path, closed = walk_edges(edges)
            self.faces += [tuple(path[:-1])] * (closed and len(edges) > 2)
            if closed and (len(self.true_corners(tuple(path[:-1]))) > 3 or any(len(edge) == 3 for edge in edges)):
                corners = [(*a, b[1]) for a, b in pairwise(edges[-1:] + edges) if len(a) == len(b) == 2]
                self._inner_corners.update(c for c in corners if not self.must_be_convex(*c))

    def centre(self, circle: str) -> str:
        return f"centre of {circle}"

    def rim(self, circle: str) -> str:
        """A point on the circle, which is made up where the problem names none."""
        return self.circles[circle][0] if self.circles[circle] else f"rim of {circle}"

    def in_line(self, first: str, *others: str) -> bool:
        """Whether one `Collinear` holds all the points."""
        lines = self._lines.get(first)
        return bool(lines and lines.intersection(*(self._lines.get(p, ()) for p in others)))

    def true_corners(self, points: Points) -> Points:
        """A closed path without the points at which it runs straight on."""
        count = len(points)
        return tuple(p for i, p in enumerate(points) if not self.in_line(p, points[i - 1], points[(i + 1) % count]))

    def must_be_convex(self, a: str, vertex: str, c: str) -> bool:
        """Whether a smallest face cannot be reflex here: its sides are chords, or one runs on past the vertex."""
        if any({a, vertex, c}.issubset(ring) for ring in self.circles.values()):
            return True
        runs = (self.runs[i] for i in self._lines[vertex])
        return any((a in run or c in run) and vertex not in (run[0], run[-1]) for run in runs)

    def may_be_reflex(self, a: str, vertex: str, c: str) -> bool:
        """Whether a given or a face lets the angle, as named, pass 180°."""
        if (a, vertex, c) in self.given_reflex:
            return True
        return any(
            b == vertex and (a == p or self.in_line(b, a, p)) and (c == q or self.in_line(b, c, q))
            for p, b, q in self._inner_corners
        )
