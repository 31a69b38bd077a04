"""GeoLatent's routed training: joint, then the bottleneck, then recovery, as one run of transformers' trainer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR
from transformers import Trainer, TrainerCallback, TrainerState

from ...interpreter.model.latents import Geometry, LatentModel
from ...interpreter.model.local import chat_for, encode_prompts
from ...llm.completions import prompt_for
from .latent_losses import common_residual_loss, coverage_loss, direction_loss, position_loss
from .latent_targets import targets_for
from .recipe import STAGES, LatentSettings


@dataclass(frozen=True)
class LatentCollator:
    """From rows with a `question`, an `image` and the `gold` completion to the arguments of `LatentObjective`."""

    processor: Any
    settings: LatentSettings
    cache: Path

    def __call__(self, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
        pictures, questions = [row["image"] for row in rows], [row["question"] for row in rows]
        replies = self.processor.tokenizer(
            [self._reply(row["gold"]) for row in rows],
            add_special_tokens=False,
            padding=True,
            padding_side="right",
            return_tensors="pt",
        )
        return {
            "inputs": dict(encode_prompts(self.processor, pictures, list(map(prompt_for, questions)), self.settings)),
            "reply": replies["input_ids"],
            "in_reply": replies["attention_mask"].bool(),
            "targets": targets_for(pictures, questions, self.settings, self.cache)._asdict(),
        }

    def _reply(self, completion: str) -> str:
        """A completion with what the chat template puts round it, as in SFT."""
        asked = chat_for(None, "")
        answered = [*asked, {"role": "assistant", "content": [{"type": "text", "text": completion}]}]
        before = self.processor.apply_chat_template(asked, add_generation_prompt=True, tokenize=False)
        return str(self.processor.apply_chat_template(answered, tokenize=False))[len(before) :]


class LatentObjective(nn.Module):
    """A model together with its losses, so that one call covers every weight, as data parallelism needs."""

    def __init__(self, model: LatentModel, settings: LatentSettings) -> None:
        super().__init__()
        self.latent_model, self.settings = model, settings

    def forward(
        self, inputs: dict[str, Tensor], reply: Tensor, in_reply: Tensor, targets: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        """The unweighted losses, by the names of their weights."""
        (hidden, held), wanted = self.latent_model(inputs, reply), Geometry(**targets)
        text = functional.cross_entropy(self.latent_model.logits(hidden[in_reply]), reply[in_reply])
        with torch.autocast(hidden.device.type, enabled=False):  # cosines over a low temperature need float32
            if self.settings.geo_loss == "coverage":
                geo = coverage_loss(held.features, wanted.features)
            else:
                geo = torch.stack(common_residual_loss(held.features, wanted.features)).sum()
        return {
            "text": text,
            "position": position_loss(held.positions, wanted.positions),
            "direction": direction_loss(held.directions, wanted.directions),
            "geo": geo,
        }


class LatentTrainer(Trainer):
    """Leaves the model as it is after each of the first two stages in `after-joint` and `after-bottleneck`."""

    def __init__(self, model: LatentModel, settings: LatentSettings, cache: Path, **parts: Any) -> None:
        if parts["args"].activation_checkpointing:
            raise ValueError("activation_checkpointing turns off the cache that the passes of the latents share")
        parts["args"].remove_unused_columns = False
        collator = LatentCollator(parts["processing_class"], settings, cache)
        super().__init__(LatentObjective(model, settings), data_collator=collator, **parts)
        if self.is_deepspeed_enabled or self.is_fsdp_enabled:
            raise ValueError("the task latent takes plain data parallelism, and neither DeepSpeed nor FSDP")
        self._model, self._settings, self._processor = model, settings, collator.processor
        self._losses: dict[str, list[Tensor]] = defaultdict(list)
        self.add_callback(_StageEnds(self))

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        stage = self._settings.stage_at(self.state.global_step, self.state.max_steps)
        self._model.blocked = {"picture"} if stage == "bottleneck" else set()
        losses = model(**inputs)
        for name, loss in losses.items():
            self._losses[f"{name}_loss"].append(loss.detach().mean())
        return sum(weight * losses[name] for name, weight in self._settings.weights)

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        """The recipe's schedule, which runs over all three stages, and is lowered in the bottleneck."""
        schedule: Any = super().create_scheduler(num_training_steps, optimizer)
        settings, base = self._settings, schedule.lr_lambdas[0]

        def rate(step: int) -> float:
            lowered = settings.stage_at(step, num_training_steps) == "bottleneck"
            return float(base(step) * (settings.bottleneck_rate if lowered else 1))

        self.lr_scheduler = LambdaLR(schedule.optimizer, rate)
        return self.lr_scheduler

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        means = {name: float(torch.stack(losses).mean()) for name, losses in self._losses.items()}
        self._losses.clear()
        super().log(logs | means, start_time)

    def save_stage(self) -> None:
        """Save the model if the step just taken was the last of a stage."""
        done, steps = self.state.global_step, self.state.max_steps
        stage = self._settings.stage_at(done - 1, steps)
        if stage != STAGES[-1] and stage != self._settings.stage_at(done, steps):
            self.save_model(str(Path(str(self.args.output_dir), f"after-{stage}")))

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        if self.args.should_save:
            self._model.save(folder := Path(output_dir or str(self.args.output_dir)))
            self._processor.save_pretrained(folder)

    def _load_from_checkpoint(self, resume_from_checkpoint: str, model: Any = None) -> None:
        """A run that goes on has loaded its model from the checkpoint already."""


class _StageEnds(TrainerCallback):
    def __init__(self, trainer: LatentTrainer) -> None:
        self._trainer = trainer

    def on_step_end(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        self._trainer.save_stage()
