"""Parses text by `grammar.lark`. Lark is slow to start, so this module is imported only where it is needed."""

from __future__ import annotations

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from ..errors import InputError, quote
from .syntax import Call, Node, Number, Symbol


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    """Builds an unchecked tree, in which every word is still a symbol."""

    def number(self, token: Token) -> Node:
        return Number(str(token))

    def word(self, token: Token) -> Node:
        return Symbol(token.replace("_", ""))

    def call(self, opening: Token, *args: Node) -> Node:
        return Call(opening[:-1].strip(), args)

    def root(self, arg: Node) -> Node:
        return Call("Sqrt", (arg,))

    def neg(self, arg: Node) -> Node:
        return Call("Neg", (arg,), infix=True)

    def add(self, *args: Node) -> Node:
        return Call("Add", args, infix=True)

    def sub(self, *args: Node) -> Node:
        return Call("Sub", args, infix=True)

    def mul(self, *args: Node) -> Node:
        return Call("Mul", args, infix=True)

    def div(self, *args: Node) -> Node:
        return Call("Div", args, infix=True)

    def pow(self, *args: Node) -> Node:
        return Call("Pow", args, infix=True)


_LARK = Lark.open("grammar.lark", rel_to=__file__, start="sum", parser="lalr", transformer=_Builder())


def parse(text: str) -> Node:
    """The unchecked tree of a statement or an expression. Raises `InputError` where the text is neither."""
    try:
        return _LARK.parse(text)  # type: ignore[return-value]
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        rest = text[error.pos_in_stream or 0 :]
        raise InputError("it ends too soon" if at_end else f"unexpected {quote(rest, 20)}") from None
