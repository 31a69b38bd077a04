"""The speed benchmark's figures as tables, each with its method."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .speed import BASELINE
from .tables import Table, milliseconds

Figures = Mapping[str, Any]

_INPUTS = {"gold": "gold CDL", "pipeline": "picture and text"}


def speed_tables(figures: Figures) -> list[Table]:
    tables = [_single(figures), _batch(figures), _runner(figures)]
    tables += [_against(figures["against"])] if "against" in figures else []
    tables += load_tables(figures["load"]) if "load" in figures else []
    return [*tables, _peer(figures["peer"])] if figures["peer"] else tables


def _single(figures: Figures) -> Table:
    baseline = figures["baseline"]
    rows = [
        [
            *(row["input"], row["status"], f"{row['cold']:.2f}", f"{row['cold'] / baseline['seconds']:.1f}"),
            *(f"{row['megabytes']:.0f}", milliseconds(row["warm"])),
            milliseconds(row["http"]) if "http" in row else "",
        ]
        for row in figures["single"]
    ]
    rows.append(["baseline", "", f"{baseline['seconds']:.2f}", "1.0", f"{baseline['megabytes']:.0f}", "", ""])
    columns = ["Input", "Status", "Command, s", "× baseline", "Peak MB", "Python call, ms", "HTTP request, ms"]
    note = (
        f"Medians of {figures['repeats']}, on {figures['hardware']}. The command is planecdl solve in a new process, "
        f'and the baseline is python -c "{BASELINE}". The call and the request repeat one that was made before.'
    )
    return Table("One problem", columns, rows, [note], labels=2)


def _batch(figures: Figures) -> Table:
    rows = [
        [
            *(_INPUTS[row["setting"]], str(row["n"]), f"{row['seconds']:.2f}"),
            *(milliseconds(row["seconds"] / row["n"]), f"{row['megabytes']:.0f}"),
        ]
        for row in figures["batch"]
    ]
    note = (
        "planecdl solve on a batch file of the first problems of FormalGeo7k's train split: one job, start-up included."
    )
    return Table("A batch", ["Input", "Problems", "Seconds", "ms a problem", "Peak MB"], rows, [note])


def _runner(figures: Figures) -> Table:
    def row(label: str, cell: str) -> list[str]:
        return [label, *(cell.format_map(run) for run in figures["runner"])]

    rows = [
        row("Problems", "{n}"),
        row("One job, s", "{seconds:.2f}"),
        row("of which solving, s", "{solving:.2f}"),
        row("of which start-up, s", "{start_up:.2f}"),
        row("Overhead, against solving", "{overhead:.1%}"),
        row("Two jobs, s", "{two_jobs:.2f}"),
        row("Two jobs against one", "{speed_up:.2f}×"),
        row("Peak MB, a tenth of the problems", "{small[megabytes]:.0f}"),
        row("Peak MB, all the problems", "{megabytes:.0f}"),
    ]
    note = (
        "planecdl bench on the same problems, timed once. Start-up is what a run of one problem takes besides solving. "
        "The overhead is the rest: reading, hashing, recording and scoring."
    )
    return Table("The runner", ["Figure", *(_INPUTS[run["setting"]] for run in figures["runner"])], rows, [note])


def _against(against: Figures) -> Table:
    rows = [
        [
            *(_INPUTS[row["setting"]], str(row["n"]), f"{row['theirs']:.2f}", f"{row['ours']:.2f}"),
            f"{row['theirs'] / row['ours']:.2f}×",
        ]
        for row in against["rows"]
    ]
    columns = ["Input", "Problems", f"{against['version']}, s", "This version, s", "As fast"]
    note = "The same commands as above, with one job and start-up included. The versions take turns; these are medians."
    return Table(f"Beside {against['version']}", columns, rows, [note])


def load_tables(load: Figures) -> list[Table]:
    def latency(seconds: tuple[float, float]) -> str:
        return " / ".join(map(milliseconds, seconds))

    def column(run: Figures) -> dict[str, str]:
        return {
            "Problems": str(run["n"]),
            "Batch with two jobs, problems/s": f"{run['batch_rate']:.0f}",
            "Server with two workers, requests/s": f"{run['rate']:.0f}",
            "Server against batch": f"{run['rate'] / run['batch_rate']:.0%}",
            "Latency at 1 connection, ms": latency(run["alone"]),
            f"Latency at {load['connections']} connections, ms": latency(run["loaded"]),
            "The web process's CPU time for a request, ms": milliseconds(run["web_seconds"]),
        }

    columns, mixed = [column(load[setting]) for setting in _INPUTS], load["mixed"]
    rows = [[name, *(each[name] for each in columns)] for name in columns[0]]
    note = "A latency is the median / the 99th percentile. The client shares the machine, on loopback."
    mixed_rows = [
        ["Answered with 200 / 4xx / 5xx", " / ".join(map(str, mixed["codes"]))],
        ["Lost", str(mixed["lost"])],
        ["With an unexpected code, status or answer", str(mixed["unexpected"])],
        ["Requests/s", f"{mixed['rate']:.0f}"],
        ["Latency, ms", latency(mixed["loaded"])],
        ["Memory before", mixed["memory"][0]],
        ["Memory after", mixed["memory"][1]],
    ]
    mix = "Half are CDL, a tenth pictures, and the rest bad requests of nine kinds."
    return [
        Table("The server under load", ["Figure", *_INPUTS.values()], rows, [note]),
        Table(f"{mixed['n']:,} mixed requests at {load['connections']} connections", ["Figure", ""], mixed_rows, [mix]),
    ]


def _peer(peer: Figures) -> Table:
    names = {"ours": "planecdl", "theirs": f"formalgeo {peer['version']}, forward search"}
    rows = [
        [
            *(name, ", ".join(f"{count} {outcome}" for outcome, count in peer[side]["outcomes"].items())),
            *(f"{peer[side]['seconds']:.3f}", milliseconds(peer[side]["median"])),
        ]
        for side, name in names.items()
    ]
    bound = " The cap makes that a lower bound." * ("stopped" in peer["theirs"]["outcomes"])
    note = (
        f"planecdl is {peer['ratio']:,.0f} times as fast.{bound} The two take turns on one core, from gold CDL, "
        f"start-up left out. The search needs the answer as input, and is stopped at {peer['cap']:g} s a problem."
    )
    title = f"Beside FormalGeo's search, on {len(peer['ids'])} problems drawn from the {peer['split']} split"
    return Table(title, ["Solver", "Outcomes", "Seconds", "Median ms"], rows, [note], labels=2)
