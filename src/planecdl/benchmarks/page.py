"""The results page: every benchmark and the speed figures, measured afresh and written as Markdown."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from .. import __version__
from ..config import Settings
from ..data import Benchmark
from ..data.sample import Selection
from ..data.sets import SETS, our_ids
from . import Setting
from .formats import markdown
from .plan import Plan
from .provenance import hardware
from .published import caveat, published_for
from .runner import Progress, run_benchmark
from .speed import Workload, measure
from .speed_tables import speed_tables
from .summary import Summary, summarise
from .tables import (
    ACCURACY_COLUMNS,
    Table,
    accuracy_cells,
    breakdown,
    by_benchmark,
    cdl_tables,
    exact_forms_of,
    milliseconds,
    overlap_of,
    overview,
    risk_tables,
    row_name,
    statuses_of,
)

_ORIGINAL_WORDING: tuple[Benchmark, ...] = ("unigeo", "mathvista", "geometry3k")
_OUTSIDE: tuple[Benchmark, ...] = ("math", "aime", "mathvision", "geolaux", "proofs")
_BESIDE_GOLD: tuple[Setting, ...] = ("pipeline", "picture-facts", "no-diagram")
_SPEED_SECTION = re.compile(r"^## Speed\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)

_OPENING = """# Results

Measured on {date} with planecdl {version}, on {hardware}, {jobs} at a time.
[Benchmarks](benchmarks.md) explains the settings and the scoring. This command wrote the page, so do not edit it:

    {command}
"""
_TUNING = (
    "Tuned on: which of the set's problems planecdl was developed against. MATH-Vision and GeoLaux are published as "
    "benchmarks with no training part, and ours is cut from them, so these rows are no figures for the published sets."
)
_NOT_RUN = """## Not on this page

- The `prompted` interpreter, whose trial is in [Language models and agents](prompted.md#how-well-it-does).
- The `vlm` interpreter, the `llm` solver and the direct baseline, with a large model.
- Formalgeo7k-Rec-CoT, which we do not hold. The published FormalGeo figures of CDL Solver are from that set.
"""


@dataclass(frozen=True)
class Page:
    """What the page is to hold. `data` has a folder named for each benchmark. Without `speed`, nothing is timed."""

    data: Path
    split: str
    limit: int | None = None
    jobs: int = 1
    speed: Workload | None = None
    headline_only: bool = False

    def plans(self) -> list[Plan]:
        """The runs, in the page's order. The outside sets are run where `data` has them."""
        return [plan for plan in self._all_plans() if not self.headline_only or _is_headline(plan)]

    def _all_plans(self) -> Iterator[Plan]:
        def ours(name: Benchmark) -> Selection:
            return Selection(name, str(self.data / name), self.split, self.limit, our_ids=True)

        yield Plan(ours("formalgeo7k"), "gold")
        yield Plan(ours("formalgeo7k"), "gold", Settings(relax=True))
        yield from (Plan(ours("formalgeo7k"), setting) for setting in _BESIDE_GOLD)
        for name in (name for name in _ORIGINAL_WORDING if our_ids(name, self.split)):
            yield Plan(ours(name))
            if name == "unigeo" and self.split == "test":
                yield Plan(replace(ours(name), wording="symbols"))
            if name == "unigeo":
                yield Plan(replace(ours(name), wording="chinese"))
            yield Plan(ours(name), "no-choices")
            yield Plan(ours(name), "gold")
        for name in (name for name in _OUTSIDE if (self.data / name).is_dir()):
            has_split = (self.data / name / f"{self.split}.jsonl").is_file()
            yield Plan(Selection(name, str(self.data / name), self.split if has_split else "dev", self.limit))

    def command(self) -> str:
        """With placeholders for the paths, which mean nothing on another machine."""
        options = {"data": "DATA", "split": self.split, "limit": self.limit, "jobs": self.jobs > 1 and self.jobs}
        if speed := self.speed:
            options |= {"problems": speed.problems, "repeats": speed.repeats}
            options |= {"against": speed.against and "OTHER/bin/python"}
        if peer := speed and speed.peer:
            options |= {"peer-python": "PEER/bin/python", "peer-problems": peer.problems, "peer-cap": f"{peer.cap:g}"}
        words = [word for name, value in options.items() if value for word in (f"--{name}", str(value))]
        words += ["--http"] * speed.http if speed else ["--accuracy-only"]
        return shlex.join(["planecdl", "results", *words, *(["--headline-only"] if self.headline_only else [])])


def _is_headline(plan: Plan) -> bool:
    return plan.setting in ("gold", "pipeline") and not plan.settings.relax and plan.selection.wording == "english"


def build_page(page: Page, runs: Path, earlier: str, progress: Progress, say: Callable[[str], None]) -> str:
    """Run everything into folders under `runs`, and return the page.

    `earlier` is the page that this one replaces. Where nothing is timed, its speed section is kept.
    """
    planned = page.plans()
    for plan in planned:  # so that a fault in the data shows before minutes of work
        plan.manifest()
    if page.speed:
        page.speed.check()
    summaries = []
    for number, plan in enumerate(planned, 1):
        folder = runs / f"{number:02}-{plan.selection.benchmark}-{plan.setting}"
        summary = summarise(run_benchmark(plan, folder, page.jobs, progress, say))
        shown = replace(plan, selection=replace(plan.selection, data=f"DATA/{plan.selection.benchmark}"))
        summary["command"] = shown.command()
        summaries.append(summary)
    jobs = "one job" if page.jobs == 1 else f"{page.jobs} jobs"
    about = {"date": datetime.now(UTC).date(), "version": __version__, "hardware": hardware()}
    parts = [_OPENING.format(**about, jobs=jobs, command=page.command())]
    if page.split != "test" or page.limit:
        parts.append("**A trial, not the whole `test` split: do not cite these figures or these timings.**\n")
    outside = [summary for summary in summaries if summary["benchmark"] in _OUTSIDE]
    parts += [_headlines(summaries), *map(_section, by_benchmark([s for s in summaries if s not in outside]))]
    if outside:
        parts.append(f"## The outside sets\n\n{markdown([_runs(outside, by_title=True)])}\n{_commands(outside)}")
    if page.speed:
        origin = f"Timed on {about['date']} with planecdl {__version__}, by `{page.command()}`."
        parts.append(f"## Speed\n\n{origin}\n\n{markdown(speed_tables(measure(page.speed, say)))}")
    elif kept := _SPEED_SECTION.search(earlier):
        parts.append(kept[0].rstrip() + "\n")
    return "\n".join([*parts, _NOT_RUN]) + "".join(f"- {line}\n" for line in _missing(page))


def _missing(page: Page) -> Iterator[str]:
    for name in _ORIGINAL_WORDING:
        if not our_ids(name, page.split):
            yield f"{SETS[name].title} has no `{page.split}` split."
    yield from (f"{SETS[name].title}, which DATA lacks." for name in _OUTSIDE if not (page.data / name).is_dir())
    if page.speed and page.speed.peer is None:
        yield "FormalGeo's search, since no `--peer-python` was given."


def _headlines(summaries: Sequence[Summary]) -> str:
    pipeline, gold = (
        [summary for summary in summaries if summary["setting"] == setting and not _is_variant(summary)]
        for setting in ("pipeline", "gold")
    )
    tables = [
        _headline("From the picture and the question, with the default settings", pipeline, [_TUNING]),
        _headline("From gold CDL: the solver alone", gold, []),
        *risk_tables(pipeline),
    ]
    return f"## Headline figures\n\n{markdown(tables)}"


def _headline(title: str, summaries: Sequence[Summary], notes: list[str]) -> Table:
    rows, sources = [], []
    for summary in summaries:
        published = published_for(summary["benchmark"], [summary["setting"]])
        best = max(published, key=lambda row: row.right, default=None)
        sources += [best.source] if best else []
        labels = [summary["title"], summary["subset"], _tuned_on(summary)]
        rows.append([*labels, *accuracy_cells(summary), f"{best.system}: {best.right}" if best else ""])
    columns = ["Benchmark", "Problems", "Tuned on", *ACCURACY_COLUMNS, "Best published %"]
    return Table(title, columns, rows, [*notes, caveat(sources)] if sources else notes, labels=3)


def _tuned_on(summary: Summary) -> str:
    if summary["split"] != "test":
        return "train, and these"
    return "none" if summary["benchmark"] == "mathvista" else "train and dev"


def _section(summaries: Sequence[Summary]) -> str:
    main = [s for s in summaries if s["setting"] in ("gold", "pipeline") and s["groups"] and not _is_variant(s)]
    reads = [s for s in summaries if s["setting"] not in ("no-diagram", "no-choices") and not _is_variant(s)]
    details = markdown([*cdl_tables(reads), _runs(summaries), *([breakdown(main)] if main else [])])
    return (
        f"## {summaries[0]['title']}\n\n{markdown([overview(summaries)])}\n"
        f"<details><summary>CDL against gold, statuses, overlap with training, and commands</summary>\n\n"
        f"{details}\n{_commands(summaries)}\n</details>\n"
    )


def _commands(summaries: Sequence[Summary]) -> str:
    return "The commands, in the order of the runs:\n\n" + "".join(f"    {s['command']}\n" for s in summaries)


def _is_variant(summary: Summary) -> bool:
    return "--relax" in summary["command"] or "--wording" in summary["command"]


def _runs(summaries: Sequence[Summary], by_title: bool = False) -> Table:
    rows = [
        [
            summary["system"],
            summary["title"] if by_title else row_name(summary, summaries[0]),
            *(statuses_of(summary), overlap_of(summary), exact_forms_of(summary)),
            *(milliseconds(summary["seconds"]["median"]), milliseconds(summary["seconds"]["p95"])),
        ]
        for summary in summaries
    ]
    columns = ["System", "Problems", "Statuses", "Seen in training", "Exact forms", "Median ms", "95th percentile ms"]
    return Table("The runs", columns, rows, labels=4)
