"""Stored runs: scoring them again, comparing them, and writing them out."""

import csv
import io
import json
import re
import shutil
import sys
from html.parser import HTMLParser

import pytest
from bench_fixtures import PICTURE, QUESTION, STORED_RUN, formalgeo_folder, write_lines
from hypothesis import given
from hypothesis import strategies as st

from planecdl import InputError, solve
from planecdl.benchmarks import store
from planecdl.benchmarks.compare import compare
from planecdl.benchmarks.formats import latex, markdown, spreadsheet, terminal
from planecdl.benchmarks.peer import Peer
from planecdl.benchmarks.plan import Plan
from planecdl.benchmarks.report import report
from planecdl.benchmarks.runner import run_benchmark
from planecdl.benchmarks.speed import Workload
from planecdl.benchmarks.store import Run
from planecdl.benchmarks.tables import Table
from planecdl.benchmarks.workload import strip_of_triangles
from planecdl.data.sample import Selection

HOSTILE = "<script>alert(1)</script> | [a](b) \\input{x} 100% \x1b[31m"


def edited(folder, change):
    shutil.copytree(STORED_RUN, folder)
    write_lines(folder / store.RECORDS, map(change, Run.open(STORED_RUN).records()))
    return Run.open(folder)


def test_a_run_of_format_1_still_opens(cli):
    summary = json.loads(cli("report", STORED_RUN, "--json").stdout)
    assert [summary[key] for key in ("n", "right", "wrong", "unanswered")] == [5, 3, 1, 1]
    assert summary["cdl"]["exact"]["text"] == {"precision": 1, "recall": 1}


@pytest.mark.parametrize("kind", ["terminal", "markdown", "latex", "csv", "html"])
def test_every_format_names_the_subset_and_marks_published_rows(kind):
    text = report([Run.open(STORED_RUN)], kind, failures=0)
    assert "own dev split (n = 5)" in text
    assert "published: GPT-4o" in text
    assert "60.0" in text


def test_csv_holds_numbers_and_each_rows_origin():
    ours, *_, theirs = csv.DictReader(io.StringIO(report([Run.open(STORED_RUN)], "csv")))
    assert (ours["origin"], ours["right"], ours["low_95"], ours["high_95"]) == ("measured", "3", "23.07", "88.24")
    assert theirs["origin"].startswith("published") and theirs["n"] == ""


def test_risk_and_coverage_come_from_stored_confidences(tmp_path):
    """Problems 1, 4 and 5 are right, 2 is wrong, and 3 has no answer."""
    changes = {"1": {"confidence": 0.995}, "2": {"confidence": 0.85}, "5": {"confidence": 0.92}}
    changes["4"] = {"status": "uncertain", "answer": None, "value": None, "candidates": [110.0], "confidence": 0.6}
    added = {"assumptions": [], "steps": None, "parts": [], "usage": {"calls": 2}}
    run = edited(tmp_path / "run", lambda r: r | {"result": r["result"] | added | changes.get(r["id"], {})})
    summary = json.loads(report([run], "json"))
    assert [(row["right"], row["wrong"]) for row in summary["risk"]] == [(3, 1), (3, 1), (2, 1), (2, 0), (1, 0), (1, 0)]
    assert (summary["right"], summary["wrong_of_answered"], summary["usage"]) == (2, 1 / 3, {"calls": 10})
    assert "| 80.0 / 25.0 | 80.0 / 25.0 | 60.0 / 33.3 | 40.0 / 0.0 |" in report([run], "markdown")
    assert "Coverage" not in report([Run.open(STORED_RUN)])


def test_an_unfinished_run_says_so(tmp_path):
    shutil.copytree(STORED_RUN, tmp_path / "run")
    write_lines(tmp_path / "run" / store.RECORDS, [next(Run.open(STORED_RUN).records())])
    assert "n = 1 of 5: the run is unfinished" in report([Run.open(tmp_path / "run")])


def test_scoring_against_corrected_answers_changes_no_record(tmp_path):
    path = formalgeo_folder(tmp_path) / "problems" / "2.json"
    path.write_text(path.read_text().replace('"100"', '"110"'))
    run = Run.open(STORED_RUN)
    assert json.loads(report([run], "json", str(tmp_path / "formalgeo7k")))["right"] == 4
    assert json.loads(report([run], "json"))["right"] == 3


def test_compare_counts_the_changes_and_tests_them(cli, tmp_path):
    silent = edited(tmp_path / "run", lambda r: r | {"result": r["result"] | {"status": "timeout", "answer": None}})
    figures = compare(Run.open(STORED_RUN), silent)
    assert (figures["n"], figures["lost"], figures["gained"], figures["p_value"]) == (5, 3, 0, 0.25)
    assert [row["id"] for row in figures["changed"]] == [*"1245"]
    assert compare(silent, silent)["p_value"] == 1
    assert "unanswered: timeout" in cli("compare", STORED_RUN, silent.folder).stdout
    with pytest.raises(InputError, match="different gold"):
        compare(silent, edited(tmp_path / "other", lambda r: r | {"sample": r["sample"] | {"answer": "1"}}))


def test_the_page_is_self_contained_and_escapes_outside_text(tmp_path):
    def poison(record):
        record["sample"] |= {"question": HOSTILE, "groups": [HOSTILE]}
        record["sample"]["cdl"]["text"].append(HOSTILE)
        record["result"] |= {"message": HOSTILE, "reasoning": HOSTILE}
        return record

    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(report([edited(tmp_path / "run", poison)], "html"))
    parser.feed(report([Run.open(STORED_RUN)], "html", str(formalgeo_folder(tmp_path))))
    assert [attributes["class"] for tag, attributes in tags if tag == "article"] == ["wrong", "unanswered"] * 2
    assert not any(tag == "script" for tag, _ in tags)
    addresses = [attributes[key] for _, attributes in tags for key in ("src", "href") if key in attributes]
    assert {address.partition(";")[0] for address in addresses} == {"data:,", "data:image/webp", "data:image/svg+xml"}


@given(st.text() | st.text("\\|{}$%&#_^~<>[]-=+@\n\r\t\x1b `*") | st.just(HOSTILE))
def test_no_cell_breaks_out_of_a_table(text):
    table = Table("t", ["a", "b"], [[text, "1"]])
    row = re.sub(r"\\.", "", markdown([table]).splitlines()[-1])
    assert row.count("|") == 3 and not set(row) & set("<[`*")
    (line,) = [line for line in latex([table]).splitlines() if line.endswith(r" & 1 \\")]
    assert not set(re.sub(r"\\text[a-z]+\{\}|\\[&%$#_{}]|\{[][*-]\}", "", line[:-7])) & set("\\&%$#_{}^~")
    assert "\x1b" not in terminal([table])
    ((cell, _),) = csv.reader(io.StringIO(spreadsheet([[text, 1]])))
    assert not cell.startswith(("=", "+", "-", "@", "\t", "\r"))


def test_predictions_for_mathvistas_scorer(tmp_path):
    problem = {"image": str(PICTURE), "question": QUESTION, "source": "GeoQA+"}
    rows = [
        problem | {"id": "1", "choices": ["70°", "110°"], "answer": "110°"},
        problem | {"id": "2", "choices": ["70°", "109°"], "answer": "109°"},
        problem | {"id": "3", "answer": "110"},
    ]
    write_lines(tmp_path / "data" / "test.jsonl", rows)
    run = run_benchmark(Plan(Selection("mathvista", str(tmp_path / "data"), "test")), tmp_path / "run")
    predictions = json.loads(report([run], "mathvista"))
    assert [predictions[pid]["extraction"] for pid in "123"] == ["B", "", "110"]
    assert [predictions[pid]["answer_type"] for pid in "13"] == ["text", "integer"]
    assert predictions["1"]["metadata"]["source"] == "GeoQA+"
    assert {"choices", "question_type", "precision", "answer"} <= set(predictions["1"])


def test_the_large_figure_of_the_speed_benchmark_has_a_known_answer():
    assert solve(cdl=strip_of_triangles(29)).value == pytest.approx(14)


def test_a_python_without_the_peer_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"formalgeo==0\.0\.4"):
        Peer(str(tmp_path / "python")).check()


def test_a_python_without_planecdl_is_refused(formalgeo, tmp_path):
    with pytest.raises(InputError, match="a Python that has planecdl"):
        Workload(formalgeo, against=str(tmp_path / "python")).check()


def test_the_results_page_is_rebuilt_whole(cli, formalgeo, tmp_path):
    options = ["--split", "dev", "--limit", 2, "--problems", 2, "--repeats", 1, "--against", sys.executable, "--http"]
    done = cli("results", "--data", formalgeo.parent, *options, "-o", "page.md")
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "page.md").read_text(encoding="utf-8")
    for part in (
        "## FormalGeo7k v1",
        "## UniGeo",
        "## Geometry3K",
        "--relax",
        "published: RAVS",
        "Two jobs",
        "Beside planecdl",
        "| screenshot, with its question | solved |",
        "| words, by the translator | solved |",
        "| With an unexpected code, status or answer | 0 |",
        "do not cite",
    ):
        assert part in page
    assert str(formalgeo.parent) not in page
    assert (
        page.index("## Headline figures") < page.index("| MATH geometry | dev, a fifth") < page.index("## FormalGeo7k")
    )

    done = cli(
        "results",
        "--data",
        formalgeo.parent,
        "--split",
        "dev",
        "--limit",
        1,
        "--accuracy-only",
        "--headline-only",
        "-o",
        "page.md",
    )
    again = (tmp_path / "page.md").read_text(encoding="utf-8")
    assert "--relax" not in again and "| UniGeo |" in again
    assert "first 1" in again and "timing" not in done.stderr
    assert again[again.index("## Speed") :].partition("## Not on")[0] in page
