"""The losses of the detector and the recogniser."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from ...interpreter.diagram import channels, recogniser
from . import heatmaps
from .samples import Batch


def page_losses(outputs: tuple[Tensor, ...], batch: Batch) -> dict[str, Tensor]:
    """Each part of the loss, weighted. The maps are mostly empty, so their weights are large."""
    fine, coarse, labels = (output.float() for output in outputs)
    classes, measures = batch["classes"].long(), batch["measures"].float()
    dots, shades, letters, signed = batch["known"].float().T
    strokes = _heat(fine, batch["fine"])
    here = _heat(torch.cat([coarse[:, :1], labels[:, channels.LABEL_HERE]], 1), batch["here"])
    lettered, marked = (classes[:, part] != heatmaps.IGNORE for part in (heatmaps.LETTER, heatmaps.STROKES))
    return {
        "points": 180 * strokes[:, channels.POINT].mean(),
        "lines": 30 * strokes[:, channels.LINE].mean(),
        "circles": 22 * strokes[:, channels.CIRCLE].mean(),
        "areas": (90 * strokes[:, channels.DOT] * dots + 2 * strokes[:, channels.SHADE] * shades).mean(),
        "letters": 60 * (here[:, 0] * letters).mean(),
        "texts": 70 * (here[:, 1] * signed).mean(),
        "marks": 170 * (here[:, 2:].sum(1) * signed).mean(),
        "which": _choice(coarse[:, channels.WHICH_LETTER], classes[:, heatmaps.LETTER]),
        "suffix": _choice(coarse[:, channels.WHICH_SUFFIX], classes[:, heatmaps.SUFFIX]),
        "offset": _error(coarse[:, channels.OFFSET], measures[:, heatmaps.OFFSET], lettered) / 2,
        "box": _error(labels[:, channels.BOX], measures[:, heatmaps.BOX], marked),
        "tip": _error(
            labels[:, channels.TIP], measures[:, heatmaps.TIP], classes[:, heatmaps.PLACING] == channels.LEADER
        )
        / 8,
        "placing": _choice(labels[:, channels.PLACING], classes[:, heatmaps.PLACING]) / 2,
        "strokes": _choice(labels[:, channels.STROKES], classes[:, heatmaps.STROKES]),
        "role": _choice(labels[:, channels.ROLE], classes[:, heatmaps.ROLE]) / 2,
    }


def text_loss(columns: Tensor, characters: Tensor, widths: Tensor) -> Tensor:
    """`characters` and `widths` are on the CPU, where CTC wants its lengths."""
    used, lengths = widths * columns.shape[1] // recogniser.WIDTH, (characters > 0).sum(1)
    characters = characters.to(columns.device, non_blocking=True)
    total = functional.ctc_loss(columns.transpose(0, 1), characters, used, lengths, reduction="sum", zero_infinity=True)
    return total / len(columns)


def _heat(logits: Tensor, target: Tensor) -> Tensor:
    """For each picture and channel."""
    return functional.binary_cross_entropy_with_logits(logits, target / 255, reduction="none").mean((2, 3))


def _choice(logits: Tensor, classes: Tensor) -> Tensor:
    known = classes != heatmaps.IGNORE
    chosen = logits.log_softmax(1).gather(1, classes.clamp(min=0)[:, None])[:, 0]
    return -(chosen * known).sum() / known.sum().clamp(min=1)


def _error(predicted: Tensor, target: Tensor, known: Tensor) -> Tensor:
    return ((predicted - target).abs().sum(1) * known).sum() / known.sum().clamp(min=1)
