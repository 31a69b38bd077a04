"""Splits an English question that ends by asking for several things, from its words alone."""

from __future__ import annotations

import re

_ASKS = r"(?i:find|calculate|work out|determine|compute|what (?:is|are))"
_REQUEST = re.compile(
    rf"(?i)(?:(?:also|then|hence|and|now),? )?(?:{_ASKS}|how (?:many|much|long|far|wide|high|tall))\b"
)
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Za-z])")
_MAY_STATE = re.compile(r"[\d,;=]|\b(?:if|when|where|given|such|with|whose)\b")
_MEASURE = (
    r"(?:(?:the|its|their) )?(?:area|perimeter|circumference|radius|diameter|(?:arc |side )?length|width|breadth"
    r"|height|base|diagonal|hypotenuse|side)\b"
)
_OWNER = r"(?: of (?:(?:the|this|its|each|one) )?(?:(?!with\b|whose\b|and\b)[A-Za-z]+ ?){1,2}?)?"
_NAME = r"(?:(?:m?∠ ?|angle )?(?:[A-Z]\d?'?){1,3}|[a-zα-ω])(?![A-Za-z\d])"
_AND = re.compile(r" ?,? and | ?, ")
_LISTS = [
    re.compile(
        rf"(?P<start>.*\b{_ASKS} (?:both )?{lead})(?P<items>{item}(?: ?, {item})* ?,? and {item})"
        r"(?P<end>(?: ?[.?]| (?:of|if|when|given)\b.*| ?, (?:if|when|given)\b.*)?)"
    )
    for lead, item in [("", _MEASURE + _OWNER), (r"(?:the (?:values?|lengths?|measures?|sizes?) of )?", _NAME)]
]
_SINGULAR = re.compile(r"(?<=[Ww]hat )are|(?<=value|ength|asure| size)s(?= of $)|both $")


def split_requests(text: str) -> list[tuple[str, str]]:
    """A label and a question for each thing that is asked; nothing where that is one thing. Takes prepared text.

    >>> split_requests("a square has side 3. Find its area and perimeter.")
    [('1', 'a square has side 3. Find its area.'), ('2', 'a square has side 3. Find its perimeter.')]
    """
    facts, requests = _SENTENCE_END.split(text), list[str]()
    while facts and _REQUEST.match(facts[-1]):
        requests.insert(0, facts.pop())
    if len(requests) > 1 and _MAY_STATE.search(" ".join(requests)):  # another could need that fact
        return []
    asked = [each for request in requests or [facts.pop()] for each in _listed(request)]
    parts = [(label or str(n), " ".join([*facts, request])) for n, (label, request) in enumerate(asked, 1)]
    return parts if len(parts) > 1 else []


def _listed(request: str) -> list[tuple[str, str]]:
    """A request for each item of a list, with the item as its label where that is a name."""
    for pattern in _LISTS:
        if found := pattern.fullmatch(request):
            start = _SINGULAR.sub(lambda word: "is" if word[0] == "are" else "", found["start"])
            items = [item.strip() for item in _AND.split(found["items"])]
            if re.fullmatch(_NAME, items[0]):
                return [(item.replace("angle ", "∠").replace(" ", ""), start + item + found["end"]) for item in items]
            return [("", start + item + found["end"]) for item in _whole_phrases(items)]
    return [("", request)]


def _whole_phrases(items: list[str]) -> list[str]:
    """Each with the article and the owner that the list shares, as in "the area and perimeter of the field"."""
    article = re.match(r"(?:the|its|their) |", items[0])
    assert article is not None
    owner = "".join(items[-1].partition(" of ")[1:])
    items = [item if re.match(r"(?:the|its|their) ", item) else article[0] + item for item in items]
    return [item if " of " in item or item.startswith("its") else item + owner for item in items]
