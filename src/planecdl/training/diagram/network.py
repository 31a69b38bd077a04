"""The diagram network: a small U-Net that takes a picture of any size."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...interpreter.diagram import maps
from .samples import IGNORE, Batch


class Block(nn.Module):
    """Convolution, normalisation and ReLU, with a shortcut where the shape stays the same."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        # Kept as a matrix, which is what the Muon optimiser takes.
        self.weight = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(outputs, size * size * inputs), a=2))
        self.norm = nn.BatchNorm2d(outputs)
        self.shape, self.stride = (outputs, size, size, inputs), stride
        self.shortcut = inputs == outputs and stride == 1

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        y = self.norm(functional.conv2d(x, kernel, stride=self.stride, padding=(self.shape[1] - 1) // 2))
        return functional.relu(y + x if self.shortcut else y, inplace=True)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down2 = Block(3, 16, stride=2, size=4)
        self.down4 = nn.Sequential(Block(16, 48, stride=2, size=4), Block(48, 48))
        self.down8 = nn.Sequential(Block(48, 96, stride=2), Block(96, 96))
        self.down16 = nn.Sequential(Block(96, 128, stride=2), Block(128, 128), Block(128, 128))
        self.from16, self.up8 = Block(128, 96, size=1), Block(96, 96)
        self.from8, self.from4, self.up4 = Block(96, 64, size=1), Block(48, 64, size=1), Block(64, 64)
        self.to2, self.up2 = Block(64, 16, size=1), Block(16, 16)
        # The fine maps are a blur-free guess from the coarse level, plus a correction from the fine one.
        self.guess = nn.Conv2d(64, maps.FINE_CHANNELS * 4, 1)
        self.fine = nn.Conv2d(16, maps.FINE_CHANNELS, 1)
        self.coarse = nn.Sequential(Block(64, 96, size=1), last := nn.Conv2d(96, maps.COARSE_CHANNELS, 1))
        with torch.no_grad():
            assert self.fine.bias is not None and last.bias is not None
            self.fine.bias.fill_(-4)
            last.bias[maps.LETTER_HERE] = -4

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, height, width, RGB) bytes to the two maps, as logits."""
        at2 = self.down2(1 - pixels.permute(0, 3, 1, 2).float() / 255)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        at8 = self.up8(at8 + _doubled(self.from16(self.down16(at8))))
        at4 = self.up4(self.from4(at4) + _doubled(self.from8(at8)))
        at2 = self.up2(at2 + _doubled(self.to2(at4)))
        return self.fine(at2) + functional.pixel_shuffle(self.guess(at4), 2), self.coarse(at4)


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)


def losses(fine: Tensor, coarse: Tensor, batch: Batch) -> dict[str, Tensor]:
    """Each part of the loss, weighted. The maps are mostly empty, so their weights are large."""
    cross_entropy = functional.binary_cross_entropy_with_logits
    strokes = cross_entropy(fine.float(), batch["fine"], reduction="none").mean((0, 2, 3))
    lettered = batch["letter"] != IGNORE
    cells = coarse.permute(0, 2, 3, 1)[lettered].float()
    count = max(len(cells), 1)
    return {
        "points": 120 * strokes[maps.POINT],
        "lines": 20 * strokes[maps.LINE],
        "circles": 15 * strokes[maps.CIRCLE],
        "letters": 40 * cross_entropy(coarse[:, maps.LETTER_HERE].float(), batch["here"]),
        "which": functional.cross_entropy(cells[:, maps.WHICH_LETTER], batch["letter"][lettered], reduction="sum")
        / count,
        "suffix": functional.cross_entropy(cells[:, maps.WHICH_SUFFIX], batch["suffix"][lettered], reduction="sum")
        / count
        / 2,
        "offset": (cells[:, maps.OFFSET] - batch["offset"][lettered]).abs().sum() / count / 2,
    }
