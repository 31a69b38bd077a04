"""Mends the geometric signs that a general text recogniser takes for letters, going by the figure's own letters."""

from __future__ import annotations

import re
from collections.abc import Set

_PLAIN = str.maketrans("Δ∆º˚丄－–—−＝＋≡æÀÁÂĀⅡ", "△△°°⊥----=+≅xAAAA∥")
_SEGMENT = r"(?<![A-Z])[A-Z]'?[A-Z]'?"
_END = r"(?![A-Za-z])"
# These texts can mean nothing else.
_SURE = [
    (r"[©®◎☉⊙] ?[0o]", "⊙O"),
    (r"[©®◎☉] ?(?=[A-Z])", "⊙"),
    (rf"(?<![A-Za-z\d.])(?:O[O0]|0O){_END}", "⊙O"),
    (r"(?<=[A-Z∠△])0(?=[A-Z])|(?<=[A-Z]{2})0(?![\d.])|(?<=[∠△])0(?![\d.])", "O"),
    (rf"({_SEGMENT}) ?(?:(?:[|lI1/] ?){{2}}|\| ?)(?=[A-Z]'?[A-Z]'?{_END})", r"\1∥"),
    (rf"(?<![A-Za-z])([a-z]) ?(?:\|[|lI1]|[lI1]\||//) ?(?=[a-z]{_END})", r"\1∥"),
    (rf"(?<![A-Za-z])([bcdmnpq]) ?ll ?(?=[b-z]{_END})", r"\1∥"),
    (rf"({_SEGMENT}) ?[1上工] ?(?=[A-Z]'?[A-Z]'?{_END})", r"\1⊥"),
    (r"(?<=[A-Z]) ?≈ ?(?=[A-Z△∠])", "≅"),
    (r"(?<=[A-Z]) ?∞ ?(?=△|Rt)", "∽"),
    (r"(?<=[为是于=])(?:[(（][0O][)）]|[0O])(?=$| A[.、．])", "()"),
    (r"(?<=[▱}]) ?·(?= [A-Z][a-z])", "."),
    (r"(?<=[b-df-hj-np-qs-tvx])l(?=[b-df-hj-np-tv-xz])", "i"),  # no word has an l between such consonants
    (r"(?<=[A-Za-z] )Is(?= )", "is"),
    (r"\\sqrt\{[1il]\} (?=gur|nd\b|eld|ve\b|rst|t\b)", "fi"),  # the ligature has a root's shape
    (r"(?:(?<=\bline )|(?<=直线))[1I](?![\dA-Za-z.])", "l"),
    (r"乙(?=[A-Z\d])", "∠"),
    (r"(?<![A-Z])A(?=A[B-Z]{2}(?![A-Z])|[B-Z]A[B-Z](?![A-Z])|[B-Z]{2}A(?![A-Z]))", "△"),
    (r"(?<=[\d ])([cdkm]?m|in|ft|yd)2(?![\d.]\d|\d)", r"\1²"),
    (r"(?<![A-Za-z\d∠△⊙])([A-E][.)])(?=[\d\\])", r"\1 "),
]
# These are signs only where the letter that was read is no point's.
_ANGLE = r"(?:(?<![A-Za-z∠△⊙▱])|(?<=\bm)){}(?= ?(?:(?:[A-Z]'?){{3}}|[A-Z]|\d\d?)(?![A-Za-z]))"
_GUESSES = [
    ("Z", _ANGLE.format("Z"), "∠"),
    ("L", rf"(?<=[A-Z]{{2}}) ?L ?(?=[A-Z]{{2}}{_END})", "⊥"),
    ("L", _ANGLE.format("L"), "∠"),
    ("A", r"(?<![A-Z∠△▱])A(?=[A-Z]{3}(?![A-Z]))", "△"),
]


def repaired(text: str, letters: Set[str]) -> tuple[str, int]:
    """Return a question with its signs mended, and how many kinds of repair were guesses.

    `letters` are the figure's. `ZABC=40°` gives `∠ABC=40°`, unless the figure or the rest of the text has a point Z.
    """
    text, guesses = text.translate(_PLAIN), 0
    for pattern, sign in _SURE:
        text = re.sub(pattern, sign, text)
    for letter, pattern, sign in _GUESSES:
        mended = re.sub(pattern, sign, text)
        # With no figure to go by, only another use of the sign, or an angle's number, speaks for it.
        unused = letter not in letters and not re.search(rf"[A-Z∠△]{letter}|{letter}[A-Z]", mended)
        if mended != text and unused and (letters or sign in text or re.search(r"∠\d", mended)):
            text, guesses = mended, guesses + 1
    return text, guesses
