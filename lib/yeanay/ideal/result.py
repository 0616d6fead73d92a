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
from .intervals import Covariance, Uncertainty, covariance_root, linear_response
from .model import Model
from .optimisers.threads import one_thread
from .orientation import end_names
from .predictions import lapse_rate, probabilities
from .priors import absolute_moments
from .small import Integrated
from .terms import Posterior
from .unanimous import Unanimous

Z_95 = 1.959964
# A dimension is in use if the votes explain this much of its prior variance, and it holds this
# share of the squared polarities.
LEAST_VARIANCE, LEAST_SHARE = 0.05, 0.001
CONTESTED = 0.025  # the losing side's share, from which a roll call counts as contested
# A member is not ranked who has fewer divided votes than both this count, and this share of the
# typical member's: such an estimate is mostly the prior, which would put them in the middle.
FEW_VOTES, FEW_SHARE = 20, 0.25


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
    _theta: pd.DataFrame
    _anchored: bool
    _integrated: Integrated | None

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
        x = (self._x - self._centre) / self._scale
        return self._by_member(x, pd.RangeIndex(1, len(x) + 1, name="dimension"))

    @property
    def members(self) -> pd.DataFrame:
        """``name, party, votes``, and ``ideal_point, sd, lower, upper`` (95%).

        Further dimensions add ``ideal_point_2, sd_2`` and so on.
        """
        table = self.rc.members[["name", "party"]]
        table["votes"] = np.count_nonzero(self.rc.votes, axis=1)
        for j, (_, x) in enumerate(self.positions.items()):
            sd = pd.Series(
                np.sqrt(self._uncertainty.members[j].variances) / self._scale[j],
                self._model.design.members,
            )
            bounds = {"lower": x - Z_95 * sd, "upper": x + Z_95 * sd}
            for name, column in {"ideal_point": x, "sd": sd, **bounds}.items():
                table[_numbered(name, j)] = column
        return table

    @property
    def ends(self) -> tuple[str, str]:
        """The names of the first dimension's low and high ends.

        They are "left" and "right" with an anchor, or in a US chamber. Otherwise the votes do not
        say what the line means, and each end takes the name of the party or member who is there.
        """
        if self._anchored:
            return "left", "right"
        return end_names(self.rc.members.join(self.ideal_points[self._ranked], how="inner"))

    @property
    def variational_sd(self) -> pd.Series:
        """Each ideal point's sd under the variational posterior itself, which is too small."""
        variance = self._q["members"].cov[0, :1] + self._model.design.theta_centre**2 @ self._z[1]
        sd = np.sqrt(variance) / self._scale[0]
        return self._by_member(sd, pd.Index(["sd"]))["sd"]

    @property
    def rollcalls(self) -> pd.DataFrame:
        """``date, title, yea, nay``, and ``polarity, popularity, cut_point``.

        A unanimous roll call has no cut point and, under the learned prior, no polarity.
        Further dimensions add ``polarity_2`` and so on;
        the cut point is then that of a member at zero on them.
        """
        a, b = self._q["rollcalls"].mean[:-1], self._q["rollcalls"].mean[-1]
        a, b = a * self._scale, b + (a * self._centre).sum(axis=0)
        splits = (self._model.design.minority > 0) & (a[0] != 0)
        columns = {_numbered("polarity", j): row for j, row in enumerate(a)}
        columns |= {"popularity": b, "cut_point": -b / np.where(splits, a[0], np.nan)}
        known = self.rc.rollcalls[["date", "title"]].join(self.rc.tally[["yea", "nay"]])
        curves = pd.DataFrame(columns, self._model.design.rollcalls).reindex(known.index)
        if self._model.learned:
            curves.iloc[self._unanimous.columns, : len(a)] = 0.0
            curves.loc[self._unanimous.columns, "popularity"] = self._unanimous.popularity
        return known.join(curves)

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
        theta = self._theta.fillna(0.0).rename_axis(columns="issue")
        return theta.where(self.rc.votes.any(), axis=0)

    @property
    def issue_support(self) -> pd.Series:
        """How many roll calls' worth of each issue had a losing side of 2.5% or more."""
        design = self._model.design
        contested = design.rollcalls[design.minority >= CONTESTED * design.turnout]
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
        rates = absolute_moments(*self._z)[0]
        if "adjustments" in self._q:
            rates = self._model.laplace("adjustments").rates(rates)[0]
        return self._by_member(rates * self._scale[0], self._model.design.issues)

    @cached_property
    def lapse(self) -> float:
        """The chance that a vote goes against its curve, however sure the curve is.

        It is measured on the votes that the curves give over 99%. The paper's model has none.
        """
        with one_thread():
            return lapse_rate(self._q, self._model.design) if self._model.learned else 0.0

    def predict(self, *, plug_in: bool | None = None) -> pd.DataFrame:
        """Members × roll calls: P(yea), for every cell, whether or not a vote was cast there.

        Under the learned prior it averages over the posterior, and allows for a :attr:`lapse`.
        Under the paper's it plugs in the posterior means, as the paper does. ``plug_in`` chooses
        either way.
        """
        design, yea = self._model.design, np.full(self.rc.shape[::-1], np.nan)
        plug = not self._model.learned if plug_in is None else plug_in
        rows, columns = np.flatnonzero(design.fitted), np.flatnonzero(design.has_votes)
        everyone, lapse = len(columns) == yea.shape[1], 0 if plug else self.lapse
        with one_thread():
            for some, table in probabilities(self._q, design, plug_in=plug, lapse=lapse):
                yea[rows[some] if everyone else np.ix_(rows[some], columns)] = table
        if self._model.learned:
            unanimous = np.ix_(self._unanimous.columns, columns)
            yea[unanimous] = self._unanimous.probabilities(plug)[:, columns]
        return pd.DataFrame(yea.T, self.rc.members.index, self.rc.rollcalls.index, copy=False)

    def probability_left_of(self, member: Hashable, other: Hashable) -> float:
        """P(one member's ideal point is left of another's). Give ids or names."""
        ids = [self.rc.member_id(who) for who in (member, other)]
        i, j = self._model.design.members.get_indexer(pd.Index(ids)).tolist()
        if i == j or min(i, j) < 0:
            raise ValueError(f"{member!r} and {other!r} must be two members who both voted.")
        left, right = self._x[0, [i, j]]
        variance = max(self._uncertainty.members[0].of_difference(i, j), 1e-12)
        return float(ndtr((right - left) / np.sqrt(variance)))

    def ranks(self, *, draws: int = 4000, seed: int = 0) -> pd.DataFrame:
        """Each member's ``rank`` from the low end, with ``lower`` and ``upper`` (95%) from draws.

        A member with under 20 votes on divided roll calls, and under a quarter as many as the
        typical member, gets no rank and takes no one's place.
        """
        x = self.ideal_points[self._ranked]
        ranked = self._model.design.members.isin(x.index)
        noise = self._uncertainty.members[0].draws(draws, np.random.default_rng(seed))
        order = (self._x[0] + noise)[:, ranked].argsort(axis=1)
        ranks = np.empty(order.shape, np.int32)
        np.put_along_axis(ranks, order, np.arange(1, len(x) + 1), axis=1)
        lower, upper = np.quantile(ranks.T.copy(), [0.025, 0.975], axis=1, method="inverted_cdf")
        table = pd.DataFrame(
            {"rank": x.round(9).rank(method="min"), "lower": lower, "upper": upper}
        )
        return self.rc.members[["name", "party"]].join(table.astype("Int64"))

    def summary(self) -> pd.DataFrame:
        """The model, the data, and the fit to the votes that it was trained on."""
        design, votes = self._model.design, self.rc.votes.to_numpy()
        yea = self.predict().to_numpy()[votes != 0]
        chance = np.where(votes[votes != 0] > 0, yea, 1 - yea)
        order = self.ideal_points[self._ranked].sort_values(kind="stable").index
        middle = order[(len(order) - 1) // 2 : len(order) // 2 + 1]
        rows = {
            "prior": "learned" if self._model.learned else "paper",
            "dimensions": self._model.dimensions,
            "issues": len(design.issues),
            "members": f"{len(design.members):,}",
            "roll calls": f"{np.count_nonzero(votes.any(axis=0)):,}",
            "votes": f"{len(chance):,}",
            "the line runs": "from {} to {}".format(*self.ends),
            "in the middle": " and ".join(self.rc.members["name"][middle]),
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
        n_members = len(self._model.design.members)
        if "adjustments" not in self._q:
            return np.empty((0, n_members)), np.empty((0, n_members))
        return self._q["adjustments"].as_table(n_members)

    @cached_property
    def _x(self) -> NDArray:
        """Dimensions × members: x itself, without the average adjustment."""
        x = self._q["members"].mean.copy()
        x[0] -= self._model.design.theta_centre @ self._z[0]
        return x

    @cached_property
    def _placed(self) -> NDArray:
        """The same, for those whom a divided roll call placed. They set the origin and the unit."""
        return self._x[:, self._model.design.divided_votes > 0]

    @cached_property
    def _ranked(self) -> pd.Index:
        votes = self._model.design.divided_votes
        fewest = min(FEW_VOTES, FEW_SHARE * np.median(votes[votes > 0]))
        return self._model.design.members[votes >= fewest]

    @cached_property
    def _unanimous(self) -> Unanimous:
        return Unanimous.of(self.rc.votes.to_numpy())

    @cached_property
    def _spread(self) -> NDArray:
        return self._placed.std(axis=1, keepdims=True)

    @cached_property
    def _shares(self) -> NDArray:
        size = (self._q["rollcalls"].mean[:-1] * self._spread) ** 2 @ self._model.design.minority
        return size / (size.sum() + 1e-300)

    @property
    def _used(self) -> NDArray:
        return (self._spread**2 > LEAST_VARIANCE) & (self._shares[:, None] > LEAST_SHARE)

    @property
    def _centre(self) -> NDArray:
        return self._placed.mean(axis=1, keepdims=True) * self._model.learned

    @property
    def _scale(self) -> NDArray:
        return np.where(self._used & self._model.learned, self._spread, 1)

    @cached_property
    def _uncertainty(self) -> Uncertainty:
        members, weights = self._q["members"], self._model.design.vote_shares
        if self.optimiser == "paper":
            alone = Covariance(np.empty((len(weights), 0)), members.cov[0, 0])
            return Uncertainty([alone], self._z[1])
        with one_thread():
            if self._integrated:
                root = covariance_root(self._integrated.precision(), self._x[0], weights, True)
                return Uncertainty([Covariance(root, np.zeros(len(root)))], self._z[1])
            return linear_response(Elbo(self._model, self._q), self._used[:, 0])


def _numbered(name: str, dimension: int) -> str:
    return f"{name}_{dimension + 1}" if dimension else name
