"""Rewards for a model that answers by itself, with TRL's signature. The data set's column `answer` holds the gold."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..answers.notation import expression_of, value_of
from ..answers.replies import boxed, find_answer, matches
from ..answers.symbolic import equivalent
from .functions import Completion, text_of

BAND = 0.01

_DECIMAL = re.compile(r"\.\d")
_AFTER_BOX = re.compile(r"(?:[\s$*.。]|\\[)\]])*")


def accuracy_reward(
    completions: Sequence[Completion],
    answer: Sequence[str],
    choices: Sequence[Sequence[str] | None] | None = None,
    **_: Any,
) -> list[float]:
    """1 for the right final answer."""
    rows = zip(completions, answer, choices or [()] * len(answer), strict=True)
    return [float(is_correct(text_of(completion), gold, offered or ())) for completion, gold, offered in rows]


def boxed_format_reward(completions: Sequence[Completion], **_: Any) -> list[float]:
    """1 for some reasoning, and then one boxed answer that ends the reply."""
    return [float(_ends_in_its_box(text_of(completion))) for completion in completions]


def is_correct(reply: str, gold: str, choices: Sequence[str] = ()) -> bool:
    """The exact choice; else the same expression; or, where either side is written as a decimal, within 1%."""
    found = find_answer(reply, choices)
    if choices:
        return found is not None and found.choice is not None and choices[found.choice] == gold
    if (wanted := value_of(gold)) is not None:
        if found is None or found.value is None:
            return False
        band = BAND if _DECIMAL.search(f"{gold} {found.written}") else 1e-9
        return abs(found.value - wanted) <= band * abs(wanted) + 1e-12
    box = boxed(reply)
    written = box.inside if box else found.text if found else ""
    ours, theirs = (expression_of(text.rpartition("=")[2]) for text in (written, gold))
    if ours and theirs and equivalent(ours, theirs):
        return True
    return matches(found.text if found else written or None, None, gold)


def _ends_in_its_box(reply: str) -> bool:
    box = boxed(reply)
    if box is None or not box.alone or not box.inside.strip():
        return False
    return bool(re.search(r"\w", box.before) and _AFTER_BOX.fullmatch(box.after))
