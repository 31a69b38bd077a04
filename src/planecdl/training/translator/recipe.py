"""The settings of a recipe whose `task` is `translator`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

Group = Literal["written", "picture", "template", "figure", "refusal", "outside", "outside_picture"]


class Recipe(BaseModel):
    """`configs/translator.yaml` explains each setting."""

    model_config = ConfigDict(extra="forbid")

    task: Literal["translator"]
    bases: Annotated[list[str], Field(min_length=1)] = ["sentence-transformers/all-MiniLM-L12-v2"]
    word_pieces: PositiveInt = 9000
    data: Path | None = None
    output: Path = Path("runs/translator")
    written_share: Annotated[float, Field(ge=0, le=1)] = 1.0
    pairs_per_wording: NonNegativeInt = 30
    figures: NonNegativeInt = 6000
    mix: dict[Group, NonNegativeFloat]
    steps: PositiveInt
    minutes: PositiveFloat | None = None
    batch_size: PositiveInt = 24
    encoder_learning_rate: PositiveFloat = 0.00025
    decoder_learning_rate: PositiveFloat = 0.002
    decay_share: Annotated[float, Field(gt=0, le=1)] = 0.5
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    bfloat16: bool = False
    seed: NonNegativeInt = 0
    threads: PositiveInt = 1
    workers: NonNegativeInt = 0
    checkpoint_every: PositiveInt = 100
