"""Joins an interpreter to a solver."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from ..cdl import Problem, parse_problem
from ..config import Settings
from ..errors import BackendError, InputError, LimitError, OutOfTime
from ..interpreter.protocol import Candidate, Interpretation, Interpreter, Refusal, Usage
from ..solver import ANSWERED, Solution, Solver, Task
from ..solver.numeric import NumericSolver
from .answering import joined, result_of
from .claims import refuted
from .confidence import shipped_calibrations
from .deciding import Decision, decide
from .last_step import with_last_step
from .request import Request
from .result import Result

if TYPE_CHECKING:
    from ..interpreter.embedded import EmbeddedInterpreter


class Pipeline:
    """Safe to share between threads. A back end that cannot be set up raises `InputError` here."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.calibrations = shipped_calibrations()
        self._numeric = NumericSolver(settings.relax)
        self.solver: Solver = self._numeric
        if settings.solver != "numeric":
            from ..llm.chat import endpoint_for
            from ..solver.both import BothSolver
            from ..solver.llm import LLMSolver

            self._llm = LLMSolver(endpoint_for(settings, "llm"))
            self.solver = self._llm if settings.solver == "llm" else BothSolver(self._numeric, self._llm)
        self._model: Interpreter | None = None
        if settings.interpreter == "vlm":
            from ..interpreter.model.finetuned import VLMInterpreter
            from ..llm.chat import endpoint_for

            self._model = VLMInterpreter(endpoint_for(settings, "vlm"), settings.vlm_grammar)
        elif settings.prompts_a_model:
            from ..interpreter.model.prompted import PromptedInterpreter

            self._model = PromptedInterpreter(settings, self._review, self._embedded.look)

    @cached_property
    def _embedded(self) -> EmbeddedInterpreter:
        from ..interpreter.embedded import EmbeddedInterpreter

        return EmbeddedInterpreter(self.settings.reader_model, self.settings.translator_model)

    def solve(self, request: Request) -> Result:
        """The answer to a problem, or why there is none. A fault of the problem never raises."""
        return self._run(self._solved, request, self.solver.name)

    def check(self, request: Request, answer: str) -> Result:
        """The result of `solve`, with a pupil's answer marked in `correct`."""
        from .working import language_of, marked

        result = self.solve(request)
        try:
            return marked(result, answer, language_of(request, result), self._deadline())
        except InputError as error:
            return replace(Result.from_error(error), id=request.id)

    def interpret(self, request: Request) -> Result:
        """The reading that `solve` would answer from."""
        return self._run(self._interpreted, request, None)

    def _run(self, finish: Callable[[Request, Decision], Result], request: Request, solver: str | None) -> Result:
        start, interpreter = time.perf_counter(), None
        usage = Usage() if self.settings.prompts_a_model else None
        try:
            decisions = self._confident_decisions(request) if self.settings.interpreter == "auto" else None
            if request.cdl is None:
                interpreter = self._model if self._model and not decisions else self._embedded
            decisions = decisions or self._decisions(request, interpreter)
            usage = decisions[0].interpretation.usage or usage
            results = [replace(finish(request, decision), label=decision.label) for decision in decisions]
        except (InputError, BackendError) as error:
            results = [Result.from_error(error)]
        except OutOfTime:
            results = [Result(status="timeout", message="the time limit passed before the problem was read")]
        name = interpreter.name if interpreter else None
        results = [replace(result, interpreter=name, solver=solver) for result in results]
        result = joined(results) if len(results) > 1 else results[0]
        return replace(result, id=request.id, usage=usage, seconds=round(time.perf_counter() - start, 4))

    def _confident_decisions(self, request: Request) -> list[Decision] | None:
        """The embedded interpreter's decisions, where it answers every goal."""
        if request.cdl is not None:
            return None
        try:
            decisions = self._decisions(request, self._embedded)
        except LimitError:
            raise
        except (InputError, OutOfTime):
            return None
        return decisions if all(decision.answered for decision in decisions) else None

    def _decisions(self, request: Request, interpreter: Interpreter | None) -> list[Decision]:
        question, deadline = (request.question or "").strip(), self._deadline()
        if interpreter is None:
            interpretation = _given(request, question, deadline)
        elif request.image is None and not question:
            raise InputError("there is nothing to read: give a picture and its question, a question, or CDL")
        else:
            interpretation = interpreter.interpret(request.image, question, deadline)
            deadline = self._deadline() if interpreter is self._model else deadline  # a model has its own limit
        return decide(interpretation, request.choices, self._numeric, self.calibrations, deadline)

    def _deadline(self) -> float:
        return time.perf_counter() + self.settings.timeout

    def _review(self, problem: Problem) -> Refusal | None:
        """Why a model's CDL has no answer, in words that hold no value of its goal."""
        task = Task(problem, self._deadline())
        found = self._numeric.explain(task, self._numeric.solve(task))
        if found.status in ("underdetermined", "ambiguous", "inconsistent"):
            return Refusal(f"it is {found.status}: {found.advice}", found.status)
        if found.status in ("unsupported", "timeout", "error"):
            return Refusal(str(found.message), found.status)
        return None

    def _solved(self, request: Request, decision: Decision) -> Result:
        selection, candidate = decision.selection, decision.selection.candidate
        question = request.question or decision.interpretation.question or ""
        places = _places_asked(question) if self.solver.name == "both" else decision.interpretation.places
        task = Task(candidate.problem, self._deadline(), question, tuple(decision.choices), places)
        # What is too slow to do for every reading is done here: explaining a conflict, or asking an LLM.
        if candidate.origin == "picture" and not question.strip() and candidate.problem.goal is None:
            solution = Solution("error", message="the picture needs its question: none is printed in it")
        elif candidate.refusal and candidate.refusal.status in ("timeout", "error"):
            solution = selection.solution
        elif self.solver is self._numeric:
            solution = selection.solution if selection.in_doubt else self.solver.explain(task, selection.solution)
        elif selection.in_doubt:  # construction cannot check an answer where the CDL is in doubt
            solution = self._llm.solve(task).noting(selection.solution.message)
        else:
            solution = self.solver.explain(task, self.solver.solve(task))
        solution = refuted(solution, candidate, request)
        if solution.status in ANSWERED and candidate.unchecked:
            solution = replace(solution, status="unchecked")
        if solution.is_number and candidate.last_step and self.solver.name != "llm":
            solution = with_last_step(solution, candidate.last_step, self._numeric)
        result = result_of(replace(selection, solution=solution), decision.choices, decision.interpretation)
        if not request.steps:
            return result
        from .working import language_of, with_steps

        return with_steps(result, language_of(request, result), self._deadline())

    def _interpreted(self, request: Request, decision: Decision) -> Result:
        selection = decision.selection
        # A picture with no question can be interpreted, and a doubted reading is still the reading.
        wordless = selection.candidate.origin == "picture" and not request.question
        if selection.in_doubt and not wordless and selection.solution.status != "uncertain":
            return result_of(selection, (), decision.interpretation)
        result = result_of(replace(selection, solution=Solution("solved")), (), decision.interpretation)
        return replace(result, status="interpreted", blocking=())


def _places_asked(question: str) -> int | None:
    """An LLM rounds as the question says, even where the CDL was given and the question is not otherwise read."""
    from ..interpreter.text import MAX_LENGTH, prepare

    rounding = prepare(question[:MAX_LENGTH]).instructions.rounding
    return rounding.places if rounding else None


def _given(request: Request, question: str, deadline: float) -> Interpretation:
    """The CDL that a user gave, completed from the question where it has no goal."""
    problem = parse_problem(request.cdl) if isinstance(request.cdl, str) else request.cdl
    assert problem is not None
    if problem.goal is None and question:
        from ..interpreter.embedded import add_question

        return add_question(problem, question, deadline)
    return Interpretation([[Candidate(problem, unit=request.unit, places=request.places)]])


@lru_cache(maxsize=4)
def shared_pipeline(settings: Settings) -> Pipeline:
    """One pipeline for each choice of settings, so that a model is loaded once in a process."""
    return Pipeline(settings)
