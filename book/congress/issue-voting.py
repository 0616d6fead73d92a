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

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import yeanay as yn
from yeanay import evaluation as ev
from yeanay.book import amount, claim, glue, holds, share

yn.plots.use_style()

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
# The adjusted model has 74 more parameters for each member, so it will find patterns in anything.
# To see which patterns, we need a control. We fit the classical model, then draw every vote afresh
# from its probabilities. The result is a **simulated House** with the same members, bills, issues
# and absences, in which one number for each member explains all that can be explained. Whatever
# also turns up there is no evidence of issue voting.

# %%
chances = yn.fit_ideal_points(rc).predict(plug_in=True)
control = ev.redraw_votes(rc, chances, seed=0)


def both_fits(votes):
    classical = yn.fit_ideal_points(votes, prior="paper")
    return classical, yn.fit_ideal_points(votes, theta, prior="paper")


classical, adjusted = both_fits(rc)
houses = {"real": (classical, adjusted), "simulated": both_fits(control)}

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
by_bill = ev.gains(classical, adjusted, by="rollcall")
by_bill["rank"] = by_bill["gain"].rank(ascending=False).astype(int)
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
# (claim-most-improved)=
# Half of the paper's list are resolutions to adjourn, which it does not identify further. The
# other five it names: an amendment to a trust fund, research on gas turbines, AmeriCorps, child
# marriage, and the University of Maryland's basketball team.

# %% tags=["hide-input"]
named_ranks = by_bill["rank"][bill.isin(named_bills)].sort_values()
claim(
    "most-improved",
    "Fig. 8",
    "The ten most improved bills are five adjournments and five named bills",
    amount("adjournments in the top ten", 5, titles[top_ten].str.contains("djourn").sum()),
    amount("named bills in the top ten", 5, (named_ranks <= 10).sum()),
    data=rc.name,
    note=f"The five named bills rank {', '.join(map(str, named_ranks))} among our {len(bill)}. "
    "Both lists are led by the same kinds of bill, but they are not the same ten. The paper does not give its measure of improvement, and another measure would give another order.",
)

# %% [markdown]
# (claim-worst-bill)=
# At the other end, the paper says that the adjustments do most harm on H.R. 3534, a bill on
# energy and public lands, because its text is spread over five issues. Here are our worst three,
# and that bill.

# %%
spread = bill.index[bill == spread_bill][0]
worst = by_bill.nsmallest(3, "gain").index.append(pd.Index([spread]))
by_bill.join(bill).loc[worst].set_index("bill").round(3)

# %% tags=["hide-input"]
claim(
    "worst-bill",
    "§5",
    "H.R. 3534, spread over five issues, is the bill that the adjustment fits worst",
    amount("issues with a tenth of its text or more", 5, (theta.loc[spread] >= 0.1).sum()),
    holds(
        "it gains least",
        by_bill["gain"].idxmin() == spread,
        f"rank {by_bill['rank'][spread]} of {len(bill)}, from the best",
    ),
    data=rc.name,
    note=f"The bill is spread as described, but it gains {by_bill['gain'][spread]:.3f} a vote, and no bill loses more than {-by_bill['gain'].min():.3f}. "
    "The paper may have used another roll call on this bill, or its stochastic optimiser may have stopped short on it; we cannot tell which.",
)

# %% [markdown]
# ## Do the adjustments reveal party?
#
# (claim-same-ideal-points)=
# Adding issues stretches the right-hand end of the scale, and hardly changes the members' order.

# %% tags=["hide-input"]
agreement = classical.ideal_points.corr(adjusted.ideal_points)
claim(
    "same-ideal-points",
    "Fig. 9",
    "The two models give nearly the same ideal points",
    share("correlation", 0.998, agreement),
    data=rc.name,
    second_hand=True,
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


def discriminant(*features):
    """Each member's score: fitted on everyone, and on the others."""
    table, model = np.column_stack(features), LinearDiscriminantAnalysis()
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    fitted = model.fit(table, republican).decision_function(table)
    held_out = cross_val_predict(model, table, republican, cv=folds, method="decision_function")
    return pd.DataFrame({"fitted": fitted, "held out": held_out}, name.index)


# %%
x, z = adjusted.ideal_points, adjusted.adjustments
mock, rng = houses["simulated"][1], np.random.default_rng(0)
noise = rng.normal(0, z.std(), (random_draws, *z.shape))
trials = {
    "classical x alone": [(classical.ideal_points,)],
    "x and z": [(x, z)],
    "x and random z": [(x, draw) for draw in noise],
    "x and z, simulated House": [(mock.ideal_points, mock.adjustments)],
}
with_party = pd.DataFrame(
    {
        label: sum(discriminant(*f).corrwith(republican) for f in runs) / len(runs)
        for label, runs in trials.items()
    }
).T
with_party.round(3)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "After the paper's Fig. 9. A line joins each member's two scores, and is darker the more the second departs from the first. Top: the two models' ideal points. Bottom: the discriminant, scaled to the ideal points' spread, gathers each party into a clump.", "name": "fig-issue-voting-party"}, "image": {"alt": "Two parallel plots. In the upper one few lines cross, and those on the right fan outward. In the lower one they converge on two tight clusters, one for each party."}}
old = classical.ideal_points.rename("Classical")
score = discriminant(x, z)["fitted"]
score = (score - score.mean()) / score.std() * old.std() + old.mean()
fig, (upper, lower) = plt.subplots(2, figsize=(7.2, 5), sharex=True, height_ratios=[5, 3])
yn.plots.parallel(old, x.rename("Adjusted"), rc, label=members, ax=upper)
yn.plots.parallel(old, score.rename("Discriminant"), rc, ax=lower)
lower.set_xlabel("Position, from left to right")
plt.show()

# %% tags=["remove-cell"]
alone, together, at_random, in_control = with_party.to_numpy()
glue(".3f", r_alone=alone[1], r_held=together[1], r_random=at_random[1])
glue(".3f", r_control=in_control[1])

# %% [markdown]
# (claim-party-correlations)=
# The first column is the paper's experiment.

# %% tags=["hide-input"]
claim(
    "party-correlations",
    "§4.2",
    "Adjustments separate the parties better than ideal points alone, or random adjustments",
    share("correlation with party: x alone", 0.921, alone[0]),
    share("discriminant on x and z", 0.979, together[0]),
    share("discriminant on x and random z", 0.933, at_random[0]),
    data=rc.name,
    second_hand=True,
    note=f"A simulated House with no issue voting reaches {in_control[0]:.3f}, so most of the rise is no evidence of it.",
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


# %% tags=["hide-input"] mystnb={"figure": {"caption": "After the paper's Fig. 10. Each dot is a bill of the real House. On the diagonal, the two models agree.", "name": "fig-issue-voting-parameters"}, "image": {"alt": "Two scatter plots of bills, adjusted against classical. Procedural bills lie above the diagonal in popularity and are the most polar. Nearly all bills lie below the diagonal in polarity."}}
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

# %%
means = pd.concat(
    {
        (house, model): parameters(fit).groupby(kind).mean().unstack()
        for house, fits in houses.items()
        for model, fit in zip(["classical", "adjusted"], fits, strict=True)
    },
    axis=1,
)
means.round(1)

# %% [markdown]
# (claim-procedural-bills)=
# The paper makes four statements about these means. A bill is more *polar* if its polarity is
# larger in size.

# %% tags=["hide-input"]
was, now = means["real", "classical"], means["real", "adjusted"]


def moves(what, bills, sign):
    start, end = was[what, bills], now[what, bills]
    return sign * (end - start) > 0, f"{start:.1f} to {end:.1f}"


polar = now["polarity"]
claim(
    "procedural-bills",
    "Fig. 10",
    "Adjusting makes procedural bills more popular, and the rest less popular and more polar",
    holds("procedural bills become more popular", *moves("popularity", "procedural", 1)),
    holds(
        "procedural bills are more polar than the rest",
        polar["procedural"] > polar["other"],
        f"{polar['procedural']:.1f} against {polar['other']:.1f}",
    ),
    holds("the rest become less popular", *moves("popularity", "other", -1)),
    holds("the rest become more polar", *moves("polarity", "other", 1)),
    data=rc.name,
    note="The statements about procedural bills hold, and those about the rest do not. "
    "Such changes depend on the origin and unit of each model's scale, which the votes do not fix, and the simulated House shows the same ones.",
)

# %% tags=["remove-cell"]
places = z @ theta.T + x.to_numpy()[:, None]
glue(".1f", sd_classical=old.std(), sd_adjusted=places.loc[:, ~procedural].std().mean())

# %% [markdown]
# The simulated House repeats nearly every figure of the real one, so these changes say little
# about Congress. They come from the scale. The log-odds are $xa + b$, and stretching $x$ while
# shrinking $a$ changes no probability. Members' positions have a standard deviation of
# {glue:text}`sd_classical` under the classical model, and {glue:text}`sd_adjusted` on the
# average non-procedural bill under the adjusted one, so polarities fall. Likewise, moving all
# members along one issue is undone by moving its bills' popularities.
#
# What does stand, under either model, is that procedural bills divide the House far more sharply
# than the rest.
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

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The fifteen issues that gain most on training votes, with the procedural ones in bold. In square brackets is each issue's support: its number of contested roll calls, weighted by θ.", "name": "fig-issue-voting-gains"}, "image": {"alt": "A dot plot of gain by issue. Congressional sessions is far ahead. For most other issues the simulated House gains over half as much as the real one, and the held-out gain is much smaller."}}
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
# (claim-issue-gains)=
# In the simulated House {glue:text}`gain_control` of the 74 issues gain, and its total gain is
# {glue:text}`control_share` of the real one. On held-out real votes {glue:text}`gain_held` issues
# gain, and "{glue:text}`best_held`" leads there too.

# %% tags=["hide-input"]
weights, trained = totals["size"], by_issue["real"]
pooled = (trained * weights).groupby(trained.index.isin(PROCEDURAL)).sum()
pooled /= weights.groupby(weights.index.isin(PROCEDURAL)).sum()
claim(
    "issue-gains",
    "§5",
    "Every issue gains on the training votes, and procedural ones most",
    holds("every issue gains", (trained > 0).all(), f"{gaining['real']} of {len(trained)}"),
    holds("the first is procedural", trained.idxmax() in PROCEDURAL, trained.idxmax()),
    holds(
        "procedural issues gain more than the rest",
        pooled[True] > pooled[False],
        f"{pooled[True]:.3f} against {pooled[False]:.3f}",
    ),
    data=rc.name,
    second_hand=True,
    note=f"In a simulated House with no issue voting, {gaining['simulated']} issues gain too.",
)

# %% [markdown]
# Now the members. Here are the five who gain most, and any others of the four whom the paper
# discusses. Compare the two gains: Hill keeps most of his on held-out votes, while Ron Paul's and
# Don Young's vanish.

# %% tags=["hide-input"]
by_member = ev.gains(classical, adjusted, by="member")[["votes", "gain"]]
by_member["rank"] = by_member["gain"].rank(ascending=False).astype(int)
by_member["held-out gain"] = vote_gain.groupby("member").mean()
for label, fit in {"accuracy before": classical, "after": adjusted}.items():
    by_member[label] = ev.fit_statistics(rc, fit.predict(), by="member")["accuracy"]
four = [paul, kucinich, young, hill]
chosen = (by_member["rank"] <= 5) | by_member.index.isin(four)
by_member[chosen].sort_values("rank").rename(index=name).round(3)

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

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Four members' six largest corrected adjustments (large dots), against those of everyone else (ticks). In square brackets is each issue's support. Each panel has its own scale.", "name": "fig-issue-voting-members"}, "image": {"alt": "Four dot plots, for Paul, Kucinich, Young and Hill. Paul's adjustments are the largest and point both ways. Kucinich stands out on Israel, and Hill on House rules and appropriations."}}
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
# affairs as a whole, so for that issue we fit the model again with our own θ. The table gives
# ranks under both, where 1 is the largest.

# %%
ours = yn.fit_ideal_points(rc, our_theta, prior="paper")
ranks = {
    label: ev.corrected_adjustments(fit).abs().rank(ascending=False)
    for label, fit in {"authors' θ": adjusted, "our θ": ours}.items()
}

# %% tags=["hide-input"]
asked = [(who, k) for who in (paul, kucinich) for k in ("International affairs", "Israel")]
asked += [(paul, "Health"), (young, SYMBOLIC), (young, POSTAL), (hill, RULES)]
standing = pd.DataFrame({label: table.stack().reindex(asked) for label, table in ranks.items()})
standing.rename(index=name, level=0).map("{:.0f}".format, na_action="ignore").fillna("")

# %% [markdown]
# (claim-paul)=
# Paul's standing depends on whose topics we use. The model has no notion of foreign policy, only
# of the bills that a topic happens to gather.

# %% tags=["hide-input"]
theirs = ranks["authors' θ"]


def top(what, rank):
    return holds(what, rank <= 0.05 * n_members, f"rank {rank:.0f} of {n_members}")


claim(
    "paul",
    "§5",
    "Ron Paul is among the most improved, and stands out on international affairs and health",
    top("among the most improved", by_member["rank"][paul]),
    share("classical accuracy", 0.838, by_member["accuracy before"][paul], ".1%"),
    share("adjusted accuracy", 0.879, by_member["after"][paul], ".1%"),
    top(
        "stands out on international affairs (our θ)", ranks["our θ"]["International affairs"][paul]
    ),
    top("stands out on health", theirs["Health"][paul]),
    data=rc.name,
    second_hand=True,
    note="He is among the first by gain in log-likelihood, but few of his errors are mended. "
    f"None of the authors' topics can be named international affairs; on the nearest, which we call Israel, his rank is {theirs['Israel'][paul]:.0f}.",
)

# %% tags=["remove-cell"]
on_postal = votes.loc[young][theta[POSTAL] > 0.5]
glue(young_nays=(on_postal < 0).sum(), young_postal=(on_postal != 0).sum())
glue(young_lonely=((votes.loc[young] < 0) & (rc.tally["nay"] <= 5)).sum())

# %% [markdown]
# (claim-young)=
# Young, the Republican from Alaska, stands out under either θ. He was one of five or fewer nays on
# {glue:text}`young_lonely` bills. But the paper's remark that he "regularly" opposed post office
# names goes beyond this sample. Of his {glue:text}`young_postal` votes on bills that are mostly
# about postal facilities, the nays number {glue:text}`young_nays`. Where nearly every vote is
# unanimous, it takes very little to stand out.

# %% tags=["hide-input"]
claim(
    "young",
    "§5",
    "Donald Young stands out on symbolic votes and post office names",
    top("commemorative events and holidays", theirs[SYMBOLIC][young]),
    top("postal facilities", theirs[POSTAL][young]),
    data=rc.name,
    note=f"The second rank rests on few votes: {(on_postal < 0).sum()} against a bill that is mostly postal, and lonely nays on bills that the topic claims in part.",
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
gaps.loc[PROCEDURAL].round(1) + 0

# %% [markdown]
# (claim-cartel)=
# The first column has the pattern that the paper reports.

# %% tags=["hide-input"]
gap = gaps["real"]
claim(
    "cartel",
    "§5",
    "Adjustments on procedural issues line up with party",
    holds(
        "Republicans move right of Democrats on each",
        (gap[PROCEDURAL] > 0).all(),
        f"{(gap[PROCEDURAL] > 0).sum()} of {len(PROCEDURAL)}",
    ),
    holds("the widest gap is on a procedural issue", gap.idxmax() in PROCEDURAL, gap.idxmax()),
    data=rc.name,
    second_hand=True,
    note="A simulated House with no issue voting shows much the same gaps, and under the learned prior they all but vanish, so they are weak evidence for a cartel.",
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
{house: int(test["significant"].sum()) for house, test in shuffled.items()}

# %% tags=["remove-cell"]
glue(",.0f", by_luck=n_pairs / 21, shuffles_needed=n_pairs / 0.05)
glue(",", false_finds=shuffled["simulated"]["significant"].sum())
flagged = shuffled["simulated"]["significant"].groupby("issue").mean()
glue(".0%", most_flagged=flagged.max())
glue(most_flagged_issue=flagged.idxmax())

# %% [markdown]
# All {glue:text}`false_finds` findings in the simulated House are false. Two things go wrong.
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
# - **Repeated votes:** no issue voting, but each of 50 roll calls is recorded four times over.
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
        return drawn.replace(codes=drawn.codes[:, copies]), issues.to_numpy()[copies], planted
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
# follows an issue is discovered, and no test could tell it from issue voting. Repeated votes are
# the real danger: one whim counted four times looks like a habit. That is a reason to keep one
# roll call for each bill.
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
glue(",", paper_found=shuffled["real"]["significant"].sum())
glue(".1f", paul_israel=test["score"][paul, "Israel"], bar=found["score"].abs().min())

# %% [markdown]
# So Hill's record is no accident. His score of {glue:text}`hill_score` is far beyond the bar of
# {glue:text}`bar`, and is still {glue:text}`hill_beyond` with a second dimension.
#
# In all, the paper's test flags {glue:text}`paper_found` adjustments, and ours makes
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
# Kucinich and Paul each have a discovery in foreign policy, and Young has one on post offices, as
# the paper would expect. But these clear the bar narrowly, and none is on the issue where the
# member's adjustment was largest. Paul's huge adjustment on "Israel" scores only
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
