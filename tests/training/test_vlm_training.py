import json
import math
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from tiny_vlm import SMALL_TILE, make_folder, make_qwen, make_smolvlm

pytest.importorskip("trl")

import torch
from paths import ROOT
from PIL import Image
from safetensors.torch import load_file

from planecdl.errors import BackendError, InputError
from planecdl.interpreter.model.loading import load_generator
from planecdl.interpreter.model.local import load_latents, load_model
from planecdl.llm.chat import Endpoint
from planecdl.training.vlm import train
from planecdl.training.vlm.evaluate import evaluate
from planecdl.training.vlm.latent_probe import probe
from planecdl.training.vlm.retile import retile

CONFIGS = ROOT / "configs"
# Not every processor that runs these tests is quick at bfloat16.
ON_CPU = {"use_cpu": True, "bf16": False, "logging_steps": 1, "gradient_accumulation_steps": 1}
SHORT = {"max_completion_length": 8, "num_generations": 2, "steps_per_generation": None}
SHORT |= {"per_device_train_batch_size": 2}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return make_folder(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return str(make_smolvlm(tmp_path_factory.mktemp("tiny")))


@pytest.fixture
def variant(tmp_path, data, monkeypatch):
    """A shipped recipe with some settings changed, to be run in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, trainer=None, **settings):
        trainer = ON_CPU | (SHORT if "grpo" in name else {}) | (trainer or {})
        settings = ({"processor": SMALL_TILE, "threads": 1} if "smolvlm" in name else {}) | settings
        base = {"extends": str(CONFIGS / f"{name}.yaml"), "data": str(data), "dtype": "float32", "trainer": trainer}
        (path := tmp_path / f"{Path(name).name}.yaml").write_text(yaml.safe_dump(base | settings))
        return path

    return write


def run(path, steps=1, output=None):
    lines = []
    return train(path, steps, None, output, lines.append), "\n".join(lines)


def log(output):
    return [row for row in map(json.loads, (output / "log.jsonl").read_text().splitlines()) if "loss" in row]


def adapter(output):
    return load_file(output / "adapter_model.safetensors")


def test_real_sft_step_then_real_grpo_step_then_use(variant, data):
    sft, _ = run(variant("sft-smolvlm", {"warmup_steps": 0}))
    assert 0 < log(sft)[0]["loss"] < 10
    moved = {name.split(".")[3] for name, weight in adapter(sft).items() if "lora_B" in name and weight.any()}
    assert moved == {"text_model", "connector", "vision_model"}

    grpo, _ = run(variant("grpo-smolvlm", {"beta": 0.01}))
    (step,) = log(grpo)
    assert math.isfinite(step["loss"])
    assert {f"rewards/{name}_reward/mean" for name in ("format", "construction", "image", "text")} <= set(step)
    record = json.loads((grpo / "planecdl.json").read_text())
    assert (record["started_from"], record["seen_ids"]) == (str(sft), [1, 3, 4, 6])

    generator = load_generator(Endpoint(None, str(grpo), max_tokens=2))
    assert generator._model.dtype == torch.float32  # as it was trained, though the base is kept in bfloat16
    (reply,) = generator.replies([Image.open(data / "diagrams" / "2.png").convert("RGB")], ["Describe it at length."])
    assert reply.text
    assert reply.cut_off


def test_a_resumed_run_ends_where_an_unbroken_one_does(variant, tiny):
    path = variant("sft-smolvlm", {"lr_scheduler_type": "constant"}, model=tiny)
    unbroken, _ = run(path, 3, Path("unbroken"))
    run(path, 2)
    resumed, said = run(path, 3)
    assert "checkpoint-2" in said
    torch.testing.assert_close(adapter(resumed), adapter(unbroken))
    run(path, 3)  # a finished run is left as it is
    assert [row["step"] for row in log(resumed)] == [1, 2, 3]
    torch.testing.assert_close(adapter(resumed), adapter(unbroken))
    with pytest.raises(InputError, match="holds another run"):
        run(variant("grpo-smolvlm", model=tiny), output=resumed)
    with pytest.raises(InputError, match="other settings for lora"):
        run(variant("sft-smolvlm", model=tiny, lora={"r": 4}), 4)


def test_grpo_runs_alone_and_resumes(variant, tiny):
    path = variant("grpo-smolvlm", model=tiny, reward={"weights": {"answer": 1}})
    assert f"training starts from {tiny}" in run(path)[1]
    output, _ = run(path, 2)
    assert [(row["step"], row["rewards/answer_reward/mean"]) for row in log(output)] == [(1, 0), (2, 0)]


def changed(before, after):
    old, new = (load_model(str(folder))[0].state_dict() for folder in (before, after))
    return [name for name in old if not torch.equal(old[name].float(), new[name].float())]


def test_full_training_leaves_frozen_parts_alone_and_is_evaluated(variant, tiny, data, capsys):
    path = variant("sft-smolvlm", {"warmup_steps": 0}, model=tiny, lora=None, freeze=["vision_model", "connector"])
    output, _ = run(path)
    assert {name.split(".")[1] for name in changed(tiny, output)} == {"text_model", "weight"}

    evaluate(path, data, split="train", limit=2, max_tokens=3, save=Path("saved.jsonl"), allow_seen=True)
    printed = capsys.readouterr()
    assert "trained on 2 of these problems" in printed.err
    assert "2 train problems\nformat                     0.0  (0.0 to 65.8)" in printed.out
    with pytest.raises(BackendError, match="did not finish") as late:
        load_generator(Endpoint(None, str(output), timeout=1e-6)).generate(None, "Hello")
    assert late.value.status == "timeout"


def test_a_part_learns_at_its_own_rate(variant, tiny):
    settings = {"warmup_steps": 0, "learning_rate": 1e-2, "dataloader_num_workers": 0, "per_device_train_batch_size": 2}
    output, said = run(variant("sft-smolvlm-long", settings, model=tiny, learning_rates={"vision_model": 1e-4}))
    assert "4 problems have a figure" in said
    old, new = (load_model(str(folder), "float32")[0].model for folder in (tiny, output))
    for part, rate in (("text_model", 1e-2), ("vision_model", 1e-4)):  # Adam's first step is as long as its rate
        pairs = zip(*(getattr(model, part).parameters() for model in (old, new)), strict=True)
        assert max((a - b).abs().max().item() for a, b in pairs) == pytest.approx(rate, rel=0.01)


def test_latents_train_through_their_stages_resume_and_are_used(variant, tiny, data, capsys):
    settings = {"lr_scheduler_type": "constant", "save_steps": 1, "save_total_limit": 3}
    path = variant("latent-smolvlm", settings, model=tiny, latents={"stages": [1, 1, 1]})
    output, _ = run(path, 3)
    assert [row["learning_rate"] for row in log(output)] == [1e-3, 5e-4, 1e-3]
    assert all(math.isfinite(row[f"{name}_loss"]) for row in log(output) for name in ("text", "position", "geo"))
    stages = [str(output / name) for name in ("after-joint", "after-bottleneck", "")]
    assert [load_latents(name, load_model(name)[0]).blocked for name in stages] == [set(), {"picture"}, set()]

    shutil.copytree(output / "checkpoint-2", "resumed/checkpoint-2")
    resumed, _ = run(path, 3, Path("resumed"))
    for file in ("adapter_model.safetensors", "latents.safetensors"):
        torch.testing.assert_close(load_file(resumed / file), load_file(output / file))

    evaluate(path, data, max_tokens=2, block="latents")
    probe(path, data)
    assert "GEO effective rank" in capsys.readouterr().out
    with pytest.raises(InputError, match="trained on 4 of these"):
        evaluate(path, data, model=stages[0], split="train")
    with pytest.raises(InputError, match="has no latents"):
        evaluate(path, data, model=tiny, block="latents")
    with pytest.raises(InputError, match="has latents, which the task sft would leave out"):
        run(variant("sft-smolvlm", model=str(output)))
    with pytest.raises(InputError, match="server would leave out"):
        load_generator(Endpoint("http://localhost/v1", str(output)))
    with pytest.raises(InputError, match="activation_checkpointing turns off"):
        run(variant("latent-smolvlm", {"activation_checkpointing": True}, model=tiny), output=Path("other"))
    (output / "latents.safetensors").write_text("broken")
    with pytest.raises(BackendError, match=r"cannot load its latents\.safetensors"):
        load_generator(Endpoint(None, str(output)))


def test_the_latent_recipe_on_a_tiny_qwen_trains_all_but_the_vision_encoder(variant, tmp_path):
    pytest.importorskip("torchvision", reason="Qwen's processors need torchvision")
    qwen = make_qwen(tmp_path / "qwen", "qwen3-vl-8b")
    output, _ = run(variant("latent-qwen3-vl-2b", {"warmup_steps": 0}, model=str(qwen)), 3)
    seeing = {name.split(".")[2] for name in changed(qwen, output) if "visual" in name}
    assert seeing == {"merger", "deepstack_merger_list"}
    pictures = [Image.new("RGB", (96, 64)), Image.new("RGB", (64, 200))]
    assert len(load_generator(Endpoint(None, str(output), max_tokens=2)).replies(pictures, ["AB.", "And two."])) == 2


def test_a_retiled_model_sees_a_small_tile_as_the_original_does(variant, tiny):
    retile(variant("curriculum-smolvlm", model=tiny), Path("small"))
    original, small = (load_model(name)[0].model.vision_model for name in (tiny, "small"))
    tile = torch.rand(1, 3, 128, 128, generator=torch.Generator().manual_seed(0)).to(small.dtype)
    assert small.config.image_size == 128
    assert torch.equal(small(tile).last_hidden_state, original(tile).last_hidden_state)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"trainer": {"learning_rat": 1}}, "learning_rat"),
        ({"lora": {"target_modules": "nothing"}}, "nothing"),
        ({"freeze": ["eyes"]}, "no part named"),
        ({"learning_rates": {"eyes": 0.1}}, "learning_rates: the model has no part named"),
        ({"latents": {"geo": 4}}, "no effect on the task sft"),
        ({"data": None}, "--data"),
        ({"model": "."}, "cannot load"),
    ],
)
def test_a_bad_recipe_is_one_line(variant, tiny, settings, message):
    with pytest.raises((InputError, BackendError), match=message) as error:
        run(variant("sft-smolvlm", **{"model": tiny} | settings))
    assert "\n" not in str(error.value)


IN_TURN = """
import sys
from planecdl.cli.app import app
for recipe in sys.argv[1:]:
    app(["train", recipe, "--max-steps", "2"], standalone_mode=False)
"""


def test_accelerate_launches_two_processes(variant, tiny):
    """One launch runs the command for every kind of trainer, since most of the time goes to imports."""
    recipes = [variant(f"{task}-smolvlm", model=tiny) for task in ("sft", "grpo", "latent")]
    recipes.append(variant("distill-smolvlm", SHORT | {"per_device_train_batch_size": 1}, model=tiny, retries=1))
    Path("in_turn.py").write_text(IN_TURN)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    # --multi_gpu picks the launcher that starts several processes; the recipe keeps them on the CPU.
    launch = ["accelerate.commands.launch", "--multi_gpu", "--num_processes", "2", "--main_process_port", port]
    command = [*launch, "in_turn.py", *recipes]
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-m", *command], capture_output=True, text=True, env=environment, timeout=600
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("in 2 process(es)") == len(recipes)
    assert all(adapter(Path("runs", recipe.stem)) for recipe in recipes)
    step = log(Path("runs/distill-smolvlm"))[0]  # its one group was shared between the processes
    assert (step["sampling/batches"], math.isfinite(step["teacher_kl"])) == (2, True)


@pytest.mark.parametrize("family", ["qwen2.5-vl-7b", "qwen3-vl-8b"])
def test_the_papers_recipes_on_a_tiny_qwen(variant, tmp_path, data, family):
    pytest.importorskip("torchvision", reason="Qwen's processors need torchvision")
    qwen = make_qwen(tmp_path / "qwen", family)
    sft, _ = run(variant(f"sft-{family}", {"warmup_steps": 0}, model=str(qwen)))
    assert changed(qwen, sft)
    assert not any("visual" in name for name in changed(qwen, sft))
    _, processor = load_model(str(sft))
    patches = processor.image_processor([Image.new("RGB", (2000, 1500))], return_tensors="pt")["pixel_values"]
    assert 200_000 < len(patches) * processor.image_processor.patch_size**2 <= 262_144

    grpo, _ = run(variant(f"grpo-{family}", {"use_vllm": False}))
    assert "kl" in log(grpo)[0]
    pictures = [Image.new("RGB", (96, 64)), Image.new("RGB", (64, 200))]
    assert len(load_generator(Endpoint(None, str(grpo), max_tokens=2)).replies(pictures, ["One.", "And two."])) == 2
