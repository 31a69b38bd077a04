import itertools
import json
import random

import numpy as np
import pytest
from generated_problems import generate, random_figure

torch = pytest.importorskip("torch")
pytest.importorskip("cv2")

from PIL import Image  # noqa: E402

import planecdl  # noqa: E402
from planecdl.cdl import parse_problem  # noqa: E402
from planecdl.drawing import draw  # noqa: E402
from planecdl.errors import InputError  # noqa: E402
from planecdl.generation.rendering import random_texts  # noqa: E402
from planecdl.generation.rendering.fonts import Fonts  # noqa: E402
from planecdl.generation.rendering.render import render  # noqa: E402
from planecdl.generation.rendering.school_figures import school_figure  # noqa: E402
from planecdl.interpreter.diagram import channels  # noqa: E402
from planecdl.interpreter.diagram.models import SHIPPED, TEXT_FILE  # noqa: E402
from planecdl.interpreter.diagram.picture import load_picture, open_picture  # noqa: E402
from planecdl.interpreter.diagram.reader import DiagramReader  # noqa: E402
from planecdl.interpreter.diagram.recogniser import strip, transcribe  # noqa: E402
from planecdl.interpreter.diagram.values import value_of  # noqa: E402
from planecdl.training.diagram import formalgeo_labels, geometry3k_labels, pgdp  # noqa: E402
from planecdl.training.diagram.assignment import examples  # noqa: E402
from planecdl.training.diagram.gather import gather  # noqa: E402
from planecdl.training.diagram.network import PageNetwork, TextNetwork  # noqa: E402
from planecdl.training.diagram.recipe import Recipe  # noqa: E402
from planecdl.training.diagram.samples import sample  # noqa: E402
from planecdl.training.diagram.train import Run  # noqa: E402
from planecdl.training.diagram.warm_start import load_weights  # noqa: E402

TRIANGLE = parse_problem("Shape(AB,BC,CA) Equal(AB,7) Equal(BC,8) Equal(AC,9)")


def drawings(count):
    rng = random.Random(0)
    figures = [made[0] for _ in range(40) if (made := random_figure(rng))]
    return [render(figures, Fonts(), rng, school_share=0.5) for _ in range(count)]


def test_the_targets_lie_on_the_ink():
    rng, on_lines, elsewhere = random.Random(0), [], []
    for drawing in drawings(30):
        crop = sample(drawing, Image.fromarray(drawing.pixels), 128, rng)
        dark = 255 - crop["pixels"].min(2).reshape(64, 2, 64, 2).mean((1, 3))
        line = crop["fine"][channels.LINE] / 255
        on_lines.append((dark * line).sum() / (line.sum() + 1))
        elsewhere.append(dark[line == 0].mean())
    assert np.median(on_lines) > 3 * np.median(elsewhere)


def test_what_a_drawn_sign_is_about_is_among_its_options():
    truths = [drawing.truth for drawing in drawings(60)]
    notes = sum(len(truth.notes) for truth in truths)
    assert len(list(examples(truths, random.Random(0)))) > 0.93 * notes > 100


def test_every_value_that_is_drawn_can_be_read():
    rng = random.Random(0)
    written = [write(rng) for write in (random_texts.length, random_texts.degrees) for _ in range(500)]
    written += [random_texts.length(rng, rng.choice(random_texts.UNITS)) for _ in range(500)]
    assert [text for text in written if value_of(text) is None] == []


def test_a_school_figure_has_a_point_wherever_circles_touch_and_no_line_twice():
    rng, contacts = random.Random(0), 0
    for figure in (school_figure(rng) for _ in range(300)):
        assert all(len({*one} & {*other}) < 2 for one, other in itertools.combinations(figure.lines, 2))
        for one, other in itertools.combinations([c for c in figure.circles.values() if not c.gaps], 2):
            apart = abs(one.centre - other.centre)
            if min(abs(apart - abs(one.radius + sign * other.radius)) for sign in (1, -1)) < 1e-6:
                contacts += 1
                assert len({*one.points} & {*other.points}) == 1
    assert contacts > 20


def test_a_strip_is_learnt_as_it_reads_once_it_is_cut():
    network, strips = TextNetwork().eval(), torch.randint(256, (2, 32, 128, 3), generator=torch.manual_seed(0))
    masked = network(strips, torch.tensor([48, 128]))
    assert torch.allclose(masked[0, :12], network(strips[:1, :, :48])[0], atol=1e-5)
    assert not torch.allclose(masked[0, :12], network(strips[:1])[0, :12], atol=1e-5)


def test_a_network_that_starts_from_the_shipped_files_reads_as_they_do():
    analysis = (reader := DiagramReader(str(SHIPPED))).analyse(load_picture(draw(TRIANGLE, "png")))
    pixels = torch.tensor(analysis.page.pixels[None])
    load_weights(page := PageNetwork(), SHIPPED, pixels)
    lines = page(pixels)[0][0, channels.LINE].sigmoid().detach().numpy()
    assert np.abs(lines - analysis.detection.lines).sum() < 0.1 * analysis.detection.lines.sum()

    boxes = [text.moved(*analysis.to_image) for text in analysis.detection.texts]
    strips = torch.tensor(np.stack([strip(analysis.picture.image, box.centre, box.size) for box in boxes]))
    load_weights(text := TextNetwork(), SHIPPED.with_name(TEXT_FILE), strips)
    read = [next(iter(transcribe(columns))) for columns in text(strips).detach().numpy()]
    assert read == [next(iter(each)) for each in reader.recogniser(list(strips.numpy()))]
    assert {"7", "8", "9"} <= set(read)
    with pytest.raises(InputError, match="layers"):
        load_weights(TextNetwork(), SHIPPED, strips)


def test_gold_cdl_fits_its_own_picture_and_no_other():
    picture, reader = open_picture(draw(TRIANGLE, "png", plain=True)), DiagramReader()
    truth = formalgeo_labels.fit(TRIANGLE.construction, picture, reader)
    assert (len(truth.geometry.segments), sorted(letter.capital for letter in truth.letters)) == (3, ["A", "B", "C"])
    assert formalgeo_labels.fit(parse_problem("Shape(AB,BD,DA) Collinear(BCD)").construction, picture, reader) is None


def test_a_books_boxes_get_their_values():
    picture, reader = open_picture(draw(TRIANGLE, "png")), DiagramReader()
    analysis, at = reader.analyse(load_picture(picture)), planecdl.interpret(picture, "Find AB.").seen.figure.points
    labels = [
        label.moved(analysis.page.scale, analysis.page.shift)
        for label in analysis.detection.labels
        if label.score > 0.5
    ]
    corners = [(label.centre - label.size * 0.7, label.centre + label.size * 0.7) for label in labels]
    lengths = {("A", "B"): "7", ("B", "C"): "8", ("C", "A"): "9"}
    row = {
        "symbols": [{"kind": "text", "box": [round(k) for z in box for k in (z.real, z.imag)]} for box in corners],
        "pgdp_form": {
            "point_positions": {name: [z.real, -z.imag] for name, z in at.items()},
            "line_instances": ["AB", "BC", "CA"],
            "circle_instances": [],
            "diagram_logic_forms": [f"Equals(LengthOf(Line({a}, {b})), {n})" for (a, b), n in lengths.items()],
        },
    }
    notes = geometry3k_labels.ground_truth(row, picture, reader.recogniser).notes
    assert sorted(note.label.text for note in notes) == ["7", "8", "9"]
    assert all(abs(note.label.centre - sum(note.about[0].points) / 2) < 50 for note in notes)


def test_the_books_own_labels_correct_the_part_that_a_value_is_tied_to():
    at = {"A": 100 + 100j, "B": 300 + 100j, "C": 180 + 250j}
    said = ["Equals(LengthOf(Line(A, B)), 7)", "Equals(LengthOf(Line(A, C)), 9)"]
    own = {
        "point_positions": {"P": [11, 20], "Q": [208, 22], "R": [90, 169], "S": [150, 90]},
        "diagram_logic_form": ["Equals(LengthOf(Line(Q, R)), 7)", "Equals(LengthOf(Line(Q, Z)), 9)"],
    }
    values = pgdp.facts_of(said, at).corrected(pgdp.own_facts(own, list(at.values()))).values
    assert [(text, about.points) for text, (about,) in values] == [("7", (at["B"], at["C"])), ("9", (at["A"], at["C"]))]


def test_training_resumes_and_exports_a_network_that_the_reader_loads(cli, tmp_path):
    (tmp_path / "data" / "problems").mkdir(parents=True)
    for number in range(4):
        record = {f"{key}_cdl": value for key, value in generate(number)[0].to_dict().items()}
        (tmp_path / "data" / "problems" / f"{number}.json").write_text(json.dumps(record))
    (tmp_path / "data" / "splits.json").write_text('{"train": [0, 1, 2], "test": [3]}')
    recipe = tmp_path / "recipe.yaml"
    settings = {
        "task": "reader",
        "steps": 2,
        "batch_size": 2,
        "reuse": 2,
        "pool_steps": 2,
        "crop": 64,
        "workers": 0,
        "bfloat16": False,
    }
    recipe.write_text(json.dumps(settings))

    def weights(output):
        return torch.load(tmp_path / output / "checkpoint.pt")["states"][0]

    def learn(output, steps):
        torch.set_num_threads(1)
        run = Run(Recipe(**settings, data=tmp_path / "data", output=tmp_path / output))
        run.train(gather(run.recipe, [0, 1, 2], print), steps, print)
        return weights(output)

    half, unbroken = learn("a", 1), learn("b", 2)
    done = cli("train", recipe, "--data", "data", "--output", "a")
    assert done.returncode == 0 and "from step 1 to 2" in done.stderr, done.stderr
    assert not torch.equal(half["page.fine.weight"], unbroken["page.fine.weight"])
    assert all(torch.equal(resumed, unbroken[name]) for name, resumed in weights("a").items())

    model = tmp_path / "a" / "reader.onnx"
    analysis = DiagramReader(model).analyse(load_picture(draw(TRIANGLE, "png")))
    assert analysis.detection.lines.shape == tuple(side // 2 for side in analysis.page.pixels.shape[:2])
    assert [b"site-packages" in path.read_bytes() for path in model.parent.glob("*.onnx")] == [False] * 3

    recipe.write_text("{task: reader, steps: 9}")
    assert "another recipe" in cli("train", recipe, "--data", "data", "--output", "a").stderr
