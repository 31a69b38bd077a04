"""A claim to prove is false where it needs a special figure, unless the problem may hold more than its words."""

import pytest

import planecdl


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("ABCD is a parallelogram. Prove that AC = BD.", "false"),
        ("在平行四边形ABCD中，求证：AC=BD。", "false"),
        ("ABCD is a rectangle. Prove that AC = BD.", "true"),
        ("As shown in the figure, ABCD is a parallelogram. Prove that AC = BD.", None),
        ("ABC is an isosceles triangle. Prove that AB = AC.", None),
        ("Prove that AB = CD.", None),
        ("In quadrilateral ABCD, AB = CD and AD ∥ BC. Prove that ABCD is a parallelogram.", None),
    ],
)
def test_a_claim_in_words(question, answer):
    result = planecdl.solve(question=question)
    assert result.answer == answer
    assert bool(result.assumptions) == (answer == "false")


def test_a_claim_in_cdl_is_false_only_where_no_figure_has_the_property():
    assert planecdl.solve(cdl="Parallelogram(ABCD) Relation(AC=BD)").status == "underdetermined"
