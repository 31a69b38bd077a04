import json
import random

import numpy as np
import pytest
from generated_problems import generate, random_figure

torch = pytest.importorskip("torch")
pytest.importorskip("cv2")

from planecdl.interpreter.diagram import maps  # noqa: E402
from planecdl.interpreter.diagram.detect import Detector  # noqa: E402
from planecdl.training.diagram.recipe import Fonts  # noqa: E402
from planecdl.training.diagram.render import render  # noqa: E402
from planecdl.training.diagram.samples import sample  # noqa: E402


def test_the_targets_lie_on_the_ink():
    rng, on_lines, elsewhere = random.Random(0), [], []
    while len(on_lines) < 30:
        if made := random_figure(rng):
            crop = sample(render(made[0], Fonts(), rng), 128, rng)
            dark = 255 - crop["pixels"].min(2).reshape(64, 2, 64, 2).mean((1, 3))
            line = crop["fine"][maps.LINE]
            on_lines.append((dark * line).sum() / (line.sum() + 1))
            elsewhere.append(dark[line == 0].mean())
    assert np.median(on_lines) > 3 * np.median(elsewhere)


def test_training_resumes_and_exports_a_network_that_the_reader_loads(cli, tmp_path):
    (tmp_path / "data" / "problems").mkdir(parents=True)
    for number in range(4):
        record = {f"{key}_cdl": value for key, value in generate(number)[0].to_dict().items()}
        (tmp_path / "data" / "problems" / f"{number}.json").write_text(json.dumps(record))
    (tmp_path / "data" / "splits.json").write_text('{"train": [0, 1, 2], "test": [3]}')
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("{task: reader, steps: 4, batch_size: 2, crop: 64, workers: 0, bfloat16: false}")

    def train(output, *flags):
        done = cli("train", recipe, "--data", "data", "--output", output, *flags)
        assert done.returncode == 0, done.stderr
        return torch.load(tmp_path / output / "checkpoint.pt")["states"][0]

    half, resumed, unbroken = train("a", "--max-steps", 2), train("a"), train("b")
    assert not torch.equal(half["fine.weight"], resumed["fine.weight"])
    assert all(torch.equal(resumed[name], unbroken[name]) for name in resumed)

    model = tmp_path / "a" / "reader.onnx"
    assert Detector(model)(np.full((48, 160, 3), 255, np.uint8)).lines.shape == (24, 80)
    assert b"site-packages" not in model.read_bytes()

    recipe.write_text("{task: reader, steps: 9}")
    assert "another recipe" in cli("train", recipe, "--data", "data", "--output", "a").stderr
