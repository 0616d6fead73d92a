# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Issue-adjusted ideal points
#
# Doc Hastings of Washington and Tim Johnson of Illinois were both Republicans in the 111th House,
# and by their ideal points Hastings was much the more conservative. Yet when the House voted to
# praise AmeriCorps, Hastings said yea with the Democrats and Johnson said nay. A year earlier, on a
# similar resolution, they had done the same. On a single line, no cut point can put Hastings with
# the Democrats and leave Johnson out. Is it noise, or do the two men change places when the
# subject is community service?
#
# {cite:t}`gerrish2012issue` let each member take a different position on each issue. They report
# that this cuts the errors on the AmeriCorps vote from 31 to 1.
#
# ```{admonition} In this chapter
# **You will learn** how the issue-adjusted model joins bills' text to votes; which part of an
# adjustment the votes can identify; and how to tell an adjustment that rests on evidence from one
# that does not. We redraw the paper's Figs. 3, 4, 5 and 13.
#
# **You need** the classical model of {doc}`ideal-points`, and the issue proportions of
# {doc}`labeled-lda`.
# ```

# %% tags=["parameters"]
offline = False  # True runs on the embedded 109th Senate
rollcall = "h271-111.2010"  # offline, try "s170-109.2005"
pair = ["Doc Hastings", "Tim Johnson"]  # offline, name senators
movers = ["Charles Djou", "Ron Paul"]
named = ["Jesse Jackson", "Berry", "Kucinich", "Cao", "McCaul", "Cantor"]
folds = 6
controls = 10  # simulated Houses

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit

import yeanay as yn
from yeanay import datasets
from yeanay.book import amount, glue, holds, paper_trials, untestable, use_book_style

use_book_style()

# %% [markdown]
# ## A position for each issue
#
# Each roll call $d$ comes with **issue proportions** $\theta_d$: $K = 74$ shares that sum to one,
# read from its bill's text. Give each member $u$, besides an ideal point $x_u$, an **adjustment**
# $z_{uk}$ on each issue $k$. On roll call $d$ the member then stands at the **issue-adjusted ideal
# point** $x_u + z_u \cdot \theta_d$, and the rest is as before. This is the **adjusted model**, the
# paper's Equation 2:
#
# $$
# P(v_{ud} = \text{yea}) = \sigma\big((x_u + z_u \cdot \theta_d)\, a_d + b_d\big).
# $$
#
# Take a conservative at $x = 1$, with adjustments of $-2$ on community service and $0$ on taxation,
# and a bill with polarity $-3$ and popularity $0$. If the bill is all about tax, her log-odds are
# $-3$ and she votes yea with probability 0.05. If it is three quarters community service, she
# stands at $1 - 0.75 \times 2 = -0.5$, her log-odds are $1.5$, and the probability is 0.82.
#
# That is 74 new unknowns for each member, so the prior matters. The paper keeps standard normal
# priors on $x$, $a$ and $b$, and gives each adjustment a **Laplace** prior,
#
# $$
# p(z_{uk}) = \tfrac{\lambda}{2}\, e^{-\lambda |z_{uk}|}, \qquad \lambda = 1.
# $$
#
# Beside a normal curve it has a sharper peak and heavier tails. It expects most adjustments to be
# near zero and a few to be large. As the *penalty* $\lambda$ grows, they all shrink to zero and we
# are back at the classical model. {numref}`fig-issue-adjusted-graph` shows the whole structure.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The model as a graph, after the paper's Fig. 5. Shaded circles are observed, an arrow points to what a quantity helps to generate, and a box repeats its contents. The topics β are the issues' phrase frequencies. The left side is fitted first, and θ is then held fixed.", "name": "fig-issue-adjusted-graph"}, "image": {"alt": "A graphical model. Topics beta and issue proportions theta point to a bill's observed phrases w. Theta, the roll call's polarity and popularity, and the member's ideal point x and adjustments z all point to the observed vote v."}}
from matplotlib.patches import Circle, Rectangle

nodes = {
    "β": (0.7, 1.2, "topic"),
    "w": (2.7, 1.2, "phrase"),
    "θ": (4.3, 2.9, "issue proportions"),
    "a, b": (6.3, 2.9, "polarity, popularity"),
    "v": (6.3, 1.2, "vote"),
    "x": (8.5, 1.7, "ideal point"),
    "z": (8.5, 0.5, "adjustments"),
}
plates = {
    "issues": (0, 0.1, 1.4, 1.8),
    "phrases": (2, 0.1, 1.4, 1.8),
    "roll calls": (1.8, -0.4, 5.6, 4.3),
    "members": (5.3, -0.2, 5.1, 2.5),
}
fig, ax = plt.subplots(figsize=(7.2, 3.2))
circles = {}
for name, (x, y, meaning) in nodes.items():
    shade = "lightgrey" if name in "wv" else "white"
    circles[name] = ax.add_patch(Circle((x, y), 0.36, fc=shade, ec="black"))
    ax.text(x, y, name, ha="center", va="center", style="italic")
    dx, dy = (0.45, 0) if name in "xz" else (0, 0.55 if y > 2 else -0.55)
    ax.text(x + dx, y + dy, meaning, ha="left" if dx else "center", va="center", size=8.5)
for start, end in ["βw", "θw", "θv", ("a, b", "v"), "xv", "zv"]:
    arrow = {"arrowstyle": "-|>", "fc": "black", "patchA": circles[start], "patchB": circles[end]}
    ax.annotate("", nodes[end][:2], nodes[start][:2], arrowprops=arrow)
for name, (x, y, width, height) in plates.items():
    ax.add_patch(Rectangle((x, y), width, height, fill=False, ec="grey"))
    ax.text(x + 0.08, y + 0.08, name, color="dimgrey", size=8)
ax.set(xlim=(-0.1, 10.5), ylim=(-0.5, 4), aspect="equal")
ax.set_axis_off()
plt.show()

# %% [markdown]
# ## Fitting it
#
# To test the paper's claims we use its sample, its priors and the $\theta$ that its authors
# released. Their topics came without names, so the names here are the ones that we inferred in
# {doc}`labeled-lda`. For comparison we also code each bill's summary with our own topic model.

# %%
rc = datasets.senate_109() if offline else datasets.paper_sample(111, "house")
coder = datasets.issue_coder()
known = coder.coverage(rc.rollcalls["text"])["known_phrases"] > 0
our_theta = coder.transform(rc.rollcalls["text"][known]).reindex(known.index)

if offline:
    theta = our_theta
else:
    topic_names = datasets.authors_topic_names()["name"]
    theta = datasets.authors_issues(rc).rename(columns=topic_names)
theta.loc[rollcall].nlargest(2).round(2).to_frame("share")

# %% [markdown]
# The AmeriCorps resolution is almost all one issue. Fitting the model takes one more argument than
# before.

# %%
classical = yn.fit_ideal_points(rc, prior="paper")
adjusted = yn.fit_ideal_points(rc, theta, prior="paper")
with_ours = yn.fit_ideal_points(rc, our_theta, prior="paper")
adjusted

# %% [markdown]
# Equation 2 is short enough to check the library against. Here it is for every member and roll
# call at once.


# %%
def equation_2(x, z, a, b):
    position = (z @ adjusted.issues.T).add(x, axis=0)
    return expit(position * a + b)


x, z = adjusted.ideal_points, adjusted.adjustments
a, b = adjusted.rollcalls["polarity"], adjusted.rollcalls["popularity"]
np.allclose(equation_2(x, z, a, b), adjusted.predict(), atol=1e-4)

# %% [markdown]
# ## AmeriCorps again

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The AmeriCorps roll call under the classical model (top) and the issue-adjusted one (bottom), after the paper's Fig. 3. With adjustments the yeas and nays come apart, and Hastings and Johnson change sides.", "name": "fig-issue-adjusted-americorps"}, "image": {"alt": "Two strip plots of yeas and nays. In the top one the rows overlap around the cut line and many dots are ringed as errors. In the bottom one almost every yea is left of the line and every nay right of it."}}
fig, panels = plt.subplots(2, figsize=(7.2, 5))
for ax, fit in zip(panels, [classical, adjusted], strict=True):
    yn.plots.rollcall(fit, rollcall, label=pair, ax=ax)
plt.show()

# %% [markdown]
# Before we give a verdict, two precautions, which the rest of this part keeps.
#
# - **A second optimiser.** Our fits are at the top of the paper's objective. The paper's own
#   stochastic optimiser stops short of it, with smaller adjustments
#   ({doc}`variational-inference` shows why). We run that too, and say where the two disagree.
# - **A control.** With 74 parameters for each member, the model will find patterns in anything. So
#   we fit the classical model, draw every vote afresh from its probabilities, and analyse the
#   result. That is a **simulated House**, with the same members, bills and absences, and no issue
#   voting at all. What turns up there too is no evidence about issues.
#
# `paper_trials` fits both models in all these ways, which takes about half a minute.

# %%
trials = paper_trials(rc, theta, controls=controls)

# %% [markdown]
# {numref}`fig-issue-adjusted-americorps` counts errors on the votes that were fitted, and each
# member now has a parameter that hardly any other roll call uses. The model may simply have stored
# the answers. The test is to hide votes, refit, and predict them. `held_out_predictions` hides a
# sixth of all the votes at a time, so that each is predicted once.

# %%
models = {
    "classical": {"prior": "paper"},
    "adjusted": {"prior": "paper", "issues": theta},
    "adjusted, default": {"issues": theta},  # for a later section
}
held = yn.evaluation.held_out_predictions(rc, models, folds, n_jobs=1, progress=False)
hidden = held.log_likelihoods.xs(rollcall, level="rollcall")
hidden_errors = (hidden <= np.log(0.5)).sum()

# %% tags=["hide-input"]
marks = {"data": rc.name if offline else f"{rc.name}, the authors' topics", "illustrative": offline}
cast = rc.votes[rollcall].loc[lambda vote: vote != 0]


def errors(fit):
    """How many of the votes on the roll call get at most even odds."""
    votes = fit.rc.votes[rollcall].loc[cast.index]
    return int(((fit.predict()[rollcall] - 0.5) * votes <= 0).sum())


def americorps(classical, adjusted):
    yield amount("errors of the classical model", 31, errors(classical))
    yield amount("errors of the adjusted model", 1, errors(adjusted))


def most_errors_go(classical, adjusted):
    yield holds("over half of the errors go", errors(adjusted) < errors(classical) / 2, "")


in_controls = np.mean([[errors(fit) for fit in fits] for fits in trials.controls], axis=0)
trials.claim(
    "americorps",
    "Fig. 3",
    "Adjusting for issues cuts the errors on a vote about AmeriCorps from 31 to 1",
    americorps,
    gist=most_errors_go,
    note="The gain is memorised. When the same votes are held out, the classical model makes "
    f"{hidden_errors['classical']} errors and the adjusted model {hidden_errors['adjusted']}. "
    f"In Houses simulated with no issue voting, most errors go too: on average from {in_controls[0]:.0f} to {in_controls[1]:.0f}.",
    **marks,
)

# %% tags=["remove-cell"]
glue(n_cast=len(cast), our_errors=errors(with_ours))

# %% [markdown]
# The paper's figures come back, on the same number of votes, {glue:text}`n_cast`. (With our own
# $\theta$ the adjusted model makes {glue:text}`our_errors` errors.) But they show that the model can
# *describe* this roll call, and not that it could have predicted it. The paper does not rest its
# case there: it also tests on hidden votes, and reports a small gain, which we examine in
# {doc}`cross-validation`.
#
# ### Hastings and Johnson
#
# The paper says that Hastings is to the right of Johnson in general, and well to his left on social
# services. We take that issue to be the main one of the AmeriCorps resolution.

# %% tags=["hide-input"]
names, party = rc.members["name"], rc.members["party"]
hastings, johnson = (rc.member_id(name) for name in pair)
service = theta.loc[rollcall].idxmax()


def change_places(classical, adjusted):
    on_service = adjusted.ideal_points + adjusted.adjustments[service]
    overall, there = (p[hastings] - p[johnson] for p in (classical.ideal_points, on_service))
    yield holds(
        "how far Hastings is to the right of Johnson, overall",
        overall > 0,
        f"{overall:+.1f}",
        "positive",
    )
    yield holds("the same, on social services", there < 0, f"{there:+.1f}", "negative")


trials.claim(
    "hastings-johnson",
    "§1",
    "Doc Hastings is to the right of Timothy Johnson overall, but to his left on social services",
    change_places,
    note=f"We use the topic of the AmeriCorps resolution, which we name “{service}”. "
    f"It rests on {adjusted.issue_support[service]:.1f} contested roll calls' worth of votes.",
    **marks,
)

# %% [markdown]
# These are the roll calls that are most about that issue, with the two men's votes.

# %%
most = theta[service].nlargest(5)
table = rc.rollcalls[["title"]].join(rc.tally[["yea", "nay"]])
table = table.join(most.round(2).rename("share"), how="right")
table.join(rc.casts.loc[[hastings, johnson]].rename(names).T)

# %% [markdown]
# Apart from the two AmeriCorps resolutions, they are unanimous and say nothing about anyone. So the
# claim holds, and what it comes to is the two votes with which we began. To call Hastings liberal
# on social services is a generous reading of them. Before we read any more adjustments we need to
# ask which part of one is identified, and how much stands behind it.
#
# ## What the votes can identify
#
# Since the shares in $\theta_d$ sum to one, we can add a constant to a member's ideal point and
# take it from all 74 of their adjustments, and they will stand where they did on every roll call.
# We can also move *everyone* by $c$ on issue $k$, if each roll call's popularity gives back
# $c\, \theta_{dk}\, a_d$. Both changes, made at random, leave every probability as it was:

# %%
rng = np.random.default_rng(0)
by_member, by_issue = rng.normal(size=len(x)), rng.normal(size=z.shape[1])

other_x = x + by_member
other_z = z.sub(by_member, axis=0) + by_issue
other_b = b - a * (adjusted.issues @ by_issue)

coded = theta.dropna().index
before, after = equation_2(x, z, a, b), equation_2(other_x, other_z, a, other_b)
np.allclose(before[coded], after[coded], atol=1e-4)

# %% [markdown]
# Only the priors choose between these accounts. So the votes cannot say that a member is to the
# right on every issue, nor that the whole House is to the left on health. They can say that a
# member is further right on health *than they usually are, compared with other members*.
#
# That quantity is the **centred adjustment**. Let $\bar\theta$ be the issue proportions of the
# average roll call, weighting each by the size of its losing side, and call $x_u + z_u \cdot
# \bar\theta$ the member's **usual position**. Measure each adjustment from there, and then subtract
# the issue's mean over the $U$ members:
#
# $$
# z'_{uk} = z_{uk} - z_u \cdot \bar\theta, \qquad
# \tilde z_{uk} = z'_{uk} - \frac{1}{U} \sum_{u'} z'_{u'k}.
# $$
#
# Both of the changes above cancel out of $\tilde z$. It is `fit.centred_adjustments`, and it is
# what our figures and intervals show.
#
# ## How much stands behind each issue
#
# Next, count the evidence. Adding up $\theta$ over the contested roll calls
# (those with at least 2.5% on the losing side) gives each issue's **support**, `fit.issue_support`:
# how many contested roll calls' worth of it there were.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The support of each of the authors' 74 issues in the 111th House. The tallest bar is procedural. It and the issues discussed in this chapter are in black, and the dashed line marks two contested roll calls.", "name": "fig-issue-adjusted-support"}, "image": {"alt": "A bar chart that falls steeply from about 45 contested roll calls for House rules and procedure to a long tail near zero. Nearly half of the bars are below the dashed line at two."}}
support = adjusted.issue_support.sort_values(ascending=False)
finance, sessions = "Finance and financial sector", "Congressional sessions"
shown = support.index.isin([support.index[0], "Taxation", "Health", finance, sessions, service])
place = np.arange(1, len(support) + 1)
fig, ax = plt.subplots(figsize=(7.2, 3.4))
ax.bar(place, support, color=np.where(shown, "black", "silver"))
ax.axhline(2, color="black", ls="--", lw=0.7)
heights = np.linspace(0.95, 0.2, shown.sum()) * support.max()
for issue, at, height in zip(support.index[shown], place[shown], heights, strict=True):
    line = {"arrowstyle": "-", "lw": 0.5, "relpos": (0, 0.5)}
    ax.annotate(issue, (at, support[issue]), (at + 3, height), arrowprops=line, size=8.5)
ax.set(xlabel="Issues, from best to worst supported", ylabel="Contested roll calls", xlim=(0, 75))
plt.show()

# %% tags=["remove-cell"]
intervals = adjusted.adjustment_intervals
clear = (intervals["lower"] > 0) | (intervals["upper"] < 0)
glue(thin=(support < 2).sum())
glue(".0f", n_contested=support.sum())
glue(".1f", service_support=support[service])
glue(",d", n_clear=clear.sum(), n_adjustments=len(clear))

# %% [markdown]
# The sample has {glue:text}`n_contested` contested roll calls to share among 74 issues, and
# {glue:text}`thin` issues get fewer than two. Hastings and Johnson's issue has
# {glue:text}`service_support`.
#
# Where there is no evidence the posterior is the prior: an adjustment
# near zero, with a wide interval. That means "unknown", not "typical". Of all
# {glue:text}`n_adjustments` adjustments, {glue:text}`n_clear` have a 95% interval that excludes
# zero.
#
# ## Taxation and health
#
# The paper's Fig. 4 shows the House rearranging itself on two of the better-supported issues. It
# points to Charles Djou, a Republican from Hawaii, as being like the Republicans on taxation and
# like the Democrats on health; and to Ron Paul, as less extreme on taxation and further right on
# health. We judge both men alike: does the centred adjustment point the way that the paper says?

# %% tags=["hide-input"] mystnb={"figure": {"caption": "From usual positions to positions on taxation and on health, after the paper's Fig. 4. Each line is a member. A named member's number marks both ends of their line, and the other lines are darker the more they depart from the trend.", "name": "fig-issue-adjusted-shifts"}, "image": {"alt": "Two parallel plots. Most lines are nearly vertical. On taxation Ron Paul's line slants to the left and Charles Djou's to the right. On health Paul's slants to the right and Djou's slightly to the left."}}
fig, panels = plt.subplots(2, figsize=(7.2, 7))
for ax, issue in zip(panels, ["Taxation", "Health"], strict=True):
    yn.plots.issue_shift(adjusted, issue, label=movers + named, ax=ax)
plt.show()

# %% tags=["hide-input"]
djou, paul = (rc.member_id(name) for name in movers)
said = {(djou, "Taxation"): "right", (djou, "Health"): "left"}
said |= {(paul, "Taxation"): "left", (paul, "Health"): "right"}


def shifts(classical, adjusted):
    for (who, issue), side in said.items():
        shift = adjusted.centred_adjustments.loc[who, issue]
        what = f"{names[who]}'s shift on {issue.lower()}"
        yield holds(what, (shift > 0) == (side == "right"), f"{shift:+.1f}", f"to the {side}")


on_health = x + z["Health"]
nearer = (on_health.groupby(party).mean()[["D", "R"]] - on_health[djou]).abs().idxmin()
trials.claim(
    "issue-shifts",
    "Fig. 4",
    "Charles Djou moves right on taxation and left on health, and Ron Paul does the opposite",
    shifts,
    note=f"Each is a centred adjustment; the 95% interval leaves out zero for only {clear[list(said)].sum()} of the 4. "
    f"On health Djou ends nearer the average {'Democrat' if nearer == 'D' else 'Republican'}. "
    "Three of the authors' topics concern health, and we use the one that best matches that label.",
    **marks,
)

# %% [markdown]
# How firm are these four shifts? Here they are with their intervals, and again with our own
# $\theta$ in place of the authors'. The votes and the priors are the same.


# %%
def four_shifts(fit):
    rows = pd.MultiIndex.from_product([[djou, paul], ["Taxation", "Health"]])
    table = fit.adjustment_intervals.loc[rows, ["adjustment", "lower", "upper"]]
    return table.rename(names).round(1)


fits = {"authors' θ": adjusted, "our θ": with_ours}
pd.concat({name: four_shifts(fit) for name, fit in fits.items()}, axis=1)

# %% [markdown]
# With the authors' $\theta$ all four point the way that the paper says, but only Paul's interval
# on health excludes zero. Djou sat for seven months, and his votes say little about any one issue.
#
# With our $\theta$, read from summaries and not full texts, all four intervals include zero. An
# interval allows for the luck of the votes, and not for doubt about what the bills were about.
#
# ## Finance and congressional sessions
#
# The paper's Fig. 13 sets a matter of policy beside a matter of procedure. The bills on finance
# include the regulation of Wall Street and of credit cards. Those on "congressional sessions" are
# resolutions to adjourn, which decide only when the House goes home.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Positions on finance and on congressional sessions, the two issues of the paper's Fig. 13. A named member's number marks both ends of their line.", "name": "fig-issue-adjusted-sessions"}, "image": {"alt": "Two parallel plots. On finance the named members move by one unit at most. On congressional sessions many lines cross, and several of the most conservative Republicans, Ron Paul among them, move far to the left."}}
fig, panels = plt.subplots(2, figsize=(7.2, 7))
for ax, issue in zip(panels, [finance, sessions], strict=True):
    yn.plots.issue_shift(adjusted, issue, label=movers + named, ax=ax)
plt.show()

# %% tags=["hide-input"]
untestable(
    "finance-sessions",
    "Fig. 13",
    "Members shift on finance, and on when Congress should adjourn, as the paper draws them",
    reason="We redraw the figure, but our copy of the paper ends before it, so we have no "
    "published positions to compare.",
)

# %% tags=["remove-cell"]
adjourn = rc.votes.loc[:, theta[sessions] > 0.5]
adjourn = adjourn.loc[:, adjourn[party == "R"].sum() < 0]
others = adjourn[party == "R"].drop(paul, errors="ignore").stack()
by_issue = clear.groupby("issue").sum()
glue(finance_clear=by_issue[finance], sessions_clear=by_issue[sessions])
glue(paul_adjourn=(adjourn.loc[paul] == 1).sum(), paul_cast=(adjourn.loc[paul] != 0).sum())
glue(".0%", others_adjourn=(others[others != 0] == 1).mean())

# %% [markdown]
# It is procedure that moves people. On finance, the number of members whose interval excludes zero
# is {glue:text}`finance_clear`; on congressional sessions it is {glue:text}`sessions_clear`.
#
# Paul's long slide to the left has a plain cause. On the adjournments that most Republicans
# opposed, he voted yea {glue:text}`paul_adjourn` times out of {glue:text}`paul_cast`, while the
# rest of his party did so {glue:text}`others_adjourn` of the time. That does not make him a liberal
# about the calendar. "Left" on an issue means only *voting as the left does* on it.
# {doc}`issue-voting` takes up procedural votes in earnest.
#
# ## What the default changes
#
# With $\lambda = 1$ the prior expects every member to stray by about one unit on every issue, on a
# line where the parties' means are {glue:text}`party_gap` apart. The library's default, the learned
# prior, estimates the penalty from the votes, with a factor for each member and each issue, so that
# a loyalist is held tightly and a maverick loosely. These are the members whom it holds most
# loosely.

# %%
learned = yn.fit_ideal_points(rc, theta)
penalty = learned.penalties.mean(axis=1).rename("mean λ")
rc.members[["name", "party"]].join(penalty).nsmallest(5, "mean λ").round(1)

# %% [markdown]
# Here is the AmeriCorps test once more.

# %%
seen_errors = [errors(fit) for fit in (classical, adjusted, learned)]
pd.DataFrame({"vote seen": seen_errors, "vote hidden": hidden_errors})

# %% tags=["remove-cell"]
glue(".1f", median_penalty=penalty.median(), paper_penalty=x.std())
glue(".1f", party_gap=x[party == "R"].mean() - x[party == "D"].mean())

# %% [markdown]
# The default stores far fewer answers, so it looks worse on the votes that it has seen, and it does
# little worse on the hidden ones. Its typical penalty is {glue:text}`median_penalty`, where the
# paper's comes to {glue:text}`paper_penalty` on the same scale. One roll call cannot rank the two
# priors; {doc}`../beyond/better-predictions` compares them on whole chambers.
#
# Below you can explore the fit that this chapter's figures and tables show, with the paper's priors
# and the authors' topics. Pick an issue to watch the House move, or search for a member to see
# their adjustments. The explorer flags any issue with a support under five.

# %%
yn.plots.explore_issues(adjusted, [sessions, *support.index], member=paul)

# %% [markdown]
# ## What adjustments cannot tell you
#
# - **That the issue is the reason.** Bills on one subject also share sponsors, dates and
#   procedures. An adjustment collects whatever sets a member apart on those roll calls.
# - **That the name is right.** An issue is a column of $\theta$, and another topic model draws it
#   differently. Read the roll calls behind it.
# - **A second axis within an issue.** Members move along the one line. If a health bill divides the
#   House in one way and the next health bill in another, one adjustment cannot fit both.
# - **Which adjustments are real.** We looked at members whom the paper chose. A search through
#   thousands needs a guard against luck, which {doc}`issue-voting` supplies, and
#   {doc}`../beyond/uncertainty` checks the intervals themselves.
#
# ## Key ideas
#
# - The model moves each member by $z_u \cdot \theta_d$, so that their order can change with a
#   bill's subject.
# - The votes identify only centred adjustments: a member's shift from their usual position,
#   relative to other members.
# - An adjustment is as good as the contested roll calls behind it, and many issues have almost
#   none.
# - A model with this many parameters can store the votes that it has seen. Judge it on hidden ones,
#   as {doc}`cross-validation` does for twelve chambers.
#
# First, {doc}`variational-inference` explains how so many unknowns are fitted in a second or two.
#
# ## Exercises

# %% [markdown]
# ```{exercise}
# :label: ex-issue-adjusted-1
# A legislature has two issues, and $\bar\theta = (\tfrac12, \tfrac12)$. Ann has $x = 0$ and
# $z = (1, 1)$. Bob has $x = 1$ and $z = (0, 0)$. Cy has $x = 1$ and $z = (3, -3)$. Can any roll
# call tell Ann from Bob? Work out all three members' centred adjustments by hand.
# ```

# %% [markdown]
# ```{solution-start} ex-issue-adjusted-1
# :class: dropdown
# ```
# No: both stand at 1 on every roll call. Measured from their usual positions, Ann and Bob have
# adjustments $(0, 0)$ and Cy has $(3, -3)$. The issues' means are $(1, -1)$, which leaves $(-1, 1)$
# for Ann and Bob alike and $(2, -2)$ for Cy.

# %%
small = pd.DataFrame([[1, 1], [0, 0], [3, -3]], ["Ann", "Bob", "Cy"])
from_usual = small.sub(small @ [0.5, 0.5], axis=0)
from_usual - from_usual.mean()

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-issue-adjusted-2
# Refit with `penalty=` 0.3, 1, 3 and 30. What happens to the average size of an adjustment, to the
# errors on the AmeriCorps vote, and to the accuracy on all votes? Could you choose $\lambda$ from
# this table?
# ```

# %% [markdown]
# ```{solution-start} ex-issue-adjusted-2
# :class: dropdown
# ```

# %%
rows = {}
for rate in (0.3, 1, 3, 30):
    fit = yn.fit_ideal_points(rc, theta, prior="paper", penalty=rate)
    rows[rate] = {
        "mean |z|": fit.adjustments.abs().stack().mean(),
        "errors": errors(fit),
        "accuracy": fit.summary().loc["training accuracy"].item(),
    }
pd.DataFrame.from_dict(rows, orient="index").round(2)

# %% [markdown]
# A large penalty gives back the classical model and its errors. A smaller one frees the
# adjustments, and accuracy on the fitted votes keeps rising, which is why it cannot choose
# $\lambda$. The AmeriCorps errors go all at once, between 3 and 1: that is where storing a
# member's vote in an adjustment starts to cost less than getting it wrong.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-issue-adjusted-3
# Paul's shift on taxation depends on whose $\theta$ we use. Find the roll calls on which he voted
# with most Democrats against most Republicans, and compare the two codings' taxation shares.
# ```

# %% [markdown]
# ```{solution-start} ex-issue-adjusted-3
# :class: dropdown
# ```

# %%
stance = np.sign(rc.votes.groupby(party).sum())
opposed = stance.loc["D"] * stance.loc["R"] < 0
crossed = opposed & (rc.votes.loc[paul] == stance.loc["D"])
codings = pd.concat({"authors": theta, "ours": our_theta}, axis=1)
shares = codings.xs("Taxation", axis=1, level=1)
top = shares[crossed].nlargest(3, "authors").round(2)
rc.rollcalls[["title"]].join(top, how="right")

# %% [markdown]
# In the authors' coding just one of these roll calls is a tax bill, and it is almost wholly so. Our
# coding gives most of that bill to other issues. When an issue has only a handful of contested
# roll calls, the coding of one bill can make or unmake a striking result.
#
# ```{solution-end}
# ```
