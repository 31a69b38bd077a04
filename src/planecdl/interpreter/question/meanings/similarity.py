"""Similar and congruent polygons."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from ....cdl import Call, Node, Points, Symbol
from ... import directions
from ...outlines import corners_of, faces_of, outlines
from ...unresolved import Unresolved
from ..forms import head, letters, name_of, term
from .context import Context, meaning, thing
from .lines import lies_on

_ALIKE = 0.15  # how far the corners of similar polygons stray, as a share of their spread


@meaning("ThePair")
def the_pair(context: Context, relation: Node) -> None:
    """The two polygons of a picture are similar or congruent."""
    figure = context.refs.figure
    found = outlines(figure)
    if len(found) == 1:  # one lies within the other
        found += [inner for face in faces_of(figure) if len(inner := corners_of(figure, [face])) == len(found[0])]
    if len(found) != 2 or set(found[0]) == set(found[1]):
        raise Unresolved
    alike(context, relation, *(Symbol("".join(polygon)) for polygon in found))


@thing("TheOther")
def the_other(context: Context) -> Node:
    """Of two polygons, the one whose area the picture does not give."""
    areas = [node for fact in context.refs.drawn.facts for node in fact.args if head(node).startswith("AreaOf")]
    given = [{p for word in area.words for p in word} for area in areas if isinstance(area, Call)]
    _, other = sorted(outlines(context.refs.figure), key=lambda polygon: set(polygon) not in given)
    if len(given) != 1 or given[0] == set(other):
        raise Unresolved
    return Symbol("".join(other))


@meaning("PairedAsDrawn")
def alike(context: Context, relation: Node, one: Node, other: Node) -> None:
    """Two polygons are similar or congruent, and the picture shows which corners correspond."""
    these, those = letters(one), letters(other)
    if len(these) != len(those) or not context.refs.placed(*these, *those):
        if not set(these).isdisjoint(those) and not context.refs.at:
            raise Unresolved  # books word it so where either pairing may be meant
        paired(context, relation, one, other)
        return
    turns = [way[i:] + way[:i] for way in (those, those[::-1]) for i in range(len(those))]
    errors = {turn: _shape_difference(context.refs.at, these, turn) for turn in turns}
    best = sorted((turn for turn in turns if errors[turn] < min(errors.values()) + _ALIKE / 3), key=errors.__getitem__)
    # Where one lies in a corner of the other, that corner is its own partner.
    best = [turn for turn in best if all(p == q for p, q in zip(these, turn, strict=True) if p in turn)] or best
    if len(best) == 1:
        context.assume(f"{''.join(these)} is taken to correspond to {''.join(best[0])}, by their shapes as drawn.")
    if len(these) < 5:
        shape = "Triangle" if len(these) == 3 else "Quadrilateral"
        context.say(*(f"{relation}Between{shape}({''.join(these)},{''.join(turn)})" for turn in best))
    elif len(best) == 1 and errors[best[0]] < _ALIKE:
        paired(context, relation, one, Symbol("".join(best[0])))
    else:
        raise Unresolved


def _shape_difference(at: directions.At, these: Points, those: Points) -> float:
    first, second = (np.array([abs(at[a] - at[b]) for a, b in combinations(each, 2)]) for each in (these, those))
    return float(np.abs(first / first.mean() - second / second.mean()).max())


@meaning("Paired")
def paired(context: Context, relation: Node, one: Node, other: Node) -> None:
    """Two polygons are similar or congruent, with their corners named in the same order."""
    pairs = list(zip(letters(one), letters(other), strict=True))
    if len(pairs) < 5:
        context.add(term(f"{relation}Between{'Triangle' if len(pairs) == 3 else 'Quadrilateral'}", one, other))
    else:
        context.add(term(str(relation).removeprefix("Mirror"), one, other))


@thing("TheScale")
def the_scale(context: Context) -> Node:
    """The ratio of the polygons that were last said to be similar."""
    for statement, *_ in reversed(context.facts):
        if "Similar" in statement.name:
            one, other = (context.namer.named(term("PerimeterOf", "".join(word))) for word in statement.words)
            return term("Div", one, other)
    raise Unresolved


@thing("OfSimilar")
def of_similar(context: Context, rank: Node) -> Node:
    """The larger or the smaller of two similar triangles, in a question with neither letters nor a picture."""
    if context.refs.at or context.refs.named:
        raise Unresolved
    small, large = ("".join(context.invent_point(f"{size} {i}") for i in range(3)) for size in ("small", "large"))
    context.say(f"SimilarBetweenTriangle({small},{large})")
    return Symbol(large if rank == Symbol("Large") else small)


@meaning("Scaled")
def scaled(context: Context, one: Node, other: Node, centre: Node) -> None:
    """One polygon is the other's image under a dilation."""
    paired(context, Symbol("Similar"), one, other)
    for p, q in zip(letters(one), letters(other), strict=True):
        if p != q:
            lies_on(context, centre, term("WholeLine", p + q))
            context.add(term("Equal", term("Div", name_of(centre) + p, name_of(centre) + q), the_scale(context)))
