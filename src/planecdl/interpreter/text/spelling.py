"""LaTeX, Unicode and plain typing, brought to one spelling."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from ...answers.latex_text import latex_to_text
from ...cdl.typography import tidy
from .numbers import with_digits, with_mixed_numbers, without_separators
from .points import with_usual_points

_Rewrites = Sequence[tuple[re.Pattern[str], str]]


def _compiled(*rewrites: tuple[str, str]) -> _Rewrites:
    return [(re.compile(pattern), replacement) for pattern, replacement in rewrites]


_LOOKALIKES = str.maketrans("○•Δ∆∡∢Ð⟂丄‖⨀☉⌢⁀∶□≌ɑ⩽⩾", "⊙*△△∠∠∠⊥⊥∥⊙⊙⌒⌒:▱≅α≤≥")
# What follows a point A at the start of a sentence. Before any other word, A is the article.
_AFTER_POINT = (
    "is|are|was|and|or|lies|lie|has|be|to|in|on|at|of|as|with|moves|falls|lands|coincides|bisects|divides|equals|plus"
    "|minus|can|must|will|also"
)
# Where only a line break or a space parts two equations, "AB=3 CD=4" must not become AB = 3·CD = 4.
_SEPARATORS = _compiled(
    (r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", " "),
    (r"(?<=[\d°A-Za-z)$]) *\n\s*(?=\$? ?(?:m?[∠<]|\\angle |[Aa]ngle )?[A-Z]{1,3} ?[=∥⊥])", ", "),
    (r"(=[^$=]*[\d}c])\$ +\$(?=[^$=]*=)", r"\1$, $"),
    (r"(?<=\S)(=[\w.+*/-]*[\w°]) +(?=(?:[∠<]?[A-Z]{1,3}|[a-z]{2})=)", r"\1, "),
)
# What copying from a word processor, or recognising a scan, does to a question.
_SLIPS = _compiled(
    # Where signs were replaced by words, the space before them may be missing: sinangle A, EFparallel BC.
    (r"(?:(?<=[A-Z'])|(?<=sin|cos|tan|cot)|(?<=Rt))(?=angle|triangle|circle|parallel|perpendicular|arc )", " "),
    (r"(?<=[A-Z]\d)(?=[a-z]{2})", " "),
    (r"(?<=\b[a-z])(?=parallel|perpendicular)", " "),
    (rf"(?:^|(?<=[.?!] ))A (?!(?:{_AFTER_POINT})\b)(?=[a-z]{{2}})", "a "),  # the article, and not a point
    (r"(?:^|(?<=[.?!] ))A (?=\$?\d)", ""),
    (r"RT(?= ?(?:△|triangle))", "Rt"),
    (r"(?<=[A-Za-z])~ ?(\d) ?~", r"\1"),
    (r"\^ ?(\d) ?\^(?! ?[\d({])", r"^\1"),
    (r'= ?"([\d.]+)"', r"=\1"),
    (r"(?<=[⊙点心])0(?![A-Z\d.])|(?<=[⊙点])⊙(?![A-Z\d.])", "O"),
    (r"(?<=[A-Z])0(?![\d.])|(?<=∠)0(?=[A-Z])", "O"),
    (r"(?<=\d)O(?=°)", "0"),
    (r"(?:(?<=point )|(?<=circle )|(?<=center ))0(?!\.?\d)", "O"),
    (r"(?<=[在,])Y(?=ABCD)", "▱"),  # the sign's place in a symbol font
    (r"\\ln(?= ?\\odot)", "In"),
    (r"circle (?=[A-Z]{3} ?(?:=|perpendicular))", "⊙"),
    (r"⊙([A-Z])(?=[A-Z]{2} ?(?:[=⊥]|perpendicular))", r"⊙\1 "),
    (r"(?<!\\)\|\|", "∥"),
    # A hat on its vertex makes an angle.
    (r"(?:∠ ?|[Aa]ngle )?([A-Z]) ?\\(?:wide)?hat ?\{? ?([A-Z]) ?\}? ?([A-Z])(?![a-z])", r" ∠\1\2\3"),
    (r"(?:∠ ?|[Aa]ngle )?\\hat ?\{ ?([A-Z]|[A-Z]{3}) ?\}(?!_)", r" ∠\1"),
    (r"\bI'(?:m|ve|d|ll)\b", "we"),  # and not a point with a prime
    (r"(?<![\\a-z])(?=(?:frac|sqrt) ?\{)", r"\\"),
    (r"\\frac ?([A-Z]{2})([A-Z]{2})", r"\\frac{\1}{\2}"),
    (r"\\frac ?\((\w+)\)\((\w+)\)", r"\\frac{\1}{\2}"),
    (r"\\frac ?(\d)\.0(\d)", r"\\frac{\1}{\2}"),
    (r"\\(?:stackrel|overset) ?\{ ?(?:\\frown|⌒) ?\}", "⌒"),
    (r"(?<=[}√]) (?=\{)", ""),
)
_AFTER_LATEX = _compiled(
    (r"(?<![_(] )(?<![_(])[_^]\( ?\)", ""),
    (r"(?<=[α-ω])_(?:\((\d)\)|(\d))", r"\1\2"),
    (r"(?<![A-Z])S (?=(?:triangle|quadrilateral|parallelogram) (?:[A-Z]'?){3})", " area "),
    (r"(?<![A-Z])S~([^~]*)~", r" area \1"),
    (r"(?<![A-Z])S\s*(?:_\s*\(([^()]*)\)|_?(?=[△▱四矩菱梯正平扇阴]|(?<=_)[a-z]))", r" area \1"),
    (r"\[ ?((?:[A-Z]\d?'?){3,}) ?\]", r" area \1 "),
    (r"(?<![A-Z] )(?<![A-Z])~|~(?! ?(?:△|triangle|[A-Z]{3}))", " "),  # a hard space, or else "similar to"
    (r"(?<=[\d)x-z]) ?degs?\b", "°"),
    (r"(?<![A-Z∠△])(\d) ?- ?(?=(?:inch|foot|yard|mile|(?:centi|kilo|milli)?met(?:er|re)|[kcm]?m|ft|degree)\b)", r"\1 "),
    (r"(?<=[A-Z°]) +(?=∠ ?[A-Z]{1,3} ?=)", ", "),
    (r"(?<![\d.:])0+(?=[1-9]\d?°)", ""),  # a bearing such as 065°
    (r"\b([Ww]hat)'?s\b", r"\1 is"),
    (r"<=", "≤"),
    (r">=", "≥"),
)
_SHOUTED_RATIO = re.compile(r"(?<![A-Z])(?:SIN|COS|TAN)(?= ?(?:∠|angle|\\angle))")
_SHOUTED = re.compile(r"\b(?:FIND|WHAT|THE|WITH|AREA|ANGLE|TRIANGLE|CIRCLE|RECTANGLE)\b")
_HATTED = re.compile("(?:[A-Z]\u0302|[ÂĈÊĜĤÎĴÔŜÛŴŶẐ])(?![a-z\\d])")
_WHOLE = re.compile(r"(?<=\d)\.0(?!\d)")
_AREA_NAME = re.compile(r"(?<![A-Z∠△])S(\d)(?![A-Z\d])")  # an unknown, though it looks like a point
_VECTORS = re.compile(r" ray +[A-Z]{2}\s*[*+=-][\s\d]* ray ")  # the arrow marks both, but rays have no arithmetic


def respell(text: str) -> str:
    r"""The same question in plain text on one line, with one sign for each thing.

    >>> respell(r"in triangle abc, $ab = 1\frac12$ and <abc = 40 deg")
    'in triangle ABC, AB = (1+1/2) and ∠ABC = 40°'
    """
    text = _HATTED.sub(
        lambda hat: rf"\hat{{{unicodedata.normalize('NFD', hat[0])[0]}}}", tidy(without_separators(text))
    )
    if not re.search("[a-z]", text) and len(_SHOUTED.findall(text)) > 1:
        text = text.lower()
    text = _rewritten(text.translate(_LOOKALIKES), _SEPARATORS)
    text = _SHOUTED_RATIO.sub(lambda ratio: ratio[0].lower(), _WHOLE.sub("", " ".join(text.split())))
    text = latex_to_text(with_usual_points(_rewritten(text, _SLIPS)))
    if _VECTORS.search(f" {text}".replace(" ray ", "  ray ")):
        text = f" {text}".replace(" ray ", " vector ")
    text = with_mixed_numbers(_rewritten(with_digits(text), _AFTER_LATEX))
    if re.search("面积|area", text):
        text = _AREA_NAME.sub(r"s\1", text)
    return " ".join(text.split())


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text
