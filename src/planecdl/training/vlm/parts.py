"""What a recipe says of a model's parts, which it names as the model's code does, such as `vision_model`."""

from __future__ import annotations

from typing import Any

import torch

from ...errors import InputError, quote


def freeze(model: torch.nn.Module, names: list[str]) -> None:
    """Keep the own weights of some parts as they are."""
    for name in names:
        for weight in _weights_of(model, name, "freeze"):
            weight.requires_grad_(False)


def set_learning_rates(trainer: Any, rates: dict[str, float]) -> None:
    """Move the weights of some parts into groups of their own in the optimiser."""
    for name, rate in rates.items():
        chosen, optimiser = set(_weights_of(trainer.model, name, "learning_rates")), trainer.create_optimizer()
        for group in list(optimiser.param_groups):
            moved = [weight for weight in group["params"] if weight in chosen]
            group["params"] = [weight for weight in group["params"] if weight not in chosen]
            optimiser.add_param_group(group | {"params": moved, "lr": rate})


def _weights_of(model: torch.nn.Module, name: str, key: str) -> list[torch.nn.Parameter]:
    """The weights of every part of a model that has this name."""
    modules = [module for path, module in model.named_modules() if path.rpartition(".")[2] == name]
    if not modules:
        raise InputError(f"{key}: the model has no part named {quote(name)}")
    return [weight for module in modules for weight in module.parameters()]
