"""The page, in real Chromium, against a real server."""

import base64
import json
import shutil
import threading
from contextlib import contextmanager

import pytest
from chat_server import chat_server, says
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from server_fixtures import EXAMPLES, MARKUP, TRIANGLE, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
QUESTION = "DE∥BC, AD=4, DB=2, DE=5. Find the length of line BC."
RIGHT = "In triangle ABC, ∠B = 90°, AB = 3 cm and BC = 4 cm."

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    with serving("--timeout", 60) as server:
        yield server


@contextmanager
def visit(browser, server, **device):
    """The page. It must raise no error, open no dialog, and load nothing from elsewhere."""
    faults, own = [], (server.url, "blob:", "data:")
    with browser.new_page(permissions=["clipboard-read", "clipboard-write"], **device) as page:
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(server.url)
        yield page
    assert faults == []


@pytest.fixture(scope="module")
def shared_page(browser, server):
    with visit(browser, server) as page:
        yield page


@pytest.fixture
def page(shared_page):
    """One tab serves all the tests, since each new one costs a process."""
    shared_page.unroute_all(behavior="ignoreErrors")
    press(shared_page, "New")
    return shared_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def ask(page, question):
    page.get_by_label("Question").fill(question)
    press(page, "Solve")


def choose_picture(page, path):
    page.locator("#file").set_input_files(path)
    expect(page.locator("#preview")).to_be_visible()


def expect_answer(page, text):
    expect(page.locator("#answer [role=math]")).to_have_attribute("aria-label", text)
    expect(page.locator("#badge")).to_have_text("Solved")


def open_example(page, name, answer):
    press(page, name)
    expect_answer(page, answer)


def editor(page):
    page.get_by_role("tab", name="CDL").click()
    return page.get_by_label("CDL", exact=True)


def edit_cdl(page, old, new):
    text = editor(page).input_value()
    assert old in text
    editor(page).fill(text.replace(old, new))


def fact(page, text):
    return page.locator("#facts li").filter(has_text=text)


def type_fact(page, text):
    page.locator("#fact").fill(text)
    page.locator("#fact").press("Enter")


def test_each_example_is_solved_in_one_click(page):
    answers = {
        "Values": "16",
        "Screenshot": "113°",
        "Proof": "true",
        "中文": "130°",
        "Parallels": "15/2 = 7.5",
        "Two parts": "4√2 cm ≈ 5.657 cm",
        "Cyclic": "110°",
        "In words": "≈ 53.13° (exactly arccos(3/5))",
    }
    assert [*answers] == [each["name"] for each in json.loads((EXAMPLES / "examples.json").read_bytes())]
    for name, answer in answers.items():
        open_example(page, name, answer)
        expect(page.locator("#steps")).to_contain_text("已知" if name == "中文" else "given")
        assert page.locator("#scene polyline").count() >= 3


def test_facts_and_steps_are_in_words_and_light_their_parts(page):
    open_example(page, "Values", "16")
    expect(fact(page, "DB = 6").locator(".source")).to_have_text("picture")
    expect(fact(page, "find x").locator(".source")).to_have_text("question")
    fact(page, "DB = 6").hover()
    lit, letters = page.locator("#lit path").bounding_box(), page.locator("#scene text")
    b, d = (letters.get_by_text(name, exact=True).bounding_box() for name in "BD")
    assert lit["height"] < lit["width"] and abs(lit["x"] - b["x"]) < 40 > abs(lit["x"] + lit["width"] - d["x"])
    page.locator("#steps li").filter(has_text="Pythagoras").hover()
    expect(page.locator("#lit path")).to_have_count(1)
    assert page.locator("#lit path").bounding_box()["height"] > lit["width"]  # AD, the upright side

    height = letters.get_by_text("10").bounding_box()["height"]
    press(page, "Enlarge")
    assert letters.get_by_text("10").bounding_box()["height"] > 1.5 * height > 1.5 * 13
    expect(page.get_by_label("Key", exact=True)).to_contain_text("given")
    page.keyboard.press("Escape")


def test_what_is_assumed_is_marked(page):
    choose_picture(page, EXAMPLES / "tangent.png")
    ask(page, "∠APB = 50°. Find ∠AOB.")
    expect(fact(page, "PA is tangent").locator(".source")).to_have_text("assumed")
    expect(page.locator("#outcome")).to_contain_text("looks tangent")


def test_a_fact_can_be_edited_moved_removed_and_added(page):
    open_example(page, "Values", "16")
    press(page, "Edit DB = 6")
    type_fact(page, "DB = 8")
    expect_answer(page, "12")
    expect(fact(page, "DB = 8").locator(".source")).to_have_text("yours")
    expect(page.locator("#scene text").get_by_text("8")).to_be_visible()

    press(page, "Move DB = 8")
    target = page.locator("#targets").locator('[aria-label="AD"], [aria-label="DA"]').bounding_box()
    page.mouse.click(target["x"] + target["width"] / 2, target["y"] + target["height"] / 2)
    expect_answer(page, "16")

    fact(page, "30°").get_by_role("button", name="Remove").click()
    expect(page.locator("#answer")).to_have_text("More is needed to fix the answer")
    for text, error in (("AB = 5 m and BD = 2", "unit"), ("the moon is made of cheese", "could not be read")):
        type_fact(page, text)
        expect(page.locator("#fact-error")).to_contain_text(error)
    type_fact(page, "∠ACD = 45°")  # named clockwise, which CDL would take for 315°
    expect_answer(page, "8√2 ≈ 11.31")
    type_fact(page, "Find DC")
    expect_answer(page, "8")
    press(page, "Undo my edits")
    expect_answer(page, "16")


def test_an_angle_can_be_moved_by_keyboard(page):
    ask(page, "In triangle ABC, ∠A = 50° and ∠B = 60°. Find ∠C.")
    expect_answer(page, "70°")
    page.get_by_label("Move find").first.click()
    page.locator("#targets").locator('[aria-label="∠ABC"], [aria-label="∠CBA"]').press("Enter")
    expect_answer(page, "60°")


def test_each_part_has_its_answer_and_a_correction_holds_for_all(page):
    ask(page, f"{RIGHT} (a) Find AC. (b) Find the area of triangle ABC.")
    expect_answer(page, "5 cm")
    press(page, "Edit BC = 4")
    type_fact(page, "BC = 3")
    expect_answer(page, "3√2 cm ≈ 4.243 cm")
    page.locator("#parts button").nth(1).click()
    expect_answer(page, "9/2 cm² = 4.5 cm²")


def test_a_pupils_answer_is_checked(page):
    open_example(page, "Cyclic", "110°")
    for text, mark in (("110 degrees", "Right"), ("55", "Wrong: that is half"), ("big", "is not one value")):
        page.get_by_label("A pupil's answer").fill(text)
        expect(page.locator("#mark")).to_be_hidden()
        press(page, "Check")
        expect(page.locator("#mark")).to_contain_text(mark)


def test_a_correction_stands(page):
    open_example(page, "Values", "16")
    edit_cdl(page, ",6)", ",8)")
    expect_answer(page, "12")
    for solve in (lambda: press(page, "Solve"), lambda: page.get_by_label("Question").press("Enter")):
        with page.expect_response("**/page/solve"):
            solve()
        expect(page.locator("#bar")).to_be_hidden()
        expect_answer(page, "12")
    ask(page, "Find AD.")  # another question on the same picture
    expect_answer(page, "6")


def test_a_dead_server_or_a_pdf_costs_no_work(page):
    open_example(page, "Cyclic", "110°")
    page.route("**/page/solve", lambda route: route.abort())
    edit_cdl(page, "70", "80")
    press(page, "Solve")
    expect(page.locator("#notice")).to_contain_text("The server did not answer")
    expect(page.locator("#notice")).to_be_in_viewport()
    page.locator("#file").set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    expect(page.locator("#notice")).to_contain_text("not a picture")
    page.unroute_all()
    press(page, "Solve")
    expect_answer(page, "100°")


def test_an_edit_does_not_get_round_a_refusal(page):
    ask(page, "In triangle ABC, ∠B=90°, AB=3, BC=4. If AB is zorked, what is AC?")
    expect(page.locator("#answer")).to_have_text("Part of the question was not understood")
    assert "picture" not in page.locator("#outcome").inner_text()
    for old, new in (("GoalCDL", " GoalCDL"), (",3)", ",7.5)")):
        with page.expect_response("**/page/solve"):
            edit_cdl(page, old, new)
        expect(page.locator("#badge")).to_have_text("No answer")
    page.get_by_role("tab", name="What was read").click()
    page.get_by_role("button", name="Leave out").click()
    expect_answer(page, "8.5")
    expect(page.locator("#assumptions")).to_contain_text("You left out")


def test_the_unit_and_the_rounding_outlast_an_edit(page):
    ask(page, f"{RIGHT} Find AC to 1 decimal place.")
    expect_answer(page, "5.0 cm")
    edit_cdl(page, ",4)", ",3)")
    expect_answer(page, "≈ 4.2 cm")
    page.get_by_role("tab", name="What was read").click()
    type_fact(page, "Find the area of triangle ABC")
    expect_answer(page, "4.5 cm²")


def test_a_changed_problem_makes_the_answer_stale_and_a_new_picture_has_no_choices(page):
    open_example(page, "Parallels", "15/2 = 7.5")
    expect(page.locator("#choice")).to_have_text("choice C")
    for field in (page.get_by_label("Question"), page.get_by_label("Choices")):
        field.fill((text := field.input_value()) + "1")
        expect(page.locator("#badge")).to_have_text("Out of date")
        field.fill(text)
        expect(page.locator("#badge")).to_have_text("Solved")
    page.get_by_text("Multiple choice (4)").click()
    page.locator("#file").set_input_files(EXAMPLES / "cyclic.png")
    expect(page.locator("#badge")).to_have_text("Out of date")
    with page.expect_request("**/page/solve") as sent:
        ask(page, "∠DAB = 70°. Find ∠BCD.")
    assert sent.value.post_data_json["choices"] == []


def test_a_sign_goes_into_the_field_that_is_being_typed_in(page):
    page.locator("#choice-box").evaluate("box => box.open = true")
    page.get_by_label("Choices").press_sequentially("2")
    page.get_by_label("Problem").get_by_label("square root").click()
    page.keyboard.type("3")
    expect(page.get_by_label("Choices")).to_have_value("2√3")
    expect(page.get_by_label("Question")).to_have_value("")


def test_cdl_on_a_fresh_page(page):
    press(page, "Solve")
    expect(page.locator("#notice")).to_contain_text("Give a picture")
    editor(page).fill("Square(ABCD)\nShape(AB,")
    place = editor(page).bounding_box()
    expect(page.locator("#cdl-outcome")).to_contain_text("closing bracket")
    expect(page.locator("#line-numbers .error")).to_have_text("2")
    assert editor(page).bounding_box() == place
    assert page.evaluate("[...document.images].every(image => image.naturalWidth || !image.checkVisibility())")
    editor(page).fill(TRIANGLE)
    press(page, "Solve")
    expect_answer(page, "5")
    guide = page.get_by_role("link", name="How to write CDL").evaluate("link => link.href")
    assert "RightTriangle" in page.request.get(guide).text()


def test_a_reload_and_back_restore_the_work(page):
    open_example(page, "Cyclic", "110°")
    edit_cdl(page, "70", "80")
    expect_answer(page, "100°")
    page.reload()
    expect_answer(page, "100°")
    page.locator("#remove").click()
    ask(page, f"{RIGHT} Find AC.")
    expect_answer(page, "5 cm")
    page.go_back()
    expect_answer(page, "100°")
    expect(page.locator("#preview")).to_be_visible()
    assert "80" in editor(page).input_value()


def test_a_link_or_a_file_shares_the_work(page, browser, server, tmp_path):
    open_example(page, "Cyclic", "110°")
    edit_cdl(page, "70", "80")
    expect_answer(page, "100°")
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(saved := tmp_path / "work.json")
    press(page, "Copy link")
    expect(page.locator("#notice")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{server.url}/#")
    with visit(browser, server) as other:
        other.goto(link[:-99])
        expect(other.locator("#notice")).to_contain_text("part of it is missing")
        other.goto(link)
        expect_answer(other, "100°")
        expect(fact(other, "80°").locator(".source")).to_have_text("yours")
        press(other, "New")
        expect(other.locator("#verdict")).to_be_hidden()
        other.locator("#saved").set_input_files(saved)
        expect_answer(other, "100°")


def test_a_picture_can_be_pasted_or_dropped(page):
    copy = """async encoded => {
        const picture = new Blob([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], { type: "image/png" });
        await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    }"""
    page.evaluate(copy, base64.b64encode((EXAMPLES / "parallel.png").read_bytes()).decode())
    page.get_by_label("Question").press("Control+V")
    expect(page.locator("#preview")).to_be_visible()
    ask(page, QUESTION)
    expect_answer(page, "15/2 = 7.5")

    session = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(EXAMPLES / "values.png")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": dragged})
    expect(page.locator("#badge")).to_have_text("Out of date")
    ask(page, "Find x.")
    expect_answer(page, "16")


def test_a_refusal_gives_its_true_reason(page, tmp_path):
    Image.linear_gradient("L").resize((600, 400)).save(photo := tmp_path / "photo.jpg")
    choose_picture(page, photo)
    ask(page, "Find x.")
    expect(page.locator("#answer")).to_have_text("No diagram was found in the picture")
    page.locator("#remove").click()
    ask(page, "In triangle ABC, AB = 3. Find AC.")
    expect(page.locator("#advice")).to_contain_text("add what is missing")
    assert "picture" not in page.locator("#outcome").inner_text()
    ask(page, "In triangle ABC, AB = 12, BC = 11 and ∠A = 60°. Find ∠C.")
    expect(page.locator("#message")).to_contain_text("< 90°")  # the solver's advice, which it gives in CDL
    type_fact(page, "∠ACB < 90°")
    expect(page.locator("#answer")).to_contain_text("70.87")


def test_a_doubted_reading_is_answered_only_once_it_is_confirmed(page):
    def doubt(route):
        reply = route.fetch().json()
        if "question" in route.request.post_data_json:
            reply["outcomes"][0] |= {"status": "uncertain", "answer": None, "math": None, "readable": None}
        route.fulfill(json=reply)

    page.route("**/page/solve", doubt)
    ask(page, f"{RIGHT} Find AC.")
    expect(page.locator("#answer")).to_contain_text("too doubtful")
    edit_cdl(page, "GoalCDL", " GoalCDL")
    expect(page.locator("#cdl-outcome")).to_contain_text("too doubtful")
    page.get_by_role("button", name="The facts are right").click()
    expect_answer(page, "5 cm")


def test_the_confidence_is_shown_and_never_rounded_up(page):
    def rate(route):
        reply = route.fetch().json()
        reply["outcomes"][0]["confidence"] = 0.9789
        route.fulfill(json=reply)

    page.route("**/page/solve", rate)
    ask(page, f"{RIGHT} Find AC.")
    expect(page.locator("#confidence")).to_have_text("97% sure of the reading")


def test_a_late_reply_does_not_replace_a_newer_one(page):
    held = []
    page.route("**/page/solve", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/page/solve"):
        ask(page, "AB=1. Find the length of line AB.")
    with page.expect_event("requestfailed"):
        editor(page).fill(TRIANGLE)
    expect_answer(page, "5")


def test_markup_stays_text(page):
    ask(page, f"AB=3, {MARKUP}. Find the length of line AB.")
    expect(page.locator("#verdict")).to_contain_text("<img src=x")
    editor(page).fill(MARKUP)
    expect(page.locator("#cdl-outcome")).to_contain_text("<img")
    assert page.locator("#results img, main script").count() == 0


def test_the_keyboard_is_enough(page):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Copy link").focus()
        page.keyboard.press("Tab")
        expect(page.locator("#drop")).to_be_focused()
        page.keyboard.press("Enter")
    chooser.value.set_files(EXAMPLES / "cyclic.png")
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")  # the angle sign
    page.keyboard.type("DAB=60. Find the measure of ∠BCD.\n")
    expect_answer(page, "120°")


def test_a_phone_can_send_a_photo_past_the_upload_limit(browser, server, tmp_path):
    with Image.open(EXAMPLES / "parallel.png") as picture:
        picture.resize((3000, 2100)).save(photo := tmp_path / "photo.bmp")
    assert photo.stat().st_size > 16e6
    with visit(browser, server, viewport={"width": 340, "height": 700}, is_mobile=True, has_touch=True) as page:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Take a photo").tap()
        chooser.value.set_files(photo)
        expect(page.locator("#preview")).to_be_visible()
        ask(page, QUESTION)
        expect_answer(page, "15/2 = 7.5")
        expect(page.locator("#answer")).to_be_in_viewport()
        fact(page, "AD = 4").locator(".text").tap()
        expect(page.locator("#lit path")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_with_a_key_and_a_model_behind_it(browser):
    release = threading.Event()

    def model(request):
        if "Zork hangs" in str(request["messages"]):
            release.wait(60)
        if request["messages"][0]["role"] == "system":
            return says("```cdl\n# unit: cm\nRightTriangle(ABC)\nAB = 3\nBC = 4\nValue(AC)\n```")
        return says(MARKUP + r" so \boxed{5}")

    options = ["--interpreter", "auto", "--solver", "both", "--timeout", 60]
    with (
        chat_server(model) as chat,
        serving(*options, "--vlm-url", chat.url, "--llm-url", chat.url, PLANECDL_API_KEY="sesame") as server,
        visit(browser, server) as page,
    ):
        assert chat.requests == []
        editor(page).fill(TRIANGLE)
        expect(page.locator("#notice")).to_have_text("This server needs a key.")
        expect(page.get_by_label("CDL", exact=True)).to_be_focused()
        page.get_by_label("API key").fill("wrong")
        press(page, "Use key")
        expect(page.locator("#notice")).to_have_text("That key was refused.")
        page.get_by_label("API key").fill("sesame")
        press(page, "Use key")
        expect_answer(page, "5")
        expect(page.locator("#reasoning")).to_contain_text(MARKUP)
        assert page.locator("#reasoning *").count() == 0

        ask(page, "Zork's wedge blips squarely, with flanks of 3 and 4 cm. Whence its slant?")
        expect_answer(page, "5 cm")
        edit_cdl(page, ",4)", ",1.25)")
        expect_answer(page, "3.25 cm")
        expect(page.locator("#steps")).to_contain_text("Pythagoras")

        page.clock.install()
        ask(page, "Zork hangs.")
        page.clock.fast_forward(10_000)
        expect(page.locator("#notice")).to_have_text("The server is slow to answer.")
        expect(page.locator("#notice")).to_be_in_viewport()
        press(page, "Cancel")
        expect(page.locator("#bar")).to_be_hidden()
        release.set()
        assert "1.25" in editor(page).input_value()
