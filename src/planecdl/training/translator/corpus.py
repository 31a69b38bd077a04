"""Gathers the pairs to train on, and keeps those that the solver takes to their own answer."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from ...cdl import parse_problem
from ...errors import InputError
from ...runtime.files import write_file
from ...solver.numeric import NumericSolver
from ...solver.protocol import Task
from .figures import compose
from .pairs import FOLDER, Pair, read_pairs
from .recipe import Group, Recipe
from .templates import choose, draw, read_phrases, read_templates
from .written import written_pairs

_SECONDS_TO_SOLVE = 3
# This share of the written questions is also given a last sentence that changes the goal, and is then to be refused.
_TWISTED_SHARE = 0.05
_TOLERANCE = 1e-3  # composed figures state their givens rounded


def solve(cdl: str) -> float | None:
    """The solver's value, or None where it has no single answer."""
    try:
        task = Task(parse_problem(cdl), time.perf_counter() + _SECONDS_TO_SOLVE)
    except InputError:
        return None
    solution = NumericSolver().solve(task)
    return solution.value if solution.status == "solved" else None


def is_right(value: float | None, answer: float | None) -> bool:
    return value is not None and answer is not None and math.isclose(value, answer, rel_tol=_TOLERANCE, abs_tol=1e-6)


def unverified_pairs(recipe: Recipe) -> Iterator[tuple[Group, Pair]]:
    """Every pair that the recipe names, with its group in the mix."""
    phrases = read_phrases()
    for pair in written_pairs() if recipe.written_share else ():
        random = Random(f"{recipe.seed} {pair.question}")
        if random.random() >= recipe.written_share and pair.split == "train":
            continue
        yield "picture" if pair.picture else "written", pair
        if pair.cdl and random.random() < _TWISTED_SHARE:
            twisted = f"{pair.question} {choose('@twist', phrases, random)}"
            yield "refusal", replace(pair, question=twisted, cdl="", value=None, style="twist")
    for path in sorted(FOLDER.glob("templates-*.txt")):
        for template in read_templates(path.name):
            # Each template has its own seed, so that a change to one leaves the others' pairs as they were.
            for pair in draw(template, recipe.pairs_per_wording, phrases, Random(f"{recipe.seed} {template.cdl}")):
                yield "template" if pair.cdl else "refusal", pair
    for n in range(recipe.figures):
        yield "figure", compose(Random(f"{recipe.seed} {n}"), phrases)
    for path in sorted(recipe.data.glob("*.jsonl")) if recipe.data else ():
        for pair in read_pairs(path):
            yield ("outside_picture" if pair.picture else "outside") if pair.cdl else "refusal", pair


def verified_pairs(recipe: Recipe) -> dict[Group, list[Pair]]:
    """The pairs by group, each question once. The solver's values are kept in the output folder for the next run."""
    path: Path = recipe.output / "solved.json"
    solved: dict[str, float | None] = json.loads(path.read_bytes()) if path.exists() else {}
    groups: dict[Group, dict[str, Pair]] = {}
    for group, pair in unverified_pairs(recipe):
        # The words of a pair with a picture do not fix its answer, so only its form can be checked.
        has_answer = bool(pair.cdl) and not pair.picture
        if has_answer and pair.cdl not in solved:
            solved[pair.cdl] = solve(pair.cdl)
        if not has_answer or is_right(solved[pair.cdl], pair.value):
            groups.setdefault(group, {}).setdefault(pair.question, pair)
    write_file(path, json.dumps(solved))
    return {group: list(pairs.values()) for group, pairs in groups.items()}


def write_held_back(groups: Mapping[Group, Sequence[Pair]], folder: Path) -> None:
    """Writes the questions that are not trained on as batch files: `train` to fit the gate, and `dev` to check it."""
    folder.mkdir(exist_ok=True)
    for split, name in (("gate", "train"), ("dev", "dev")):
        pairs = [pair for pairs in groups.values() for pair in pairs if pair.split == split and not pair.picture]
        rows = (
            {"id": f"{split}-{n}", "question": p.question, "answer": "none" if p.value is None else f"{p.value:.10g}"}
            for n, p in enumerate(pairs)
        )
        write_file(folder / f"{name}.jsonl", "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
