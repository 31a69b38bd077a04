"""Marks the nouns of a question that stand for shapes in its picture, for `picture.grammar`.

The lexicon drops articles and plurals, and these matter here. A "circular pond" makes "the pond" a circle too.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from .tokens import Key, Lexicon, Token

_NAMED = ("square", "rectangle", "rhombus", "trapezoid", "kite", "quadrilateral", "semicircle", "quadrant", "sector")
_GONS = {"pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10, "dodecagon": 12}
_KINDS: dict[Key, str] = {"△": "Triangle", "⊙": "Circle", "▱": "Parallelogram"}
_KINDS |= {word: word.title() for word in _NAMED}
_KINDS |= {word: f"Gon{count}" for word, count in _GONS.items()}
_NO_SHAPE = re.compile(
    r"(?i) (?:units?|root|[a-z]*met(?:er|re)s?|[cmk]?m|inch(?:es)?|f[eo]{2}t|ft|yards?|miles?|grid)\b"
    r"| of (?:the )?(?:length|radius|distance|side\b(?! length| \d)|(?-i:[A-Z]{2}\b))"
)
_NEW = re.compile(r"(?i)\b(?:an?|another) (?:(?!the |of |and |in |is |with )[\w*.-]+ ){0,6}$")
_REPEATED = re.compile(r"(?i)\b(?:on|at|in|inside|from|off|with) (?:each|every|both|either|all)\b")
# "The smaller one", and "the larger" by itself.
_PRONOUN = re.compile(
    r"(?:(?<=[gln]er )|(?<=big )|(?<=large )|(?<=small ))ones?\b|(?:larg|small|bigg)er(?= is| has|[.,?])"
)
_ADJECTIVE = re.compile(r"(?i)(?:ar|onal|oidal|-shaped)$")
_SHAPED = (
    ("in", "shape", "of"),
    ("is", "in", "shape", "of"),
    ("has", "shape", "of"),
    ("is", "shaped", "like"),
    ("is",),
)
_WHOLE = re.compile(
    r"(?i)\b(?:shows|is|represents) (?:an? |the )?((?:(?!with |and |in )\w+ ){0,7}\w+)"
    r"|((?:\w+ )?\w+) (?:shown )?(?:below )?(?:is (?:made|formed|composed|shown|in the shape)|consists|has the shape)"
)


def marked(tokens: Sequence[Token], text: str, lexicon: Lexicon) -> list[Token]:
    """The tokens, where a shape's noun has the kind `singular` or `plural`, and its modifiers as its text.

    An object is a `thing` if the whole picture seems to show it, and else an `other thing`.
    """
    objects = lexicon.inflected("thing", tokens)
    scenery = lexicon.inflected("word problem", tokens)
    kinds: dict[str, str] = {}  # of the objects that are said to have a shape
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        word, kind = _stem(token), _KINDS.get(token.key)
        if kind and not (kind == "Square" and (_NO_SHAPE.match(text, token.end) or tokens[at - 2].key == "set")):
            if (end := _end_of_object(tokens, at, objects, text)) > at:
                kinds |= dict.fromkeys(map(_stem, tokens[at:end]), kind)
                token, at = token._replace(end=tokens[end - 1].end), end
            found.append(_shape(token, kind, text))
        elif _PRONOUN.match(text, token.start) and (last := [t for t in found if t.kind in ("singular", "plural")]):
            found += [token] * (word != "one")
            found.append(_shape(token, last[-1].text.partition(",")[0], text))
        elif at - 1 in objects and word in kinds:
            found.append(_shape(token, kinds[word], text))
        else:
            if at - 1 in objects and (kind := _shape_after(tokens, at)):
                kinds[word] = kind
            found.append(token._replace(kind="other thing") if at - 1 in objects | scenery else token)
    others = {_stem(token) for token in found if token.kind == "other thing"}
    shown = {word.lower() for match in _WHOLE.finditer(text) for word in (match[1] or match[2]).split()}
    is_alone = len(others) == 1 and not any(token.kind in ("singular", "plural") for token in found)
    return [
        token._replace(kind="thing") if token.kind == "other thing" and (is_alone or token.key in shown) else token
        for token in found
    ]


def _stem(token: Token) -> str:
    return str(token.key).removesuffix("s")


def _shape(token: Token, kind: str, text: str) -> Token:
    if re.search(r"(?i)(?:(?<![us])s|rhombi|ia)\b(?! of)|s of (?:a )?circ", text[token.start : token.end]):
        return token._replace(kind="plural", text=f"{kind},Several")
    if not _NEW.search(text, 0, token.start):
        return token._replace(kind="singular", text=kind)
    sentence = re.split(r"[.?] ", text[: token.start])[-1] + re.split(r"[.?] ", text[token.start :])[0]
    return token._replace(kind="singular", text=f"{kind},New" + ",Repeated" * bool(_REPEATED.search(sentence)))


def _end_of_object(tokens: Sequence[Token], at: int, objects: set[int], text: str) -> int:
    """Where "square flower bed" or "rectangular piece of card" ends, if its second word is at a place."""
    end = at + 2 * ([token.key for token in tokens[at : at + 2]] in (["piece", "of"], ["sheet", "of"], ["plot", "of"]))
    while end in objects:
        end += 1
    shape = tokens[at - 1]
    is_adjective = _ADJECTIVE.search(text[shape.start : shape.end])
    return end + bool(end == at and is_adjective and at < len(tokens) and tokens[at].kind == "word")


def _shape_after(tokens: Sequence[Token], at: int) -> str | None:
    """The kind in "... in the shape of a right triangle", if no other shape is added to it."""
    keys = [token.key for token in tokens[at:]]
    for link in (link for link in _SHAPED if tuple(keys[: len(link)]) == link):
        rest = [key for key in keys[len(link) :] if key not in ("right", "regular", "isosceles", "equilateral")]
        if len(rest) > 1 and rest[1] in (".", ",", "as", "of"):
            return _KINDS.get(rest[0])
    return None
