"""The canonical form: one spelling for all the statements that a predicate's symmetries make equal."""

from decimal import Context, Decimal
from functools import cache

from .syntax import Call, Name, Node, Number, Points, call
from .vocabulary import VOCABULARY


def canonical(statement: Call) -> Call:
    """The least spelling of a statement."""
    entry = VOCABULARY[statement.name]
    if isinstance(statement.args[0], Name):
        return call(statement.name, *min(spellings(statement)))
    args = [_canonical_value(arg) for arg in statement.args]
    if entry.symmetries == "commute":
        if entry.role == "operation":
            args = [part for a in args for part in (a.args if isinstance(a, Call) and a.name == entry.name else [a])]
        args.sort(key=lambda arg: (not isinstance(arg, Call), str(arg)))
    return Call(statement.name, tuple(args))


def _canonical_value(node: Node) -> Node:
    if isinstance(node, Number) and abs(float(node.text)) < 1e30 and len(node.text.partition("e")[2]) < 4:
        return Number(f"{Decimal(node.text).normalize(Context(prec=len(node.text))):f}")
    return canonical(node) if isinstance(node, Call) else node


def spellings(statement: Call) -> list[tuple[Points, ...]]:
    """Every way to write the arguments of a statement, all of them names, that means the same."""
    entry, words = VOCABULARY[statement.name], statement.words
    if "edge" in entry.kinds:
        if len(words) == 1 and len(words[0]) == 2:
            return [words, (words[0][::-1],)]
        return [words[i:] + words[:i] for i in range(len(words))] if walk_edges(words)[1] else [words]
    if entry.symmetries == "reverse":
        return [words, (words[0][::-1],)]
    if entry.symmetries == "rotate":
        return [(*words[:-1], words[-1][i:] + words[-1][:i]) for i in range(len(words[-1]))]
    found = []
    for order in _rearrangements(entry.name):
        flat = [letter for word in words for letter in word]
        letters = iter(flat[i] for i in order)
        found.append(tuple(tuple(next(letters) for _ in word) for word in words))
    return found


@cache
def _rearrangements(name: str) -> list[tuple[int, ...]]:
    """The group that a row's symmetries generate, as orders of its letters."""
    entry = VOCABULARY[name]
    steps = [[entry.pattern.index(letter) for letter in s.replace(",", "")] for s in entry.symmetries.split()]
    group = [tuple(range(len(entry.pattern)))]
    for order in group:
        for step in steps:
            if (moved := tuple(order[i] for i in step)) not in group:
                group.append(moved)
    return group


def walk_edges(edges: tuple[Points, ...]) -> tuple[list[str], bool]:
    """The points met along a `Shape`, and whether it closes. No points where its edges do not join up.

    An arc is written counter-clockwise whichever way the face runs along it, so it may be entered at either end.
    """
    if any(len(edge) < 2 for edge in edges):
        return [], False
    paths = []
    for start in edges[0][-2:] if len(edges[0]) == 3 else edges[0][:1]:
        path = [start]
        for edge in edges:
            if edge[-2] == path[-1]:
                path.append(edge[-1])
            elif len(edge) == 3 and edge[-1] == path[-1]:
                path.append(edge[-2])
            else:
                break
        else:
            paths.append(path)
    closed = [path for path in paths if path[0] == path[-1]]
    return (closed[0], True) if closed else (paths[0] if paths else [], False)
