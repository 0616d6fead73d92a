"""What the adjustments gain, and what they say beyond the ideal point (§5)."""

from typing import Literal

import pandas as pd

from ..ideal import IdealPoints
from .statistics import fit_statistics


def gains(
    baseline: IdealPoints, fit: IdealPoints, *, by: Literal["issue", "member", "rollcall"]
) -> pd.DataFrame:
    """How much better ``fit`` explains its own training votes than ``baseline`` does.

    A model with more parameters gains by luck alone, so compare with a fit to shuffled issues.

    Parameters
    ----------
    baseline
        The fit to compare with, such as the classical one.
    fit
        A fit to the same votes, such as the issue-adjusted one.
    by
        What the rows are. A vote counts toward an issue by its roll call's share in ``fit``'s θ.

    Returns
    -------
    DataFrame
        The number of ``votes``; the log-likelihood per vote ``before`` and ``after``; and the
        ``gain``, their difference.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(40, 200, n_issues=3)
    >>> fits = [yn.fit_ideal_points(truth.rc, issues) for issues in (None, truth.issues)]
    >>> (gains(*fits, by="issue")["gain"] > 0).tolist()
    [True, True, True]
    """
    if by not in ("issue", "member", "rollcall"):
        raise ValueError(f"by must be 'issue', 'member' or 'rollcall', not {by!r}.")
    if not baseline.rc.votes.equals(fit.rc.votes):
        raise ValueError("The two fits are to different votes; fit both to one RollCalls.")
    before, after = (
        fit_statistics(fit.rc, model.predict(), "member" if by == "member" else "rollcall")
        for model in (baseline, fit)
    )
    table = pd.DataFrame({"before": before["log_likelihood"], "after": after["log_likelihood"]})
    votes = pd.Series(after["votes"])
    if by == "issue":
        weights = _with_issues(fit).issues.fillna(0).mul(votes, axis=0)
        votes = weights.sum()
        table = (weights.T @ table.fillna(0)).div(votes, axis=0)
    table.insert(0, "votes", votes)
    return table.assign(gain=table["after"] - table["before"])


def corrected_adjustments(fit: IdealPoints) -> pd.DataFrame:
    """Members × issues: the residuals of each issue's adjustments, regressed on the ideal points.

    What is left is how far right of others with the same ideal point a member votes.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(40, 200, n_issues=3)
    >>> fit = yn.fit_ideal_points(truth.rc, truth.issues)
    >>> bool(corrected_adjustments(fit).corrwith(fit.ideal_points).abs().max() < 1e-9)
    True
    """
    from statsmodels.regression.linear_model import OLS

    z, trend = _with_issues(fit).adjustments, fit.ideal_points.dropna().to_frame().assign(level=1)
    known = z.loc[trend.index].to_numpy().squeeze()  # statsmodels takes a lone issue as 1-D
    residuals = OLS(known, trend.to_numpy()).fit().resid.reshape(known.shape[0], -1)
    return pd.DataFrame(residuals, trend.index, z.columns).reindex(z.index)


def _with_issues(fit: IdealPoints) -> IdealPoints:
    if fit.issues.columns.empty:
        raise ValueError("This fit has no issues; pass issues to fit_ideal_points.")
    return fit
