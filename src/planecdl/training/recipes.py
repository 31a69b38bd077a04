"""Training recipes: YAML files whose `task` says what they train."""

from __future__ import annotations

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..files import read_text

Model = TypeVar("Model", bound=BaseModel)


def read_settings(path: Path) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path}: expected a recipe, such as configs/reader.yaml")
    return settings


def load_recipe(model: type[Model], path: Path, **overrides: Any) -> Model:
    """Read and check a recipe. Overrides that are None leave it as it is."""
    try:
        return model.model_validate(read_settings(path) | {k: v for k, v in overrides.items() if v is not None})
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise InputError(f"{path}: {faults}") from None
