import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import yeanay as yn
from yeanay.evaluation import fit_statistics
from yeanay.evaluation.statistics import clustered_errors

RC = yn.RollCalls(
    pd.DataFrame(
        {"split": [1, 1, 1, -1, -1, 0], "unanimous": [1, 1, 1, 1, 0, 0]}, index=list("abcdef")
    )
)
YEA = pd.DataFrame(
    {"split": [0.9, 0.8, 0.7, 0.6, 0.1, 0.5], "unanimous": [0.9] * 6}, index=list("abcdef")
)


def test_statistics_by_hand():
    chances = np.array([0.9, 0.8, 0.7, 0.4, 0.9, 0.9, 0.9, 0.9, 0.9])
    assert fit_statistics(RC, YEA).to_dict() == pytest.approx(
        {
            "votes": 9,
            "errors": 1,
            "log_likelihood": np.log(chances).mean(),
            "accuracy": 8 / 9,
            "brier": (6 * 0.01 + 0.04 + 0.09 + 0.36) / 9,
            "apre": (2 - 1) / 2,
            "gmp": chances.prod() ** (1 / 9),
        }
    )


def test_by_roll_call_a_unanimous_one_has_no_apre():
    table = fit_statistics(RC, YEA, by="rollcall")
    assert table["errors"].to_dict() == {"split": 1, "unanimous": 0}
    assert table["apre"].tolist() == pytest.approx([0.5, np.nan], nan_ok=True)


def test_by_member_one_with_no_vote_keeps_a_row():
    table = fit_statistics(RC, YEA, by="member")
    assert table["votes"].to_dict() == {"a": 2, "b": 2, "c": 2, "d": 2, "e": 1, "f": 0}
    assert table["accuracy"].tolist() == pytest.approx([1, 1, 1, 0.5, 1, np.nan], nan_ok=True)
    assert table.loc[["d", "e"], "apre"].tolist() == [0, 1]


def test_probabilities_are_matched_by_id_and_may_hold_more():
    pd.testing.assert_series_equal(
        fit_statistics(RC, YEA.iloc[::-1, ::-1]), fit_statistics(RC, YEA)
    )
    assert fit_statistics(RC.select(rollcalls=["split"]), YEA)["votes"] == 5


def test_a_vote_with_no_probability_is_not_scored():
    assert fit_statistics(RC, YEA.assign(split=np.nan))[["votes", "errors"]].tolist() == [4, 0]


def test_a_coin_toss_is_an_error_and_a_tied_majority_is_half_of_one():
    tied = yn.RollCalls([[1], [1], [-1], [-1]])
    statistics = fit_statistics(tied, [[0.9], [0.5], [0.1], [0.1]])
    assert statistics[["errors", "apre"]].tolist() == [1, 0.5]


def test_a_vote_called_impossible_scores_minus_infinity():
    statistics = fit_statistics(RC, np.ones(RC.shape))
    assert statistics[["log_likelihood", "gmp"]].tolist() == [-np.inf, 0]


@pytest.mark.parametrize(
    ("probabilities", "by", "cause"),
    [
        (YEA.T, None, "lacks the member ids"),
        (YEA[["split"]], None, r"lacks the rollcall ids \['unanimous'\]"),
        (YEA.to_numpy().T, None, r"shape \(2, 6\), not \(6, 2\)"),
        (100 * YEA, None, "between 0 and 1"),
        (YEA * np.nan, None, "NaN for every vote"),
        (YEA, "party", "by must be"),
    ],
)
def test_bad_input_names_its_cause(probabilities, by, cause):
    with pytest.raises(ValueError, match=cause):
        fit_statistics(RC, probabilities, by)


def test_clustered_errors_equal_those_of_statsmodels():
    rng = np.random.default_rng(0)
    members, rollcalls = np.nonzero(rng.random((30, 50)) < 0.8)
    values = rng.normal(size=30)[members] + rng.normal(size=50)[rollcalls]
    values += rng.normal(size=len(values))
    groups = {"se_member": members, "se_rollcall": rollcalls, "se": np.c_[members, rollcalls]}
    mean = sm.OLS(values, np.ones(len(values)))
    expected = {
        name: mean.fit(cov_type="cluster", cov_kwds={"groups": codes}).bse[0]
        for name, codes in groups.items()
    }
    assert clustered_errors(values, members, rollcalls) == pytest.approx(expected)
    assert clustered_errors(values, 2 * members, rollcalls + 7) == pytest.approx(expected)
