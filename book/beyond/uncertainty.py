# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Uncertainty
#
# Barack Obama and Hillary Clinton sat together in the 109th Senate, and two years later ran
# against each other. Which of them had the more left-wing record? Any fit will put one to the left
# of the other, since two estimates are never exactly equal. Whether that order means anything
# depends on how far each estimate could be from the truth.
#
# ```{admonition} In this chapter
# **You will learn** what makes an ideal point precise; why the variances of variational inference
# are too small, and how to mend them; how to get intervals for ranks; and how to test an interval
# by simulation.
#
# **You need** {doc}`../congress/ideal-points` and the first half of
# {doc}`../congress/variational-inference`.
# ```

# %% tags=["parameters"]
offline = False  # True leaves out the real House
rivals = ["Obama", "Clinton"]
senate_runs, house_runs = 50, 20  # simulations of each size

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.linalg import null_space
from scipy.special import expit

import yeanay as yn
from yeanay.book import glue, use_book_style

use_book_style()

# %%
rc = yn.datasets.senate_109()
fit = yn.fit_ideal_points(rc)
first, second = pair = [rc.member_id(name) for name in rivals]
fit.members.loc[pair].set_index("name").round(2)

# %% [markdown]
# `sd` is the posterior standard deviation, and `lower` and `upper` bound a 95% interval. The rest
# of this chapter is about where they come from, and why you may believe them.
#
# ## What makes an ideal point precise
#
# Suppose that every roll call's polarity $a_d$ and popularity $b_d$ were known. Estimating one
# member's ideal point $x$ would then be a logistic regression with a single coefficient. Its
# *precision*, one over its variance, is the curvature of the log posterior:
#
# $$
# \frac{1}{\operatorname{Var}(x)} \approx 1 + \sum_d a_d^2 \, p_d (1 - p_d),
# \qquad p_d = \sigma(x a_d + b_d).
# $$
#
# The 1 comes from the standard normal prior, and the sum runs over the member's votes. A vote adds
# precision only if the roll call is polar and the member could have gone either way, that is, if
# its cut point is nearby.

# %%
p = fit.predict(plug_in=True).loc[first]
each = (p * (1 - p) * fit.rollcalls["polarity"] ** 2)[rc.votes.loc[first] != 0]
round(float((1 + each.sum()) ** -0.5), 2)

# %% tags=["remove-cell"]
glue(".0%", best_tenth=each.nlargest(len(each) // 10).sum() / each.sum())

# %% [markdown]
# That is close to the table's figure for the first senator, whose most telling tenth of votes
# supplies {glue:text}`best_tenth` of the precision. The roll calls are not known, though, so a fit
# has to work out both kinds of uncertainty at once.

# %% [markdown]
# ## Why the paper's variances cannot answer
#
# {cite:t}`gerrish2012issue` wanted only the means, so their optimiser holds the variance of every
# ideal point at $e^{-5}$. To see what that gives up, erase all but ten of one senator's votes and
# fit both ways. The paper's ideal points have another scale, so we divide by their spread.

# %%
kept = rc.votes.loc[first].loc[lambda vote: vote != 0].sample(10, random_state=0)
votes = rc.votes.astype(float)
votes.loc[first] = kept
erased = yn.RollCalls(votes, rc.members)


def paper_sd(rc):
    members = yn.fit_ideal_points(rc, prior="paper", optimiser="paper").members
    return members["sd"] / members["ideal_point"].std(ddof=0)


sds = pd.DataFrame(
    {
        label: {
            "the paper's sd": paper_sd(data)[first],
            "our sd": yn.fit_ideal_points(data).members.loc[first, "sd"],
        }
        for label, data in {"all votes": rc, "ten votes": erased}.items()
    }
)
sds.round(2)

# %% [markdown]
# The paper's figure is the same for ten votes as for hundreds. It is a setting of the optimiser,
# and no statement about the senator.
#
# ## Why fitted variances are still too small
#
# Our optimiser does fit each variance. But its approximation $q$ treats members and roll calls as
# independent, and they are not: if a senator is really further left, the cut points that were
# placed beside that senator are further left too.
#
# Two variables show the damage. Let the true posterior of an ideal point $x$ and a cut point $c$
# be Gaussian, with precision matrix $H$. The best independent $q$ gets both means right, and gives
# $x$ the variance $1 / H_{xx}$. That is the variance of $x$ *if $c$ were known*. The true one is
#
# $$
# \operatorname{Var}(x) = \left(H_{xx} - H_{xc} H_{cc}^{-1} H_{cx}\right)^{-1}.
# $$ (eq-linear-response)

# %%
H = np.array([[4.0, -3.0], [-3.0, 4.0]])
variances = {
    "independent q": 1 / H[0, 0],
    "with c free to follow": 1 / (H[0, 0] - H[0, 1] ** 2 / H[1, 1]),
    "true": np.linalg.inv(H)[0, 0],
}
pd.Series(variances, name="variance of x").round(3).to_frame()

# %% [markdown]
# Nothing in {eq}`eq-linear-response` needs the true posterior, for $H$ is also the curvature of the
# ELBO. This repair is called *linear response*: push on one mean, let everything else settle, and
# read the variance from how far it moved.
#
# ## The Hessian
#
# Now let $x$ be all the ideal points, and $c$ all the roll calls' parameters. To find $H$, start
# with one vote. Its log-odds is $m = x_u a_d + b_d$, and its loss is $\ell(m)$. With $y = 1$ for a
# yea and $0$ for a nay, $\ell' = p - y$ and $\ell'' = p(1 - p) \equiv w$. For any two parameters
# $s$ and $t$, the chain rule gives
#
# $$
# \frac{\partial^2 \ell}{\partial s \, \partial t}
# = w \, \frac{\partial m}{\partial s} \frac{\partial m}{\partial t}
# + (p - y) \, \frac{\partial^2 m}{\partial s \, \partial t}.
# $$ (eq-vote-hessian)
#
# The slopes of $m$ in $x_u$, $a_d$ and $b_d$ are $a_d$, $x_u$ and 1. Its only second derivative is
# a 1, in $x_u$ and $a_d$ together. Sum over the votes, add the priors' precisions, and $H$ has
# three kinds of entry:
#
# - $H_{xx}$ is diagonal. Member $u$ has $1 + \sum_d w a_d^2$, the precision that we began with.
# - $H_{cc}$ has a $2 \times 2$ block for each roll call: its prior's precision, plus
#   $\sum_u w \, (x_u, 1)^\top (x_u, 1)$.
# - $H_{xc}$ joins member $u$ to roll call $d$, by $(w a_d x_u + p - y, \; w a_d)$.
#
# So {eq}`eq-linear-response` needs only small inverses, one roll call at a time.

# %%
curves = fit.rollcalls.dropna(subset="cut_point")
a, x = curves["polarity"].to_numpy(), fit.ideal_points.to_numpy()
cast = rc.votes[curves.index].to_numpy()
chance_of_yea = fit.predict(plug_in=True)[curves.index].to_numpy()
w = chance_of_yea * (1 - chance_of_yea) * (cast != 0)
surprise = (chance_of_yea - (cast > 0)) * (cast != 0)

# %%
slopes = np.column_stack([x, np.ones_like(x)])
prior_precision = np.linalg.inv(curves[["polarity", "popularity"]].cov())
precision = np.diag(1 + w @ a**2)
for d in range(len(a)):
    h_cc = prior_precision + (slopes.T * w[:, d]) @ slopes
    h_xc = slopes * (w[:, [d]] * a[d])
    h_xc[:, 0] += surprise[:, d]
    precision -= h_xc @ np.linalg.solve(h_cc, h_xc.T)

# %% [markdown]
# One step remains. Shifting or stretching all ideal points together changes no prediction, so
# doubt about the origin and the unit is no doubt about any member. We remove those two directions,
# which are the columns of `slopes`. The intervals are for ideal points standardised to mean 0 and
# standard deviation 1.

# %%
others = null_space(slopes.T)
covariance = others @ np.linalg.inv(others.T @ precision @ others) @ others.T
by_hand = np.sqrt(covariance.diagonal())
(by_hand / fit.members["sd"]).quantile([0.1, 0.5, 0.9]).round(2).to_frame("by hand ÷ library")

# %% [markdown]
# The two are close. What we left out is that, under $q$, the log-odds has a variance $v$ as well as
# a mean. The library's loss is $\ell(m, v)$, so {eq}`eq-vote-hessian` gains the like terms in $v$,
# and each roll call has five parameters: the means of $a_d$ and $b_d$, and the three entries of
# their covariance.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each senator's standard deviation, against their ideal point. Moderates have many cut points around them and are placed best. Letting the roll calls move widens nearly every interval a little. The paper's fixed value is flat.", "name": "fig-uncertainty-sd"}, "image": {"alt": "A scatter of standard deviation against ideal point for the 109th Senate. It is lowest near the centre and rises toward both ends. Points for linear response lie above the variational ones, and a flat line marks the paper's value."}}
members = fit.members
known = fit.variational_sd
ax = plt.subplots()[1]
ax.vlines(members["ideal_point"], known, members["sd"], "0.8", lw=0.8)
ax.scatter(members["ideal_point"], members["sd"], 16, zorder=3, label="linear response")
ax.scatter(members["ideal_point"], known, 16, marker="x", lw=1, label="variational alone")
ax.axhline(sds.iloc[0, 0], color="0.3", ls="--", lw=1, label="the paper's")
ax.set(xlabel="Ideal point", ylabel="Standard deviation", ylim=(0, None))
ax.legend(loc="upper center")
widest = members.nlargest(2, "sd")
yn.plots.label_points(ax, widest["ideal_point"], widest["sd"], widest["name"])
plt.show()

# %% [markdown]
# ## Who is to the left of whom
#
# Linear response gives the covariance of every pair of members, so it gives the variance of any
# difference, and from that the probability of an order.

# %%
chance = fit.probability_left_of(first, second)
round(chance, 2)

# %% [markdown]
# A rank depends on everyone at once. `ranks` draws whole Senates from the posterior, and ranks
# each one.

# %%
ranks = fit.ranks()
ranks.loc[pair].set_index("name")

# %% tags=["remove-cell"]
glue(".0%", chance=chance)
glue(first=members.loc[first, "name"], second=members.loc[second, "name"])
glue(rank_low=ranks.loc[first, "lower"], rank_high=ranks.loc[first, "upper"])
glue(".0f", rank_width=(ranks["upper"] - ranks["lower"] + 1).median())

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each senator's rank from the left, with its 95% interval. Ranks are vague inside each party's crowd, and sharp in the thinly peopled centre.", "name": "fig-uncertainty-ranks"}, "image": {"alt": "Vertical intervals of rank for 101 senators, ordered from left to right and coloured by party. They are long within each party and short near the middle."}}
ax = plt.subplots()[1]
for party, colour in yn.plots.party_colours(ranks["party"]).items():
    own = ranks[ranks["party"] == party]
    ax.vlines(own["rank"], own["lower"] - 0.5, own["upper"] + 0.5, colour, label=party)
ax.set(xlabel="Estimated rank from the left", ylabel="95% interval of the rank")
ax.legend(loc="lower right")
for height, (_, row) in zip((45, 55), ranks.loc[pair].iterrows(), strict=True):
    line = {"arrowstyle": "-", "lw": 0.6}
    top, spot = (row["rank"], row["upper"] + 0.5), (row["rank"], height)
    ax.annotate(row["name"], top, spot, ha="right", size=8.5, arrowprops=line | {"relpos": (1, 0)})
plt.show()

# %% [markdown]
# The probability that {glue:text}`first` was to the left of {glue:text}`second` is
# {glue:text}`chance`, and the former's rank could be anything from {glue:text}`rank_low` to
# {glue:text}`rank_high`. The typical senator's interval spans {glue:text}`rank_width` places. A
# league table of "the most liberal senators" claims far more than two years of votes can tell.
#
# ## Do 95% intervals cover 95% of the time?
#
# With real votes we never learn the truth, so we simulate. There are two kinds of test here.
# `simulate_votes` invents a legislature with two parties. `redraw` is harder: it takes a real
# chamber's fit as the truth, with its many lopsided roll calls and its short-serving members, and
# draws every vote afresh.


# %%
def invent(n_members, n_rollcalls, seed):
    truth = yn.datasets.simulate_votes(n_members, n_rollcalls, seed=seed)
    return truth.rc, truth.positions[1]


def redraw(fit, seed):
    rc = yn.evaluation.redraw_votes(fit.rc, fit.predict(plug_in=True), seed=seed)
    return rc, fit.ideal_points


def trial(rc, truth):
    fit = yn.fit_ideal_points(rc)
    error = (fit.ideal_points - truth).abs()
    return pd.DataFrame(
        {
            "variational": error < 1.96 * fit.variational_sd,
            "linear response": error < 1.96 * fit.members["sd"],
            "extreme": truth.abs().rank(pct=True) > 0.8,
        }
    )


def coverage(trials):
    pooled = pd.concat(trials)
    extreme = pooled.pop("extreme")
    parts = {"all members": pooled.mean(), "most extreme fifth": pooled[extreme].mean()}
    return pd.concat(parts)


# %%
worlds = {
    "invented, 100 × 600": (invent(100, 600, s) for s in range(senate_runs)),
    "invented, 440 × 1,200": (invent(440, 1200, s) for s in range(house_runs)),
    "invented, 30 × 600": (invent(30, 600, s) for s in range(senate_runs)),
    "invented, 9 × 200": (invent(9, 200, s) for s in range(2 * senate_runs)),
    "invented, 5 × 200": (invent(5, 200, s) for s in range(2 * senate_runs)),
    "109th Senate, redrawn": (redraw(fit, s) for s in range(senate_runs)),
}
if not offline:
    house = yn.fit_ideal_points(yn.datasets.congress(111, "house"))
    worlds["111th House, redrawn"] = (redraw(house, s) for s in range(house_runs))

covered = pd.DataFrame(
    {name: coverage(trial(*run) for run in runs) for name, runs in worlds.items()}
).T


# %% tags=["hide-input"] mystnb={"figure": {"caption": "The percentage of true ideal points inside their 95% interval, in simulated legislatures. Darker cells fall further short of 95.", "name": "fig-uncertainty-coverage"}, "image": {"alt": "A table of coverage percentages, shaded by shortfall, with a row for each kind of simulation. The columns for linear response are paler than those for the variational variances."}}
def show(table):
    shades = {"cmap": "Oranges_r", "vmin": 80, "vmax": 95, "cbar": False}
    ax = plt.subplots(figsize=(7.2, 0.8 + 0.4 * len(table)))[1]
    sns.heatmap(100 * table.to_numpy(), annot=True, fmt=".1f", linewidths=1, ax=ax, **shades)
    ax.set_xticks(np.arange(table.shape[1]) + 0.5, table.columns.map("\n".join))
    ax.set_yticks(np.arange(len(table)) + 0.5, table.index)
    ax.xaxis.tick_top()
    ax.tick_params(length=0, rotation=0, labelsize=8.5)
    plt.show()


show(covered)

# %% tags=["remove-cell"]
ours, naive = (covered.xs(kind, axis=1, level=1) for kind in ("linear response", "variational"))
glue(".1%", ours_low=ours.min(axis=None), ours_high=ours.max(axis=None))
glue(".1%", naive_low=naive.min(axis=None))
glue(senate_runs=senate_runs, house_runs=house_runs)

# %% [markdown]
# Each row pools {glue:text}`house_runs` simulated Houses, {glue:text}`senate_runs` smaller chambers
# or twice as many councils, and each cell is the percentage of true ideal points inside their interval. Linear
# response covers between {glue:text}`ours_low` and {glue:text}`ours_high`. The variational variances
# alone cover as little as {glue:text}`naive_low`, and do worse where fewer members place each cut
# point. The {doc}`../reference/performance` page has
# a second test, against exact Markov chain Monte Carlo on a real Senate, court and parliament.
#
# A council or a court is harder. A handful of votes leaves each $(a_d, b_d)$ far from Gaussian, and
# the error of treating it so is the same on every roll call, so more roll calls do not help. With
# at most 25 voters the library integrates each roll call over a grid instead, which the rows of
# five and nine members test.
#
# Adjustments have intervals too, in `fit.adjustment_intervals`. They are for the centred
# adjustments of {doc}`../congress/issue-adjusted`, so we centre the truth in the same way.


# %%
def adjusted_trial(n_members, n_rollcalls, n_issues, seed):
    truth = yn.datasets.simulate_votes(n_members, n_rollcalls, n_issues=n_issues, seed=seed)
    fit = yn.fit_ideal_points(truth.rc, truth.issues)
    sd = fit.adjustment_intervals["sd"].unstack()
    error = (fit.centred_adjustments - fit.centre(truth.adjustments)).abs()
    x, members = truth.positions[1], fit.members
    return pd.DataFrame(
        {
            "ideal points": x.between(members["lower"], members["upper"]),
            "adjustments": (error < 1.96 * sd).mean(axis=1),
            "extreme": x.abs().rank(pct=True) > 0.8,
        }
    )


sizes = {(100, 600, 10): senate_runs, (440, 800, 74): house_runs}
adjusted = pd.DataFrame(
    {
        "invented, {} × {}, {} issues".format(*size): coverage(
            adjusted_trial(*size, seed) for seed in range(runs)
        )
        for size, runs in sizes.items()
    }
).T

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Coverage for the adjusted model, in simulated legislatures.", "name": "fig-uncertainty-adjusted"}, "image": {"alt": "A shaded table of coverage percentages for ideal points and adjustments, in a small and a large simulated chamber. All are a few points under 95."}}
show(adjusted)

# %% tags=["remove-cell"]
on_z = adjusted.xs("adjustments", axis=1, level=1)
glue(".1%", z_low=on_z.min(axis=None), z_high=on_z.max(axis=None))

# %% [markdown]
# The adjustments' intervals cover between {glue:text}`z_low` and {glue:text}`z_high`, a little
# short of 95%. They take each $\lambda$ as known, and they draw a symmetric
# interval around an estimate that the prior has pulled toward zero.
#
# ## What an interval cannot tell you
#
# An interval measures the noise that the model knows about: independent votes by a member who
# stays in one place. We can test that on the real Senate. Fit two halves of the roll calls apart,
# and divide each senator's difference by its standard deviation. If the model were right, about 5%
# of senators would fall beyond $\pm 1.96$.


# %%
def share_beyond(half):
    one, other = (
        yn.fit_ideal_points(rc.select(rollcalls=part, members=stayed)).members
        for part in (half, ~half)
    )
    gap = one["ideal_point"] - other["ideal_point"]
    return (gap.abs() > 1.96 * np.hypot(one["sd"], other["sd"])).mean()


stayed = members["votes"] > 0.8 * rc.shape[1]
halves = {
    "odd and even roll calls": np.arange(rc.shape[1]) % 2 == 0,
    "first and second year": rc.rollcalls["date"].dt.year == 2005,
}
beyond = pd.Series({name: share_beyond(half) for name, half in halves.items()})
(100 * beyond).round().to_frame("% of senators beyond")

# %% tags=["remove-cell"]
glue(".0%", odd_even=beyond.iloc[0], years=beyond.iloc[1])

# %% [markdown]
# With interleaved halves the share is {glue:text}`odd_even`. Between the two years it is
# {glue:text}`years`: the agenda changed, and perhaps the senators did. So read an interval as
# "where this member stood on these roll calls", and not as a lasting trait.
#
# An interval also takes the roll calls' normal prior on trust. That matters where the parties
# seldom vote together. Such votes fix the order of the members, but say little about how wide the gap
# between the parties is beside the spread within them, so the prior decides. Here is a very
# polarised chamber, redrawn as before.

# %%
polarised = fit if offline else yn.fit_ideal_points(yn.datasets.congress(118, "house"))
refit = yn.fit_ideal_points(redraw(polarised, seed=0)[0])
again = refit.members.assign(truth=polarised.ideal_points).dropna(subset="truth")
order = refit.ranks().assign(truth=polarised.ranks()["rank"]).dropna(subset="truth")
holds_truth = "lower <= truth <= upper"
print(f"{again.eval(holds_truth).mean():.0%} of ideal points are covered")
print(f"{order.eval(holds_truth).mean():.0%} of ranks are covered")
print(f"The typical error is {(again['ideal_point'] - again['truth']).abs().median():.2f}")

# %% [markdown]
# The errors are small, but the intervals are smaller still, because whole stretches of the line
# move together. The ranks are sound. In such a chamber, compare members by rank or by
# `probability_left_of`, and read little into the distance between parties.
#
# Last, the intervals are Gaussian. For a member with a handful of votes, or one beyond every cut
# point, the true posterior is lopsided. With several dimensions, each interval takes the
# orientation of the axes as given.
#
# ## Key ideas
#
# - Precision comes from polar roll calls whose cut points are near the member.
# - An independent $q$ reports each variance as if everything else were known. Linear response lets
#   the rest move, at the cost of one matrix inverse.
# - Compare members by `probability_left_of` or by rank intervals, never by their order alone.
# - Simulation tests the computation. Only real votes can test the model.
#
# ## Exercises
#
# ```{exercise}
# :label: ex-uncertainty-1
# A member at $x = 0$ votes on 25 roll calls of polarity 4 and popularity 0. Find the standard
# deviation by hand, with the roll calls known. Then find it for a member at $x = 1.5$.
# ```

# %% [markdown]
# ```{solution-start} ex-uncertainty-1
# :class: dropdown
# ```
# At $x = 0$ each vote has $p = 1/2$ and adds $16/4 = 4$, so the precision is 101. At $x = 1.5$ the
# log-odds are 6, every vote is a foregone conclusion, and all 25 add about as much as the prior.

# %%
p = expit(4 * np.array([0, 1.5]))
((1 + 25 * 4**2 * p * (1 - p)) ** -0.5).round(2)

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-uncertainty-2
# Order the senators by ideal point. How many neighbours are in that order with probability 0.95 or
# more? Which senators could have been the median, the 51st from the left?
# ```

# %% [markdown]
# ```{solution-start} ex-uncertainty-2
# :class: dropdown
# ```
# Very few neighbours can be ordered. The median is one of the handful whose rank interval holds 51.

# %%
order = fit.ideal_points.sort_values().index
sure = [fit.probability_left_of(*order[i : i + 2]) >= 0.95 for i in range(len(order) - 1)]
print(f"{sum(sure)} of {len(sure)} neighbours")
ranks.query("lower <= 51 <= upper").sort_values("rank").set_index("name")

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-uncertainty-3
# Legislatures often vote many times on much the same question. Simulate 150 roll calls, enter each
# four times over, and measure the coverage. What went wrong?
# ```

# %% [markdown]
# ```{solution-start} ex-uncertainty-3
# :class: dropdown
# ```
# The model counts four copies as four independent votes. The intervals halve and the errors do
# not, so they reach only about one true standard deviation each way, which covers about two thirds.


# %%
def repeated(seed):
    rc, truth = invent(100, 150, seed)
    return yn.RollCalls(np.tile(rc.votes, 4), rc.members), truth


runs = (trial(*repeated(seed)) for seed in range(5))
round(float(coverage(runs)["all members", "linear response"]), 2)

# %% [markdown]
# ```{solution-end}
# ```
