"""The fonts in which pictures are lettered."""

from __future__ import annotations

from functools import cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from .typeset import load_font

FontList = Annotated[list[str], Field(min_length=1)]


class Fonts(BaseModel):
    """Font files by name, found among the system's fonts. `default` comes with Pillow."""

    model_config = ConfigDict(extra="forbid")

    serif_italic: FontList = ["default"]
    sans_italic: FontList = ["default"]
    serif: FontList = ["default"]
    script: FontList = ["default"]
    sans: FontList = ["default"]
    other: FontList = ["default"]
    office: FontList = ["default"]  # the upright sans-serif fonts of word processors and web pages
    tex: FontList = ["default"]
    tex_italic: FontList = ["default"]
    hand: FontList = ["default"]
    hand_capitals: FontList = ["default"]  # handwriting with no small letters
    symbols: FontList = ["default"]  # for the characters that another font lacks


# On Debian and Ubuntu: apt install fonts-liberation fonts-freefont-ttf fonts-dejavu-core fonts-urw-base35
# A name that is listed twice is chosen twice as often.
BOOK_FONTS = Fonts(
    serif_italic=[
        "LiberationSerif-Italic.ttf",
        "NimbusRoman-Italic.otf",
        "FreeSerifItalic.ttf",
        "NimbusRoman-Italic.otf",
        "LiberationSerif-BoldItalic.ttf",
        "C059-Italic.otf",
    ],
    sans_italic=[
        "LiberationSans-Italic.ttf",
        "NimbusSans-Italic.otf",
        "FreeSansOblique.ttf",
        "NimbusSans-Italic.otf",
        "NimbusSansNarrow-Oblique.otf",
        "NimbusSans-BoldItalic.otf",
    ],
    sans=[
        "NimbusSansNarrow-Regular.otf",
        "LiberationSansNarrow-Regular.ttf",
        "NimbusSans-Regular.otf",
        "NimbusSansNarrow-Bold.otf",
        "FreeSans.ttf",
    ],
    serif=["LiberationSerif-Regular.ttf", "NimbusRoman-Regular.otf", "C059-Roman.otf", "P052-Roman.otf"],
    script=["Z003-MediumItalic.otf", "Z003-MediumItalic.otf", "P052-BoldItalic.otf", "LiberationSerif-Italic.ttf"],
    other=[
        "default",
        "LiberationSerif-Regular.ttf",
        "LiberationSerif-Bold.ttf",
        "NimbusRoman-Regular.otf",
        "NimbusRoman-BoldItalic.otf",
        "LiberationSans-Regular.ttf",
        "LiberationSans-Bold.ttf",
        "DejaVuSans.ttf",
        "DejaVuSerif.ttf",
        "P052-Italic.otf",
        "NimbusMonoPS-Bold.otf",
        "URWGothic-Book.otf",
        "URWBookman-Light.otf",
    ],
)


@cache
def installed_book_fonts() -> Fonts:
    """Those of `BOOK_FONTS` that this machine has. A kind of which it has none gets Pillow's own font."""
    return Fonts(**{kind: list(filter(_is_installed, names)) or ["default"] for kind, names in BOOK_FONTS})


@cache
def _is_installed(name: str) -> bool:
    try:
        load_font(name)
    except OSError:
        return False
    return True
