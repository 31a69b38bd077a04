"""Points are named by capitals, in questions and in CDL alike."""

from __future__ import annotations

import json
import re
from typing import Any

from ...errors import InputError

# A run of capitals that is no part of a word, as `ABC` in `MeasureOfAngle(ABC)` or in `triangle ABC`.
NAMES = re.compile(r"(?<![A-Za-z])[A-Z]+(?![a-z])")

_TWO_CAPITALS = re.compile("[A-Z]{2}")


def split_capitals(tokenizer: Any) -> None:
    """Make a BPE tokenizer write `ABC` as three tokens, so that a point is the same token in every name.

    Only merges are dropped. The vocabulary and the ids stay, and the change is saved with the tokenizer.
    """
    from tokenizers import Tokenizer

    saved = json.loads(tokenizer.backend_tokenizer.to_str())
    if "merges" not in saved["model"]:
        raise InputError("split_capitals: the model's tokenizer is not BPE")
    saved["model"]["merges"] = [pair for pair in saved["model"]["merges"] if not _TWO_CAPITALS.search("".join(pair))]
    tokenizer.backend_tokenizer.model = Tokenizer.from_str(json.dumps(saved)).model
