"""The grammar's files are data, so their slips show only when a question meets them. These tests look for them."""

import random
import re
from graphlib import TopologicalSorter

import pytest
from sentences import FILES, Sentences
from test_question_wording import ROUND, TRIANGLE

from planecdl.cdl import VOCABULARY
from planecdl.geometry.diagram import Diagram
from planecdl.geometry.figure import Figure
from planecdl.interpreter.question import _grammar, read_question
from planecdl.interpreter.question.meanings.context import _LIST_MEANINGS, _MEANINGS, _THINGS

BUILT_IN = {"number", "unknown", "attribute", "noun", "filler", "prose"}
LANGUAGES = pytest.mark.parametrize("language", ["english", "chinese"])


def rules(language):
    text = "".join((FILES / name).read_text("utf-8") for name in (f"{language}.grammar", f"{language}.phrases"))
    return [line for line in (text + (FILES / "common.grammar").read_text("utf-8")).splitlines() if line[:1] == " "]


@LANGUAGES
def test_no_group_starts_with_itself_or_matches_nothing(language):
    groups = _grammar(language).groups
    assert [name for name, node in groups.items() if node.branches[0]] == []
    TopologicalSorter({name: node.branches[2] for name, node in groups.items()}).prepare()


@LANGUAGES
def test_every_slot_names_a_group(language):
    slots = {slot for rule in rules(language) for slot in re.findall(r"\{([^}]*)\}", rule)}
    assert slots - BUILT_IN - set(_grammar(language).groups) == set()


@LANGUAGES
def test_no_choice_is_nested_in_another(language):
    patterns = [re.sub(r"<[^<>\[\]]+>|\[[^<>\[\]]+\]", "", rule.partition(" =>")[0]) for rule in rules(language)]
    assert [pattern for pattern in patterns if re.search(r"[<>\[\]|]", pattern)] == []


@LANGUAGES
def test_an_output_uses_only_what_its_pattern_always_matches(language):
    for rule in rules(language):
        pattern, _, output = rule.partition(" =>")
        always = re.sub(r"\[[^]]*\]", "", pattern)
        letters = set("".join(re.findall(r"\b[A-Z]+\b", always)))
        assert set("".join(re.findall(r"\b[A-Z]+\b", output))) <= letters, rule
        slots = re.sub(r"<([^>]*)>", lambda m: min(m[1].split("|"), key=lambda o: o.count("{")), always).count("{")
        assert max(map(int, re.findall(r"\$(\d)", output)), default=" =>" not in rule) <= slots, rule


def test_every_term_has_a_meaning_and_is_described():
    header = (FILES / "common.grammar").read_text("utf-8").partition("\nfact:")[0]
    outputs = " ".join(rule.partition(" =>")[2] for language in ("english", "chinese") for rule in rules(language))
    outputs += " ".join(re.findall("=>(.*)", (FILES / "picture.grammar").read_text("utf-8")))
    terms = set(re.findall(r"(?<![\w$])[A-Z][a-z][A-Za-z]*(?=\()", outputs)) | {*_MEANINGS, *_LIST_MEANINGS, *_THINGS}
    assert {term for term in terms - set(VOCABULARY) - {"And"} if not re.search(rf"\b{term}\b", header)} == set()
    assert {term for term in {*_MEANINGS, *_LIST_MEANINGS, *_THINGS} if not re.search(rf"\b{term}\b", outputs)} == set()


@pytest.mark.parametrize(("language", "opening"), [("english", "In triangle ABC, "), ("chinese", "在△ABC中，")])
def test_every_rule_can_be_read_beside_any_picture(language, opening):
    letter_lost = Figure({"A": 0j, "B": 2 + 0j, "D": 1 + 1j}, (("A", "B"), ("A", "D"), ("B", "D")), {})
    read = []
    for clause in Sentences(language, random.Random(0)).every_rule():
        question = read_question(opening + clause)
        for figure in (None, TRIANGLE, ROUND, letter_lost):
            assert set(question.against(figure and Diagram(figure)).left_out) <= {c.text for c in question.clauses}
        read.append(not question.blocking(picture=True))
    assert sum(read) > 0.8 * len(read)
