"""The tokens that the translator writes, and which of them may come next.

CDL is written in prefix order with no brackets, one token for each name: `Equal(AB,5)` is `Equal LengthOfLine P0 P1
N0`. `P0`, `N0` and `V0` stand for the question's first point, number and unknown, so the model spells none of them.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


def _signatures(*rows: tuple[str, str]) -> dict[str, str]:
    return {name: signature for signature, names in rows for name in names.split()}


# A signature has a letter for each token that must follow: p a point, o a circle, e an expression, c a curve, r a
# region, n a number, v a small letter, and * a run of points that CLOSE ends. Commas stand where CDL has them. Trained
# weights rest on these names and their order, which is why they are not derived from the vocabulary table.
FACTS = _signatures(
    ("e,e", "Equal Less LessEqual Distinct"),
    ("e", "Integer"),
    ("*", "Polygon Collinear RegularPolygon Convex"),
    ("o,*", "Cocircular Incircle Circumcircle"),
    ("ppp", "RightTriangle IsoscelesTriangle IsoscelesRightTriangle EquilateralTriangle AcuteTriangle"),
    ("pppp", "Kite Parallelogram Rhombus Rectangle Square Trapezoid IsoscelesTrapezoid RightTrapezoid"),
    ("p,pp", "IsMidpointOfLine"),
    ("p,opp", "IsMidpointOfArc"),
    ("pp,pp", "ParallelBetweenLine PerpendicularBetweenLine IsPerpendicularBisectorOfLine"),
    ("pp,ppp", "IsBisectorOfAngle IsMedianOfTriangle IsAltitudeOfTriangle IsMidsegmentOfTriangle"),
    ("p,ppp", "IsCircumcenterOfTriangle IsIncenterOfTriangle IsCentroidOfTriangle IsOrthocenterOfTriangle"),
    ("pp,pppp", "IsMidsegmentOfQuadrilateral"),
    ("ppp,ppp", "CongruentBetweenTriangle SimilarBetweenTriangle"),
    ("pppp,pppp", "CongruentBetweenQuadrilateral SimilarBetweenQuadrilateral"),
    ("pp,o", "IsDiameterOfCircle IsTangentOfCircle"),
    ("p,o", "IsCentreOfCircle"),
    ("p,c", "On ArcMidpoint"),
    ("p,p,pp", "SameSide OppositeSide Reflection Translation Foot"),
    ("p,r", "Inside Outside"),
    ("c,c", "Touches"),
    ("o,o", "ExternallyTangent InternallyTangent"),
    ("p,e,e", "Coordinates"),
    ("p,p,p,e", "Rotation"),
)
POLYGONS = {name for name, signature in FACTS.items() if signature in ("ppp", "pppp")} | {"Polygon", "RegularPolygon"}
GOALS = _signatures(("e", "Value Maximum Minimum Count SumOfValues"))
VALUES = _signatures(
    ("pp", "LengthOfLine Slope"),
    ("ppp", "MeasureOfAngle PerimeterOfTriangle AreaOfTriangle HeightOfTriangle"),
    ("pppp", "PerimeterOfQuadrilateral AreaOfQuadrilateral HeightOfQuadrilateral"),
    ("opp", "LengthOfArc MeasureOfArc PerimeterOfSector AreaOfSector"),
    ("o", "RadiusOfCircle DiameterOfCircle PerimeterOfCircle AreaOfCircle"),
    ("p", "X Y"),
    ("p,c", "Distance"),
    ("c", "ArcLength ArcMeasure"),
    ("r", "Area Perimeter"),
    ("e,e", "Add Sub Mul Div Pow Min Max Mod"),
    ("e", "Neg Sqrt Sin Cos Tan Abs Floor Ceil"),
)
CURVES = _signatures(("pp", "Segment Ray Line"), ("o", "Circle"), ("opp", "Arc MinorArc MajorArc"))
REGIONS = _signatures(
    ("*", "Polygon"), ("o", "Disk"), ("opp", "Sector"), ("pp,p", "HalfPlane"), ("r,r", "Union Intersection Difference")
)
# What only a picture can settle. These are not CDL: `grounding` turns them into the grammar's terms.
PICTURE_FACTS = _signatures(
    ("", "SimilarPair CongruentPair ParallelPair Tangents AllRegular AllRight AllEqual"),
    ("o", "Semicircle QuarterCircle"),
    ("v,v", "ParallelLines PerpendicularLines"),
    ("p,v", "OnLine"),
    ("ppp", "SomeRight SomeIsosceles SomeIsoscelesRight"),
    ("pppp", "SomeKite SomeTrapezoid SomeIsoscelesTrapezoid"),
)
PICTURE_VALUES = _signatures(
    ("", "ShadedArea ShadedPerimeter UnshadedArea FigureArea FigurePerimeter Marked ScaleFactor"),
    ("n", "NumberedAngle"),
    ("p", "AngleAt"),
    ("p,p", "Bearing"),
    ("*", "Height Base"),
)
PICTURE_TERMS = PICTURE_FACTS | PICTURE_VALUES
SIGNATURES = FACTS | GOALS | VALUES | CURVES | REGIONS | PICTURE_TERMS

MAX_TOKENS = 160
START, CLOSE, REFUSE = "start", "close", "refuse"
CONSTANTS = ("pi", *map(str, (*range(13), 15, 20, 30, 45, 60, 90, 100, 135, 180, 225, 270, 315, 360)))


def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{n}" for n in range(count))


# What the question names.
POINTS, NUMBERS, UNKNOWNS = _numbered("P", 16), _numbered("N", 20), _numbered("V", 8)
# What the translator has to name itself.
NEW_POINTS, NEW_CIRCLES, NEW_UNKNOWNS = _numbered("p", 16), _numbered("o", 4), _numbered("v", 4)

COPIED = (*POINTS, *NUMBERS, *UNKNOWNS)
TOKENS = (START, CLOSE, REFUSE, *SIGNATURES, *CONSTANTS, *NEW_POINTS, *NEW_CIRCLES, *NEW_UNKNOWNS, *COPIED)
INDEX = {token: n for n, token in enumerate(TOKENS)}

LETTERS = (*POINTS, *NEW_POINTS, *NEW_CIRCLES)
ALLOWED = {
    "first": (*FACTS, *PICTURE_FACTS, *GOALS, REFUSE),
    "statement": (*FACTS, *PICTURE_FACTS, *GOALS),
    "p": LETTERS,
    "o": LETTERS,
    "*": (*LETTERS, CLOSE),
    "e": (*VALUES, *PICTURE_VALUES, *CONSTANTS, *NUMBERS, *UNKNOWNS, *NEW_UNKNOWNS),
    "c": tuple(CURVES),
    "r": tuple(REGIONS),
    "n": NUMBERS,
    "v": UNKNOWNS,
}
_SLOTS = {name: signature.replace(",", "") for name, signature in SIGNATURES.items()}


class OpenCall(NamedTuple):
    """A name whose arguments are being written, and how many of them are."""

    name: str
    written: int


@dataclass(frozen=True, slots=True)
class State:
    """How far a translation has got. It ends with its goal, or with a refusal."""

    calls: tuple[OpenCall, ...] = ()
    statement: str | None = None

    @property
    def finished(self) -> bool:
        return not self.calls and (self.statement in GOALS or self.statement == REFUSE)

    @property
    def parent(self) -> OpenCall:
        return self.calls[-1] if self.calls else OpenCall(START, 0)

    @property
    def expects(self) -> str:
        """The key in `ALLOWED` of what may come next."""
        if not self.calls:
            return "statement" if self.statement else "first"
        slots = _SLOTS[self.parent.name]
        return slots[min(self.parent.written, len(slots) - 1)]

    def after(self, token: str) -> State:
        """The state once `token`, which must be allowed here, is written."""
        calls = list(self.calls)
        if calls:
            name, written = calls.pop()
            is_full = token == CLOSE if self.expects == "*" else written + 1 == len(_SLOTS[name])
            if not is_full:
                calls.append(OpenCall(name, written + 1))
        if SIGNATURES.get(token):
            calls.append(OpenCall(token, 0))
        return State(tuple(calls), self.statement if self.calls else token)


class Step(NamedTuple):
    """What the decoder is told before each token, as indices."""

    last: int
    parent: int
    argument: int
    expects: int
    position: int


_EXPECTS = {key: n for n, key in enumerate(ALLOWED)}


def step(last: str, state: State, position: int) -> Step:
    return Step(INDEX[last], INDEX[state.parent.name], state.parent.written, _EXPECTS[state.expects], position)
