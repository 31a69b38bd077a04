"""New problems, grown one step of reasoning at a time, and checked by construction."""

from .problems import LEVELS, SPLITS, Generated, generate

__all__ = ["LEVELS", "SPLITS", "Generated", "generate"]
