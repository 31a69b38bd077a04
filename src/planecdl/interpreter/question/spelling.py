"""LaTeX, Unicode and plain typing, brought to one spelling."""

from __future__ import annotations

import re

from ...cdl.typography import tidy

_LOOKALIKES = str.maketrans("○•Δ∆∡∢Ð⟂丄‖⨀☉⌢⁀∶□≌ɑ", "⊙*△△∠∠∠⊥⊥∥⊙⊙⌒⌒:▱≅α")
_COMMANDS = {
    "∠": "angle measuredangle",
    "△": "triangle bigtriangleup Delta vartriangle",
    "⊙": "odot bigodot",
    "⊥": "perp bot",
    "∥": "parallel",
    "≅": "cong",
    "∽": "sim backsim",
    "°": "circ degree",
    "⌒": "widehat wide overarc arc frown overparen wideparen",
    "√": "sqrt",
    "*": "cdot times",
    "/": "div",
    "'": "prime",
    "α": "alpha",
    "β": "beta",
    "γ": "gamma",
    "θ": "theta",
    " l ": "ell",
    "φ": "phi varphi",
    "≈": "approx",
    "▱": "square parallelogram",
    " pi ": "pi",
    " sin ": "sin",
    " cos ": "cos",
    " tan ": "tan",
    " line ": "overleftrightarrow",
    " ray ": "overrightarrow",
    r"\frac": "frac dfrac tfrac",
    " ": "left right displaystyle quad qquad overline bar text mathrm mathbf mathit rm operatorname mbox",
}
_SIGNS = {name: sign for sign, names in _COMMANDS.items() for name in names.split()}
# Each step rewrites one habit, and relies on the steps before it.
_STEPS = [
    (r"\\[,;:! ()\[\]]|\$", " "),
    (r"(frac|[}√])\s+\{", r"\1{"),
    (r"\^\s*(?:\{\s*([°']+)\s*\}|([°']))", r"\1\2"),
    (r"(?<=[A-Za-z])_ ?(?:\{(\d+)\}|(\d))", r"\1\2"),
    (r"\{(\{[^{}]*\})\}", r"\1"),
    (r"(?<![A-Z])S (?=(?:triangle|quadrilateral|parallelogram) (?:[A-Z]'?){3})", " area "),
    (r"(?<![A-Z])S~([^~]*)~", r" area \1"),
    (
        r"(?<![A-Z])S\s*(?:_\s*\{([^{}]*)\}|_?(?=[△▱四矩菱梯正平扇阴]|(?<=_)[a-z]))",
        r" area \1",
    ),
    (r"\\frac\s*(?:([A-Z]{2})([A-Z]{2})|(\d)(?:\.0)?(\d))", r"\\frac{\1\3}{\2\4}"),
    (r"(?<![\d.^])(\d+)\s*\\frac\s*\{(\d+)\}\s*\{(\d+)\}", r"(\1+\2/\3)"),
    (r"(?<![\\^c}√])\{\s*([A-Z][A-Z0-9']*|[a-z ]*)\s*\}(?!\s*\{)", r" \1 "),
]
_FRACTION = re.compile(r"\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_GROUP = re.compile(r"(?<!frac)(?<![}])\{([^{}]*)\}")
_WHOLE = re.compile(r"(?<=\d)\.0(?!\d)")
# LaTeX ignores the space in $A B$.
_SPACED = re.compile(r"(?<=[A-Z])(?<!⊙[A-Z])(?<!circle [A-Z]) (?=[A-Z](?![a-z]))")
_AREA_NAME = re.compile(r"(?<![A-Z∠△])S(\d)(?![A-Z\d])")  # an unknown, though it looks like a point
_VECTORS = re.compile(r" ray +[A-Z]{2}\s*[*+=-][\s\d]* ray ")  # the arrow marks both, but rays have no arithmetic
_DEEPEST = 8
_FIGURES = (
    "square|rectangle|rhombus|kite|trapezoid|parallelogram|quadrilateral|triangle|right|regular|(?:semi)?circle|sector"
    "|slope"
)
# What copying from a word processor, or recognising a scan, does to a question.
_SLIPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^\(?\d{4} ?\*[^)]{1,12}\)", ""),  # the year and place of an exam
        # Where signs were replaced by words, the space before them may be missing: sinangle A, EFparallel BC.
        (r"(?:(?<=[A-Z'])|(?<=sin|cos|tan|cot)|(?<=Rt))(?=angle|triangle|circle|parallel|perpendicular|arc )", " "),
        (r"(?<=[A-Z]\d)(?=[a-z]{2})", " "),
        (r"(?<=\b[a-z])(?=parallel|perpendicular)", " "),
        (rf"(?:^|(?<=[.?!] ))A (?={_FIGURES})", "a "),  # the article, and not a point
        (r"RT(?= ?(?:△|triangle))", "Rt"),
        (r"(?<=[A-Za-z])~ ?(\d) ?~", r"\1"),
        (r"\^ ?(\d) ?\^", r"^\1"),
        (r'= ?"([\d.]+)"', r"=\1"),
        (r"(?<=[⊙点心])0(?![A-Z\d.])|(?<=[⊙点])⊙(?![A-Z\d.])", "O"),
        (r"(?<=[A-Z])0(?![\d.])|(?<=∠)0(?=[A-Z])", "O"),
        (r"(?:(?<=point )|(?<=circle )|(?<=center ))0(?!\.?\d)", "O"),
        (r"\\ln(?= ?\\odot)", "In"),
        (r"circle (?=[A-Z]{3} ?(?:=|perpendicular))", "⊙"),
        (r"⊙([A-Z])(?=[A-Z]{2} ?(?:[=⊥]|perpendicular))", r"⊙\1 "),
    ]
]


def respell(text: str) -> str:
    text = _WHOLE.sub("", " ".join(tidy(text).translate(_LOOKALIKES).split()))
    for slip, mended in _SLIPS:
        text = slip.sub(mended, text)
    text = _SPACED.sub("", re.sub(r"\\\||\|\|", "∥", text))
    if re.search(r"[\\${_S^]", text):
        text = re.sub(r"\\+([A-Za-z]+)", _command, text)
        for pattern, replacement in _STEPS:
            text = re.sub(pattern, replacement, text)
        for _ in range(_DEEPEST):
            text = _GROUP.sub(r"(\1)", _FRACTION.sub(r"((\1)/(\2))", text))
    if _VECTORS.search(text):
        text = text.replace(" ray ", " vector ")
    if re.search("面积|area", text):
        text = _AREA_NAME.sub(r"s\1", text)
    return " ".join(text.split())


def _command(match: re.Match[str]) -> str:
    """A command's sign. People leave out the space before points, as in `\\angleABC`."""
    name = match[1] if match[1] in _SIGNS else match[1].rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return _SIGNS[name] + match[1][len(name) :] if name in _SIGNS else match[0]
