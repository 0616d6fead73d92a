"""The ideal point fit beside pscl::ideal, and as the votes grow."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import nuts
from timing import in_new_process, seconds

import yeanay as yn

# Quoted: emIRT's default fit of these chambers, in iterations of pscl::ideal on the 111th House.
EMIRT = {(111, "house"): 104, (118, "house"): 113, (118, "senate"): 20}
OTHERS = (104, "house"), (113, "house"), (103, "senate"), (113, "senate")  # never tuned on
PSCL = """
suppressMessages(library(pscl))
votes <- rollcall(as.matrix(read.table(commandArgs(TRUE)[1])), yea = 1, nay = -1, missing = 0)
run <- function(n) system.time(capture.output(
  ideal(votes, maxiter = n, burnin = 0, thin = 10, startvals = "random")))[["elapsed"]]
cat(median(replicate(5, run(120) - run(20))) / 100)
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
    iteration, rows = pscl_iteration(yn.datasets.congress(111, "house")), []
    for chamber in *EMIRT, *OTHERS:
        rc = yn.datasets.congress(*chamber)
        elapsed = seconds(lambda rc=rc: yn.fit_ideal_points(rc).predict(), 21)
        intervals = seconds(lambda rc=rc: yn.fit_ideal_points(rc).members, 5)
        rows.append(
            {
                "chamber": rc.name,
                "seconds": elapsed,
                "pscl iterations": elapsed / iteration,
                "emIRT's": EMIRT.get(chamber, ""),
                "times faster": EMIRT.get(chamber, np.nan) * iteration / elapsed,
                "with intervals, s": intervals,
            }
        )
    return rows


def against_nuts():
    rows = []
    for body in nuts.BODIES:
        table = nuts.compared(body)
        rows.append(
            {
                "votes": body,
                "median sd ratio": table["ratio"].median(),
                "range": "{:.2f} to {:.2f}".format(*table["ratio"].agg(["min", "max"])),
                "without linear response": table["ratio without linear response"].median(),
                "largest gap in means, sds": table["gap"].abs().max(),
            }
        )
    return rows


def ten_times():
    """The same simulated members, on ten times the roll calls."""
    rows = []
    for label, n_issues, dimensions in [
        ("classical", 0, 1),
        ("20 issues", 20, 1),
        ("20 issues, 2 dimensions", 20, 2),
        ("8 dimensions", 0, 8),
    ]:
        row = {"model": label}
        for n in 1200, 12_000:
            truth = yn.datasets.simulate_votes(440, n, n_issues=20, dimensions=2, seed=1)
            given = truth.rc, truth.issues if n_issues else None, dimensions
            row[f"{n:,} roll calls, s"] = seconds(lambda given=given: yn.fit_ideal_points(*given))
        _, small, large = row.values()
        rows.append(row | {"ratio": large / small})
    return rows


def many_members():
    rows = []
    for n in 440, 4400, 10_000:
        setup = f"import yeanay as yn; rc = yn.datasets.simulate_votes({n}, 1200).rc"
        fitted = f"{setup}; fit = yn.fit_ideal_points(rc)"
        elapsed, peak = in_new_process(fitted, "fit.members, fit.ranks()")
        rows.append({"members": n, "intervals and ranks, s": elapsed, "peak GB": peak})
    return rows


def per_vote():
    rows = []
    for call in (
        "congress(111, 'house')",
        "camera_17()",
        "swiss_council()",
        "un_assembly()",
        "congress(range(101, 119), 'house')",
        "supreme_court()",
    ):
        setup = f"from yeanay import datasets, fit_ideal_points; rc = datasets.{call}"
        rc = eval(f"yn.datasets.{call}")
        elapsed, peak = in_new_process(setup, "fit_ideal_points(rc).predict()")
        row = {"data": rc.name, "votes": rc.n_votes, "seconds": elapsed, "peak GB": peak}
        rows.append(row | {"µs a vote": 1e6 * elapsed / rc.n_votes})
    return rows
