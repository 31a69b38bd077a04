"""From forms to CDL. Both languages share these meanings, which `common.grammar` lists."""

# Importing a module declares its meanings.
# ruff: noqa: F401
from . import (
    appearances,
    arithmetic,
    as_drawn,
    circles,
    coordinates,
    drawn,
    drawn_regions,
    graphs,
    instruments,
    labels,
    lines,
    motions,
    parallels,
    polygons,
    positions,
    quantities,
    regions,
    similarity,
    sizes,
    unnamed_parts,
    word_problems,
)
from .context import Context, Fact

__all__ = ["Context", "Fact"]
