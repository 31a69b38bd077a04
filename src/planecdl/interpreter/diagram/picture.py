"""From a picture file to dark ink on white paper, cropped to what is drawn."""

from __future__ import annotations

import io
import math
import os
import threading
import warnings
from dataclasses import dataclass, replace
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageFilter, ImageOps, UnidentifiedImageError

from ...errors import InputError, LimitError, NoDiagramError
from ...geometry.space import Array
from . import tuning
from .channels import GRID
from .labels import Label
from .ruling import Grid, without_ruling

Source = str | os.PathLike[str] | bytes | Image.Image
Box = tuple[float, float, float, float]

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "BMP", "GIF", "TIFF")
MAX_PIXELS = 64_000_000
_PDF = b"%PDF-"
_PDFIUM = threading.Lock()  # PDFium is not thread-safe


@dataclass(frozen=True)
class Page:
    """What the network is shown. A position on it, times `scale` and plus `shift`, is one on the opened picture."""

    pixels: Array
    scale: float
    shift: complex


@dataclass(frozen=True)
class Picture:
    """The part of a picture that has ink: its top left corner there, and how wide it was. `name` is for messages."""

    image: Image.Image
    corner: complex
    width: float
    name: str
    filled: float = 1.0  # the share of its side that the diagram takes up
    ruled: bool = False  # it was on ruled or squared paper
    grid: Grid | None = None  # that was wiped from it
    arrows: tuple[tuple[complex, complex], ...] = ()  # the ends of the dimension arrows that were wiped from it
    notes: tuple[Label, ...] = ()  # the written coordinates and measures that were wiped from it
    turns: int = 0  # how many quarter turns counter-clockwise brought it upright

    @property
    def side(self) -> float:
        return square_side(*self.image.size) * self.filled

    @property
    def scale(self) -> float:
        """How many pixels of the opened picture one of `image` stands for."""
        return self.width / self.image.width

    def around(self, low: complex, high: complex) -> Picture:
        """The part round a figure, given by its corners on the opened picture, with room for its labels."""
        low, high = (low - self.corner) / self.scale, (high - self.corner) / self.scale
        side = square_side((high - low).real, (high - low).imag)
        low, high = low - side * tuning.CROP_MARGIN, high + side * tuning.CROP_MARGIN
        left, top = max(round(low.real), 0), max(round(low.imag), 0)
        part = self.cropped((left, top, min(high.real, self.image.width), min(high.imag, self.image.height)))
        return replace(part, filled=min(tuning.LABELLED_SIDE * side / square_side(*part.image.size), 1))

    def cropped(self, box: Box) -> Picture:
        """The part within a box, given in the pixels of `image`."""
        image, corner = self.image.crop(box), self.corner + complex(*box[:2]) * self.scale
        return replace(self, image=image, corner=corner, width=image.width * self.scale)

    def shrunk(self) -> Picture:
        if max(self.image.size) <= tuning.WORKING_SIDE:
            return self
        (image := self.image.copy()).thumbnail((tuning.WORKING_SIDE, tuning.WORKING_SIDE))
        return replace(self, image=image)

    def page(self, side: float) -> Page:
        """The picture at a given `side`, padded to the network's grid."""
        zoom = min(side / self.side, tuning.MAX_PAGE_LENGTH / max(self.image.size))
        size = (max(1, round(self.image.width * zoom)), max(1, round(self.image.height * zoom)))
        padded = [max(2, math.ceil((length + 2 * tuning.PAGE_BORDER) / GRID)) * GRID for length in size]
        page = Image.new("RGB", (padded[0], padded[1]), "white")
        left, top = (padded[0] - size[0]) // 2, (padded[1] - size[1]) // 2
        page.paste(self.image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2), (left, top))
        scale = self.width / size[0]
        return Page(np.asarray(page), scale, self.corner - complex(left, top) * scale)


def square_side(width: float, height: float) -> float:
    """The side of a square of the same area. A very thin picture counts as a little wider."""
    return max(math.sqrt(width * height), 0.5 * max(width, height))


def page_side(side: float) -> float:
    """The side at which a picture is first looked at. A large file tends to hold finer detail."""
    return min(max(tuning.PAGE_SIDE_SHARE * side, tuning.MIN_PAGE_SIDE), tuning.MAX_PAGE_SIDE)


def load_picture(source: Source) -> Picture:
    """Open a picture, make its paper white and plain, and cut its margins away. Raises `InputError` if it is bad."""
    return prepared(open_picture(source), source_name(source))


def load_page(opened: Image.Image) -> Image.Image:
    """Return a page of print as `prepared` does, but with any grid left in, since its figure may be read by that."""
    picture = prepared(opened, name := source_name(opened))
    return _on_white(opened, name)[1].shrunk().image if picture.grid else picture.image


def prepared(opened: Image.Image, name: str) -> Picture:
    """Return what `load_picture` does, for a picture that is open already."""
    picture, inked = _on_white(opened, name)
    faint = picture.cropped(_ink_box(picture.image.getchannel("G"), tuning.WHITE_PAPER)).shrunk()
    wiped, grid = without_ruling(faint.image)
    if wiped is not faint.image:
        grid = grid and Grid(faint.corner + grid.node * faint.scale, grid.spacing * faint.scale)
        inked = _to_ink(replace(faint, image=wiped, ruled=True, grid=grid))
    return inked.shrunk()


def source_name(source: Source) -> str:
    """Return what to call a picture in a message."""
    return "the picture" if isinstance(source, bytes | Image.Image) else os.fspath(source)


def open_picture(source: Source) -> Image.Image:
    """Open a path, a file's bytes or an image, and return it upright, opaque and in RGB. A very large one is shrunk.

    Raises `InputError` if it is neither a picture nor a PDF of one page, and `LimitError` past `MAX_PIXELS`.
    """
    name = source_name(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(source, name)
    except UnidentifiedImageError:
        raise InputError(f"{name}: not a picture; use PNG, JPEG, WebP, AVIF or PDF") from None
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError) as error:  # Pillow's decoders raise all of these
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or f'the picture is broken ({error})'}") from None


def _too_large(name: str) -> InputError:
    return LimitError(f"{name}: larger than the limit of {MAX_PIXELS // 10**6} megapixels")


def _decode(source: Source, name: str) -> Image.Image:
    if isinstance(source, Image.Image):
        return _flatten(source)
    with io.BytesIO(source) if isinstance(source, bytes) else open(source, "rb") as opened:
        file = opened if opened.seekable() else io.BytesIO(opened.read())
        is_pdf = file.read(len(_PDF)) == _PDF
        file.seek(0)
        if is_pdf:
            return _pdf_page(file, name)
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise _too_large(name)
            image.draft("RGB", (tuning.WORKING_SIDE, tuning.WORKING_SIDE))
            return _flatten(image)


def _pdf_page(file: BinaryIO, name: str) -> Image.Image:
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(file) as document:
            if len(document) > 1:
                raise InputError(f"{name}: the PDF has {len(document)} pages; give the one page that has the problem")
            page = document[0]
            image: Image.Image = page.render(scale=tuning.PDF_SIDE / max(page.get_size())).to_pil()
            return image.convert("RGB")
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{name}: the PDF cannot be opened ({error})") from None


def _flatten(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 257).convert("L")
    image.load()
    if (factor := max(image.size) // (2 * tuning.WORKING_SIDE)) and image.mode not in ("1", "P"):
        image = image.reduce(factor + 1)
    image = ImageOps.exif_transpose(image)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    counts = image.convert("L").histogram(alpha)
    # Light strokes with nothing dark among them were drawn for a dark page.
    light = not sum(counts[: tuning.LIGHT_INK]) and sum(counts) < image.width * image.height / 2
    page = Image.new("RGB", image.size, "black" if light else "white")
    page.paste(image, mask=alpha)
    return page


def _on_white(image: Image.Image, name: str) -> tuple[Picture, Picture]:
    """The picture on white paper, with and without its margins. A page may lie on a background of another colour."""
    picture = Picture(_whitened(image), 0j, image.width, name)
    inner = _to_ink(picture)
    if min(_paper(inner.image)) > tuning.BLANK_PAPER:
        return picture, inner
    rim = _rim(inner.image).min(1)
    # On white, a filled figure can reach its box's edges too, but has an outline there or leaves gaps.
    outlined = np.median(_rim(inner.image, depth=0).min(1)) < np.median(rim) - tuning.OUTLINE_CONTRAST
    panel = (rim <= tuning.BLANK_PAPER).mean() > tuning.PANEL_SHARE and not outlined
    if panel or min(_paper(image)) < tuning.LIGHT_PAPER:
        picture = replace(inner, image=_whitened(inner.image))
        return picture, _to_ink(picture)
    return picture, inner


def _to_ink(picture: Picture) -> Picture:
    """Cut the margins away, and darken faint ink."""
    deepest = (grey := picture.image.convert("L")).getextrema()[0]
    assert isinstance(deepest, int)
    if deepest > tuning.BLANK_PAPER:
        raise NoDiagramError(f"{picture.name}: the picture is blank")
    picture = picture.cropped(_ink_box(grey, 255 - (255 - deepest) // 4))
    if deepest <= tuning.FAINT_INK:
        return picture
    levels = [max(0, (value - deepest) * 255 // (255 - deepest)) for value in range(256)]
    return replace(picture, image=picture.image.point(levels * 3))


def _ink_box(grey: Image.Image, threshold: int) -> Box:
    return grey.point([255] * threshold + [0] * (256 - threshold)).getbbox() or (0, 0, *grey.size)


def _whitened(image: Image.Image) -> Image.Image:
    """The picture divided by its paper's colour, which in a photograph changes from place to place."""
    if max(paper := _paper(image)) < tuning.DARK_PAPER:
        image, paper = ImageOps.invert(image), [255 - level for level in paper]
    if min(paper) >= tuning.WHITE_PAPER:
        return image
    if np.percentile(np.abs(_rim(image) - np.array(paper)).max(1), 70) < tuning.EVEN_PAPER:  # a fill is no shadow
        return image.point([min(265 * level // (part + 1), 255) for part in paper for level in range(256)])
    small = np.asarray(image.resize((400, 400), Image.Resampling.BOX), np.int16)
    if max(np.abs(np.diff(small, axis=axis)).max() for axis in (0, 1)) < tuning.BLUR_STEP:
        return Image.new("RGB", image.size, "white")
    coarse = image.resize((96, 96), Image.Resampling.BOX)
    # Closing wipes out the ink, and leaves a slope or the edge of a page where it was.
    light = coarse.filter(ImageFilter.MaxFilter(9)).filter(ImageFilter.MinFilter(9)).resize(image.size)
    shares = np.asarray(image, np.float32) / np.maximum(np.asarray(light), np.array(paper, np.float32) / 2 + 1)
    return Image.fromarray(np.minimum(265 * shares, 255).astype(np.uint8))


def _paper(image: Image.Image) -> list[int]:
    """The usual colour along the picture's edges."""
    rim = _rim(image)
    return [int(level) for level in np.sort(rim, axis=0)[len(rim) // 2]]


def _rim(image: Image.Image, depth: int = 3) -> Array:
    """Colours along a picture's edges, so many fortieths deep; or, at a depth of 0, its outermost pixels but one."""
    if depth:
        small = np.asarray(image.resize((40, 40), Image.Resampling.NEAREST))
        return np.concatenate(
            [np.concatenate([rows[:depth], rows[-depth:]]).reshape(-1, 3) for rows in (small, small.swapaxes(0, 1))]
        )
    width, height = image.size
    edges = [(0, 1, width, 2), (0, height - 2, width, height - 1), (1, 0, 2, height), (width - 2, 0, width - 1, height)]
    return np.concatenate([np.asarray(image.crop(edge)).reshape(-1, 3) for edge in edges])
