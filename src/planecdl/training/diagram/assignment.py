"""Trains the assignment network, which says what each label is about. It sees geometry and no pixels."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from ...generation.rendering.canvas import jitter
from ...generation.rendering.ground_truth import GroundTruth, Referent
from ...generation.rendering.render import render
from ...geometry.figure import Figure
from ...geometry.space import Array
from ...interpreter.diagram import channels
from ...interpreter.diagram.features import CANDIDATES, FEATURES, Features
from ...interpreter.diagram.targets import Target
from .corpus import GEOMETRY3K, Corpus
from .recipe import Recipe

_WIDTH, _BATCH = 128, 192
_REAL = 0.35  # real pictures for each drawn one
_SCHOOL = 0.8  # of the recipe's share, since the textbooks' crowded figures are the harder ones
_MISLABELLED = 0.004  # a label that is plainly wrong should not pull
_LOST = 0.04  # how often the right target is hidden, as it is where the figure was misread


class AssignmentNetwork(nn.Module):
    """Scores each option, in the light of the label's other options."""

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Sequential(nn.Linear(FEATURES, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, _WIDTH), nn.ReLU())
        self.own, self.rivals = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(_WIDTH, 1))

    def forward(self, features: Tensor) -> Tensor:
        """From (labels, options, features) to log-probabilities over the options."""
        used = (features.abs().sum(2, keepdim=True) > 0).float()
        each = self.alone(features) * used
        scores: Tensor = self.score(self.own(each) + self.rivals(each.amax(1, keepdim=True))) - 50 * (1 - used)
        return scores[..., 0].log_softmax(1)


def train_assignment(corpus: Corpus, recipe: Recipe) -> tuple[AssignmentNetwork, str]:
    """Return the trained network, and a line about its training."""
    rng = random.Random(recipe.seed)
    drawn = (
        render(corpus.figures, recipe.fonts, rng, recipe.school_share * _SCHOOL).truth
        for _ in range(recipe.ties_pictures)
    )
    real = [_trusted(picture.truth) for picture in corpus.real.get(GEOMETRY3K, [])]
    real = rng.choices(real, k=round(_REAL * recipe.ties_pictures)) if real else []
    found = [*examples(drawn, rng), *examples(real, rng)]
    features, right = (torch.from_numpy(np.stack(part)) for part in zip(*found, strict=True))
    torch.manual_seed(recipe.seed)
    network = AssignmentNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, recipe.ties_steps + 1, pct_start=0.1)
    losses = []
    for _ in range(recipe.ties_steps):
        chosen = torch.randint(len(features), (_BATCH,))
        # Where the labels allow several targets, any of them will do.
        chance = (network(features[chosen].float()).exp() * right[chosen]).sum(1)
        loss = -(chance + _MISLABELLED).log().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    return network, f"assignment: {len(features)} labels, loss {np.mean(losses[-100:]):.3f}"


def _trusted(truth: GroundTruth) -> GroundTruth:
    """A book's labels often tie a text to what it stands beside, though a leader or a dimension line says otherwise."""
    notes = [note if note.label.placing == channels.BESIDE else replace(note, about=()) for note in truth.notes]
    return replace(truth, notes=notes)


def examples(truths: Iterable[GroundTruth], rng: random.Random) -> Iterator[tuple[Array, Array]]:
    """For each label whose target is known: its features, as inexact as the detector's, and the right options."""
    for truth in truths:
        figure = truth.geometry.figure()
        features = Features(figure, [note.label for note in truth.notes])
        for note in truth.notes:
            label, error = (
                note.label,
                jitter(features.unit * (0.2 if note.label.placing == channels.LEADER else 0.07), rng),
            )
            targets, rows = features.of(replace(label, tip=label.tip + error, size=label.size * rng.uniform(0.9, 1.15)))
            right = np.zeros(CANDIDATES, bool)
            right[: len(targets)] = [any(_is(t, about, figure) for about in note.about) for t in targets]
            if right.any() and not right[0] and rng.random() < _LOST:
                rows[right], right = 0, np.arange(CANDIDATES) == 0
            if right.any():
                yield rows.astype(np.float16), right


def _is(target: Target, about: Referent, figure: Figure) -> bool:
    if target.role != about.role or target.role == channels.NOTHING:
        return target.role == about.role
    ours, theirs = [figure.points[p].conjugate() for p in target.points], about.points
    if target.role == channels.WHOLE_LINE:
        return set(theirs) <= set(ours)
    if target.role == channels.ANGLE:  # any point along an arm names it
        arms = [[(z - points[1]) / abs(z - points[1] or 1) for z in points[::2]] for points in (ours, theirs)]
        return ours[1] == theirs[1] and all(min(abs(u - v) for v in arms[1]) < 0.12 for u in arms[0])
    return tuple(ours) == theirs or (target.role == channels.SEGMENT and tuple(ours[::-1]) == theirs)
