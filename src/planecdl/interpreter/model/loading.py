"""Chooses between a served model and one in this process."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...llm.chat import Endpoint
from .generator import Generator, ServedGenerator
from .latent_layout import LATENTS, Blocked


def load_generator(
    endpoint: Endpoint, grammar: bool = False, blocked: Collection[Blocked] = (), **processor_settings: Any
) -> Generator:
    """Served where the endpoint has a URL; else in this process, from a hub name, a folder or an adapter."""
    if endpoint.url:
        if blocked or (endpoint.model and Path(endpoint.model, LATENTS).is_file()):
            raise InputError("a server would leave out a model's latents: give no URL, and it runs in this process")
        return ServedGenerator(endpoint, grammar)
    if not endpoint.model:
        raise InputError("no vision-language model was named: give --vlm-model NAME_OR_FOLDER, or --vlm-url URL")
    if grammar:
        raise InputError("only a server can hold decoding to the grammar: give --vlm-url, or turn the grammar off")
    from .local import LocalGenerator  # torch loads only here

    return LocalGenerator(endpoint, blocked=blocked, **processor_settings)
