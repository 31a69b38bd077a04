"""The direct baseline: a vision-language model answers from the picture, with no CDL."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase

from ..answers.replies import find_answer
from ..chat import Endpoint
from ..config import Settings
from ..errors import BackendError, InputError, quote
from ..interpreter.vlm import load_generator
from ..pipeline import Request
from ..result import Result


class DirectBaseline:
    def __init__(self, settings: Settings) -> None:
        endpoint = Endpoint(settings.vlm_url, settings.vlm_model, settings.server_timeout, settings.max_tokens)
        try:
            self._generator = load_generator(endpoint)
        except BackendError as error:
            raise InputError(str(error)) from None

    def solve(self, request: Request) -> Result:
        start = time.perf_counter()
        try:
            prompt = prompt_for(request.question or "", request.choices)
            result = _result(self._generator.generate(request.image, prompt), request)
        except InputError as error:
            result = Result(status="error", message=str(error))
        except BackendError as error:
            result = Result(status=error.status, message=str(error))
        return replace(result, id=request.id, solver="direct", seconds=round(time.perf_counter() - start, 4))


shared_baseline = lru_cache(maxsize=1)(DirectBaseline)


def prompt_for(question: str, choices: Sequence[str]) -> str:
    lettered = [f"({letter}) {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]
    wanted = "the letter of the right choice" if choices else "the value, or true or false for a claim,"
    return "\n".join([question, *lettered, f"Reason step by step, then put {wanted} in \\boxed{{}}."])


def _result(reply: str, request: Request) -> Result:
    if (found := find_answer(reply, request.choices)) is None:
        message = f"the model's reply has no final answer that can be read; it ends {quote(reply[-80:])}"
        return Result(status="error", message=message, reasoning=reply)
    return Result(status="unchecked", answer=found.text, value=found.value, choice=found.choice, reasoning=reply)
