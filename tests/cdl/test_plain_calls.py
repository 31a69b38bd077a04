"""The short way to read a plain call agrees with the grammar."""

import random

from planecdl.cdl import grammar
from planecdl.cdl.parser import parse_unchecked
from planecdl.errors import InputError

PIECES = [
    "AB",
    "x",
    "12",
    "2.5",
    "A_1",
    "pi",
    "X(A)",
    "Sin(x)",
    "x(y+1)",
    "Add(1,x)",
    "+",
    "-",
    ",",
    ",",
    " ",
    "(",
    ")",
]


def reading(parse, text):
    try:
        return parse(text)
    except InputError as error:
        return str(error)


def test_random_calls_are_read_or_refused_alike():
    rng = random.Random(0)
    texts = [f"Equal({''.join(rng.choices(PIECES, k=rng.randint(1, 5)))})" for _ in range(1500)]
    readings = [reading(parse_unchecked, text) for text in texts]
    assert readings == [reading(grammar.parse, text) for text in texts]
    assert 300 < sum(isinstance(each, str) for each in readings) < 1200
