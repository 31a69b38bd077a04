"""Solve plane-geometry problems from a diagram and a question, through CDL."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .cdl import Problem
    from .cdl.wording import Language
    from .interpreter.diagram.picture import Source
    from .pipeline.result import Result
    from .pipeline.runner import Pipeline

__version__ = "0.2.0"
__all__ = ["InputError", "check", "interpret", "solve"]


def solve(
    image: Source | None = None,
    question: str | None = None,
    choices: Sequence[str] | None = None,
    cdl: str | Problem | None = None,
    *,
    steps: bool = False,
    language: Language | None = None,
    **settings: Any,
) -> Result:
    """Answer a problem given as a picture and its question, as either alone, or as CDL.

    Args:
        image: A path, a file's bytes or a Pillow image.
        question: In English or Chinese.
        choices: The texts of a multiple-choice question's choices.
        cdl: The problem in CDL. With it, the picture is not read.
        steps: Whether to give worked steps.
        language: Of the steps: "en" or "zh". By default, the question's.
        settings: The fields of `planecdl.config.Settings`.

    Returns:
        The result. Where a problem cannot be read or answered it says why; only bad settings raise `InputError`.

    >>> solve(question="In triangle ABC, ∠B = 90°, AB = 2 and AC = 4. Find BC.").answer
    '2*sqrt(3)'
    """
    from .pipeline.request import Request

    with _pipeline(settings) as pipeline:
        return pipeline.solve(Request(image, question, choices or (), cdl, steps=steps, language=language))


def check(
    image: Source | None = None,
    question: str | None = None,
    choices: Sequence[str] | None = None,
    cdl: str | Problem | None = None,
    *,
    answer: str | float,
    steps: bool = False,
    language: Language | None = None,
    **settings: Any,
) -> Result:
    """Mark a pupil's `answer` to a problem. The other arguments are those of `solve`.

    Returns:
        The result of `solve`, with `correct` true or false, or None where the problem has no answer.

    >>> check(question="In square ABCD, AB = 2. Find AC.", answer="2.83").correct
    True
    """
    from .pipeline.request import Request

    with _pipeline(settings) as pipeline:
        return pipeline.check(Request(image, question, choices or (), cdl, steps=steps, language=language), str(answer))


def interpret(image: Source | None = None, question: str | None = None, **settings: Any) -> Result:
    """Read a problem as CDL, which is the result's `cdl`. The arguments are those of `solve`."""
    from .pipeline.request import Request

    with _pipeline(settings) as pipeline:
        return pipeline.interpret(Request(image, question))


@contextmanager
def _pipeline(settings: dict[str, Any]) -> Iterator[Pipeline]:
    from .config import Settings
    from .pipeline.runner import shared_pipeline
    from .runtime.blas import one_thread

    with one_thread:
        yield shared_pipeline(Settings(**settings))
