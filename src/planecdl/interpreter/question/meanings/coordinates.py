"""Points that are given by their coordinates."""

from __future__ import annotations

from ....answers.values import evaluate
from ....cdl import Node, Number, Symbol
from ..drafts import name_of, term
from .ground import ground, rise, run
from .ledger import Ledger, meaning, thing


@thing("Origin")
def origin(told: Ledger) -> Node:
    return Symbol("O")


@meaning("Located")
def located(told: Ledger, point: Node, x: Node, y: Node) -> None:
    """Beside a picture with the origin O, a point's offsets along the drawn axes. The picture has their signs."""
    p = name_of(point)
    for q, (u, v) in told.story.places.items():
        if q != p:
            told.say(f"Equal({p}{q},Sqrt((({x})-({u}))**2+(({y})-({v}))**2))")
    told.story.places[p] = x, y
    if p == "O" or not told.scene.placed("O", p) or "O" in told.story.places:
        return
    ground(told)
    across, up = (term("Sqrt", term("Pow", each, Number("2"))) for each in (x, y))
    if 0 in (evaluate(str(x)), evaluate(str(y))):
        told.add(term("Equal", term("LengthOfLine", "O" + p), term("Add", across, up)))
    else:
        told.add(term("Equal", run(told, Symbol("O" + p)), across))
        told.add(term("Equal", rise(told, Symbol("O" + p)), up))
