"""Rare solutions, extreme scales and near misses: where a search or a tolerance could give a wrong `solved`."""

import math
from collections import Counter

import mpmath
import numpy as np
import pytest
from ambiguous_problems import outcome

import planecdl
from planecdl.cdl import parse_problem
from planecdl.geometry.constraints import Orientation
from planecdl.geometry.construct import Construction
from planecdl.geometry.polynomials import real_roots
from planecdl.geometry.precision import refined_goal
from planecdl.geometry.search import find_figures
from planecdl.geometry.winding import is_simple
from planecdl.solver import Task
from planecdl.solver.numeric import NumericSolver

TRIANGLE = "Shape(AB,BC,CA) "


def solve(cdl):
    return planecdl.solve(cdl=cdl, timeout=120)


def test_every_known_solution_of_generated_problems_is_found():
    assert Counter(map(outcome, range(120))) == {"all found": 120}


@pytest.mark.parametrize(
    ("cdl", "candidates"),
    [
        (TRIANGLE + "∠CAB=60, AB=12, BC=11, Value(AC)", [6 - math.sqrt(13), 6 + math.sqrt(13)]),
        ("Circumcircle(O,ABC) Centre(O,O) ∠BOC=2, Value(∠BAC)", [1, 179]),
        (TRIANGLE + "AB=x, (x-2)*(x-1000)=0, Value(x)", [2, 1000]),
        ("0<x<720, Sin(x)=1, Value(x)", [90, 450]),
        ("x+1/x=100.01, Value(x)", [0.01, 100]),
        ("(x-1000)*(x-1000.001)=0, Value(x)", [1000, 1000.001]),
        (TRIANGLE + "AB=5, AC=4, Sin(∠CAB)=3/5, Value(BC)", [3, math.sqrt(73)]),
    ],
)
def test_rare_solutions(cdl, candidates):
    result = solve(cdl)
    assert (result.status, result.candidates) == ("ambiguous", pytest.approx(candidates, rel=1e-9))


def test_a_parallelogram_is_found_beside_an_isosceles_trapezoid():
    cdl = "Shape(AB,BE,EA) Shape(EB,BC,CE) Shape(EC,CD,DE) Collinear(AED) AB=6, CE=6, Parallel(AD,BC) Value(AC-BE)"
    assert solve(cdl).status == "underdetermined"


def test_a_rigid_figure_is_known_to_be_the_only_one():
    fits = find_figures(parse_problem(TRIANGLE + "AB=3, BC=4, CA=6, Foot(H,A,BC) Value(AH)"))
    assert (fits.complete, len(fits.x)) == (True, 1)
    assert not find_figures(parse_problem(TRIANGLE + "AB=3, BC=4, Value(AB)")).complete


@pytest.mark.parametrize(
    ("cdl", "value"),
    [
        ("(x-3)^3=0, Value(x)", 3),
        ("x^3-9x^2+27x-27=0, Value(x)", 3),
        ("Sqrt(x+5)=x-1, Value(x)", 4),
        ("Square(ABCD) Area(ABCD)=4000000, Value(AB)", 2000),
        ("Square(ABCD) Area(ABCD)=4e-8, Value(AB)", 2e-4),
        ("Square(ABCD) AB=2000, Square(EFGH) EF=2, Value(Area(ABCD)/Area(EFGH))", 1e6),
        ("Rectangle(ABCD) AB>BC, Area(ABCD)=12e8, Perimeter(ABCD)=14e4, Value(AB)", 4e4),
        ("RightTriangle(ABC) AB=3, BC=4, Orthocenter(H,ABC) Value(HB)", 0),
        (TRIANGLE + "RightTriangle(ABC) AB=3, BC=4, Orthocenter(H,ABC) Value(HA)", 3),
        ("IsIncenterOfQuadrilateral(O,ABCD) AB=4, BC=6, CD=7, Value(DA)", 5),
        ("Polygon(ABCD) ∠B=50, ∠C=60, ∠D=30, Value(∠A)", 220),
        ("Polygon(ABCDEFGH) ∠A=130, ∠B=140, ∠C=135, ∠D=120, ∠E=150, ∠F=135, ∠G=125, Value(∠H)", 145),
        ("Shape(AO,OB) ∠AOB=7x+10, ∠BOA=140, Value(x)", 30),
        ("RegularPolygon(ABCDEF) Midpoint(G,AD) Value(Area(ABG)/Area(ACE))", 1 / 3),
        ("Polygon(ABC) Midpoint(M,AB) Value(AM-MB)", 0),
        ("Cocircular(O,ABCD) Value(AC*BD-AB*CD-BC*AD)", 0),
        ("Square(ABCD) Square(EFGH) AB=10, EF=10, Midpoint(G,AC) Value(Area(Union(ABCD,EFGH)))", 175),
        ("x=" + "Min(y," * 40 + "3" + ")" * 40 + ", y=5, Value(x)", 3),
        (
            "Polygon(ABC) AB=100, AC=100, BC=56, Centre(P,P) Centre(Q,Q) Radius(P)=16, Cocircular(P,DTE) "
            "Cocircular(Q,FGT) Collinear(ADC) Collinear(BEC) Tangent(CD,P) Tangent(CE,P) Collinear(AFB) "
            "Collinear(BGC) Tangent(BF,Q) Tangent(BG,Q) Collinear(PTQ) Value(Radius(Q))",
            44 - 6 * math.sqrt(35),
        ),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_awkward_figures_are_solved(cdl, value):
    result = solve(cdl)
    assert (result.status, result.value) == ("solved", pytest.approx(value, rel=1e-9))


@pytest.mark.parametrize(
    "cdl",
    [
        TRIANGLE + "AB=3, BC=4, Value(100000+AC)",
        TRIANGLE + "AB=3, BC=4, Value(1e12+AC)",
        "Square(ABCD) AB=1e6, Polygon(EFG) EF=1, FG=1, Value(AB+EG)",
        "Polygon(ABC) AB=3, BC=4, CA=5, Inside(P,ABC) Value(Min(PA,0.1))",
        "Radius(O)=100, Radius(P)=1, Value(Area(Difference(Disk(O),Disk(P))))",
        "3<x<3.001, Value(x)",
    ],
)
def test_a_goal_that_hardly_varies_is_not_fixed(cdl):
    assert solve(cdl).status == "underdetermined"


@pytest.mark.parametrize(("goal", "value"), [("Maximum", 5), ("Minimum", 4)])
def test_a_triangle_that_fits_only_by_growing_without_bound_is_none(goal, value):
    heights = "HeightOfTriangle(ABC)=4, HeightOfTriangle(BCA)=12, Integer(HeightOfTriangle(CAB))"
    assert solve(f"Polygon(ABC) {heights} {goal}(HeightOfTriangle(CAB))").value == value


@pytest.mark.parametrize(
    ("cdl", "forced", "regular"),
    [
        (TRIANGLE + "AB=2x+1, BC=7, AB=BC, Value(x)", True, True),
        (TRIANGLE + "AB=3, BC=4, Value(AC)", False, True),
        (TRIANGLE + "AB=x, x^2-5x+6=0, Value(x)", False, True),
        ("x*y=0, Value(y)", False, False),
    ],
)
def test_a_construction_knows_what_it_may_have_missed(cdl, forced, regular):
    drafts = Construction(parse_problem(cdl), Orientation.DIRECTED).build(32, np.random.default_rng(0))
    assert (drafts.complete, drafts.forced, drafts.regular) == (False, forced, regular)


@pytest.mark.parametrize("asked", ["Value(AC/BD)", "AC=5 Value(BD)", "Value(∠ABC-∠BCD)", "Relation(AC=BD)"])
def test_a_parallelogram_is_found_among_the_quadrilaterals_with_equal_legs(asked):
    assert solve(f"Polygon(ABCD) AB=CD Parallel(AD,BC) {asked}").status in ("ambiguous", "underdetermined")


def test_parallel_lines_are_two_lines_unless_they_must_be_one():
    assert solve("Collinear(AOB) Collinear(COD) Parallel(AC,BD) AO=4, OB=9, AC=3 Value(BD)").value == 6.75
    assert solve("Collinear(ABCD) Parallel(AB,CD) AB=1, BD=2 Value(AD)").value == 3


def test_one_cramped_figure_does_not_fix_a_goal():
    outline = "Shape(ZR,RQ,QT,TS,SP,PO,OW,WX,XU,UV,VY,YZ) Shape(ST,TQ) Shape(PS,ST) Shape(VU,UX) Shape(YV,VU)"
    perimeter = "ZR+RQ+QT+TS+SP+PO+OW+WX+XU+UV+VY+YZ"
    assert solve(f"{outline} VY=3, QT=3, OR=9, RZ=8, VU=5 Value({perimeter})").status == "underdetermined"


def test_figures_that_share_their_first_choice_count_as_one():
    # Hardly any first choice is in the narrow range, so the figures that fit are all copies of a few.
    cdl = TRIANGLE + "AB=1, Collinear(APB) 0.3<AP<0.4, Value(AP)"
    drafts = Construction(parse_problem(cdl), Orientation.DIRECTED).build(96, np.random.default_rng(1))
    assert 0 < drafts.independent < 10 < len(drafts.figures)
    assert solve(cdl).status == "underdetermined"


def test_only_a_face_may_fold_back_along_a_side():
    face = "Shape(AB,BO,OC,CA) Cocircular(O,ABC) Centre(O,O) Diameter(AB,O) ∠COB=70, "
    assert {solve(f"{face} AB={size}, Value(∠CAB)").answer for size in range(1, 7)} == {"35"}
    assert solve("Polygon(ABCD) AB=5, BC=17, CD=5, DA=9, BD=12, Value(AC)").status == "inconsistent"


def test_a_root_at_infinity_is_none():
    assert solve("(x-2)/x=1, Value(x)").status == "inconsistent"


def test_faces_wind_once_round_a_point():
    ring = "ABCDEFGHIJ"
    faces = " ".join(f"Shape(O{a},{a}{b},{b}O)" for a, b in zip(ring, ring[1:] + ring[0], strict=True))
    lines = " ".join(f"Collinear({a}O{b})" for a, b in zip(ring[:5], ring[5:], strict=True))
    assert solve(f"{faces} {lines} Value(∠COB+∠EOD+∠GOF+∠IOH+∠AOJ)").value == 180


def test_an_outline_whose_loops_cancel_crosses_itself():
    house, overlapping = [0, 2, 2 + 2j, 1 + 1j, 2j], [0, 4, 4 + 2j, 2 - 1j, 2j]
    assert is_simple(np.array([house, overlapping])).tolist() == [True, False]


def test_a_multiple_root_is_found_once_and_exactly():
    coefficients = np.poly([2, 2, 2, -7, 1 + 1j, 1 - 1j])[::-1, None]
    with np.errstate(all="ignore"):
        roots = real_roots(coefficients)
    assert roots[np.isfinite(roots)] == pytest.approx([-7, 2], rel=1e-12)


@pytest.mark.parametrize(
    ("cdl", "answer"),
    [
        ("Polygon(ABC) AB=985, BC=985, AC=1393, Relation(Perpendicular(AB,BC))", "false"),
        ("Polygon(ABC) AB=33461, BC=33461, AC=47321, On(D,Segment(AC)) Relation(Perpendicular(AB,BC))", "false"),
        ("Polygon(ABC) AB=696, BC=697, AC=985, On(D,Segment(AC)) Relation(Perpendicular(AB,BC))", "true"),
        ("RightTriangle(ABC) AB=1, BC=1, GoalCDL: Equal(AC,1.41421356)", "false"),
        ("Parallelogram(ABCD) GoalCDL: Equal(∠CBA+∠DCB,180)", "true"),
        ("Polygon(ABC) Orthocenter(H,ABC) Circumcenter(O,ABC) Centroid(G,ABC) Relation(Collinear(OGH))", "true"),
        ("Diameter(AB,O) Perpendicular(PA,BA) Relation(Tangent(AP,O))", "true"),
        ("Square(ABCD) Relation(AB<BC)", "false"),
        ("Square(ABCD) AB=Sqrt(2), Relation(Integer(AC))", "true"),
        ("Square(ABCD) AB=2, Relation(Integer(AC))", "false"),
        ("Polygon(ABC) Relation(AB<BC)", None),
    ],
)
def test_claims_are_checked_exactly(cdl, answer):
    assert solve(cdl).answer == answer


@pytest.mark.parametrize(
    ("claimed", "places", "truth"), [(7.8, 1, True), (7.9, 1, False), (7.8, 2, False), (7.8, None, False)]
)
def test_a_claim_is_checked_to_the_rounding_asked_for(claimed, places, truth):
    problem = parse_problem(f"RightTriangle(ABC) AB=5, BC=6, GoalCDL: Equal(AC,{claimed})")
    assert NumericSolver().solve(Task(problem, places=places)).truth is truth


def test_a_form_with_large_coefficients_is_found():
    cdl = "RightTriangle(BCA) AC=7, BC=24, Midpoint(M,AB) AD=15, BD=15, SameSide(C,D,AB) Value(Area(CDM))"
    assert solve(cdl).answer == "527*sqrt(11)/40"


def test_a_figure_is_refined_to_many_digits():
    problem = parse_problem("Polygon(ABC) AB=1+Sqrt(2), AC=0.3, ∠A=50, Centroid(G,ABC) Value(pi*Area(ABG))")
    fits = find_figures(problem)
    with mpmath.workdps(70):
        side = 1 + mpmath.sqrt(2)
        known = {round(float(side), 9): side, round(float(-side), 9): -side}
        refined = refined_goal(fits.construction, fits.x[0], 60, lambda number: known.get(round(number, 9)))
        assert abs(refined - mpmath.pi * side * mpmath.sin(mpmath.radians(50)) / 20) < 1e-60


def test_an_answer_comes_with_a_figure_in_the_problems_units():
    points = NumericSolver().solve(Task(parse_problem("Rectangle(ABCD) AB=30, BC=40, Value(AC)"))).points
    assert sorted(points) == list("ABCD")
    assert abs(points["B"] - points["D"]) == pytest.approx(50)
