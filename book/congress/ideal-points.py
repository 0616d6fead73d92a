# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Ideal points
#
# On 13 May 2010 the House voted on a resolution praising AmeriCorps, the national service
# programme. It spent no money and changed no law. Every Democrat who voted said yea, but the
# Republicans split, {glue:text}`republican_yeas` for and {glue:text}`republican_nays` against.
# Could we have said *which* Republicans would vote yea?
#
# A party label cannot, since they all have the same one. We need to know who is a moderate. The
# ideal point model works that out from the votes alone, and sums up each member in one number.
# {cite:t}`gerrish2012issue` report that this number gets 98% of the House's votes right. Their
# paper is about the rest.
#
# ```{admonition} In this chapter
# **You will learn** what ideal points, polarity and popularity are; how to estimate them in a dozen
# lines; why the model needs priors; how to check a fit against other programs; and whom one number
# describes badly. We test the paper's Fig. 2, the top of its Fig. 3, and its §2.2.
#
# **You need** logistic regression, and the vote matrix of {doc}`roll-calls`.
# ```

# %% tags=["parameters"]
offline = False  # True runs on part of the embedded 109th Senate
rollcall = "h271-111.2010"  # offline, try "s170-109.2005"
misfits = ["Baron Hill", "Ron Paul"]  # offline, name senators
named = [
    *("Jesse Jackson", "Berry", "Kucinich", "Marshall", "Mitchell"),
    *("Cao", "Tim Johnson", "McCaul", "Cantor", "Ron Paul"),
]

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit

import yeanay as yn
from yeanay import datasets
from yeanay.book import Retrial, claim, glue, holds, share, use_book_style

use_book_style()

# %% [markdown]
# We work on the paper's sample of the 111th House, with one roll call for each bill, and keep the
# whole record at hand for comparison.

# %%
if offline:
    rc = whole = datasets.senate_109().select(end="2005-06", min_votes=1)
else:
    rc = datasets.paper_sample(111, "house")
    whole = datasets.congress(111, "house")
party = rc.members["party"]
rc

# %% tags=["remove-cell"]
republicans = rc.votes.loc[party == "R", rollcall]
glue(republican_yeas=(republicans == 1).sum(), republican_nays=(republicans == -1).sum())

# %% [markdown]
# ## A curve for each roll call
#
# Suppose that each member $u$ has a place $x_u$ on a line, their **ideal point**, and that we knew
# it. Then each roll call $d$ would be a logistic regression of the vote $v_{ud}$ on that one
# predictor. This is the **classical model**, the paper's Equation 1:
#
# $$
# P(v_{ud} = \text{yea}) = \sigma(x_u a_d + b_d), \qquad \sigma(s) = \frac{1}{1 + e^{-s}}.
# $$
#
# The slope $a_d$ is the roll call's **polarity**. Its sign says which side is in favour, and its
# size how sharply the sides divide. The intercept $b_d$ is its **popularity**: the log-odds of a
# yea from a member at zero. The odds are even at the **cut point**, $-b_d / a_d$, and the model's
# best guess is that members on one side of it vote yea and the others nay.
#
# Take a roll call with polarity $-2$ and popularity $1$. A member at $x = -1$ has log-odds
# $2 + 1 = 3$, and votes yea with probability $\sigma(3) = 0.95$. One at $x = 1$ has log-odds $-1$
# and probability $0.27$. The cut point lies between them, at $0.5$.
# {numref}`fig-ideal-points-curves` draws this curve beside two others.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Three invented roll calls. A large polarity makes the curve a step. A large popularity pushes the cut point (dashed) beyond every member, so that nearly all vote yea.", "name": "fig-ideal-points-curves"}, "image": {"alt": "Three plots of the probability of a yea against the ideal point: a gently falling S-curve that crosses one half at 0.5, a steep rising step at zero, and a nearly flat curve close to one."}}
line = np.linspace(-3, 3, 200)
kinds = {
    "The left is for it": (-2, 1),
    "A party-line vote": (8, 0),
    "Naming a post office": (-0.5, 4),
}
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.4), sharey=True)
for ax, (kind, (a, b)) in zip(panels, kinds.items(), strict=True):
    ax.plot(line, expit(a * line + b), color="black")
    ax.axvline(-b / a, color="grey", ls="--", lw=0.8)
    ax.set(title=f"{kind}\na = {a}, b = {b}".replace("= -", "= −"), xlim=(-3, 3))
panels[0].set(ylabel="P(yea)", yticks=[0, 0.5, 1])
panels[1].set_xlabel("Ideal point")
plt.show()

# %% [markdown]
# Try it yourself. Can you make a roll call that only the far right supports? One on which ideal
# points do not matter at all?

# %%
yn.plots.explore_curve(polarity=-2, popularity=1)

# %% [markdown]
# ## A regression with no predictor
#
# We do not know $x$. But the equation can be read the other way round: if we knew every $a_d$ and
# $b_d$, each *member* would be a logistic regression, with the polarities as predictor, the
# popularities as a fixed offset and $x_u$ as the slope. So guess $x$, fit the roll calls, refit the
# members, and repeat.
#
# Two things go wrong if that is all we do.
#
# - **Separation.** When a cut point divides the yeas from the nays without error, a steeper curve
#   always fits better, and the best polarity is infinite. A unanimous roll call likewise wants an
#   infinite popularity.
# - **No scale.** Double every $x$ and halve every $a$, and no probability changes. Nor does one if
#   we add $c$ to every $x$ and take $c\,a_d$ from each $b_d$, or flip the signs of all $x$ and $a$.
#   The votes do not *identify* the line's unit, origin or direction.
#
# The paper gives every $x_u$, $a_d$ and $b_d$ a standard normal prior. That subtracts half of each
# one's square from the log-likelihood, which keeps the slopes finite and settles the unit and the
# origin. The direction is a convention: Republicans go on the right.
#
# The function below takes one Newton step in many such penalised regressions at once. Each row of
# `votes` is a regression on the same `predictors`.


# %%
def newton_step(slopes, predictors, votes, offset=0):
    p = expit(slopes @ predictors.T + offset)
    voted, yea = votes != 0, votes > 0
    gradient = (voted * (yea - p)) @ predictors - slopes
    weighted = (voted * p * (1 - p))[:, None, :] * predictors.T
    curvature = weighted @ predictors + np.eye(slopes.shape[1])
    step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
    return slopes + step.clip(-0.5, 0.5)  # a long step can overshoot


# %% [markdown]
# We start the members at random, so that the model knows nothing of parties, and alternate.

# %%
votes = rc.votes.to_numpy()
x = np.random.default_rng(0).normal(size=(len(votes), 1))
ab = np.zeros((votes.shape[1], 2))
for _ in range(60):
    ab = newton_step(ab, sm.add_constant(x, prepend=False), votes.T)
    x = newton_step(x, ab[:, :1], votes, offset=ab[:, 1])

by_hand = pd.Series(x[:, 0], rc.members.index)
by_hand *= np.sign(by_hand[party == "R"].mean() - by_hand.mean())
by_hand.groupby(party).agg(["min", "median", "max"]).round(1)

# %% [markdown]
# The parties have sorted themselves out.
#
# ## The House on a line
#
# Our loop climbs toward the single most probable set of values, the **posterior mode**. The paper
# climbs a slightly smoothed version of the same hill, by the method of
# {doc}`variational-inference`. `prior="paper"` asks the library for exactly that objective, and
# the library adds an interval to each ideal point.

# %%
fit = yn.fit_ideal_points(rc, prior="paper")
fit

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Ideal points in the 111th House under the paper's priors, after its Fig. 2 and with the same ten members named. Each horizontal line is a 95% interval.", "name": "fig-ideal-points-house"}, "image": {"alt": "Members ranked by ideal point form a rising curve, with all Democrats to the left of all Republicans. Intervals are wide on the far left and narrow in the centre. Ron Paul is furthest right."}}
yn.plots.ideal_points(fit, label=named)
plt.show()

# %% [markdown]
# The library has two ways to climb. Its own is *deterministic*. The paper's is *stochastic*: it
# samples, and stops a little short of the top. We judge each claim by the first, and show the
# second beside it.


# %% tags=["hide-input"]
def correct(fit):
    """Members × roll calls: 1 for a vote given better than even odds, 0 if not, NaN if no vote."""
    votes = fit.rc.votes
    return ((fit.predict() - 0.5) * votes > 0).astype(float).where(votes != 0)


def judge(key, where, statement, test, note):
    return claim(
        *(key, where, statement, *test(fit)),
        label="ours, deterministic",
        retrials=[Retrial("the optimiser", "ours, stochastic", [*test(sampled)])],
        data=rc.name if offline else f"{rc.name}, one roll call per bill",
        illustrative=offline,
        note=note,
    )


def separates(fit):
    points = fit.ideal_points
    crossing = (points[party == "D"] > points[party == "R"].min()).sum()
    yield holds("Democrats to the right of any Republican", crossing == 0, f"{crossing}", "none")
    yield share("fitted votes that it gets right", 0.98, correct(fit).stack().mean(), ".1%")


sampled = yn.fit_ideal_points(rc, prior="paper", optimiser="paper")
points, right = fit.ideal_points, correct(fit)
with_party = sum(rc.select(party=p).tally[["yea", "nay"]].max(axis=1).sum() for p in party.unique())
judge(
    "parties-separate",
    "Fig. 2 and §2.2",
    "The classical model puts every Democrat to the left of every Republican, and gets 98% of the votes right",
    separates,
    f"Most votes are easy: guessing that each member votes with their party gets {with_party / rc.n_votes:.1%}.",
)

# %% tags=["remove-cell"]
last_democrat, first_republican = points[party == "D"].max(), points[party == "R"].min()
widths = (fit.members["upper"] - fit.members["lower"])[points.sort_values().index]
middle = (points - (last_democrat + first_republican) / 2).abs().nsmallest(20).index
glue(".3f", by_hand_agreement=by_hand.corr(points))
glue(".1%", accuracy=right.stack().mean(), party_line=with_party / rc.n_votes)
glue(".0%", errors_saved=1 - (right == 0).sum().sum() / (rc.n_votes - with_party))
glue(".1f", left_width=widths.head(20).median(), middle_width=widths[middle].median())

# %% [markdown]
# The library's ideal points correlate at {glue:text}`by_hand_agreement` with those from our loop,
# and both of the paper's claims hold. Keep the second in proportion, though. Guessing that everyone
# votes with their party's majority already gets {glue:text}`party_line` right. The model's
# {glue:text}`accuracy` removes {glue:text}`errors_saved` of that guess's errors, on votes that it
# has seen.
#
# {numref}`fig-ideal-points-house` adds something that the paper's figure leaves out. The intervals
# are about {glue:text}`middle_width` wide where the parties meet, and {glue:text}`left_width` wide
# on the far left, though the members there voted just as often. The cut points explain why.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Where the contested roll calls cut the House. The members are the dots below the bars. Hardly any cut point falls among the liberal Democrats.", "name": "fig-ideal-points-cuts"}, "image": {"alt": "A histogram of cut points above a strip of members. It peaks near the gap between the parties, has a long tail through the Republicans, and is nearly empty over most of the Democrats."}}
yn.plots.cutting_lines(fit)
plt.show()

# %% [markdown]
# A roll call tells two members apart only if it cuts near them. The bills that reached a final vote
# were those that the Democratic leaders wanted, and liberals voted for nearly all of them. So the
# model knows that those members are on the left, and little about their order.
#
# ## Back to AmeriCorps
#
# `fit.rollcalls` holds each roll call's curve.

# %%
fit.rollcalls.loc[[rollcall]].drop(columns="date").round(1)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The AmeriCorps roll call under the classical model, as in the top of the paper's Fig. 3. The model expects a yea to the left of the vertical line and a nay to its right. Dots are spread vertically only to keep them apart.", "name": "fig-ideal-points-americorps"}, "image": {"alt": "Two rows of dots along the ideal point scale. Yeas lie mostly left of a vertical cut line and nays right of it. About thirty ringed dots on the wrong side cluster near the line."}}
yn.plots.rollcall(fit, rollcall)
plt.show()

# %% tags=["remove-cell"]
glue(errors=(right[rollcall] == 0).sum())

# %% [markdown]
# The polarity is negative, so the left is in favour, and the cut point falls among the Republicans.
# That answers our question in part: the yeas came mostly from the party's moderate wing.
#
# The model makes {glue:text}`errors` errors (the paper counts 31), where the party-line guess makes
# {glue:text}`republican_yeas`. No other cut point would do much better, since yeas and nays are
# mixed along a whole stretch of the line. To do better we must change the *order* of the members.
#
# ## Whom one number fails
#
# Errors are not spread evenly. The paper singles out Baron Hill, a conservative Democrat from
# Indiana, and Ron Paul, a libertarian Republican from Texas. Here are the members whom our fit
# describes worst. The table `right` marks each vote to which it gave better than even odds.

# %%
members = fit.members[["name", "party", "votes", "ideal_point"]]
members["accuracy"] = right.mean(axis=1)
members.nsmallest(8, "accuracy").round({"ideal_point": 1, "accuracy": 3})

# %% tags=["hide-input"]
hill, paul = (rc.member_id(name) for name in misfits)
names, accuracy = members["name"], members["accuracy"]
whole_fit = yn.fit_ideal_points(whole, prior="paper")
on_whole = correct(whole_fit).mean(axis=1)


def misfit(fit):
    own = correct(fit).mean(axis=1)
    yield share(f"right for {names[hill]}", 0.833, own[hill], ".1%")
    yield share(f"right for {names[paul]}", 0.800, own[paul], ".1%")


judge(
    "hill-paul",
    "§2.2",
    "The classical model gets only 83% of Baron Hill's votes right, and 80% of Ron Paul's",
    misfit,
    "Both are among the members whom we fit worst, but we fit them better than the paper does. "
    "The figures turn on which roll calls are counted, which the paper does not state: "
    f"on all of this House's we get {on_whole[hill]:.1%} and {on_whole[paul]:.1%}.",
)

# %% tags=["remove-cell"]
sides = rc.tally[["yea", "nay"]]
lopsided = sides.min(axis=1) < 0.1 * sides.sum(axis=1)
missed = (right.loc[[hill, paul]] == 0).T
glue(".0f", hill_rank=accuracy.rank()[hill], paul_rank=accuracy.rank()[paul])
glue(n_members=len(members), hill_errors=missed[hill].sum(), paul_errors=missed[paul].sum())
glue(hill_lopsided=missed[hill][lopsided].sum(), paul_lopsided=missed[paul][lopsided].sum())

# %% [markdown]
# The paper's percentages do not come back, but its choice of members does. Counting from the worst,
# Paul is number {glue:text}`paul_rank` of {glue:text}`n_members` and Hill is number
# {glue:text}`hill_rank`.
#
# They fail in different ways. Of Paul's {glue:text}`paul_errors` errors, {glue:text}`paul_lopsided`
# are on lopsided roll calls, with under a tenth of the House on the losing side: he often says nay
# almost alone, and the model cannot tell when. For Hill that count is {glue:text}`hill_lopsided` of
# {glue:text}`hill_errors`. He stands near the middle, where the close roll calls cut, and
# sides now with one party and now with the other. If such errors gather on particular subjects,
# then a model that knows the subjects can mend them. That is the idea of {doc}`issue-adjusted`.
#
# ## Two checks from outside
#
# ### The roll calls, against statsmodels
#
# With the ideal points held fixed, a roll call is an ordinary logistic regression, so statsmodels
# should find the polarity and popularity that we did. It has to be told of the prior, which for
# $n$ votes is a ridge penalty of weight $1/n$.


# %%
def regression(rollcall):
    cast = rc.votes[rollcall].loc[lambda vote: vote != 0]
    predictors = sm.add_constant(points[cast.index], prepend=False)
    return sm.GLM(cast > 0, predictors, sm.families.Binomial())


def with_prior(model):
    return model.fit_regularized(alpha=1 / model.nobs, L1_wt=0).params


# %%
curves = fit.rollcalls[["polarity", "popularity"]]
rows = {
    "statsmodels, no prior": regression(rollcall).fit().params,
    "statsmodels, with the prior": with_prior(regression(rollcall)),
    "yeanay": curves.loc[rollcall],
}
pd.DataFrame(np.array(list(rows.values())), rows, curves.columns).round(1)

# %% tags=["remove-cell"]
contested = rc.select(min_minority=0.025).rollcalls.index
theirs = np.array([with_prior(regression(each)) for each in contested])
gaps = (curves.loc[contested] - theirs).abs().to_numpy()
glue(n_contested=len(contested))
glue(".2f", largest_gap=gaps.max())

# %% [markdown]
# The prior pulls the curve toward zero, and with it the two programs nearly agree. Over all
# {glue:text}`n_contested` contested roll calls the largest gap in a parameter is
# {glue:text}`largest_gap`. What is left is the
# paper's slight smoothing, and the point at which each program stops.
#
# ### The members, against NOMINATE
#
# The best-known scores for Congress are Voteview's NOMINATE family, which come from a different
# model and a different program. Its Nokken-Poole scores place each member afresh in each Congress,
# using amendments and motions as well as final votes. So we compare them with a fit to the whole
# record, this time with the library's defaults.

# %%
default = yn.fit_ideal_points(whole)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Our ideal points from all the roll calls of the 111th House, against Voteview's Nokken-Poole scores. The three members furthest from a straight line are named.", "name": "fig-ideal-points-nominate"}, "image": {"alt": "A scatter plot in which Democrats at lower left and Republicans at upper right lie close to one straight line."}}
if not offline:  # Voteview's scores are not embedded
    scores = datasets.nominate(111)["nokken_poole_dim1"].rename("score")
    both = default.members.join(scores).dropna(subset=["score", "ideal_point"])
    fig, ax = plt.subplots(figsize=(5.6, 4))
    for name, colour in yn.plots.party_colours(both["party"]).items():
        own = both[both["party"] == name]
        ax.scatter(own["score"], own["ideal_point"], 10, colour, lw=0, alpha=0.7, label=name)
    ax.set(xlabel="Nokken-Poole score", ylabel="Our ideal point")
    ax.legend()
    residuals = sm.OLS(both["ideal_point"], sm.add_constant(both["score"])).fit().resid
    far = both.loc[residuals.abs().nlargest(3).index]
    yn.plots.label_points(ax, far["score"], far["ideal_point"], far["name"])
    plt.show()

# %% tags=["remove-cell"]
if not offline:
    within = {name: own["score"].corr(own["ideal_point"]) for name, own in both.groupby("party")}
    glue(".3f", nominate=default.ideal_points.corr(scores), within_d=within["D"])
    glue(".3f", within_r=within["R"], nominate_paper=whole_fit.ideal_points.corr(scores))
    glue(".3f", nominate_party=(both["party"] == "R").corr(both["score"]))

# %% [markdown]
# The correlation is {glue:text}`nominate`, or {glue:text}`nominate_paper` with the paper's priors.
# That is an easy test, since party alone scores {glue:text}`nominate_party`. The harder one is
# within a party, and there it is {glue:text}`within_d` for Democrats and {glue:text}`within_r` for
# Republicans.
#
# ## What the default changes
#
# A standard normal prior says that a typical roll call is a toss-up with a gentle slope. Congress
# is not like that: most bills pass easily, and the rest divide it sharply. The library's default is
# a **learned prior**: it estimates the mean and covariance of $(a, b)$ from the roll calls
# themselves. It then reports ideal points with mean 0 and standard deviation 1.

# %%
learned = yn.fit_ideal_points(rc)


def spread(fit):
    table = fit.rollcalls[["polarity", "popularity"]].agg(["mean", "std"])
    return table.assign(ideal_point=fit.ideal_points.agg(["mean", "std"])).T


spreads = pd.concat({"paper": spread(fit), "learned": spread(learned)}, axis=1)
spreads.round(1)

# %% tags=["remove-cell"]
unanimous = sides.min(axis=1) == 0
dissent = {
    name: np.minimum(each.predict(), 1 - each.predict()).where(rc.votes != 0).sum()[unanimous]
    for name, each in {"paper_dissent": fit, "learned_dissent": learned}.items()
}
glue(".1f", **{name: expected.mean() for name, expected in dissent.items()})
glue(".3f", prior_agreement=learned.ideal_points.corr(points))

# %% [markdown]
# Even under the paper's prior the estimates are far from standard normal: the votes are fighting
# it. The choice hardly matters for the members, whose two sets of ideal points correlate at
# {glue:text}`prior_agreement`. It matters for the probabilities. On a roll call that was in fact
# unanimous, the paper's prior still expects {glue:text}`paper_dissent` dissenters, and the learned
# one {glue:text}`learned_dissent`. {doc}`../beyond/better-predictions` measures the gain on votes
# that the model has not seen.
#
# ## What ideal points cannot tell you
#
# - **What the line means.** It is whatever best predicts the votes. Here it mixes ideology with
#   loyalty to the majority: Dennis Kucinich, a vocal liberal, lands among the moderate Democrats,
#   because a nay from the left looks like a nay from the right.
# - **How one chamber compares with another.** Each fit has its own unit and origin, and its own
#   agenda.
# - **Exact ranks.** Neighbours' intervals overlap, most of all on the far left.
#   {doc}`../beyond/uncertainty` shows what can safely be said.
# - **How well it predicts.** Every accuracy above is on the votes that were fitted.
#   {doc}`cross-validation` holds some out.
#
# ## Key ideas
#
# - The ideal point model is a logistic regression for each roll call, on a predictor that is
#   itself estimated.
# - Priors keep separated roll calls finite and fix the scale. A convention fixes the direction.
# - Members are measured well only where roll calls cut.
# - The model keeps members in the same order on every roll call, and so fails those whose place
#   depends on the subject.
#
# To mend that we must know what each bill is about, which is the job of {doc}`labeled-lda`.
#
# ## Exercises

# %% [markdown]
# ```{exercise}
# :label: ex-ideal-points-1
# A roll call has polarity 3 and popularity −1.5. By hand, find its cut point and the probability of
# a yea at $x = 1$. Now rescale the members to $x' = 2x + 1$. Which polarity and popularity leave
# every probability as it was?
# ```

# %% [markdown]
# ```{solution-start} ex-ideal-points-1
# :class: dropdown
# ```
# The cut point is $1.5 / 3 = 0.5$, and the probability is $\sigma(1.5) = 0.82$. Substituting
# $x = (x' - 1)/2$ gives $3x - 1.5 = 1.5x' - 3$, so the new polarity is 1.5 and the new popularity
# −3. The member moves to 3 and the cut point to 2.

# %%
expit([3 * 1 - 1.5, 1.5 * 3 - 3]).round(2)

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-ideal-points-2
# How many contested roll calls in the whole record are perfectly separated by the default ideal
# points, with every yea on one side of every nay? What is the largest polarity among them, and what
# would it be with no prior?
# ```

# %% [markdown]
# ```{solution-start} ex-ideal-points-2
# :class: dropdown
# ```

# %%
divided = whole.select(min_minority=0.025).votes
places = divided.abs().mul(default.ideal_points, axis=0)
yeas, nays = places[divided == 1], places[divided == -1]
separated = (yeas.max() < nays.min()) | (nays.max() < yeas.min())
polarity = default.rollcalls.loc[divided.columns, "polarity"]
steepest = polarity[separated].abs().max()
print(f"{separated.sum()} of {len(separated)}; polarity up to {steepest:.1f}")

# %% [markdown]
# With no prior, each of them would have an infinite polarity. The finite values say as much about
# the prior as about the roll call, so do not rank such roll calls by polarity.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-ideal-points-3
# Fit the whole record with `dimensions=2`, which gives each member a place on a plane and each roll
# call a cutting *line*. Draw it with `yn.plots.cutting_lines`. Whose accuracy improves most?
# ```

# %% [markdown]
# ```{solution-start} ex-ideal-points-3
# :class: dropdown
# ```

# %%
plane = yn.fit_ideal_points(whole, dimensions=2)
gain = correct(plane).mean(axis=1) - correct(default).mean(axis=1)
regulars = plane.members.query("votes >= 200").assign(gain=gain)
gainers = regulars.nlargest(4, "gain")
gainers[["name", "party", "gain"]].round(2)

# %% mystnb={"figure": {"caption": "The 111th House in two dimensions, with a sample of the cutting lines and the members who gain most.", "name": "fig-ideal-points-plane"}, "image": {"alt": "Democrats and Republicans form two clouds side by side. Many grey cutting lines pass between them, and others slant through each party."}}
yn.plots.cutting_lines(plane, label=gainers.index)
plt.show()

# %% [markdown]
# The slanting lines are roll calls that split a party in some other way than by the first
# dimension. The second dimension helps, but it comes with no name: to learn what it means, you must
# read those roll calls. The issue-adjusted model names its dimensions in advance.
#
# ```{solution-end}
# ```
