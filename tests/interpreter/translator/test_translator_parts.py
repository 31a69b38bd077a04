"""The translator's tokens, units and evidence, which need no weights."""

from random import Random

import pytest

from planecdl.cdl import VOCABULARY, parse_statement
from planecdl.interpreter.text import prepare
from planecdl.interpreter.translator import DOUBTS
from planecdl.interpreter.translator import tokens as t
from planecdl.interpreter.translator.conversions import Conversions, UnsafeUnits, plan_conversions
from planecdl.interpreter.translator.decoding import Beam, Translations
from planecdl.interpreter.translator.evidence import evidence
from planecdl.interpreter.translator.lexicon import Lexicon, learn_lexicon
from planecdl.interpreter.translator.source import Source, TooLong, read_source
from planecdl.interpreter.translator.writing import statements


def source_of(question):
    return read_source(prepare(question).text)


def shown(question):
    return " ".join(item.token or item.text for item in source_of(question).items)


def test_every_name_is_in_the_vocabulary_with_its_number_of_arguments():
    assert t.PICTURE_TERMS.keys().isdisjoint(VOCABULARY)
    for name in t.SIGNATURES.keys() - t.PICTURE_TERMS.keys():
        least, most = VOCABULARY[name].arity
        assert least <= len(t.SIGNATURES[name].split(",")) <= most, name


@pytest.mark.parametrize("seed", range(40))
def test_any_allowed_tokens_spell_well_formed_cdl(seed):
    random, beam = Random(seed), Beam()
    while not beam.state.finished:
        allowed = [token for token in t.ALLOWED[beam.state.expects] if token != t.REFUSE and beam.may_name(token)]
        allowed = [token for token in allowed if token not in t.PICTURE_TERMS]
        if beam.state.expects in "po*":
            is_long = beam.state.expects == "*" and beam.state.parent.written > 3
            letters = [token for token in allowed if token in t.NEW_POINTS]
            allowed = [t.CLOSE] if is_long else [token for token in letters if token not in beam.tokens[-8:]] or letters
        elif len(beam.tokens) > 30:
            allowed = [token for token in allowed if token in (*t.CONSTANTS, "Value", "Disk", "Circle")]
        beam = beam.then(random.choice(allowed), 0.0)
    source = Source("", (), dict.fromkeys(t.NUMBERS, "7") | dict.fromkeys(t.UNKNOWNS, "k"))
    written = statements(beam.tokens, source, Conversions())
    assert [parse_statement(str(statement)).name for statement in written] == [s.name for s in written]
    assert written[-1].name in t.GOALS


def test_letters_numbers_and_units_do_not_change_what_the_model_is_shown():
    assert shown("In △PQR, PQ = 2.5 m and ∠Q = 40°.") == shown(
        r"In $\triangle XYZ$, XY = 17 feet and $m\angle Y = 3^\circ$."
    )


def test_the_article_is_no_point_and_no_unknown():
    assert source_of("A kite has a side of 3a cm. A is a corner.").copies == {"N0": "3", "V0": "a", "P0": "A"}


def test_a_number_in_two_words_is_one_number():
    assert source_of("A square has side twenty-five.").copies == {"N0": "25"}


def test_too_many_numbers_are_declined():
    with pytest.raises(TooLong):
        source_of(" and ".join(map(str, range(len(t.NUMBERS) + 1))))


@pytest.mark.parametrize(
    ("question", "unit", "given"),
    [
        ("A rectangle is 3 by 4. Find its area.", None, []),
        ("The foot of a ladder is 2 m from a wall in a yard.", "m", []),
        ("A rectangle is 3 m by 40 cm. Find its area.", "m", ["40/100"]),
        ("A rectangle is 3 m by 40 cm. Find its area in square centimetres.", "cm", ["3*100"]),
        ("A rectangle is 3 m by 40 cm. Find its perimeter. Give your answer in mm.", "mm", ["3*1000", "40*10"]),
        ("A square has area 9 square feet. How many inches is its side?", "in", ["9*144"]),
        ("A rectangle is 3 m 20 cm long and 2 m wide.", "cm", ["2*100"]),
        ("A door is 6 ft 8 in. by 3 ft.", "in", ["3*12"]),
        ("A stepladder is 2 m long. How far apart are its feet?", "m", []),
        ("A floor is 300 cm by 450 cm. Tiles cost £8 per square metre.", "m", ["300/100", "450/100"]),
    ],
)
def test_givens_are_converted_to_the_unit_of_the_answer(question, unit, given):
    prepared = prepare(question)
    source = read_source(prepared.text)
    plan = plan_conversions(source, prepared.instructions.unit)
    assert plan.unit == unit
    assert [str(statements(["Value", n], source, plan)[0].args[0]) for n in plan.given] == given


@pytest.mark.parametrize(
    "question",
    [
        "A rectangle is 3 m 250 cm.",
        "A rectangle is 2 m by 2 cm.",
        "A rectangle is 3 by 4 m. Find its area in cm².",
        "A square has side 3√2 m. Find its perimeter in centimetres.",
        "A rectangle is 1/2 m by 30 cm.",
        "A rectangle is x m by 30 cm.",
        "A field is 200 m by 300 m. Find its area in hectares.",
        "A rectangle is 5' by 8\".",
        "Two cars drive at 60 km/h and 80 km/h for 30 minutes.",
        "On a map of scale 1 cm to 5 km, a park is 3 cm by 4 cm.",
    ],
)
def test_units_that_cannot_be_converted_safely_are_declined(question):
    with pytest.raises(UnsafeUnits):
        plan_conversions(source_of(question))


def against(question, tokens, lexicon=None):
    beam = Beam(tuple(tokens.split()))
    return evidence(beam, Translations([beam], 0.0), source_of(question), lexicon or Lexicon({}))


def test_evidence_counts_what_a_reading_leaves_out():
    question = "AB = 3, BC = 4 and CD = 5. Find AC."
    found = against(question, "Equal LengthOfLine P0 P1 N0 Equal LengthOfLine P1 P2 N0 Value LengthOfLine P0 P2")
    assert [found[name] for name in ("numbers_unused", "numbers_reused", "points_unused", "names_unused")] == [
        2,
        1,
        1,
        1,
    ]
    assert found.keys() <= DOUBTS.keys()


def test_a_word_calls_for_the_topic_that_it_always_came_with():
    area, perimeter = "Value AreaOfCircle o0", "Value PerimeterOfCircle o0"
    pairs = [(source_of("Find the area."), area.split()), (source_of("Find the perimeter."), perimeter.split())]
    lexicon = learn_lexicon(pairs * 20)
    assert against("Find the area.", area, lexicon)["words_unaccounted"] == 0
    assert against("Find the area.", perimeter, lexicon)["words_unaccounted"] > 3
    assert against("Find the apothem.", area, lexicon)["words_unseen"] == 1
