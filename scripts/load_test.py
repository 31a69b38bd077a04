"""Loads a `planecdl serve` of its own, on loopback, and prints Markdown tables. docs/serving.md has the method.

    python scripts/load_test.py DATA/formalgeo7k

Exits 1 if a request is lost, gets a 5xx, or gets anything but what it should.
"""

import argparse
import sys
from pathlib import Path

from planecdl.benchmarks.formats import markdown
from planecdl.benchmarks.load import measure_load
from planecdl.benchmarks.speed_tables import load_tables
from planecdl.errors import InputError

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a FormalGeo7k folder; only its training split is read")
    parser.add_argument("--quick", action="store_true", help="a quarter of the requests")
    arguments = parser.parse_args()
    try:
        figures = measure_load(arguments.data, 50 if arguments.quick else 200)
    except InputError as error:
        sys.exit(f"error: {error}")
    print(markdown(load_tables(figures)))
    if figures["faults"]:
        sys.exit(f"{figures['faults']} requests in all were lost, or got an unexpected reply")
