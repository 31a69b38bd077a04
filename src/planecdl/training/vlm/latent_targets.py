"""What the latents are taught about a picture. The diagram network is the frozen teacher, and places the letters."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
import torch
from PIL import Image
from safetensors.torch import load, save
from torch import Tensor
from torch.nn import functional

from ...errors import NoDiagramError
from ...interpreter.diagram.channels import LETTERS
from ...interpreter.diagram.detector import Detector
from ...interpreter.diagram.models import SHIPPED
from ...interpreter.diagram.picture import load_picture, page_side
from ...interpreter.model.latent_layout import Layout
from ...interpreter.model.latents import Geometry
from ...runtime.files import blame, write_file

_POOLS = (1, 2, 4)  # cells to a side, as in the paper
_TEACHER_SIDE = 192
_SURE_LETTER = 0.5  # the least chance that a letter is there, and that it is this one
_SNAP = 14  # a letter's point is the nearest found within so many pixels of where the letter points


class Seen(NamedTuple):
    """Where each capital's point lies, or NaN; and the teacher's pooled features, of length 1."""

    positions: Tensor
    features: Tensor


def targets_for(pictures: Sequence[Image.Image], questions: Sequence[str], layout: Layout, folder: Path) -> Geometry:
    """The targets of a batch, with NaN where there is none. What is seen in each picture is kept in `folder`."""
    rows = []
    for picture, question in zip(pictures, questions, strict=True):
        seen, (points, segments) = cached_look(picture, folder), layout.subjects(question)
        at, nowhere = dict(zip(LETTERS, seen.positions, strict=True)), torch.full((2,), math.nan)
        steps = torch.stack([at.get(end, nowhere) - at.get(start, nowhere) for start, end in map(tuple, segments)])
        directions = steps / steps.norm(dim=-1, keepdim=True)
        rows.append((torch.stack([at.get(point, nowhere) for point in points]), directions, seen.features))
    return Geometry(*map(torch.stack, map(list, zip(*rows, strict=True))))


def cached_look(picture: Image.Image, folder: Path) -> Seen:
    """A file is named for the picture and the network, so that neither can change unnoticed."""
    name = hashlib.sha256(_network_digest() + str(picture.size).encode() + picture.tobytes()).hexdigest()[:32]
    with blame(path := folder / name):
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_file(path, save({"positions": _positions(picture).half(), "features": _features(picture).half()}))
        return Seen(**{key: tensor.float() for key, tensor in load(path.read_bytes()).items()})


def teacher_width() -> int:
    return _features(Image.new("RGB", (1, 1))).shape[1]


def _positions(picture: Image.Image) -> Tensor:
    """A stamped letter overrides a printed one, and a clear one a faint one."""
    positions = torch.full((len(LETTERS), 2), math.nan)
    with suppress(NoDiagramError):
        cropped = load_picture(picture)
        page = cropped.page(page_side(cropped.side))
        found = _detector()(page.pixels)
        for i in np.lexsort((found.letter_scores, found.stamped)):
            gaps, logps = np.abs(found.points - found.targets[i]), found.letter_logps[i]
            if min(found.letter_scores[i], math.exp(logps.max())) > _SURE_LETTER and gaps.min(initial=_SNAP) < _SNAP:
                z = complex(found.points[gaps.argmin()] * page.scale + page.shift)
                positions[logps.argmax()] = 2 * torch.tensor([z.real / picture.width, z.imag / picture.height]) - 1
    return positions


def _features(picture: Image.Image) -> Tensor:
    pixels = np.asarray(picture.resize((_TEACHER_SIDE, _TEACHER_SIDE), Image.Resampling.BICUBIC))
    maps = torch.from_numpy(_teacher().run(None, {"pixels": pixels[None]})[0][0])
    cells = torch.cat([functional.adaptive_avg_pool2d(maps, side).flatten(1) for side in _POOLS], 1)
    return functional.normalize(cells.T, dim=-1).contiguous()


@cache
def _teacher() -> onnxruntime.InferenceSession:
    """The diagram network up to the last layer that all its outputs are computed from."""
    model = onnx.load(SHIPPED)
    makers = {name: node for node in model.graph.node for name in node.output}

    @cache
    def sources(name: str) -> frozenset[str]:
        return frozenset({name}).union(*map(sources, makers[name].input if name in makers else ()))

    shared = frozenset.intersection(*(sources(output.name) for output in model.graph.output))
    last = max(shared, key=lambda name: len(sources(name)))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    trunk = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(model)).extract_model(["pixels"], [last])
    return onnxruntime.InferenceSession(trunk.SerializeToString(), options, ["CPUExecutionProvider"])


@cache
def _detector() -> Detector:
    return Detector(SHIPPED)


@cache
def _network_digest() -> bytes:
    return hashlib.sha256(SHIPPED.read_bytes()).digest()
