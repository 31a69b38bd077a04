"""Loads a `planecdl serve` of its own, on loopback. docs/serving.md has the method."""

from __future__ import annotations

import base64
import json
import os
import random
import re
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from ..errors import InputError
from .workload import CDL_PER_PICTURE, Line, training_lines, write_batch

PLANECDL = [sys.executable, "-m", "planecdl"]
CONNECTIONS, ROUNDS, SILENCE = 64, 3, 60
_MIXED_PER_PICTURE = 50
_WARM_UP = 50  # problems of a batch, before its clock starts
_LENGTH = re.compile(rb"content-length: (\d+)")


class Case(NamedTuple):
    """A request's bytes, the code that it should get, and its `status` and `answer` in a batch."""

    data: bytes
    code: int
    outcome: tuple[str, str | None]


@dataclass
class Round:
    """What was measured while a list of cases was sent."""

    sent: int
    seconds: float = 0.0
    unexpected: int = 0
    codes: list[int] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)

    @property
    def percentiles(self) -> tuple[float, float]:
        """The median latency and the 99th percentile, in seconds."""
        cuts = statistics.quantiles(self.latencies * 2, n=100, method="inclusive")  # it refuses a single value
        return cuts[49], cuts[98]


def request(body: bytes, kind: str = "application/json", verb: str = "solve") -> bytes:
    head = f"POST /v1/{verb} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def send_all(port: int, cases: Sequence[Case], connections: int) -> Round:
    """Each connection sends its next request once it has a reply. Bare sockets leave the cores to the server."""
    measured, waiting, replies = Round(len(cases)), iter(cases), []
    with selectors.DefaultSelector() as selector, ExitStack() as stack:
        state: dict[socket.socket, tuple[Case, float, bytearray]] = {}

        def send_next(peer: socket.socket) -> None:
            if (case := next(waiting, None)) is None:
                selector.unregister(peer)
                return
            state[peer] = case, time.perf_counter(), bytearray()
            with suppress(ConnectionError):  # the next read finds it closed
                peer.sendall(case.data)

        start = time.perf_counter()
        for _ in range(connections):
            peer = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(peer, selectors.EVENT_READ, peer)
            send_next(peer)
        while selector.get_map() and (events := selector.select(SILENCE)):
            for key, _ in events:
                (case, sent, reply), chunk = state[key.data], b""
                with suppress(ConnectionError):
                    chunk = key.data.recv(1 << 16)
                reply += chunk
                head, _, body = reply.partition(b"\r\n\r\n")
                if not chunk:
                    selector.unregister(key.data)
                elif body and (length := _LENGTH.search(head)) and len(body) == int(length[1]):
                    measured.latencies.append(time.perf_counter() - sent)
                    replies.append((case, int(head[9:12]), body))
                    send_next(key.data)
        measured.seconds = time.perf_counter() - start
    for case, code, body in replies:
        measured.codes.append(code)
        measured.unexpected += code != case.code or _outcome(json.loads(body)) != case.outcome
    return measured


def _outcome(result: dict[str, Any]) -> tuple[str, str | None]:
    return result["status"], result["answer"]


def batch(lines: list[Line]) -> tuple[float, list[tuple[str, str | None]]]:
    """Problems a second, and the outcomes. The clock starts after some results, since the server is warm too."""
    with tempfile.TemporaryDirectory() as scratch:
        path = write_batch(Path(scratch, "batch.jsonl"), lines[-_WARM_UP:] + lines)
        command = [*PLANECDL, "solve", str(path), "--jobs", "2", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            results = [(time.perf_counter(), line) for line in process.stdout or ()][-len(lines) - 1 :]
    return len(lines) / (results[-1][0] - results[0][0]), [_outcome(json.loads(line)) for _, line in results[1:]]


def good_case(line: Line, outcome: tuple[str, str | None]) -> Case:
    picture = {"image": base64.b64encode(Path(line["image"]).read_bytes()).decode()} if "image" in line else {}
    return Case(request(json.dumps(line | picture).encode()), 422 if outcome[0] == "error" else 200, outcome)


def bad_cases() -> list[Case]:
    requests = [
        (422, request(b"")),
        (422, request(b'{"cdl": ')),
        (422, request(b'{"cdl": "Shape(AB,BC,CA) Valeu(AB)"}')),
        (422, request(b'{"image": "bm90IGEgcGljdHVyZQ==", "question": "Find x."}', verb="interpret")),
        (422, request(b'{"question": "Find x.", "solver": "llm"}')),
        (422, request(b"no parts", "multipart/form-data; boundary=b")),
        (413, request(json.dumps({"question": "x" * 6000}).encode())),
        (415, request(b"Find x.", "text/plain")),
        (404, request(b"{}", verb="guess")),
    ]
    return [Case(data, code, ("error", None)) for code, data in requests]


@contextmanager
def server() -> Iterator[tuple[int, psutil.Process]]:
    environment = {name: value for name, value in os.environ.items() if name != "PLANECDL_API_KEY"}
    command = [*PLANECDL, "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stderr is not None
        try:
            if not (address := re.search(r"127\.0\.0\.1:(\d+)/", line := process.stderr.readline())):
                raise InputError(f"the server did not start: {line}")
            yield int(address[1]), psutil.Process(process.pid)
        finally:
            process.terminate()
            print(process.stderr.read(), end="", file=sys.stderr)


def memory(web: psutil.Process) -> str:
    """Shared pages are counted once, where the system can tell."""
    infos = [process.memory_full_info() for process in (web, *web.children(recursive=True))]
    total = sum(getattr(info, "pss", info.uss) for info in infos)
    return f"{total / 1e6:.0f} MB in {len(infos)} processes; web process {infos[0].uss / 1e6:.0f} MB"


def compare(port: int, web: psutil.Process, lines: list[Line]) -> tuple[dict[str, Any], list[Case], list[Round]]:
    """The server beside a batch. They take turns, so that both meet the same machine."""
    rates, rounds, cases, cpu = [], [], list[Case](), -sum(web.cpu_times()[:2])
    for _ in range(ROUNDS):
        rate, outcomes = batch(lines)
        cases = cases or [*map(good_case, lines, outcomes)]
        rates.append(rate)
        rounds.append(send_all(port, cases, CONNECTIONS))
    cpu = (cpu + sum(web.cpu_times()[:2])) / (ROUNDS * len(cases))
    middle, alone = sorted(rounds, key=lambda each: each.seconds)[ROUNDS // 2], send_all(port, cases[:100], 1)
    figures = {
        "n": len(cases),
        "batch_rate": statistics.median(rates),
        "rate": len(cases) / middle.seconds,
        "alone": alone.percentiles,
        "loaded": middle.percentiles,
        "web_seconds": cpu,
    }
    return figures, cases, [*rounds, alone]


def measure_load(folder: Path, pictures: int) -> dict[str, Any]:
    """The figures for `speed_tables.load_tables`. `faults` counts the requests that were lost or got a wrong reply."""
    written = training_lines(folder, "gold", CDL_PER_PICTURE * pictures)
    drawn = training_lines(folder, "pipeline", pictures)
    with server() as (port, web):
        from_cdl, cdl_cases, first = compare(port, web, written)
        from_picture, picture_cases, second = compare(port, web, drawn)
        rng = random.Random(0)
        kinds = rng.choices([cdl_cases, picture_cases, bad_cases()], [50, 10, 40], k=_MIXED_PER_PICTURE * pictures)
        before, mixed, after = memory(web), send_all(port, [*map(rng.choice, kinds)], CONNECTIONS), memory(web)
    return {
        "connections": CONNECTIONS,
        "gold": from_cdl,
        "pipeline": from_picture,
        "mixed": {
            "n": mixed.sent,
            "codes": [sum(code // 100 == kind for code in mixed.codes) for kind in (2, 4, 5)],
            "lost": mixed.sent - len(mixed.codes),
            "unexpected": mixed.unexpected,
            "rate": mixed.sent / mixed.seconds,
            "loaded": mixed.percentiles,
            "memory": [before, after],
        },
        "faults": sum(each.unexpected + each.sent - len(each.codes) for each in (*first, *second, mixed)),
    }


def latencies(lines: Sequence[Line], repeats: int) -> list[float]:
    """The median seconds of a request for each problem, sent to an idle server that has solved it before."""
    with server() as (port, _):
        rounds = [send_all(port, [good_case(line, ("", None))] * (repeats + 1), 1) for line in lines]
    return [statistics.median(each.latencies[1:]) for each in rounds]
