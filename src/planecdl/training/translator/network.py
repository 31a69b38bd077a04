"""The translator's network: a pretrained encoder, and a small decoder that can point at the question."""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...interpreter.translator import tokens as t
from ...interpreter.translator.inputs import RANKS, ROLES

WIDTH, HEADS, LAYERS, HIDDEN = 256, 8, 3, 768
MAX_ARGUMENTS = 20
# How many signs `_progress` gives for each piece of the question.
_SIGNS = 5
_NEVER = -1e4


class Memory(NamedTuple):
    """What the decoder needs of a question. Keys and values are (layers, batch, heads, pieces, size)."""

    keys: Tensor
    values: Tensor
    pointer_keys: Tensor
    embeddings: Tensor
    copies: Tensor
    padding: Tensor


def _heads(x: Tensor) -> Tensor:
    return torch.unflatten(x, -1, (HEADS, WIDTH // HEADS)).transpose(1, 2)


def _attend(query: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    scores: Tensor = _heads(query) @ keys.transpose(-1, -2) * (WIDTH // HEADS) ** -0.5 + bias
    return (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)


def _embedding(count: int, width: int, spread: float) -> nn.Embedding:
    return nn.Embedding(count, width, _weight=torch.randn(count, width) * spread)


class Encoder(nn.Module):
    """Reads rows of `inputs.Piece`. The word embeddings stay as pretrained, so unseen words keep their neighbours."""

    def __init__(self, pretrained: Any, width: int) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.features = nn.ModuleList(_embedding(n, width, 0.02) for n in (ROLES, len(t.TOKENS), RANKS, RANKS))
        self.tokens = _embedding(len(t.TOKENS), WIDTH, 0.5)
        self.identity = _embedding(len(t.TOKENS), width, 0.5)
        self.norm = nn.LayerNorm(width)
        self.keys = nn.ModuleList(nn.Linear(width, WIDTH) for _ in range(LAYERS))
        self.values = nn.ModuleList(nn.Linear(width, WIDTH) for _ in range(LAYERS))
        self.pointer_keys = nn.Linear(width, WIDTH)
        self.copied = nn.Linear(width, WIDTH, bias=False)

    def forward(self, pieces: Tensor) -> Memory:
        words, copies = pieces[..., 0], pieces[..., 2]
        x = self.pretrained.embeddings.word_embeddings(words)
        for n, feature in enumerate(self.features, 1):
            x = x + feature(pieces[..., n]) * (pieces[..., n, None] > 0)
        padding = (words == 0)[:, None, None, :] * _NEVER
        x = self.pretrained.embeddings(inputs_embeds=x)
        for layer in self.pretrained.encoder.layer:
            x = layer(x, padding)
        x = self.norm(x.float()) + self.identity(copies)
        # A copied token is embedded as the mean of the places where it stands in the question.
        tokens = torch.arange(len(t.TOKENS), device=x.device)
        places = ((copies[:, None, :] == tokens[:, None]) & (copies[:, None, :] > 0)).float()
        embeddings = self.tokens.weight + places @ self.copied(x) / places.sum(-1, keepdim=True).clamp(min=1)
        keys, values = (torch.stack([_heads(layer(x)) for layer in part]) for part in (self.keys, self.values))
        return Memory(keys, values, self.pointer_keys(x), embeddings, copies, padding)


class _Layer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(3))
        self.query, self.key, self.value, self.out = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.cross_query, self.cross_out = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)
        self.sign_weights = nn.Parameter(torch.randn(_SIGNS, HEADS))
        self.recency = nn.Parameter(torch.logspace(0, -2.5, HEADS)[:, None, None])
        self.drop = nn.Dropout(dropout)

    def forward(
        self, x: Tensor, past: Tensor, age: Tensor, keys: Tensor, values: Tensor, signs: Tensor, padding: Tensor
    ) -> tuple[Tensor, Tensor]:
        h = self.norms[0](x)
        cache = torch.cat([past, torch.stack([_heads(self.key(h)), _heads(self.value(h))])], dim=3)
        bias = (age < 0) * _NEVER - self.recency * age.clamp(min=0)
        x = x + self.drop(self.out(_attend(self.query(h), cache[0], cache[1], bias)))
        bias = (signs @ self.sign_weights).permute(0, 3, 1, 2) + padding
        x = x + self.drop(self.cross_out(_attend(self.cross_query(self.norms[1](x)), keys, values, bias)))
        return x + self.drop(self.down(functional.relu(self.up(self.norms[2](x))))), cache


def _progress(copies: Tensor, last: Tensor, used: Tensor) -> Tensor:
    """For each step and piece: it is used; it is the last token; it follows that; no unused number is before it; no
    used number is after it. These spare the decoder from learning how to keep its place in the question."""
    copies = copies[:, None, :]
    is_last = ((copies == last[..., None]) & (copies > 0)).float()
    is_number = ((copies >= t.INDEX[t.NUMBERS[0]]) & (copies <= t.INDEX[t.NUMBERS[-1]])).float()
    done, due = is_number * used, is_number * (1 - used)
    before_due = (due.cumsum(-1) - due == 0).float()
    after_done = (done.sum(-1, keepdim=True) - done.cumsum(-1) + done == 0).float()
    return torch.stack([used, is_last, functional.pad(is_last, (1, 0))[..., :-1], before_due, after_done], dim=-1)


class Decoder(nn.Module):
    allowed: Tensor
    own: Tensor

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.parents = _embedding(len(t.TOKENS), WIDTH, 0.5)
        self.arguments = _embedding(MAX_ARGUMENTS, WIDTH, 0.5)
        self.positions = _embedding(t.MAX_TOKENS, WIDTH, 0.1)
        self.coverage = nn.Linear(2, WIDTH, bias=False)
        self.layers = nn.ModuleList(_Layer(dropout) for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.written = nn.Linear(WIDTH, len(t.TOKENS))
        self.pointer = nn.Linear(WIDTH, WIDTH)
        self.pointer_signs = nn.Linear(WIDTH, _SIGNS)
        allowed = [[token in tokens for token in t.TOKENS] for tokens in t.ALLOWED.values()]
        self.register_buffer("allowed", torch.tensor(allowed).float(), persistent=False)
        self.register_buffer("own", torch.tensor([token not in t.COPIED for token in t.TOKENS]).float(), False)

    def forward(self, steps: Tensor, used: Tensor, past: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The probability of each next token, and the cache to pass as `past` with the steps that follow.

        `steps` holds rows of `tokens.Step`; `used` says, for each step, which pieces have been copied so far.
        """
        last, parent, argument, expects, position = steps.unbind(-1)
        tokens = torch.arange(len(t.TOKENS), device=steps.device)
        signs = _progress(memory.copies, last, used)
        is_number = (memory.copies >= t.INDEX[t.NUMBERS[0]]) & (memory.copies <= t.INDEX[t.NUMBERS[-1]])
        due = (is_number[:, None, :] * (1 - used)).sum(-1)
        x = (last[..., None] == tokens).float() @ memory.embeddings
        x = x + self.parents(parent) + self.arguments(argument.clamp(max=MAX_ARGUMENTS - 1)) + self.positions(position)
        x = x + self.coverage(torch.stack([due.clamp(max=1), due.clamp(max=4) / 4], dim=-1))
        age = (position[0, :, None] - torch.arange(past.shape[4] + steps.shape[1], device=x.device)).float()
        caches = []
        for n, layer in enumerate(self.layers):
            x, cache = layer(x, past[n], age, memory.keys[n], memory.values[n], signs, memory.padding)
            caches.append(cache)
        with torch.autocast(x.device.type, enabled=False):  # small chances need single precision
            return self._chances(self.norm(x.float()), signs, expects, memory), torch.stack(caches)

    def _chances(self, x: Tensor, signs: Tensor, expects: Tensor, memory: Memory) -> Tensor:
        tokens = torch.arange(len(t.TOKENS), device=x.device)
        pointed = self.pointer(x) @ memory.pointer_keys.float().transpose(1, 2) * WIDTH**-0.5
        pointed = pointed + (signs * self.pointer_signs(x)[:, :, None, :]).sum(-1)
        # One softmax covers the decoder's own tokens and the question's pieces; a token sums over its pieces.
        stands_for = ((memory.copies[..., None] == tokens) & (tokens > 0)).float()
        allowed = self.allowed[expects]
        possible = torch.cat([allowed * self.own, allowed @ stands_for.transpose(1, 2)], dim=-1)
        chances = (torch.cat([self.written(x), pointed], dim=-1) + (1 - possible) * _NEVER).softmax(-1)
        return chances[..., : len(t.TOKENS)] + chances[..., len(t.TOKENS) :] @ stands_for


class Network(nn.Module):
    def __init__(self, pretrained: Any, dropout: float) -> None:
        super().__init__()
        self.encoder = Encoder(pretrained, pretrained.config.hidden_size)
        self.decoder = Decoder(dropout)

    def forward(self, pieces: Tensor, steps: Tensor) -> Tensor:
        """The probability of each token at each step, where the steps before it are the right ones."""
        memory = self.encoder(pieces)
        used = ((steps[..., :1] == memory.copies[:, None, :]) & (memory.copies[:, None, :] > 0)).cumsum(1) > 0
        chances: Tensor = self.decoder(steps, used.float(), empty_cache(len(steps), steps.device), memory)[0]
        return chances


def empty_cache(batch: int, device: torch.device | None = None) -> Tensor:
    return torch.zeros(LAYERS, 2, batch, HEADS, 0, WIDTH // HEADS, device=device)
