"""Typed and pasted mathematics, brought to one spelling."""

import re
import unicodedata

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("×·⋅∙∗", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("′’‘ʹ´", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"),
        "、": ",",
        "。": ".",
        "π": " pi ",
    }
)
_DEGREES = re.compile("[º˚]")
_EXPONENT = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_FRACTION = re.compile("((?<![0-9.])[0-9]+ ?)?([¼-¾⅐-⅞])")


def tidy(text: str) -> str:
    """Full-width forms, typographic signs, `x²` and `2½` as plain text, with the lines where they were."""
    if not text.isascii():
        # NFKC alone would turn 3² into 32, 2½ into 21/2 and 30º into 30o.
        text = _DEGREES.sub("°", text)
        text = _EXPONENT.sub(r"^(\g<0>)", text)
        text = _FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", text)
        text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).translate(_SIGNS)
    return "\n".join(text.splitlines())
