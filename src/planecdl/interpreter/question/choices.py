"""Finds the choices that are written at the end of a question."""

from __future__ import annotations

import re

_LABEL = re.compile(r"(?<![A-Za-z∠△⊙])(?:[(（]([A-H])[)）]|([A-H])[.:)．、：])")
_HEADING = re.compile(r"(?:Choices|Options|选项)\s*[:：]?\s*$", re.IGNORECASE)


def split_choices(text: str) -> tuple[str, tuple[str, ...]]:
    """The question without a final list such as `(A) 3 (B) 4` or `A. 3 B. 4`, and that list's values."""
    labels = list(_LABEL.finditer(text))
    names = "".join(label[1] or label[2] for label in labels)
    first = names.rfind("A")
    if first < 0 or len(names) - first < 2 or not "ABCDEFGH".startswith(names[first:]):
        return text, ()
    from ...answers.notation import value_of  # slow to load, and few questions hold their choices

    ends = [label.start() for label in labels[first + 1 :]] + [len(text)]
    choices = tuple(
        text[label.end() : end].strip(" \t\r\n,;，；") for label, end in zip(labels[first:], ends, strict=True)
    )
    if sum(value_of(choice) is not None for choice in choices) < 2:
        return text, ()
    return _HEADING.sub("", text[: labels[first].start()]), choices
