"""Statements typed as mathematics, such as `AB = 2x+1` or `0 < ∠ABC ≤ 90°`, rewritten as calls."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ..errors import InputError

_SIGN = re.compile(r"<=|>=|!=|==|//|\|\||[=<>≤≥⩽⩾≠⊥⟂∥∼~∽≅≌]")
_SAME_SIGN = {"==": "=", "<=": "≤", "⩽": "≤", ">=": "≥", "⩾": "≥", "!=": "≠", "⟂": "⊥", "//": "∥", "||": "∥"}
_SAME_SIGN |= {"~": "∼", "∽": "∼", "≌": "≅"}
_PREDICATES = {"=": "Equal", "<": "Less", "≤": "LessEqual", ">": "Less", "≥": "LessEqual", "≠": "Distinct"}
_PREDICATES |= {"⊥": "Perpendicular", "∥": "Parallel", "∼": "Similar", "≅": "Congruent"}

_POINTS = r"(?:[A-Z][0-9_']*)+"
_SYMBOLS = (
    (re.compile(rf"(?:(?:\bm ?)?[∠∡]|\b[Aa]ngle )\s*({_POINTS}|[0-9]+)"), r" MeasureOfAngle(\1)"),
    (re.compile(rf"\bS ?[△∆Δ]\s*({_POINTS})"), r" Area(Polygon(\1))"),
    (re.compile(rf"[△∆Δ]\s*({_POINTS})"), r" Polygon(\1)"),
    (re.compile(rf"⊙\s*({_POINTS})"), r" Circle(\1)"),
    (re.compile(r"(?<!\|)\|([^|=<>]+)\|"), r" Abs(\1)"),
)
_CLAIM = re.compile(r"\s*Relation\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)
_COLON = re.compile("[:∶]")
# A space between the end of one operand and the start of another: a product, or else a new statement.
_GAP = re.compile(r"(?<=[\w)°'|?])[ \t]+(?!pi\b)(?=[\w(∠∡△∆⊙√]|\|(?!\|))(?<!angle )(?<!Angle )")
_ENDS_IN_A_FACTOR = re.compile(rf"(?:{_SIGN.pattern})\s*[0-9./]+$")


def with_symbols_spelt_out(text: str) -> str:
    """`∠ABC`, `△ABC`, `⊙O` and `|x|` as the calls that they stand for."""
    for pattern, spelling in _SYMBOLS if not text.isascii() or "|" in text or "ngle " in text else ():
        text = pattern.sub(spelling, text)
    return text


def outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches that no round bracket encloses."""
    depth = position = 0
    for match in pattern.finditer(text):
        depth += text.count("(", position, match.start()) - text.count(")", position, match.start())
        position = match.start()
        if depth <= 0:
            yield match


def _split(pattern: re.Pattern[str], text: str) -> tuple[list[str], list[str]]:
    """The parts between the matches outside brackets, and those matches."""
    matches = list(outside_brackets(pattern, text))
    starts, ends = [0, *(match.end() for match in matches)], [*(match.start() for match in matches), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)], [match[0] for match in matches]


def is_typed(text: str) -> bool:
    return bool(_SIGN.search(text)) and any(outside_brackets(_SIGN, text))


def as_calls(text: str) -> list[str]:
    """The calls that a statement stands for. A chain gives one for each link.

    >>> as_calls("AB = AC > 2")
    ['Equal(AB,AC)', 'Less(2,AC)']
    """
    text = with_symbols_spelt_out(text)
    if claim := _CLAIM.fullmatch(text):
        return [f"Relation({inner})" for inner in as_calls(claim[1])] if is_typed(claim[1]) else [text]
    if not is_typed(text):
        return [text]
    sides, signs = _split(_SIGN, text)
    if not all(sides):
        raise InputError("a sign such as = needs something on each side of it")
    signs = [_SAME_SIGN.get(sign, sign) for sign in signs]
    if signs == ["="] and sides[1] == "?":
        return [f"Value({sides[0]})"]
    if len(set(signs)) == 1 and signs[0] in "<≤>≥≠":
        return [_call(signs[0], sides)]
    return [call for sign, pair in zip(signs, pairwise(sides), strict=True) for call in _links(sign, *pair)]


def _call(sign: str, sides: list[str]) -> str:
    return f"{_PREDICATES[sign]}({','.join(sides[::-1] if sign in '>≥' else sides)})"


def _links(sign: str, left: str, right: str) -> list[str]:
    """One link of a chain. A proportion, `a:b:c = 3:4:5`, is an equation for each term after the first."""
    (first, *lefts), (second, *rights) = _split(_COLON, left)[0], _split(_COLON, right)[0]
    if not lefts and not rights:
        return [_call(sign, [left, right])]
    lefts, rights = lefts or ["1"], rights or ["1"]
    if sign != "=" or len(lefts) != len(rights):
        raise InputError("write a proportion with as many terms on each side, as in AB:BC = 2:3")
    return [f"Equal(({b})*({first}),({second})*({a}))" for a, b in zip(lefts, rights, strict=True)]


def separate(run: str, is_call: re.Pattern[str]) -> list[str]:
    """The statements in some text that has only spaces between them. `is_call` matches the start of a call.

    A space between two operands starts a new statement where what follows has a sign of its own.
    """
    statements: list[str] = []
    waiting = ""  # the first factors of a statement whose sign is still to come
    open_ended = False
    for part in _split(_GAP, run)[0]:
        if is_call.match(part) and not is_typed(part):
            statements += [*filter(None, [waiting]), part]
            waiting, open_ended = "", False
        elif is_typed(part):
            statements.append(f"{waiting} {part}".strip())
            waiting, open_ended = "", True
        elif open_ended and not waiting and not part[:1].isdigit():
            statements[-1] += f" {part}"
        else:
            waiting = f"{waiting} {part}".strip()
    statements += filter(None, [waiting])
    if len(statements) == 2 and _ENDS_IN_A_FACTOR.search(statements[0]) and is_typed(statements[1]):
        raise InputError("it can be read in two ways: put a comma between statements, or * between factors")
    return statements
