"""A baseline that never sees the picture. A model reads the figure only as far as it beats this on ConsCDL."""

from __future__ import annotations

from itertools import combinations

from ...interpreter.model.capitals import NAMES
from ...rewards.matching import Matching


def blind_faces(question: str, matching: Matching) -> list[str]:
    """Every triangle of the letters in the question, as a face. It is walked both ways round where that matters."""
    triangles = list(combinations(sorted(set("".join(NAMES.findall(question)))), 3))
    if matching != "release":
        triangles += [(a, c, b) for a, b, c in triangles]
    return [f"Shape({a}{b},{b}{c},{c}{a})" for a, b, c in triangles]
