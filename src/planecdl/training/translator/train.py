"""Trains the translator, and goes on from its checkpoint where there is one."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from ...errors import InputError
from ...interpreter.translator.word_pieces import WordPieces
from ...runtime.files import write_file, writing
from .corpus import verified_pairs, write_held_back
from .examples import Batch, batches, encode
from .export import export
from .network import Network
from .optimiser import Muon
from .pairs import Pair, lines_of
from .pretrained import choose_pieces, load_encoder
from .recipe import Group, Recipe
from .stream import Stream

_WARMUP = 0.02  # of the run
_TOKENS_PER_PAIR = 25
_MATRIX = re.compile(r"layers.*\.weight|keys|values|copied|pointer\.")
_WEIGHT_DECAY = 0.05
_SCORED: tuple[Group, ...] = ("written", "picture", "outside", "outside_picture")
_WORD = re.compile(r"[a-z]+|[^a-z\s]")


def train_translator(recipe: Recipe, max_steps: int | None, report: Callable[[str], None]) -> Path:
    """Trains until the recipe's last step or `max_steps`, and returns the folder of the exported model."""
    if recipe.data and not recipe.data.is_dir():
        raise InputError(f"{recipe.data}: not a folder of pair files")
    recipe.output.mkdir(parents=True, exist_ok=True)
    groups = verified_pairs(recipe)
    report("verified pairs: " + ", ".join(f"{len(pairs)} {group}" for group, pairs in groups.items()))
    write_held_back(groups, recipe.output / "held_back")
    networks, word_pieces = fit(groups, recipe, max_steps, report)
    return export(networks, word_pieces, _of_split(groups, "train"), recipe.output / "model")


def fit(
    groups: Mapping[Group, Sequence[Pair]], recipe: Recipe, max_steps: int | None, report: Callable[[str], None]
) -> tuple[list[Network], WordPieces]:
    """Trains one network for each of the recipe's bases, side by side on the same batches, on a GPU if there is one."""
    torch.set_num_threads(recipe.threads)
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans afresh for each shape, and every batch has its own
    torch.manual_seed(recipe.seed)
    device, training = "cuda" if torch.cuda.is_available() else "cpu", _of_split(groups, "train")
    checkpoint = recipe.output / "checkpoint.pt"
    saved = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    word_pieces = WordPieces(saved["pieces"]) if saved else _word_pieces(training, recipe)
    networks = [Network(load_encoder(base, word_pieces, recipe.dropout), recipe.dropout) for base in recipe.bases]
    ensemble = nn.ModuleList(networks).to(device).train()
    optimisers, step, seconds = _optimisers(ensemble, recipe), 0, 0.0
    rates = [[group["lr"] for group in optimiser.param_groups] for optimiser in optimisers]
    if saved:
        ensemble.load_state_dict(saved["networks"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=False):
            optimiser.load_state_dict(state)
        step, seconds = saved["step"], saved["seconds"]
    dev = {group: _batches(_of_split(groups, "dev").get(group, ()), word_pieces, recipe) for group in _SCORED}
    stream = Stream(training, recipe, word_pieces, f"{recipe.seed} {step}")
    loader = iter(DataLoader(stream, None, num_workers=recipe.workers, pin_memory=device == "cuda"))
    start, progress, losses = time.perf_counter() - seconds, _progress(recipe, step, seconds), []
    while progress < 1 and step < (max_steps or recipe.steps):
        step += 1
        batch = Batch(*(part.to(device, non_blocking=True) for part in next(loader)))
        for network in networks:
            with torch.autocast(device, torch.bfloat16, enabled=recipe.bfloat16):
                losses.append(_surprise(network(batch.pieces, batch.steps), batch).mean())
            (losses[-1] / _TOKENS_PER_PAIR).backward()  # type: ignore[no-untyped-call]
            losses[-1] = losses[-1].detach()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        seconds = time.perf_counter() - start
        left, progress = 1 - progress, _progress(recipe, step, seconds)
        share = min(1, progress / _WARMUP, left / recipe.decay_share)
        for optimiser, own_rates in zip(optimisers, rates, strict=True):
            for group, rate in zip(optimiser.param_groups, own_rates, strict=True):
                group["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()
        if step % recipe.checkpoint_every == 0 or progress >= 1 or step == max_steps:
            state = {"networks": ensemble.state_dict(), "optimisers": [each.state_dict() for each in optimisers]}
            with writing(checkpoint) as file:
                torch.save(state | {"step": step, "seconds": seconds, "pieces": word_pieces.vocabulary}, file)
            scores = {group: _score(networks, own, device) for group, own in dev.items() if own}
            line = json.dumps({"step": step, "loss": round(torch.stack(losses).mean().item(), 3), **scores})
            log = recipe.output / "curve.jsonl"
            write_file(log, (log.read_text() if log.exists() else "") + line + "\n")
            report(line)
            losses = []
    ensemble.cpu().eval()
    return networks, word_pieces


def _progress(recipe: Recipe, step: int, seconds: float) -> float:
    """The share of the run that is done, by its steps or by the clock."""
    return max(step / recipe.steps, seconds / 60 / recipe.minutes if recipe.minutes else 0)


def _of_split(groups: Mapping[Group, Sequence[Pair]], split: str) -> dict[Group, list[Pair]]:
    return {group: [pair for pair in pairs if pair.split == split] for group, pairs in groups.items()}


def _word_pieces(training: Mapping[Group, Sequence[Pair]], recipe: Recipe) -> WordPieces:
    texts = [*(pair.question for pairs in training.values() for pair in pairs), *lines_of("synonyms.txt") * 2]
    return choose_pieces(recipe.bases[0], _WORD.findall(" ".join(texts).lower()), recipe.word_pieces)


def _batches(pairs: Sequence[Pair], word_pieces: WordPieces, recipe: Recipe) -> list[Batch]:
    examples = (encode(pair.question, pair.cdl, word_pieces, pair.picture) for pair in pairs)
    return batches([example for example in examples if example], recipe.batch_size)


def _optimisers(ensemble: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    matrices, pretrained, features, others = [], [], [], []
    for name, parameter in ensemble.named_parameters():
        if not parameter.requires_grad:
            continue
        if "pretrained" in name:
            pretrained.append(parameter)
        elif "features" in name:
            features.append(parameter)
        elif parameter.ndim == 2 and _MATRIX.search(name):
            matrices.append(parameter)
        else:
            others.append(parameter)
    rate = recipe.decoder_learning_rate
    # The features are added to pretrained embeddings, which are small; the decoder's own embeddings are large.
    groups = [
        {"params": pretrained, "lr": recipe.encoder_learning_rate},
        {"params": features, "lr": rate / 4},
        {"params": others, "lr": rate},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    return [Muon(matrices, rate, _WEIGHT_DECAY, torch.bfloat16 if recipe.bfloat16 else torch.float32), adam]


def _surprise(chances: Tensor, batch: Batch) -> Tensor:
    """The negative log-likelihood of each example."""
    surprise = -(chances.gather(-1, batch.targets[..., None])[..., 0] + 1e-9).log()
    return (surprise * (batch.targets > 0)).sum(1)


@torch.no_grad()
def _score(networks: Sequence[Network], dev: Sequence[Batch], device: str) -> dict[str, list[float]]:
    """For each network, and last for their mean: the loss, and the share of examples with every token the likeliest."""
    losses, exact = [], []
    for batch in (Batch(*(part.to(device) for part in each)) for each in dev):
        own = [network.eval()(batch.pieces, batch.steps) for network in networks]
        own.append(torch.stack(own).mean(0))
        losses.append(torch.stack([_surprise(chances, batch) for chances in own]))
        exact.append(torch.stack([((c.argmax(-1) == batch.targets) | (batch.targets == 0)).all(1) for c in own]))
    for network in networks:
        network.train()
    means = (torch.cat(part, 1).float().mean(1).tolist() for part in (losses, exact))
    return {name: [round(x, 3) for x in row] for name, row in zip(("loss", "exact"), means, strict=True)}
