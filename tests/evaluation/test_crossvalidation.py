import functools
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_info

import yeanay as yn
from yeanay.evaluation import crossvalidation, held_out_predictions
from yeanay.ideal import ConvergenceWarning

TRUTH = yn.datasets.simulate_votes(30, 60, n_issues=3, penalty=1, seed=0)
RC = TRUTH.rc
MODELS = {
    "classical": {"prior": "paper"},
    "adjusted": {"issues": TRUTH.issues},
    "plugged in": {"issues": TRUTH.issues, "plug_in": True},
}
predict = functools.partial(held_out_predictions, folds=3, n_jobs=1, progress=False)


@pytest.fixture(scope="module")
def held():
    return predict(RC, MODELS)


def with_votes(changes):
    votes = RC.votes.stack()
    votes.loc[changes.index] = changes
    return yn.RollCalls(votes.unstack(), RC.members, RC.rollcalls)


def test_every_vote_is_in_one_fold_and_the_folds_are_even(held):
    assert (len(held.votes), held.left_out) == (RC.n_votes, 0)
    assert np.ptp(held.votes["fold"].value_counts()) <= 1
    assert held.votes["vote"].equals(RC.votes.stack()[held.votes.index].rename("vote"))


def test_a_fold_is_predicted_by_a_fit_to_the_others(held):
    hidden = held.votes.query("fold == 1")["vote"]
    training = with_votes(0 * hidden)
    fit = yn.fit_ideal_points(training, TRUTH.issues)
    for label, plug_in in {"adjusted": False, "plugged in": True}.items():
        expected = fit.predict(plug_in=plug_in).stack()[hidden.index]
        assert held.probabilities.loc[hidden.index, label].tolist() == expected.tolist()
    margins = training.votes.sum()[hidden.index.get_level_values("rollcall")]
    assert held.votes.loc[hidden.index, "margin"].tolist() == margins.tolist()


def test_flipping_a_fold_changes_nothing_that_predicts_it(held):
    hidden = held.votes["fold"] == 0
    flipped = predict(with_votes(-held.votes.loc[hidden, "vote"]), MODELS)
    assert flipped.votes["fold"].equals(held.votes["fold"])
    assert flipped.votes["margin"][hidden].equals(held.votes["margin"][hidden])
    assert flipped.probabilities[hidden].equals(held.probabilities[hidden])
    assert (flipped.probabilities - held.probabilities)[~hidden].abs().mean().min() > 0.1


def test_folds_follow_the_ids_and_the_seed_and_not_the_order(held):
    shuffled = RC.votes.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    other = predict(yn.RollCalls(shuffled, RC.members), MODELS)
    assert other.votes.reindex(held.votes.index).equals(held.votes)
    assert (other.probabilities - held.probabilities).abs().max(axis=None) < 0.02
    reseeded = predict(RC, {"classical": {}}, seed=1)
    assert (reseeded.votes["fold"] == held.votes["fold"]).mean() < 0.4


def test_a_lone_vote_is_left_out_for_every_model_and_counted():
    votes = RC.votes.copy()
    votes.iloc[0], votes.iloc[:, 0] = 0, 0
    votes.iloc[0, 1] = votes.iloc[1, 0] = 1
    rc = yn.RollCalls(votes)
    table = yn.cross_validate(rc, MODELS, 3, progress=False)
    assert set(table["left_out"]) == {2}
    assert set(table["votes"]) == {rc.n_votes - 2}
    assert table.notna().all(axis=None)


def test_the_table_scores_the_held_out_probabilities(held):
    table = yn.cross_validate(RC, MODELS, 3, baseline="adjusted", n_jobs=1)
    assert table.index.tolist() == list(MODELS)
    for label, yea in held.probabilities.items():
        expected = yn.evaluation.fit_statistics(RC, yea.unstack()).drop("apre")
        assert table.loc[label, expected.index].tolist() == pytest.approx(expected.tolist())
    means = held.log_likelihoods.mean()
    assert table["difference"].tolist() == pytest.approx((means - means["adjusted"]).tolist())
    assert table.loc["adjusted", "se"] == 0
    assert table.loc["classical", "difference"] < -2 * table.loc["classical", "se"] < 0


def test_apre_guesses_the_majority_of_the_training_votes(held):
    sides = held.votes["vote"] * held.votes["margin"]
    guessing = (sides < 0).sum() + (sides == 0).sum() / 2
    assert guessing > RC.tally[["yea", "nay"]].min(axis=1).sum()  # which knows the hidden votes
    table = held.scores()
    assert table["apre"].tolist() == pytest.approx((1 - table["errors"] / guessing).tolist())


@pytest.mark.parametrize("statistic", ["accuracy", "brier"])
def test_other_statistics_can_be_compared(held, statistic):
    table = held.scores(compare=statistic)
    expected = table[statistic] - table.loc["classical", statistic]
    assert table["difference"].tolist() == pytest.approx(expected.tolist())


def test_models_that_differ_only_in_plug_in_share_a_fit(monkeypatch):
    fits = []

    def counted(*arguments, **options):
        fits.append(options)
        return yn.fit_ideal_points(*arguments, **options)

    monkeypatch.setattr(crossvalidation, "fit_ideal_points", counted)
    predict(RC, MODELS | {"permuted": {"issues": TRUTH.issues.to_numpy()[::-1]}}, folds=2)
    assert len(fits) == 2 * 3


def test_processes_give_the_same_numbers_pass_on_warnings_and_use_one_thread_each(monkeypatch):
    models, pools = MODELS | {"hasty": {"max_steps": 2}}, []
    with pytest.warns(ConvergenceWarning) as alone:
        serial = predict(RC, models)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    monkeypatch.setattr(crossvalidation, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(
        crossvalidation, "Parallel", lambda *a, **k: pools.append(Parallel(*a, **k)) or pools[0]
    )
    try:
        with pytest.warns(ConvergenceWarning, match="Model 'hasty', fold") as shared:
            parallel = predict(RC, models, n_jobs=2)
        (libraries,) = pools[0]([delayed(lambda: np.ones(1) and threadpool_info())()])
    finally:
        get_reusable_executor(reuse=True).shutdown()
    assert parallel.probabilities.equals(serial.probabilities)
    assert [str(w.message) for w in shared] == [str(w.message) for w in alone]
    assert [w.filename for w in shared] == [__file__] * 3
    assert {library["num_threads"] for library in libraries} == {1}


def test_an_unconverged_fit_still_warns_after_cross_validation_in_threads(monkeypatch):
    """pandas hides warnings for a moment, as this fit does. Moments that overlap never end."""
    began, fit = Event(), crossvalidation.fit_ideal_points

    def hiding_warnings(rc, seed, **options):
        with warnings.catch_warnings(action="ignore"):
            began.set()
            time.sleep(0.3 if seed else 0.05)
            return fit(rc, **options)

    monkeypatch.setattr(crossvalidation, "fit_ideal_points", hiding_warnings)
    before = list(warnings.filters)
    with ThreadPoolExecutor(2) as pool:
        quick = pool.submit(yn.cross_validate, RC, {"quick": {"seed": 0}}, 2, n_jobs=1)
        assert began.wait(60)
        slow = pool.submit(predict, RC, {"slow": {"seed": 1}}, folds=2)
    assert quick.exception() is None and slow.exception() is None
    assert warnings.filters == before
    with warnings.catch_warnings(action="error"), pytest.raises(ConvergenceWarning):
        yn.fit_ideal_points(RC, max_steps=2)


def test_a_small_job_starts_no_process(monkeypatch):
    monkeypatch.setattr(crossvalidation.time, "perf_counter", lambda: 0)
    monkeypatch.setattr(crossvalidation, "Parallel", None)
    assert len(yn.cross_validate(RC, {"classical": {}}, 2, n_jobs=2)) == 1


def test_any_label_will_do():
    labels = [("a", 1), ("a", 2)]
    table = yn.cross_validate(RC, dict.fromkeys(labels, MODELS["classical"]), 2, baseline=("a", 2))
    assert table.index.tolist() == labels


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"models": {}}, r"\{label: options\}"),
        ({"models": [{}]}, r"\{label: options\}"),
        ({"models": {"prior": "paper"}}, "Model 'prior' needs a dict"),
        ({"models": {"wide": {"dimension": 2}}}, r"'dimensions'.*not \['dimension'\]"),
        ({"models": {"odd": {"prior": "flat"}}}, "Model 'odd', fold 0: prior must be"),
        ({"folds": 1}, "folds must be a whole number from 2"),
        ({"folds": 2.5}, "folds must be a whole number from 2"),
        ({"baseline": "best"}, "baseline must be one of the models"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"rc": pd.DataFrame([[1, -1]])}, "as RollCalls"),
        ({"rc": yn.RollCalls([[1, -1] * 4])}, "No vote has both"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        yn.cross_validate(**{"rc": RC, "models": MODELS} | changes)
