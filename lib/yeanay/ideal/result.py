"""A fitted model, as labelled tables."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtr

from ..rollcalls import RollCalls
from .elbo import Elbo
from .intervals import Uncertainty, linear_response
from .likelihood import LogOdds, Posterior
from .model import Model
from .priors import absolute_moments
from .threads import one_thread

Z_95 = 1.959964
# A dimension is in use if the votes explain this much of its prior variance, and it holds this
# share of the squared polarities.
LEAST_VARIANCE, LEAST_SHARE = 0.05, 0.001
CONTESTED = 0.025  # the losing side's share, from which a roll call counts as contested


@dataclass(frozen=True, eq=False, repr=False)
class IdealPoints:
    """What :func:`yeanay.fit_ideal_points` returns. Intervals are computed on first use.

    Attributes
    ----------
    rc
        The votes that were fitted.
    converged
        Whether the optimiser reached the top.
    optimiser
        Which optimiser it was.

    Examples
    --------
    >>> import yeanay as yn
    >>> fit = yn.fit_ideal_points(yn.datasets.senate_109())
    >>> fit.predict().shape
    (101, 645)
    >>> round(fit.probability_left_of("Obama", "McCain"), 2)
    1.0
    """

    rc: RollCalls
    converged: bool
    optimiser: str
    _model: Model
    _q: Posterior
    _history: NDArray

    @property
    def elbo(self) -> pd.Series:
        """The objective at each step, up to a constant that depends on the model and optimiser."""
        return pd.Series(self._history, name="elbo").rename_axis("step")

    @property
    def ideal_points(self) -> pd.Series:
        """Each member's ideal point on the first dimension, without the cost of intervals."""
        return self.positions[1].rename("ideal_point")

    @property
    def positions(self) -> pd.DataFrame:
        """Members × dimensions 1, 2, ...: the ideal points."""
        x = (self._model.ideal_points(self._q)[0] - self._centre) / self._scale
        return self._by_member(x, pd.RangeIndex(1, len(x) + 1, name="dimension"))

    @property
    def members(self) -> pd.DataFrame:
        """``name, party, votes``, and ``ideal_point, sd, lower, upper`` (95%).

        Further dimensions add ``ideal_point_2, sd_2`` and so on.
        """
        table = self.rc.members[["name", "party"]]
        table["votes"] = np.count_nonzero(self.rc.votes, axis=1)
        for j, (_, x) in enumerate(self.positions.items()):
            sd = pd.Series(np.sqrt(self._covariance(j).diagonal()), self._model.design.members)
            bounds = {"lower": x - Z_95 * sd, "upper": x + Z_95 * sd}
            for name, column in {"ideal_point": x, "sd": sd, **bounds}.items():
                table[_numbered(name, j)] = column
        return table

    @property
    def variational_sd(self) -> pd.Series:
        """Each ideal point's sd under the variational posterior itself, which is too small."""
        sd = np.sqrt(self._model.ideal_points(self._q)[1][0, :1]) / self._scale[0]
        return self._by_member(sd, pd.Index(["sd"]))["sd"]

    @property
    def rollcalls(self) -> pd.DataFrame:
        """``date, title, yea, nay``, and ``polarity, popularity, cut_point``.

        A unanimous roll call has no cut point. Further dimensions add ``polarity_2`` and so on;
        the cut point is then that of a member at zero on them.
        """
        a, b = self._q.rollcalls.mean[:-1], self._q.rollcalls.mean[-1]
        a, b = a * self._scale, b + (a * self._centre).sum(axis=0)
        splits = (self._model.design.minority > 0) & (a[0] != 0)
        columns = {_numbered("polarity", j): row for j, row in enumerate(a)}
        columns |= {"popularity": b, "cut_point": -b / np.where(splits, a[0], np.nan)}
        known = self.rc.rollcalls[["date", "title"]].join(self.rc.tally[["yea", "nay"]])
        return known.join(pd.DataFrame(columns, self._model.design.rollcalls))

    @property
    def dimensions(self) -> pd.DataFrame:
        """For each dimension, its ``share`` of the squared polarities, and whether it is ``used``.

        Polarities are weighted by the size of the losing side. An unused dimension keeps the
        prior's scale, with every member near zero.
        """
        columns = {"share": self._shares, "used": self._used[:, 0]}
        return pd.DataFrame(columns, self.positions.columns)

    @property
    def issues(self) -> pd.DataFrame:
        """Roll calls × issues: the θ that was fitted, with zeros where no issue is known."""
        design = self._model.design
        theta = (design.theta + design.theta_centre.astype(np.float32)).astype(float)
        return pd.DataFrame(theta, design.rollcalls, design.issues).reindex(self.rc.rollcalls.index)

    @property
    def issue_support(self) -> pd.Series:
        """How many roll calls' worth of each issue had a losing side of 2.5% or more."""
        design = self._model.design
        contested = design.rollcalls[design.minority >= CONTESTED * design.voted.sum(axis=1)]
        return self.issues.loc[contested].sum().rename("contested")

    @property
    def adjustments(self) -> pd.DataFrame:
        """Members × issues: z, as it stands in Eq. 2. Positive is to the right."""
        return self._by_member(self._z[0] / self._scale[0], self._model.design.issues)

    @property
    def centred_adjustments(self) -> pd.DataFrame:
        """Members × issues: the part of z that the votes identify, and the one to interpret.

        It leaves out each member's adjustment on the average contested roll call, which the ideal
        point could absorb, and each issue's mean over members, which the popularities could.
        """
        return self.centre(self.adjustments)

    def centre(self, adjustments: pd.DataFrame) -> pd.DataFrame:
        """Centre other adjustments, such as a simulation's true ones, as this fit's are."""
        z = adjustments[self._model.design.issues]
        z = z.sub(z @ self._model.design.theta_mean, axis=0)
        return z - z.mean()

    @property
    def adjustment_intervals(self) -> pd.DataFrame:
        """For each member and issue: the centred ``adjustment``, ``sd, lower, upper`` (95%)."""
        sds = np.sqrt(self._uncertainty.adjustments) / self._scale[0]
        z, sd = (
            self.centred_adjustments.stack(),
            self._by_member(sds, self._model.design.issues).stack(),
        )
        columns = {"adjustment": z, "sd": sd, "lower": z - Z_95 * sd, "upper": z + Z_95 * sd}
        return pd.DataFrame(columns)

    @property
    def penalties(self) -> pd.DataFrame:
        """Members × issues: each adjustment's λ, on the scale of the ideal points."""
        rates = self._model.adjustment_prior.rates(absolute_moments(*self._z)[0])[0]
        return self._by_member(rates * self._scale[0], self._model.design.issues)

    def predict(self, *, plug_in: bool | None = None) -> pd.DataFrame:
        """Members × roll calls: P(yea), for every cell, whether or not a vote was cast there.

        Under the learned prior it averages over the posterior. Under the paper's it plugs in the
        posterior means, as the paper does. ``plug_in`` chooses either way.
        """
        design = self._model.design
        odds, cells = LogOdds(self._q, design), np.empty(design.shape)
        plug = not self._model.learned if plug_in is None else plug_in
        with one_thread():
            for rows in odds.slices:
                cells[rows] = odds.probability(rows, plug)
        return self._by_member(cells, design.rollcalls).reindex(columns=self.rc.rollcalls.index)

    def probability_left_of(self, member: Hashable, other: Hashable) -> float:
        """P(one member's ideal point is left of another's). Give ids or names."""
        ids = [self.rc.member_id(who) for who in (member, other)]
        i, j = self._model.design.members.get_indexer(pd.Index(ids))
        if i == j or min(i, j) < 0:
            raise ValueError(f"{member!r} and {other!r} must be two members who both voted.")
        cov, (left, right) = self._covariance(0), self.ideal_points[ids]
        variance = max(cov[i, i] + cov[j, j] - 2 * cov[i, j], 1e-12)
        return float(ndtr((right - left) / np.sqrt(variance)))

    def ranks(self, *, draws: int = 4000, seed: int = 0) -> pd.DataFrame:
        """Each member's ``rank`` from the left, with ``lower`` and ``upper`` (95%) from draws."""
        x = self.ideal_points.dropna()
        rng = np.random.default_rng(seed)
        sample = rng.multivariate_normal(x, self._covariance(0), draws, method="eigh")
        ranks = sample.argsort(axis=1).argsort(axis=1) + 1
        lower, upper = np.quantile(ranks, [0.025, 0.975], axis=0, method="inverted_cdf")
        table = pd.DataFrame(
            {"rank": x.round(9).rank(method="min"), "lower": lower, "upper": upper}
        )
        return self.rc.members[["name", "party"]].join(table.astype("Int64"))

    def summary(self) -> pd.DataFrame:
        """The model, the data, and the fit to the votes that it was trained on."""
        design, votes = self._model.design, self.rc.votes.to_numpy()
        yea = self.predict().to_numpy()[votes != 0]
        chance = np.where(votes[votes != 0] > 0, yea, 1 - yea)
        rows = {
            "prior": "learned" if self._model.learned else "paper",
            "dimensions": self._model.dimensions,
            "issues": len(design.issues),
            "members": f"{len(design.members):,}",
            "roll calls": f"{len(design.rollcalls):,}",
            "votes": f"{len(chance):,}",
            "training accuracy": f"{np.mean(chance > 0.5):.1%}",
            "log-likelihood per vote": f"{np.log(chance).mean():.3f}",
            "converged": self.converged,
        }
        return pd.Series(rows).to_frame(self.rc.name or "fit")

    def __repr__(self) -> str:
        return self.summary().to_string()

    def _repr_html_(self) -> str:
        return self.summary().to_html()

    def _by_member(self, values: NDArray, columns: pd.Index) -> pd.DataFrame:
        """Label an array whose last axis is the members who voted. The rest get NaN."""
        table = pd.DataFrame(values.T, self._model.design.members, columns, copy=False)
        return table.reindex(self.rc.members.index)

    @property
    def _z(self) -> tuple[NDArray, NDArray]:
        return self._q.adjustments.as_table(len(self._model.design.members))

    @cached_property
    def _spread(self) -> NDArray:
        return self._model.ideal_points(self._q)[0].std(axis=1, keepdims=True)

    @cached_property
    def _shares(self) -> NDArray:
        size = (self._q.rollcalls.mean[:-1] * self._spread) ** 2 @ self._model.design.minority
        return size / (size.sum() + 1e-300)

    @property
    def _used(self) -> NDArray:
        return (self._spread**2 > LEAST_VARIANCE) & (self._shares[:, None] > LEAST_SHARE)

    @property
    def _centre(self) -> NDArray:
        return (
            self._model.ideal_points(self._q)[0].mean(axis=1, keepdims=True) * self._model.learned
        )

    @property
    def _scale(self) -> NDArray:
        return np.where(self._used & self._model.learned, self._spread, 1)

    @cached_property
    def _uncertainty(self) -> Uncertainty:
        if self.optimiser == "paper":
            return Uncertainty([np.diag(self._q.members.cov[0, 0])], self._z[1])
        with one_thread():
            return linear_response(Elbo(self._model, self._q), self._used[:, 0])

    def _covariance(self, dimension: int) -> NDArray:
        return self._uncertainty.covariances[dimension] / self._scale[dimension] ** 2


def _numbered(name: str, dimension: int) -> str:
    return f"{name}_{dimension + 1}" if dimension else name
