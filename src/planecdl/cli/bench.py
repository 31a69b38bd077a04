"""The commands that measure: `bench`, `report`, `compare`, `speed` and `results`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from ..benchmarks import Format, Setting
from ..data import Benchmark, Wording
from ..errors import InputError, needs_extra
from ..runtime.files import read_text, write_file
from . import options as o

if TYPE_CHECKING:
    from ..benchmarks.speed import Workload

_PEER = "FormalGeo's search"

Limit = Annotated[int | None, Option(min=1, max=10**9, help="Only the first so many problems.")]
AsJson = Annotated[bool, Option("--json", help="Print the figures as JSON.")]
TableFormat = Annotated[Literal["terminal", "markdown", "latex"], Option("--format", help="How to print the tables.")]
Problems = Annotated[int, Option(min=1, help="Pictures in a large batch; CDL gets five times as many.")]
Repeats = Annotated[int, Option(min=1, help="How often to time each single problem.")]
Against = Annotated[str | None, Option(help="A Python that has another version of planecdl, to time beside this one.")]
Http = Annotated[bool, Option("--http", help="Time the server too, alone and under load. Needs the serve extra.")]
PeerPython = Annotated[str | None, Option(help="A Python that has formalgeo==0.0.4.", rich_help_panel=_PEER)]
PeerProblems = Annotated[int, Option(min=1, help="How many problems both solvers get.", rich_help_panel=_PEER)]
PeerCap = Annotated[float, Option(min=0.1, max=86400, help="Its seconds for one problem.", rich_help_panel=_PEER)]


def register(app: typer.Typer) -> None:
    for command in (bench, report, compare, speed, results):
        app.command(rich_help_panel="Benchmarks")(command)


def _say(line: str) -> None:
    print(line, file=sys.stderr)


def _write(text: str, path: Path | None) -> None:
    if path is None:
        print(text, end="")
        return
    write_file(path, text.encode(errors="backslashreplace"))
    _say(f"wrote {path}")


def bench(
    context: typer.Context,
    name: Benchmark,
    data: Annotated[str, Option(metavar="DIR", help="The data set's folder or file, or its name on the hub.")],
    split: Annotated[str, Option(help="train, dev, test or all.")],
    limit: Limit = None,
    setting: Annotated[Setting, Option(help="What of each problem is shown, and to what.")] = "pipeline",
    wording: Annotated[Wording, Option(help="Which text of the question, where there are several.")] = "english",
    our_ids: Annotated[bool, Option("--our-ids", help="Only the problems that planecdl reports on.")] = False,
    formalgeo: Annotated[
        str | None, Option(metavar="DIR", help="FormalGeo7k, for another set's gold CDL. Default: beside the data.")
    ] = None,
    out: Annotated[Path | None, Option("--out", "--output", "-o", help="The run's folder. Default: in runs/.")] = None,
    allow_seen: Annotated[bool, Option("--allow-seen", help="Score a model on problems it was trained on.")] = False,
    jobs: o.Jobs = None,
    as_json: AsJson = False,
    interpreter: o.Interpreter = None,
    solver: o.Solver = None,
    relax: o.Relax = None,
    timeout: o.Timeout = None,
    reader_model: o.ReaderModel = None,
    llm_url: o.Url = None,
    llm_model: o.Model = None,
    vlm_url: o.Url = None,
    vlm_model: o.Model = None,
    vlm_input: o.VlmInput = None,
    samples: o.Samples = None,
    repairs: o.Repairs = None,
    max_tokens: Annotated[int | None, Option(help="The longest reply of a model.", rich_help_panel="Back ends")] = None,
    config: o.Config = None,
) -> None:
    """Run a benchmark and score it. The same command takes up a run that was stopped."""
    from ..benchmarks.plan import Plan
    from ..benchmarks.report import report
    from ..benchmarks.runner import run_benchmark
    from ..data.sample import Selection
    from .run import with_progress

    plan = Plan(Selection(name, data, split, limit, our_ids, wording, formalgeo), setting, o.settings_from(context))
    run = run_benchmark(plan, out, jobs, with_progress, _say, allow_seen)
    _write(report([run], "json" if as_json else "terminal"), None)


def report(
    runs: Annotated[list[Path], Argument(help="Folders that `bench` wrote.")],
    kind: Annotated[Format | None, Option("--format", help="Default: by the output's name, else terminal.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="A file to write.")] = None,
    data: Annotated[str | None, Option(metavar="DIR", help="Take gold answers and pictures from here.")] = None,
    failures: Annotated[int, Option(min=0, help="How many failures of each run the HTML page shows.")] = 40,
    as_json: AsJson = False,
) -> None:
    """Score runs again, without running them: tables, an HTML report, or predictions for MathVista's scorer."""
    from ..benchmarks.report import format_of, report
    from ..benchmarks.store import MANIFEST, RECORDS, Run

    if output and output.name in (MANIFEST, RECORDS):
        raise InputError(f"{output}: that is the name of a run's own file; choose another")
    _write(report([*map(Run.open, runs)], "json" if as_json else kind or format_of(output), data, failures), output)


def compare(first: Path, second: Path, kind: TableFormat = "terminal", as_json: AsJson = False) -> None:
    """Compare two runs: a paired test, and the problems that changed."""
    from ..benchmarks.compare import compare
    from ..benchmarks.formats import RENDERERS
    from ..benchmarks.store import Run
    from ..benchmarks.tables import comparison_tables

    figures = compare(Run.open(first), Run.open(second))
    _write(json.dumps(figures) + "\n" if as_json else RENDERERS[kind](comparison_tables(figures)), None)


def speed(
    context: typer.Context,
    data: Annotated[Path, Option(help="A FormalGeo7k folder.")],
    split: Annotated[str, Option(help="Where both solvers' problems come from.", rich_help_panel=_PEER)] = "test",
    problems: Problems = 600,
    repeats: Repeats = 5,
    against: Against = None,
    http: Http = False,
    peer_python: PeerPython = None,
    peer_problems: PeerProblems = 10,
    peer_cap: PeerCap = 10.0,
    kind: TableFormat = "terminal",
    as_json: AsJson = False,
) -> None:
    """Time the command, the Python call, a batch and the runner, and FormalGeo's search beside our solver."""
    from ..benchmarks.formats import RENDERERS
    from ..benchmarks.speed import measure
    from ..benchmarks.speed_tables import speed_tables

    figures = measure(_workload(context, data), _say)
    _write(json.dumps(figures) + "\n" if as_json else RENDERERS[kind](speed_tables(figures)), None)


def results(
    context: typer.Context,
    data: Annotated[Path, Option(help="A folder that holds a folder named for each benchmark.")],
    output: Annotated[Path | None, Option("--output", "-o", help="The Markdown file to write.")] = None,
    split: Annotated[Literal["test", "dev"], Option(help="The split of every benchmark.")] = "test",
    limit: Limit = None,
    jobs: o.Jobs = None,
    accuracy_only: Annotated[
        bool, Option("--accuracy-only", help="Time nothing, and keep the speed section that the output has.")
    ] = False,
    headline_only: Annotated[
        bool, Option("--headline-only", help="Leave out the other settings and wordings, which take half the time.")
    ] = False,
    runs: Annotated[Path | None, Option(help="The folder for the runs; give it again to resume them.")] = None,
    problems: Problems = 600,
    repeats: Repeats = 5,
    against: Against = None,
    http: Http = False,
    peer_python: PeerPython = None,
    peer_problems: PeerProblems = 10,
    peer_cap: PeerCap = 10.0,
) -> None:
    """Rebuild the results page: every benchmark, then the speed figures. The runs are kept in runs/."""
    from datetime import datetime

    from ..benchmarks.page import Page, build_page
    from .run import with_progress

    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(f"{output}: expected a file's name, in a folder that exists")
    work = None if accuracy_only else _workload(context, data / "formalgeo7k")
    page = Page(data, split, limit, jobs or 1, work, headline_only)
    earlier = read_text(output) if accuracy_only and output and output.is_file() else ""
    runs = runs or Path("runs", f"results-{datetime.now():%Y%m%d-%H%M%S}")
    _write(build_page(page, runs, earlier, with_progress, _say), output)


def _workload(context: typer.Context, folder: Path) -> "Workload":
    """What the options that `speed` and `results` share ask to be timed."""
    from ..benchmarks.peer import Peer
    from ..benchmarks.speed import Workload

    given = context.params
    if given["http"]:
        with needs_extra("serve"):
            from ..benchmarks import load  # noqa: F401
    peer = Peer(given["peer_python"], given["peer_problems"], given["peer_cap"]) if given["peer_python"] else None
    return Workload(folder, given["problems"], given["repeats"], peer, given["split"], given["against"], given["http"])
