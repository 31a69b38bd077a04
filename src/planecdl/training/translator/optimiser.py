"""Muon, in a precision that can be chosen. PyTorch's own works in bfloat16, which many CPUs only emulate."""

from __future__ import annotations

from collections.abc import Iterable

import torch

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ITERATIONS = 4


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum of each matrix, which trains a new decoder in fewer steps than Adam.

    The matrices of one shape form a group, and are worked on as one stack.
    """

    def __init__(
        self, matrices: Iterable[torch.nn.Parameter], lr: float, weight_decay: float, dtype: torch.dtype
    ) -> None:
        self._dtype = dtype
        by_shape: dict[torch.Size, list[torch.nn.Parameter]] = {}
        for matrix in matrices:
            by_shape.setdefault(matrix.shape, []).append(matrix)
        super().__init__([{"params": alike} for alike in by_shape.values()], {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices = group["params"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            momentum.mul_(_MOMENTUM).add_(gradients)
            directions = _orthogonalise(gradients.add(momentum, alpha=_MOMENTUM).to(self._dtype)).float().contiguous()
            # This scale gives the update the size of Adam's, so that the two take like rates.
            scale = 0.2 * max(matrices[0].shape) ** 0.5
            torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_add_(matrices, list(directions), alpha=-group["lr"] * scale)


def _orthogonalise(x: torch.Tensor) -> torch.Tensor:
    if x.shape[1] > x.shape[2]:
        return _orthogonalise(x.mT).mT
    a, b, c = _NEWTON_SCHULZ
    x = x / (torch.linalg.matrix_norm(x, keepdim=True) + 1e-7)
    for _ in range(_ITERATIONS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
