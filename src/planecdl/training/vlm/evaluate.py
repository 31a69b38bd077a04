"""How well a trained model does: its format rate, and then its accuracy or each section's precision and recall."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from scipy import stats

from ...data.reading import read_rows
from ...data.sample import Sample
from ...errors import InputError
from ...interpreter.diagram.picture import open_picture
from ...interpreter.model.generator import Generator
from ...interpreter.model.latent_layout import Blocked
from ...interpreter.model.loading import load_generator
from ...interpreter.model.record import read_record
from ...llm.chat import Endpoint
from ...llm.completions import TITLES, prompt_for
from ...rewards.answers import boxed_format_reward, is_correct
from ...rewards.functions import format_reward
from ...rewards.matching import canonical_text, score_section
from ...rewards.sections import finished_sections, gold_sections
from ...runtime.files import write_file
from ..recipes import load_recipe
from . import reasoning
from .blind import blind_faces
from .data import completion_for
from .objective import cdl_objective
from .recipe import Recipe
from .rows import evaluation_rows

_RATES = ("format", "parses", "accuracy")  # by their first word
_BATCH_SECONDS = 3600


class Estimate(NamedTuple):
    """A mean, and its 95% interval."""

    mean: float
    low: float
    high: float


def measure(completion: str, gold: str, recipe: Recipe) -> dict[str, float]:
    """One completion's figures by name. `parses` asks for the format, and for every statement to be valid CDL too."""
    (formed,) = format_reward([completion], [gold])
    written, wanted = finished_sections(completion), gold_sections(gold)
    statements = [statement for body in written.values() for statement in body]
    figures = {"format": formed, "parses": formed * all(map(canonical_text, statements))}
    for section in (name for name in TITLES if name != "goal" or wanted["goal"]):
        score = score_section(written.get(section), wanted[section], matching=recipe.reward.matching)
        figures |= {f"{section} precision": score.precision, f"{section} recall": score.recall}
    # The `answer` reward needs a solver, and `planecdl bench` measures that.
    weights = recipe.reward.weights.model_copy(update={"answer": 0})
    objective = cdl_objective(recipe.reward.model_copy(update={"weights": weights}))
    reward = sum(weight * function([completion], [gold])[0] for function, weight in zip(*objective, strict=True))
    return figures | {"reward": reward}


def measure_blind(sample: Sample, recipe: Recipe) -> dict[str, float]:
    """ConsCDL's figures for the baseline that sees only the question."""
    faces = blind_faces(sample.question, recipe.reward.matching)
    score = score_section(faces, sample.sections["construction"], matching=recipe.reward.matching)
    return {"construction precision": score.precision, "construction recall": score.recall}


def measure_answer(completion: str, sample: Sample) -> dict[str, float]:
    """The figures of a model that answers by itself."""
    right = float(is_correct(completion, sample.answer, sample.choices))
    return {
        "format": boxed_format_reward([completion])[0],
        "accuracy": right,
        f"accuracy at level {sample.level}": right,
    }


def summarise(
    rows: Sequence[Mapping[str, float]], baseline: Sequence[Mapping[str, float]] | None = None
) -> dict[str, Estimate]:
    """Each figure's mean over problems, or its paired change from a baseline, and the 95% interval."""
    summary = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = np.array([row[name] for row in rows if name in row])
        values = values - ([row[name] for row in baseline if name in row] if baseline else 0)
        if name.split()[0] in _RATES and not baseline:
            low, high = stats.binomtest(int(values.sum()), len(values)).proportion_ci(method="wilson")
        elif np.ptp(values) == 0:
            low = high = values[0]
        else:
            low, high = stats.bootstrap((values,), np.mean, method="percentile", rng=0).confidence_interval
        summary[name] = Estimate(float(values.mean()), float(low), float(high))
    return summary


def write_completions(
    generator: Generator, samples: Sequence[Sample], recipe: Recipe, batch: int
) -> Iterator[tuple[Sample, str]]:
    samples = sorted(samples, key=lambda sample: len(sample.question))  # a batch lasts as long as its longest
    for start in range(0, len(samples), batch):
        group = samples[start : start + batch]
        pictures = [None if recipe.text_only or e.image is None else open_picture(e.image) for e in group]
        prompts = [reasoning.prompt_for(e, recipe.sees) if recipe.answers else prompt_for(e.question) for e in group]
        replies = generator.replies(pictures, prompts)
        yield from zip(group, (reply.text for reply in replies), strict=True)
        print(f"{start + len(group)}/{len(samples)}", file=sys.stderr)


def _read_completions(path: Path, samples: Sequence[Sample]) -> dict[str, str]:
    saved = {str(row.get("id")): str(row.get("completion")) for _, row in read_rows(path)}
    if missing := [sample.id for sample in samples if sample.id not in saved]:
        raise InputError(f"{path}: has no completion for problem {missing[0]}; use the same --split and --limit")
    return saved


def chosen_samples(recipe: Recipe, split: str, limit: int | None) -> list[Sample]:
    samples, source = [row.sample for row in evaluation_rows(recipe, split)], recipe.rec_cot or recipe.data
    if len({sample.id for sample in samples}) < len(samples):
        raise InputError(f"{source}: two problems have the same id")
    if not samples:
        raise InputError(f"{source}: the split {split} is empty")
    return random.Random(0).sample(samples, len(samples))[:limit]


def with_other_pictures(samples: Sequence[Sample]) -> list[Sample]:
    """Each problem with the picture of the next: the control for what a model takes from its own."""
    return [replace(one, image=other.image) for one, other in zip(samples, [*samples[1:], samples[0]], strict=True)]


def _check_unseen(model: str, samples: Sequence[Sample], allowed: bool) -> None:
    if seen := {sample.formalgeo_id for sample in samples}.intersection(read_record(model).get("seen_ids", ())):
        fault = f"{model} was trained on {len(seen)} of these problems"
        if not allowed:
            raise InputError(f"{fault}: evaluate it on a split that it has not seen, or pass --allow-seen")
        print(f"warning: {fault}", file=sys.stderr)


def _print_figures(title: str, summary: Mapping[str, Estimate]) -> None:
    print(title)
    for name, (mean, low, high) in summary.items():
        print(f"{name:<24}{100 * mean:6.1f}  ({100 * low:.1f} to {100 * high:.1f})")


def evaluate(
    recipe_path: Annotated[Path, typer.Argument(metavar="RECIPE", help="A recipe, by its path or its name.")],
    data: Annotated[Path | None, typer.Option(help="A FormalGeo7k folder, a generated one, or a .jsonl file.")] = None,
    model: Annotated[str | None, typer.Option(help="By default, the recipe's output.")] = None,
    url: Annotated[str | None, typer.Option(help="A server that holds the model.")] = None,
    grammar: Annotated[bool, typer.Option(help="Hold the server to the decoding grammar.")] = False,
    split: Annotated[str, typer.Option(help="With rec_cot in the recipe, dev is its validation split.")] = "dev",
    limit: Annotated[int | None, typer.Option(min=1, help="A fixed random sample of this size.")] = None,
    batch: Annotated[int, typer.Option(min=1)] = 32,
    max_tokens: Annotated[int, typer.Option(min=1)] = 1024,
    save: Annotated[Path | None, typer.Option(help="Keep the completions here; if it exists, score those.")] = None,
    against: Annotated[Path | None, typer.Option(help="Show the change from these saved completions.")] = None,
    allow_seen: Annotated[bool, typer.Option("--allow-seen", help="Score problems that it was trained on.")] = False,
    block: Annotated[Blocked | None, typer.Option(help="In a model with latents, hide this from the text.")] = None,
    swap: Annotated[bool, typer.Option("--swap", help="Show each problem with another's picture.")] = False,
) -> None:
    """Print the format rate, and the accuracy or each section's precision and recall, with 95% intervals."""
    recipe = load_recipe(Recipe, recipe_path, data=data)
    samples = chosen_samples(recipe, split, limit)
    # A served model may go by any name. Unless that is a folder, the recipe's own run says what it saw.
    _check_unseen(model if model and (not url or Path(model).is_dir()) else str(recipe.output), samples, allow_seen)
    before = _read_completions(against, samples) if against else None
    if save and save.exists():
        written = _read_completions(save, samples)
    else:
        endpoint = Endpoint(url, model or (None if url else str(recipe.output)), _BATCH_SECONDS, max_tokens, role="vlm")
        # A trained model brings the processor that it was trained with.
        sizing = {} if read_record(endpoint.model or "") else recipe.processor
        generator = load_generator(endpoint, grammar, [block] if block else [], text_only=recipe.text_only, **sizing)
        shown = with_other_pictures(samples) if swap else samples
        written = {sample.id: text for sample, text in write_completions(generator, shown, recipe, batch)}
        if save:
            write_file(save, "".join(json.dumps({"id": id, "completion": text}) + "\n" for id, text in written.items()))

    def figures(completions: Mapping[str, str]) -> list[dict[str, float]]:
        if recipe.answers:
            return [measure_answer(completions[s.id], s) for s in sorted(samples, key=lambda s: s.level or 0)]
        return [measure(completions[s.id], completion_for(s, recipe.targets), recipe) for s in samples]

    title = f"{len(samples)} {split} problems" + (f", change from {against}" if against else "")
    _print_figures(title, summarise(figures(written), figures(before) if before else None))
    if not recipe.answers and not against:
        blind = summarise([measure_blind(sample, recipe) for sample in samples])
        _print_figures("Without the picture: every triangle of the question's letters", blind)
