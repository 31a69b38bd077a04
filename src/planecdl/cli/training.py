"""The commands for training models: `score` and `train`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import InputError, needs_extra
from . import options as o

_LANGUAGE_MODEL_TASKS = ("sft", "grpo", "curriculum", "answer-grpo", "distill", "latent")


def register(app: typer.Typer) -> None:
    app.command()(score)
    app.command()(train)


def score(
    predicted: Path,
    gold: Path,
    exact: Annotated[bool, typer.Option("--exact", help="Match statements letter for letter.")] = False,
    matching: Annotated[
        Literal["canonical", "release", "exact"], typer.Option(help="release also takes faces walked backwards.")
    ] = "canonical",
    as_json: o.AsJson = False,
) -> None:
    """Score predicted CDL against gold: precision and recall for each section, and the reward."""
    from ..rewards import score_texts
    from ..runtime.files import read_text

    scores = score_texts(read_text(predicted), read_text(gold), exact, matching=matching)
    if as_json:
        print(json.dumps(scores))
        return
    for name, part in scores.items():
        figures = "  ".join(f"{key} {x:.3f}" for key, x in part.items()) if isinstance(part, dict) else f"{part:.3f}"
        print(f"{name:<13}{figures}")


def train(
    recipe: Annotated[Path, typer.Argument(help="A YAML file, or the name of a recipe, such as sft-smolvlm.")],
    max_steps: Annotated[int | None, typer.Option(min=1, help="Stop after this many steps.")] = None,
    data: Annotated[Path | None, typer.Option(help="The data to train on, in place of the recipe's.")] = None,
    output: Annotated[Path | None, typer.Option(help="The folder for the model, in place of the recipe's.")] = None,
) -> None:
    """Train a model by a recipe. A run that was stopped goes on from its checkpoint."""
    from ..training.recipes import load_recipe, read_settings

    def report(line: str) -> None:
        typer.echo(line, err=True)

    task = read_settings(recipe).get("task")
    with needs_extra("train"):
        if task == "reader":
            from ..training.diagram.recipe import Recipe
            from ..training.diagram.train import train_reader

            print(train_reader(load_recipe(Recipe, recipe, data=data, output=output), max_steps, report))
        elif task == "translator":
            from ..training.translator.recipe import Recipe as TranslatorRecipe
            from ..training.translator.train import train_translator

            print(train_translator(load_recipe(TranslatorRecipe, recipe, data=data, output=output), max_steps, report))
        elif task in _LANGUAGE_MODEL_TASKS:
            from ..training.vlm import train as train_vlm

            print(train_vlm(recipe, max_steps, data, output, report))
        else:
            raise InputError(f"{recipe}: task must be one of reader, translator, {', '.join(_LANGUAGE_MODEL_TASKS)}")
