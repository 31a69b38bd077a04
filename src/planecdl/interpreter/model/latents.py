"""A vision-language model with continuous states between its prompt and its reply, after GeoLatent.

The states go in before the prompt's last token, so that the reply's first token, too, is written from text:

    picture, question | latent states | last token of the prompt, reply
"""

from __future__ import annotations

import json
import time
from collections.abc import Collection, Mapping, Set
from pathlib import Path
from typing import Any, NamedTuple

import torch
from peft import PeftModel
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import DynamicCache

from .latent_layout import LATENTS, STATES_PER_NAME, Blocked, Layout

# What each position of a sequence holds.
PADDING, TEXT, PICTURE, LATENT = range(4)
_BLOCKED = {"picture": PICTURE, "latents": LATENT}
_TEXT_INPUTS = ("input_ids", "attention_mask", "mm_token_type_ids", "letter_ids")


class Geometry(NamedTuple):
    """For a batch: each POS latent's position, each DIR latent's direction, and the GEO set's features.

    Positions run from -1 to 1 across the picture's width and height. Directions and features have length 1.
    """

    positions: Tensor
    directions: Tensor
    features: Tensor


class Latents(nn.Module):
    """The weights that the latents add to a model: their queries, the projector and the three heads."""

    def __init__(self, layout: Layout, width: int, features: int, scale: float) -> None:
        """`features` is the teacher's width, and `scale` the spread of the model's token embeddings."""
        super().__init__()
        self.layout, self.scale = layout, scale
        self.shape = {"width": width, "features": features, "scale": scale}
        self.queries = nn.Parameter(torch.randn(layout.states + layout.at_once, width))
        self.norm = nn.LayerNorm(width)
        self.projector = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, width), nn.LayerNorm(width))
        self.position, self.direction, self.geo = nn.Linear(width, 2), nn.Linear(width, 2), nn.Linear(width, features)

    def geometry(self, states: Tensor) -> Geometry:
        """What the heads make of the hidden states."""
        states = self.norm(states.float())
        named = states[:, : -self.layout.geo].unflatten(1, (-1, STATES_PER_NAME)).mean(2)
        return Geometry(
            self.position(named[:, : self.layout.points]).float(),
            functional.normalize(self.direction(named[:, self.layout.points :]).float(), dim=-1),
            functional.normalize(self.geo(states[:, -self.layout.geo :]).float(), dim=-1),
        )

    def feedback(self, states: Tensor) -> Tensor:
        """Hidden states as input embeddings."""
        projected: Tensor = self.projector(self.norm(states.float()))
        return self.scale * projected


def attention_mask(kinds: Tensor, queries: int, blocked: Set[Blocked]) -> Tensor:
    """Whether each of the last `queries` positions may attend to each position, as (batch, 1, queries, positions).

    Attention is causal, and skips padding and, for text, whatever is `blocked`.
    """
    places = torch.arange(kinds.shape[1], device=kinds.device)
    keys, is_text = kinds[:, None, :], kinds[:, -queries:, None] == TEXT
    allowed = (places <= places[-queries:, None]) & (keys != PADDING)
    for name in blocked:
        allowed = allowed & ~(is_text & (keys == _BLOCKED[name]))
    return (allowed | (places == places[-queries:, None]))[:, None]  # a row with no key would give NaN


class _Passes:
    """One batch's way through a model, a few positions at a time, over a shared cache."""

    def __init__(self, model: Any, blocked: Set[Blocked], last_position: Tensor) -> None:
        self._model, self._blocked, self._position = model, blocked, last_position
        self._cache = DynamicCache(config=model.config)
        self._kinds: list[Tensor] = []

    def positions(self, count: int) -> Tensor:
        """The next so many positions."""
        positions = self._position + torch.arange(1, count + 1, device=self._position.device)
        self._position = positions[..., -1:]
        return positions

    def keep(self, rows: Tensor) -> None:
        """Go on with only these rows of the batch."""
        self._cache.batch_select_indices(rows)
        self._kinds, self._position = [self._kinds[0][rows]], self._position[..., rows, :]

    def run(self, embeddings: Tensor, kinds: Tensor, positions: Tensor | None = None, **pixels: Tensor) -> Tensor:
        """The last hidden states of some more inputs."""
        self._kinds = [torch.cat([*self._kinds, kinds], 1)]
        allowed = attention_mask(self._kinds[0], kinds.shape[1], self._blocked)
        hidden: Tensor = self._model(
            inputs_embeds=embeddings.to(self._model.dtype),
            attention_mask=allowed.to(self._model.dtype).log(),
            position_ids=self.positions(kinds.shape[1]) if positions is None else positions,
            cache=self._cache,
            use_cache=True,
            **pixels,
        ).last_hidden_state
        return hidden


class LatentModel(nn.Module):
    """`blocked` says what the text may not attend to: in the bottleneck stage, the picture.

    Its methods take `inputs` as the processor gives them for prompts that are padded on the left, and with them
    `letter_ids`, the tokens of `Layout.letters`.
    """

    def __init__(self, vlm: Any, latents: Latents, blocked: Set[Blocked] = frozenset()) -> None:
        super().__init__()
        self.vlm, self.latents, self.blocked = vlm, latents, blocked

    @classmethod
    def around(cls, vlm: Any, layout: Layout, features: int) -> LatentModel:
        """A model with new latents."""
        embeddings = vlm.get_input_embeddings().weight.detach()
        return cls(vlm, Latents(layout, embeddings.shape[1], features, float(embeddings.float().std())))

    @classmethod
    def load(cls, vlm: Any, path: Path) -> LatentModel:
        """A model with the latents that `save` wrote to `path`."""
        with safe_open(path, "pt") as file:
            settings = json.loads(file.metadata()["settings"])
        latents = Latents(Layout(**settings["layout"]), **settings["shape"])
        latents.load_state_dict(load_file(path))
        return cls(vlm, latents, frozenset(settings["blocked"]))

    def save(self, folder: Path) -> None:
        self.vlm.save_pretrained(folder)
        layout, shape = self.latents.layout.model_dump(), self.latents.shape
        settings = json.dumps({"layout": layout, "shape": shape, "blocked": sorted(self.blocked)})
        save_file(self.latents.state_dict(), folder / LATENTS, {"settings": settings})

    def forward(self, inputs: Mapping[str, Tensor], reply: Tensor) -> tuple[Tensor, Geometry]:
        """The hidden state from which each token of a reply is predicted, and what the latents hold."""
        _, hidden, states = self._read(inputs, torch.cat([inputs["input_ids"][:, -1:], reply[:, :-1]], 1))
        return hidden, self.latents.geometry(states)

    def logits(self, hidden: Tensor) -> Tensor:
        logits: Tensor = self.vlm.get_output_embeddings()(hidden)
        return logits.float()

    @torch.no_grad()
    def generate(self, inputs: Mapping[str, Tensor], stops: Collection[int], tokens: int, seconds: float) -> Tensor:
        """Greedy replies of at most so many tokens and seconds. One that has ended is padded with its stop."""
        deadline, stop_ids = time.monotonic() + seconds, inputs["input_ids"].new_tensor(list(stops))
        passes, hidden, _ = self._read(inputs, inputs["input_ids"][:, -1:])
        written, rows = [self.logits(hidden).argmax(-1)], torch.arange(len(hidden), device=hidden.device)
        while len(written) < tokens and time.monotonic() < deadline:
            going = torch.isin(written[-1][rows, 0], stop_ids, invert=True).nonzero()[:, 0]
            if not len(going):
                break
            if len(going) < len(rows):
                passes.keep(going)
            last = written[-1][rows := rows[going]]
            hidden = passes.run(self.vlm.get_input_embeddings()(last), torch.full_like(last, TEXT))
            written.append(written[-1].index_copy(0, rows, self.logits(hidden).argmax(-1)))
        return torch.cat(written, 1)

    def _read(self, inputs: Mapping[str, Tensor], text: Tensor) -> tuple[_Passes, Tensor, Tensor]:
        """Run the prompt, the latents and the `text` after them, and give the hidden states of the last two."""
        base: Any = self.vlm.get_base_model() if isinstance(self.vlm, PeftModel) else self.vlm
        embed, size = base.get_input_embeddings(), self.latents.layout.at_once
        prompt, positions = inputs["input_ids"][:, :-1], _prompt_positions(base.model, inputs)[..., :-1]
        kinds = torch.where(prompt == base.config.image_token_id, PICTURE, TEXT) * inputs["attention_mask"][:, :-1]
        pixels = {name: value for name, value in inputs.items() if name not in _TEXT_INPUTS}
        latent = kinds.new_full((len(prompt), size), LATENT)
        letters = functional.pad(embed(inputs["letter_ids"]), (0, 0, 0, size))
        first, *middle, last = torch.split(self.latents.scale * self.latents.queries + letters, size, 1)

        passes = _Passes(base.model, self.blocked, positions[..., -1:])
        positions = torch.cat([positions, passes.positions(size)], -1)
        hidden = passes.run(torch.cat([embed(prompt), first], 1), torch.cat([kinds, latent], 1), positions, **pixels)
        states = [hidden[:, -size:]]
        for queries in middle:
            states.append(passes.run(queries + self.latents.feedback(states[-1]), latent))
        embeddings = torch.cat([last + self.latents.feedback(states[-1]), embed(text)], 1)
        hidden = passes.run(embeddings, torch.cat([latent, torch.full_like(text, TEXT)], 1))
        return passes, hidden[:, size:], torch.cat(states, 1)


def _prompt_positions(model: Any, inputs: Mapping[str, Tensor]) -> Tensor:
    """Qwen's models number a picture's tokens by row and column."""
    if not hasattr(model, "get_rope_index"):
        return (inputs["attention_mask"].cumsum(-1) - 1).clamp(min=0)
    positions: Tensor = model.get_rope_index(**inputs)[0]
    return positions
