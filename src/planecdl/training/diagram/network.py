"""The detector, a small U-Net that takes a picture of any size, and the text recogniser."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...interpreter.diagram import channels, recogniser


class Block(nn.Module):
    """Convolution, normalisation and ReLU, with a shortcut where the shape stays the same.

    `rows` makes the kernel that high, with no padding above or below.
    """

    def __init__(self, inputs: int, outputs: int, stride: int | tuple[int, int] = 1, size: int = 3, rows: int = 0):
        super().__init__()
        # Kept as a matrix, which is what the Muon optimiser takes.
        self.weight = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(outputs, (rows or size) * size * inputs), a=2))
        self.norm = nn.BatchNorm2d(outputs)
        self.shape, self.stride = (outputs, rows or size, size, inputs), stride
        self.padding = (0 if rows else (size - 1) // 2, (size - 1) // 2)
        self.shortcut = inputs == outputs and stride == 1

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        y = self.norm(functional.conv2d(x, kernel, stride=self.stride, padding=self.padding))
        return functional.relu(y + x if self.shortcut else y, inplace=True)


def _ink(pixels: Tensor) -> Tensor:
    """From (batch, height, width, RGB) bytes to channels in which the paper is 0, as the padding is."""
    return 1 - pixels.permute(0, 3, 1, 2).float() / 255


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)


class PageNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down2 = Block(3, 32, stride=2, size=4)
        self.down4 = nn.Sequential(Block(32, 64, stride=2, size=4), Block(64, 64))
        self.down8 = nn.Sequential(Block(64, 112, stride=2), Block(112, 112))
        self.down16 = nn.Sequential(Block(112, 160, stride=2), *(Block(160, 160) for _ in range(4)))
        self.from16, self.up8 = Block(160, 112, size=1), Block(112, 112)
        self.from8, self.from4, self.up4 = Block(112, 80, size=1), Block(64, 80, size=1), Block(80, 80)
        self.to2, self.from2, self.up2 = Block(80, 16, size=1), Block(32, 16, size=1), Block(16, 16)
        # The fine maps are a blur-free guess from the coarse level, plus a correction from the fine one.
        self.guess = nn.Conv2d(80, channels.FINE_CHANNELS * 4, 1)
        self.fine = nn.Conv2d(16, channels.FINE_CHANNELS, 1)
        self.coarse = nn.Sequential(Block(80, 112, size=1), letters := nn.Conv2d(112, channels.COARSE_CHANNELS, 1))
        # Checkpoints hold the head for labels under this name.
        self.signs = nn.Sequential(Block(80, 112, size=1), labels := nn.Conv2d(112, channels.LABEL_CHANNELS, 1))
        with torch.no_grad():
            assert self.fine.bias is not None and letters.bias is not None and labels.bias is not None
            self.fine.bias.fill_(-4)
            letters.bias[channels.LETTER_HERE] = -4
            labels.bias[channels.LABEL_HERE] = -5

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The three maps, as logits."""
        at2 = self.down2(_ink(pixels))
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        at8 = self.up8(at8 + _doubled(self.from16(self.down16(at8))))
        at4 = self.up4(self.from4(at4) + _doubled(self.from8(at8)))
        at2 = self.up2(self.from2(at2) + _doubled(self.to2(at4)))
        return self.fine(at2) + functional.pixel_shuffle(self.guess(at4), 2), self.coarse(at4), self.signs(at4)


class TextNetwork(nn.Sequential):
    """Gives each column of a strip the log-probabilities of the characters, as CTC wants them."""

    def __init__(self) -> None:
        flat = [Block(3, 32, 2, size=4), Block(32, 64, 2, size=4), Block(64, 64), Block(64, 96, (2, 1)), Block(96, 96)]
        # A stacked fraction is spelt over more columns than it fills, so each column must see far to both sides.
        columns = [Block(96, 160, size=1, rows=4), *(Block(160, 160, size=5, rows=1) for _ in range(3))]
        super().__init__(*flat, *columns, nn.Conv2d(160, len(recogniser.ALPHABET), 1))

    def forward(self, strips: Tensor, widths: Tensor | None = None) -> Tensor:
        """With `widths`, each strip gives what it would if it were cut to its own width."""
        columns = _ink(strips)
        for layer in self:
            if widths is not None:
                lefts = torch.arange(0, strips.shape[2], strips.shape[2] // columns.shape[3], device=strips.device)
                columns = columns * (lefts < widths[:, None, None, None])
            columns = layer(columns)
        return columns[:, :, 0].transpose(1, 2).float().log_softmax(2)
