"""Pictures in the styles of worksheets: grids, arrows, unusual values, compound shapes and turned pictures."""

import cmath
import math
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageFont

import planecdl
from planecdl.answers.values import evaluate
from planecdl.interpreter.diagram.picture import load_picture
from planecdl.interpreter.diagram.reader import DiagramReader
from planecdl.interpreter.diagram.shading import shaded
from planecdl.interpreter.diagram.values import value_of
from planecdl.interpreter.question import read_question
from planecdl.runtime.files import EXAMPLE

READER = DiagramReader()


class Sheet:
    """Drawn at twice its size, for smooth edges."""

    def __init__(self, grid=0, ruled=0):
        self.image = Image.new("RGB", (1100, 900), "white")
        self.pen = ImageDraw.Draw(self.image)
        for k in range(0, 1100, grid or ruled) if grid or ruled else ():
            self.line(k * 1j, 1100 + k * 1j, colour="#a8c4e0", width=2)
            if grid:
                self.line(k, k + 900j, colour="#a8c4e0", width=2)

    def line(self, *path, colour="black", width=4):
        self.pen.line([(z.real, z.imag) for z in path], colour, width, "curve")
        return self

    def polygon(self, *corners):
        return self.line(*corners, corners[0])

    def write(self, texts, turn=0, size=40):
        for z, words in texts.items():
            mask = Image.new("L", (400, 400))
            ImageDraw.Draw(mask).text((200, 200), words, 255, ImageFont.load_default(size), anchor="mm")
            self.image.paste(
                "black", (int(z.real) - 200, int(z.imag) - 200), mask.rotate(turn, Image.Resampling.BICUBIC)
            )
        return self

    def arrow(self, a, b):
        for tip, way in ((a, cmath.rect(22, cmath.phase(a - b))), (b, cmath.rect(22, cmath.phase(b - a)))):
            self.pen.polygon([(z.real, z.imag) for z in (tip, tip - way * (1 + 0.4j), tip - way * (1 - 0.4j))], "black")
        return self.line(a, b, width=2)

    def arc(self, centre, radius, start, end, width=3):
        return self.line(*(centre + cmath.rect(radius, -math.radians(t)) for t in range(start, end + 1)), width=width)

    @property
    def picture(self):
        return self.image.reduce(2)

    def readings(self, question=""):
        asked = read_question(question)
        return READER.read(self.picture, asked.mentions, asked.labels)

    def values(self):
        return sorted(evaluate(str(fact.args[1])) for fact in next(self.readings())[0].facts if fact.name == "Equal")

    def solve(self, question):
        return planecdl.solve(self.picture, question)


def rectangle(**paper):
    return Sheet(**paper).polygon(210 + 210j, 810 + 210j, 810 + 610j, 210 + 610j)


@pytest.mark.parametrize(
    ("text", "amount", "degrees", "unit", "power"),
    [
        ("1 m 20 cm", 120, False, "cm", 1),
        ("5 ft 3 in.", 63, False, "in", 1),
        ("40 cm²", 40, False, "cm", 2),
        ("1.5 rad", math.degrees(1.5), True, None, 1),
    ],
)
def test_compound_units_areas_and_radians(text, amount, degrees, unit, power):
    value = value_of(text)
    assert (evaluate(str(value.amount)), value.degrees, value.unit, value.power) == (
        pytest.approx(amount),
        degrees,
        unit,
        power,
    )


def test_two_lengths_in_a_row_are_no_compound():
    assert value_of("20 cm 1 m") is None
    assert value_of("3 cm 4 cm") is None


@pytest.mark.parametrize(("text", "value"), [("1,200 m", 1200), ("6 1/2 m", 6.5), ("12m", 12), ("2 km 50 m", 2050)])
def test_values_as_worksheets_write_them(text, value):
    assert rectangle().write({510 + 650j: text, 880 + 410j: "4 m"}).values() == [4, value]


def test_a_value_that_runs_up_the_page_is_read():
    assert rectangle().write({510 + 650j: "12 cm"}).write({845 + 410j: "8 cm"}, turn=90).values() == [8, 12]


def test_an_area_in_a_face_is_that_faces():
    sheet = (
        rectangle()
        .write({510 + 650j: "9 cm", 890 + 410j: "x cm", 510 + 410j: "54 cm"})
        .write({576 + 398j: "2"}, size=26)
    )
    assert sheet.solve("Find x.").value == pytest.approx(6)


@pytest.mark.parametrize("paper", [{"grid": 50}, {"ruled": 60}])
def test_squared_and_ruled_paper_add_no_points(paper):
    sheet = Sheet(**paper).polygon(170 + 690j, 930 + 690j, 480 + 170j)
    sheet.write({290 + 650j: "52°", 800 + 650j: "63°", 490 + 270j: "x°"})
    assert len(next(sheet.readings())[0].figure.points) == 3
    assert sheet.solve("Find x.").value == 65


def test_evenly_spaced_black_lines_are_no_ruling():
    sheet = Sheet().line(200 + 50j, 800 + 850j)
    for y in range(100, 900, 100):
        sheet.line(50 + y * 1j, 1050 + y * 1j)
    assert not load_picture(sheet.picture).ruled


def coordinates(groups):
    facts = {fact for group in groups for diagram in group for fact in diagram.facts if fact.name == "Coordinates"}
    return {str(fact.args[0]): tuple(evaluate(str(arg)) for arg in fact.args[1:]) for fact in facts}


LETTERS = {165 + 730j: "A", 840 + 630j: "B", 400 + 160j: "C"}


def test_points_on_a_grid_are_coordinates_and_points_off_it_are_not():
    on = Sheet(grid=100).polygon(200 + 700j, 800 + 600j, 400 + 200j).write(LETTERS)
    assert coordinates(on.readings()) == {"A": (0, 0), "B": (6, 1), "C": (2, 5)}
    off = Sheet(grid=100).polygon(200 + 700j, 800 + 600j, 440 + 200j).write(LETTERS)
    assert coordinates(off.readings()) == {}


def test_a_grid_of_dots_gives_coordinates_and_no_points_off_the_figure():
    sheet = Sheet().polygon(200 + 700j, 800 + 600j, 400 + 200j).write(LETTERS)
    for x in range(100, 1100, 100):
        for y in range(100, 900, 100):
            sheet.pen.circle((x, y), 5, "black")
    found = coordinates(sheet.readings())
    assert [found.pop(name) for name in "ABC"] == [(0, 0), (6, 1), (2, 5)]
    assert set(found.values()) <= {(3, 4), (4, 3), (5, 2)}  # BC runs through these dots


def test_a_black_grid_is_wiped_only_under_a_heavier_figure():
    sheet = Sheet()
    for k in range(100, 900, 100):
        sheet.line(100 + k * 1j, 800 + k * 1j, width=3).line(k + 100j, k + 800j, width=3)
    assert load_picture(sheet.line(100 + 100j, 800 + 600j, width=3).picture).grid is None
    sheet.line(100 + 100j, 800 + 600j, 200 + 700j, 100 + 100j, width=9)
    assert sorted(coordinates(sheet.readings()).values()) == [(0, 6), (1, 0), (7, 1)]


def test_numbered_axes_give_the_origin_and_the_scale():
    sheet = Sheet(grid=100).line(30 + 800j, 1070 + 800j, width=3).line(100 + 30j, 100 + 870j, width=3)
    sheet.write({100 + 100 * k + 830j: str(2 * k) for k in range(1, 9)}, size=34)
    sheet.write({65 + (800 - 100 * k) * 1j: str(2 * k) for k in range(1, 8)}, size=34)
    sheet.polygon(200 + 700j, 800 + 600j, 400 + 200j).write(LETTERS)
    assert coordinates([next(sheet.readings())]) == {"A": (2, 2), "B": (14, 4), "C": (6, 12)}


def ell():
    sheet = Sheet().polygon(250 + 150j, 500 + 150j, 500 + 500j, 850 + 500j, 850 + 700j, 250 + 700j)
    return sheet.write({375 + 85j: "4 cm", 950 + 600j: "3 cm", 550 + 770j: "10 cm", 150 + 425j: "8 cm"})


def test_a_compound_shape_has_square_corners_and_says_so():
    sheet = ell().arrow(250 + 120j, 500 + 120j).arrow(880 + 500j, 880 + 700j)
    result = sheet.arrow(250 + 735j, 850 + 735j).arrow(215 + 150j, 215 + 700j).solve("Find the area of the figure.")
    assert result.value == pytest.approx(50)
    assert sum("drawn square" in sentence for sentence in result.assumptions) == 6


def test_a_lone_triangle_is_not_taken_to_be_right():
    sheet = (
        Sheet().polygon(250 + 200j, 250 + 700j, 900 + 700j).write({575 + 745j: "12", 205 + 450j: "5", 610 + 410j: "x"})
    )
    assert sheet.solve("Find x.").status == "underdetermined"


def test_an_arrow_beside_a_triangle_gives_its_height():
    sheet = Sheet().polygon(150 + 700j, 800 + 700j, 400 + 200j).arrow(860 + 200j, 860 + 700j)
    sheet.write({475 + 745j: "14 cm", 930 + 450j: "9 cm"})
    assert sheet.solve("Find the area of the triangle.").value == pytest.approx(63)


@pytest.mark.parametrize(("inside", "outside", "answer"), [("110°", "x°", 250), ("x°", "250°", 110)])
def test_a_reflex_angle(inside, outside, answer):
    vertex = 500 + 560j
    sheet = Sheet().line(vertex + 450, vertex, vertex + cmath.rect(450, -math.radians(110)))
    sheet.arc(vertex, 60, 0, 110).arc(vertex, 45, 110, 360).write({575 + 460j: inside, 435 + 640j: outside})
    assert sheet.solve("Find x.").value == answer


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_picture_is_set_upright(turns):
    picture = Image.open(EXAMPLE.with_name("diagram.png")).rotate(90 * turns, expand=True)
    diagram = next(READER.read(picture, []))[0]
    assert (diagram.turns, diagram.evidence["turned"]) == (4 - turns, 1)
    assert "Equal(MeasureOfAngle(DAB),70)" in map(str, diagram.facts)


@pytest.mark.parametrize("question", ["UV=3. Find ZY.", "Find x.", "ABCD is a square. Find AB."])
def test_spare_names_do_not_depend_on_the_question(question):
    sheet = ell()
    usual, asked = (next(sheet.readings(each))[0].figure.points for each in ("", question))
    assert asked == usual
    assert sorted(usual, key=lambda name: -usual[name].imag)[:2] in (["Z", "Y"], ["Y", "Z"])


def test_shading_that_the_faces_leave_out_gives_no_region():
    sheet = Sheet()
    for left in (100, 600):
        sheet.pen.rectangle((left, 200, left + 400, 600), "#b0b0b0", "black", 4)
    analysis, figure = READER.analyse(load_picture(sheet.picture)), next(sheet.readings())[0].figure
    page = analysis.page
    figure = figure.moved(1 / page.scale, -page.shift.conjugate() / page.scale)
    assert len(shaded(figure, analysis.detection, page)) == 2
    assert shaded(replace(figure, lines=figure.lines[1:]), analysis.detection, page) == {}


def test_a_side_with_a_diamond_at_each_end_is_no_arrow():
    corners = (200 + 700j, 900 + 700j, 200 + 175j)
    sheet = Sheet().polygon(*corners).line(200 + 650j, 250 + 650j, 250 + 700j, width=3)
    for corner in corners:
        sheet.pen.polygon([((corner + 12 * 1j**k).real, (corner + 12 * 1j**k).imag) for k in range(4)], "black")
    letters = {160 + 740j: "B", 945 + 730j: "C", 170 + 130j: "A"}
    assert sheet.write(letters | {550 + 735j: "8", 160 + 440j: "6"}).solve("Find AC.").value == 10


def test_an_arc_that_is_named_from_its_centre():
    assert planecdl.solve(EXAMPLE.with_name("diagram.png"), "Find the measure of arc OBD.").value == 140


def test_circles_that_touch_meet_at_one_point_each():
    sheet = Sheet()
    for centre, radius, fill in ((550 + 450j, 360, "#aaa"), (370 + 450j, 180, "white"), (730 + 450j, 180, "white")):
        sheet.pen.circle((centre.real, centre.imag), radius, fill, "black", 4)
    result = sheet.solve("Two equal circles of radius 3 touch inside a large circle. Find the shaded area.")
    assert result.value == pytest.approx(18 * math.pi)


def test_numbered_axes_need_no_grid():
    origin, step = 200 + 750j, 100
    sheet = Sheet().line(origin - 60, origin + 780, width=3).line(origin + 60j, origin - 660j, width=3)
    sheet.write({origin + k * step + 40j: str(k) for k in range(1, 8)}, size=32)
    sheet.write({origin - k * step * 1j - 35: str(k) for k in range(1, 7)}, size=32)
    sheet.polygon(*(origin + step * z.conjugate() for z in (1 + 2j, 6 + 2j, 3 + 5j)))
    assert sheet.solve("What is the area of the triangle shown on the axes?").value == pytest.approx(7.5)


def test_parallel_lines_with_arrowheads_are_no_dimension_arrows():
    sheet = Sheet().arrow(150 + 300j, 950 + 300j).arrow(150 + 600j, 950 + 600j).line(350 + 800j, 750 + 100j)
    sheet.write({560 + 340j: "60°", 560 + 565j: "x°"})
    assert len(next(sheet.readings())[0].figure.lines) == 3


def test_bars_beside_a_figure_measure_its_sides():
    sheet = rectangle().line(210 + 660j, 810 + 660j, width=2).line(860 + 210j, 860 + 610j, width=2)
    for end, across in ((210 + 660j, 14j), (810 + 660j, 14j), (860 + 210j, 14), (860 + 610j, 14)):
        sheet.line(end - across, end + across, width=2)
    sheet.write({510 + 700j: "15 m", 930 + 410j: "10 m"})
    assert sheet.solve("Find the area of the rectangle.").value == pytest.approx(150)


def test_an_arrow_within_a_parallelogram_gives_its_height():
    sheet = Sheet().polygon(150 + 650j, 750 + 650j, 950 + 250j, 350 + 250j).arrow(560 + 250j, 560 + 650j)
    sheet.write({450 + 695j: "12 cm", 625 + 450j: "8 cm"})
    assert sheet.solve("Find the area of the parallelogram.").value == pytest.approx(96)


@pytest.mark.parametrize("degrees", [35, 50, 75, 130])
def test_a_sector_is_found_from_its_radii(degrees):
    vertex = (450 if degrees > 90 else 250) + 720j
    sheet = Sheet().line(vertex + 560, vertex, vertex + cmath.rect(560, -math.radians(degrees)))
    sheet.arc(vertex, 560, 0, degrees, width=4).arc(vertex, 90, 0, degrees)
    sheet.write({vertex + cmath.rect(155, -math.radians(degrees / 2)): f"{degrees}°", vertex + 280 + 45j: "9 cm"})
    assert sheet.solve("Work out the area of the sector.").value == pytest.approx(math.pi * 81 * degrees / 360)


def test_coordinates_that_are_written_beside_their_points():
    sheet = Sheet().polygon(250 + 700j, 850 + 700j, 450 + 200j)
    sheet.write({190 + 745j: "A(1, -2)", 900 + 745j: "B(7, -2)", 450 + 155j: "C(3, 3)"})
    assert sheet.solve("Find the area of triangle ABC.").value == pytest.approx(15)


@pytest.mark.parametrize(("note", "answer"), [("Area = 54 cm", 6), ("Perimeter = 32 cm", 7)])
def test_a_printed_area_or_perimeter(note, answer):
    sheet = rectangle().write({510 + 650j: "9 cm", 890 + 410j: "x cm", 510 + 410j: note})
    assert sheet.solve("The shape is a rectangle. Find x.").value == pytest.approx(answer)


def test_a_house_that_is_drawn_symmetric_is_taken_to_be():
    sheet = Sheet().polygon(250 + 750j, 850 + 750j, 850 + 375j, 550 + 150j, 250 + 375j)
    result = sheet.write({550 + 795j: "8 m", 905 + 560j: "5 m", 745 + 225j: "5 m"}).solve("Find the perimeter.")
    assert result.value == pytest.approx(28)
    assert any("drawn symmetric" in sentence for sentence in result.assumptions)
