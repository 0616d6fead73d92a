"""Every public function on a small and a large input."""

import io
import os
import tempfile
import warnings
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
from timing import in_new_process, seconds

import yeanay as yn
from yeanay import datasets, evaluation, plots
from yeanay.datasets.sources import read_source


def drawn(plot, *arguments):
    plot(*arguments).figure.savefig(io.BytesIO())
    plt.close("all")


def tasks(chamber, folder):
    """What to time on one chamber of the 108th Congress."""
    rc, sample = datasets.congress(108, chamber), datasets.paper_sample(108, chamber)
    coder = datasets.issue_coder()
    issues = coder.transform(sample.rollcalls["text"])
    fit, adjusted = yn.fit_ideal_points(rc), yn.fit_ideal_points(sample, issues)
    dna = yn.fit_dna(rc)

    long = rc.casts.stack().rename("vote").loc[lambda cast: cast != "no record"].reset_index()
    long.to_csv(folder / "long.csv", index=False)
    long.to_parquet(folder / "long.parquet")
    rc.casts.to_csv(folder / "wide.csv")
    codes = np.array([0, 1, 6, 7, 9, 9])[rc.codes]
    rows = (
        f"108{i + 1:5}99 0USA     100  {'NAME':11}{''.join(map(str, row))}\n".replace(
            "99 0USA ", "13 1OHIO"
        )
        for i, row in enumerate(codes)
    )
    (folder / "votes.ord").write_text("".join(rows))
    for path, content in read_source("votes-108").items():
        (file := folder / "json" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def first_load():
        with (
            tempfile.TemporaryDirectory() as cache,
            mock.patch.dict(os.environ, YEANAY_CACHE=cache),
        ):
            datasets.congress(108, chamber)

    models = {"classical": {}, "adjusted": {"issues": issues}}
    contested = sample.tally[["yea", "nay"]].min(axis=1).idxmax()
    return {
        "congress, first load": first_load,
        "congress, cached": lambda: datasets.congress(108, chamber),
        "read_congress_json": lambda: yn.read_congress_json(folder / "json", chamber=chamber),
        "read_votes, long CSV": lambda: yn.read_votes(folder / "long.csv"),
        "read_votes, wide CSV": lambda: yn.read_votes(folder / "wide.csv"),
        "read_votes, long Parquet": lambda: yn.read_votes(folder / "long.parquet"),
        "read_ord": lambda: yn.read_ord(folder / "votes.ord"),
        "RollCalls, then select": lambda: yn.RollCalls(rc.votes).select(min_minority=0.025),
        "Topics.transform*": lambda: coder.transform(sample.rollcalls["text"]),
        "fit_ideal_points, classical": lambda: yn.fit_ideal_points(rc),
        "the same, with ranks": lambda: yn.fit_ideal_points(rc).ranks(),
        "the same, 8 dimensions": lambda: yn.fit_ideal_points(rc, dimensions=8),
        "adjusted*": lambda: yn.fit_ideal_points(sample, issues),
        "adjusted, with intervals*": lambda: yn.fit_ideal_points(sample, issues).members,
        "adjusted, the paper's prior*": lambda: yn.fit_ideal_points(sample, issues, prior="paper"),
        "the paper's optimiser, classical*": lambda: yn.fit_ideal_points(
            sample, prior="paper", optimiser="paper"
        ),
        "cross_validate, two models*": lambda: yn.cross_validate(sample, models, progress=False),
        "fit_statistics, by member": lambda: evaluation.fit_statistics(rc, fit.predict(), "member"),
        "corrected_adjustments*": lambda: evaluation.corrected_adjustments(adjusted),
        "permutation_test*": lambda: evaluation.permutation_test(sample, issues, prior="paper"),
        "bootstrap_test*": lambda: evaluation.bootstrap_test(sample, issues),
        "fit_dna": lambda: yn.fit_dna(rc),
        "tune_dna": lambda: yn.dna.tune_dna(rc),
        "find_outliers": lambda: yn.find_outliers(rc),
        "plots.ideal_points": lambda: drawn(plots.ideal_points, fit),
        "plots.cutting_lines": lambda: drawn(plots.cutting_lines, fit),
        "plots.rollcall*": lambda: drawn(plots.rollcall, adjusted, contested),
        "plots.issue_shift*": lambda: drawn(plots.issue_shift, adjusted, "Taxation"),
        "plots.member_dna": lambda: drawn(plots.member_dna, dna, dna.affinity.index[0]),
        "plots.explore_issues*": lambda: plots.explore_issues(adjusted)._repr_html_(),
    }


def small_and_large():
    times = {}
    for chamber in "senate", "house":
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
            warnings.simplefilter("ignore", yn.topics.UnknownTextWarning)
            for task, work in tasks(chamber, Path(folder)).items():
                times.setdefault(task, {"task": task})[f"{chamber.title()}, s"] = seconds(work)
    return list(times.values())


def promised():
    """The single figures that the project holds itself to."""
    sample = datasets.paper_sample(111, "house")
    issues = datasets.authors_issues(sample)
    rows = [
        ("import yeanay", in_new_process("", "import yeanay")[0], 1),
        (
            "import yeanay, and the fit with it",
            in_new_process("", "from yeanay import fit_ideal_points")[0],
            1,
        ),
    ]
    for label, target, options in [
        ("the paper's prior", 1.5, {"prior": "paper"}),
        ("the default prior", 1.5, {}),
        ("the paper's optimiser", 180, {"prior": "paper", "optimiser": "paper"}),
    ]:
        time = seconds(lambda options=options: yn.fit_ideal_points(sample, issues, **options))
        rows.append((f"adjusted fit of the 111th House's 810 bills, {label}", time, target))
    return [dict(zip(("task", "seconds", "target"), row, strict=True)) for row in rows]
