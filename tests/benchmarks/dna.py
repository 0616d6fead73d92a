"""Political DNA's speed on the Camera, and its sparse components beside scikit-learn's.

Times are CPU seconds on one thread. Each function returns a list of rows.
"""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from timing import peak_gb

import yeanay as yn
from yeanay.dna import explained_variance, principal_components


def timed(work, repeats=1):
    """The result, and the least time that it took."""
    times = []
    with threadpool_limits(1):
        for _ in range(repeats):
            start = time.process_time()
            result = work()
            times.append(time.process_time() - start)
    return result, min(times)


def key_votes():
    return yn.datasets.camera_17().select(category=["final", "confidence"], min_votes=1)


VOTES = {
    "small": partial(yn.datasets.simulate_parties, members=40, rollcalls=40),
    "key": key_votes,
    "whole": yn.datasets.camera_17,
}


def _fit(votes, absences, target):
    """With no reading of absences given, every setting is left to be chosen."""
    given = {"components": 10, "sparsity": 50, "absences": absences} if absences else {}
    work = partial(yn.fit_dna, VOTES[votes](), **given)
    dna, seconds = timed(work, 1 if votes == "whole" else 3)
    return {
        "task": f"DNA, k = 10, p = 50, absences={absences!r}" if given else "DNA, by default",
        "size": f"{len(dna.affinity)} × {len(dna.loadings):,}",
        "seconds": seconds,
        "target seconds": target,
        "peak GB": peak_gb(),
        "target GB": 1.5 if votes == "whole" else None,
    }


def speed():
    """Each fit in a process of its own, so that the peak memory is that fit's."""
    cases = [
        ("small", None, None),
        ("key", None, 1),
        ("key", "zero", 0.3),
        ("key", "recorded", 1),
        ("whole", None, 15),
        ("whole", "zero", 15),
        ("whole", "recorded", 15),
    ]
    yn.datasets.camera_17()  # fill the cache first
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        return [pool.submit(_fit, *case).result() for case in cases]


def race(settings=((2, 5), (2, 10), (5, 10), (10, 5), (10, 10), (10, 15))):
    """For each k and alpha, ours get the non-zeros that scikit-learn's have, strongest first."""
    from sklearn.decomposition import SparsePCA
    from sklearn.preprocessing import scale

    matrix, rows = scale(key_votes().votes.to_numpy(float)), []
    for components, alpha in settings:
        model = SparsePCA(components, alpha=alpha, random_state=0)
        _, slow = timed(partial(model.fit, matrix))
        theirs = model.components_[model.components_.any(axis=1)].T
        limits = np.count_nonzero(theirs, axis=0)[np.argsort(-(matrix @ theirs).var(axis=0))]
        for refine in False, True:
            ours = partial(principal_components, sparsity=limits.tolist(), refine=refine)
            loadings, quick = timed(partial(ours, matrix, len(limits)), 3)
            rows.append(
                {
                    "components": len(limits),
                    "non-zeros": int(limits.sum()),
                    "refine": refine,
                    "E-Var": explained_variance(matrix, loadings),
                    "scikit-learn E-Var": explained_variance(matrix, theirs),
                    "seconds": quick,
                    "scikit-learn seconds": slow,
                    "times faster": slow / quick,
                }
            )
    return rows


if __name__ == "__main__":
    for measure in speed, race:
        print(pd.DataFrame(measure()).round(3).to_string(index=False), end="\n\n")
