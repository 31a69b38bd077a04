"""Tables as terminal text, Markdown, LaTeX and CSV. Any cell may hold outside text, so every cell is escaped."""

from __future__ import annotations

import csv
import io
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .tables import Table

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "{-}", "–": "--"}
)
_SHRUNK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&$~#]")
_FORMULA = ("=", "+", "-", "@")
_UNWRAPPED = 160


def _line(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in " ".join(text.split()))


def terminal(tables: Iterable[Table]) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNWRAPPED
    console = Console(file=(page := io.StringIO()), width=width, markup=False, emoji=False, highlight=False)
    for table in tables:
        grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True, safe_box=True)
        for index, column in enumerate(table.columns):
            words = index < table.labels
            grid.add_column(column, justify="left" if words else "right", no_wrap=not words, overflow="fold")
        for row in table.rows:
            grid.add_row(*map(_line, row))
        console.print(_line(table.title), "", grid, *map(_line, table.notes), "", sep="\n")
    return "\n".join(line.rstrip() for line in page.getvalue().rstrip().splitlines()) + "\n"


def markdown(tables: Iterable[Table]) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _line(text))

    blocks = []
    for table in tables:
        rule = ["---" if index < table.labels else "---:" for index in range(len(table.columns))]
        head, *body = ([*map(escaped, row)] for row in (table.columns, *table.rows))
        grid = "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
        blocks += [f"**{escaped(table.title)}**", grid, *map(escaped, table.notes)]
    return "\n\n".join(blocks) + "\n"


def latex(tables: Iterable[Table]) -> str:
    """Needs the booktabs and graphicx packages."""

    def escaped(text: str) -> str:
        return re.sub(r"(?<!\{-\})\{-\}(?!\{-\})", "-", _line(text).translate(_LATEX))  # only -- needs its braces

    lines = [r"% \usepackage{booktabs,graphicx}"]
    for table in tables:
        head, *body = (" & ".join(map(escaped, row)) + r" \\" for row in (table.columns, *table.rows))
        columns = "l" * table.labels + "r" * (len(table.columns) - table.labels)
        caption = " ".join(map(escaped, [table.title + ".", *table.notes]))
        lines += [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}", _SHRUNK_TO_FIT + "{%"]
        lines += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
        lines += [r"\end{tabular}}", r"\end{table}", ""]
    return "\n".join(lines)


def spreadsheet(rows: Iterable[Sequence[Any]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: Any) -> Any:
        return "'" * _line(cell).startswith(_FORMULA) + _line(cell) if isinstance(cell, str) else cell

    csv.writer(page := io.StringIO(), lineterminator="\n").writerows(map(inert, row) for row in rows)
    return page.getvalue()


RENDERERS: dict[str, Callable[[Iterable[Table]], str]] = {"terminal": terminal, "markdown": markdown, "latex": latex}
