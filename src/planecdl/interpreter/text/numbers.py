"""Numbers as people write them."""

from __future__ import annotations

import re
from collections.abc import Iterable

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        [
            "zero",
            "one",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
            "thirteen",
            "fourteen",
            "fifteen",
            "sixteen",
            "seventeen",
            "eighteen",
            "nineteen",
            "twenty",
        ]
    )
} | {word: 30 + 10 * i for i, word in enumerate(["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"])}

_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,|\{,\}|,\\!|\\,|\u2009|\u202f)\d{3})+(?!\d|,\d)")
# In a list such as 3,4 cm the comma parts two numbers, so only one that stands alone counts as a decimal point.
_DECIMAL_COMMA = re.compile(
    r"((?:=|\b(?:is|measures|(?:radius|diameter|side|length|width|height) of)) ?"
    r"(?:0(?=,\d+(?:$|[ .?]))|\d+(?=,\d\d? ?(?:[kcdm]?m\b|°)(?!,? and \d|,\d)))),(?=\d)"
)
_MIXED = re.compile(r"(?<![\d.^√/])(\d+) (\d+)/(\d+)(?!\.?\d)")
_DIGITS = re.compile(r"(?<![A-Z\d.])\d*\.?\d+")
_WORD = re.compile(rf"(?i)\b({'|'.join(NUMBER_WORDS)})\b(?:(?<=ty)[ -]({'|'.join(list(NUMBER_WORDS)[1:10])})\b)?")
_AMOUNT = re.compile(
    rf"{_WORD.pattern}(?=[ -](?:degrees?|units?|inch|f[eo]{{2}}t\b|yards?|miles?|[kcm]?m\b"
    r"|(?:kilo|centi|milli)?met(?:er|re)s?\b|times))"
)
_CHINESE_DIGITS = {digit: i + 1 for i, digit in enumerate("一二三四五六七八九")} | {"两": 2}
_CHINESE_AMOUNT = re.compile(
    "(?<![百千零点])(?:[二三四五六七八九]?十[一二三四五六七八九]?|[一两二三四五六七八九])(?=度(?!数)|[厘分毫千]?米|倍)"
)


def without_separators(text: str) -> str:
    """1,200 as 1200, and 6,4 cm as 6.4 cm. A pair in brackets, such as (1,200), is a point's coordinates."""

    def joined(number: re.Match[str]) -> str:
        is_pair = text[: number.start()].rstrip(" -").endswith("(") and text[number.end() :].lstrip().startswith(")")
        return number[0] if is_pair else re.sub(r"\D", "", number[0])

    return _DECIMAL_COMMA.sub(r"\1.", _THOUSANDS.sub(joined, text))


def with_mixed_numbers(text: str) -> str:
    """2 1/2 as (2+1/2)."""
    return _MIXED.sub(lambda m: f"({m[1]}+{m[2]}/{m[3]})" if int(m[2]) < int(m[3]) else m[0], text)


def with_digits(text: str) -> str:
    """Amounts in words, such as "ten degrees" and 三十度, in digits. Counts, as in "two sides", stay words."""

    def chinese(found: re.Match[str]) -> str:
        tens, ten, ones = found[0].rpartition("十")
        return str(10 * _CHINESE_DIGITS.get(tens, 1) * bool(ten) + _CHINESE_DIGITS.get(ones, 0))

    return _CHINESE_AMOUNT.sub(chinese, _AMOUNT.sub(lambda found: str(_value(found.groups())), text))


def _value(words: Iterable[str | None]) -> int:
    return sum(NUMBER_WORDS[word.lower()] for word in words if word)


def numbers_in(text: str) -> list[float]:
    """The numbers of a prepared question, in digits and then in English words. The 1 of point A1 is none.

    >>> numbers_in("A1B = 2.5, and twenty-four")
    [2.5, 24.0]
    """
    words = map(_value, _WORD.findall(text))
    return [*map(float, _DIGITS.findall(text)), *map(float, words)]
