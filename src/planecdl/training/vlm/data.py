"""Problems with their gold CDL, as the rows that a trainer takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...data.sample import Sample
from ...errors import InputError
from ...interpreter.diagram.picture import open_picture
from ...llm.completions import prompt_for, write_completion
from ...rewards.matching import key_of
from .recipe import Targets
from .thoughts import facts_thought, figure_thought, implied_statements

if TYPE_CHECKING:
    from datasets import Dataset


class Row(NamedTuple):
    """A problem, and its columns in TRL's conversational form.

    A row with `draw` is made anew each time that it is trained on: that gives its columns, and its `image`.
    """

    sample: Sample
    columns: dict[str, Any]
    draw: Callable[[], dict[str, Any]] | None = None


def completion_for(sample: Sample, targets: Targets) -> str:
    """What the model should write for a problem that has gold CDL."""
    sections = {name: body for name, body in sample.sections.items() if name != "goal" or targets.goal}
    if not targets.facts:
        sections |= {"image": [], "text": []}
    if targets.canonical:
        sections["construction"] = sorted({key_of(statement) for statement in sections["construction"]})
    thought = sample.thought or figure_thought(sections["construction"])
    if targets.thought == "all":
        thought += " " + facts_thought(sections["image"], sections["text"])
    if targets.verbose:
        sections["construction"] = sections["construction"] + implied_statements(sections["construction"])
    return write_completion("" if targets.thought == "none" else thought, sections)


def cdl_rows(samples: Iterable[Sample], targets: Targets) -> list[Row]:
    """A row for each problem with a picture and CDL."""
    return [Row(sample, cdl_columns(sample, targets)) for sample in samples if sample.cdl and sample.image is not None]


def cdl_columns(sample: Sample, targets: Targets) -> dict[str, Any]:
    """`gold` repeats the completion, since that reaches the rewards."""
    gold = completion_for(sample, targets)
    return {
        "prompt": [{"role": "user", "content": prompt_for(sample.question)}],
        "completion": [{"role": "assistant", "content": gold}],
        "gold": gold,
        "question": sample.question,
        "answer": sample.answer,
    }


def build_dataset(rows: Sequence[Row], pictures: bool = True) -> Dataset:
    """The rows as a `datasets` data set. Each also gets its `number`, by which a trainer can fetch it again."""
    from datasets import Dataset

    if not rows:
        raise InputError("there is no problem to train on")
    table = [row.columns | {"number": number} for number, row in enumerate(rows)]
    if not pictures:
        return Dataset.from_list(table)
    for row in rows:
        if isinstance(row.sample.image, Path) and not row.sample.image.is_file():
            raise InputError(f"{row.sample.image}: no such picture")
    dataset = Dataset.from_list([row | {"image": row["number"]} for row in table]).with_transform(fetch := _Pictures())
    fetch.rows = rows  # only now, since `datasets` hashes a transform with all that it holds, which takes seconds
    return dataset


class _Pictures:
    """Puts each row's picture in place of its number, since trainers drop the columns that they do not know."""

    rows: Sequence[Row] = ()

    def __deepcopy__(self, _: Any) -> _Pictures:
        return self

    def __call__(self, batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
        for i, number in enumerate(batch.get("image", ())):
            row = self.rows[number]
            assert row.sample.image is not None
            # Pictures are opened as the interpreter opens them: `datasets` would turn transparent paper black.
            columns = row.draw() if row.draw else {"image": open_picture(row.sample.image)}
            for name in columns.keys() & batch.keys():
                batch[name][i] = columns[name]
        return batch
