"""What a question says about its answer and not about its figure: rounding, units, the value of π, reasons."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeVar

from ...answers.units import METRES, unit_of
from .numbers import NUMBER_WORDS


class Rounding(NamedTuple):
    """So many decimal places, of which -1 is the nearest ten; or so many significant figures."""

    digits: int
    significant: bool = False

    @property
    def places(self) -> int | None:
        """The decimal places; None for significant figures, whose place depends on the value."""
        return None if self.significant else self.digits


class Instructions(NamedTuple):
    """`unit` is a unit of length, even where an area is asked for. `pi` is the value to take for π, such as `22/7`."""

    rounding: Rounding | None = None
    unit: str | None = None
    pi: str | None = None

    def or_else(self, other: Instructions) -> Instructions:
        return Instructions(self.rounding or other.rounding, self.unit or other.unit, self.pi or other.pi)


_PLACES = {"thousand": -3, "hundred": -2, "ten": -1, "tenth": 1, "hundredth": 2, "thousandth": 3}
_PLACES |= {"百位": -2, "十位": -1, "十分位": 1, "百分位": 2, "千分位": 3}
_COUNTS = NUMBER_WORDS | {"一": 1, "两": 2, "二": 2, "三": 3, "四": 4}
_COUNT = r"(?P<count>\d\d?|one|two|three|four|five|six|[一两二三四])"
_STEP = r"(?P<step>0\.0*1|10{0,3})(?!\.?\d)"
_UNIT = (
    r"(?:square |sq\.? |平方)?(?P<unit>(?:kilo|centi|deci|milli)?met(?:er|re)s?|inch(?:es)?|f[eo]{2}t|yards?|miles?"
    r"|[kcdm]?m|ft|yd|[千厘分毫]?米|海里|公里)(?:\^\(2\)|\^2|2)?(?![a-z])"
)
_MEASURE = rf"(?: ?(?:of an? )?(?:{_UNIT}|degrees?|°|度|(?:square )?units?))?"
_NOUN = r"(?:(?:side|angle) measures?|sides?|angles?|lengths?)"
_ANSWER = r"(?:(?:your|the|all|each|an) )?(?:(?:final|exact) )?(?:answers?|results?|it)"
_GIVE = r"(?:give|giving|express|expressing|leave|leaving|write|writing|state|stating|enter|put|provide)"
_ROUND = r"(?:round(?:ed|ing)?(?: off)?|correct|accurate)"
_LEAD = rf"(?:(?:{_GIVE}|{_ROUND}) (?:{_ANSWER}|(?:the )?{_NOUN}) |(?:the )?result is |answer |round |express )?"
_IF_NEEDED = r"(?:,? (?:if|where|when) (?:necessary|needed|appropriate))?"
_ROUNDED_TO = rf"\b(?:if necessary, )?(?:and )?{_LEAD}(?:as a decimal,? )?(?:{_ROUND} )?(?:(?:up )?to|keep) "
_KEPT = r"(?:计算)?(?:结果|答案)?"
# Few questions need these, so they are compiled where they are used, which spares a cold command 20 ms.
_ROUNDINGS = [
    f"(?i){pattern}"
    for pattern in [
        rf"{_ROUNDED_TO}(?:the )?nearest(?: (?P<place>{'|'.join(_PLACES)})\b| {_STEP}| whole(?: number)?| integer"
        rf"|(?= (?:degree|unit|square|[a-z]*met|inch|foot|yard|mile|[kcdm]?m\b|ft\b))){_MEASURE}{_IF_NEEDED}",
        rf"(?:{_ROUNDED_TO}|(?<=\()){_COUNT} ?(?:decimal places?|decimals?|places? of decimals?|d\.? ?p\b)"
        + _IF_NEEDED,
        rf"(?:{_ROUNDED_TO}|(?<=\()){_COUNT} ?(?P<significant>significant (?:figure|digit)s?|sig\.? ?figs?|s\.? ?f\b)",
        rf"{_ROUNDED_TO}(?=0\.){_STEP}{_MEASURE}",
        rf"{_KEPT}(?:精确|保留)到 ?(?:(?P<place>{'|'.join(_PLACES)})|个位|整数|{_STEP}){_MEASURE}",
        rf"{_KEPT}(?:保留|精确到)(?:整数|(?:小数点后)?{_COUNT}(?:[位个](?P<significant>有效数字)|位(?:小数)?))",
    ]
]
_IN_UNIT = re.compile(
    rf"(?i)(?:\b(?:{_GIVE} {_ANSWER}|(?<![^.(] )answer) |(?:^|(?<=[.,?] ))(?=in [a-z ]+, (?:what|find|how))"
    rf"|(?P<goal>\b(?:what is|find|calculate|compute)(?: (?!if)\w+){{1,3}}?),? (?=in [a-z ]+,? of\b))"
    rf"in (?:{_UNIT}|degrees|(?:square )?units)(?:,(?= of\b))?"
)
_APPROXIMATE = r"(?:(?:√ ?\(?\d+\)?|(?:sin|cos|tan) ?[\d.]+ ?°?) ?=? ?)+ ?≈ ?\d*\.?\d+"
_PI = (
    r"(?i:\b(?:take|taking|use|using|assume|let|with)\b ?(?:the value of )?|其中|取)? ?"
    r"(?:(?<![\dA-Z/*+)-] )(?<![\d/*+)-])pi ?(?:=|≈|as|to be|取|约为)"
    r"(?: approximately)? ?(?P<value>{0})|(?P<first>{0}) (?:for|as) (?:the value of )?pi\b)".format(
        r"3\.1\d*|22 ?/ ?7|\(\(22\)/\(7\)\)|3(?!\.?\d)"
    )
)
_FORM = (
    r"(?:in terms of pi|as a multiple of pi|in (?:its |their )?(?:simplest|simplified|lowest|exact|surd|radical)"
    r"(?: radical| surd)? (?:form|terms)|as an? (?:(?:common|simplified|reduced|improper) )?fraction|as a mixed number"
    r"|as an? (?:simplified )?(?:surd|radical|decimal|exact value))"
)
_REASONS = (
    r"(?:(?:a|full|your|geometric(?:al)?) )?reasons?(?: clearly)?"
    r"(?: for (?:your|each|every) (?:answers?|statements?|steps?|stages?|working)(?: (?:of|in) your working)?)?"
)
# These ask for a form of the same value, or for more than the value, or say nothing.
_IDLE = re.compile(
    "|".join(
        [
            rf"\b(?:{_GIVE} {_ANSWER}|answer)(?: (?:{_FORM}|in degrees|exactly))+",
            rf"\b{_FORM}(?! of\b)",
            r"\bleav(?:e|ing) pi in your answer|\bgive (?:an|the) exact (?:answer|value)",
            rf"(?:, |\b)(?:and )?(?:you must )?(?:give|giving|state|stating|with) {_REASONS}(?:,(?= the))?",
            r"\b(?:and )?(?:you must )?(?:show|showing) (?:all )?(?:of )?(?:your |the )?(?:work(?:ings?)?|steps)"
            r"(?: clearly)?",
            r"\b(?:and )?(?:justify|explain) your (?:answer|reasoning)|\b(?:give|state) the units of your answer",
            r"(?:\bnote ?: ?|, which )?(?:\b(?:the )?(?:figure|diagram|picture)s? )?(?:\b(?:is|are) )?"
            r"\bnot (?:necessarily )?(?:(?:drawn )?to scale|accurately drawn|drawn accurately)",
            r"\b(?:do not use|without(?: using)?|you may use) a calculator|\bchoose the correct (?:answer|option)",
            r"\b(?:please|pls|plz|thanks|thank you)\b",
            r"(?:\b(?:use|take|using|taking|given|and) )?√ ?\(?(?:2\)? ?= ?1\.41\d*|3\)? ?= ?1\.73\d*)",
            rf"(?:reference data ?: ?|(?:参考|备用)数据 ?:? ?)?{_APPROXIMATE}",
            rf"{_KEPT}(?:请)?(?:可)?保留 ?(?:根号|pi)(?:[和与或] ?(?:根号|pi))?",
            rf"{_KEPT}用含 ?(?:pi|根号) ?的(?:代数)?式子?表示",
            "[并请]?(?:说明理由|写出(?:计算|解答|推理|证明)过程)|(?<=请)直接(?=写出)",
        ]
    ),
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"(?i)\b(?:find|calculate|compute|determine|work out|what|how|prove|show|solve|round|answers?|result|express)"
    r"|[?求则]|结果|_|\( ?\)"
)
_GAP = "\0"
_AROUND_GAPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\0(?:[ ,;.]|\band\b)*\0(?:(?:[ ,;.]|\band\b)*\0)*", _GAP),
        (r"[(\[] ?\0[ .]*[)\]]", _GAP),
        (r", ?\0 ?,(?= (?:does|is|of|the)\b)", " "),
        (r"[ ,;]*\0 ?(?=[.,;:?!)]|$)", ""),
        (r"(?<=\()\0[ ,;]*", ""),
        (_GAP, " "),
        (r"(?<=[.?])(?: ?\.)+|^[ .,:]+", ""),
    ]
]
_Value = TypeVar("_Value")


def split_instructions(text: str) -> tuple[str, Instructions]:
    """Takes a respelled question, and returns what is left of it and the instructions.

    >>> split_instructions("Find AB to the nearest inch. Give reasons.")
    ('Find AB.', Instructions(rounding=Rounding(digits=0, significant=False), unit='in', pi=None))
    """
    roundings: set[Rounding] = set()
    units: set[str | None] = set()
    values: set[str] = set()

    def rounding(found: re.Match[str]) -> str:
        if not (_ASKS.search(found.string[: found.end()]) or _ASKS.match(found.string[found.end() :].lstrip(", "))):
            return found[0]  # it says how a given was measured
        roundings.add(_rounding(found))
        return unit(found)

    def unit(found: re.Match[str]) -> str:
        if name := (found.groupdict().get("unit") or "").lower():
            units.add(name if name in METRES else unit_of(name))
        return (found.groupdict().get("goal") or "") + _GAP

    def value(found: re.Match[str]) -> str:
        values.add(re.sub("[() ]", "", found["value"] or found["first"]))
        return _GAP

    left = text
    for pattern in _ROUNDINGS if re.search(r"(?i)near|decimal|sig|[ds]\.? ?[pf]\b|0\.0*1|精确|保留", text) else ():
        left = re.sub(pattern, rounding, left)
    left = _IDLE.sub(_GAP, _IN_UNIT.sub(unit, re.sub(_PI, value, left) if "pi" in left else left))
    if len(units) > 1 or len(values) > 1:
        return text, Instructions()
    for gap, replacement in _AROUND_GAPS if _GAP in left else ():
        left = gap.sub(replacement, left)
    return " ".join(left.split()), Instructions(_only(roundings), _only(units), _only(values))


def _only(values: set[_Value]) -> _Value | None:
    """Where sides and angles are each to be rounded in their own way, the answer is left exact."""
    return next(iter(values)) if len(values) == 1 else None


def _rounding(found: re.Match[str]) -> Rounding:
    said = found.groupdict()
    if count := said.get("count"):
        return Rounding(_COUNTS.get(count.lower()) or int(count), bool(said.get("significant")))
    if step := said.get("step"):
        return Rounding(len(step) - 2 if "." in step else 1 - len(step))
    return Rounding(_PLACES.get((said.get("place") or "").lower(), 0))
