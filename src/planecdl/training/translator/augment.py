"""Varies a question's words without changing its meaning."""

from __future__ import annotations

import re
from random import Random

from .pairs import lines_of
from .templates import choose, read_phrases

# The chance of each change.
_SWAP, _REVERSE, _TYPO, _PADDING, _TERSE = 0.3, 0.12, 0.08, 0.12, 0.04
_GOAL_FIRST, _JOIN, _NO_DEGREES = 0.08, 0.15, 0.08
_SENTENCE_END = re.compile(r"(?<=[\w°²)$])(?<! in)(?<!Fig)(?<!Mr)(?<!Mrs)(?<! sq)\. (?=[A-Z∠△$])")
_PLAIN_GOAL = re.compile(
    r"(?:Find|Calculate|Work out|Determine|Compute|What is) (?:(?!\b(?:its?|if|this|that)\b)[^\d,.?])+[.?]"
)
_OPENING = re.compile(
    r"(?:A|An|The|In|Its|Two|Points?|Angle|Triangle|One|Each|It|Let|Line|Segment)\b(?![,'(]| (?:is|and|lies)\b)"
)
# Segments and angles that mean the same when they are spelt backwards.
_NAME = re.compile(
    r"(?<![A-Za-z])(?<!arc )(?<!ray )(?<!Ray )[A-Z]{2}(?=\$? ?=| is \d|\$?[.?]$)"
    r"|(?:(?<=angle )|(?<=∠))[A-Z]{3}(?= ?=|[.?]$)"
)


class Augmenter:
    def __init__(self) -> None:
        groups = [line.split(" | ") for line in lines_of("synonyms.txt")]
        # A word marked with ! may stand for the others, but has other senses too, so it is never replaced.
        self.synonyms = {word: [w.lstrip("!") for w in group] for group in groups for word in group if word[0] != "!"}
        words = "|".join(sorted(map(re.escape, self.synonyms), key=len, reverse=True))
        self.pattern = re.compile(rf"(?i)(?<![\\\w-])(?:{words})(?![\w-])")
        self.phrases = read_phrases()

    def __call__(self, question: str, random: Random) -> str:
        def swap(match: re.Match[str]) -> str:
            word = random.choice(self.synonyms[match[0].lower()]) if random.random() < _SWAP else match[0]
            return word[0].upper() + word[1:] if match[0][0].isupper() else word

        question = self.pattern.sub(swap, _rearranged(question, random))
        if random.random() < _NO_DEGREES and "∠" in question:
            question = question.replace("°", "")
        question = _NAME.sub(lambda m: m[0][::-1] if random.random() < _REVERSE else m[0], question)
        if random.random() < _TYPO:
            question = _with_typo(question, random)
        if random.random() < _TERSE:
            question = re.sub(r" (?:the|an)(?= )|[.?]$", "", question)
        if random.random() < _PADDING:
            question = choose(random.choice(("@before %", "% @after")), self.phrases, random).replace("%", question)
        return question


def _rearranged(question: str, random: Random) -> str:
    """The question with its request moved to the front, or with some of its sentences run together."""
    *facts, goal = _SENTENCE_END.split(question)
    if not facts:
        return question
    if random.random() < _GOAL_FIRST and _PLAIN_GOAL.fullmatch(goal):
        link = random.choice((" if ", ", given that ", " when ", ", where ", ". "))
        return f"{goal[:-1]}{link}{_uncapitalised(facts[0])}{''.join(f'. {fact}' for fact in facts[1:])}."
    if random.random() < _JOIN:
        links = (f"{random.choice((', ', '; ', ', and ', '. '))}{_uncapitalised(fact)}" for fact in facts[1:])
        return f"{facts[0]}{''.join(links)}{random.choice(('. ', ', ', '; '))}{goal}"
    return question


def _uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:] if _OPENING.match(sentence) else sentence


def _with_typo(question: str, random: Random) -> str:
    words = list(re.finditer(r"(?<![\\\w])[a-z]{6,}", question))
    if not words:
        return question
    word = random.choice(words)
    n = random.randrange(word.start() + 2, word.end() - 1)
    one, other = question[n], question[n + 1]
    return question[:n] + random.choice((other, other + one, one + one + other)) + question[n + 2 :]
