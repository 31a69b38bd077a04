"""Finds the choices that are written at the end of a question."""

from __future__ import annotations

import re

_FONT = r"\\(?:textbf|text|mathrm|mathbf|textrm)\s*\{\s*"
_CAPITALS = re.compile(
    rf"{_FONT}\(?([A-H])[.)]\s*\\?\s*\}}|(?<![A-Za-z∠△⊙])(?:[(（]([A-H])[)）]|([A-H])[.:)．、：])",
)
_SMALL = re.compile(r"(?<![A-Za-z\d(])(?:[(（]([a-h])[)）]|(?<!\S)([a-h])[.)](?=\s))")
_NUMBERED = re.compile(r"(?<!\S)[(（]?([1-5])[)）]")
_HEADING = re.compile(r"(?:Choices|Options|选项)\s*[:：]?\s*$", re.IGNORECASE)
_SPACING = re.compile(r"\\q?quad\b|\\[ ,;!]|\\hspace\*?\{[^{}]*\}|\\\\|\\allowbreak|[$~]")
_OPENS_A_LIST = re.compile(r"(?i)(?:find|calculate|evaluate|work out)\s*:?\s*$")


def split_choices(text: str) -> tuple[str, tuple[str, ...]]:
    """The question without a final list such as `(A) 3 (B) 4` or `A. 3 B. 4`, and that list's values.

    >>> split_choices("Find AC. (A) 3 (B) 4")
    ('Find AC. ', ('3', '4'))
    """
    # Small letters and numbers also label the parts of a question, and two of those are more common than two choices.
    kinds = (_CAPITALS, "ABCDEFGH", 2), (_SMALL, "abcdefgh", 3), (_NUMBERED, "12345", 4)
    return next(filter(None, (_split(text, *kind) for kind in kinds)), (text, ()))


def _split(text: str, label: re.Pattern[str], order: str, fewest: int) -> tuple[str, tuple[str, ...]] | None:
    labels = list(label.finditer(text))
    names = "".join(each[each.lastindex or 0] for each in labels)
    first = names.rfind(order[0])
    if first < 0 or len(names) - first < fewest or not order.startswith(names[first:]):
        return None
    from ...answers.notation import value_of  # slow to load, and few questions hold their choices

    question, labels = text[: labels[first].start()], labels[first:]
    ends = [each.start() for each in labels[1:]] + [len(text)]
    written = (_SPACING.sub(" ", text[each.end() : end]) for each, end in zip(labels, ends, strict=True))
    choices = tuple(choice.strip(" \t\r\n,;，；") for choice in written)
    if sum(value_of(choice) is not None for choice in choices) < fewest or _OPENS_A_LIST.search(question):
        return None
    return _HEADING.sub("", question), choices
