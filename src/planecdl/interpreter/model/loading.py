"""Chooses between a served model and one in this process."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ...llm.chat import Endpoint
from .generator import Generator, ServedGenerator

if TYPE_CHECKING:
    from .latent_layout import Blocked


def load_generator(
    endpoint: Endpoint, grammar: bool = False, blocked: Collection[Blocked] = (), **processor_settings: Any
) -> Generator:
    """Served where the endpoint has a URL; else in this process, from a hub name, a folder or an adapter."""
    if endpoint.url and blocked:
        raise InputError("a server knows nothing of latents, so nothing can be blocked there")
    if endpoint.url:
        return ServedGenerator(endpoint, grammar)
    if not endpoint.model:
        raise InputError("no vision-language model was named: give --vlm-model NAME_OR_FOLDER, or --vlm-url URL")
    if grammar:
        raise InputError("only a server can hold decoding to the grammar: give --vlm-url, or turn the grammar off")
    from .local import LocalGenerator  # torch loads only here

    return LocalGenerator(endpoint, blocked=blocked, **processor_settings)
