"""Writes a pair's CDL as the tokens that the translator is to learn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce

from ...cdl import Call, Name, Node, Number, Symbol
from ...cdl.syntax import walk
from ...interpreter.translator import tokens as t
from ...interpreter.translator.source import Source

_REVERSIBLE = {"LengthOfLine", "MeasureOfAngle", "Segment", "Line", "Slope"}
_FOLDED = {"Add", "Mul", "Min", "Max", "Union", "Intersection", "Difference"}


class Unwritable(ValueError):
    """The CDL needs a name or a number that the translator has no token for."""


def target_tokens(statements: Sequence[Call], source: Source) -> list[str]:
    """The tokens for `statements`, of which the last is the goal. No statements stand for a refusal."""
    writer = _Writer(source)
    tokens = [token for statement in writer.in_order(statements) for token in writer.node(statement)] or [t.REFUSE]
    if len(tokens) > t.MAX_TOKENS:
        raise Unwritable(f"{len(tokens)} tokens")
    state = t.State()
    for token in tokens:
        if state.finished or token not in t.ALLOWED[state.expects]:
            raise Unwritable(f"{token} cannot follow in {state.parent.name}")
        state = state.after(token)
    if not state.finished:
        raise Unwritable("there is no goal")
    return tokens


class _Writer:
    def __init__(self, source: Source) -> None:
        self.tokens = {text: token for token, text in source.copies.items()}
        self.numbers = {float(text): token for token, text in source.copies.items() if token in t.NUMBERS}
        self.runs = {item.run for item in source.items}

    def in_order(self, statements: Sequence[Call]) -> list[Call]:
        """The statements that copy a number take the question's order, which leaves the model one order to learn."""
        places = {value: place for place, value in enumerate(self.numbers)}
        firsts = {
            n: min(found)
            for n, statement in enumerate(statements[:-1])
            if (
                found := [
                    places[v] for x in walk(statement) if isinstance(x, Number) and (v := float(x.text)) in places
                ]
            )
        }
        moved = dict(zip(firsts, sorted(firsts, key=firsts.__getitem__), strict=True))
        return [statements[moved.get(n, n)] for n in range(len(statements))]

    def node(self, node: Node) -> Iterator[str]:
        if isinstance(node, Number):
            yield self.numbers.get(float(node.text), node.text)
        elif isinstance(node, Symbol):
            yield "pi" if node.name == "pi" else self.name(node.name, t.NEW_UNKNOWNS)
        elif isinstance(node, Call):
            yield from self.call(node)

    def call(self, call: Call) -> Iterator[str]:
        if call.name in _FOLDED and len(call.args) > 2:
            yield from self.node(reduce(lambda a, b: Call(call.name, (a, b)), call.args))
            return
        groups = [group for group in t.SIGNATURES.get(call.name, "").split(",") if group]
        if call.name not in t.SIGNATURES or len(groups) != len(call.args):
            raise Unwritable(str(call))
        yield call.name
        for group, argument in zip(groups, call.args, strict=True):
            if isinstance(argument, Name):
                yield from self.letters(argument.letters, group, call.name in _REVERSIBLE)
            else:
                yield from self.node(argument)

    def letters(self, letters: tuple[str, ...], group: str, reversible: bool) -> list[str]:
        if group != "*" and len(letters) != len(group):
            raise Unwritable(f"{''.join(letters)} has too many letters, or too few")
        pools = [t.NEW_CIRCLES if n == 0 and group[0] == "o" else t.NEW_POINTS for n in range(len(letters))]
        tokens = [self.name(letter, pool) for letter, pool in zip(letters, pools, strict=True)]
        # Of two spellings with one meaning, the question's own is learnt, or else the one in order.
        backwards = letters[::-1] in self.runs or t.LETTERS.index(tokens[0]) > t.LETTERS.index(tokens[-1])
        if reversible and backwards and letters not in self.runs:
            tokens.reverse()
        return [*tokens, t.CLOSE] if group == "*" else tokens

    def name(self, text: str, pool: tuple[str, ...]) -> str:
        if text not in self.tokens:
            free = [token for token in pool if token not in self.tokens.values()]
            if not free:
                raise Unwritable(f"too many names of its own, at {text}")
            self.tokens[text] = free[0]
        return self.tokens[text]
