"""One training run: a recipe's data and model, handed to TRL."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from pydantic import TypeAdapter
from transformers import PrinterCallback, TrainerCallback, TrainerState, set_seed
from transformers.trainer_utils import get_last_checkpoint
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from ...errors import InputError, quote
from ...interpreter.model.capitals import split_capitals
from ...interpreter.model.latent_layout import Layout
from ...interpreter.model.latents import LatentModel
from ...interpreter.model.local import load_latents, load_model
from ...interpreter.model.record import read_record
from .curriculum import in_stages
from .data import build_dataset
from .distill import DistillingTrainer, load_teacher
from .latent_targets import teacher_width
from .latent_training import LatentTrainer
from .merge import MERGED, save_merged
from .objective import objective_of
from .parts import freeze, set_learning_rates
from .recipe import Recipe
from .redrawing import redrawn_rows
from .rollouts import align_with_vllm
from .rows import training_rows
from .run_files import write_log, write_record
from .sampling import ResamplingTrainer

Report = Callable[[str], None]

_TRL: dict[str, tuple[Any, Any]] = {
    "sft": (SFTConfig, SFTTrainer),
    "grpo": (GRPOConfig, GRPOTrainer),
    "latent": (SFTConfig, LatentTrainer),
    "curriculum": (SFTConfig, SFTTrainer),
    "answer-grpo": (GRPOConfig, ResamplingTrainer),
    "distill": (GRPOConfig, ResamplingTrainer),
}
_FIXED = ("lora", "processor", "split_capitals", "latents")  # a checkpoint fits no others


def run(recipe: Recipe, report: Report) -> None:
    """Train by a recipe, from the last checkpoint in its output folder if there is one."""
    if recipe.threads:
        torch.set_num_threads(recipe.threads)
    notes: list[str] = []
    rows = training_rows(recipe, notes.append)
    parts: dict[str, Any] = {}
    settings = {"output_dir": str(recipe.output), "report_to": "none", "disable_tqdm": True} | recipe.trainer
    config, trainer_class = _TRL[recipe.task]
    if recipe.task == "latent":
        settings.setdefault("activation_checkpointing", False)
    if config is GRPOConfig:
        parts["reward_funcs"], settings["reward_weights"] = objective_of(recipe)
    with _setting("trainer"):
        args = config(**settings)  # before the model, which FSDP and DeepSpeed load in shards
    report = report if args.process_index == 0 else lambda _: None
    if recipe.task == "curriculum":
        rows = in_stages(rows, recipe.review, args)
    drawn = redrawn_rows(rows, recipe) if recipe.redrawn else []
    notes += [f"{len(drawn)} problems have a figure, and are also drawn anew"] * bool(recipe.redrawn)
    parts["train_dataset"] = build_dataset(rows + drawn * recipe.redrawn, pictures=not recipe.text_only)
    if config is GRPOConfig and len(rows) < (needed := args.generation_batch_size // args.num_generations):
        raise InputError(f"a step takes {needed} problems, and there are only {len(rows)} to train on")

    start, checkpoint = _starting_model(recipe, report), _last_checkpoint(recipe)
    # Left to itself, the trainer would take one more step each time that a finished run is started.
    if checkpoint and _holds_model(recipe.output) and 0 < args.max_steps <= int(checkpoint.rpartition("-")[2]):
        report(f"{recipe.output} has had its {args.max_steps} steps: change --output to train afresh")
        if args.process_index == 0 and not (recipe.output / MERGED).exists():
            _merge(recipe, report)
        return
    source = checkpoint if checkpoint and recipe.task == "latent" else start
    model, processor = load_model(source, recipe.dtype, trainable=True, text_only=recipe.text_only, **recipe.processor)
    if recipe.split_capitals:
        split_capitals(processor if recipe.text_only else processor.tokenizer)
    if recipe.attention:
        with _setting("attention"):
            model.set_attn_implementation(recipe.attention)
    freeze(model, recipe.freeze)
    if recipe.lora is not None and not isinstance(model, PeftModel):  # an adapter goes on training as it is
        with _setting("lora"):
            parts["peft_config"] = LoraConfig(**recipe.lora)
    if recipe.task == "latent":
        set_seed(args.seed)  # so that runs which differ only in a loss start from the same weights
        model = _with_latents(model, source, recipe, parts.pop("peft_config", None))
        parts |= {"settings": recipe.latents, "cache": recipe.pictures_cache}
    elif load_latents(source, model):
        raise InputError(f"{source} has latents, which the task {recipe.task} would leave out")
    if trainer_class is ResamplingTrainer:
        parts["retries"] = recipe.retries
    if recipe.task == "distill" and recipe.teacher.weight:
        trainer_class = DistillingTrainer
        parts |= {"teacher": load_teacher(recipe, start, processor), "weight": recipe.teacher.weight}
    with _setting("trainer"):
        trainer = trainer_class(model, args=args, processing_class=processor, **parts)
    if getattr(args, "use_vllm", False) and not recipe.text_only:
        align_with_vllm(trainer.vllm_generation, processor, recipe.processor)
    set_learning_rates(trainer, recipe.learning_rates)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_Progress(recipe.output, report))
    if trainer.is_world_process_zero():
        write_record(recipe, start, [row.sample for row in rows])
    for note in notes:
        report(note)
    report(f"{recipe.task} of {checkpoint or start} on {len(rows)} problems, in {args.world_size} process(es)")
    trainer.train(resume_from_checkpoint=checkpoint)
    trainer.save_model()
    if trainer.is_world_process_zero():
        _merge(recipe, report)


def _merge(recipe: Recipe, report: Report) -> None:
    """A model that was trained whole is loadable as it is."""
    if recipe.merge and (recipe.output / "adapter_config.json").is_file():
        report(f"the merged model is in {save_merged(recipe.output, recipe.text_only)}")


def _starting_model(recipe: Recipe, report: Report) -> str:
    if recipe.start_from is None:
        return recipe.model
    if _holds_model(recipe.start_from):
        return str(recipe.start_from)
    report(f"{recipe.start_from} holds no finished model, so training starts from {recipe.model}")
    return recipe.model


def _holds_model(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("config.json", "adapter_config.json"))


def _last_checkpoint(recipe: Recipe) -> str | None:
    if not recipe.output.is_dir():
        return None
    checkpoint: str | None = get_last_checkpoint(str(recipe.output))  # type: ignore[no-untyped-call]
    before = read_record(recipe.output).get("recipe")
    if checkpoint and before and (before["task"], before["model"]) != (recipe.task, recipe.model):
        raise InputError(f"{recipe.output} holds another run, {before['task']} of {before['model']}: change --output")
    if checkpoint and before and (changed := [key for key in _FIXED if _stored(before, key) != getattr(recipe, key)]):
        raise InputError(f"{recipe.output} holds a run with other settings for {changed[0]}: change --output")
    return checkpoint


def _stored(settings: dict[str, Any], key: str) -> Any:
    """A setting of an earlier run. One that did not exist then has its default."""
    field: Any = Recipe.model_fields[key]
    return TypeAdapter(field.annotation).validate_python(settings.get(key, field.default))


def _with_latents(model: Any, source: str, recipe: Recipe, lora: LoraConfig | None) -> LatentModel:
    with _setting("lora"):
        model = get_peft_model(model, lora) if lora else model
    layout = Layout(**recipe.latents.model_dump(include=set(Layout.model_fields)))
    latent = load_latents(source, model) or LatentModel.around(model, layout, teacher_width())
    if latent.latents.layout != layout:
        raise InputError(f"latents: those of {source} are laid out otherwise: {latent.latents.layout}")
    return latent


@contextmanager
def _setting(key: str) -> Iterator[None]:
    """TRL and PEFT check their own settings, and name the packages that those need."""
    try:
        yield
    except (ImportError, OSError, TypeError, ValueError) as error:
        raise InputError(f"{key}: {quote(str(error), 300)}") from None


class _Progress(TrainerCallback):
    def __init__(self, output: Path, report: Report) -> None:
        self._output, self._report = output, report

    def on_log(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        if state.is_world_process_zero:
            write_log(self._output, state.log_history)
            last = state.log_history[-1]
            if shown := [f"{key} {last[key]:.4g}" for key in ("loss", "reward", "kl", "teacher_kl") if key in last]:
                self._report(f"step {state.global_step}/{state.max_steps}: {', '.join(shown)}")
