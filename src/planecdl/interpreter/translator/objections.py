"""Rules that bar a translation outright. They cover kinds of error too rare for the fitted gate to learn."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ..text import numbers_in
from . import tokens as t
from .source import Source
from .unit_factors import FACTORS
from .units import Measure


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


_ASKS = r"(?:find|calculate|work out|determine|compute|evaluate|what|how)\b"
_CHANGED = r"(?:doubled|halve|tripled|increas|decreas|reduc|enlarg|chang|lengthen|shorten|grow|grew|shr[iau]nk)"
_MEASURE = r"(?:area|perimeter|circumference|radius|diameter|length|width|breadth|height|diagonal|[a-z])\b"
# Denials that only take one amount from another.
_LEFT_OVER = (
    r"not (?:been |be )?(?:shaded|colou?red|covered|painted|paved|planted|used|occupied|filled|including|part of|inside"
    r"|watered|reach|graze)|exclud|instead of (?:walking|going|along|following)"
)
_NAMED = r"(?-i:[A-Z]{2})"

# Questions that no translation is trusted with.
_NEVER = {
    "it has a negation": _words(
        rf"(?!{_LEFT_OVER})(?:(?:not|never|neither|nor|except|unless|instead|cannot)\b|\w+n't)"
    ),
    "it is about a solid": _words(
        r"(?:cub(?:e|oid)|cone|cylinder|(?:hemi)?sphere|prism|pyramid|\w+hedron|volume|surface area)s?\b"
    ),
    "it is about a figure that the model has not learnt": _words(
        r"ellip|oval|parabol|hyperbol|octant|sextant|\w{2,}(?<!do)decagon|icosagon|ex(?:circle|radius|cent)"
    ),
    "it spells a number in several words": _words(
        r"(?:hundred|thousand|million|dozen)s?\b|and an? (?:half|third|quarter)\b(?![ -]?circle| side| angle| is)"
    ),
    "it asks for two things": _words(
        rf"{_ASKS} (?:is |are |both )?(?:the |its )?{_MEASURE}(?: of \w+(?: \w+)?)?,? and (?:the |its )?{_MEASURE}"
    ),
    "it asks for two named things": _words(
        rf"{_ASKS} (?:∠ ?|angles? )?(?-i:[A-Z]{{1,3}}) ?,? and (?:∠ ?|angle )?(?-i:[A-Z]{{1,3}})\b"
    ),
    "it asks for several things": _words(
        rf"{_ASKS} (?:are |all |the |its |other |remaining |two |three |four )+(?:angles|sides|dimensions)[.?]?$"
    ),
    "it could halve an angle or its sine": _words(r"(?:sin|cos|tan) ?∠? ?(?-i:[A-Z]{1,3}) ?/ ?\d"),
    "it makes two requests": _words(r"(?<!to )find\b.*[.?] (?:find|calculate|work out|determine|compute)\b"),
    "it has a further step after its goal": _words(rf"{_ASKS}.*\b(?:then|hence|digits|afterwards)\b(?!\?)"),
    "it changes a figure that it has named": _words(rf"{_NAMED}.*\b{_CHANGED}|{_CHANGED}.*{_NAMED}"),
}
# Words that leave a case open, and the words that would settle it.
_OPEN_CASES = {
    "which side is the hypotenuse": (
        _words(r"right(?:[- ]angled?)? (?:triangle|△)"),
        _words(
            r"hyp|legs?\b|short|long(?:er|est)|small|larg|opposite|adjacent|base|height|altitude|perpendicular|isos|ratio"
            r"|radius|equal|consecutive|acute|90|angled? (?:is )?at\b|right angle\b|sin|cos|tan"
            r"|.*(?:[°⊥]|degree)|\d+\D+\d+\D+\d"
        ),
    ),
    "which sides are the equal ones": (
        _words(r"iso[sc]+eles (?:triangle|△)|(?:triangle|△) ?\w* is iso[sc]+eles"),
        _words(
            rf"base|legs?\b|apex|vertex|top\b|peak|equal|congruent|right|two sides|two \d|wide|slop"
            rf"|{_NAMED} ?[=≅] ?{_NAMED}|(?:9\d|1[0-7]\d) ?(?:°|deg)|\d+\D+\d+\D+\d"
        ),
    ),
    "to which side the height is drawn": (
        _words(r"(?=.*(?:triang|△|parallelogram)).*\b(?:height|altitude)s?\b"),
        _words(
            r"base|equilateral|(?:height|altitude)s?\b[^.]*\b(?:to|on|onto|from|meet|cross|intersect)"
            rf"|(?:height|altitude)s? {_NAMED}|{_NAMED} (?:is|are|be)\b[^.,]*(?:height|altitude)"
        ),
    ),
    "which angle is given": (
        _words(r"(?=.*iso[sc]+eles (?:triangle|△)).*\b(?:one|an) (?:of (?:its|the) )?angles? (?:of|is|measures)"),
        _words(r"(?:60|9\d|1[0-7]\d) ?(?:°|deg)"),
    ),
    "the order of the points on a line": (
        _words(rf"collinear|(?:on|along) (?:a|one|the same) (?:straight )?line|on (?:the )?(?:line|ray) {_NAMED}"),
        _words(r"order|between|midpoint|angle|beyond|\d ?, ?-? ?\w+ ?\)|.*[∠°]"),
    ),
    "whether the polygon is regular": (
        _words(r"\w*(?:[ay]|n-)gon\b"),
        _words(rf"regular|equi|equal|sum|add|total|diagonals|vertices|{_NAMED}|\d+\D+\d+\D+\d"),
    ),
    "on which side the circles touch": (
        _words(r"circles\b[^.]*\b(?:touch|are tangent)\b(?! (?:to )?(?:the|a|all)\b)"),
        _words(r"external|internal|outside|inside|mutually"),
    ),
    "which arc the point is on": (
        _words(r"at (?:a|any|some) point (?:on|of) (?:the|its) (?:circle|circumference)"),
        _words(r"major|minor|remaining|diameter|semicircle"),
    ),
}
_FRACTIONS = ("fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Words that call for arithmetic, and the tokens of which a translation must have one.
_CALLS_FOR = [
    (_words(pattern), set(tokens.split()))
    for pattern, tokens in [
        (_LEFT_OVER, "Sub Difference UnshadedArea"),
        (r"twice|doubl|two times|half\b(?![ -]?(?:circle|turn|lines?))|halve", "2 IsMidpointOfLine"),
        (r"thrice|tripl|treble|thirds? of", "3"),
        (r"increas|decreas|reduc|grow|shr[iau]nk|exceed|differ(?!ent)|subtract|plus|minus", "Add Sub"),
        (r"(?:\w+er|more|less) than", "Add Sub Less LessEqual"),
        (r"times|product|multipl|ratio\b|fraction of|probability|reciprocal|divided by", "Mul Div"),
        (r"supplement", "180 Collinear"),
        (r"complement", "90"),
        (r"percent|.*%", "100"),
        (r"square of the", "Pow"),
        (r"square root", "Sqrt"),
        (r"at (?:least|most)|(?:is|are) (?:under|over|below|above) \d", "Less LessEqual"),
        (r"two (?:such|of these|of them)|semi-? ?perimeter|average", "2 Add"),
        (r"semi-? ?circ(?!.*diameter)", "2 180 IsDiameterOfCircle DiameterOfCircle Semicircle"),
        (r"(?:cot|sec|csc|cosec)\b|cotangent|cosecant", "Div"),
        (r"(?<!Mr )(?<!Mrs )(?<!Ms )(?:sine?|cos|cosine|tan)\b(?! (?:rule|law))", "Sin Cos Tan"),
        (r"median", "IsMedianOfTriangle IsMidpointOfLine IsCentroidOfTriangle IsMidsegmentOfQuadrilateral 2"),
        (r"(?:made (?:up )?(?:of|from)|consists of|formed (?:by|from)) two (?:identical|equal|\w+, each)", "2 Add"),
        (r"(?:paint|cover|coat)\w* on both", "2"),
        *((rf"\w+[ -]{name}s? of (?:an?|the|its)\b", str(n)) for n, name in enumerate(_FRACTIONS, 5)),
        (r"bisectors? of (?:the )?exter(?:ior|nal)|exter(?:ior|nal) (?:angle )?bisector", "180 Collinear"),
        (r"line distance|distance between(?! (?:\w+ )?parallel| them)", "LengthOfLine Distance Sin Tan Sqrt Add Sub"),
        (r"reflex", "360"),
        (r"radian", "pi"),
    ]
]  # fmt: skip
# Tokens that pick a case or a special figure, and the words of which the question must have one.
_RESTS_ON = {
    token: _words(pattern)
    for tokens, pattern in [
        ("MajorArc", r"major|superior|(?:longer|larger|two) arc"),
        ("MinorArc", r"minor|arc|.*⌒"),
        ("SameSide OppositeSide", r"side|external|internal|direct|transvers|alternate|parallel|outward|away|.*∥"),
        ("Inside", r"inside|within|interior"),
        ("Outside", r"outside|exterior|external|outward|consists|made up|topped|attached"),
        ("ExternallyTangent", r"external|outside"),
        ("InternallyTangent", r"internal|inside"),
        ("Square", r"squar|sqa|sqr"),
        ("Rhombus", r"rh?omb|diamond"),
        ("EquilateralTriangle", r"equi|equal|regular|60|all (?:three|3|its|the|sides)"),
        ("RegularPolygon", r"regular|equal(?:ly| division)|equilateral and equiangular"),
        ("IsoscelesTriangle IsoscelesTrapezoid", r"iso|equal|congruent|each|both|legs|two (?:sides|\d)"),
        ("IsoscelesRightTriangle", r"iso|equal|congruent|each|both|45"),
        ("SimilarBetweenTriangle", r"similar|shadow|enlarg|scale|dilat|mirror|.*[~∼∽]"),
    ]
    for token in tokens.split()
}  # fmt: skip
# The numbers that a name states without writing them.
_STATES = {"IsoscelesRightTriangle": ["45", "90"]}
_STATES |= {name: ["90"] for name in ("RightTriangle", "PerpendicularBetweenLine", "RightTrapezoid")}
_TRIANGLE = _words(r"triang|.*△")
_RIGHT = _words(r"right|rt\b|90|hyp|legs?\b|perpendicular|sin|cos|tan|height|altitude|.*⊥")
# Numbers that are no amounts: they name, rank or count the figure's own parts, or the rest of the words imply them.
_NO_AMOUNTS = re.compile(
    r"(?i)\bfig(?:ure)?\.? ?[\d.]+|∠ ?\d+|\d(?:st|nd|rd|th)\b|\bof 1 (?=[a-z]{3})|\b[23] (?:angles|sides)\b|\)²"
    r"|30 ?°? ?- ?60 ?°? ?- ?90|45 ?°? ?- ?45 ?°? ?- ?90|\b(?:add up|sum) to (?:180|360)|\d+-sided"
)
_BEFORE_AMOUNT = ("is", "by", "=", "than", "to")
_OTHER_HEIGHT = _words(r"(?:altitude|height)\b[^.]{0,15} (?:to|on|onto) (?:a|one|the|its) (?:leg|long|short|equal)")
_RADIANS = _words(r"(?:angle|.*∠)[^.,]*\bpi\b")


def objection_to_question(source: Source, picture: bool) -> str | None:
    """Why no translation of the question is to be trusted, or None. A `picture` settles the open cases."""
    for reason, pattern in _NEVER.items():
        if pattern.search(source.text):
            return reason
    if "m" in source.copies.values() and any(item.measure == Measure("m", 1) for item in source.items):
        return "its m could be metres or an unknown"
    for case, (opens, settles) in _OPEN_CASES.items():
        if not picture and opens.search(source.text) and not settles.search(source.text):
            return f"it does not say {case}"
    return None


def objection(source: Source, tokens: Sequence[str], picture: bool) -> str | None:
    """What a translation leaves out or assumes, so that it must not be answered; or None."""
    written = {*tokens, *(source.copies[token] for token in tokens if token in t.NUMBERS)}
    written |= {number for token in tokens for number in _STATES.get(token, ())}
    amounts, words = numbers_in(_NO_AMOUNTS.sub(" ", source.text)), [item.text for item in source.items]
    for item, before, after in zip(source.items, ("", *words), (*words[1:], ""), strict=False):
        # A number in words mostly counts what the figure has anyway, and the gate weighs its absence.
        is_count = item.text.isalpha() and after.isalpha() and before not in _BEFORE_AMOUNT
        is_left_out = item.kind == "number" and item.token and source.copies[item.token] not in written
        if is_left_out and not is_count and float(source.copies[str(item.token)]) in amounts:
            return f"leaves out the number {item.text}"
    if _RADIANS.search(source.text) and written & {"MeasureOfAngle", "MeasureOfArc"} and not written & {"180", "360"}:
        return "takes an angle in radians for one in degrees"
    for pattern, needed in _CALLS_FOR:
        if (found := pattern.search(source.text)) and not needed & written:
            return f'does not account for "{found[0][-20:]}"'
    units = {item.measure.unit for item in source.items if item.measure}
    # `unit_factors` cannot take out a factor that is also a number of the question, or as common as 3.
    factors = set(FACTORS).intersection(source.copies.values()) | ({"3", "9"} if "yd" in units else set())
    if len(units) > 1 and not factors.isdisjoint(tokens):
        return "converts a unit that is converted already"
    if "HeightOfTriangle" in written and _OTHER_HEIGHT.search(source.text):
        return "takes one height of a triangle for another"
    if any(token in _RESTS_ON and not _RESTS_ON[token].search(source.text) for token in tokens):
        return "assumes a case or a figure that the question does not state"
    if "RightTriangle" in written and _TRIANGLE.search(source.text) and not _RIGHT.search(source.text):
        return "assumes a right angle that the question does not state"
    is_named = any(name.endswith("Trapezoid") and first in t.POINTS for name, first in pairwise(tokens))
    if is_named and not picture and "ParallelBetweenLine" not in written:
        return "assumes which sides of the trapezoid are parallel"
    return None
