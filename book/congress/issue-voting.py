# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Who breaks ranks, and on what?
#
# Baron Hill, a Democrat from Indiana, sided against most of his party on {glue:text}`hill_rules` of
# his {glue:text}`hill_n_rules` votes on House rules in 2009 and 2010. On the other bills that we
# study he did so {glue:text}`hill_elsewhere` of the time. That looks like **issue voting**: leaving
# one's usual position on a particular subject. But with {glue:text}`n_members` members and 74
# issues there are {glue:text}`n_pairs` places to look, and luck alone will make some of them
# striking.
#
# Is Hill's record more than luck? And how much of what {cite:t}`gerrish2012issue` read from their
# adjustments would they have read from a House in which issues did not matter at all?
#
# ```{admonition} In this chapter
# **You will learn** which bills, issues and members the adjustments explain; how to check such
# findings against a simulated House with no issue voting; why the paper's permutation test finds
# effects where there are none; and how to build a test that controls false discoveries.
#
# **You need** the model of {doc}`issue-adjusted`, held-out votes from {doc}`cross-validation`,
# and the idea of a p-value.
# ```

# %% tags=["parameters"]
offline = False  # True runs on a simulated legislature, with no download
members = ["Ron Paul", "Dennis Kucinich", "Don Young", "Baron Hill"]
named_bills = ["hres806-111", "hr3029-111", "hres1338-111", "s987-111"]
named_bills += ["hres1184-111"]  # the five that the paper's Fig. 8 names
spread_bill = "hr3534-111"
null_runs = 20  # legislatures in the first check of the test
other_runs = 4  # and in each of the others
random_draws = 100
controls = 10  # simulated Houses

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import yeanay as yn
from yeanay import evaluation as ev
from yeanay.book import Retrial, amount, glue, holds, paper_trials, share, use_book_style

use_book_style()

# %% [markdown]
# ## Two fits and a control
#
# We take the paper's sample of the 111th House, its priors, and its authors' own issue
# proportions θ, under the names that we inferred in {doc}`labeled-lda`. Five of those issues are
# **procedural**: they concern how Congress runs itself.

# %%
RULES, SESSIONS = "House rules and procedure", "Congressional sessions"
PROCEDURAL = [RULES, SESSIONS, "Legislative rules and procedure"]
PROCEDURAL += ["Congressional oversight", "Government operations and politics"]
POSTAL, SYMBOLIC = "Postal facilities", "Commemorative events and holidays"

if not offline:
    rc = yn.datasets.paper_sample(111, "house")
    names = yn.datasets.authors_topic_names()["name"]
    theta = yn.datasets.authors_issues(rc).rename(columns=names)
    our_theta = yn.datasets.issue_coder().transform(rc.rollcalls["text"])

# %% tags=["hide-input"]
if offline:
    stand_in = yn.datasets.simulate_votes(40, 120, n_issues=9, penalty=1)
    bills = [f"bill {d}" for d in range(120)]
    rc = stand_in.rc.replace(rollcalls=stand_in.rc.rollcalls.assign(bill=bills))
    names = [*PROCEDURAL, POSTAL, SYMBOLIC, "Health", "Israel"]
    theta = stand_in.issues.set_axis(names, axis=1)
    our_theta = theta.rename(columns={"Israel": "International affairs"})

paul, kucinich, young, hill = map(rc.member_id, members)
name, republican = rc.members["name"], rc.members["party"] == "R"
bill = rc.rollcalls["bill"]

# %% [markdown]
# As in {doc}`issue-adjusted`, we fit both models by both optimisers, and to **simulated Houses**
# whose votes are drawn from the classical model. There, one number for each member explains all that
# can be explained, so whatever also turns up there is no evidence of issue voting. The verdicts use
# ten such Houses; the figures and tables show the first, and the deterministic optimiser.

# %%
trials = paper_trials(rc, theta, controls=controls)
classical, adjusted = trials.deterministic
houses = {"real": trials.deterministic, "simulated": trials.controls[0]}
control = houses["simulated"][0].rc

# %% tags=["remove-cell"]
votes = rc.votes
party_line = np.sign(votes[rc.members["party"] == rc.members["party"][hill]].sum())
defied = (votes.loc[hill] * party_line < 0)[votes.loc[hill] != 0]
on_rules = theta[RULES][defied.index] > 0.5
glue(hill_rules=defied[on_rules].sum(), hill_n_rules=on_rules.sum())
glue(".0%", hill_elsewhere=defied[~on_rules].mean())
n_members, n_pairs = len(name), adjusted.adjustments.size
glue(",", n_members=n_members, n_pairs=n_pairs, n_bills=len(bill))

# %% [markdown]
# ## Which bills gain?
#
# The **gain** on a set of votes is their mean log-likelihood under the adjusted model, less that
# under the classical one. The paper's Fig. 8 shows its ten "most improved" bills without saying
# how it ranked them, so we rank by gain.


# %%
def ranked_gains(classical, adjusted, by):
    table = ev.gains(classical, adjusted, by=by)
    return table.assign(rank=table["gain"].rank(ascending=False).astype(int))


by_bill = ranked_gains(classical, adjusted, "rollcall")
top_ten = by_bill.nlargest(10, "gain").index

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The ten bills that gain most, after the paper's Fig. 8. Each dot is a member: yeas above, nays below, errors ringed. The vertical line is the cut point. Each panel has its own scale.", "name": "fig-issue-voting-bills"}, "image": {"alt": "Ten pairs of strip plots. In each pair the yeas and nays overlap under the classical model and separate more cleanly under the adjusted one."}}
from textwrap import shorten, wrap

titles = rc.rollcalls["title"]
fig, grid = plt.subplots(10, 2, figsize=(7.2, 8.4))
for row, rollcall in zip(grid, top_ten, strict=True):
    for ax, fit in zip(row, houses["real"], strict=True):
        yn.plots.rollcall(fit, rollcall, ax=ax)
        ax.set(xlabel="", xticks=[], yticks=[])
        ax.set_title("", loc="left")
        ax.spines["left"].set_visible(False)
    label = "\n".join(wrap(shorten(titles[rollcall], 78, placeholder="…"), 28))
    row[0].set_ylabel(label, rotation=0, ha="right", va="center", size=8.5)
grid[0, 0].set_title("Classical")
grid[0, 1].set_title("Issue-adjusted")
plt.show()

# %% [markdown]
# Half of the paper's list are resolutions to adjourn, which it does not identify further. The
# other five it names: an amendment to a trust fund, research on gas turbines, AmeriCorps, child
# marriage, and the University of Maryland's basketball team.


# %% tags=["hide-input"]
def most_improved(classical, adjusted):
    ranks = ranked_gains(classical, adjusted, "rollcall")["rank"]
    adjournments = titles[ranks <= 10].str.contains("djourn").sum()
    yield amount("resolutions to adjourn in the top ten", 5, adjournments)
    yield amount("named bills in the top ten", 5, (ranks[bill.isin(named_bills)] <= 10).sum())


named_ranks = by_bill["rank"][bill.isin(named_bills)]
trials.claim(
    "most-improved",
    "Fig. 8",
    "The ten bills that adjustments improve most are five resolutions to adjourn, and five that the paper names",
    most_improved,
    data=rc.name,
    note=f"The lists are alike, but not the same ten: the five named bills are all in our top {named_ranks.max()} of {len(bill)}. "
    "The paper does not say how it measured improvement, so the measure, gain in log-likelihood, is our choice.",
)

# %% [markdown]
# At the other end, a summary of the paper says that the adjustments do most harm on H.R. 3534, a
# bill on energy and public lands, because its text is spread over five issues. (Our copy ends before
# §5, so all that we test from there is second-hand.) Here are our worst three, and that bill.

# %%
spread = bill.index[bill == spread_bill][0]
worst = by_bill.nsmallest(3, "gain").index.append(pd.Index([spread]))
by_bill.join(bill).loc[worst].set_index("bill").round(3)


# %% tags=["hide-input"]
def worst_bill(classical, adjusted):
    place = len(bill) + 1 - ranked_gains(classical, adjusted, "rollcall")["rank"][spread]
    yield amount("issues with a tenth of its text or more", 5, (theta.loc[spread] >= 0.1).sum())
    yield holds("its place, from the worst", place == 1, f"{place} of {len(bill)}", "first")


trials.claim(
    "worst-bill",
    "§5",
    "Adjustments do most harm on H.R. 3534, an energy bill whose text is spread over five issues",
    worst_bill,
    data=rc.name,
    second_hand=True,
    note=f"It is spread as described: its fifth issue has {theta.loc[spread].nlargest(5).min():.0%} of the text, just under our line of a tenth. "
    "But adjustments fit it better than the classical model does. The paper may have used another roll call on this bill.",
)

# %% [markdown]
# ## Do the adjustments reveal party?
#
# The paper's Fig. 9 sets the adjusted model's $x_u$ beside the classical one. It finds the two
# nearly the same, except that the gap between the parties closes.


# %% tags=["hide-input"]
def same_points(classical, adjusted):
    yield share("correlation", 0.998, classical.ideal_points.corr(adjusted.ideal_points))


trials.claim(
    "same-ideal-points",
    "Fig. 9",
    "The classical and the adjusted model give nearly the same ideal points",
    same_points,
    data=rc.name,
    second_hand=True,
    note="Adding issues hardly changes the members' order.",
)


# %% tags=["hide-input"]
def softer_split(classical, adjusted):
    def overlap(points):
        return points.between(points[republican].min(), points[~republican].max()).sum()

    before, after = overlap(classical.ideal_points), overlap(adjusted.ideal_points)
    what = "members where the parties overlap"
    yield holds(f"{what}, classical", before == 0, f"{before}", "none")
    yield holds(f"{what}, adjusted", after > 0, f"{after}", "some")


trials.claim(
    "softer-split",
    "Fig. 9",
    "The parties are wholly apart on the classical ideal points, and overlap on the adjusted model's",
    softer_split,
    data=rc.name,
    note="Adjustments take over some of the work of telling the parties apart, so the ideal points need do less of it.",
)

# %% [markdown]
# The paper then asks whether the adjustments know something about party that the ideal point does
# not. It describes each member by 75 numbers, $(x_u, z_{u1}, \dots, z_{u,74})$, and runs a
# **linear discriminant analysis**, which finds the weighted sum of them that best separates
# Democrats from Republicans. It scores that sum by its correlation with party.
#
# With 75 weights and {glue:text}`n_members` members, some of the fit is luck. The paper measures
# that by replacing the adjustments with normal noise of the same variance. We add a more direct
# check, and score each tenth of the members with weights learned from the other nine tenths.

# %%
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import StratifiedKFold, cross_val_predict


def fitted_score(*features):
    table = np.column_stack(features)
    model = LinearDiscriminantAnalysis().fit(table, republican)
    return pd.Series(model.decision_function(table), name.index)


def discriminant(*features):
    """Each member's score: fitted on everyone, and on the others."""
    table, model = np.column_stack(features), LinearDiscriminantAnalysis()
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, table, republican, cv=folds, method="decision_function")
    return pd.DataFrame({"fitted": fitted_score(*features), "held out": held_out})


# %%
x, z = adjusted.ideal_points, adjusted.adjustments
mock, rng = houses["simulated"][1], np.random.default_rng(0)
noise = rng.normal(0, z.std(), (random_draws, *z.shape))
features = {
    "classical x alone": [(classical.ideal_points,)],
    "x and z": [(x, z)],
    "x and random z": [(x, draw) for draw in noise],
    "x and z, simulated House": [(mock.ideal_points, mock.adjustments)],
}
with_party = pd.DataFrame(
    {
        label: sum(discriminant(*f).corrwith(republican) for f in runs) / len(runs)
        for label, runs in features.items()
    }
).T
with_party.round(3)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "After the paper's Fig. 9. A line joins each member's two scores, and is darker the more the second departs from the first. Top: the two models' ideal points, with a number at both ends of each named member's line. Bottom: the discriminant, scaled to the ideal points' spread, gathers each party into a clump.", "name": "fig-issue-voting-party"}, "image": {"alt": "Two parallel plots. In the upper one few lines cross, and those on the right draw inward. In the lower one they converge on two tight clusters, one for each party."}}
old = classical.ideal_points.rename("Classical")
score = fitted_score(x, z)
score = (score - score.mean()) / score.std() * old.std() + old.mean()
fig, (upper, lower) = plt.subplots(2, figsize=(7.2, 6), sharex=True, height_ratios=[5, 3])
yn.plots.parallel(old, x.rename("Adjusted"), rc, label=members, ax=upper)
yn.plots.parallel(old, score.rename("Discriminant"), rc, ax=lower)
upper.set_xlabel("")
plt.show()

# %% tags=["remove-cell"]
alone, together, at_random, in_control = with_party.to_numpy()
glue(".3f", r_alone=alone[1], r_held=together[1], r_random=at_random[1])
glue(".3f", r_control=in_control[1])

# %% [markdown]
# The first column is the paper's experiment.


# %% tags=["hide-input"]
def correlations(classical, adjusted, draws):
    """With party: of x alone, of the discriminant on (x, z), and of that on random z."""
    x, z = adjusted.ideal_points, adjusted.adjustments
    noise = np.random.default_rng(0).normal(0, z.std(), (draws, *z.shape))
    scores = [fitted_score(x, each).corr(republican) for each in [z, *noise]]
    return classical.ideal_points.corr(republican), scores[0], np.mean(scores[1:])


def party_correlations(classical, adjusted):
    alone, together, at_random = correlations(classical, adjusted, random_draws)
    yield share("correlation with party: ideal points alone", 0.921, alone)
    yield share("with adjustments", 0.979, together)
    yield share("with random adjustments", 0.933, at_random)


def beats_both(classical, adjusted):
    alone, together, at_random = correlations(classical, adjusted, 10)
    yield holds("adjustments do best", together > max(alone, at_random), "")


trials.claim(
    "party-correlations",
    "§4.2",
    "Adjustments tell the parties apart better than ideal points alone do, and better than random adjustments",
    party_correlations,
    gist=beats_both,
    data=rc.name,
    second_hand=True,
    note=f"A simulated House with no issue voting reaches {in_control[0]:.3f} with its adjustments, so much of the rise is no evidence of it.",
)

# %% [markdown]
# The finding survives the second column. On held-out members the real adjustments raise the
# correlation from {glue:text}`r_alone` to {glue:text}`r_held`, while noise lowers it to
# {glue:text}`r_random`.
#
# It survives the last row less well. In the simulated House party plays no part beyond the ideal
# point, and yet the correlation reaches {glue:text}`r_control`. Party is a step function of $x$,
# which a straight line in $x$ fits imperfectly. The fitted adjustments are in part
# curved functions of $x$, and the discriminant uses them to bend the line into a step. Only the
# excess over that row is news about party.
#
# ## Are procedural bills different?
#
# The paper's Fig. 10 compares each bill's polarity and popularity under the two models. We call
# a bill procedural if over half its text falls under the procedural issues, leaving out
# "Congressional sessions" as the paper's list does.

# %%
listed = [issue for issue in PROCEDURAL if issue != SESSIONS]
procedural = theta[listed].sum(axis=1) > 0.5
kind = procedural.map({True: "procedural", False: "other"}).rename("bills")


def parameters(fit):
    table = fit.rollcalls[["polarity", "popularity"]]
    return table.assign(polarity=table["polarity"].abs())


# %% tags=["hide-input"] mystnb={"figure": {"caption": "After the paper's Fig. 10. Each dot is a bill of the real House. On the diagonal, the two models agree.", "name": "fig-issue-voting-parameters"}, "image": {"alt": "Two scatter plots of bills, adjusted against classical. In popularity, a cluster of procedural bills lies above the diagonal and nearly all other bills below it. In polarity, most other bills lie above it, and that cluster just below."}}
from yeanay.plots.style import GREEN, GREY, INK, VIOLET

before, after = parameters(classical), parameters(adjusted)
fig, panels = plt.subplots(1, 2, figsize=(7.2, 3.5))
for ax, what in zip(panels, ["popularity", "polarity"], strict=True):
    for label, colour in {"other": GREY, "procedural": GREEN}.items():
        own = kind == label
        ax.scatter(before[what][own], after[what][own], 10, colour, lw=0, alpha=0.7, label=label)
    ax.axline((0, 0), slope=1, color=INK, lw=0.7)
    ax.set(xlabel="Classical model", ylabel="Adjusted model")
panels[0].set_title("Popularity")
panels[1].set_title("Size of polarity")
panels[0].legend(markerscale=2)
plt.show()

# %% [markdown]
# Here are the means behind the figure, and the same in a simulated House. The last pair of columns
# shows why we take care to use the paper's objective. It has the paper's priors, but fits the
# variances that the paper fixes.

# %%
loose = {"prior": "paper", "variances": "fitted"}
refitted = [yn.fit_ideal_points(rc, issues, **loose) for issues in (None, theta)]
means = pd.concat(
    {
        (house, model): parameters(fit).groupby(kind).mean().unstack()
        for house, fits in (houses | {"real, variances fitted": refitted}).items()
        for model, fit in zip(["classical", "adjusted"], fits, strict=True)
    },
    axis=1,
)
means.round(1)

# %% [markdown]
# The paper makes four statements about these means. A bill is more *polar* if its polarity is
# larger in size.


# %% tags=["hide-input"]
def procedural_bills(classical, adjusted):
    was, now = (parameters(fit).groupby(kind).mean() for fit in (classical, adjusted))
    said = [("procedural", "popularity", "rises")]
    said += [("other", "popularity", "falls"), ("other", "polarity", "rises")]
    for bills, what, way in said:
        start, end = was.loc[bills, what], now.loc[bills, what]
        right = (end > start) == (way == "rises")
        yield holds(f"{what} of {bills} bills", right, f"{start:.1f} to {end:.1f}", way)
    ours, rest = now.loc[["procedural", "other"], "polarity"]
    evidence = f"{ours:.1f} against {rest:.1f}"
    yield holds("polarity of procedural bills, against others", ours > rest, evidence, "larger")


outcomes = [[part.outcome for part in procedural_bills(*fits)] for fits in trials.controls]
rest_hold = sum("misses" not in each[1:] for each in outcomes)
trials.claim(
    "procedural-bills",
    "Fig. 10",
    "Adjusting makes procedural bills more popular, and other bills less popular and more polar",
    procedural_bills,
    data=rc.name,
    note=f"The first change is slight, and only it is peculiar to the real House: the other three parts hold in {rest_hold} of {controls} simulated Houses. "
    "The changes in other bills come from the model's scale, and reverse if we fit the variances that the paper holds fixed.",
)

# %% tags=["remove-cell"]
places = z @ theta.T + x.to_numpy()[:, None]
glue(".1f", sd_classical=old.std(), sd_adjusted=places.loc[:, ~procedural].std().mean())

# %% [markdown]
# The simulated House repeats the real one, but for the slight rise in procedural bills' popularity. So the other changes say little
# about Congress. They come from the scale. The log-odds are $xa + b$, and shrinking $x$ while
# stretching $a$ changes no probability. Members' positions have a standard deviation of
# {glue:text}`sd_classical` under the classical model, and {glue:text}`sd_adjusted` on the
# average non-procedural bill under the adjusted one, so polarities rise. Likewise, moving all
# members one way is undone by moving the popularities. With fitted variances the scale settles
# elsewhere, and both changes reverse.
#
# What does stand, however we fit, is that procedural bills divide the House more sharply than the
# rest.
#
# ## Which issues and members gain?
#
# A vote counts toward an issue by its bill's share in that issue. With $\Delta_d$ for the summed
# gain on the $n_d$ votes of bill $d$, the gain on issue $k$ is
#
# $$
# \frac{\sum_d \theta_{dk}\,\Delta_d}{\sum_d \theta_{dk}\,n_d}.
# $$
#
# (We know the paper's §5 only at second hand, and this is our reading of its measure.) The paper
# computes it on the *training* votes, those that were fitted, where more parameters all but
# guarantee a gain. So we also compute it in the simulated House, and on held-out votes.

# %%
by_issue = pd.DataFrame(
    {house: ev.gains(*fits, by="issue")["gain"] for house, fits in houses.items()}
)
models = {"classical": {"prior": "paper"}}
models["adjusted"] = {"prior": "paper", "issues": theta}
held = ev.held_out_predictions(rc, models, n_jobs=1, progress=False)
vote_gain = held.log_likelihoods.eval("adjusted - classical")
totals = theta.T @ vote_gain.groupby("rollcall").agg(["sum", "size"])
by_issue["held out"] = totals["sum"] / totals["size"]

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The fifteen issues that gain most on training votes, with the procedural ones in bold. In square brackets is each issue's support: its number of contested roll calls, weighted by θ.", "name": "fig-issue-voting-gains"}, "image": {"alt": "A dot plot of gain by issue. Congressional sessions is far ahead. For most other issues the simulated House gains over half as much as the real one, and the held-out gain is near zero."}}
support = adjusted.issue_support
shown = by_issue.nlargest(15, "real").iloc[::-1]
fig, ax = plt.subplots(figsize=(7.2, 4.6))
rows = [f"{issue} [{support[issue]:.0f}]" for issue in shown.index]
ax.hlines(rows, shown.min(axis=1), shown.max(axis=1), GREY, lw=0.6, zorder=0)
ax.scatter(shown["real"], rows, color=INK, label="real House, training votes")
ax.scatter(shown["simulated"], rows, fc="white", ec=GREY, label="simulated House, training votes")
ax.scatter(shown["held out"], rows, color=GREEN, marker="D", s=24, label="real House, held out")
ax.axvline(0, color=INK, lw=0.7)
for text, issue in zip(ax.get_yticklabels(), shown.index, strict=True):
    text.set(size=8.5, weight="bold" if issue in PROCEDURAL else "normal")
ax.set_xlabel("Gain in log-likelihood per vote")
ax.legend(loc="lower right", fontsize=8.5, handletextpad=0)
plt.show()

# %% tags=["remove-cell"]
gaining = (by_issue > 0).sum()
glue(gain_control=gaining["simulated"], gain_held=gaining["held out"])
glue(best_held=by_issue["held out"].idxmax())
overall = {h: ev.gains(*fits, by="member") for h, fits in houses.items()}
overall = {h: table["gain"] @ table["votes"] for h, table in overall.items()}
glue(".0%", control_share=overall["simulated"] / overall["real"])

# %% [markdown]
# In the simulated House {glue:text}`gain_control` of the 74 issues gain, and its total gain is
# {glue:text}`control_share` of the real one. On held-out real votes {glue:text}`gain_held` issues
# gain, and "{glue:text}`best_held`" leads there too.


# %% tags=["hide-input"]
def issue_gains(classical, adjusted):
    table = ev.gains(classical, adjusted, by="issue")
    gain, first = table["gain"], table["gain"].idxmax()
    yield holds("issues that gain", (gain > 0).all(), f"{(gain > 0).sum()}", f"all {len(gain)}")
    yield holds("the issue that gains most", first in PROCEDURAL, first, "procedural")
    parts = table.loc[PROCEDURAL], table.drop(PROCEDURAL)
    ours, rest = (np.average(part["gain"], weights=part["votes"]) for part in parts)
    evidence = f"{ours:.3f} against {rest:.3f}"
    yield holds("gain of procedural issues, against others", ours > rest, evidence, "larger")


trials.claim(
    "issue-gains",
    "§5",
    "Adjustments improve the fit on every issue, and on procedural issues most",
    issue_gains,
    data=rc.name,
    second_hand=True,
    note=f"These are gains in log-likelihood on the votes that were fitted, and {gaining['simulated']} issues gain in a simulated House with no issue voting too. "
    f"On held-out votes {gaining['held out']} do. What sets the real House apart is the lead of one procedural issue, which covers resolutions to adjourn.",
)

# %% [markdown]
# Now the members. Here are the five who gain most, and any others of the four whom the paper
# discusses. Compare the two gains: Ron Paul and Hill keep most of theirs on held-out votes, while
# Don Young's and Dennis Kucinich's vanish.

# %% tags=["hide-input"]
by_member = ranked_gains(classical, adjusted, "member")[["votes", "gain", "rank"]]
by_member["held-out gain"] = vote_gain.groupby("member").mean()
for label, fit in {"accuracy before": classical, "after": adjusted}.items():
    by_member[label] = ev.fit_statistics(rc, fit.predict(), by="member")["accuracy"]
four = [paul, kucinich, young, hill]
chosen = (by_member["rank"] <= 5) | by_member.index.isin(four)
by_member[chosen].sort_values("rank").rename(index=name).round(2)

# %% [markdown]
# ## Four members
#
# Fitted adjustments tend to grow with the ideal point: a conservative's are mostly to the right.
# The paper removes that trend. For each issue it regresses $z_{uk}$ on $x_u$, and calls the
# residual the **corrected adjustment**: how far to the right a member votes on this issue,
# compared with others at the same ideal point.

# %%
import statsmodels.api as sm

by_hand = sm.OLS(z[RULES], sm.add_constant(x)).fit().resid
corrected = ev.corrected_adjustments(adjusted)
print(f"By hand {by_hand[hill]:.1f}, library {corrected[RULES][hill]:.1f}")

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Four members' six largest corrected adjustments (large dots), against those of everyone else (ticks). In square brackets is each issue's support. Each panel has its own scale.", "name": "fig-issue-voting-members"}, "image": {"alt": "Four dot plots, for Paul, Kucinich, Young and Hill. Paul's adjustments are large and point both ways. Kucinich stands out on Israel, and Hill on House rules and appropriations."}}
colours = yn.plots.party_colours(rc.members["party"])
fig, panels = plt.subplots(4, figsize=(7.2, 7))
for ax, who in zip(panels, four, strict=True):
    own = corrected.loc[who].sort_values(key=abs).tail(6).sort_values()
    ax.eventplot(corrected[own.index].T.to_numpy(), colors=GREY, linelengths=0.5, lw=0.5)
    ax.scatter(own, range(6), 45, colours[rc.members["party"][who]], zorder=3)
    ax.set_yticks(range(6), [f"{k} [{support[k]:.0f}]" for k in own.index], size=8.5)
    ax.set(title=f"{name[who]} ({rc.members['party'][who]})", ylim=(-0.6, 5.6))
panels[-1].set_xlabel("Corrected adjustment, from left to right")
plt.show()

# %% [markdown]
# Read the directions with care. Dennis Kucinich, a Democrat, is placed far to the *right* on
# "Israel". On several resolutions in that topic he dissented along with Paul and few others. The
# model has one axis, so a handful of dissenters must all be put at one end of it, and which end
# says little about their reasons.
#
# To judge the paper's claims we say that a member **stands out** on an issue if the size of their
# corrected adjustment is in the top 5% of members. None of the authors' topics is international
# affairs as a whole. The one that goes most with that label is the one that we call "Israel", so it
# stands in. We also fit the model again with our own θ. The table gives each size as a multiple
# of the least that reaches the top 5%, so a member stands out from 1 up.

# %%
ours = yn.fit_ideal_points(rc, our_theta, prior="paper")


def in_words(multiple):
    return f"{multiple:.1f}" if multiple < 10 else "over 10"


def standing_out(fit):
    size = ev.corrected_adjustments(fit).abs()
    return size / size.apply(lambda issue: issue.nlargest(int(0.05 * n_members)).min())


sizes = {"authors' θ": standing_out(adjusted), "our θ": standing_out(ours)}

# %% tags=["hide-input"]
asked = [(who, k) for who in (paul, kucinich) for k in ("International affairs", "Israel")]
asked += [(paul, "Health"), (young, SYMBOLIC), (young, POSTAL), (hill, RULES)]
standing = pd.DataFrame({label: table.stack().reindex(asked) for label, table in sizes.items()})
standing.rename(index=name, level=0).map(in_words, na_action="ignore").fillna("")

# %% [markdown]
# Paul's standing depends on whose topics we use, and on health it depends on the optimiser too. The model has no notion of foreign policy, only
# of the bills that a topic happens to gather.


# %% tags=["hide-input"]
def top(what, multiple):
    return holds(what, multiple >= 1, f"{in_words(multiple)} times enough", "stands out")


def pauls_issues(classical, adjusted, foreign="Israel"):
    rank = ranked_gains(classical, adjusted, "member")["rank"][paul]
    yield holds("his rank by gain", rank <= 0.05 * n_members, f"{rank:.0f} of {n_members}", "high")
    own = standing_out(adjusted).loc[paul]
    yield top("his adjustment on international affairs", own[foreign])
    yield top("his adjustment on health", own["Health"])


with_ours = [*pauls_issues(classical, ours, "International affairs")]
trials.claim(
    "paul",
    "§5",
    "Ron Paul is among the members whom adjustments help most, and stands out on international affairs and on health",
    pauls_issues,
    retrials=[Retrial("whose topics", "ours, with our topics", with_ours)],
    data=rc.name,
    second_hand=True,
    note="To stand out, a corrected adjustment must be among the largest 5%. For international affairs we take the nearest of the authors' topics, which is largely about Israel. His standing on health is fragile.",
)


# %% tags=["hide-input"]
def pauls_accuracy(classical, adjusted):
    before, after = (
        ev.fit_statistics(fit.rc, fit.predict(), by="member")["accuracy"][paul]
        for fit in (classical, adjusted)
    )
    yield share("his votes that the classical model gets right", 0.838, before, ".1%")
    yield amount("the rise, in percentage points", 87.9 - 83.8, 100 * (after - before), ".0f")


right = (held.log_likelihoods.xs(paul) > np.log(0.5)).mean()
trials.claim(
    "paul-accuracy",
    "§5",
    "Adjustments raise the share of Ron Paul's votes that the model gets right from 84% to 88%",
    pauls_accuracy,
    data=rc.name,
    second_hand=True,
    note=f"We start higher and gain less, above all with the stochastic optimiser. On his held-out votes the classical model gets {right['classical']:.0%} right, and the adjusted model {right['adjusted']:.0%}.",
)

# %% tags=["remove-cell"]
on_postal = votes.loc[young][theta[POSTAL] > 0.5]
glue(young_nays=(on_postal < 0).sum(), young_postal=(on_postal != 0).sum())
glue(young_lonely=((votes.loc[young] < 0) & (rc.tally["nay"] <= 5)).sum())

# %% [markdown]
# Young, the Republican from Alaska, stands out under either θ. He was one of five or fewer nays on
# {glue:text}`young_lonely` bills. But the paper's remark that he "regularly" opposed post office
# names goes beyond this sample. Of his {glue:text}`young_postal` votes on bills that are mostly
# about postal facilities, the nays number {glue:text}`young_nays`. Where nearly every vote is
# unanimous, it takes very little to stand out.


# %% tags=["hide-input"]
def youngs_issues(classical, adjusted):
    own = standing_out(adjusted).loc[young]
    yield top("his adjustment on commemorations and holidays", own[SYMBOLIC])
    yield top("his adjustment on postal facilities", own[POSTAL])


trials.claim(
    "young",
    "§5",
    "Don Young stands out on symbolic votes, and on the naming of post offices",
    youngs_issues,
    data=rc.name,
    second_hand=True,
    note=f"To stand out, a corrected adjustment must be among the largest 5%. It takes little to stand out here: he cast {(on_postal < 0).sum()} nay in {(on_postal != 0).sum()} votes on bills that are mostly postal.",
)

# %% [markdown]
# ## A procedural cartel?
#
# **Procedural cartel theory**, as the paper invokes it, holds that parties demand more loyalty on
# the votes that control the agenda than on policy. If so, procedural adjustments should push
# Republicans to the right and Democrats to the left. For each issue we take the **party gap**: the
# Republicans' mean adjustment less the Democrats'.


# %%
def party_gap(table):
    return table[republican].mean() - table[~republican].mean()


gaps = pd.DataFrame({h: party_gap(f[1].adjustments) for h, f in houses.items()})
learned = yn.fit_ideal_points(rc, theta)
gaps["real, learned prior"] = party_gap(learned.adjustments)
gaps["real, learned prior"] *= x.std()  # in the same units
gaps.loc[PROCEDURAL].round(1)

# %% [markdown]
# The first column has the pattern that the paper reports.


# %% tags=["hide-input"]
def cartel(classical, adjusted):
    gap = party_gap(adjusted.adjustments)
    apart, widest = (gap[PROCEDURAL] > 0).sum(), gap.idxmax()
    what = "procedural issues on which Republicans move right of Democrats"
    yield holds(what, apart == len(PROCEDURAL), f"{apart} of {len(PROCEDURAL)}", "all")
    yield holds("the issue with the widest gap", widest in PROCEDURAL, widest, "procedural")


trials.claim(
    "cartel",
    "§5",
    "On procedural issues, adjustments push members toward their own party's side",
    cartel,
    data=rc.name,
    second_hand=True,
    note="The paper reads this as parties enforcing loyalty on procedure. But Houses with no issue voting show much the same gaps, and under the learned prior they all but vanish.",
)

# %% tags=["remove-cell"]
glue(".2f", gap_agreement=gaps["real"].corr(gaps["simulated"]))

# %% [markdown]
# But it is there in the simulated House too: over all 74 issues, the two Houses' gaps have a
# correlation of {glue:text}`gap_agreement`. A party-line vote needs steep log-odds. The model can
# get them from a large polarity or from members who stand further apart, and since the paper's
# prior charges for polarity, it buys some of each. The learned prior allows large polarities, and
# under it the gaps all but vanish.
#
# So the gaps restate that procedural votes are polar, which a cartel
# would cause, but so would stark bills. Better evidence would be particular members who are more
# loyal on procedure than their ideal points predict. For that we need a test.
#
# ## Which adjustments are more than luck?
#
# ### The paper's test
#
# The paper shuffles the rows of θ among the bills, refits, and repeats that 20 times. A corrected
# adjustment is significant if it is larger than in all 20 shuffles (we compare sizes, whatever the
# sign).

# %%
shuffled = {"real": ev.permutation_test(rc, theta)}
shuffled["simulated"] = ev.permutation_test(control, theta)
flags = {house: test["significant"].sum() for house, test in shuffled.items()}
{house: int(round(n, -1)) for house, n in flags.items()}  # to the nearest ten

# %% tags=["remove-cell"]
glue(",.0f", by_luck=n_pairs / 21, shuffles_needed=n_pairs / 0.05)
glue(",", false_finds=round(flags["simulated"], -1))
flagged = shuffled["simulated"]["significant"].groupby("issue").mean()
glue(".0%", most_flagged=flagged.max())
glue(most_flagged_issue=flagged.idxmax())

# %% [markdown]
# The simulated House has about {glue:text}`false_finds` findings, and all are false. Two things go wrong.
#
# 1. **Too many comparisons.** Among 21 fits that differ only by luck, the real one comes first once
#    in 21 times, which makes {glue:text}`by_luck` findings. No p-value can fall below 1/21, so no
#    correction can help. For one finding to survive a correction at the 5% level would take
#    {glue:text}`shuffles_needed` refits.
# 2. **Bills are not interchangeable.** Shuffling gives an issue whose bills are often contested its
#    share of unanimous ones, on which adjustments stay near zero. So its real adjustments look
#    large even when they are noise. On "{glue:text}`most_flagged_issue`" the test flags
#    {glue:text}`most_flagged` of the simulated members.
#
# ### A sound test
#
# The **false discovery rate** is the expected share of a list of findings that is false. To hold
# it to 5% we need a cheap statistic, and its distribution under the **null**: that votes are
# independent draws from the classical model.
#
# Let $y_{ud}$ be 1 for a yea and 0 for a nay, $p_{ud}$ its classical probability, and
# $r_{ud} = y_{ud} - p_{ud}$ the residual. The slope of the log-likelihood in $z_{uk}$, at zero, is
#
# $$
# S_{uk} = \sum_d c_d\, r_{ud}, \qquad c_d = a_d\,(\theta_{dk} - \bar\theta_{uk}).
# $$
#
# It is positive if the member's surprises on this issue lean right. Subtracting
# $\bar\theta_{uk}$, the mean of $\theta_{dk}$ weighted by $a_d^2\, p_{ud}(1 - p_{ud})$, removes
# what a change of ideal point could explain. No adjusted model has to be fitted.
#
# To put all members and issues on one scale we **studentise**: divide by a standard error. The
# textbook variance is $\sum_d c_d^2\, p_{ud}(1 - p_{ud})$, but it fails on lopsided bills. One
# lone nay with a chance of 1 in 1,000 would score over 30 standard errors, and a House casts many
# of those. So we average each vote's expected squared residual with its actual one:
#
# $$
# t_{uk} = \frac{S_{uk}}{\sqrt{\sum_d c_d^2\,\big[p_{ud}(1 - p_{ud}) + r_{ud}^2\big] / 2}}.
# $$
#
# Now $n$ surprising votes can score no more than about $\sqrt{2n}$, so a large **score** $t$ needs
# a habit. A member with few votes, or an issue with few surprises, scores little, and needs no
# special rule. Here is Hill on House rules.

# %%
null = yn.fit_ideal_points(rc)
cast = rc.votes.loc[hill].loc[lambda vote: vote != 0]
p, a = null.predict().loc[hill, cast.index], null.rollcalls["polarity"][cast.index]
residual, weight = (cast > 0) - p, theta[RULES][cast.index]
c = a * (weight - np.average(weight, weights=a**2 * p * (1 - p)))
t = c @ residual / np.sqrt(c**2 @ (p * (1 - p) + residual**2) / 2)
print(f"{t:.1f}")

# %% [markdown]
# One refinement follows. A strong stand on one issue drags the ideal point toward it, so that the
# member's other issues look like stands the other way. The library therefore scores those others
# net of the strongest issue, as well as of the ideal point.
#
# Is Hill's score large? We find out by a **parametric bootstrap**: draw 40 Houses from the null,
# refit the classical model to each, and compute all their scores. Because the scores share a scale
# we can **pool** them, and compare each real score with all {glue:text}`n_pooled` simulated ones,
# not merely with its own 40. The share that are at least as large is its p-value.
#
# Last comes Benjamini and Hochberg's rule, which here has a plain meaning. For any threshold,
# divide the number of scores beyond it in an average simulated House by the number in the real one.
# That estimates the share of false findings. Take the lowest threshold at which it is at most 5%.
# That is the **bar**, and the scores beyond it are **discoveries**.

# %%
test = ev.bootstrap_test(rc, theta)
control_test = ev.bootstrap_test(control, theta, refits=20, seed=1)
{"real": int(test["significant"].sum()), "simulated": int(control_test["significant"].sum())}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each House's p-values in order, against those that luck would give. The simulated House follows the diagonal. Discoveries begin where the real House crosses the dashed line. Its highest dots are at the smallest p-value that the bootstrap can give.", "name": "fig-issue-voting-p-values"}, "image": {"alt": "A quantile plot of p-values on logarithmic axes. The simulated House lies on the diagonal, and the real House rises well above it."}}
fig, ax = plt.subplots(figsize=(5.6, 3.8))
luck = -np.log10(np.arange(1, n_pairs + 1) / n_pairs)
for label, table, colour in [("real", test, VIOLET), ("simulated", control_test, GREY)]:
    seen = -np.log10(np.sort(table["p_value"]))
    ax.plot(luck, seen, ".", color=colour, ms=4, label=f"{label} House")
ax.plot(luck, luck, color=INK, lw=0.7, label="luck")
ax.plot(luck, luck - np.log10(0.05), "--", color=INK, lw=0.7, label="5% false discovery rate")
ax.set(xlabel="−log₁₀ p, expected by luck", ylabel="−log₁₀ p, found")
ax.legend(loc="lower right", fontsize=8.5)
plt.show()

# %% [markdown]
# ### Testing the test
#
# One simulated House is one trial. For more we use small simulated legislatures, of 50 members,
# 200 roll calls and 8 issues, in five kinds.
#
# - **No issue voting:** the null is true.
# - **Planted effects:** ten members each move by 1.5 standard deviations on one issue.
# - **Second dimension:** members differ along another axis, which runs through all issues alike.
# - **Second dimension, on one issue:** that axis matters only on the first issue, and in step with
#   the first axis.
# - **Repeated votes:** no issue voting, but each of 50 roll calls is recorded four times over, as
#   four roll calls on one bill.
#
# The table counts the runs with any discovery, the effects planted and found, and all other
# discoveries.

# %% tags=["hide-input"]
from scipy.special import expit


def legislature(kind, seed):
    """Simulated votes and issues, and the planted adjustments."""
    truth = yn.datasets.simulate_votes(50, 200, n_issues=8, dimensions=2, penalty=np.inf, seed=seed)
    planted, issues, a = truth.adjustments * 0, truth.issues, truth.polarity
    if kind == "planted effects":
        for u in range(10):
            planted.iloc[u, u % 8] = 1.5 * (-1) ** (u // 2)
    second = {"second dimension": a[2], "second dimension, on one issue": a[1] * issues["issue 1"]}
    odds = (planted @ issues.T).add(truth.positions[1], axis=0) * a[1] + truth.popularity
    odds += np.outer(truth.positions[2], second.get(kind, 0 * a[2]))
    drawn = ev.redraw_votes(truth.rc, expit(odds), seed=10_000 + seed)
    if kind == "repeated votes":
        copies = np.arange(200) // 4
        bills = drawn.rollcalls.assign(bill=copies)
        drawn = drawn.replace(codes=drawn.codes[:, copies], rollcalls=bills)
        return drawn, issues.to_numpy()[copies], planted
    return drawn, issues, planted


def outcome(kind, seed):
    votes, issues, planted = legislature(kind, seed)
    result = ev.bootstrap_test(votes, issues, refits=20, seed=20_000 + seed)
    found, real = result["significant"].to_numpy(), planted.to_numpy().ravel() != 0
    return {
        "runs": 1,
        "with discoveries": found.any(),
        "planted": real.sum(),
        "found": (found & real).sum(),
        "others": (found & ~real).sum(),
    }


kinds = ["planted effects", "second dimension", "second dimension, on one issue", "repeated votes"]
runs = {"no issue voting": null_runs, **dict.fromkeys(kinds, other_runs)}
checks = pd.DataFrame(
    {k: pd.DataFrame(outcome(k, seed) for seed in range(n)).sum() for k, n in runs.items()}
).T
checks

# %% tags=["remove-cell"]
glue(",", n_pooled=40 * n_pairs)
quiet, sown = checks.loc["no issue voting"], checks.loc["planted effects"]
glue(null_runs=quiet["runs"], null_alarms=quiet["with discoveries"])
glue(planted=sown["planted"], recovered=sown["found"], stray=sown["others"])

# %% [markdown]
# When there is nothing to find, every discovery is false, so a rate of 5% allows an alarm in one
# legislature in twenty. We had {glue:text}`null_alarms` in {glue:text}`null_runs`. (The package's
# tests run more, and also run legislatures drawn from the real House's fit.) Of
# {glue:text}`planted` planted effects the test found {glue:text}`recovered`, with
# {glue:text}`stray` other discoveries. Caution has a price: an issue here has only about 25 roll
# calls, and on many of them a member who has moved still votes the same way.
#
# The last three rows break the null in other ways. A second dimension that ignores issues does
# little harm, since the squared residuals in the denominator absorb it. A second dimension that
# follows an issue is discovered, and no test could tell it from issue voting. Repeated votes could
# make one whim look like a habit, so the test scores and redraws a member's votes on a bill
# together. It can do that only where `rc.rollcalls["bill"]` names the bills.
#
# ### What the House shows
#
# Here are the issues with most discoveries, and up to two discoveries for each of our four members.

# %%
found = test[test["significant"]]
found.groupby("issue").size().nlargest(5).to_frame("discoveries")

# %%
theirs_found = found[found.index.isin(four, level="member")]
strongest = theirs_found.sort_values("score", key=abs).groupby("member").tail(2)
strongest[["score"]].rename(index=name, level="member").sort_index().round(1)

# %% [markdown]
# How much of this would a richer model without issues explain? We can put a second dimension into
# the null, and ask what is left.

# %%
beyond_two = ev.bootstrap_test(rc, theta, dimensions=2, refits=20)
int(beyond_two["significant"].sum())

# %% tags=["remove-cell"]
glue(n_found=len(found), n_found_members=found.index.get_level_values("member").nunique())
glue(".0%", found_procedural=found.index.isin(PROCEDURAL, level="issue").sum() / max(len(found), 1))
glue(n_beyond=beyond_two["significant"].sum())
glue(".1f", hill_score=t, hill_beyond=beyond_two["score"][hill, RULES])
glue(",", paper_found=round(flags["real"], -1))
glue(".1f", paul_israel=test["score"][paul, "Israel"], bar=found["score"].abs().min())

# %% [markdown]
# So Hill's record is no accident. His score of {glue:text}`hill_score` is far beyond the bar of
# {glue:text}`bar`, and is still {glue:text}`hill_beyond` with a second dimension.
#
# In all, the paper's test flags about {glue:text}`paper_found` adjustments, and ours makes
# {glue:text}`n_found` discoveries about {glue:text}`n_found_members` members; with a second
# dimension in the null, it makes {glue:text}`n_beyond`. Procedural issues account for
# {glue:text}`found_procedural` of the {glue:text}`n_found`, so the paper was right that procedure
# is where one dimension fails most. Which way do those discoveries point?

# %%
sides = found.join(rc.members["party"]).reset_index()
sides["side"] = np.where(sides["score"] > 0, "right", "left")
counts = sides.groupby(["issue", "party", "side"]).size().unstack(fill_value=0)
counts[counts.index.isin([RULES, SESSIONS], level="issue")]

# %% [markdown]
# On House rules, most point toward the member's own party: Democrats left, Republicans right. That
# is what a cartel predicts, and Hill is one of the exceptions. On sessions, which are chiefly
# resolutions to adjourn, nearly all point toward the *other* party. "Procedure" is two different
# things.
#
# Kucinich has a discovery in foreign policy, and Young has one on post offices, as the paper would
# expect. But these clear the bar narrowly, and none is on the issue where the
# member's adjustment was largest. Paul's large adjustment on "Israel" scores only
# {glue:text}`paul_israel`, net of his strongest issue. The null puts him at the far end of the
# House, and can then explain a lone nay of his by that bill's polarity.
#
# ## What this cannot tell you
#
# - **A discovery is relative.** It says that a member votes differently on this issue than on the
#   rest. We allow for one strong stand by each member. Several stands, or many members who move
#   together, can still shift the baseline and cause discoveries elsewhere.
# - **An issue is a set of bills.** Resolutions to adjourn are close to the same vote taken again
#   and again, and anything that goes with an issue, such as the date of its bills, can pass for
#   it. A member who changes party in mid-term, as Parker Griffith did, breaks the null without any
#   issue voting.
# - **No discovery is not no effect.** {glue:text}`thin_issues` of the 74 issues have a support of
#   under two contested roll calls, and the test refuses to convict on a vote or two.
# - **The rate belongs to the list.** Pooled p-values are right on average over members and issues,
#   not one by one. Among members with many surprises, false discoveries can be likelier.
# - **Votes do not give motives.** Conviction, a hard re-election and a leader's permission to
#   defect all leave the same record.
#
# ## Key ideas
#
# - Run every analysis on data simulated without the effect. Here that control reproduces much of
#   the training gain, the separation of the parties and the procedural party gap.
# - Polarities, popularities and raw adjustments depend on a model's scale. Compare probabilities.
# - Twenty permutations cannot carry tens of thousands of comparisons. Studentised scores can be
#   pooled, so that a few dozen refits can.
# - Issue voting in the 111th House is real. The cases that these votes can establish are few, and
#   most are about procedure.
#
# ## Exercises

# %% tags=["remove-cell"]
glue(thin_issues=(support < 2).sum())

# %% [markdown]
# ```{exercise}
# :label: ex-issue-voting-1
# A member votes nay on $n$ bills of one issue, each with $p = 0.999$ and the same $c_d$. Find the
# size of the score with the textbook variance and with ours, for $n = 1$ and $n = 6$. How many
# such nays does a discovery take, if the bar is 3?
# ```

# %% [markdown]
# ```{solution-start} ex-issue-voting-1
# :class: dropdown
# ```
# The $c_d$ cancel, and each residual is $-p$. The textbook score is $\sqrt{np/(1-p)}$, and ours is
# $np / \sqrt{n\,[p(1-p) + p^2]/2} = \sqrt{2np}$. It passes 3 at five nays.

# %%
n = pd.Series([1, 4, 5, 6], index=[1, 4, 5, 6]).rename_axis("nays")
pd.DataFrame({"textbook": n * 999, "ours": 2 * n * 0.999}).pow(0.5).round(1)

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise}
# :label: ex-issue-voting-2
# The paper's random adjustments raise the correlation with party from 0.921 to 0.933. Predict that
# figure without drawing any. (With two groups, the discriminant is proportional to the
# least-squares fit. Each useless regressor explains, on average, an equal share of the residual's
# $n - 2$ degrees of freedom.)
# ```

# %% [markdown]
# ```{solution-start} ex-issue-voting-2
# :class: dropdown
# ```
# The 74 random columns explain $74/(n-2)$ of what $x$ left unexplained. With 445 members, that
# comes close to the paper's figure.

# %%
explained = 0.921**2 + (1 - 0.921**2) * 74 / (445 - 2)
print(f"{explained**0.5:.3f}")

# %% [markdown]
# ```{solution-end}
# ```
#
# ```{exercise}
# :label: ex-issue-voting-3
# A cartel should bind hardest on members who would otherwise stray. Take the discoveries on House
# rules that point toward the member's own party. Where do those members stand within it?
# ```

# %% [markdown]
# ```{solution-start} ex-issue-voting-3
# :class: dropdown
# ```

# %%
toward_own = (sides["score"] > 0) == (sides["party"] == "R")
loyal = sides["member"][toward_own & (sides["issue"] == RULES)]
outward = null.ideal_points * np.where(republican, 1, -1)
percentile = 100 * outward.groupby(republican).rank(pct=True)
percentile[loyal].sort_values().rename(index=name).round().astype(int).to_dict()

# %% [markdown]
# A percentile of zero is the party's most moderate member. So these are all moderates, who side
# with the other party more often on policy than on the rules. (Discount Griffith, who changed
# party.)
#
# Bear in mind that the test could hardly find anyone else: it sees surprises, and a loyalist's
# loyalty is no surprise.
#
# ```{solution-end}
# ```
