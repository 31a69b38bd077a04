"""The `planecdl` command."""

import atexit
import gc
import os
import sys

from ..errors import BackendError, InputError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    # The matrices are tiny, so more BLAS threads would only slow the start and fight with --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and little garbage, and at the end nothing is worth collecting.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    from .app import app

    try:
        try:
            app(prog_name="planecdl")
        finally:
            sys.stdout.flush()  # so that a full disk is reported here, and not as the interpreter ends
    except (InputError, BackendError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # what is still buffered would fail again
        sys.exit(2)
