"""The selection step, on attempts that are made by hand."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planecdl.cdl import Problem
from planecdl.interpreter.protocol import Candidate
from planecdl.pipeline.confidence import Calibration
from planecdl.pipeline.selection import Attempt, select
from planecdl.solver import Solution

WARY = {"picture": Calibration(3.0, {"equals_no_choice": -8.0, "retry_after_no_answer": -1.0}, threshold=0.8)}


def attempt(outcome, score=0.0, choices=None):
    """`outcome` is a value, a claim's truth, or a status with no answer."""
    if isinstance(outcome, str):
        solution = Solution(outcome, message=outcome)
    elif isinstance(outcome, bool):
        solution = Solution("solved", str(outcome).lower(), value=3.0, truth=outcome)
    else:
        solution = Solution("solved", str(outcome), value=outcome)
    return Attempt(Candidate(Problem(), "picture", score), solution, None if choices is None else outcome in choices)


@pytest.mark.parametrize(
    ("groups", "choices", "status", "value"),
    [
        ([[3, 3]], None, "solved", 3),
        ([[3, 4]], None, "ambiguous", None),
        ([[True, False]], None, "ambiguous", None),
        ([[3, "inconsistent"]], None, "solved", 3),
        ([[3, "underdetermined"]], None, "ambiguous", None),
        ([[3, "underdetermined"], [4]], None, "solved", 4),
        ([[3, 5], [4]], None, "ambiguous", None),
        ([[3], [4]], None, "solved", 3),
        ([["inconsistent"], ["underdetermined"]], None, "inconsistent", None),
        ([["timeout"], [4]], None, "timeout", None),
        ([[3, 4]], (4, 5), "solved", 4),
        ([[3, 4]], (3, 4), "ambiguous", None),
        ([[3], [4]], (4, 5), "uncertain", None),
        ([["unsupported"], [3]], (4, 5), "unsupported", None),
    ],
)
def test_which_reading_gives_the_answer(groups, choices, status, value):
    solution = select([[attempt(outcome, choices=choices) for outcome in group] for group in groups], WARY).solution
    assert (solution.status, solution.value) == (status, value)


def test_an_unlikely_rival_is_evidence_and_no_veto():
    selection = select([[attempt(4, -3.0), attempt(3)]], WARY)
    assert selection.solution.value == 3
    assert selection.evidence["rival_answers"] == pytest.approx(0.0474, abs=1e-4)


def test_a_retry_is_paid_for():
    first, retried = select([[attempt(3)]], WARY), select([[attempt("underdetermined")], [attempt(3)]], WARY)
    assert retried.confidence < first.confidence == pytest.approx(0.9526, abs=1e-4)


def test_a_reading_that_the_choices_picked_says_so():
    assert "choices" in select([[attempt(3, choices=(4,)), attempt(4, choices=(4,))]], WARY).assumptions[0]
    assert select([[attempt(4, choices=(4,))]], WARY).assumptions == ()


def test_a_doubtful_reading_keeps_its_value_and_says_why():
    selection = select([[attempt(3, choices=(4, 5))]], WARY)
    assert (selection.solution.answer, selection.solution.candidates) == (None, (3,))
    assert selection.assumptions == ("The value equals none of the choices.",)


@pytest.mark.parametrize(("from_words", "status"), [(3, "solved"), (4, "uncertain")])
def test_the_words_alone_can_confirm_a_doubted_picture(from_words, status):
    words = Attempt(Candidate(Problem(), "text"), attempt(from_words).solution)
    assert select([[attempt(3, choices=(5,))], [words]], WARY).solution.status == status


def test_an_origin_with_no_calibration_has_no_confidence():
    assert select([[attempt(3)]], {}).confidence is None


OUTCOMES = st.sampled_from([3, 4, "inconsistent", "underdetermined", "unsupported"])
GROUPS = st.lists(
    st.lists(st.builds(attempt, OUTCOMES, st.floats(-4, 0)), min_size=1, max_size=4), min_size=1, max_size=3
)


@given(GROUPS, GROUPS)
def test_later_groups_never_change_a_final_selection(groups, later):
    selection = select(groups, WARY)
    assert not selection.final or select(groups + later, WARY) == selection


@given(GROUPS)
def test_the_order_of_rivals_never_changes_the_answer(groups):
    assert select([group[::-1] for group in groups], WARY).solution.value == select(groups, WARY).solution.value


TRANSLATING = {**WARY, "translator": Calibration(8.0, {"other_readings": -2.0}, threshold=0.85)}


def translation(outcome, chance, **evidence):
    return Attempt(Candidate(Problem(), "translator", math.log(chance), evidence=evidence), attempt(outcome).solution)


@pytest.mark.parametrize(
    ("readings", "value"),
    [
        ([(3, 0.5), (3, 0.48), (4, 0.02)], 3),
        ([(3, 0.5), (4, 0.48)], None),
        ([("ambiguous", 0.9), (3, 0.1)], None),
        ([("inconsistent", 0.9), (3, 0.1)], None),
    ],
)
def test_translations_with_one_answer_add_up_and_all_others_count_against_it(readings, value):
    assert select([[translation(*reading) for reading in readings]], TRANSLATING).solution.value == value


def test_a_translation_beside_a_picture_has_the_doubts_of_both():
    alone, beside = (select([[translation(3, 1.0, beside_picture=n)]], TRANSLATING).confidence for n in (0, 1))
    assert beside == pytest.approx(alone * select([[attempt(3)]], WARY).confidence)


@pytest.mark.parametrize(
    ("outcome", "chance", "status"), [(3, 1.0, "solved"), (3, 0.5, "uncertain"), (4, 1.0, "uncertain")]
)
def test_a_sure_translation_confirms_a_doubted_reading_of_the_picture(outcome, chance, status):
    wary = {**TRANSLATING, "picture": Calibration(1.0, {}, threshold=0.8)}
    assert select([[attempt(3)], [translation(outcome, chance)]], wary).solution.status == status
