"""Numbers that bear on whether a translation is right, for the selection step to weigh."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ...cdl.syntax import INFIX
from . import tokens as t
from .decoding import Beam, Translations
from .lexicon import Lexicon
from .source import Source

_PICTURE = re.compile(r"(?i)\b(?:diagram|figure|picture|shown|shaded|marked|below|grid)\b")
_SOLID = re.compile(
    r"(?i)\b(?:cub(?:e|oid|ic)|cone|conical|cylind\w+|spher\w+|hemispher\w+|prism|pyramid|\w+hedron|volume|surface|solid)s?\b"
)
_REQUEST = re.compile(r"(?i)\b(?:find|calculate|work out|determine|compute|evaluate|what|how)\b.*")
_TWIST = re.compile(
    r"(?i)\b(?:then|half|halv\w+|doubl\w+|twice|thrice|tripl\w+|third of|reciprocal|supplement|complement|not|except"
    r"|exclud\w+|square of|squared|digits|subtract|add(?! up)|negative|instead)\b"
)
_COMPARES = re.compile(r"(?i)\b(?:(?:larg|great|bigg|long|small|short)e(?:r|st)\b(?! than)|(?:small|large|big)\b)")
_ORDERING = {"Min", "Max", "Minimum", "Maximum", "Less", "LessEqual"}
# The constants that plain formulas need. Any other is likelier to be a guess at a fact that the question lacks.
_USUAL_CONSTANTS = {"pi", "0", "1", "2", "90", "180", "360"}

_UNSURE = "The translator is unsure of this reading."
_UNUSED = "The reading leaves out a number of the question."
_UNNAMED = "The reading leaves out something that the question names."
_IN_PICTURE = "The question may rest on a picture, which the translator does not see."
# What each piece of evidence means to a user, where it is a reason to doubt an answer.
DOUBTS = {
    "surprise": _UNSURE,
    "weakest_token": _UNSURE,
    "networks_disagree": _UNSURE,
    "chance_outside_beams": _UNSURE,
    "other_readings": _UNSURE,
    "rival_translations": "Another translation of the question gives a different answer.",
    "answer_is_given": "The answer is one of the question's own numbers.",
    "givens_idle": "The answer does not depend on one of the question's numbers.",
    "answer_untidy": "The answer is less tidy than a set question's mostly is.",
    "chance_of_refusal": "The question is like those that CDL cannot state.",
    "numbers_unused": _UNUSED,
    "number_words_unused": _UNUSED,
    "numbers_underused": _UNUSED,
    "numbers_reused": "The reading uses a number more often than the question does.",
    "constants_invented": "The reading uses a number that the question does not give.",
    "points_unused": _UNNAMED,
    "names_unused": _UNNAMED,
    "points_invented": "The reading adds points that the question does not name.",
    "reading_unseen": "The translator has learnt no problem of this form.",
    "words_unseen": "The question has words that the translator has not learnt.",
    "request_unseen": "The question asks for something in words that the translator has not learnt.",
    "words_unaccounted": "The reading lacks something that one of the question's words calls for.",
    "topics_unprompted": "The reading has a figure or a measure that none of the question's words calls for.",
    "unknowns_underused": "The reading leaves out an unknown of the question.",
    "compares_sizes": "The question says which of two things is the larger, and the reading does not.",
    "request_unread": "The request has words that change the goal, and the reading's goal is a plain one.",
    "question_length": "The question is long for the translator.",
    "mentions_picture": _IN_PICTURE,
    "mentions_dropped_figure": _IN_PICTURE,
    "mentions_solid": "The question may be about a solid.",
}

# What a beam's score loses for the logarithm of one more than each piece of evidence. These are fitted, to one decimal,
# so that the right beam comes first on the pairs that are held back for the gate.
_PENALTIES = {
    "numbers_unused": 1.9,
    "numbers_underused": 1.1,
    "points_invented": 1.4,
    "names_unused": 2.5,
    "words_unaccounted": 1.7,
    "request_unread": 1.3,
    "reading_unseen": 3.0,
}


def penalty(against: Mapping[str, float]) -> float:
    """How much less likely, in nats, the evidence makes a beam than the network alone finds it."""
    return sum(weight * math.log1p(against[name]) for name, weight in _PENALTIES.items())


def evidence(beam: Beam, found: Translations, source: Source, lexicon: Lexicon) -> dict[str, float]:
    """The evidence against `beam`, which is one of those `found`. Each number is 0 where nothing is amiss."""
    written = Counter(beam.tokens)
    said = Counter(item.token for item in source.items if item.token)
    digits = {item.token for item in source.items if item.kind == "number" and not item.text.isalpha()}
    numbers = [token for token in said if token in t.NUMBERS]
    points = [token for token in said if token in t.POINTS]
    return {
        "surprise": -beam.log_chance,
        "weakest_token": -beam.weakest,
        "networks_disagree": max(beam.by_member) - min(beam.by_member),
        "chance_outside_beams": max(0.0, -math.log(sum(math.exp(other.log_chance) for other in found.beams))),
        "chance_of_refusal": 10 * found.chance_of_refusal,
        "numbers_unused": sum(not written[token] for token in numbers if token in digits),
        "number_words_unused": sum(not written[token] for token in numbers if token not in digits),
        "numbers_underused": sum(0 < written[token] < said[token] for token in numbers),
        "numbers_reused": sum(written[token] > said[token] for token in numbers),
        "constants_invented": sum(token in t.CONSTANTS and token not in _USUAL_CONSTANTS for token in written),
        "points_unused": sum(not written[token] for token in points),
        "points_invented": sum(token in t.NEW_POINTS for token in written) if points else 0,
        "names_unused": _names_unused(source, beam.tokens),
        "reading_unseen": float(not lexicon.has_met(beam.tokens)),
        "words_unseen": lexicon.unseen(source),
        "request_unseen": lexicon.unseen_in_request(source),
        "words_unaccounted": lexicon.unaccounted(source, beam.tokens),
        "topics_unprompted": lexicon.unprompted(source, beam.tokens),
        "unknowns_underused": sum(written[token] < said[token] for token in said if token in t.UNKNOWNS),
        "compares_sizes": float(bool(_COMPARES.search(source.text)) and _ORDERING.isdisjoint(written)),
        "request_unread": _request_unread(source, beam.tokens),
        "question_length": len(source.items) / 10,
        "mentions_picture": float(bool(_PICTURE.search(source.text))),
        "mentions_solid": float(bool(_SOLID.search(source.text))),
    }


def _request_unread(source: Source, tokens: Sequence[str]) -> int:
    """How many more words such as "twice" and "not" the request has than the goal has operations."""
    request = _REQUEST.search(source.text)
    goal = next(n for n, token in enumerate(tokens) if token in t.GOALS)
    operations = sum(token in INFIX for token in tokens[goal:])
    return max(0, len(_TWIST.findall(request[0])) - operations) if request else 0


def _names_unused(source: Source, tokens: Sequence[str]) -> int:
    """How many of the question's segments, angles and polygons have their points together in no name of the CDL."""
    token_of = {text: token for token, text in source.copies.items()}
    runs = re.findall(r"(?:[Ppo]\d+ )+", "".join(f"{token} " for token in tokens))
    together = [set(run.split()) for run in runs]
    names = {frozenset(token_of[point] for point in item.run) for item in source.items if len(item.run) > 1}
    return sum(not any(name <= letters for letters in together) for name in names)
