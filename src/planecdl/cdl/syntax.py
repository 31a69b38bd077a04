"""The frozen syntax tree. `str()` of any node prints it as CDL."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

Points = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Number:
    """A number as it was written, since its digits say how far it was rounded."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Symbol:
    """An unknown such as `x`, or the constant `pi`."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Name:
    """The letters that name a point, line, angle, polygon, circle or arc."""

    letters: Points

    def __str__(self) -> str:
        return "".join(self.letters)


@dataclass(frozen=True)
class Call:
    """A predicate, attribute or operation. `infix` only chooses the spelling: `a+b` or `Add(a,b)`."""

    name: str
    args: tuple[Node, ...]
    infix: bool = False

    def __str__(self) -> str:
        if not self.infix:
            return f"{self.name}({','.join(map(str, self.args))})"
        sign, level = INFIX[self.name]
        if self.name == "Neg":
            return sign + _bracket(self.args[0], level + 1)
        first, *rest = self.args
        return sign.join([_bracket(first, level + (self.name == "Pow")), *(_bracket(a, level + 1) for a in rest)])

    @cached_property
    def words(self) -> tuple[Points, ...]:
        """The letters of each argument that is a name."""
        return tuple([arg.letters for arg in self.args if isinstance(arg, Name)])

    @cached_property
    def inner_calls(self) -> tuple[Call, ...]:
        """The calls among the arguments, at any depth."""
        return tuple([node for arg in self.args if isinstance(arg, Call) for node in (arg, *arg.inner_calls)])


Node = Number | Symbol | Name | Call

INFIX = {"Add": ("+", 1), "Sub": ("-", 1), "Mul": ("*", 2), "Div": ("/", 2), "Neg": ("-", 3), "Pow": ("**", 4)}


def _bracket(node: Node, level: int) -> str:
    looser = isinstance(node, Call) and node.infix and INFIX[node.name][1] < level
    return f"({node})" if looser else str(node)


def call(name: str, *words: Points) -> Call:
    """A statement or attribute whose arguments are all names."""
    return Call(name, tuple(Name(word) for word in words))


def walk(node: Node) -> Iterator[Node]:
    """The node and everything below it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Call):
            waiting += node.args[::-1]


@dataclass(frozen=True)
class Problem:
    """ConsCDL, ImgCDL, TextCDL and the goal: all that passes from an interpreter to a solver."""

    construction: tuple[Call, ...] = ()
    image: tuple[Call, ...] = ()
    text: tuple[Call, ...] = ()
    goal: Call | None = None

    @cached_property
    def facts(self) -> tuple[Call, ...]:
        """ImgCDL and TextCDL together, each statement once."""
        return tuple(dict.fromkeys(self.text + self.image))

    @cached_property
    def statements(self) -> tuple[Call, ...]:
        """Everything in the problem: the construction, the facts and the goal."""
        return self.construction + self.facts + ((self.goal,) if self.goal else ())

    def to_dict(self) -> dict[str, list[str] | str | None]:
        return {
            "construction": [str(s) for s in self.construction],
            "image": [str(s) for s in self.image],
            "text": [str(s) for s in self.text],
            "goal": str(self.goal) if self.goal else None,
        }

    def __str__(self) -> str:
        goal = (self.goal,) if self.goal else ()
        sections = {"ConsCDL": self.construction, "ImgCDL": self.image, "TextCDL": self.text, "GoalCDL": goal}
        return "\n".join(f"{title}:" + "".join(f"\n  {s}" for s in body) for title, body in sections.items() if body)
