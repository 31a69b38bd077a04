"""Questions that lean on their picture: numbered angles, unnamed figures, shading, motions and word problems."""

import cmath
import math
from dataclasses import replace

import pytest

import planecdl
from planecdl.cdl import Problem, parse_statement
from planecdl.cdl.parser import role_of
from planecdl.geometry.diagram import Diagram
from planecdl.geometry.faces import describe
from planecdl.geometry.figure import Circle, Figure
from planecdl.interpreter.orientation import oriented, shown
from planecdl.interpreter.question import read_question


def picture(lines, facts="", circles=None, shaded="", **at):
    """No picture here is to the scale of its question, so nothing can be measured on it."""
    figure = Figure(at, tuple(map(tuple, lines.split())), circles or {})
    faces = [s for s in describe(figure) if s.name == "Shape"]
    filled = [s for s in faces if "".join(sorted({p for edge in s.words for p in edge[-2:]})) in shaded.split()]
    return Diagram(figure, tuple(oriented(parse_statement(fact), at) for fact in facts.split()), shaded=tuple(filled))


def polar(radius, degrees):
    return cmath.rect(radius, math.radians(degrees))


def answer(text, drawn):
    question, at = read_question(text), drawn.figure.points
    reading = question.against(drawn)
    if question.blocking(picture=True) or reading.goal is None:
        return None
    said = [oriented(shown(fact, at)[0], at) for fact in reading.facts + reading.centres]
    construction = (*describe(drawn.figure), *(s for s in said if role_of(s) == "construction"))
    facts = tuple(s for s in said if s not in construction)
    return planecdl.solve(cdl=Problem(construction, drawn.facts, facts, oriented(reading.goal, at))).value


CROSSED = replace(
    picture("AEB CFD GEFH", A=-4 + 2j, E=1 + 2j, B=4 + 2j, C=-4 + 0j, F=0j, D=4 + 0j, G=2 + 4j, H=-1 - 2j),
    angles={"1": tuple("GEB"), "2": tuple("CFE"), "α": tuple("HFD")},
)
LETTERED = replace(CROSSED, lines={"m": tuple("AEB"), "n": tuple("CFD"), "t": tuple("GEFH")})
LEANING = picture(  # its height falls outside it
    "ZYV ZW WX XY XV", "Equal(ZY,6) Equal(XV,4) Equal(YV,3) Perpendicular(XV,YV)", Z=0j, Y=5, V=7, X=7 + 3j, W=2 + 3j
)
OBTUSE = picture("ZYX ZW YW XW", "Equal(ZY,5) Equal(XW,4) Perpendicular(WX,YX)", Z=0j, Y=3, X=5, W=5 + 3j)
WEDGE = {"O": 0j, "A": 2 + 0j, "B": polar(2, 50)}
PIE = picture(
    "OA OB", "Centre(O,O) Equal(OA,6) Equal(MeasureOfAngle(AOB),60)", {"O": Circle(0j, 2, ("A", "B"))}, **WEDGE
)
MINOR, MAJOR = (replace(PIE, shaded=(parse_statement(face),)) for face in ("Shape(OA,OAB,BO)", "Shape(OB,OBA,AO)"))
INSCRIBED = picture(
    "AB BC CD DA",
    "Equal(RadiusOfCircle(O),5)",
    {"O": Circle(0j, 2, tuple("ABCD"))},
    "AB BC CD AD",
    **{p: polar(2, 90 * i) for i, p in enumerate("ABCD")},
)
FRAMED = picture(  # a circle that touches nothing
    "AB BC CD DA", "Equal(RadiusOfCircle(O),1)", {"O": Circle(0j, 1)}, "ABCD", A=-3 - 3j, B=3 - 3j, C=3 + 3j, D=-3 + 3j
)
HEXAGON = picture("ZY YX XW WV VU UZ TZ", "Equal(TZ,2)", T=0j, **{p: polar(3, 60 * i) for i, p in enumerate("ZYXWVU")})
TWINS = picture(  # the second is the first turned over
    "AB BC CA DE EF FD",
    "Equal(AB,8) Equal(CA,5) Equal(DE,4) Equal(EF,x)",
    A=0j,
    B=6,
    C=1 + 3j,
    D=8,
    E=11,
    F=10.5 + 1.5j,
)
GRAZED = picture(
    "PA OA OP", "Centre(O,O) Equal(OA,3) Equal(OP,5) Equal(PA,x)", {"O": Circle(0j, 2, ("A",))}, O=0j, A=2j, P=5 + 2j
)
RING = {"O": Circle(0j, 5, ("B", "A")), "Z": Circle(0j, 3, ("C",))}
CONCENTRIC = picture("ACB", circles=RING, O=0j, A=-4 - 3j, B=4 - 3j, C=-3j)
FOLDED = picture("AB BFC CED DA AF FE AE", A=4j, B=0j, F=3, C=5, E=5 + 1.5j, D=5 + 4j)
STRIP = replace(  # folded along EF, so that the upper edge goes on from E through G
    picture("AE BGF EF EGH", A=-6 + 2j, E=2j, B=-6, G=polar(-2.61, 50) + 2j, F=0.93, H=polar(-4, 50) + 2j),
    angles={"1": tuple("EGF"), "2": tuple("GFE")},
)
SHIFTED = picture("BECF AB AC DE DF AD", B=0j, E=1, C=4, F=5, A=1 + 3j, D=2 + 3j)
TOOLS = replace(
    picture("ZPQY XVW VPU VQT UT", Z=-6 + 1j, Y=6 + 1j, X=-6, W=6, V=0j, P=-1 + 1j, Q=1 + 1j, U=-2 + 2j, T=4 + 4j),
    angles={"1": tuple("XVP"), "2": tuple("TQY")},
)
SLOPE = picture("AB BC CA", A=0j, C=4, B=4 + 3j)
BARE_SLOPE = picture("AB AZ", A=0j, Z=6, B=4 + 3j)
TOWER = picture("CDB AB AC AD", C=0j, D=3, B=5, A=5 + 3j)
POLES = picture("ACB AED CE BD", A=0j, C=2, B=6, E=2 + 1j, D=6 + 3j)
PIPE = picture("AB", circles={"O": Circle(0j, 5, ("A", "B"))}, O=0j, A=-4 - 3j, B=4 - 3j)
COURSE = picture("AB BC AC", A=0j, B=3 + 2j, C=5 - 1j)
CUT = picture("ADB AEC BFC DE AF", A=1 + 4j, B=-3, C=4, D=-1 + 2j, E=2.5 + 2j, F=0.7)  # AF halves ∠A
HELPED = picture("AEC AB CD DE BD", A=1 + 3j, B=6 + 3j, C=0j, D=5, E=0.5 + 1.5j)  # BD was drawn to solve it
AXES = picture("OZ OY OA", O=0j, Z=5, Y=5j, A=3 + 2j)
PAIR = picture(
    "AB BC CA DE EF FD",
    "Equal(AreaOfTriangle(ABC),36) Equal(AreaOfTriangle(DEF),16)",
    None,
    "ABC DEF",
    **TWINS.figure.points,
)
PAIR = replace(PAIR, colours={face: "Blue" if ("A", "B") in face.words else "Green" for face in PAIR.shaded})
ROOT3 = math.sqrt(3)


@pytest.mark.parametrize(
    ("text", "drawn", "value"),
    [
        ("AB∥CD and ∠1 = 50°. Find ∠2.", CROSSED, 130),
        ("如图，直线a∥b，若∠1＝50°，则∠α的度数是（）", CROSSED, 130),
        ("line a parallel b, angle 1 = 50.0, then the degree of angle 2 is ()", CROSSED, 130),
        (r"If $m\angle 1 = 2x$ and $m\angle 2 = 3x + 5$, find $x$ so that $m \parallel n$.", LETTERED, 35),
        ("Lines m and n are cut by transversal t, and t ⊥ n. What is the measure of ∠2?", LETTERED, 90),
        ("∠1 = 50°, and ∠1 and ∠2 are complementary. Find ∠2.", CROSSED, None),
        ("AB∥CD and ∠1 = 50°. Find ∠3.", CROSSED, None),
        ("Find the area of the parallelogram.", LEANING, 24),
        ("Find the perimeter of the parallelogram. Round to the nearest tenth if necessary.", LEANING, 22),
        ("Find the area of the triangle.", OBTUSE, 10),
        ("Find the area of the figure.", OBTUSE, None),
        ("Find the area of the shaded sector.", MINOR, 6 * math.pi),
        ("求图中阴影部分的面积", MAJOR, 30 * math.pi),
        ("Find the perimeter of the shaded region.", MINOR, 12 + 2 * math.pi),
        ("Find the area of the shaded region.", PIE, None),
        ("ABCD is a square. Find the total area of the four shaded regions.", INSCRIBED, 25 * math.pi - 50),
        ("ABCD is a square. Find the total area of the three shaded regions.", INSCRIBED, None),
        ("A boy finds that the rod CA is 4. Find the length of the pole AC.", SLOPE, None),
        ("A boy finds that the rod CA is 4, y = 2 and x = AC + y. Find x.", SLOPE, 6),
        ("Find the circumference.", PIE, 12 * math.pi),
        (
            "Find the area of the shaded region. Assume that the inscribed polygon is regular.",
            INSCRIBED,
            25 * math.pi - 50,
        ),
        ("ABCD is a square with side 4. What is the area of the shaded region?", FRAMED, 16 - math.pi),
        ("Find the area of the regular polygon.", HEXAGON, 6 * ROOT3),
        ("Each pair of polygons is similar. Find x.", TWINS, 2.5),
        ("Find x. Assume that segments that appear to be tangent are tangent.", GRAZED, 4),
        ("Find x.", GRAZED, None),
        ("The parallel from D and BC has E. AD = 2, DB = 3 and BC = 10. Find DE.", CUT, 4),
        ("The parallel from D and AC has E. AD = 2, DB = 3 and BC = 10. Find DE.", CUT, None),
        ("D, E make the midpoint for AB, AC each. BC = 10. Find DE.", CUT, 5),
        ("Tom sketches a simple bisector for ∠BAC. AB = 6, AC = 9 and BC = 10. Find BF.", CUT, 4),
        ("Tom sketches a simple bisector for ∠ABC. AB = 6, AC = 9 and BC = 10. Find BF.", CUT, None),
        ("AB∥CD, DE⊥AC and ∠A = 130°. Find ∠D.", HELPED, 40),
        ("In the coordinate plane, A(4, 3). Find tan∠AOZ.", AXES, 0.75),
        ("A is (4, 3). Find OA.", picture("OA AB", O=0j, A=3 + 2j, B=3), None),
        ("Find the scale factor from the blue to the green figure.", PAIR, 1.5),
        ("Find the area of the red region.", PAIR, None),
        ("A boat sails 60° east of north, and then 30° east of south. AB = 4 and BC = 3. Find AC.", COURSE, 5),
        ("AC = 4 and BC = 3 in the sketch, where AC ⊥ BC. Find the length of the rod AB on the map.", SLOPE, 5),
        ("AC = 4, BC = 3 and AC ⊥ BC. Find AB. How much does the rod weigh?", SLOPE, None),
        ("AC = 4 and BC = 3. Ann thinks that AC ⊥ BC. Find AB.", SLOPE, None),
        ("在以O为圆心的两个同心圆中，大圆的弦AB与小圆相切于点C，若AB=10，则圆环的面积是（）", CONCENTRIC, 25 * math.pi),
        ("Fold rectangle ABCD along AE so that D falls on F. If AB = 8 and BC = 10, find EC.", FOLDED, 3),
        ("将矩形ABCD沿AE折叠，若AB=8，BC=10，则EC的长为（）", FOLDED, 3),
        ("将一张纸条如图折叠，若∠1=40°，则∠2的度数为（）", STRIP, 70),
        ("将△ABC沿BC方向平移2cm得到△DEF，若△ABC的周长为16cm，则四边形ABFD的周长为（）", SHIFTED, 20),
        ("Put the right-angle vertex of a set square on one edge of a ruler. If ∠1 = 35°, find ∠2.", TOOLS, 55),
        ("把三角板的直角顶点放在直尺的一边上，若∠1=35°，则∠2=（）", TOOLS, 55),
        ("河堤的迎水坡AB的坡比是1:√3，堤高BC=5m，则坡面AB的长是（）", SLOPE, 10),
        ("某斜坡AB的坡度为5:12，斜坡AB的水平宽度为24米，则斜坡AB的长为（）", BARE_SLOPE, 26),
        ("The slope of the ramp AB is 0.75, and the height BC is 6. Find the length of the ramp AB.", SLOPE, 10),
        ("在C处测得塔顶A的仰角为30°，前进20米到达D处，测得塔顶A的仰角为60°，则塔AB的高度为（）", TOWER, 10 * ROOT3),
        (
            "A student wants to estimate the height of a tree. AC = 1, BC = 4 and CE = 2. Find the tree height.",
            POLES,
            10,
        ),
        ("同一时刻，小明的身高为1.6米，他的影长为2米，一棵树的影长为10米，则这棵树的高度为（）", POLES, 8),
        ("一棵树在离地面3米处折断，树顶落在离树根4米处，则这棵树原来的高度是（）", SLOPE, None),
        ("一棵树在离地面3米处折断，树顶落在离树根4米处，则这棵树的高度是（）", SLOPE, 8),
        ("排水管的截面半径为13，水面宽AB为24，则水的最大深度是（）", PIPE, 8),
        (
            "船从A地沿北偏东60°方向航行4海里到达B地，再由B地沿南偏东30°方向航行3海里到达C地，则A、C两地相距（）",
            COURSE,
            5,
        ),
    ],
)
def test_the_picture_says_which_thing_is_meant(text, drawn, value):
    assert answer(text, drawn) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        "The ladder AB is 5 and AC = 3. The ladder slides down. Find BC.",
        "The ladder AB is 5 and AC = 3, but the wall is not upright. Find BC.",
        "The ladder AB is 5 and AC = 3, and the wall stands on a step 1 high. Find BC.",
        "The ladder AB is 5. The shadow of the ladder AC is 3. Find BC.",
        "The ladder AB is 5 and AC = 3. Find the greatest BC.",
        "梯子AB=5，AC=3，若梯子下滑，则BC的长为（）",
        "草坪旁有一斜坡，AB=5，AC=3，则草坪的面积为（）",
    ],
)
def test_a_story_passes_over_no_number_and_no_word_that_changes_things(text):
    assert answer("A ladder leans on a wall. The ladder AB is 5 and AC = 3. Find BC.", SLOPE) == 4
    assert answer(text, SLOPE) is None


def test_a_story_that_passes_over_words_needs_its_picture():
    question = read_question("The river is wide. AB ⊥ BC, AB = 3 and BC = 4. Find AC.")
    assert (question.blocking(picture=False), question.blocking(picture=True)) == (("river is wide",), ())


@pytest.mark.parametrize(("side", "value"), [("outside", 4), ("inside", None)])
def test_a_point_must_be_drawn_on_the_side_of_a_circle_that_the_words_say(side, value):
    assert answer(f"P is {side} circle O, and PA touches ⊙O at A. Find x.", GRAZED) == value


def test_the_picture_s_unit_is_the_base_and_the_answer_s():
    drawn = replace(picture("AB BC CA", "Equal(AC,4) Perpendicular(AC,BC)", A=0j, C=4, B=4 + 3j), unit="ft")
    assert read_question("BC = 36 inches. Find AB.").against(drawn).unit == "ft"
    assert answer("BC = 36 inches. Find AB.", drawn) == 5
    assert answer("BC = 3. Find AB to the nearest inch.", drawn) == 60
