"""The ideal point fit beside pscl::ideal, and from the House to the Camera."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from timing import in_new_process, seconds

import yeanay as yn

EMIRT_ITERATIONS = 120  # quoted: emIRT's default fit of this House, in iterations of pscl::ideal
PSCL = """
suppressMessages(library(pscl))
votes <- rollcall(as.matrix(read.table(commandArgs(TRUE)[1])), yea = 1, nay = -1, missing = 0)
run <- function(n) system.time(capture.output(
  ideal(votes, maxiter = n, burnin = 0, thin = 10, startvals = "random")))[["elapsed"]]
cat(median(replicate(3, run(70) - run(20))) / 50)
"""


def pscl_iteration(rc):
    """Seconds for one further iteration of pscl::ideal. It needs R with pscl."""
    with tempfile.TemporaryDirectory() as folder:
        script, votes = Path(folder, "time.R"), Path(folder, "votes.txt")
        script.write_text(PSCL)
        np.savetxt(votes, rc.votes, fmt="%d")
        done = subprocess.run(["Rscript", script, votes], stdout=subprocess.PIPE, check=True)
    return float(done.stdout.split()[-1])


def against_pscl():
    house = yn.datasets.congress(111, "house")

    def fit(intervals):
        result = yn.fit_ideal_points(house)
        return result.predict(), intervals and result.members

    setup = "from yeanay import datasets, fit_ideal_points; rc = datasets.congress(111, 'house')"
    first = [in_new_process(setup, "fit_ideal_points(rc).predict()")[0] for _ in range(5)]
    iteration = pscl_iteration(house)
    times = {
        "one iteration of pscl::ideal": iteration,
        "our fit and predictions": seconds(lambda: fit(False), 9),
        "the same, as a process's first call": np.median(first),
        "our fit, predictions and intervals": seconds(lambda: fit(True), 5),
        "emIRT (quoted, not measured)": EMIRT_ITERATIONS * iteration,
    }
    return [{"task": k, "seconds": t, "pscl iterations": t / iteration} for k, t in times.items()]


def per_vote():
    rows = []
    for call in "congress(111, 'house')", "congress(108, 'house')", "camera_17()":
        setup = f"from yeanay import datasets, fit_ideal_points; rc = datasets.{call}"
        rc = eval(f"yn.datasets.{call}")
        elapsed, peak = in_new_process(setup, "fit_ideal_points(rc).predict()")
        row = {"data": rc.name, "votes": rc.n_votes, "seconds": elapsed, "peak GB": peak}
        rows.append(row | {"µs a vote": 1e6 * elapsed / rc.n_votes})
    return rows
