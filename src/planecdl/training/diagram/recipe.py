"""The settings of a recipe whose `task` is `reader`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FilePath, NonNegativeInt, PositiveFloat, PositiveInt

from ...generation.rendering.fonts import Fonts
from ...interpreter.diagram.channels import GRID
from ...interpreter.diagram.models import SHIPPED


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid")

    task: Literal["reader"]
    data: Path | None = None
    geometry3k: Path | None = None
    output: Path = Path("runs/reader")
    start_from: Literal["shipped"] | FilePath | None = None  # a `reader.onnx`, with the other two files beside it
    steps: PositiveInt
    minutes: PositiveFloat | None = None  # the schedule is hurried along where the steps would take longer
    batch_size: PositiveInt = 16
    reuse: PositiveInt = 1  # how often a picture is learnt from, on average
    pool_steps: PositiveInt = 1  # for how many steps it stays in the pool
    crop: Annotated[int, Field(ge=2 * GRID, multiple_of=GRID)] = 128
    geometry3k_share: Annotated[float, Field(ge=0, le=0.5)] = 0
    formalgeo_share: Annotated[float, Field(ge=0, le=0.5)] = 0
    school_share: Annotated[float, Field(ge=0, le=1)] = 0
    ties_pictures: PositiveInt = 50
    ties_steps: NonNegativeInt = 10  # with 0, the assignment network stays that of the reader that is started from
    learning_rate: PositiveFloat = 0.004
    weight_decay: Annotated[float, Field(ge=0)] = 0.05
    bfloat16: bool = True
    seed: NonNegativeInt = 0
    threads: PositiveInt = 1
    workers: NonNegativeInt = 1
    checkpoint_every: PositiveInt = 500
    fonts: Fonts = Fonts()

    @property
    def start(self) -> Path:
        """The `reader.onnx` that is started from, or else the shipped one."""
        return self.start_from if isinstance(self.start_from, Path) else SHIPPED
