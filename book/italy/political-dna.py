# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Political DNA
#
# Ignazio Marino sat in the Italian Senate for the centre-left Democratic Party, and for no other.
# Yet when {cite:t}`longo2019dna` broke each senator's voting record into shares of seven parties,
# his largest share went to the Northern League, on the far side of the chamber. Had they found a
# secret sympathiser?
#
# We will build their method, get the same answer for Marino, and find out why.
#
# ```{admonition} In this chapter
# **You will learn** how principal components and Bayes' rule turn votes into affinities to many
# parties; how sparse components name the roll calls that matter; what goes wrong when a missing
# vote is coded as 0; and how to score a member with a model that was not told their party.
#
# **You need** the matrix of {doc}`../congress/roll-calls`, Bayes' rule and the multivariate
# normal density.
# ```
#
# ```{admonition} The data are not the paper's
# :class: warning
# The paper uses 155 Senate roll calls of 2013–2018 that OpenPolis, which monitors the parliament,
# classed as key votes. That list is not available to us. We use **seven real Senate roll calls** of
# spring 2013, which illustrate the paper's cases and cannot replicate them, and the final and
# confidence votes of the **Camera**, the other chamber of the same legislature, whose members are
# called deputies. `chamber = "senato"` runs the chapter on the Senate's official dump instead. Our
# reader of that dump has been tested on the seven roll calls, and has never been run on the full
# file; the text describes the Camera.
# ```

# %% tags=["parameters"]
chamber = "camera"  # or "senato"
offline = False  # True runs on a simulated legislature
puzzle = "Ignazio Marino"  # offline, try "Member 011"
folds = 5
draws = 100

# %%
import textwrap
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.patches import Ellipse
from scipy.special import softmax
from scipy.stats import multivariate_normal

import yeanay as yn
from yeanay import datasets
from yeanay.book import claim, glue, holds, share, untestable

yn.plots.use_style()

# %% [markdown]
# ## Seven parties, seven roll calls
#
# A line from left to right serves a chamber of two parties. Italy's XVII legislature had a
# government that spanned left and right, and oppositions on both flanks and on neither. The paper
# sorts its parliamentary groups into seven parties, and labels each member by the *last* group
# that they sat in.
#
# | party | who they were |
# |---|---|
# | PD | the Democratic Party: centre-left, the largest, and in all three governments |
# | LeU | Free and Equal: a group that left PD to the left in February 2017 |
# | PdL | Berlusconi's People of Freedom, later Forza Italia: in government until November 2013 |
# | NCD | the New Centre-Right: those who left PdL that month, to stay in government |
# | Lega | the Northern League: in opposition, on the right |
# | M5S | the Five Star Movement: in opposition, and allied with nobody |
# | Other | all smaller groups, and the Mixed group of members who belong to none |
#
# The paper codes a yea as 1, a nay as −1, and anything else as 0. Here is each party's average on
# our seven roll calls, with Marino's own record below.

# %%
if offline:
    seven = datasets.simulate_parties(rollcalls=7).select(min_votes=1)
else:
    seven = datasets.senato_17_spring_2013().select(min_votes=1)  # one senator only presided
party, marino = seven.members["party"], seven.member_id(puzzle)
averages = seven.votes.groupby(party).mean().round(1)
pd.concat([averages, seven.votes.loc[[marino]].set_axis([puzzle])])

# %% [markdown]
# ## The method, by hand
#
# **Step 1: standardise.** Subtract each roll call's mean and divide by its standard deviation, so
# that every roll call has the same say. Call the result $X$. (The paper scales each column to unit
# length, which differs by one constant and changes nothing below.)
#
# **Step 2: project.** The first **principal component** is the unit vector $v_1$ that maximises the
# variance of $Xv_1$. The second does the same at right angles to the first, and so on. The entries
# of a component are its **loadings**, one for each roll call. Finding the components is principal
# component analysis, or **PCA**. Keeping $k$ components as the columns of $V$ gives member $i$ a
# vector of $k$ **scores**, $t_i = V^\top x_i$. We rescale the scores to an average variance of 1.

# %%
X = (seven.votes - seven.votes.mean()) / seven.votes.std()
V = np.linalg.svd(X, full_matrices=False).Vh[:2].T
scores = X @ (V * np.sign(V.sum(axis=0)))  # a component's sign is arbitrary: fix it
scores /= np.sqrt(scores.var(ddof=0).mean())

# %% [markdown]
# **Step 3: give each party a Gaussian**, with the mean $\mu_g$ and covariance $\Sigma_g$ of its
# members' scores. A party that always votes as one has no spread, and a party of $k$ members or
# fewer has none in some direction. Either way $\Sigma_g$ cannot be inverted. The paper hopes that
# a small $k$ avoids this. We make sure, with a **shrinkage** $s$ that pulls each covariance towards
# a sphere:
#
# $$
# \tilde\Sigma_g = (1 - s)\,\Sigma_g + s\,I .
# $$ (eq-dna-shrinkage)
#
# Wherever we follow the paper, $s$ is a token 0.01.
#
# **Step 4: apply Bayes' rule.** With $\alpha_g$ the party's share of the members, member $i$'s
# **affinity** to party $g$ is the probability of belonging to it, given the scores:
#
# $$
# \pi_{ig} = \frac{\alpha_g\, \mathcal N(t_i \mid \mu_g, \tilde\Sigma_g)}
#                 {\sum_h \alpha_h\, \mathcal N(t_i \mid \mu_h, \tilde\Sigma_h)} .
# $$ (eq-dna-affinity)
#
# A member's affinities sum to one, and together they are that member's **Political DNA**.
# Densities far from a party underflow to zero, so we add logarithms and exponentiate last.

# %%
gaussians = {
    name: multivariate_normal(own.mean(), 0.99 * own.cov() + 0.01 * np.eye(2))
    for name, own in scores.groupby(party)
}
log_joint = [np.log((party == g).mean()) + gaussians[g].logpdf(scores) for g in gaussians]
by_hand = pd.DataFrame(softmax(log_joint, axis=0).T, scores.index, list(gaussians))
by_hand.loc[[marino]].set_axis([puzzle]).round(2)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The senators' two scores on seven roll calls. A dot's area counts the senators of one party who voted identically, and each ellipse lies two standard deviations from a party's mean. Marino is far from PD, and inside Lega's small ellipse.", "name": "fig-dna-scores"}, "image": {"alt": "Scatter plot of two scores with an ellipse for each of seven parties. PD is at one side, M5S at the other, and Marino lies inside the ellipse of Lega."}}
fig, ax = plt.subplots(figsize=(7.2, 4.4))
for name, colour in yn.plots.party_colours(party).items():
    dots = scores[party == name].round(6).value_counts().reset_index()
    ax.scatter(dots[0], dots[1], 12 * dots["count"], colour, alpha=0.6, lw=0)
    variances, turn = np.linalg.eigh(gaussians[name].cov)
    angle = np.degrees(np.arctan2(turn[1, 0], turn[0, 0]))
    outline = Ellipse(
        gaussians[name].mean, *4 * np.sqrt(variances), angle=angle, fc="none", ec=colour
    )
    ax.add_patch(outline)
    ax.plot([], [], "o-", color=colour, label=name)
ax.set(xlabel="First score", ylabel="Second score")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
line = {"arrowstyle": "-", "lw": 0.7}
ax.annotate(puzzle, scores.loc[marino], (-110, -60), textcoords="offset points", arrowprops=line)
plt.show()

# %% [markdown]
# (claim-dna-marino)=
# Statisticians know steps 3 and 4 as quadratic discriminant analysis. `fit_dna` does all four, and
# agrees with our lines above; the package's tests check it against scikit-learn's as well.

# %%
paper = {"absences": "zero", "shrinkage": 0.01}
small = yn.fit_dna(seven, components=2, **paper)
np.allclose(small.affinity[by_hand.columns], by_hand)

# %% tags=["hide-input"]
ranked = small.affinity.loc[marino].sort_values(ascending=False)
claim(
    "dna-marino",
    "Fig. 6",
    "Ignazio Marino, of PD, has a DNA that is mostly Lega",
    holds(
        "his largest affinity is to Lega",
        ranked.index[0] == "Lega",
        f"{ranked.index[0]} {ranked.iloc[0]:.2f}",
    ),
    data=seven.name,
    illustrative=True,
    note="The result comes from coding the votes that he did not cast as 0.",
)

# %% [markdown]
# Seven roll calls give the paper's strange result. Keep it in mind while we try the method on a
# whole term.
#
# (claim-dna-sample)=
# ## A whole legislature
#
# The nearest thing that we have to the key votes is every open roll call that passed a bill (a
# *final* vote) or on which the government staked its life (a *confidence* vote). As in the paper,
# secret ballots go, and so do members who never voted.

# %%
if offline:
    term = datasets.simulate_parties(members=100, rollcalls=100)
else:
    term = datasets.camera_17() if chamber == "camera" else datasets.senato_17(strict=False)
rc = term.select(rollcalls=term.rollcalls["category"].isin(["final", "confidence"]), min_votes=1)
rc

# %% tags=["hide-input"]
untestable(
    "dna-sample",
    "§2.1",
    "The Senate's key votes form a matrix of 335 senators and 155 roll calls",
    reason="OpenPolis's list of key votes is not available to us. The paper's other claims are tried on the Camera, or illustrated on seven Senate roll calls.",
)

# %% [markdown]
# ### Components that name their roll calls
#
# A principal component loads on every roll call, so it is hard to say what it is about. A **sparse
# component** may use at most $p$ of them:
#
# $$
# v_1 = \arg\max_v \|Xv\|^2 \quad\text{subject to}\quad \|v\| = 1, \;\; v \text{ has at most } p \text{ non-zeros}.
# $$ (eq-dna-sparse)
#
# There are too many sets of $p$ roll calls to try. The **truncated power method** climbs instead:
# multiply $v$ by $X^\top X$, keep the $p$ entries of largest size, rescale, and repeat. The package
# climbs from several starts, and swaps single roll calls in and out at the top; on small matrices,
# its tests find that this matches exhaustive search. It then **deflates**, removing that direction
# from $X$, and seeks the next component in what is left. (`refine=True` goes on to adjust the
# components to each other, which keeps more variance. We follow the paper, and do not.)
#
# (claim-dna-table-1)=
# The paper's Table 1 lists the ten roll calls of its first component at $p = 10$. Six are
# confidence votes or budgets. Here is ours, with the Camera's own descriptions.

# %%
first = yn.fit_dna(rc, components=10, sparsity=10, **paper).loadings[1]
chosen = rc.rollcalls.loc[first.index[first != 0], ["date", "category", "title"]]

# %% tags=["hide-input"]
shown = chosen.assign(
    title=[textwrap.shorten(title, 110, placeholder=" …") for title in chosen["title"]]
)
pd.set_option("display.max_colwidth", 120)
shown.set_index("date")

# %% tags=["hide-input"]
weighty = (chosen["category"] == "confidence") | chosen["title"].str.contains(
    "bilancio|stabilità", case=False
)
claim(
    "dna-table-1",
    "Table 1",
    "The first sparse component picks confidence and budget votes",
    holds(
        "most of its ten are such votes", weighty.mean() > 0.5, f"{weighty.sum()} of {len(chosen)}"
    ),
    data=rc.name,
)

# %% tags=["remove-cell"]
glue(".0%", confidence_share=(rc.rollcalls["category"] == "confidence").mean())
glue("d", confidence_chosen=(chosen["category"] == "confidence").sum())

# %% [markdown]
# Confidence votes are {glue:text}`confidence_share` of the sample, and
# {glue:text}`confidence_chosen` of these ten. Nobody told the method which they were. It picks
# them because they are so alike: each divides the chamber into government and opposition. That
# is also the limit of the list. It shows the most repeated division, which need not be the most
# important.
#
# ### The political map
#
# To see seven affinities at once, put the parties at the corners $a_g$ of a regular polygon and
# member $i$ at $\sum_g \pi_{ig} a_g$. A member at a corner is unmistakable; one between two corners
# could belong to either. The paper orders the corners by hand. We cluster the parties' average
# votes, so that neighbours vote alike, except at the bottom, where the two ends of the order meet.

# %%
fits = {
    (k, p): yn.fit_dna(rc, components=k, sparsity=p, **paper)
    for p in (2, 10, 50, None)
    for k in (2, 10)
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The paper's Fig. 3 (left, two components) and Fig. 4 (right, ten), on the Camera. E-Var is the share of the variance that the components keep. Colour and shape give each deputy's last party. With two components, only M5S and PD come near their corners; with ten, most deputies move to their own. The first map looks empty because four roll calls allow few distinct records.", "name": "fig-dna-maps"}, "image": {"alt": "Eight heptagonal maps, for two and ten components and four levels of sparsity. In the left column deputies lie on an arch from M5S to PD; in the right they gather at the corners, with a trail leading to PD."}}
fig, panels = plt.subplots(4, 2, figsize=(7.2, 12))
for ((k, p), dna), ax in zip(fits.items(), panels.flat, strict=True):
    yn.plots.political_map(dna, ax=ax)
    ax.set_title(
        f"k = {k}, {f'p = {p}' if p else 'PCA'}: E-Var {dna.explained_variance:.0%}", loc="center"
    )
plt.show()

# %% [markdown]
# (claim-dna-explained-variance)=
# Each title gives the expressed variance, **E-Var**: the share of the variance of $X$ that the
# components keep. Sparse components need not be at right angles, so adding their variances could
# count some twice. We project $X$ on the space that they span, and measure that. The paper reports
# about 30% for $k = 2$ and 50 of its 155 roll calls; we allow the same share of ours.

# %% tags=["hide-input"]
kept = pd.Series(
    {(k, p or np.inf): dna.explained_variance for (k, p), dna in fits.items()}
).unstack()
same_share = round(rc.shape[1] * 50 / 155)
claim(
    "dna-explained-variance",
    "§4.1, §4.2",
    "E-Var rises with k and p, and is about 30% at k = 2 with a third of the roll calls",
    holds(
        "it rises with k, at each p",
        (kept.loc[10] > kept.loc[2]).all(),
        f"by {(kept.loc[10] - kept.loc[2]).min():.1%} or more",
    ),
    holds(
        "it rises with p, at each k",
        (np.diff(kept) > 0).all(),
        f"by {np.diff(kept).min():.1%} or more",
    ),
    share(
        f"E-Var at k = 2, p = {same_share}",
        0.30,
        yn.fit_dna(rc, sparsity=same_share, **paper).explained_variance,
        ".0%",
    ),
    data=rc.name,
    note="The level belongs to the sample: this is another chamber, and another choice of roll calls.",
)

# %% [markdown]
# (claim-dna-large-k)=
# The paper reads its maps by eye. We can put a number on how far a party spreads: its members'
# average affinity to it, which is 1 if they all sit in its corner.

# %%
own = {key: dna.members.groupby("party")["own"].mean() for key, dna in fits.items()}
pd.DataFrame({f"k = {k}, p = {p or 'all'}": row for (k, p), row in own.items()}).T.round(2)

# %% tags=["hide-input"]
pull = {p: [fits[k, p].members["own"].mean() for k in (2, 10)] for p in (2, 10, 50, None)}
claim(
    "dna-large-k",
    "Figs. 3, 4",
    "More components pull members towards their own party",
    *(
        holds(
            f"own affinity rises from k = 2 to 10, p = {p or 'all'}",
            high > low,
            f"{low:.2f} to {high:.2f}",
        )
        for p, (low, high) in pull.items()
    ),
    data=rc.name,
)

# %% [markdown]
# (claim-dna-m5s-compact)=
# (claim-dna-leu-pd)=
# The paper draws four conclusions about the parties. One carries over whole: M5S keeps near its
# corner whatever the settings. Another does by half: with few components, LeU is taken for the PD
# that it came from.

# %% tags=["hide-input"]
places = {p: own[2, p].rank(ascending=False)["M5S"] for p in pull}
claim(
    "dna-m5s-compact",
    "§4.1",
    "M5S is among the most compact parties, even with few components and roll calls",
    *(
        holds(
            f"first or second in own affinity at k = 2, p = {p or 'all'}",
            place <= 2,
            f"place {place:.0f}, {own[2, p]['M5S']:.2f}",
        )
        for p, place in places.items()
    ),
    data=rc.name,
)

# %% tags=["hide-input"]
leaning = fits[2, None].affinity.groupby(rc.members["party"]).mean()
next_best = {name: leaning.loc[name].drop(name).nlargest(1) for name in ("LeU", "PD")}
claim(
    "dna-leu-pd",
    "§4.1",
    "With few components, LeU and PD shift towards each other",
    *(
        holds(
            f"{a} leans most to {b} at k = 2",
            next_best[a].index[0] == b,
            f"{next_best[a].index[0]} {next_best[a].iloc[0]:.2f}",
        )
        for a, b in [("LeU", "PD"), ("PD", "LeU")]
    ),
    data=rc.name,
    note="Half of it holds: LeU shifts far towards PD. PD barely moves, and leans more to Other, which is much larger than LeU and holds the government's small allies.",
)

# %% [markdown]
# (claim-dna-other-spreads)=
# (claim-dna-pd-mixed)=
# Of the last two, one depends on $k$, and the other is not true of the Camera.

# %% tags=["hide-input"]
claim(
    "dna-other-spreads",
    "§4.1",
    "Other is the first party to spread out",
    *(
        holds(
            f"it has the lowest own affinity at k = {k}",
            own[k, None].idxmin() == "Other",
            f"Other {own[k, None]['Other']:.2f}; lowest {own[k, None].idxmin()} {own[k, None].min():.2f}",
        )
        for k in (10, 2)
    ),
    data=rc.name,
    note="Other does go first: it is the most spread out with ten components. With two, LeU, NCD and Lega dissolve into their larger neighbours, and spread further still.",
)

# %% tags=["hide-input"]
named = own[10, None].drop("Other")
claim(
    "dna-pd-mixed",
    "§4.1",
    "PD is the most mixed party: it shifts towards others even with many components",
    holds(
        "lowest own affinity at k = 10, Other aside",
        named.idxmin() == "PD",
        f"PD {named['PD']:.2f}; lowest {named.idxmin()} {named.min():.2f}",
    ),
    data=rc.name,
    note="In the Camera PD is among the most compact. Its size helps it, since the prior favours a large party.",
)

# %% [markdown]
# ## What a zero hides
#
# Back to Marino. He cast one of our seven votes, the unanimous one, and on 22 May 2013 he left the
# Senate. His row is a 1 and six zeros, and Lega, which abstained on two of the seven, is the party
# for which zeros are normal. The method has mistaken being gone for abstaining. He was gone for
# nearly all of the paper's five years as well, which is the likely cause of its result.
#
# The cure is to separate *doing nothing* from *not being seen*. `absences` offers three codings.
#
# | `absences` | abstained | absent | excused: on mission, or presiding | no record, or not in office |
# |---|---|---|---|---|
# | `"zero"`, the paper's | 0 | 0 | 0 | 0 |
# | `"recorded"`, the default | 0 | 0 | unobserved | unobserved |
# | `"missing"` | 0 | unobserved | unobserved | unobserved |
#
# The default keeps plain absence as evidence, because Italian oppositions walk out on purpose.
#
# An unobserved cell leaves a member's scores uncertain. To say how uncertain, the package fits a
# factor model (probabilistic PCA, with a noise variance for each roll call) to the observed cells.
# That yields an estimate $\hat t_i$ of the scores, with an error covariance $S_i$ which grows as
# votes go unseen. The error then widens every party's Gaussian for that member:
#
# $$
# \pi_{ig} \propto \alpha_g\, \mathcal N(\hat t_i \mid \mu_g, \tilde\Sigma_g + S_i).
# $$ (eq-dna-uncertain)
#
# With every cell observed, $S_i = 0$ and this is {eq}`eq-dna-affinity`. With none, $S_i$ swamps the
# differences between the parties, and the DNA is just their sizes. Members also count less towards
# their party's mean and covariance, the less is known of their scores.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Marino under the three codings, on seven Senate roll calls. Once his gaps are unobserved, his DNA is the parties' shares of the chamber: the right answer for a man of whom we know nothing. The last two panels agree, because this source records no absences.", "name": "fig-dna-marino"}, "image": {"alt": "Three bar charts of Marino's affinities. With the paper's coding nearly all goes to Lega. With the other two it is spread over the parties by size, and PD is the largest."}}
codings = ["zero", "recorded", "missing"]
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.6), sharey=True)
for absences, ax in zip(codings, panels, strict=True):
    dna = yn.fit_dna(seven, absences=absences, shrinkage=0.01, order=small.corners.index)
    yn.plots.member_dna(dna, marino, ax=ax).set_title(f'absences="{absences}"')
plt.show()

# %% [markdown]
# ## Scoring without peeking
#
# One senator does not show that a coding is better. We need a score, and the paper has a second
# weak point here: each member helps to shape the Gaussian that they are then compared with. A
# small party with a flexible Gaussian will always recognise its own.
#
# A **leave-one-out** affinity takes the member out of their party's size, mean and covariance
# first. Their votes still help to set the components, but that step sees no parties. The **log
# score** is the average logarithm of the leave-one-out affinity to one's own party. Zero is
# perfect, and confident mistakes cost dearly.

# %%
rows = {f"k = {k}": fits[k, None] for k in (2, 10)}
pd.DataFrame(
    {
        "with the member": {k: np.log(dna.members["own"]).mean() for k, dna in rows.items()},
        "leaving the member out": {k: dna.log_score for k, dna in rows.items()},
        "party sizes alone": {k: dna.baseline for k, dna in rows.items()},
    }
).round(2)

# %% [markdown]
# Ten components look better than two until the member is left out. Then they are worse, and lose
# most of their lead over guessing from the parties' sizes. Part of the pull towards the corners in
# {numref}`fig-dna-maps` is overfitting, and the token shrinkage is too weak to stop it.
#
# ### Choosing k, p and the shrinkage
#
# The same score can choose the settings. `tune_dna` tries every combination; here are the best
# three, with the default coding. Sparsity buys a readable list of roll calls, and costs some
# accuracy.

# %%
grid = {"components": [2, 3, 5, 10, 20], "sparsity": [10, 50, None]}
tried = yn.tune_dna(rc, **grid)
tried.head(3).round(2)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Leave-one-out log score on the Camera; higher is better. Left: each k and p at its best shrinkage. Right: without sparsity, the more components, the more shrinkage they need.", "name": "fig-dna-tuning"}, "image": {"alt": "Two line charts. Log score is best with ten components and no sparsity. Against shrinkage, the line for two components is nearly flat, while those for ten and twenty climb steeply."}}
fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.2), sharey=True)
labelled = tried.assign(p=[f"p = {p}" if p else "no sparsity" for p in tried["sparsity"]])
for (p, table), marker in zip(labelled.groupby("p"), "os^", strict=True):
    left.plot(table.groupby("components")["log_score"].max(), marker=marker, label=p)
for k, colour in {2: "0.7", 10: "0.4", 20: "0"}.items():
    table = labelled.query("p == 'no sparsity' and components == @k").sort_values("shrinkage")
    right.plot(table["shrinkage"], table["log_score"], marker=".", color=colour, label=f"k = {k}")
for ax in left, right:
    ax.axhline(floor := fits[2, None].baseline, color="0.5", lw=0.8, ls=":")
    ax.set_xscale("log")
    ax.minorticks_off()
    ax.legend(loc="lower right")
left.text(2, floor + 0.03, "party sizes alone", color="0.35", fontsize=8.5)
left.set(
    xlabel="Components, k", ylabel="Log score", ylim=(floor - 0.7, tried["log_score"].max() + 0.1)
)
left.set_xticks(grid["components"], grid["components"])
right.set_xticks([0.01, 0.1, 1], [0.01, 0.1, 1])
right.set_xlabel("Shrinkage, s")
plt.show()

# %% [markdown]
# The best of many scores is flattered by having been chosen, so it is no longer held out. For a
# fair figure we deal the members at random into parts called **folds**, blank the parties of one
# fold, do *all* the choosing on the rest, and score the blanked members. (A member with no party
# still gets a DNA.)


# %%
def held_out(fit, codes=rc.codes):
    """Each member's log affinity to their party, from a fit that was not told it."""
    truth, logs = rc.members["party"], {}
    fold_of = np.random.default_rng(0).permutation(len(truth)) % folds
    for fold in range(folds):
        blank = fold_of == fold
        members = rc.members.assign(party=truth.mask(blank))
        dna = fit(rc.replace(members=members, codes=np.where(blank[:, None], codes, rc.codes)))
        logs |= np.log(dna.affinity.stack().reindex(truth[blank].items())).dropna().to_dict()
    return pd.Series(logs).droplevel(1)


def tuned(data):
    best = yn.tune_dna(data, **grid).iloc[0]
    return yn.fit_dna(data, **best[["components", "sparsity", "shrinkage"]])


fair = held_out(tuned).mean()
print(f"best of the grid: {tried['log_score'].max():.2f}; held out: {fair:.2f}")

# %% [markdown]
# The flattery is small here.
#
# ### Which coding is best?
#
# Now the codings can compete, each choosing its own shrinkage inside each fold. We run the contest
# twice: on the votes as they are, and after making a Marino of every blanked member, by erasing
# all of their record but one random stretch, a tenth of the roll calls long.

# %%
stretch = rc.shape[1] // 10
starts = np.random.default_rng(1).integers(rc.shape[1] - stretch, size=(rc.shape[0], 1))
position = np.arange(rc.shape[1]) - starts
erased = np.where((position >= 0) & (position < stretch), rc.codes, yn.Cast.NO_RECORD)

# %%
contest = pd.DataFrame(
    {
        (votes, f"k = {k}", absences): held_out(
            partial(yn.fit_dna, components=k, absences=absences), codes
        )
        for votes, codes in {"all votes": rc.codes, "a tenth": erased}.items()
        for k in (2, 10)
        for absences in codings
    }
)
contest.mean().unstack(sort=False).round(2)

# %% tags=["remove-cell"]
for k in 2, 10:
    gain = contest["all votes", f"k = {k}", "recorded"] - contest["all votes", f"k = {k}", "zero"]
    glue(".3f", **{f"gain_{k}": gain.mean(), f"error_{k}": gain.sem()})
glue(".2f", baseline=fits[2, None].baseline)
part_term = rc.members.index[(rc.codes == yn.Cast.NO_RECORD).mean(axis=1) > 0.5]
glue("d", part_term=len(part_term))
due = rc.casts.isin(["yea", "nay", "abstain", "absent"]).sum(axis=1)
away = ((rc.casts == "absent").sum(axis=1) / due)[rc.members["party"] == "PD"]
short = away.index.isin(part_term)
glue(".0%", absent_short=away[short].mean(), absent_long=away[~short].mean())

# %% [markdown]
# On all the votes, the default beats the paper's coding by {glue:text}`gain_2` at $k = 2$ (standard
# error over members {glue:text}`error_2`) and by {glue:text}`gain_10` at $k = 10$
# ({glue:text}`error_10`). The first gain is modest and the second is within the noise, since most
# deputies served the whole term. On the erased records the gain is large: the paper's coding then
# does far worse than party sizes alone ({glue:text}`baseline`), while the default keeps most of its
# accuracy.
#
# The Camera has real cases too: {glue:text}`part_term` deputies held office for under half of
# these roll calls. Here are their held-out scores.

# %%
contest["all votes"].reindex(part_term).mean().unstack(sort=False).round(2)

# %% [markdown]
# Here the default *loses*, to the paper's coding and by more to `"missing"`. The erased records
# were those of ordinary deputies, and these are not. Most resigned to take another office, and were
# often away before they went: those of PD were absent from {glue:text}`absent_short` of the roll
# calls for which they were seated and not excused, against {glue:text}`absent_long` for the rest of
# PD. The default takes absence as a stand, and so moves them towards PdL and Other, whose members
# stayed away most. No coding is right for everyone. When a member's DNA surprises you, try all
# three.
#
# ## How sure is a DNA?
#
# An affinity is an estimate. Other roll calls would have given other components, and other members
# other Gaussians. The **bootstrap** imitates both: `intervals` draws the roll calls again with
# replacement, gives the members random weights, and refits, many times over. We show the three
# whose DNA is the most evenly divided, among members who voted on at least half the roll calls. All
# three turn out to have changed sides.

# %%
dna = yn.fit_dna(rc, components=5)
intervals = dna.intervals(draws=draws)
regulars = dna.members["votes"] >= rc.shape[1] / 2
divided = dna.affinity[regulars].max(axis=1).nsmallest(3).index
rc.members.loc[divided, ["name", "history"]].set_index("name")

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Three deputies of mixed DNA, at k = 5 with the default coding. Lines are 90% bootstrap intervals.", "name": "fig-dna-intervals"}, "image": {"alt": "Three bar charts of affinities, each split among several parties, with intervals up to about three tenths wide."}}
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.6), sharey=True)
for who, ax in zip(divided, panels, strict=True):
    yn.plots.member_dna(dna, who, intervals=intervals, ax=ax)
    ax.set_title(textwrap.fill(ax.get_title("left"), 24), fontsize=9.5)
plt.show()

# %% tags=["remove-cell"]
middling = intervals[intervals["affinity"].between(0.2, 0.8)]
glue(".2f", width=(middling["upper"] - middling["lower"]).median())

# %% [markdown]
# Across the chamber, an affinity between 0.2 and 0.8 has an interval about {glue:text}`width` wide.
# The paper prints affinities to three and four decimals; one is as many as these can bear.
#
# Here is the same fit as a map, first still and then to explore. Point at a member, or search for
# one, to see their DNA and the groups that they sat in.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The political map with five components and the default coding. Colour and shape give each deputy's last party, and the three of mixed DNA are named. Hardly anyone comes near NCD's corner: its deputies lie on the trail to PD.", "name": "fig-dna-default-map"}, "image": {"alt": "A seven-cornered polygon with a party at each corner. Members crowd at the corners of M5S, PdL and PD, and a long trail leads from the middle to PD. Smaller clusters lie near Lega and between Other and LeU. The three named deputies are far from every corner."}}
yn.plots.political_map(dna, label=divided)
plt.show()

# %%
yn.plots.explore_dna(dna, member=divided[0])

# %% [markdown]
# ## What Political DNA cannot tell you
#
# The paper calls an affinity the *influence* of a party on a member. Nothing in
# {eq}`eq-dna-affinity` measures influence. An affinity of 0.4 to PD says that, of the members who
# vote like this one, about four in ten are in PD. It does not say that PD sways four of their ten
# votes. Two parties that always vote together share their members in proportion to their sizes,
# however different their beliefs.
#
# The answer is always among the parties offered: a member unlike everyone goes to whichever
# Gaussian is least implausible, often with great confidence. And a label from 2018 stands for five
# years in which many members changed sides. {doc}`outliers` turns that flaw into a test.
#
# ## Key ideas
#
# - Political DNA is principal components followed by quadratic discriminant analysis. An affinity
#   is a posterior probability of membership.
# - A sparse component names a few roll calls, at some cost in accuracy.
# - Coding "not there" as 0 invents a voting record. Leaving it unobserved makes a short record give
#   an uncertain DNA.
# - Leave the member out before scoring them, and keep the choice of settings inside the folds.
#
# ## Exercises
#
# ```{exercise} A small party's chances
# :label: ex-dna-1
# On a single score, party A has 90 members and party B has 10. Both have mean 0; A's standard
# deviation is 1 and B's is 0.2. What is the affinity to B of a member at exactly 0, B's own centre?
# What does that say about the table of own affinities above?
# ```

# %% [markdown]
# ```{solution-start} ex-dna-1
# :class: dropdown
# ```
# At its mean, a normal density is proportional to one over the standard deviation. So B gets
# $0.1 / 0.2 = 0.5$, A gets $0.9 / 1 = 0.9$, and the affinity to B is $0.5 / 1.4$.

# %%
joint = [size * multivariate_normal(0, sd**2).pdf(0) for size, sd in [(90, 1), (10, 0.2)]]
print(f"{joint[1] / sum(joint):.2f}")

# %% [markdown]
# B is five times as disciplined as A, and its most typical member still looks more like A. A low
# own affinity may mean only that a party is small and votes like a large one.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise} The truncated power method
# :label: ex-dna-2
# Write the truncated power method in a few lines, and run it with $p = 3$ on the seven roll calls'
# matrix `X`, starting from each roll call in turn. Compare the variances that you reach with the
# best of all 35 sets of three.
# ```

# %% [markdown]
# ```{solution-start} ex-dna-2
# :class: dropdown
# ```

# %%
from itertools import combinations

C = X.cov().to_numpy()
reached = []
for v in np.eye(7):
    for _ in range(100):
        v = C @ v
        v[np.argsort(abs(v))[:-3]] = 0
        v /= np.linalg.norm(v)
    reached.append(v @ C @ v)
optimum = max(np.linalg.eigvalsh(C[np.ix_(s, s)])[-1] for s in combinations(range(7), 3))
print(np.round(reached, 2), f"best: {optimum:.2f}")

# %% [markdown]
# Some starts stall on a lower peak, which is why the package tries several.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise} Unpacking Other
# :label: ex-dna-3
# Other is several groups under one Gaussian. Refit with `rc.members["group"]` as the party, at
# $k = 10$. Which groups can be recognised from their votes, and which cannot?
# ```

# %% [markdown]
# ```{solution-start} ex-dna-3
# :class: dropdown
# ```

# %%
by_group = yn.fit_dna(
    rc.replace(members=rc.members.assign(party=rc.members["group"])), components=10
)
recognised = by_group.members.groupby("party")["own_left_out"].agg(["size", "mean"])
recognised.sort_values("mean", ascending=False).round(2)

# %% [markdown]
# M5S and PD are easy, and so is the left opposition SI-SEL, which Other had hidden. The small
# centrist groups (CI, DES-CD, NCI) and NCD are hard to see: they voted with PD, and as in the first
# exercise, the larger party takes the credit. The Mixed group has no line to recognise.
#
# ```{solution-end}
# ```
