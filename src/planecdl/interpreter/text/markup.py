"""The HTML and Markdown that a question brings along from a web page or a chat."""

from __future__ import annotations

import html
import re

# Only known tags in lower case count, since <ABC and <B are angles, and a < b > c compares.
_REWRITES = [
    (r"<sup>\s*[o°]\s*</sup>", "°"),
    (r"<sup>([^<>]*)</sup>", r"^(\1)"),
    (r"<sub>(\d)</sub>", r"\1"),
    (r"</?(?:p|div|li|ul|ol)(?: [a-z-]+=\"[^\"]*\")*>|<br ?/?>", "\n"),
    (r"</?(?:b|i|u|em|strong|span|var)(?: [a-z-]+=\"[^\"]*\")*>", ""),
    (r"(?<![\w)])\*\*(?=\S)([^*]+)(?<=\S)\*\*(?![\w(])", r"\1"),  # not the power in x**2
]


def without_markup(text: str) -> str:
    """The words alone.

    >>> without_markup("<p>**Find** &ang;B if x<sup>2</sup> = 4.</p>").strip()
    'Find ∠B if x^(2) = 4.'
    """
    if "</" in text or "<br" in text or "**" in text:
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
