"""The settings of a recipe that trains a language model."""

from __future__ import annotations

from bisect import bisect
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from ...interpreter.model.latent_layout import Layout
from ...rewards import PAPER_WEIGHTS
from ...rewards.matching import Combine, Matching

Sees = Literal["picture", "cdl", "both"]
Stage = Literal["joint", "bottleneck", "recovery"]
STAGES: tuple[Stage, ...] = get_args(Stage)

_WRITE_CDL = ("sft", "grpo", "latent")
_ONLY_FOR = {
    "targets": _WRITE_CDL,
    "reward": _WRITE_CDL,
    "redrawn": ("sft",),
    "latents": ("latent",),
    "merge": ("sft", "grpo", "curriculum", "answer-grpo", "distill"),
    "sees": ("curriculum", "answer-grpo"),
    "review": ("curriculum",),
    "answer_weights": ("answer-grpo", "distill"),
    "retries": ("answer-grpo", "distill"),
    "teacher": ("distill",),
}


class StrictModel(BaseModel):
    """Refuses keys that it does not know, so that a misspelt setting is not ignored."""

    model_config = ConfigDict(extra="forbid")


class Targets(StrictModel):
    """What the model learns to write. `canonical` spells and sorts ConsCDL in one way, whatever the data's own.

    Without `facts`, ImgCDL and TextCDL are left empty, which makes studies of reading the figure cheaper.
    """

    thought: Literal["construction", "all", "none"] = "construction"
    verbose: bool = False
    canonical: bool = False
    facts: bool = True
    goal: bool = True


class Weights(StrictModel):
    format: NonNegativeFloat = PAPER_WEIGHTS["format"]
    construction: NonNegativeFloat = PAPER_WEIGHTS["construction"]
    image: NonNegativeFloat = PAPER_WEIGHTS["image"]
    text: NonNegativeFloat = PAPER_WEIGHTS["text"]
    goal: NonNegativeFloat = 0
    answer: NonNegativeFloat = 0


class Reward(StrictModel):
    """The answer reward asks the LLM at `llm_url`, and without one solves by construction."""

    weights: Weights = Weights()
    matching: Matching = "canonical"
    combine: Combine = "mean"
    llm_url: str | None = None
    llm_model: str | None = None
    solver_seconds: PositiveFloat = 2


class AnswerWeights(StrictModel):
    format: NonNegativeFloat = 0.1
    accuracy: NonNegativeFloat = 0.9


class Teacher(StrictModel):
    """Without `model`, it is a frozen copy of the model that the run starts from. At weight 0 none is loaded."""

    model: str | None = None
    weight: NonNegativeFloat = 0.1


class LatentWeights(StrictModel):
    text: PositiveFloat = 1
    position: NonNegativeFloat = 1
    direction: NonNegativeFloat = 0.2
    geo: NonNegativeFloat = 0.1


class LatentSettings(Layout):
    """`stages` share out the run's steps. In the bottleneck, the learning rate is multiplied by `bottleneck_rate`."""

    geo_loss: Literal["cr-geo", "coverage"] = "cr-geo"
    weights: LatentWeights = LatentWeights()
    stages: tuple[PositiveInt, NonNegativeInt, NonNegativeInt] = (3311, 1000, 3311)
    bottleneck_rate: PositiveFloat = 0.5

    def stage_at(self, step: int, steps: int) -> Stage:
        """The stage of a step, counted from 0, in a run of so many."""
        ends = [round(steps * share / sum(self.stages)) for share in accumulate(self.stages[:-1])]
        return STAGES[bisect(ends, step)]


class Recipe(StrictModel):
    """`processor`, `lora` and `trainer` go unchanged to transformers, PEFT's `LoraConfig` and TRL's config.

    `start_from` is an earlier run to go on from; while there is none, training starts from `model`.
    """

    task: Literal["sft", "grpo", "latent", "curriculum", "answer-grpo", "distill"]
    model: str
    start_from: Path | None = None
    output: Path
    data: Path | None = None
    rec_cot: str | None = None
    ids: Literal["train", "all"] = "train"
    redrawn: NonNegativeInt = 0
    cache: Path = Path("runs/cache")
    targets: Targets = Targets()
    split_capitals: bool = False
    latents: LatentSettings = LatentSettings()
    reward: Reward = Reward()
    sees: Sees = "picture"
    review: float = Field(0.25, ge=0, le=1)
    answer_weights: AnswerWeights = AnswerWeights()
    retries: NonNegativeInt = 0
    teacher: Teacher = Teacher()
    merge: bool = False
    dtype: Literal["bfloat16", "float32"] = "bfloat16"
    attention: str | dict[str, str] | None = None
    threads: PositiveInt | None = None
    freeze: list[str] = []
    learning_rates: dict[str, PositiveFloat] = {}
    processor: dict[str, Any] = {}
    lora: dict[str, Any] | None = None
    trainer: dict[str, Any] = {}

    @field_validator("processor", mode="before")
    @classmethod
    def _cleared(cls, settings: Any) -> Any:
        return {} if settings is None else settings

    @property
    def answers(self) -> bool:
        """Whether the model answers by itself. If not, it writes CDL."""
        return self.task not in _WRITE_CDL

    @property
    def text_only(self) -> bool:
        return self.sees == "cdl"

    @property
    def pictures_cache(self) -> Path:
        """Where the latents' targets are kept."""
        return self.cache / "seen"

    @model_validator(mode="after")
    def _fits_task(self) -> Recipe:
        for key, tasks in _ONLY_FOR.items():
            if self.task not in tasks and getattr(self, key) != Recipe.model_fields[key].default:
                raise ValueError(f"{key} has no effect on the task {self.task}: it is for {', '.join(tasks)}")
        return self
