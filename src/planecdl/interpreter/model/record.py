"""What a model that was trained here says of itself: its recipe, and the ids of the problems that it saw."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...cdl.document import parse_json
from ...runtime.files import read_text

RECORD = "planecdl.json"


def read_record(model: str | Path) -> dict[str, Any]:
    """Empty for any other model. The record of a checkpoint, or of a stage's end, is that of its run."""
    folder = Path(model).parent if Path(model).name.startswith(("checkpoint-", "after-")) else Path(model)
    return parse_json(read_text(folder / RECORD)) if (folder / RECORD).is_file() else {}


def trained_dtype(model: str) -> str:
    """The type of the weights that a model was trained with, or `auto` where that is not known.

    An adapter's base would otherwise load in bfloat16, which is several times slower on many CPUs.
    """
    return str(read_record(model).get("recipe", {}).get("dtype", "auto"))
