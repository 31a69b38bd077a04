"""From drafts to CDL. Both languages share these meanings, which `common.grammar` lists."""

# Importing a module declares its meanings.
# ruff: noqa: F401
from . import (
    appearances,
    circles,
    coordinates,
    ground,
    likeness,
    lines,
    motions,
    parallels,
    polygons,
    quantities,
    regions,
    sizes,
    tools,
    unsaid,
)
from .ledger import Fact, Ledger

__all__ = ["Fact", "Ledger"]
