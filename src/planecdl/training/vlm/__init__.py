"""Training language models with TRL: the interpreter that writes CDL, and reasoners that answer by themselves."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from ...errors import needs_extra


def train(
    path: Path, max_steps: int | None, data: Path | None, output: Path | None, report: Callable[[str], None]
) -> Path:
    """Run a recipe, from its last checkpoint if it has one, and return the folder of the trained model."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # TRL reports each run to the hub unless told not to
    with needs_extra("train"):
        from ..recipes import load_recipe
        from .recipe import Recipe

        recipe = load_recipe(Recipe, path, data=data, output=output)
        from .run import run

    if max_steps is not None:
        recipe.trainer["max_steps"] = max_steps
    run(recipe, report)
    return recipe.output
