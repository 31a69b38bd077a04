"""From drafts to CDL. Both languages share these meanings, which `common.grammar` lists."""

from . import circles, lines, polygons, quantities
from .ledger import Fact, Ledger

__all__ = ["Fact", "Ledger", "circles", "lines", "polygons", "quantities"]
