import json
import math
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from bench_fixtures import write_lines
from tiny_vlm import make_folder, make_qwen, make_smollm, make_smolvlm

pytest.importorskip("trl")

import torch
from paths import ROOT
from safetensors.torch import load_file
from transformers import AutoModelForImageTextToText, AutoProcessor
from trl.trainer.grpo_trainer import GRPOTrainer
from trl.trainer.sft_trainer import DataCollatorForVisionLanguageModeling

from planecdl.errors import InputError
from planecdl.generation.folder import write_folder
from planecdl.interpreter.model.local import load_model
from planecdl.training.recipes import load_recipe
from planecdl.training.vlm import train
from planecdl.training.vlm.curriculum import curriculum
from planecdl.training.vlm.distill import DistillingTrainer, reasoning_length, reverse_kl
from planecdl.training.vlm.evaluate import evaluate
from planecdl.training.vlm.reasoning import with_solution
from planecdl.training.vlm.recipe import Recipe
from planecdl.training.vlm.rows import training_rows

CONFIGS = ROOT / "configs"
ON_CPU = {"use_cpu": True, "bf16": False, "logging_steps": 1}
SHORT = {"max_completion_length": 6, "num_generations": 2, "steps_per_generation": None}
SHORT |= {"per_device_train_batch_size": 2, "gradient_accumulation_steps": 2}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    list(write_folder(folder, {"train": 9, "dev": 3}, [1, 2, 3]))
    return folder


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    torch.manual_seed(0)
    return str(make_smolvlm(tmp_path_factory.mktemp("tiny")))


@pytest.fixture(scope="module")
def tokenizer(tiny):
    return AutoProcessor.from_pretrained(tiny).tokenizer


@pytest.fixture
def variant(tmp_path, data, tiny, monkeypatch):
    """A shipped recipe on a tiny model, to be run in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, trainer=None, **settings):
        trainer = ON_CPU | ({"warmup_steps": 0} if "curriculum" in name else SHORT) | (trainer or {})
        base = {"extends": str(CONFIGS / f"{name}.yaml"), "data": str(data), "dtype": "float32", "model": tiny}
        (path := tmp_path / "recipe.yaml").write_text(yaml.safe_dump(base | {"trainer": trainer} | settings))
        return path

    return write


@pytest.fixture
def script(monkeypatch, data, tokenizer):
    """Replaces sampling. Its argument says, from the batch's number and a rollout's place in it, if that is right."""
    rows = [json.loads(line) for line in (data / "train" / "metadata.jsonl").read_text().splitlines()]
    batches = []

    def use(is_right):
        def sample(trainer, prompt_ids, images, num_generations):
            asked = [next(row for row in rows if row["question"] in tokenizer.decode(ids)) for ids in prompt_ids]
            answers = [row["answer"] if is_right(len(batches), i) else "999" for i, row in enumerate(asked)]
            texts = [rf"{'Well, ' * i}batch {len(batches)} says \boxed{{{a}}}" for i, a in enumerate(answers)]
            batches.append(texts)
            return [[*tokenizer.encode(text), tokenizer.eos_token_id] for text in texts], None, None

        monkeypatch.setattr(GRPOTrainer, "_generate_single_turn", sample)
        return batches

    return use


def spy(monkeypatch, owner, name):
    """The arguments of each call of a method, which still runs."""
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **kwargs: calls.append(args) or method(*args, **kwargs))
    return calls


def run(path, steps=1, output=None):
    return train(path, steps, None, output, lambda _: None)


def log(output):
    return [row for row in map(json.loads, (output / "log.jsonl").read_text().splitlines()) if "loss" in row]


def test_the_curriculum_has_a_stage_for_each_level():
    levels = [3, 1, 2] * 100
    order = [levels[i] for i in curriculum(levels, 600, 0.25, seed=0)]
    first, second, third = (Counter(order[start : start + 200]) for start in (0, 200, 400))
    assert (set(first), set(second), set(third)) == ({1}, {1, 2}, {1, 2, 3})
    assert 130 < second[2] < 170
    assert 130 < third[3] < 170
    assert sorted(curriculum(levels, 300, 0, seed=0)) == list(range(300))


def test_the_curriculum_derives_a_solution_only_where_it_needs_one_and_the_answer_agrees(tmp_path):
    cdl = "Shape(AB,BC,CA) RightTriangle(ABC) Equal(LengthOfLine(AB),3) Equal(LengthOfLine(BC),4) Value(AC)"
    problem = {"question": "Find AC.", "cdl": cdl, "answer": "5"}
    changes = [{}, {"answer": "6"}, {"cdl": "Shape(AB,BC,CA) Value(AC)"}, {"reasoning": "Its own."}]
    write_lines(tmp_path / "p.jsonl", [problem | change | {"id": n} for n, change in enumerate(changes)])
    rows = training_rows(Recipe(task="curriculum", model="any", output="any", sees="cdl", data=tmp_path / "p.jsonl"))
    derived, contradicted, open_ended, own = map(with_solution, rows)
    assert re.fullmatch(r".*Pythagoras.* \\boxed\{5\}", derived.columns["completion"][0]["content"])
    assert (contradicted, open_ended, own.columns["completion"][0]["content"]) == (None, None, r"Its own. \boxed{5}")

    asked = set()
    order = curriculum([1, 2] * 500, 10, 0, seed=0, usable=lambda index: asked.add(index) or index % 3)
    assert len(order) == 10 and all(index % 3 for index in order) and len(asked) < 40
    with pytest.raises(InputError, match="no problem has reasoning"):
        curriculum([1, 2], 4, 0, seed=0, usable=lambda index: False)


def test_curriculum_then_distillation_then_a_merged_model(variant, data, tiny, monkeypatch, capsys):
    collated = spy(monkeypatch, DataCollatorForVisionLanguageModeling, "torch_call")
    sft = run(variant("curriculum-smolvlm", review=0), 3)
    solutions = [str(row["completion"][0]["content"]) for _, rows in collated for row in rows]
    train_rows = [json.loads(line) for line in (data / "train" / "metadata.jsonl").read_text().splitlines()]
    levels = [next(row["level"] for row in train_rows if row["reasoning"] in text) for text in solutions]
    assert levels == [1, 1, 2, 2, 3, 3]

    output = run(path := variant("distill-smolvlm"))
    (step,) = log(output)
    assert step["teacher_kl"] != 0
    assert step["kl"] == pytest.approx(0, abs=1e-6)  # the reference is the model that the run started from
    record = json.loads((output / "merged" / "planecdl.json").read_text())
    assert (record["started_from"], record["seen_ids"], record["saw_unknown_ids"]) == (str(sft), [], False)

    assert not list((output / "merged").glob("adapter*"))
    assert AutoProcessor.from_pretrained(output / "merged").image_seq_len == 16
    merged = AutoModelForImageTextToText.from_pretrained(output / "merged")
    ids = torch.arange(100, 110)[None]
    base, adapted = (load_model(name, "float32")[0](input_ids=ids).logits for name in (tiny, str(output)))
    torch.testing.assert_close(merged(input_ids=ids).logits, adapted)
    assert not torch.allclose(base, adapted, atol=1e-4)

    rows = [json.loads(line) for line in (data / "dev" / "metadata.jsonl").read_text().splitlines()]
    right = [{"id": row["id"], "completion": rf"So \boxed{{{row['answer'] * (row['level'] < 3)}}}"} for row in rows]
    Path("right.jsonl").write_text("\n".join(map(json.dumps, right)))
    evaluate(path, data, str(output / "merged"), max_tokens=2, save=Path("saved.jsonl"))
    evaluate(path, data, save=Path("right.jsonl"), against=Path("saved.jsonl"))
    before, change = (" ".join(text.split()) for text in capsys.readouterr().out.split("3 dev problems")[1:])
    assert "accuracy 0.0 (0.0 to 56.1)" in before
    assert "accuracy 66.7" in change
    assert "accuracy at level 3 0.0" in change


def test_the_student_never_sees_the_cdl(variant, tokenizer, tmp_path, monkeypatch):
    """Every token that goes into either model is watched: in sampling, in the reference's pass and in the loss."""
    seen, start = {"student": [], "teacher": []}, DistillingTrainer.train

    def watched(trainer, **settings):
        for name, model in (("student", trainer.model), ("teacher", trainer.teacher)):
            hook = lambda _, ids, name=name: seen[name].extend(tokenizer.batch_decode(ids[0]))  # noqa: E731
            model.get_input_embeddings().register_forward_pre_hook(hook)
        frozen = {name: weight.clone() for name, weight in trainer.teacher.state_dict().items()}
        start(trainer, **settings)
        torch.testing.assert_close(trainer.teacher.state_dict(), frozen, rtol=0, atol=0)

    monkeypatch.setattr(DistillingTrainer, "train", watched)
    output = run(variant("distill-smolvlm", data=str(make_folder(tmp_path / "formalgeo")), retries=1), 2)
    prompts = [text for text in seen["student"] if "Find the length of line AB" in text]
    assert len(prompts) == 2 * 4 * 4  # two steps of four rollouts: sampled twice, then the reference and the loss
    assert not any(word in text for text in seen["student"] for word in ("Shape(", "Equal(", "Value(", "CDL"))
    assert len(seen["teacher"]) == 8
    assert all("Shape(AB,BC,CA)" in text and "<image>" in text for text in seen["teacher"])
    # No rollout earned anything, so only the teacher can have moved the student.
    assert [step["reward"] for step in log(output)] == [0, 0]
    assert any(w.any() for name, w in load_file(output / "adapter_model.safetensors").items() if "lora_B" in name)


def test_the_teacher_adds_its_kl_on_the_reasoning_to_the_controls_loss(variant, script, tokenizer, monkeypatch):
    script(lambda batch, place: place % 2)
    losses = spy(monkeypatch, DistillingTrainer, "_compute_loss")
    (taught,) = log(run(variant("distill-smolvlm", teacher={"weight": 50}, merge=False)))
    for _, _, batch in losses:
        for ids, mask in zip(batch["completion_ids"], batch["reasoning_mask"], strict=True):
            assert tokenizer.decode(ids[: mask.sum()]).rstrip().endswith("batch 0 says")
    (control,) = log(run(variant("answer-grpo-smolvlm", merge=False)))
    assert "teacher_kl" not in control
    assert abs(50 * taught["teacher_kl"]) > 1e-3
    assert taught["loss"] - control["loss"] == pytest.approx(50 * taught["teacher_kl"], abs=1e-4)


def test_the_kl_estimate_has_the_value_and_the_gradient_of_the_true_kl():
    logits = torch.tensor([0.3, -1.0, 2.0], requires_grad=True)
    student, teacher = logits.log_softmax(0), torch.tensor([1.0, 0.5, -0.5]).log_softmax(0)
    true, expected = student.exp() @ (student - teacher), student.exp().detach() @ reverse_kl(student, teacher)
    torch.testing.assert_close(expected, true)
    torch.testing.assert_close(*(torch.autograd.grad(kl, logits, retain_graph=True) for kl in (expected, true)))


def test_a_reply_with_no_box_is_all_reasoning(tokenizer):
    assert reasoning_length(ids := tokenizer.encode("It goes on and on"), tokenizer) == len(ids)
    assert reasoning_length(tokenizer.encode(r"\boxed{3}"), tokenizer) == 0


def test_dynamic_sampling_keeps_only_groups_with_right_and_wrong_rollouts(variant, script, tokenizer, monkeypatch):
    # Each batch has two groups of two. The mixed ones are the second of batch 0 and the first of batch 2.
    rights = [(1, 1, 0, 1), (0, 0, 1, 1), (1, 0, 0, 0)]
    batches = script(lambda batch, place: rights[batch][place])
    losses = spy(monkeypatch, GRPOTrainer, "_compute_loss")
    (step,) = log(run(variant("answer-grpo-smolvlm", retries=5, merge=False)))
    trained = {
        tokenizer.decode(ids, skip_special_tokens=True): float(advantage)
        for _, _, batch in losses
        for ids, advantage in zip(batch["completion_ids"], batch["advantages"], strict=True)
    }
    wanted = [batches[0][2], batches[0][3], batches[2][0], batches[2][1]]
    assert [math.copysign(1, trained.pop(text)) for text in wanted] == [-1, 1, 1, -1]
    assert not trained
    assert (step["sampling/batches"], step["sampling/mixed"], step["sampling/accuracy"]) == (3, 1, 0.5)


def test_dynamic_sampling_stops_at_its_cap_and_resumes(variant, script):
    batches = script(lambda batch, place: False)
    run(path := variant("answer-grpo-smolvlm", retries=2))
    output = run(path, 2)
    assert len(batches) == 6
    assert [(step["step"], step["sampling/batches"], step["sampling/mixed"]) for step in log(output)] == [
        (1, 3, 0),
        (2, 3, 0),
    ]
    assert (output / "merged" / "model.safetensors").is_file()


def test_the_text_solver_trains_on_its_own_prompt(variant, tmp_path, data, monkeypatch, capsys):
    settings = {"model": str(make_smollm(tmp_path / "text")), "sees": "cdl", "processor": None}
    lora = {"target_modules": "all-linear"}
    run(variant("curriculum-smolvlm", **settings, lora=lora, output="runs/curriculum-smollm"))
    prompts = spy(monkeypatch, GRPOTrainer, "_generate")
    output = run(path := variant("answer-grpo-smollm", **settings, start_from="runs/curriculum-smollm"))
    assert all("Legend:" in prompt[0]["content"] and "ConsCDL:" in prompt[0]["content"] for prompt in prompts[0][1])
    evaluate(path, data, str(output / "merged"), max_tokens=2)
    assert "3 dev problems" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("distill-smolvlm", {"sees": "both"}, "sees has no effect"),
        ("answer-grpo-smolvlm", {"teacher": {"weight": 1}}, "teacher has no effect"),
        ("answer-grpo-smolvlm", {"retries": -1}, "retries"),
        ("answer-grpo-smolvlm", {"data": "recipe.yaml"}, "not a FormalGeo7k folder"),
        ("answer-grpo-smolvlm", {"data": "words.jsonl"}, "no problem has a picture"),
        ("answer-grpo-smolvlm", {"trainer": {"gradient_accumulation_steps": 10}}, "only 9"),
        ("curriculum-smolvlm", {"data": "words.jsonl", "sees": "cdl"}, "no problem has CDL"),
    ],
)
def test_a_recipe_that_does_not_fit_its_data_is_one_line(variant, name, settings, message):
    Path("words.jsonl").write_text('{"id": 1, "question": "Find x.", "answer": 3}')
    with pytest.raises(InputError, match=message):
        run(variant(name, **settings))


def test_the_control_differs_from_distillation_only_in_its_teacher():
    names = ("distill-smolvlm", "answer-grpo-smolvlm")
    taught, control = (load_recipe(Recipe, CONFIGS / f"{name}.yaml").model_dump() for name in names)
    assert {key for key in taught if taught[key] != control[key]} == {"task", "output"}


@pytest.mark.parametrize("family", ["qwen2.5-vl-7b", "qwen3-vl-8b"])
def test_the_papers_recipes_on_a_tiny_qwen(variant, tmp_path, family):
    pytest.importorskip("torchvision", reason="Qwen's processors need torchvision")
    qwen = str(make_qwen(tmp_path / "qwen", family))
    sft = run(variant(f"curriculum-{family}", model=qwen))
    assert log(run(variant(f"distill-{family}", {"use_vllm": False}, model=str(sft))))[0]["teacher_kl"] != 0
    assert log(run(variant(f"answer-grpo-{family}", {"use_vllm": False}, model=qwen)))[0]["sampling/batches"] > 1
