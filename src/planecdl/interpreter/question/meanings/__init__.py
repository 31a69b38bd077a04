"""From drafts to CDL. Both languages share these meanings, which `common.grammar` lists."""

from . import appearances, circles, ground, lines, motions, polygons, quantities, regions, tools
from .ledger import Fact, Ledger

__all__ = ["Fact", "Ledger"]
__all__ += ["appearances", "circles", "ground", "lines", "motions", "polygons", "quantities", "regions", "tools"]
