"""The `planecdl` command."""

import os
import sys

from ..errors import BackendError, InputError


def main() -> None:
    # The matrices are tiny, so more BLAS threads would only slow the start and fight with --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    from .app import app

    try:
        app(prog_name="planecdl")
    except (InputError, BackendError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
