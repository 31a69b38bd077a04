"""What "it" and "their" stand for in a description of a picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...cdl import Node, Symbol
from ...cdl.syntax import walk
from .clauses import Clause
from .forms import GOALS, has, head, letters, parts, rewritten, term


def polygon_kind(corners: int) -> str:
    return {3: "Triangle", 4: "Quadrilateral"}.get(corners, f"Gon{corners}")


def with_subjects(clauses: list[Clause]) -> Iterator[Clause]:
    """Says what "it" is: the only shape that the last sentence with one speaks of, or the figure that they make up."""
    for i, clause in enumerate(clauses):
        if clause.form is None or Symbol("Subject") not in walk(clause.form):
            yield clause
            continue
        earlier = [(c.sentence, phrase) for c in clauses[:i] if c.form for phrase in _phrases_in(c.form)]
        last = [node for sentence, node in earlier if sentence == earlier[-1][0]]
        yield clause._replace(form=_about(clause.form, last, clause.text))


def _phrases_in(form: Node) -> Iterator[Node]:
    for node in dict.fromkeys(walk(form)):
        if head(node) == "Drawn" and Symbol("Subject") not in parts(node):
            yield node
        elif head(node) == "NamedPolygon":
            yield term("Drawn", polygon_kind(len(letters(parts(node)[0]))), term("Called", *parts(node)))


def _about(form: Node, phrases: Sequence[Node], words: str) -> Node:
    is_plural = not {"they", "their", "each"}.isdisjoint(words.lower().split())
    fitting = [phrase for phrase in phrases if (Symbol("Several") in parts(phrase)) == is_plural]
    subject = fitting[0] if len(phrases) == len(fitting) == 1 else None
    is_whole = not is_plural and (not phrases or len(fitting) < len(phrases) or has(form, *GOALS))

    def change(node: Node) -> Node | None:
        is_pronoun = any(Symbol("Subject") in parts(each) for each in parts(node))
        match head(node), parts(node):
            case "Measured", (Symbol(name="Area" | "Perimeter" as measure), _) if (
                is_pronoun and not subject and is_whole
            ):
                return term("TheFigure", f"{measure}Of")
            case "Shows", (phrase,) if is_pronoun and is_whole and has(phrase, "Sized") and not subject:
                said = [parts(size) for size in parts(phrase)[1:]]
                if all(str(size[0]) in ("Area", "Perimeter") for size in said):
                    return term("And", *(term("Equal", term("OfThing", f"{size[0]}Of"), size[1]) for size in said))
            case "Drawn", (Symbol(name="Subject"), *sizes) if subject:
                return term("Drawn", *parts(subject), *sizes, *["Predicated"] * bool(sizes))
            case "Drawn", (Symbol(name="Subject"), *sizes):
                return term("Drawn", "Object" if is_whole and not phrases else "Nothing", *sizes)
        return None

    return rewritten(form, change)
