"""What an exam paper adds to a question: its number, its marks, a line for the answer, and the labels of its parts."""

from __future__ import annotations

import re
from itertools import pairwise

_OPEN, _CLOSE = "[(（]", "[)）]"
_START = r"(?=[A-Za-z∠△▱⊙☉$\\(（一-鿿])"  # of a sentence, and so not of a number's decimals
_PLACE = (
    r"(?:Q|Qn|Ques|Question|Prob|Problem|Exercise|Example|Ex|No|Num|Page|Pg|P|Ch|Chapter|Unit|Lesson|Level|Task|Item)"
)
_NUMBERING = [
    re.compile(pattern)
    for pattern in [
        r"(?i)[(\[](?:total(?: for(?: this)? question(?: \d+)?)?(?: is| =|:)? *|[a-z ]+, )?"
        r"\d+ *(?:marks?|points?|pts?)[)\]]",
        r"[(\[](?:[A-Z]{3,}|Board|Foreign|Delhi)[A-Za-z ,]* (?:19|20)\d\d[A-Za-z ,]*[)\]]",  # an exam and its year
        rf"{_OPEN}?(?:本小?题)?(?:满分|共)?(?<![\d.°度])\d+ *分{_CLOSE}",
        r"(?:(?<=[.?])|(?<=[.?] ))\[\d\]|(?<=[.?] )\(\d\)\s*$",
        r"(?i)(?<=[.?\n])\s*ans(?:wer)?\b[ :=]*[._…]{3,} *(?:°|[a-z]{1,2}[²2]?)?\s*(?:\[\d\])?\s*$",
        # Where the question stands in a book, as in "Exercise 5.2, no. 8:" and "Q.4".
        rf"^\s*(?i:(?:homework|hw)\W+)?(?:(?i:{_PLACE}(?<!^P))(?:\.? ?| ?#)\d+[a-z]?(?:\.\d+)?(?: of \d+)?[ ,]*)+"
        rf"(?:[.:)]\s*{_START}|(?<= )(?:[-–] )?(?=[A-Z](?:[a-z]| [a-z]{{3}}|[A-Z]+ is )))",
        r"^\s*(?:Question|Problem|Exercise|Q) *:",
        r"^\s*\d{1,2} ?(?=\((?:[a-h]|i+)\) ?[A-Z])|^\s*\d{1,2}[a-h][.)] (?=[A-Z])",
        r"^\s*#?\d{1,3} *[.)．、）]\s*(?=[A-Z∠△▱⊙☉$\\(（一-鿿]|[a-z]{2,} )",
        # A count goes on in lower case, as in "3 circles touch". Before a point's name, a number may be a factor.
        r"^\s*(?:Q ?)?\d{1,3}(?:\s*(?=[A-Z][a-z])(?!Sin|Cos|Tan|Sqrt|Pi\b)"
        r"|\s+(?=A [a-z]{3}|(?:[A-Z]{2,6}|[A-Z], [A-Z,]+ and [A-Z]) (?:is|are) an?\b))",
        r"^\s*[【\[]?(?:例题?|练习|变式|第) *\d+ *题?[】\]]? *[.．、:：]?",
        rf"^\s*{_OPEN}?\d{{4}} ?[*•·][^)）]{{1,12}}{_CLOSE}",  # the year and place of an exam
        r"\bNOT (?:DRAWN )?TO SCALE",
        rf"^(?:\W*题文{_CLOSE})+",
    ]
]
_LABEL = re.compile(
    rf"(?:(?<![^\s.,;:?!。，；：？．一-鿿])(?<!图)(?<!在)(?<!由)(?<!part )(?<!igure ){_OPEN}"
    r"|^|(?<=[.?:\n])|(?<=[.?:] ))"
    rf" ?([1-9a-h]|i{{2,3}}|iv|i|v) ?{_CLOSE}\s*(?=[A-Za-z]{{2}}|[A-Z∠△▱⊙☉$\\一-鿿]|[a-z][ ,.;]|[a-z]$)"
)
_SERIES = ("1 2 3 4 5 6 7 8 9", "a b c d e f g h", "i ii iii iv v")
_ASKS = r"\b(?:find|calculate|compute|determine|work out|what|how|prove|show|write down|state|solve)\b|[求证问?？]"
_HAS_GOAL = re.compile(rf"(?i){_ASKS}|__|[为是=＝于][ (（)）.。;；]*$")
_ENDS_IN_GOAL = re.compile(rf"(?i)(?:{_ASKS})[^.。?？]{{0,25}}$")
_AS_BEFORE = re.compile(rf"在{_OPEN}\d{_CLOSE}的?(?:条件|前提|基础)[下上][,，]?")
_GOAL_ONWARDS = re.compile("(?:求证|证明|求).*", re.DOTALL)
_LINK = re.compile(r"(?:\band|[,;，；])\s*$")


def without_numbering(text: str) -> str:
    """The text without its problem number, its marks and its answer line."""
    for pattern in _NUMBERING:
        text = pattern.sub(" ", text)
    return text


def split_parts(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text without labels such as (a) and (2), and each label with a question of its own.

    There are parts only where the labels count up and each asks for something. Others number facts or steps.

    >>> split_parts("AB = 3. Find (a) AC, (b) BC.")[1]
    [('a', 'AB = 3. Find AC'), ('b', 'AB = 3. Find BC.')]
    """
    labels = list(_LABEL.finditer(text))
    names = [label[1] for label in labels]
    if not labels or not any(" ".join(names) in series for series in _SERIES):
        return text, []
    stem = text[: labels[0].start()]
    spans = pairwise([*labels, None])
    bodies = [text[label.end() : after.start() if after else None].strip() for label, after in spans if label]
    shares_goal = _ENDS_IN_GOAL.search(stem.rstrip()) and not stem.rstrip().endswith(("?", "？"))
    stem += "" if shares_goal or re.search(r"(?:^|[.,;:?。，；：？．])\s*$", stem) else ". "
    whole = stem + ". ".join(bodies)
    if len(labels) < 2 or not (shares_goal or all(map(_HAS_GOAL.search, bodies))):
        return whole, []
    parts, inherited = [], ""
    for name, body in zip(names, bodies, strict=True):
        own = _AS_BEFORE.sub(_GOAL_ONWARDS.sub("", bodies[0]).replace("\\", r"\\"), _LINK.sub("", body))
        parts.append((name, stem + inherited + own))
        inherited += "" if shares_goal else _after_goal(body)
    return whole, parts


def _after_goal(body: str) -> str:
    """Papers state what the next part needs between the two, so it stands at the end of the earlier part."""
    sentences = re.split(r"(?<=[.?])\s+(?=[A-Z])|(?<=[。？])", body)
    asking = [i for i, sentence in enumerate(sentences) if _HAS_GOAL.search(sentence)]
    later = sentences[asking[-1] + 1 :] if asking else []
    return "".join(f"{each} " for each in later if not re.search(r"(?i)answer|\bround|reason", each))
