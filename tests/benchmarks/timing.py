"""How the benchmarks take a time."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median


def seconds(work, repeats=3):
    """The median wall time of some calls. A slow call is made only once."""
    times = []
    while len(times) < repeats and sum(times) < 3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def in_new_process(setup, work):
    """The wall time of ``work`` as a new interpreter's first call, and that process's peak GB."""
    script = (
        f"import time\n{setup}\nstart = time.perf_counter()\n{work}\n"
        "seconds = time.perf_counter() - start\nimport timing\nprint(seconds, timing.peak_gb())"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE, check=True
    )
    return tuple(map(float, done.stdout.split()[-2:]))


def peak_gb():
    """This process's peak memory, on Linux. ``getrusage`` would count its parent's too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e6
