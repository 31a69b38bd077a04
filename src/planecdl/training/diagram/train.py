"""Trains the diagram network and exports it as ONNX."""

from __future__ import annotations

import json
import logging
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import onnx
import torch

from ...errors import InputError
from ...files import blame
from ...formalgeo import split_ids
from ...interpreter.diagram import maps
from .canvas import load_font
from .figures import construct_figures
from .network import Block, Network, losses
from .recipe import Recipe
from .samples import Batches

_LOG_EVERY = 100


def train_reader(recipe: Recipe, max_steps: int | None, report: Callable[[str], None]) -> Path:
    """Train from the checkpoint in the output folder, if there is one, and return the ONNX file."""
    if recipe.data is None:
        raise InputError("give a FormalGeo7k folder with --data")
    ids = split_ids(recipe.data, "train")
    _check_fonts(recipe)
    torch.set_num_threads(recipe.threads)
    torch.manual_seed(recipe.seed)
    network = Network()
    optimisers = _optimisers(network, recipe)
    checkpoint = Checkpoint(recipe, [network, *optimisers])
    first, last = checkpoint.restore(), min(recipe.steps, max_steps or recipe.steps)

    figures = construct_figures(recipe.data, ids)
    report(f"{len(figures)} figures from {len(ids)} problems; from step {first} to {last}")
    loader = torch.utils.data.DataLoader(
        Batches(figures, recipe), batch_size=None, sampler=range(first, last), num_workers=recipe.workers
    )
    totals: Counter[str] = Counter()
    for step, batch in enumerate(loader, first + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe.bfloat16):
            fine, coarse = network(batch["pixels"])
        parts = losses(fine, coarse, batch)
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.learning_rate * _schedule(step / recipe.steps)
            optimiser.step()
            optimiser.zero_grad()
        totals.update({"steps": 1} | {name: part.item() for name, part in parts.items()})
        if step % _LOG_EVERY == 0 or step == last:
            report(f"step {step}: " + ", ".join(f"{name} {totals[name] / totals['steps']:.3f}" for name in parts))
            totals.clear()
        if step % recipe.checkpoint_every == 0 or step == last:
            checkpoint.save(step)
    notes = {"recipe": checkpoint.settings, "steps": max(first, last), "train_ids": ids}
    return export(network, recipe.output / "reader.onnx", {key: json.dumps(value) for key, value in notes.items()})


def _schedule(progress: float) -> float:
    """A short warm-up, a plateau, and a long straight descent."""
    return min(progress / 0.005, 1.0, (1.001 - progress) / 0.7)


def _optimisers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    kernels = [block.weight for block in network.modules() if isinstance(block, Block)]
    rest = [p for p in network.parameters() if all(p is not kernel for kernel in kernels)]
    return [
        torch.optim.Muon(kernels, weight_decay=recipe.weight_decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0, fused=True),
    ]


def _check_fonts(recipe: Recipe) -> None:
    for name in (name for names in recipe.fonts.model_dump().values() for name in names):
        try:
            load_font(name, 20)
        except OSError:
            raise InputError(f"the font {name} is not installed; the recipe says which packages hold it") from None


class Checkpoint:
    """The state of a run, in its output folder."""

    def __init__(self, recipe: Recipe, parts: list[torch.nn.Module | torch.optim.Optimizer]) -> None:
        self.path, self.parts = recipe.output / "checkpoint.pt", parts
        self.settings = recipe.model_dump(exclude={"data", "output", "threads", "workers", "checkpoint_every"})
        with blame(recipe.output):
            recipe.output.mkdir(parents=True, exist_ok=True)

    def restore(self) -> int:
        """Load the saved state, and return how many steps it has taken."""
        if not self.path.exists():
            return 0
        saved = torch.load(self.path, weights_only=True)
        if saved["settings"] != self.settings:
            raise InputError(f"{self.path} was made with another recipe; choose another --output")
        for part, state in zip(self.parts, saved["states"], strict=True):
            part.load_state_dict(state)
        return int(saved["step"])

    def save(self, step: int) -> None:
        draft = self.path.with_suffix(".part")  # so that a kill in mid-write keeps the last checkpoint
        torch.save({"step": step, "settings": self.settings, "states": [p.state_dict() for p in self.parts]}, draft)
        draft.replace(self.path)


def export(network: Network, path: Path, notes: dict[str, str]) -> Path:
    """Write the network as one ONNX file that takes a picture of any size on the grid."""
    rows, columns = (maps.GRID * torch.export.Dim(name, min=2, max=256) for name in ("rows", "columns"))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 4 * maps.GRID, 6 * maps.GRID, 3, dtype=torch.uint8),),
            input_names=["pixels"],
            output_names=["fine", "coarse"],
            dynamic_shapes=({1: rows, 2: columns},),
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]  # the exporter's notes hold this machine's paths
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, path)
    return path
