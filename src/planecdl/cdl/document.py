"""A whole problem: bare statements, the paper's sections, or a FormalGeo problem file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..errors import InputError, LimitError, quote
from .nicknames import NICKNAMING, declare, has_vertex_angle, vertex_angles
from .parser import Nickname, parse_statements, role_of
from .syntax import Call, Problem
from .typed import is_typed, outside_brackets, separate
from .typography import tidy
from .vocabulary import SPELLINGS

MAX_LENGTH = 200_000
MAX_STATEMENTS = 2000

_SECTIONS = {"cons": "construction", "construction": "construction", "img": "image", "image": "image"}
_SECTIONS |= {"text": "text", "goal": "goal"}
_SECTION = rf"""\b(?P<section>{"|".join(_SECTIONS)})[ _]?(?:CDL)?['"]?[ \t]*:"""
_TOKEN = re.compile(
    rf"""(?P<filler>[\s,;.'"\[\]]+ | \#.* | ```[a-z]* | </?CDL> | <think>(?s:.*?)</think>)
       | {_SECTION}
       | (?P<opening>[A-Za-z]+[ \t]*\()""",
    re.VERBOSE | re.IGNORECASE,
)
_BRACKET = re.compile(r"[()]")
_SPARE_BRACKETS = re.compile(r"\)*")
_CALL = re.compile(
    rf"(?:{'|'.join(name for name, row in SPELLINGS.items() if row.role not in ('attribute', 'operation'))})\s*\(",
    re.IGNORECASE,
)
# After a closing bracket, this shows that the call is a value at the start of a typed statement.
_CONTINUES = re.compile(r"[ \t]*(?!</?CDL>|<think>)[-+*/^:∶=<>≤≥⩽⩾≠!⊥⟂∥∼~∽≅≌]")
# What ends a run of typed statements.
_STOP = re.compile(rf"""[,;\n#"\]] | \.(?![0-9]) | </CDL> | ``` | {_SECTION}""", re.VERBOSE | re.IGNORECASE)


class _Written(NamedTuple):
    """A statement's text, with its line or item for messages, and the section whose title it stands under."""

    place: str
    section: str | None
    text: str


def parse_problem(text: str) -> Problem:
    """The problem in some CDL text, or in the text of a FormalGeo problem file.

    Raises `InputError`, with the line and how to mend it, where the text cannot be read.

    >>> str(parse_problem("Square(ABCD) AB = 2, Value(AC)").goal)
    'Value(LengthOfLine(AC))'
    """
    if len(text) > MAX_LENGTH:
        raise LimitError(f"the CDL is longer than the limit of {MAX_LENGTH:,} characters")
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return problem_from_dict(parse_json(text))
    return _assemble(list(_scan(tidy(text))))


def parse_json(text: str) -> dict[str, Any]:
    """A JSON object, or an error that says where it breaks."""
    try:
        record = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(record, dict):
        raise InputError("expected a JSON object, in braces")
    return record


def is_formalgeo(record: Mapping[str, Any]) -> bool:
    """Whether a JSON object holds CDL section by section."""
    return any(key in record for key in ("construction_cdl", "text_cdl", "goal_cdl", "construction", "goal"))


def problem_from_dict(record: Mapping[str, Any]) -> Problem:
    """Read a FormalGeo problem, or the `cdl` of a result. An answer in it is left behind."""
    written: list[_Written] = []
    suffix = "_cdl" if any(name.endswith("_cdl") for name in record) else ""
    for section in ("construction", "image", "text", "goal"):
        key = section + suffix
        value = record.get(key) or []
        for number, item in enumerate(value if isinstance(value, list) else [value], 1):
            if not isinstance(item, str):
                raise InputError(f"{key}, item {number}: expected CDL text")
            written += _scan(tidy(item), section, f"{key}, item {number}")
    if not written:
        raise InputError("the JSON holds no CDL: expected the keys construction_cdl, text_cdl and goal_cdl")
    return _assemble(written)


def _scan(text: str, section: str | None = None, item: str | None = None) -> Iterator[_Written]:
    """Cut text into statements: a call ends with its bracket, and a typed statement at a separator."""
    position, line = 0, 1
    while position < len(text):
        place, token = item or f"line {line}", _TOKEN.match(text, position)
        if token and not token["opening"]:
            end = token.end()
            section = _SECTIONS[token["section"].lower()] if token["section"] else section
        else:
            try:
                statements, end = _statements_at(text, position, is_call=token is not None)
            except InputError as error:
                raise error.at(f"{place}: {quote(text[position : position + 300].partition(chr(10))[0])}") from None
            yield from (_Written(place, section, statement) for statement in statements)
        position, line = end, line + text.count("\n", position, end)


def _statements_at(text: str, start: int, is_call: bool) -> tuple[list[str], int]:
    """The statements up to the next separator, or just one call, and where they end."""
    if is_call:
        if (end := _closing(text, start)) is None:
            raise InputError("a closing bracket is missing")
        if not _CONTINUES.match(text, end):
            return [text[start:end]], _SPARE_BRACKETS.match(text, end).end()  # type: ignore[union-attr]
    stop = next(outside_brackets(_STOP, text[start:]), None)
    end = start + stop.start() if stop else len(text)
    run = text[start:end].rstrip()
    if text[start - 1 : start] == "'":  # the last stroke closes the quotation, and is no prime
        run = run.removesuffix("'")
    if run.count("(") > run.count(")"):
        raise InputError("a closing bracket is missing")
    statements = separate(run, _CALL)
    if not is_typed(run) or not all(is_typed(statement) or statement.endswith(")") for statement in statements):
        raise InputError("expected a statement, such as Polygon(ABC) or AB = 3")
    return statements, end


def _closing(text: str, start: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end()
    return None


def _assemble(everything: list[_Written]) -> Problem:
    if not everything:
        raise InputError("there is no CDL to read")
    if len(everything) > MAX_STATEMENTS:
        raise LimitError(f"a problem may have at most {MAX_STATEMENTS} statements")
    sections: dict[str, list[Call]] = {"construction": [], "image": [], "text": [], "goal": []}
    known: list[Nickname] = []
    plain, by_vertex = [], []
    parsed: dict[_Written, tuple[Call, ...]] = dict.fromkeys(everything, ())
    try:
        for written in everything:
            if NICKNAMING.match(written.text):
                nickname, implied = declare(written.text)
                known.append(nickname)
                sections["construction"] += implied
            elif has_vertex_angle(written.text):
                by_vertex.append(written)
            else:
                plain.append(written)
        figure = list(sections["construction"])
        for written in plain:
            parsed[written] = parse_statements(written.text, tuple(known))
            figure += parsed[written]
        # An angle that is named by its vertex alone is read last, from the figure that the rest describe.
        for written in by_vertex:
            parsed[written] = parse_statements(written.text, (*known, *vertex_angles(written.text, figure, known)))
            figure += parsed[written]
        read = (written for written in everything if parsed[written])
        for written in sorted(read, key=lambda written: parsed[written][0].name not in ("Shape", "Collinear")):
            for statement in parsed[written]:
                _add_to_section(statement, written.section, sections)
    except InputError as error:
        raise error.at(f"{written.place}: {quote(written.text)}") from None
    construction, image, text, goals = (tuple(dict.fromkeys(body)) for body in sections.values())
    return Problem(construction, image, text, goals[0] if goals else None)


def _add_to_section(statement: Call, title: str | None, sections: dict[str, list[Call]]) -> None:
    """Adds a statement to the section that its role, or else the title above it, calls for."""
    role = role_of(statement)
    if role == "goal" or title == "goal":
        goal = statement if role == "goal" or statement.name == "Equal" else Call("Relation", (statement,))
        if sections["goal"] and sections["goal"] != [goal]:
            raise InputError(f"a problem has one goal, and {sections['goal'][0]} came first")
        sections["goal"] = [goal]
    elif role == "construction":
        sections["construction"].append(statement)
    else:
        sections["image" if title == "image" else "text"].append(statement)
