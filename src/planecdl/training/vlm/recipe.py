"""The settings of a recipe whose `task` is `sft` or `grpo`."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveFloat, PositiveInt

from ...rewards import PAPER_WEIGHTS


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Targets(Settings):
    """What the model learns to write."""

    thought: Literal["construction", "all", "none"] = "construction"
    verbose: bool = False
    goal: bool = True


class Weights(Settings):
    format: NonNegativeFloat = PAPER_WEIGHTS["format"]
    construction: NonNegativeFloat = PAPER_WEIGHTS["construction"]
    image: NonNegativeFloat = PAPER_WEIGHTS["image"]
    text: NonNegativeFloat = PAPER_WEIGHTS["text"]
    goal: NonNegativeFloat = 0
    answer: NonNegativeFloat = 0


class Reward(Settings):
    """The answer reward asks the LLM at `llm_url`, and without one solves by construction."""

    weights: Weights = Weights()
    matching: Literal["canonical", "exact"] = "canonical"
    combine: Literal["mean", "f1"] = "mean"
    llm_url: str | None = None
    llm_model: str | None = None
    solver_seconds: PositiveFloat = 2


class Recipe(Settings):
    """`processor`, `lora` and `trainer` go unchanged to transformers, PEFT's `LoraConfig` and TRL's config.

    `start_from` is an earlier run to go on from; while there is none, training starts from `model`.
    """

    task: Literal["sft", "grpo"]
    model: str
    start_from: Path | None = None
    output: Path
    data: Path | None = None
    rec_cot: str | None = None
    ids: Literal["train", "all"] = "train"
    targets: Targets = Targets()
    reward: Reward = Reward()
    dtype: Literal["bfloat16", "float32"] = "bfloat16"
    threads: PositiveInt | None = None
    freeze: list[str] = []
    processor: dict[str, Any] = {}
    lora: dict[str, Any] | None = None
    trainer: dict[str, Any] = {}
