import json
from random import Random

import pytest
from PIL import Image

pytest.importorskip("trl")

from planecdl.data.sample import Sample
from planecdl.errors import InputError
from planecdl.interpreter.diagram.channels import LETTERS
from planecdl.llm.completions import read_sections
from planecdl.training.vlm.data import build_dataset, cdl_rows
from planecdl.training.vlm.figures import cached_figures, figures_of
from planecdl.training.vlm.latent_targets import cached_look
from planecdl.training.vlm.recipe import Recipe
from planecdl.training.vlm.redrawing import redraw, redrawn_rows, renamed

GIVENS = ["Equal(LengthOfLine(AB),5)", "Equal(LengthOfLine(BC),6)", "Equal(LengthOfLine(CA),7)"]
CDL = {"construction": ["Shape(AB,BC,CA)"], "image": [], "text": GIVENS, "goal": "Value(AreaOfTriangle(ABC))"}
TRIANGLE = Sample("1", "As shown, AB=5, BC=6, CA=7. Find the area of △ABC.", "", cdl=CDL)


def test_renaming_leaves_words_alone():
    sample = renamed(TRIANGLE, {"A": "L", "B": "A", "F": "X"})
    assert sample.question == "As shown, LA=5, AC=6, CL=7. Find the area of △LAC."
    assert (sample.cdl["text"][0], sample.cdl["goal"]) == ("Equal(LengthOfLine(LA),5)", "Value(AreaOfTriangle(LAC))")


def test_a_redrawn_face_runs_counter_clockwise_through_its_new_letters(tmp_path):
    """The diagram network finds the letters, so this also checks the latents' targets."""
    (figure, *_), faces, turns = figures_of(TRIANGLE), set(), []
    for seed in range(8):
        sample, picture = redraw(TRIANGLE, figure, Random(seed))
        faces.add(face := sample.cdl["construction"][0])
        positions = cached_look(picture, tmp_path).positions
        a, b, c = (complex(*positions[LETTERS.index(face[i])].tolist()).conjugate() for i in (6, 9, 12))
        turns.append(((c - a) / (b - a)).imag)
    assert len(faces) > 3
    assert sum(turn > 0 for turn in turns) >= 6  # a letter that the network misses gives NaN
    assert not any(turn < 0 for turn in turns)


def test_a_problem_that_no_figure_fits_is_not_redrawn(tmp_path):
    impossible = Sample("2", "", "", cdl=CDL | {"text": [*GIVENS[:2], "Equal(LengthOfLine(CA),70)"]})
    malformed = Sample("3", "", "", cdl=CDL | {"construction": ["Shape(AB"]})
    path = tmp_path / "cache" / "figures.json"
    found = cached_figures([TRIANGLE, impossible, malformed], path)
    assert list(map(bool, found)) == [True, False, False]
    assert len(json.loads(path.read_text())) == 3
    assert cached_figures([TRIANGLE], path) == found[:1]
    path.write_text("[]")
    with pytest.raises(InputError, match="remove it"):
        cached_figures([TRIANGLE], path)


def test_a_redrawn_row_is_new_at_each_use_and_its_columns_agree(tmp_path):
    Image.new("RGB", (9, 9)).save(path := tmp_path / "real.png")
    recipe = Recipe(task="sft", model="any", output="any", redrawn=1, cache=tmp_path)
    rows = cdl_rows([Sample("1", TRIANGLE.question, "", path, cdl=CDL)], recipe.targets)
    dataset = build_dataset(rows + redrawn_rows(rows, recipe)).select_columns(["prompt", "completion", "image"])
    assert dataset[0]["image"].size == (9, 9)
    drawn = [dataset[1] for _ in range(6)]
    assert len({row["image"].tobytes() for row in drawn}) == 6
    for row in drawn:
        (goal,) = read_sections(row["completion"][0]["content"])["goal"]
        assert f"△{goal[-5:-2]}." in row["prompt"][0]["content"]
