"""Solvers answer from CDL alone."""

from .protocol import ANSWERED, Solution, Solver, Status, Task

__all__ = ["ANSWERED", "Solution", "Solver", "Status", "Task"]
