"""Held-out results on the paper's sample: six folds, seed 0."""

import pandas as pd
import pytest

import yeanay as yn

pytestmark = pytest.mark.real_data
PUBLISHED_HOUSES = {106: -0.168, 108: -0.096, 109: -0.120, 110: -0.090, 111: -0.077}


@pytest.fixture(scope="module")
def tables():
    coder, tables = yn.datasets.issue_coder(), {}
    for chamber in ("house", "senate"):
        for congress in range(106, 112):
            rc = yn.datasets.paper_sample(congress, chamber)
            texts = rc.rollcalls["text"]
            theta = coder.transform(texts.where(coder.coverage(texts)["known_phrases"] > 0))
            models = {
                "classical": {"prior": "paper"},
                "adjusted": {"prior": "paper", "issues": theta},
                "default": {"issues": theta},
            }
            if chamber == "senate":
                models["whole"] = {"issues": theta, "dimensions": 8, "regions": "state"}
            else:
                permuted = theta.sample(frac=1, random_state=0).set_axis(theta.index)
                models["permuted"] = {"prior": "paper", "issues": permuted}
            tables[chamber, congress] = yn.cross_validate(rc, models, progress=False)
    return pd.concat(tables).unstack()


@pytest.fixture(scope="module")
def cuts(tables):
    """Chambers × models: the share of the paper's adjusted model's log loss that is saved."""
    scores = tables["log_likelihood"]
    return 1 - scores.div(scores["adjusted"], axis=0)


@pytest.mark.parametrize(("congress", "published"), PUBLISHED_HOUSES.items())
def test_classical_houses_match_the_published_figures(tables, congress, published):
    ours = tables["log_likelihood"].loc[("house", congress), "classical"]
    assert ours == pytest.approx(published, abs=0.005)


def test_issues_help_in_every_house_and_permuted_ones_do_not(tables):
    gains = tables["difference"].loc["house"]
    assert (gains["adjusted"] > 0).all()
    assert (gains["permuted"] < 0).all()


@pytest.mark.parametrize("congress", range(106, 112))
def test_with_fitted_variances_the_gain_is_beyond_doubt_in_every_house(congress):
    rc, options = (
        yn.datasets.paper_sample(congress, "house"),
        {"prior": "paper", "variances": "fitted"},
    )
    theta = yn.datasets.issue_coder().transform(rc.rollcalls["text"])
    models = {"classical": options, "adjusted": options | {"issues": theta}}
    gain = yn.cross_validate(rc, models, progress=False).loc["adjusted"]
    assert gain["difference"] > 2 * gain["se"]


def test_issues_help_in_the_average_senate(tables):
    assert tables["difference"].loc["senate", "adjusted"].mean() > 0


def test_the_default_cuts_the_houses_log_loss_by_six_percent_and_loses_nowhere(cuts):
    assert cuts.loc["house", "default"].mean() >= 0.06
    assert (cuts["default"] > 0).all()


def test_free_dimensions_cut_the_senates_log_loss_by_nine_percent(cuts):
    assert cuts.loc["senate", "whole"].mean() >= 0.09
