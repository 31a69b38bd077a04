"""Trains the reader's networks, on a GPU where there is one."""

from __future__ import annotations

import json
import math
import multiprocessing
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch

from ...data.splits import training_ids
from ...errors import InputError
from ...generation.rendering.typeset import load_font
from ...interpreter.diagram.models import ASSIGNMENT_FILE, PAGE_OUTPUTS, TEXT_FILE, open_model
from ...runtime.files import blame
from .assignment import train_assignment
from .corpus import GEOMETRY3K, Corpus
from .export import export_assignment, export_page, export_text
from .gather import gather
from .losses import page_losses, text_loss
from .network import Block, PageNetwork, TextNetwork
from .pool import SamplePool
from .recipe import Recipe
from .samples import Batch, Batches
from .warm_start import load_weights

_LOG_EVERY, _PREFETCH = 100, 4
_CALIBRATION = 64  # pictures, from which the ranges of the 8-bit activations are taken
Report = Callable[[str], None]


def train_reader(recipe: Recipe, max_steps: int | None, report: Report) -> Path:
    """Train from the checkpoint in the output folder, if there is one, and return the detector's file."""
    if recipe.data is None:
        raise InputError("give a FormalGeo7k folder with --data")
    ids = training_ids(recipe.data)
    _check_fonts(recipe)
    if recipe.geometry3k is None and (beside := recipe.data.resolve().with_name("geometry3k")).is_dir():
        recipe = recipe.model_copy(update={"geometry3k": beside})
    if recipe.geometry3k_share and recipe.geometry3k is None:
        report("there is no geometry3k folder beside the data or in the recipe, so drawings take its share")
    torch.set_num_threads(recipe.threads)
    run = Run(recipe)
    corpus = gather(recipe, ids, report)
    if not recipe.workers:
        report(_make_assignment(corpus, recipe))
        return _make_others(run, corpus, ids, max_steps, report)
    # The assignment network sees no pixels, so it learns meanwhile, on a core of its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assigning = executor.submit(_make_assignment, corpus, recipe)
        path = _make_others(run, corpus, ids, max_steps, report)
        report(assigning.result())
    return path


def _make_others(run: Run, corpus: Corpus, ids: list[int], max_steps: int | None, report: Report) -> Path:
    """Train and write the detector and the recogniser, and return the detector's file."""
    recipe, real = run.recipe, [picture.id for picture in corpus.real.get(GEOMETRY3K, [])]
    count = min(4 * recipe.batch_size, _CALIBRATION)
    typical = Batches(corpus, recipe.model_copy(update={"batch_size": count, "reuse": 1}))[-1]
    if recipe.start_from and not run.step:
        load_weights(run.page, recipe.start, typical["pixels"].to(run.device))
        load_weights(run.text, recipe.start.with_name(TEXT_FILE), typical["strips"].to(run.device))
    run.train(corpus, max_steps, report)
    notes = {"recipe": run.checkpoint.settings, "steps": run.step, "train_ids": ids, "geometry3k_ids": real}
    if recipe.start_from:  # what the networks saw before stays seen
        earlier = open_model(recipe.start, PAGE_OUTPUTS).get_modelmeta().custom_metadata_map
        for key, own in (("train_ids", ids), ("geometry3k_ids", real)):
            notes[key] = sorted({*own, *json.loads(earlier.get(key, "[]"))})
    export_text(run.text, recipe.output, typical["strips"])
    return export_page(run.page, recipe.output, typical["pixels"], {k: json.dumps(v) for k, v in notes.items()})


def _make_assignment(corpus: Corpus, recipe: Recipe) -> str:
    """Train and write the assignment network, and return a line about it."""
    if not recipe.ties_steps:
        with blame(kept := recipe.start.with_name(ASSIGNMENT_FILE)):
            shutil.copy(kept, recipe.output)
        return "assignment: kept as it was"
    torch.set_num_threads(recipe.threads)
    network, summary = train_assignment(corpus, recipe)
    export_assignment(network, recipe.output)
    return summary


class Run:
    """The detector and the recogniser learn together, since both feed on the same drawings."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.device = recipe, "cuda" if torch.cuda.is_available() else "cpu"
        torch.manual_seed(recipe.seed)
        torch.backends.cudnn.benchmark = True
        self.page, self.text = PageNetwork(), TextNetwork()
        both = torch.nn.ModuleDict({"page": self.page, "text": self.text}).to(self.device)
        self.optimisers = _optimisers(both, recipe)
        self.checkpoint = Checkpoint(recipe, [both, *self.optimisers])
        self.step, self.seconds = self.checkpoint.restore()

    @property
    def progress(self) -> float:
        """From 0 to 1: by the steps, or by the clock where the recipe has one and it is further on."""
        return min(max(self.step / self.recipe.steps, self.seconds / 60 / (self.recipe.minutes or math.inf)), 1)

    def train(self, corpus: Corpus, max_steps: int | None, report: Report) -> None:
        recipe, recent, pool = self.recipe, [], SamplePool(self.recipe, self.device)
        last, started = min(recipe.steps, max_steps or recipe.steps), time.monotonic() - self.seconds
        report(f"from step {self.step} to {last}, on the {'GPU' if self.device == 'cuda' else 'CPU'}")
        if self.step >= last or self.progress == 1:
            return
        steps = range(max(self.step - recipe.pool_steps + 1, 0), last)  # a resumed run first fills its pool again
        loader = torch.utils.data.DataLoader(
            Batches(corpus, recipe),
            batch_size=None,
            sampler=steps,
            num_workers=recipe.workers,
            prefetch_factor=_PREFETCH if recipe.workers else None,
            pin_memory=self.device == "cuda",
        )
        for step, fresh in zip(steps, loader, strict=True):
            pool.add(step, fresh)
            if step < self.step:
                continue
            self.step, self.seconds = step + 1, time.monotonic() - started
            parts, done = self._learn(pool.batch(step)), self.step == last or self.progress == 1
            recent.append(torch.stack(list(parts.values())).detach())
            if self.step % _LOG_EVERY == 0 or done:
                means = zip(parts, torch.stack(recent).mean(0).tolist(), strict=True)
                report(f"step {self.step}, {self.seconds:.0f} s: " + ", ".join(f"{k} {mean:.3f}" for k, mean in means))
                recent.clear()
            if self.step % recipe.checkpoint_every == 0 or done:
                self.checkpoint.save(self.step, self.seconds)
            if done:
                break

    def _learn(self, batch: Batch) -> dict[str, torch.Tensor]:
        widths = batch["widths"]
        with torch.autocast(self.device, torch.bfloat16, enabled=self.recipe.bfloat16):
            columns = self.text(batch["strips"], widths.to(self.device, non_blocking=True))
        # CTC makes the CPU wait for the GPU, so it comes before the detector's work is queued.
        spelling = text_loss(columns, batch["characters"], widths)
        spelling.backward()  # type: ignore[no-untyped-call]
        with torch.autocast(self.device, torch.bfloat16, enabled=self.recipe.bfloat16):
            page = self.page(batch["pixels"])
        parts = page_losses(page, batch)
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self.recipe.learning_rate * _schedule(self.progress)
            optimiser.step()
            optimiser.zero_grad()
        return {"spelling": spelling} | parts


def _schedule(progress: float) -> float:
    """A short warm-up, a plateau, and a long straight descent."""
    return min(progress / 0.005, 1.0, (1.001 - progress) / 0.7)


def _optimisers(networks: torch.nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    kernels = [block.weight for block in networks.modules() if isinstance(block, Block)]
    rest = [p for p in networks.parameters() if all(p is not kernel for kernel in kernels)]
    return [
        torch.optim.Muon(kernels, weight_decay=recipe.weight_decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0),
    ]


def _check_fonts(recipe: Recipe) -> None:
    for name in (name for names in recipe.fonts.model_dump().values() for name in names):
        try:
            load_font(name)
        except OSError:
            raise InputError(f"the font {name} is not installed; the recipe says which packages hold it") from None


class Checkpoint:
    """The state of a run, in its output folder."""

    def __init__(self, recipe: Recipe, parts: list[torch.nn.Module | torch.optim.Optimizer]) -> None:
        self.path, self.parts = recipe.output / "checkpoint.pt", parts
        self.settings = recipe.model_dump(
            mode="json", exclude={"data", "geometry3k", "output", "threads", "workers", "checkpoint_every"}
        )
        with blame(recipe.output):
            recipe.output.mkdir(parents=True, exist_ok=True)

    def restore(self) -> tuple[int, float]:
        """Load the saved state, and return how many steps and seconds it has taken."""
        if not self.path.exists():
            return 0, 0
        saved = torch.load(self.path, "cpu", weights_only=True)
        if saved["settings"] != self.settings:
            raise InputError(f"{self.path} was made with another recipe; choose another --output")
        for part, state in zip(self.parts, saved["states"], strict=True):
            part.load_state_dict(state)
        return int(saved["step"]), float(saved["seconds"])

    def save(self, step: int, seconds: float) -> None:
        draft = self.path.with_suffix(".part")  # so that a kill in mid-write keeps the last checkpoint
        states = [part.state_dict() for part in self.parts]
        torch.save({"step": step, "seconds": seconds, "settings": self.settings, "states": states}, draft)
        draft.replace(self.path)
