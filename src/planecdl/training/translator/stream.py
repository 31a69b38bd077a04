"""The endless stream of batches that training takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random

import torch
from torch.utils.data import IterableDataset, get_worker_info

from ...errors import InputError
from ...interpreter.translator.word_pieces import LAST, MASK, WordPieces
from .augment import Augmenter
from .examples import Batch, Example, batches, encode
from .pairs import Pair
from .recipe import Group, Recipe

_BATCHES_SORTED_TOGETHER = 5
# A question that is complete in its words may have a picture all the same.
_WITH_PICTURE = 0.3
# Hiding some words makes the model use the rest, and be unsure where a word that it does not know could matter.
_MASKED = 0.03


class Stream(IterableDataset[Batch]):
    """Batches from the groups in the recipe's shares, each question varied afresh. A group's pairs come in turn."""

    def __init__(self, groups: Mapping[Group, Sequence[Pair]], recipe: Recipe, word_pieces: WordPieces, seed: str):
        self.groups, self.batch_size, self.word_pieces, self.seed = groups, recipe.batch_size, word_pieces, seed
        self.shares = {group: share for group, share in recipe.mix.items() if share and groups.get(group)}
        if not self.shares:
            raise InputError("the recipe's mix has no pairs to train on")

    def __iter__(self) -> Iterator[Batch]:
        worker, augment = get_worker_info(), Augmenter()
        random, pairs = Random(f"{self.seed} {worker and worker.id}"), dict[Group, list[Pair]]()
        while True:
            examples: list[Example] = []
            while len(examples) < self.batch_size * _BATCHES_SORTED_TOGETHER:
                (group,) = random.choices(list(self.shares), list(self.shares.values()))
                if not pairs.get(group):
                    pairs[group] = random.sample(self.groups[group], len(self.groups[group]))
                pair = pairs[group].pop()
                may_have_picture = bool(pair.cdl) or pair.style == "twist"
                picture = pair.picture or (may_have_picture and random.random() < _WITH_PICTURE)
                if example := encode(augment(pair.question, random), pair.cdl, self.word_pieces, picture):
                    examples.append(example)
            for batch in random.sample(batches(examples, self.batch_size), _BATCHES_SORTED_TOGETHER):
                words, copies = batch.pieces[..., 0], batch.pieces[..., 2]
                words[(words > LAST) & (copies == 0) & (torch.rand(words.shape) < _MASKED)] = MASK
                yield batch
