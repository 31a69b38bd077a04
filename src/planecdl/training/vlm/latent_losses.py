"""GeoLatent's losses and measures. The paper's text lacks its equations: docs/latents.md gives the forms chosen here.

`teacher` holds a batch of unit features as (batch, cells, width), and `states` the GEO set's as (batch, states, width).
"""

from __future__ import annotations

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

TEMPERATURE = 0.07  # the paper's
BALANCE = 0.05  # the paper's
_SMOOTH_WITHIN = 0.1  # a twentieth of the picture's side
_TINY = 1e-8


class CommonResidual(NamedTuple):
    """The three terms of CR-GEO, each a mean over the batch."""

    common: Tensor
    match: Tensor
    specialisation: Tensor


def position_loss(predicted: Tensor, wanted: Tensor) -> Tensor:
    """Smooth-L1, over the points whose position is known. The others are NaN."""
    known = ~wanted.isnan()
    total = functional.smooth_l1_loss(predicted[known], wanted[known], beta=_SMOOTH_WITHIN, reduction="sum")
    return total / known.sum().clamp(min=1)


def direction_loss(predicted: Tensor, wanted: Tensor) -> Tensor:
    """One less the cosine, over the segments whose direction is known."""
    known = ~wanted.isnan().any(-1)
    return (1 - (predicted[known] * wanted[known]).sum(-1)).sum() / known.sum().clamp(min=1)


def coverage_loss(states: Tensor, teacher: Tensor) -> Tensor:
    """Each teacher feature should be near some state, and the states equally used. Identical states meet the latter."""
    scores, log_count = teacher @ states.mT / TEMPERATURE, math.log(states.shape[1])
    coverage = 1 - TEMPERATURE * (scores.logsumexp(-1) - log_count).mean()
    return coverage + BALANCE * (log_count - _entropy(scores.softmax(-1).mean(1))).mean()


def common_residual_loss(states: Tensor, teacher: Tensor) -> CommonResidual:
    """CR-GEO: the set's mean takes the teacher's common direction, and separate states take what is left."""
    common = common_direction(teacher)
    left = residuals(teacher, common)
    weights = functional.normalize(left.norm(dim=-1), p=1, dim=-1)
    cosines = functional.normalize(left, dim=-1) @ functional.normalize(residuals(states, common), dim=-1).mT
    assignments = (cosines / TEMPERATURE).softmax(-1)
    use = (weights[..., None] * assignments).sum(1)
    information = (_entropy(use) - (weights * _entropy(assignments)).sum(1)) / math.log(states.shape[1])
    return CommonResidual(
        1 - (common * common_direction(states)).sum(-1).mean(),
        (weights * (assignments.detach() * (1 - cosines)).sum(-1)).sum(1).mean(),
        1 - information.mean(),
    )


def common_direction(features: Tensor) -> Tensor:
    return functional.normalize(features.mean(1, keepdim=True), dim=-1)


def residuals(features: Tensor, common: Tensor) -> Tensor:
    return features - (features * common).sum(-1, keepdim=True) * common


def effective_rank(features: Tensor) -> Tensor:
    """Roy and Vetterli's, for each set of a batch: 1 where all are the same, and their number where orthonormal."""
    return _entropy(functional.normalize(torch.linalg.svdvals(features), p=1, dim=-1)).exp()


def _entropy(shares: Tensor) -> Tensor:
    return -(shares * (shares + _TINY).log()).sum(-1)
