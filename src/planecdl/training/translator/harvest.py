"""Makes pairs from the `train` parts of real sets, where a reading counts if it leads to the set's own answer.

    python -m planecdl.training.translator.harvest DATA OUTPUT

DATA holds a folder for each set, named as the benchmark is. OUTPUT is then the `--data` of `planecdl train translator`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import typer

from ...answers.notation import value_of
from ...cdl import Call, Name
from ...cdl.syntax import walk
from ...config import Settings
from ...data import Benchmark
from ...data.sample import Sample, Selection
from ...data.sets import load_samples
from ...data.splits import overlapping_ids
from ...errors import InputError
from ...interpreter.question import Question, read_question
from ...interpreter.question.forms import is_invented
from ...interpreter.translator import SHIPPED, translate
from ...pipeline.request import Request
from ...pipeline.runner import shared_pipeline
from .corpus import is_right, solve
from .examples import tokenise
from .pairs import Pair, write_pairs

SETS: tuple[Benchmark, ...] = ("math", "mathvision", "geometry3k", "unigeo")


def pair_for(sample: Sample, model: Path = SHIPPED) -> Pair | None:
    """The first reading of the words that gives the answer: by itself or, for the grammar's, with the picture."""
    question, key = sample.question, value_of(sample.answer) if sample.value is None else sample.value
    labels = list(_by_grammar(asked := read_question(question)))
    if sample.image is None:
        labels += (_label(each.problem.statements) for each in translate(asked.prepared, model) if not each.refusal)
    for cdl in (label for label in labels if tokenise(question, label)):
        if sample.image is None and is_right(solve(cdl), key):
            return Pair(question, cdl, key)
        if sample.image and is_right(shared_pipeline(Settings()).solve(Request(sample.image, question)).value, key):
            return Pair(question, cdl, picture=True)
    return None


def _by_grammar(asked: Question) -> Iterator[str]:
    """The grammar's reading, where it has just one, of every word, that names no point of its own."""
    read = asked.alone
    if read.goal and not read.unread and not read.left_out and all(len(rivals) == 1 for rivals in read.facts):
        statements = [*(fact for (fact,) in read.facts), read.goal]
        names = (node for statement in statements for node in walk(statement) if isinstance(node, Name))
        if not any(is_invented(letter) for name in names for letter in name.letters):
            yield _label(statements)


def _label(statements: Iterable[Call]) -> str:
    """Points that are put on a circle one by one are listed together, as in the written pairs."""
    label, merged = " ".join(map(str, statements)), 1
    while merged:
        label, merged = re.subn(r"(Cocircular\((\w+),\w+)\) Cocircular\(\2,", r"\1", label)
    return label


def main(data: Path, output: Path, model: Path = SHIPPED) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name in (name for name in SETS if (data / name).is_dir()):
        pairs, left_out = dict[str, Pair](), overlapping_ids(name)
        for sample in load_samples(Selection(name, str(data / name), "train")):
            with suppress(InputError):
                if sample.id not in left_out and sample.question not in pairs and (pair := pair_for(sample, model)):
                    pairs[sample.question] = pair
        write_pairs(output / f"harvested-{name}.jsonl", pairs.values())
        print(f"{name}: {len(pairs)} pairs")


if __name__ == "__main__":
    typer.run(main)
