"""A vision-language model in this process, through transformers."""

from __future__ import annotations

import threading
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import BackendError, InputError, needs_extra, quote
from ...llm.chat import Endpoint, Reply
from ...llm.completions import prompt_for
from .generator import Generator
from .latent_layout import LATENTS, Blocked, Layout
from .record import trained_dtype

if TYPE_CHECKING:
    from PIL.Image import Image

with needs_extra("vlm"):
    import torch
    from peft import PeftConfig, PeftModel
    from safetensors import SafetensorError
    from transformers import AutoModelForCausalLM, AutoModelForImageTextToText, AutoProcessor, AutoTokenizer
    from transformers.utils.hub import cached_file, has_file
    from transformers.utils.peft_utils import find_adapter_config_file

    from .latents import LatentModel

_VISION: tuple[Any, Any] = (AutoModelForImageTextToText, AutoProcessor)
_ENCODING = {"add_generation_prompt": True, "tokenize": True, "return_dict": True, "return_tensors": "pt"}
_PADDING = {"padding": True, "padding_side": "left"}


def load_model(
    name: str, dtype: str = "auto", trainable: bool = False, text_only: bool = False, **processor_settings: Any
) -> tuple[Any, Any]:
    """The model and the processor of a hub name, a folder or a LoRA adapter. A text model's is its tokenizer."""
    models, processors = (AutoModelForCausalLM, AutoTokenizer) if text_only else _VISION
    try:
        is_adapter = find_adapter_config_file(name) is not None
        base = str(PeftConfig.from_pretrained(name).base_model_name_or_path) if is_adapter else name
        # An adapter that was trained on smaller pictures brings the processor that makes them.
        brings_one = is_adapter and any(has_file(name, f"{p}processor_config.json") for p in ("", "pre"))
        source = name if brings_one else base
        processor = processors.from_pretrained(source, **processor_settings)
        model = models.from_pretrained(base, dtype=dtype)
        return PeftModel.from_pretrained(model, name, is_trainable=trainable) if is_adapter else model, processor
    except Exception as error:  # the hub, each file format and each architecture have errors of their own
        kind = "language" if text_only else "vision-language"
        raise BackendError(f"{name}: cannot load it as a {kind} model: {quote(str(error), 300)}") from None


def load_latents(name: str, model: Any) -> LatentModel | None:
    """The model that `load_model` gave for a name, with its latents; or None if it was trained without any."""
    try:
        return LatentModel.load(model, Path(str(cached_file(name, LATENTS)))) if has_file(name, LATENTS) else None
    except (KeyError, OSError, RuntimeError, SafetensorError, TypeError, ValueError) as error:
        raise BackendError(f"{name}: cannot load its {LATENTS}: {quote(str(error), 300)}") from None


def on_accelerator(model: Any) -> Any:
    """The model ready for inference, on the GPU where there is one."""
    return model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu").eval()


def chat_for(image: Image | None, prompt: str) -> list[dict[str, Any]]:
    picture = [] if image is None else [{"type": "image", "image": image}]
    return [{"role": "user", "content": [*picture, {"type": "text", "text": prompt}]}]


def encode_prompts(
    processor: Any, images: Sequence[Image | None], prompts: Sequence[str], layout: Layout | None = None
) -> Any:
    """A vision-language model's inputs, padded on the left. With a `layout`, they are those of a `LatentModel`."""
    chats = [chat_for(image, prompt) for image, prompt in zip(images, prompts, strict=True)]
    inputs = processor.apply_chat_template(chats, **_ENCODING, processor_kwargs=dict(_PADDING))
    if layout:
        letters = (layout.letters(prompt.removesuffix(prompt_for(""))) for prompt in prompts)
        inputs["letter_ids"] = torch.tensor([processor.tokenizer.convert_tokens_to_ids(list(row)) for row in letters])
    return inputs


class LocalGenerator(Generator):
    """Runs on the GPU where there is one. Threads take turns.

    `blocked` keeps the text of a model with latents from attending to those, or to the picture, to measure their use.
    """

    def __init__(
        self, endpoint: Endpoint, text_only: bool = False, blocked: Collection[Blocked] = (), **processor_settings: Any
    ) -> None:
        super().__init__(endpoint)
        name = str(endpoint.model)
        model, self._processor = load_model(name, trained_dtype(name), text_only=text_only, **processor_settings)
        self._tokenizer = self._processor if text_only else self._processor.tokenizer
        self._tokenizer.padding_side, self._text_only = "left", text_only
        self._model, self._latent = on_accelerator(model), load_latents(name, model)
        if self._latent:
            on_accelerator(self._latent).blocked = {*self._latent.blocked, *blocked}
        elif blocked:
            raise InputError(f"{name} has no latents, so nothing can be blocked")
        stops = self._model.generation_config.eos_token_id
        self._stops = set(stops if isinstance(stops, list) else [stops])
        self._turn = threading.Lock()

    def replies(self, images: Sequence[Image | None], prompts: Sequence[str]) -> list[Reply]:
        try:
            with self._turn:
                rows: list[list[int]] = self._generate(self._encode(images, prompts)).tolist()
        except (RuntimeError, TypeError, ValueError) as error:  # out of memory, or a prompt the processor refuses
            raise BackendError(f"the model failed: {quote(str(error), 300)}") from None
        unfinished = [self._stops.isdisjoint(row) for row in rows]
        if any(unfinished) and len(rows[0]) < self.endpoint.max_tokens:
            raise BackendError(f"the model did not finish within {self.endpoint.timeout:g} s", "timeout")
        texts = self._processor.batch_decode(rows, skip_special_tokens=True)
        return [Reply(text.strip(), cut_off=cut_off) for text, cut_off in zip(texts, unfinished, strict=True)]

    def _encode(self, images: Sequence[Image | None], prompts: Sequence[str]) -> Any:
        if self._text_only:
            chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
            return self._tokenizer.apply_chat_template(chats, **_ENCODING, padding=True).to(self._model.device)
        inputs = encode_prompts(self._processor, images, prompts, self._latent.latents.layout if self._latent else None)
        return inputs.to(self._model.device, self._model.dtype)

    def _generate(self, inputs: Any) -> Any:
        tokens, seconds = self.endpoint.max_tokens, self.endpoint.timeout
        if self._latent:
            return self._latent.generate(inputs, self._stops, tokens, seconds)
        output = self._model.generate(
            **inputs,
            do_sample=False,
            max_new_tokens=tokens,
            max_time=seconds,
            pad_token_id=self._tokenizer.pad_token_id,
        )
        return output[:, inputs["input_ids"].shape[1] :]
