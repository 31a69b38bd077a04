"""A question that is printed in the picture."""

import io

import pytest
from PIL import Image, ImageDraw, ImageFont

import planecdl
from planecdl.interpreter.diagram.picture import open_picture
from planecdl.interpreter.diagram.screenshot import read_screenshot
from planecdl.interpreter.diagram.screenshot.repair import repaired
from planecdl.runtime.files import EXAMPLE

DIAGRAM = Image.open(EXAMPLE.with_name("diagram.png")).convert("RGB").reduce(3)
FONT = ImageFont.load_default(24)


def page(above, below="", diagram=True):
    image = Image.new("RGB", (620, 560), "white")
    if diagram:
        image.paste(DIAGRAM, (150, 130))
    pen = ImageDraw.Draw(image)
    pen.text((20, 30), above, "black", FONT, spacing=14)
    pen.text((20, 500), below, "black", FONT)
    return image


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_the_question_and_its_choices_are_read_and_the_diagram_keeps_its_values():
    shot = read_screenshot(page("The points lie on a circle.\nFind angle BCD.", "A. 70     B. 110     C. 140"))
    assert shot.question == "The points lie on a circle. Find angle BCD. A. 70 B. 110 C. 140"
    assert shot.doubt < 0.2
    assert planecdl.solve(shot.diagram, "Find ∠BCD.").value == 110


@pytest.mark.parametrize("form", [lambda image: saved(image, "PDF"), lambda image: image.rotate(90, expand=True)])
def test_a_pdf_page_and_a_page_on_its_side(form):
    assert read_screenshot(form(page("Find the measure of angle BCD."))).question == "Find the measure of angle BCD."


def test_a_stacked_fraction_survives_and_words_alone_leave_no_diagram():
    image = page("A square has a side of        cm. Find its area.", diagram=False)
    pen, x = ImageDraw.Draw(image), 20 + FONT.getlength("A square has a side of    ")
    pen.line((x - 11, 46, x + 11, 46), "black", 2)
    for y, digit in ((32, "3"), (61, "4")):
        pen.text((x, y), digit, "black", FONT, anchor="mm")
    shot = read_screenshot(image)
    assert (shot.question, shot.diagram) == (r"A square has a side of \frac{3}{4} cm. Find its area.", None)


def test_a_diagram_alone_has_no_question():
    assert read_screenshot(DIAGRAM).question == ""


def test_a_page_of_several_problems_is_refused():
    with pytest.raises(planecdl.InputError, match="several problems"):
        read_screenshot(page("1. Find angle BCD.\n2. Find the radius."))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (b"%PDF-1.4 and no more", "cannot be opened"),
        (saved(DIAGRAM, "PDF", save_all=True, append_images=[DIAGRAM]), "2 pages"),
    ],
    ids=["broken", "two pages"],
)
def test_a_bad_pdf_gets_a_clear_error(source, says):
    with pytest.raises(planecdl.InputError, match=says):
        open_picture(source)


@pytest.mark.parametrize(
    ("read", "letters", "meant"),
    [
        ("ZABC=40°. Find mZC.", "ABC", "∠ABC=40°. Find m∠C."),
        ("ZY=4. Find ZXY.", "XYZ", "ZY=4. Find ZXY."),
        ("XZ=3, ZY=4.", "XY", "XZ=3, ZY=4."),
        ("In ©0, AB1CD and AB//EF", "ABCDEFO", "In ⊙O, AB⊥CD and AB∥EF"),
        ("In AABC, ABLCD", "ABCD", "In △ABC, AB⊥CD"),
        ("ABCD is a square of 4 cm2", "ABCD", "ABCD is a square of 4 cm²"),
        ("∠A0B=100°, AB=10", "ABO", "∠AOB=100°, AB=10"),
        ("Will all lines meet?", "", "Will all lines meet?"),
    ],
)
def test_signs_are_mended_by_the_figures_letters(read, letters, meant):
    assert repaired(read, set(letters))[0] == meant


def test_a_heading_a_frame_an_answer_box_and_a_button_are_no_part_of_the_problem():
    image = Image.new("RGB", (700, 760), "white")
    image.paste(DIAGRAM, (200, 200))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((8, 8, 690, 750), 12, outline="black", width=2)
    for y, text in [(24, "Circles practice"), (80, "Question 3 of 10"), (140, "Find the measure of angle BCD.")]:
        pen.text((30, y), text, "black", FONT)
    pen.rectangle((30, 600, 330, 644), outline="black", width=2)
    pen.text((40, 608), "Your answer", "grey", FONT)
    pen.rectangle((30, 680, 140, 724), "blue")
    pen.text((44, 688), "Submit", "white", FONT)
    shot = read_screenshot(image)
    assert shot.question == "Find the measure of angle BCD."
    assert max(shot.diagram.size) < 1.3 * max(DIAGRAM.size)
    assert planecdl.solve(shot.diagram, shot.question).value == 110


def test_an_instruction_with_no_full_stop_is_kept():
    shot = read_screenshot(page("Find the measure of angle BCD.", "Answer in radians"))
    assert shot.question == "Find the measure of angle BCD. Answer in radians"


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("In the flgure, DC|AB and æ = 4 unlts", "In the figure, DC∥AB and x = 4 units"),
        ("line 1 cuts AB Ⅱ CD, and Z1 = 55°", "line l cuts AB ∥ CD, and ∠1 = 55°"),
        ("The world has 1 line 12 cm long", "The world has 1 line 12 cm long"),
    ],
)
def test_slips_of_the_recogniser_are_mended_with_no_figure(read, meant):
    assert repaired(read, set())[0] == meant
