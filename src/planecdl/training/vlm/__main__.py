"""Tools around a training run: `python -m planecdl.training.vlm --help`."""

import sys

import typer

from ...errors import BackendError, InputError, needs_extra

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

try:
    with needs_extra("train"):
        from .evaluate import evaluate
        from .export import export
        from .latent_probe import probe
        from .retile import retile
    app.command()(evaluate)
    app.command()(probe)
    app.command()(export)
    app.command()(retile)
    app()
except (InputError, BackendError) as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
