"""Reading and writing users' files, with errors that name the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

ENCODING = "utf-8-sig"
MAX_TEXT = 1_000_000


@contextmanager
def blame(path: Path | str) -> Iterator[None]:
    """Turn a failure to read or write a file into one clear line."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path) -> str:
    with blame(path), path.open(encoding=ENCODING) as file:
        text = file.read(MAX_TEXT + 1)
    if len(text) > MAX_TEXT:
        raise InputError(f"{path}: longer than the limit of {MAX_TEXT:,} characters")
    return text
