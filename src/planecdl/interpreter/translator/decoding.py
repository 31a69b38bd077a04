"""Beam search over the translator's tokens. The network gives no chance to a token that would break the CDL's form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ...cdl import VOCABULARY
from . import tokens as t
from .inputs import Piece
from .model import Model

BEAMS = 6
# A beam this far, in log-probability, behind the best could not change the selection.
_MARGIN = 5.0
_LEAST_LOG_CHANCE = -16.0
_SURE_REFUSAL = 0.9
_TINY = 1e-20


@dataclass(frozen=True)
class Beam:
    """`log_chance` is that of all its tokens together, and `weakest` that of the least likely one.

    `by_member` holds the first of these as each network of the ensemble finds it.
    """

    tokens: tuple[str, ...] = ()
    state: t.State = t.State()  # noqa: RUF009 (it is immutable)
    log_chance: float = 0.0
    weakest: float = 0.0
    by_member: tuple[float, ...] = (0.0,)

    def then(self, token: str, log_chance: float, by_member: Sequence[float] = ()) -> Beam:
        totals = tuple(map(sum, zip_longest(self.by_member, by_member, fillvalue=0.0)))
        weakest = min(self.weakest, log_chance)
        return Beam((*self.tokens, token), self.state.after(token), self.log_chance + log_chance, weakest, totals)

    def may_name(self, token: str) -> bool:
        """False for a letter that would spoil a name: the second A of `ABA`, or the C of `Median(AD,CAB)`."""
        if token not in t.LETTERS:
            return True
        name, written = self.state.parent
        pattern = VOCABULARY[name].pattern if name in VOCABULARY else ""
        if pattern and (first := pattern.index(pattern[written])) < written:
            return token == self.tokens[first - written]
        for group in t.SIGNATURES[name].split(","):
            if written < len(group) or group == "*":
                points = written - group.startswith("o")
                return points <= 0 or token not in self.tokens[-points:]
            written -= len(group)
        return True


class Translations(NamedTuple):
    """The beams, best first. Their chances are those given that the question is not refused."""

    beams: list[Beam]
    chance_of_refusal: float


def search(model: Model, pieces: Sequence[Piece]) -> Translations:
    """The likeliest translations of a question. There are none where the model is all but sure that it must refuse."""
    memories, pasts = zip(*(member.encode(pieces) for member in model.members), strict=True)
    copies = np.array([piece.token for piece in pieces])
    beams, used = [Beam()], np.zeros((1, len(pieces)), np.float32)
    finished: list[Beam] = []
    refusal = 0.0
    for position in range(t.MAX_TOKENS):
        steps = [t.step(beam.tokens[-1] if beam.tokens else t.START, beam.state, position) for beam in beams]
        decoded = [member.decode(steps, used, pasts[n], memories[n]) for n, member in enumerate(model.members)]
        chances = np.stack([own for own, _ in decoded]) + _TINY
        if position == 0:
            refusal, chances[..., t.INDEX[t.REFUSE]] = float(chances[..., t.INDEX[t.REFUSE]].mean()), _TINY
            if refusal > _SURE_REFUSAL:
                break
            chances /= chances.sum(-1, keepdims=True)
        logs, by_member = np.log(chances.mean(0)), np.log(chances)
        totals = logs + np.array([beam.log_chance for beam in beams])[:, None]
        best = max([totals.max(), *(beam.log_chance for beam in finished)])
        parents: list[int] = []
        grown: list[Beam] = []
        for flat in np.argsort(-totals, axis=None)[: 2 * BEAMS].tolist():
            row, index = divmod(flat, len(t.TOKENS))
            if totals[row, index] < max(best - _MARGIN, _LEAST_LOG_CHANCE) or len(grown) == BEAMS:
                break
            if not beams[row].may_name(t.TOKENS[index]):
                continue
            beam = beams[row].then(t.TOKENS[index], float(logs[row, index]), by_member[:, row, index].tolist())
            if beam.state.finished:
                finished.append(beam)
            else:
                parents.append(row)
                grown.append(beam)
        if not grown:
            break
        newest = np.array([t.INDEX[beam.tokens[-1]] for beam in grown])
        beams, used = grown, np.maximum(used[parents], copies == newest[:, None])
        pasts = tuple(cache[:, :, parents] for _, cache in decoded)
    return Translations(sorted(finished, key=lambda beam: -beam.log_chance), refusal)
