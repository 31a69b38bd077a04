"""A script for a Python that has formalgeo==0.0.4: its own forward search on one problem, read from stdin.

Its start-up and the parsing of its theorems are not timed.
"""

import json
import os
import random
import sys
import threading
import time
import warnings
from importlib import import_module, metadata


def main() -> None:
    warnings.simplefilter("ignore")
    random.seed(0)
    job = json.load(sys.stdin)
    make_searcher = import_module("formalgeo.solver").ForwardSearcher
    searcher = make_searcher(job["predicates"], job["theorems"], "bfs", 15, 20, job["usage"])  # its authors' limits
    start = time.perf_counter()

    def finish(outcome: str) -> None:
        seconds = time.perf_counter() - start
        print(
            json.dumps({"outcome": outcome, "seconds": seconds, "version": metadata.version("formalgeo")}), flush=True
        )
        os._exit(0)  # the search cannot be interrupted

    threading.Timer(job["cap"], finish, ["stopped"]).start()
    try:
        searcher.init_search(job["problem"])
        searcher.problem.check_goal()  # it looks only after a theorem, and some problems need none
        finish("right" if searcher.problem.goal.solved or searcher.search()[0] else "gave up")
    except Exception:  # it raises nothing more specific
        finish("error")


if __name__ == "__main__":
    main()
