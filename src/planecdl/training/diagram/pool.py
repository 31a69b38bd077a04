"""The latest training samples, kept on the device. Drawing is slower than a GPU learns, so each is used again."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from .recipe import Recipe
from .samples import Batch

_ON_CPU = ("characters", "widths")  # CTC reads its lengths there
_DEGRADED = 0.35  # the share of pictures that get each kind of wear


class SamplePool:
    """Holds the fresh samples of the last `pool_steps` steps. What it gives for a step depends on those alone."""

    def __init__(self, recipe: Recipe, device: str) -> None:
        self._recipe, self._device = recipe, device
        self._parts: Batch = {}

    def add(self, step: int, fresh: Batch) -> None:
        """Put a step's samples in place of the oldest."""
        slots = self._recipe.pool_steps
        for name, part in fresh.items():
            if name not in self._parts:
                self._parts[name] = part.new_empty(
                    (slots, *part.shape), device="cpu" if name in _ON_CPU else self._device
                )
            self._parts[name][step % slots].copy_(part, non_blocking=True)

    def batch(self, step: int) -> Batch:
        """The samples of a step that has just been added, and older ones to fill the batch, each degraded anew."""
        torch.manual_seed(self._recipe.seed * 2**32 + step)
        slots, batch = self._recipe.pool_steps, {}
        chosen = torch.randint(min(step + 1, slots), (self._recipe.reuse - 1, max(map(_fresh, self._parts.values()))))
        chosen = functional.pad(chosen, (0, 0, 1, 0), value=step % slots)
        on_device = chosen.pin_memory().to(self._device, non_blocking=True) if self._device == "cuda" else chosen
        for name, part in self._parts.items():
            rows = (chosen if name in _ON_CPU else on_device)[:, : _fresh(part)]
            batch[name] = part[rows, torch.arange(_fresh(part), device=part.device)].flatten(0, 1)
        return batch | {name: degraded(batch[name]) for name in ("pixels", "strips")}


def _fresh(part: Tensor) -> int:
    return part.shape[1]


def degraded(pixels: Tensor) -> Tensor:
    """Vary the colour, strength and sharpness of (batch, height, width, RGB) pictures, and add shadows and noise."""

    def amount(low: float, high: float, share: float = _DEGRADED) -> Tensor:
        chance, size = torch.rand(2, len(pixels), 1, 1, 1, device=pixels.device)
        return torch.mul(low + (high - low) * size, chance < share)

    ink = 255 - pixels.permute(0, 3, 1, 2).float()
    ink = ink.lerp(ink.mean(1, keepdim=True), amount(0.3, 2, 0.15).clamp(max=1))
    ink = ink.lerp(functional.avg_pool2d(ink, 3, 1, 1), amount(-0.5, 0.6)) * (1 + amount(-0.35, 0.35))
    shadows = functional.interpolate(torch.rand_like(ink[:, :1, :4, :4]) ** 2, ink.shape[2:], mode="bilinear")
    ink = ink + shadows * amount(0, 45, 0.08) + torch.randn_like(ink[:, :1]) * amount(0, 7, 0.15)
    levels: Tensor = 255 - ink.clamp(0, 255)
    return levels.permute(0, 2, 3, 1).contiguous()
