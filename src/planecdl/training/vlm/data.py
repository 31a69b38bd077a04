"""Problems with their gold CDL, as the `datasets` data set that TRL trains on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ... import formalgeo
from ...completions import prompt_for, write_completion
from ...errors import InputError
from ...formalgeo import Example
from ...interpreter.diagram.picture import open_picture
from .recipe import Targets
from .thoughts import facts_thought, figure_thought, implied_statements

if TYPE_CHECKING:
    from datasets import Dataset


def completion_for(example: Example, targets: Targets) -> str:
    sections = {name: body for name, body in example.sections.items() if name != "goal" or targets.goal}
    thought = example.thought or figure_thought(sections["construction"])
    if targets.thought == "all":
        thought += " " + facts_thought(sections["image"], sections["text"])
    if targets.verbose:
        sections["construction"] = sections["construction"] + implied_statements(sections["construction"])
    return write_completion("" if targets.thought == "none" else thought, sections)


def formalgeo_example(folder: Path, problem_id: int) -> Example:
    record = formalgeo.read_record(folder, problem_id)
    sections = {name: record.get(f"{name}_cdl") for name in ("construction", "image", "text")}
    sections["goal"] = [record.get("goal_cdl")]
    question, image = record.get("problem_text_en"), formalgeo.diagram_path(folder, problem_id)
    checked = {name: body for name, body in sections.items() if isinstance(body, list)}
    texts = [question, *(statement for body in checked.values() for statement in body)]
    if checked != sections or not all(isinstance(text, str) for text in texts):
        path = formalgeo.problem_path(folder, problem_id)
        raise InputError(f"{path}: expected problem_text_en, goal_cdl, and lists of construction, image and text CDL")
    return Example(problem_id, image, str(question), checked, str(record.get("problem_answer", "")))


def formalgeo_examples(folder: Path, split: str) -> Iterator[Example]:
    """The problems of a split, or of `all`, less those whose text has lost what their CDL says."""
    ids = formalgeo.all_ids(folder) if split == "all" else formalgeo.split_ids(folder, split)
    garbled = formalgeo.garbled_ids()
    return (formalgeo_example(folder, problem_id) for problem_id in ids if problem_id not in garbled)


def build_dataset(examples: Iterable[Example], targets: Targets) -> Dataset:
    """TRL's prompt-completion form. `gold` repeats the completion, under a name that reaches the rewards."""
    from datasets import Dataset, Image

    rows = []
    for example in examples:
        if isinstance(example.image, Path) and not example.image.is_file():
            raise InputError(f"{example.image}: no such picture")
        gold, inline = completion_for(example, targets), isinstance(example.image, bytes)
        rows.append(
            {
                "id": example.id,
                "image": {"bytes": example.image if inline else None, "path": None if inline else str(example.image)},
                "prompt": [{"role": "user", "content": prompt_for(example.question)}],
                "completion": [{"role": "assistant", "content": gold}],
                "gold": gold,
                "question": example.question,
                "answer": example.answer,
            }
        )
    if not rows:
        raise InputError("there is no problem to train on")
    return Dataset.from_list(rows).cast_column("image", Image(decode=False)).with_transform(_decode)


def _decode(batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Pictures are opened as the interpreter opens them: `datasets` would turn transparent paper black."""
    if "image" in batch:
        batch["image"] = [open_picture(image["bytes"] or image["path"]) for image in batch["image"]]
    return batch
