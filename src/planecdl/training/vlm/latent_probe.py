"""What a model's latents hold: how near POS and DIR come to the figure, and how distinct the GEO states are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import torch
import typer

from ...data.sample import Sample
from ...errors import InputError
from ...interpreter.diagram.picture import open_picture
from ...interpreter.model.local import encode_prompts, load_latents, load_model, on_accelerator
from ...interpreter.model.record import trained_dtype
from ...llm.completions import prompt_for
from ..recipes import load_recipe
from .evaluate import chosen_samples, summarise, with_other_pictures
from .latent_losses import common_direction, effective_rank, residuals
from .latent_targets import targets_for
from .recipe import Recipe


def measure_latents(name: str, samples: Sequence[Sample], cache: Path, batch: int) -> Iterator[dict[str, float]]:
    """Each problem's figures, with its own picture and then with another problem's, which is the control."""
    vlm, processor = load_model(name, trained_dtype(name))
    if (model := load_latents(name, vlm)) is None:
        raise InputError(f"{name} has no latents: train it by a recipe whose task is latent")
    model, layout = on_accelerator(model), model.latents.layout
    swapped = with_other_pictures(samples)
    for start in range(0, len(samples), batch):
        group = samples[start : start + batch]
        pictures, questions = [open_picture(s.image) for s in group if s.image], [s.question for s in group]
        others = [open_picture(s.image) for s in swapped[start : start + batch] if s.image]
        wanted = targets_for(pictures, questions, layout, cache)
        figures = {}
        for suffix, shown in (("", pictures), (", another picture", others)):
            inputs = encode_prompts(processor, shown, list(map(prompt_for, questions)), layout).to(vlm.device)
            with torch.no_grad():
                positions, directions, states = (part.cpu() for part in model(inputs, inputs["input_ids"][:, -1:])[1])
            figures[f"POS error{suffix}"] = 50 * (positions - wanted.positions).norm(dim=-1).nanmean(1)
            figures[f"DIR cosine{suffix}"] = (directions * wanted.directions).sum(-1).nanmean(1)
            figures.setdefault("GEO effective rank", effective_rank(states))
        figures["teacher's residual rank"] = effective_rank(
            residuals(wanted.features, common_direction(wanted.features))
        )
        for row in zip(*figures.values(), strict=True):
            yield {figure: float(value) for figure, value in zip(figures, row, strict=True) if not value.isnan()}


def probe(
    recipe_path: Annotated[Path, typer.Argument(metavar="RECIPE", help="A recipe, by its path or its name.")],
    data: Annotated[Path | None, typer.Option(help="A FormalGeo7k folder, a generated one, or a .jsonl file.")] = None,
    model: Annotated[str | None, typer.Option(help="By default, the recipe's output.")] = None,
    split: str = "dev",
    limit: Annotated[int | None, typer.Option(min=1, help="A fixed random sample of this size.")] = None,
    batch: Annotated[int, typer.Option(min=1)] = 8,
) -> None:
    """Print the error of POS in percent of the picture's side, the cosine of DIR, and the effective rank of GEO."""
    recipe = load_recipe(Recipe, recipe_path, data=data)
    samples = chosen_samples(recipe, split, limit)
    rows = list(measure_latents(model or str(recipe.output), samples, recipe.pictures_cache, batch))
    print(f"{len(samples)} {split} problems")
    for name, (mean, low, high) in summarise(rows).items():
        print(f"{name:<30}{mean:6.2f}  ({low:.2f} to {high:.2f})")
