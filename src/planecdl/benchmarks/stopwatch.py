"""A script: runs its arguments as a command, then prints the seconds, the peak memory and the exit status.

A process starts out with the peak memory of its parent, so the parent must be as small as this one.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    status = subprocess.call(sys.argv[1:])
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print("\n" + json.dumps([seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), status]))
