# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Better predictions
#
# Hide each of {glue:text}`maverick`'s votes in the {glue:text}`chamber` in turn, and the paper's
# issue-adjusted model gets {glue:text}`maverick_paper` of them wrong. No member puzzles it more.
# Is {glue:text}`maverick` unpredictable, or is the model leaving something on the table?
#
# We change the model one step at a time, and make each step pay its way on held-out votes.
#
# ```{admonition} In this chapter
# **You will learn** what is gained by learning the priors, by averaging over uncertainty, and by
# adding dimensions; how to check that probabilities mean what they say; and what the issues still
# explain once the votes may choose their own dimensions.
#
# **You need** the model of {doc}`../congress/issue-adjusted`, and the folds and scores of
# {doc}`../congress/cross-validation`. The whole chapter takes several minutes. Its parameters show
# how to cut it down.
# ```

# %% tags=["parameters"]
offline = False  # True runs on the embedded Senate, with no download
# For a quick run, set chambers = ["Senate"] and congresses = [109].
chambers = ["House", "Senate"]
congresses = [106, 107, 108, 109, 110, 111]
folds = 6
dimensions = 8
sweep = [1, 2, 3, 4, 8, 12]
n_jobs = -1  # one process on each core

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import norm

import yeanay as yn
from yeanay import datasets
from yeanay.book import glue, use_book_style
from yeanay.evaluation import held_out_predictions

use_book_style()
hold_out = partial(held_out_predictions, folds=folds, n_jobs=n_jobs, progress=False)

# %% [markdown]
# The data are the paper's sample, one roll call per bill, with our $\theta$. The yardstick is the
# paper's adjusted model with its own objective, `prior="paper"`, on that same $\theta$. The score is the **log loss**, which is the held-out
# log-likelihood per vote without its minus sign, so that lower is better and we can speak of
# cutting it by some percentage.

# %% tags=["hide-input"]
coder = datasets.issue_coder()
if offline:
    samples = {("Senate", 109): datasets.senate_109().one_per_bill()}
else:
    terms = [(chamber, n) for chamber in chambers for n in congresses]
    samples = {(c, n): datasets.paper_sample(n, c) for c, n in terms}


def issues_of(rc):
    """Our θ. A text with no known phrase gets no adjustment."""
    text = rc.rollcalls["text"]
    return coder.transform(text.where(coder.coverage(text)["known_phrases"] > 0))


featured = next(iter(samples))[0], max(n for _, n in samples)
rc = samples[featured]
theta = issues_of(rc)

# %% [markdown]
# ## Six changes
#
# ### Fit the variances
#
# The paper holds every posterior variance at a tiny value, so it treats an adjustment that rests on
# one vote as just as sure as one that rests on a hundred. `variances="fitted"` lets each be as wide
# as the votes leave it ({doc}`../congress/variational-inference`). Every later change needs this
# one.
#
# ### Learn the prior of the roll calls
#
# The paper gives every popularity $b_d$ a standard normal prior. That says that a bill is as likely
# to fail as to pass, and that support beyond 90% is a surprise. But bills reach a final vote because
# they will pass, and in the {glue:text}`chamber`, {glue:text}`unanimous` of the sample passed
# without a single nay. There are hundreds of roll calls, so we can let them tell us what a roll call
# is like:
#
# $$
# (a_d, b_d) \sim \mathcal N(\mu, \Sigma),
# $$
#
# with $\mu$ and $\Sigma$ chosen to maximise the same objective as everything else. Estimating a
# prior from the data is called **empirical Bayes**. It is the library's default.
#
# A unanimous roll call says nothing about where anyone stands, and many of them would bend this
# prior. So the default sets them aside, and predicts them from how often members dissent alone.

# %%
paper = yn.fit_ideal_points(rc, theta, prior="paper")
learned = yn.fit_ideal_points(rc, theta)
popularity = pd.DataFrame(
    {"paper": paper.rollcalls["popularity"], "learned": learned.rollcalls["popularity"]}
)
popularity.agg(["mean", "std", "max"]).round(1)

# %% [markdown]
# Even under the paper's prior, the popularities are dragged far from $\mathcal N(0, 1)$. Set free,
# they go further.
#
# ### Let some members stray more than others
#
# One $\lambda$ says that all members stray from their ideal points equally, and on all issues alike.
# The default model gives member $u$ and issue $k$ the rate
#
# $$
# \lambda_{uk} = \text{level} \times \text{member factor}_u \times \text{issue factor}_k ,
# $$
#
# and learns all three from the training votes. Each has a gamma prior of its own, a
# **hyperprior**, which keeps the level near 4 and the factors near 1 unless the votes insist. A
# small $\lambda$ is a long leash, and these members get the longest.

# %%
leash = learned.penalties.mean(axis=1).rename(rc.members["name"])
print(f"median λ {leash.median():.1f}")
leash.nsmallest(5).round(1).to_dict()

# %% [markdown]
# ### Average over what is not known
#
# The paper plugs in the posterior means. But suppose a vote's log-odds is 5, give or take 2.
# Plugging in 5 treats an estimate as a fact. The **posterior predictive** probability averages over
# the doubt, $\mathbb E[\sigma(\text{log-odds})]$, and it finds a nay several times likelier.

# %%
log_odds = norm(5, 2).ppf(np.linspace(0.0005, 0.9995, 1000))
print(f"P(nay), plugged in {expit(-5):.3f}, averaged {expit(-log_odds).mean():.3f}")

# %% [markdown]
# Even so, real members break ranks more often than a logistic tail allows. The library measures the
# excess on the votes that it thinks safest, judging each upset as if that vote had been hidden. It
# then gives every vote that small chance of going the other way, a **lapse**.

# %%
print(f"lapse {learned.lapse:.2%}")

# %% [markdown]
# ### Add free dimensions
#
# With `dimensions=8`, a member's ideal point and a roll call's polarity are each a vector of eight
# numbers. Unlike issues, these dimensions are **free**: no text says which roll calls load on them.
#
# ### Add a local stake
#
# Some bills matter more to Nevada than to Maine, whatever the party. With `regions="state"`, each
# state $s$ gets its own push $c_{sd}$ toward yea on each roll call, under a learned Laplace prior
# that keeps most of them near zero. The whole model is then
#
# $$
# P(\text{yea}) = \sigma\big(x_u \cdot a_d + (z_u \cdot \theta_d)\, a_{d1} + b_d + c_{s(u)d}\big).
# $$
#
# ## What each step buys
#
# Each rung of this ladder keeps the changes before it, except that we try free dimensions first
# without the issues. Every model sees the same folds, and every prior is learned anew in each fold,
# from its training votes alone.


# %%
def ladder(rc):
    issues, free = {"issues": issues_of(rc)}, {"dimensions": dimensions}
    models = {
        "paper": issues | {"prior": "paper"},
        "fitted variances": issues | {"prior": "paper", "variances": "fitted"},
        "learned prior": issues | {"penalty": 1, "plug_in": True},
        "learned λ": issues | {"plug_in": True},
        "averaged": issues,
        "dimensions": free,
        "+ issues": free | issues,
        "+ states": free | issues | {"regions": "state"},
        "no issues": {},  # not a rung: we will need it later
    }
    return hold_out(rc, models)


results = {term: ladder(sample) for term, sample in samples.items()}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The cut in held-out log loss against the paper's adjusted model, at each rung. Thin lines are single Congresses, and the thick line, with its values, is their mean. \"Averaged\" is the library's default adjusted model.", "name": "fig-better-predictions-ladder"}, "image": {"alt": "Two panels, for Houses and Senates, with the eight models from top to bottom and the cut in log loss across. In the Houses the first four changes each add a few points, and free dimensions bring a jump to about twenty percent. The Senates gain about half as much."}}
scores = pd.concat({term: held.scores() for term, held in results.items()})
loss = (
    -scores["log_likelihood"].unstack().loc[list(samples), results[featured].probabilities.columns]
)
cut = 1 - loss.div(loss["paper"], axis=0)
rungs = cut.columns.drop("no issues")
means = cut.groupby(level=0).mean()
figure, axes = plt.subplots(1, len(means), sharex=True, sharey=True, squeeze=False)
for ax, (chamber, mean) in zip(axes[0], (100 * means[rungs]).iterrows(), strict=True):
    each = 100 * cut.loc[chamber, rungs]
    ax.plot(each.T.to_numpy(), rungs, color="C0", alpha=0.3, linewidth=0.8)
    ax.plot(mean, rungs, "o-", color="C0", linewidth=2)
    for rung in rungs[1:]:
        ax.text(each[rung].max() + 1.2, rung, f"{mean[rung]:.1f}%", va="center")
    ax.set(title=f"{chamber}s", xlim=(-1, 34))
    ax.grid(axis="y", color="0.93")
ax.invert_yaxis()
figure.supxlabel("cut in log loss (%)", fontsize=10)
plt.show()

# %% [markdown]
# The table gives each chamber: the paper's log loss, then the percentage that each model cuts from
# it, plus or minus a standard error clustered by member and roll call. It stops before the last two
# rungs, whose peaks are so flat that a single chamber's figure can move with the processor.

# %% tags=["hide-input"]
errors = scores["se"].unstack().loc[list(samples), rungs].div(loss["paper"], axis=0)
shown = (100 * cut[rungs]).map("{:.1f}".format) + (100 * errors).map("±{:.1f}".format)
shown["paper"] = loss["paper"].map("{:.3f}".format)
by_title = [s.rollcalls["text_source"].eq("title").mean() > 1 / 3 for s in samples.values()]
names = [
    f"{c}\xa0{n}{'*' * star}" for (c, n), star in zip(samples, map(int, by_title), strict=True)
]
shown.loc[:, :"dimensions"].set_axis(names).rename_axis(columns=None)

# %% tags=["remove-cell"]
held = results[featured]
keys = ["paper", "fitted", "prior", "penalty", "default", "free", "issues", "full"]
for chamber, row in means.reindex(["House", "Senate"])[rungs].iterrows():
    glue(".1%", **{f"{k}_{chamber}": v for k, v in zip(keys[1:], row.iloc[1:], strict=True)})
glue("d", default_wins=(cut["averaged"] > 0).sum())
wrong = (held.log_likelihoods <= np.log(0.5)).groupby("member").sum()
by_member = -held.log_likelihoods.groupby("member").sum()
maverick = by_member["paper"].idxmax()
glue(maverick=rc.members.loc[maverick, "name"], chamber=rc.name)
glue("d", maverick_paper=wrong.loc[maverick, "paper"])
own = by_member.loc[maverick]
glue(".0%", maverick_cut=1 - own["+ states"] / own["paper"])
glue(".0%", unanimous=(rc.tally["nay"] == 0).mean())
accuracy = scores["accuracy"].unstack().loc[featured[0]].mean()
glue(".1%", accuracy_paper=accuracy["paper"], accuracy_full=accuracy["+ states"])
local = held.log_likelihoods.groupby("rollcall").sum()
local = (local["+ states"] - local["+ issues"]).idxmax()
glue(local_bill=rc.rollcalls.loc[local, "title"].rstrip("."))

# %% [markdown]
# \* About half of these bills have only a title for our $\theta$ to read.
#
# The first four changes make up the default adjusted model. It cuts the log loss by
# {glue:text}`default_House` in the average House and {glue:text}`default_Senate` in the average
# Senate, and it wins in {glue:text}`default_wins` of the 12 chambers. The steps depend on each
# other. While $\lambda$ stays at 1, the adjustments chase noise, and the learned prior reaches only
# {glue:text}`prior_House` in the Houses. Learning $\lambda$ takes that to {glue:text}`penalty_House`,
# and averaging, with its lapses, adds the rest.
#
# Free dimensions are the large step: {glue:text}`free_House` and {glue:text}`free_Senate`, with no
# text at all. The whole model reaches {glue:text}`full_House` and {glue:text}`full_Senate`. In the
# {glue:text}`chamber`, the roll call that gains most from the states is "{glue:text}`local_bill`".
#
# Accuracy in the Houses moves only from {glue:text}`accuracy_paper` to {glue:text}`accuracy_full`,
# since most votes were easy all along. As for {glue:text}`maverick`, the log loss falls by
# {glue:text}`maverick_cut`.
#
# ## Do the probabilities mean what they say?
#
# A model is **calibrated** if, of all the things that it gives one chance in a hundred, about one
# in a hundred happens. Call a vote an **upset** if it goes against the model's favourite. We sort
# the held-out votes by their predicted chance of an upset, and count the upsets in each bin.


# %%
def calibration(votes, yea):
    chance = np.minimum(yea, 1 - yea)
    upset = (yea > 0.5) != (votes > 0)
    bins = np.digitize(chance, [3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.2, 0.35])
    table = pd.DataFrame({"predicted": chance, "observed": upset}).groupby(bins)
    return table.mean().assign(votes=table.size())


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Calibration on held-out votes, pooled over Congresses, on log scales. On the diagonal, upsets happen as often as predicted. Below it the model is too timid, and above it too sure. Bins in which fewer than five upsets were predicted or none was seen are left out.", "name": "fig-better-predictions-calibration"}, "image": {"alt": "Two panels of observed against predicted rates of upsets, for Houses and Senates. The paper's model falls well below the diagonal around one percent. In the Houses it is far above it for the rarest upsets. The default and the whole model follow the diagonal throughout."}}
compared = {"paper": "paper", "averaged": "default", "+ states": "whole model"}
figure, axes = plt.subplots(1, len(means), sharex=True, sharey=True, squeeze=False)
curves = {}
for ax, chamber in zip(axes[0], means.index, strict=True):
    pooled = [held for (c, _), held in results.items() if c == chamber]
    votes = np.concatenate([held.votes["vote"] for held in pooled])
    ax.loglog([3e-5, 0.6], [3e-5, 0.6], color="0.6", linewidth=0.8)
    for (model, label), style in zip(compared.items(), ["C1s-", "C0o-", "C2^-"], strict=True):
        yea = np.concatenate([held.probabilities[model] for held in pooled])
        curves[chamber, model] = curve = calibration(votes, yea)
        curve = curve.query("predicted * votes >= 5 and observed > 0")
        ax.plot(curve["predicted"], curve["observed"], style, ms=4, lw=1, label=label)
    ticks = [1e-4, 1e-3, 0.01, 0.1, 0.5], ["0.01%", "0.1%", "1%", "10%", "50%"]
    ax.set_xticks(*ticks)
    ax.set_yticks(*ticks)
    ax.minorticks_off()
    ax.set(title=f"{chamber}s", xlabel="predicted chance of an upset")
axes[0, 0].set_ylabel("observed share of upsets")
axes[0, 0].legend()
plt.show()

# %% tags=["remove-cell"]
for model, key in {"paper": "paper", "averaged": "default", "+ states": "full"}.items():
    safe = curves[featured[0], model].query("predicted < 0.01")
    counts = safe[["predicted", "observed"]].T @ safe["votes"]
    glue(",.0f", **{f"{column}_{key}": round(count, -1) for column, count in counts.items()})

# %% [markdown]
# The paper's model is too timid about most safe votes, because its prior will not let a popularity grow
# large. Among the House votes where it puts an upset under 1%, it expects
# about {glue:text}`predicted_paper` upsets and meets {glue:text}`observed_paper`. It is also far too
# sure of the very safest. The default model expects {glue:text}`predicted_default` and meets
# {glue:text}`observed_default`, and the whole model expects {glue:text}`predicted_full` and meets
# {glue:text}`observed_full`. Both lie close to the diagonal throughout.
#
# ## How many dimensions?
#
# You need not choose with care. The learned $\Sigma$ holds a variance for the polarities on each
# dimension. If the votes have no use for one, that variance shrinks to nearly zero, and the
# dimension switches itself off.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The cut in held-out log loss against one dimension, as free dimensions are offered, without issues. The number over each point is how many of them a fit to all the votes uses.", "name": "fig-better-predictions-sweep"}, "image": {"alt": "Two curves, for the 106th House and Senate, rise steeply from one dimension to two, then level off and stay flat out to twelve. The number of dimensions in use stops growing."}}
_, ax = plt.subplots(figsize=(7.2, 3.3))
earliest = min(n for _, n in samples)
for sample in (s for (_, n), s in samples.items() if n == earliest):
    models = {k: {"dimensions": k} for k in sweep}
    losses = hold_out(sample, models).log_likelihoods.mean()
    saved = 100 * (1 - losses / losses.iloc[0])
    ax.plot(sweep, saved, "o-", ms=4, label=sample.name)
    for k in sweep[1:]:
        used = yn.fit_ideal_points(sample, dimensions=k).dimensions["used"].sum()
        ax.annotate(used, (k, saved[k]), (-3, 5), textcoords="offset points", ha="center")
ax.set(xlabel="dimensions offered", ylabel="cut in log loss (%)", xticks=sweep)
ax.margins(y=0.12)
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The second dimension is the largest step. Once the model has as many as it can use, more cost
# time and nothing else. A Senate, with far fewer votes, supports fewer.
#
# ### What are they?
#
# Rotate all the ideal points and polarities together, and every probability stays the same. So the
# votes do not fix the axes, and a rule must. The library turns them so that the first carries as
# much of the squared polarity as it can, the second as much of the rest, and so on, with each roll
# call weighted by the size of its losing side. Republicans go to the right on the first. On each of
# the others, the longer tail is positive.

# %%
free = yn.fit_ideal_points(rc, dimensions=dimensions)
free.dimensions.query("used")["share"].round(3).to_dict()

# %% [markdown]
# Because the rule looks only at the fit, the order of the data does not matter. Reverse the members
# and the roll calls, and each dimension in use comes back with the same number and the same sign.

# %%
reversed_rc = yn.RollCalls(rc.votes.iloc[::-1, ::-1], rc.members)
again = yn.fit_ideal_points(reversed_rc, dimensions=dimensions)
used = free.dimensions["used"]
free.positions.corrwith(again.positions)[used].round(2).to_dict()

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Members on the first two free dimensions. The two highest and the two lowest on the second are named, as is the highest Democrat.", "name": "fig-better-predictions-map"}, "image": {"alt": "Scatter plot in which Democrats form a cloud on the left and Republicans one on the right. The second dimension spreads each party vertically, Republicans most, with libertarian-minded members at the top and moderates at the bottom."}}
x, party = free.positions, rc.members["party"]
_, ax = plt.subplots(figsize=(7.2, 4.4))
for name, colour in yn.plots.party_colours(party).items():
    ax.scatter(*x.loc[party == name, [1, 2]].to_numpy().T, s=14, c=colour, lw=0, label=name)
ax.set(title=rc.name, xlabel="first dimension", ylabel="second dimension")
ax.margins(0.1)
ax.legend(loc="upper left")
ends = x[2].nlargest(2).index.union(x[2].nsmallest(2).index)
ends = ends.union([x.loc[party == "D", 2].idxmax()])
yn.plots.label_points(ax, x.loc[ends, 1], x.loc[ends, 2], rc.members.loc[ends, "name"])
plt.show()

# %% tags=["remove-cell"]
lopsided = rc.votes.loc[:, rc.tally.eval("0 < nay < yea / 9")]
dissent = (lopsided < 0).sum(axis=1) / (lopsided != 0).sum(axis=1)
within = {p: x[2].corr(dissent[party == p], "spearman") for p in "DR"}
glue(".2f", dissent_D=within["D"], dissent_R=within["R"])
glue(".0%", first_share=free.dimensions["share"].iloc[0])

# %% [markdown]
# The first dimension is party, with {glue:text}`first_share` of the weight. The second cuts across
# it, and here it looks like a readiness to say no. Take the bills that passed with over 90% support,
# but not unanimously. The share of those that a member opposed has a rank correlation with the
# second dimension of {glue:text}`dissent_R` among Republicans, and {glue:text}`dissent_D` among
# Democrats. That name is our reading. The model offers none, and in another Congress the second
# dimension may be something else.
#
# ## What do the issues still explain?
#
# We have four models that differ only in having issues or not, and one dimension or eight. So we can
# ask what the issues add to each, as a share of the same yardstick, the paper's log loss.

# %% tags=["hide-input"]
pairs = {"one dimension": ("no issues", "averaged"), "free dimensions": ("dimensions", "+ issues")}
added = {}
for label, (without, with_issues) in pairs.items():
    paired = pd.DataFrame({t: h.scores(without).loc[with_issues] for t, h in results.items()}).T
    for column, heading in {"difference": "mean cut (%)", "se": "a chamber's se"}.items():
        added[label, heading] = (100 * paired[column] / loss["paper"]).groupby(level=0).mean()
added = pd.DataFrame(added)
added.round(1)

# %% tags=["remove-cell"]
worth = added.xs("mean cut (%)", axis=1, level=1).loc[featured[0]] / 100
glue(".1%", worth_alone=worth["one dimension"], worth_beside=worth["free dimensions"])

# %% [markdown]
# Little. In the Houses, issues are worth {glue:text}`worth_alone` beside one dimension and
# {glue:text}`worth_beside` beside eight. Nearly all that a bill's text says about who will break
# ranks, the other votes on that bill say too.
#
# What the issues buy is meaning. An adjustment says that this member is left of their usual place
# *on taxation*, a sentence that can be checked against speeches and bills. A score on the fourth
# dimension says nothing until someone has read the roll calls and named it. To predict, use free
# dimensions. To interpret adjustments, keep to one dimension: beside free dimensions, they hold
# only what those leave over.
#
# ## Did we fool ourselves?
#
# A little. No held-out vote entered any fit above. But we chose the constants of the hyperpriors,
# and which extensions to keep, by looking at one split of these same twelve chambers. So **the
# figures above are slightly optimistic**.
#
# Several other ideas were tried, on one fold of three to six Houses, and dropped because none cut
# the log loss by more than about half a percent beside free dimensions:
#
# - heavier-tailed (Student-t) priors on $(a, b)$ and on $x$, and mixtures of normals on $(a, b)$;
# - a leaning of each member to vote yea on each issue;
# - ideal points that drift over the term.
#
# Counting each vote as more than one observation, to keep more dimensions in use, made things worse.
#
# The cure for optimism is data that played no part in such choices. We have two records that played almost none: the final and
# confidence votes of Italy's Chamber of Deputies, with its many parties, and the whole of the
# embedded 109th Senate, nine tenths of which is amendments and other business outside the paper's
# sample. Our coder reads no Italian, so here the yardstick is the paper's classical model.

# %%
if offline:
    fresh = [datasets.senate_109().select(end="2005-04")]
else:
    camera = datasets.camera_17().select(category=["final", "confidence"], min_votes=1)
    fresh = [camera, datasets.senate_109()]
models = {
    "paper": {"prior": "paper"},
    "default": {},
    "dimensions": {"dimensions": dimensions},
}
checks = pd.concat({each.name: hold_out(each, models).scores() for each in fresh})
checks[["log_likelihood", "difference", "se", "accuracy"]].round(3)

# %% tags=["remove-cell"]
fresh_cut = checks["difference"] / (checks["difference"] - checks["log_likelihood"])
for key, each in {"camera": fresh[0], "senate": fresh[-1]}.items():
    glue(".0%", **{f"{key}_{k}": fresh_cut[each.name, k] for k in ("default", "dimensions")})

# %% [markdown]
# The gains carry over. The default model cuts the log loss by {glue:text}`camera_default` in the
# Chamber and {glue:text}`senate_default` in the Senate, and free dimensions cut it by
# {glue:text}`camera_dimensions` and {glue:text}`senate_dimensions`. The Chamber gains so much because
# its parties vote as blocs, in alliances that no single line can order.
#
# ## What better predictions cannot tell you
#
# **How a new bill will fare.** As in {doc}`../congress/cross-validation`, every hidden vote was
# predicted from other votes on the same roll call. Free dimensions lean on those even more.
#
# **How many dimensions politics has.** The number in use is the number that these votes can
# detect. A longer record supports more.
#
# **Which model to interpret.** The best predictor here has the parameters that are hardest to name.
#
# ## Key ideas
#
# - With hundreds of roll calls, learn the prior. Standard normal is a poor description of bills that
#   reach a final vote.
# - Average over uncertainty, but first get the uncertainty right.
# - Free dimensions predict far better than issues, and a learned prior switches off the surplus.
# - Issues add little to free dimensions. Their value is that they have names.
# - Choices made while looking at held-out scores make those scores optimistic. Check on new data.
#
# ## Exercises
#
# ```{exercise}
# :label: ex-better-predictions-1
# By hand: a vote's log-odds is 2 or 6, with equal chance. Find the chance of a nay by plugging in
# the mean, and by averaging. Can averaging over a symmetric doubt ever change which side is the
# favourite? What follows for accuracy?
# ```

# %% [markdown]
# ```{solution-start} ex-better-predictions-1
# :class: dropdown
# ```
#
# Plugging in gives $\sigma(-4) = 0.018$. Averaging gives $(0.119 + 0.002)/2 = 0.061$. If the mean
# $m$ is positive, then $\sigma(m + e) + \sigma(m - e) > \sigma(e) + \sigma(-e) = 1$ for any $e$, so
# the average stays above one half. Averaging changes the log loss, and never the errors:

# %%
held.scores().loc[["learned λ", "averaged"], ["accuracy", "log_likelihood"]].round(4)

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-better-predictions-2
# Where does each gain come from? Split the held-out votes in `held` by the size of their roll
# call's losing side: none, under 10%, or more. Compare the summed log loss of three models.
# ```

# %% [markdown]
# ```{solution-start} ex-better-predictions-2
# :class: dropdown
# ```

# %%
sides = rc.tally[["yea", "nay"]]
losing = sides.min(axis=1) / sides.sum(axis=1)
kind = pd.cut(losing, [-1, 0, 0.1, 0.5], labels=["none", "under 10%", "more"])
summed = -held.log_likelihoods.groupby("rollcall").sum()
thousands = summed.groupby(kind)[["paper", "averaged", "dimensions"]].sum() / 1000
thousands.round(2)

# %% [markdown]
# The table is in thousands. The default model wins about half of its gain on unanimous roll calls, where the paper's prior forbids
# near certainty. That improves the probabilities, but teaches us nothing about the members. What
# free dimensions add to that comes from roll calls on which members disagree.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-better-predictions-3
# Does the model invent dimensions? Simulate legislatures with one, two and three true dimensions,
# offer each fit six, and count how many it uses.
# ```

# %% [markdown]
# ```{solution-start} ex-better-predictions-3
# :class: dropdown
# ```

# %%
for true in (1, 2, 3):
    simulated = datasets.simulate_votes(100, 300, dimensions=true).rc
    fit = yn.fit_ideal_points(simulated, dimensions=6)
    print(f"{true} true, {fit.dimensions['used'].sum()} used")

# %% [markdown]
# On these simulated votes, it finds the true number each time. Real votes do not come from the
# model, and there a further dimension may also stand in for something else, such as a curve in the first.
#
# ```{solution-end}
# ```
