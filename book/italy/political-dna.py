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
# We will build their method, and get the same answer for Marino from seven roll calls on which he
# took no contested side. That shows how the method can misread a silence. It does not prove that
# the paper's result arose in the same way.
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
# called deputies. Deputies can neither confirm nor refute a claim about senators, so our verdicts
# say only whether it *carries over*. `chamber = "senato"` runs the chapter on the Senate's official
# dump instead. Our reader of that dump has been tested on the seven roll calls, and has never been
# run on the full file; the text and the verdicts are written for the Camera.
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
from scipy.stats import hypergeom, multivariate_normal

import yeanay as yn
from yeanay import datasets
from yeanay.book import Retrial, claim, glue, holds, share, untestable, use_book_style
from yeanay.evaluation import party_spells

use_book_style()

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
# Statisticians know steps 3 and 4 as quadratic discriminant analysis. `fit_dna` does all four, and
# agrees with our lines above; the package's tests check it against scikit-learn's as well.
# `settings="paper"` asks for the paper's coding, two components and our token shrinkage.

# %%
small = yn.fit_dna(seven, settings="paper")
np.allclose(small.affinity[by_hand.columns], by_hand)

# %% [markdown]
# Seven roll calls give the paper's strange result. Keep it in mind while we try the method on a
# whole term.
#
# ## A whole legislature
#
# The nearest thing that we have to the key votes is every open roll call on a bill as a whole (a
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
    "The Senate's key votes of 2013–2018 come to 335 senators and 155 roll calls",
    reason="OpenPolis's list of key votes is not available to us. The paper's other claims are tried on the Camera, or illustrated on seven Senate roll calls.",
)

# %% [markdown]
# ### Components that name their roll calls
#
# A principal component loads on every roll call, so it is hard to say what it is about. A **sparse
# component** may use at most $p$ of them:
#
# $$
# v_1 = \arg\max_v \|Xv\|^2 \quad\text{subject to}\quad \|v\| = 1, \;\; v \text{ has at most } p
# \text{ non-zeros}.
# $$ (eq-dna-sparse)
#
# There are too many sets of $p$ roll calls to try. The **truncated power method** climbs instead:
# multiply $v$ by $X^\top X$, keep the $p$ entries of largest size, rescale, and repeat. The package
# climbs from several starts, and swaps single roll calls in and out at the top; on small matrices,
# its tests find that this matches exhaustive search. It then **deflates**, removing that direction
# from $X$, and seeks the next component in what is left. (`refine=True` goes on to adjust the
# components to each other, which keeps more variance. We follow the paper, and do not.)
#
# The limit $p$ is the **sparsity**. The paper tries 2, 10 and 50 of its 155 roll calls. We have
# more, so we allow the same *shares* of ours. Each verdict below also shows the paper's own $p$,
# unscaled, and is flagged if that changes the answer.

# %%
scaled = {p: round(p * rc.shape[1] / 155) for p in (2, 10, 50)}
fits = {
    (k, p): yn.fit_dna(rc, components=k, sparsity=p, settings="paper")
    for p in [*scaled.values(), None]
    for k in (2, 10)
}
scaled

# %% [markdown]
# The paper says that sparse components find the most significant roll calls. Its Table 1 lists the
# ten in its first component, and by their titles six are confidence votes or budgets. Our first
# component has {glue:text}`table_size` roll calls. Here are the five with the largest loadings, in
# the Camera's own words. (*Fiducia* is confidence. A sponsor's group follows their name: MISTO is
# the Mixed group, and SCPI and PI are Scelta Civica and Per l'Italia, two small allies of PD.)

# %%
first = fits[10, scaled[10]].loadings[1]
rc.rollcalls.loc[first.nlargest(5).index, ["date", "category", "title"]].set_index("date")

# %% tags=["hide-input"]
# Each trial takes the paper's p to the fit that stands for it.
main = {(k, p): fits[k, scaled.get(p)] for p in [*scaled, None] for k in (2, 10)}
unscaled = {(k, p): yn.fit_dna(rc, components=k, sparsity=p, settings="paper") for k, p in main}
levels = {p: f"p = {p}" for p in scaled} | {None: "no limit"}


def on_camera(key, where, statement, parts, note):
    """Judge a claim with p scaled, and again with p as the paper has it."""
    return claim(
        key,
        where,
        statement,
        *parts(main),
        data=f"{rc.name}. The sparsity p, the most roll calls in a component, is scaled from the paper's 155 roll calls to our {rc.shape[1]}",
        other_chamber=True,
        label=f"ours, p × {rc.shape[1] / 155:.2f}",
        retrials=[Retrial("p", "ours, p unscaled", [*parts(unscaled)])],
        note=note,
    )


budget = rc.rollcalls["title"].str.contains(
    "bilancio di previsione|formazione del bilancio", case=False
)
weighty = budget | (rc.rollcalls["category"] == "confidence")


def picks(trial):
    return weighty[trial[10, 10].loadings[1].loc[lambda loading: loading != 0].index]


def table_1(trial):
    hits, size = picks(trial).sum(), len(picks(trial))
    by_luck = hypergeom.sf(hits - 1, len(weighty), weighty.sum(), size)
    return [
        holds(
            "confidence votes and budgets in the first component, p = 10",
            hits > size / 2,
            f"{hits} of {size}",
            "most: 6 of 10",
        ),
        holds(
            "chance that a random pick has as many",
            by_luck < 0.05,
            f"{by_luck:.3f}" if by_luck >= 0.001 else "under 0.001",
            "small, by implication",
        ),
    ]


on_camera(
    "dna-table-1",
    "§4.1 and Table 1",
    "The first sparse component picks out significant roll calls, mostly confidence votes and budgets",
    table_1,
    f"Confidence votes and budgets are {weighty.mean():.0%} of our roll calls, and {picks(main).mean():.0%} of those picked ({picks(unscaled).mean():.0%} with p unscaled). The paper gives no measure of significance, so we take these two kinds from its list.",
)

# %% tags=["remove-cell"]
glue("d", table_size=len(picks(main)), third=scaled[50])

# %% [markdown]
# Nobody told the method which roll calls were confidence votes. It picks them because they are so
# alike: each divides the chamber into government and opposition. That is also the limit of the
# list. It shows the most repeated division, which need not be the most important.
#
# ### The political map
#
# To see seven affinities at once, put the parties at the corners $a_g$ of a regular polygon and
# member $i$ at $\sum_g \pi_{ig} a_g$. A member at a corner is unmistakable; one between two corners
# could belong to either. The paper orders the corners by hand. We cluster the parties' average
# votes, so that neighbours vote alike, except at the bottom, where the two ends of the order meet.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The paper's Fig. 3 (left, two components) and Fig. 4 (right, ten), on the Camera, with p scaled to its roll calls. E-Var is the share of the variance that the components keep. Colour and shape give each deputy's last party. With two components, only M5S, PD and, in the lower rows, PdL come near their corners; with ten, most deputies move to their own. The band joins two parties that vote alike.", "name": "fig-dna-maps"}, "image": {"alt": "Eight heptagonal maps, for two and ten components and four levels of sparsity. In the left column deputies lie on an arch from M5S to PD, which in the lower rows bends towards PdL; in the right they gather at the corners and along the edges, with a trail leading to PD."}}
fig, panels = plt.subplots(4, 2, figsize=(7.2, 12))
for ((k, p), dna), ax in zip(fits.items(), panels.flat, strict=True):
    yn.plots.political_map(dna, ax=ax)
    ax.set_title(
        f"k = {k}, {f'p = {p}' if p else 'PCA'}: E-Var {dna.explained_variance:.0%}", loc="center"
    )
plt.show()

# %% [markdown]
# Each title gives the expressed variance, **E-Var**: the share of the variance of $X$ that the
# components keep. Sparse components need not be at right angles, so adding their variances could
# count some twice. We project $X$ on the space that they span, and measure that. The paper reports
# about 30% for $k = 2$ and $p = 50$, which for us is {glue:text}`third`.


# %% tags=["hide-input"]
def variance(trial):
    kept = np.array([[trial[k, p].explained_variance for p in levels] for k in (2, 10)])
    steps = {"components": np.diff(kept, axis=0).min(), "roll calls in each": np.diff(kept).min()}
    return [
        *(
            holds(f"E-Var with more {what}", step > 0, f"{100 * step:+.0f} points or more", "rises")
            for what, step in steps.items()
        ),
        share("E-Var with two components, p = 50", 0.30, trial[2, 50].explained_variance, ".0%"),
    ]


on_camera(
    "dna-explained-variance",
    "§4.1 and §4.2",
    "More and larger components keep more of the variance, and two that each use a third of the roll calls keep about 30%",
    variance,
    f"The rise is all but built into the method, so the test is the level. Two components keep {main[2, 50].explained_variance:.0%} with p scaled and {unscaled[2, 50].explained_variance:.0%} with p unscaled, on either side of the paper's figure.",
)

# %% [markdown]
# The paper reads its maps by eye. We can put a number on how far a party spreads: its members'
# average affinity to it, or **own affinity**, which is 1 if they all sit in its corner.

# %%
own = {key: dna.members.groupby("party")["own"].mean() for key, dna in fits.items()}
pd.DataFrame({f"k = {k}, p = {p or 'all'}": row for (k, p), row in own.items()}).T.round(2)

# %% [markdown]
# The paper draws five conclusions from its maps, and ties none to one sparsity. So we ask each to
# hold at all four. The first is that more components pull members towards their own party. The
# second is that M5S stays compact even with few.


# %% tags=["hide-input"]
def pull(trial):
    for p, level in levels.items():
        low, high = (trial[k, p].members["own"].mean() for k in (2, 10))
        what = f"affinity to one's own party, from two components to ten, {level}"
        yield holds(what, high > low, f"{low:.2f} to {high:.2f}", "rises")


def rise(column):
    return np.mean(
        [(main[10, p].members[column] - main[2, p].members[column]).mean() for p in levels]
    )


on_camera(
    "dna-large-k",
    "§4.1 and Figs. 3 and 4",
    "More components pull members towards their own party",
    pull,
    f"The average member's affinity to their own party rises by {rise('own'):.2f}. It rises by {rise('own_left_out'):.2f} if each member is left out when their party is fitted.",
)


# %% tags=["hide-input"]
def own_affinity(trial, k):
    """Parties × sparsities."""
    return pd.DataFrame(
        {level: trial[k, p].members.groupby("party")["own"].mean() for p, level in levels.items()}
    )


def span(values, spec=".2f"):
    return f"{np.min(values):{spec}} to {np.max(values):{spec}}"


def compact(trial):
    for level, parties in own_affinity(trial, 2).items():
        place = parties.rank(ascending=False)["M5S"]
        yield holds(
            f"M5S's affinity to itself with two components, {level}",
            place <= 2 and parties["M5S"] > 0.5,
            f"{parties['M5S']:.2f}, place {place:.0f} of {len(parties)}",
            "among the highest",
        )


few = own_affinity(main, 2)
on_camera(
    "dna-m5s-compact",
    "§4.1",
    "M5S is one of the most compact parties, and stays so with few components and few roll calls",
    compact,
    f"We ask that M5S come first or second, and keep over half of its members' affinity. It keeps {span(few.loc['M5S'])}, PD keeps {span(few.loc['PD'])}, and no other party more than {few.drop(['M5S', 'PD']).max(axis=None):.2f}.",
)

# %% [markdown]
# The third is that LeU and PD, from which it split, shift towards each other as components are
# taken away. Most parties blur into each other then, so these two must do it more than most.


# %% tags=["hide-input"]
def gained(trial, p):
    """Parties × parties: the affinity that each gains to each, from ten components to two."""
    gain = trial[2, p].affinity - trial[10, p].affinity
    return gain.groupby(rc.members["party"]).mean().sort_index(axis=1)


def shifts(trial, source, target):
    return [gained(trial, p).loc[source, target] for p in levels]


def approach(trial):
    for a, b in ("LeU", "PD"), ("PD", "LeU"):
        what = f"gain in {a}'s affinity to {b} from ten components to two, in four maps"
        yield holds(
            what, min(shifts(trial, a, b)) > 0, span(shifts(trial, a, b), ".3f"), "positive"
        )
    places = []
    for p in levels:
        mutual = (gained(trial, p) + gained(trial, p).T).stack()
        pairs = mutual[[a < b for a, b in mutual.index]]
        places.append(pairs.rank(ascending=False)["LeU", "PD"])
    yield holds(
        f"place of the two gains together, among {len(pairs)} pairs of parties, in each map",
        max(places) < len(pairs) / 2,
        ", ".join(f"{place:.0f}" for place in places),
        "upper half, by implication",
    )


on_camera(
    "dna-leu-pd",
    "§4.1",
    "With few components, the members of LeU and PD shift towards each other",
    approach,
    f"The shift is lopsided: LeU gains {np.mean(shifts(main, 'LeU', 'PD')):.2f} in affinity to PD on average, and the much larger PD gains {np.mean(shifts(main, 'PD', 'LeU')):.2f} to LeU. With p unscaled, one map has LeU near PD even with ten components, and there it gains only {min(shifts(unscaled, 'LeU', 'PD')):.3f}.",
)

# %% [markdown]
# The last two are about who spreads soonest as components are taken away, so we look at ten, where
# most parties are still whole. The paper says that Other goes first, and that PD starts early too.


# %% tags=["hide-input"]
def other_first(trial):
    for level, parties in own_affinity(trial, 10).items():
        what = f"party with the least affinity to itself with ten components, {level}"
        lowest = parties.idxmin()
        yield holds(what, lowest == "Other", f"{lowest}, {parties.min():.2f}", "Other")


many = own_affinity(main, 10)
maps = [(own_affinity(trial, 10).idxmin() == "Other").sum() for trial in (main, unscaled)]
on_camera(
    "dna-other-spreads",
    "§4.1",
    "Other, which pools the small groups, is the first party to spread out as components are taken away",
    other_first,
    f"Other is the most spread out in {maps[0]} of the {len(levels)} maps, and in {maps[1]} with p unscaled; we ask for all. In the sparsest map it keeps {many.iloc[:, 0]['Other']:.2f} of its members' affinity, and {many.iloc[:, 0].idxmin()} keeps {many.iloc[:, 0].min():.2f}.",
)


# %% tags=["hide-input"]
def pd_early(trial):
    for level, parties in own_affinity(trial, 10).items():
        typical = parties.drop(["PD", "Other"]).median()
        yield holds(
            f"PD's affinity to itself with ten components, against the median party's, {level}",
            parties["PD"] < typical,
            f"{parties['PD']:.2f} against {typical:.2f}",
            "lower",
        )


on_camera(
    "dna-pd-mixed",
    "§4.1",
    "PD is more mixed than other parties: its members drift towards others even with many components",
    pd_early,
    f"PD keeps {span(many.loc['PD'])} of its members' affinity, against {span(many.drop(['PD', 'Other']).median())} for the median of the rest, Other aside. Its size helps it: it has {(rc.members['party'] == 'PD').mean():.0%} of the deputies, and affinities favour a large party.",
)

# %% [markdown]
# ## What a zero hides
#
# Back to Marino. His mandate ran until {glue:text}`last_day`, the day of the last two of our seven
# roll calls, so he was in office for them all. He voted only on the first, which was unanimous.
# His row is a 1 and six zeros, and says nothing of his opinions, yet the method is nearly sure.
# Why Lega? It abstained on {glue:text}`abstentions` roll calls, and an abstention is a 0 too. We
# can test that by dropping those roll calls, and test the token shrinkage by using a strong one.
#
# The paper's case is another. Its roll calls span five years, and Marino was *out of office* for
# nearly all that time. Our seven cannot show what that does, but we can imitate it in the Camera:
# take a deputy of PD, and erase every vote after Marino's last day.

# %%
last_day = party_spells(seven).loc[[marino], "end"].max()
later = (rc.rollcalls["date"] > last_day).to_numpy()
early_votes = rc.votes.loc[rc.members["party"] == "PD", ~later]
deputy = early_votes.abs().sum(axis=1).idxmax()  # the first of those who voted most
gone = np.outer(rc.members.index == deputy, later)
retired = rc.replace(codes=np.where(gone, yn.Cast.NO_RECORD, rc.codes))

# %%
abstained = (seven.casts[party == "Lega"] == "abstain").mean() > 0.5
trimmed = yn.fit_dna(seven.select(rollcalls=~abstained), settings="paper")
shrunk = yn.fit_dna(seven, settings="paper", shrinkage=0.5)
imitation = yn.fit_dna(retired, sparsity=scaled[50], settings="paper")
checks = {
    "Marino": small.affinity.loc[marino],
    "without Lega's abstentions": trimmed.affinity.loc[marino],
    "with s = 0.5": shrunk.affinity.loc[marino],
    "a deputy out of office": imitation.affinity.loc[deputy],
}
order = imitation.corners.index  # as on the Camera's maps
pd.DataFrame(checks).loc[order].T.round(2)

# %% tags=["remove-cell"]
glue(last_day=f"{last_day.day} {last_day:%B %Y}")
glue("d", abstentions=abstained.sum())
glue(
    ".2f",
    lega=checks["Marino"]["Lega"],
    lega_trimmed=checks["without Lega's abstentions"]["Lega"],
    lega_shrunk=checks["with s = 0.5"]["Lega"],
    lega_deputy=checks["a deputy out of office"]["Lega"],
)

# %% [markdown]
# Lega's abstentions are only part of the story: without them, Marino's affinity to it falls from
# {glue:text}`lega` to {glue:text}`lega_trimmed`. His zeros put him far from both PD and M5S, where
# Lega's narrow Gaussian happens to lie. Widen the Gaussians, and Lega gets {glue:text}`lega_shrunk`
# and no longer comes first. The deputy is misplaced too, but with Other and PdL, and gets
# {glue:text}`lega_deputy` for Lega. So zeros can carry a member of PD to the wrong party, and which
# party depends on how everyone else voted. That they explain the paper's Marino is plausible, and
# we have not shown it.

# %% tags=["hide-input"]
his, stand_in = checks["Marino"], checks["a deputy out of office"]
claim(
    "dna-marino",
    "§4.2 and Fig. 6",
    "Ignazio Marino, a senator of PD, has most affinity to Lega, and some to PdL",
    holds(
        "his largest affinity", his.idxmax() == "Lega", f"{his.idxmax()}, {his.max():.2f}", "Lega"
    ),
    holds(
        "his affinity to PdL",
        "PdL" in his.nlargest(2).index,
        f"{his['PdL']:.2f}",
        "a relevant share",
    ),
    data=seven.name,
    illustrative=True,
    note=f"He was in office for all {seven.shape[1]} roll calls and voted on {seven.votes.loc[marino].abs().sum()}, so this shows what coding absence as 0 can do, and nothing about his years out of office. A deputy of PD whose later votes we erase comes out nearest to {stand_in.idxmax()}, with {stand_in['Lega']:.2f} for Lega: that zeros explain the paper's result is plausible, and not shown.",
)

# %% [markdown]
# ### Four ways to read a gap
#
# We can separate *doing nothing* from *not being seen*. `absences` offers four readings, and in all
# of them an abstention is a 0.
#
# | `absences` | absent with colleagues | absent otherwise | excused, not in office, or no record |
# |---|---|---|---|
# | `"zero"`, the paper's | 0 | 0 | 0 |
# | `"recorded"` | 0 | 0 | unobserved |
# | `"shared"` | 0 | unobserved | unobserved |
# | `"missing"` | unobserved | unobserved | unobserved |
#
# Some absences are a stand, since Italian oppositions walk out on purpose, and others are a habit
# or an illness. `"shared"` tries to tell them apart. A member's *colleagues* are the ten who vote
# most like them, whatever their party. An absence counts if the colleagues missed that roll call at
# a higher rate than the member's own rate over the term, and if the member has too many such
# absences for habit alone to explain. So the more often a member is away, the less an absence says.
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
#
# Does that rescue Marino? The file of our seven roll calls lists no absences, so his gaps read as
# "no record". But he was in office and did not vote, and that is an absence (unless he was on a
# mission, which the file does not say either). So we also try the file with every gap marked as an
# absence.

# %%
marked = seven.replace(codes=np.where(seven.casts == "no record", yn.Cast.ABSENT, seven.codes))
readings = {
    absences: yn.fit_dna(marked, settings="paper", absences=absences, order=order)
    for absences in ("recorded", "shared", "missing")
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Marino on seven Senate roll calls, with every gap marked as an absence. Where all absences count (left), he is taken for Lega, as by the paper's coding. Where his are unobserved (middle and right), his DNA is the parties' shares of the chamber, as it should be for a man of whom we know nothing.", "name": "fig-dna-marino"}, "image": {"alt": "Three bar charts of Marino's affinities. In the first nearly all goes to Lega. In the second and third they are spread over the parties by size, and PD is the largest."}}
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.6), sharey=True)
for (absences, fit), ax in zip(readings.items(), panels, strict=True):
    yn.plots.member_dna(fit, marino, ax=ax).set_title(f'"{absences}"')
plt.show()

# %% tags=["remove-cell"]
glue(
    ".2f",
    marked_lega=readings["recorded"].affinity.loc[marino, "Lega"],
    marked_pd=readings["shared"].affinity.loc[marino, "PD"],
    deputy_pd=yn.fit_dna(retired, absences="shared").affinity.loc[deputy, "PD"],
)

# %% [markdown]
# Told that he was absent, `"recorded"` gives Lega {glue:text}`marked_lega`. `"shared"` finds no
# walkout in his record, and gives PD {glue:text}`marked_pd`, which is only its share of the seats.
# It also returns our erased deputy, who did cast some contested votes, to PD, with
# {glue:text}`deputy_pd`.
#
# ## Scoring without peeking
#
# One member does not show that a reading is better. We need a score, and the paper has a second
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
# most of their lead over guessing from the parties' sizes. Most members still go to their own
# corner, but some are sent elsewhere with great confidence. That is overfitting, and the token
# shrinkage is too weak to stop it.
#
# ### Choosing k, p and the shrinkage
#
# The same score can choose the settings. `tune_dna` tries every combination; here are the best
# three, with shared absences. Sparsity buys a readable list of roll calls, and the shorter the
# list, the more accuracy it costs.

# %%
grid = {"components": [2, 3, 5, 10, 20], "sparsity": [scaled[10], scaled[50], None]}
tried = yn.tune_dna(rc, **grid)
tried.head(3).round(2)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Leave-one-out log score on the Camera; higher is better. Left: each k and p at its best shrinkage. Right: without sparsity, the more components, the more shrinkage they need.", "name": "fig-dna-tuning"}, "image": {"alt": "Two line charts. Log score is best with ten components and no sparsity. Against shrinkage, the line for two components is nearly flat, while those for ten and twenty climb steeply."}}
fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.2), sharey=True)
labelled = tried.assign(p=[f"p = {p}" if p else "no sparsity" for p in tried["sparsity"]])
for (p, table), marker in zip(
    labelled.sort_values("sparsity").groupby("p", sort=False), "os^", strict=True
):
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
# Unless told otherwise, `fit_dna` makes such a choice itself, without sparsity. It tries from 1 to
# 15 components, with absences `"missing"` and `"shared"`, and keeps the best. It then takes the
# strongest shrinkage that scores within one standard error of that best, since in a small body a
# single odd member can tip the score. Its summary says what it chose.

# %%
dna = yn.fit_dna(rc)
dna

# %% [markdown]
# The summary also names **parties that vote alike**: those whose majorities took the same side on
# at least 95% of the contested roll calls. NCD governed with PD, so its deputies' votes can say
# little about which of the two they sat in.
#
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
        seen = np.where(blank[:, None], codes, rc.codes)  # only blanked members take `codes`
        affinity = fit(rc.replace(members=members, codes=seen)).affinity
        for who in truth.index[blank].intersection(affinity.index):  # a fit drops the voteless
            logs[who] = np.log(affinity.at[who, truth[who]])
    return pd.Series(logs)


fair = held_out(yn.fit_dna).mean()
print(f"as chosen: {dna.log_score:.2f}; held out: {fair:.2f}")

# %% [markdown]
# The flattery is too small to see here.
#
# ### Which reading is best?
#
# Now the readings can compete, each choosing its own $k$ and shrinkage inside each fold. We run the
# contest three times. The first is on the votes as they are. For the others we erase all of each
# blanked member's record but one random stretch, a tenth of the roll calls long, and mark the rest
# as time out of office, or as absence.

# %%
stretch = rc.shape[1] // 10
starts = np.random.default_rng(1).integers(rc.shape[1] - stretch, size=(rc.shape[0], 1))
position = np.arange(rc.shape[1]) - starts
kept = (position >= 0) & (position < stretch)
records = {
    "all votes": rc.codes,
    "a tenth, then out of office": np.where(kept, rc.codes, yn.Cast.NO_RECORD),
    "a tenth, then absent": np.where(kept, rc.codes, yn.Cast.ABSENT),
}

# %%
contest = pd.DataFrame(
    {
        (record, absences): held_out(partial(yn.fit_dna, absences=absences), codes)
        for record, codes in records.items()
        for absences in ("zero", "recorded", "shared", "missing")
    }
)
contest.mean().unstack(sort=False).round(2)

# %% tags=["remove-cell"]
for rival in "zero", "missing":
    gain = contest["all votes", "shared"] - contest["all votes", rival]
    glue(".2f", **{f"gain_{rival}": gain.mean(), f"error_{rival}": gain.sem()})
glue(".2f", baseline=dna.baseline)

# %% [markdown]
# On all the votes, `"shared"` beats the paper's coding by {glue:text}`gain_zero` (standard error
# over members {glue:text}`error_zero`). It beats `"missing"` by {glue:text}`gain_missing`
# ({glue:text}`error_missing`), so walkouts do carry information. On the erased records the paper's
# coding does far worse than party sizes alone ({glue:text}`baseline`). `"recorded"` is the best
# when the gap is time out of office, and the worst by far when the same gap is marked as absence.
# Only `"shared"` and `"missing"` never collapse, which is why the default chooses between those two.
#
# The Camera has real cases too: {glue:text}`part_term` deputies held office for under half of
# these roll calls. Here are their held-out scores.

# %%
part_term = rc.members.index[(rc.codes == yn.Cast.NO_RECORD).mean(axis=1) > 0.5]
contest["all votes"].reindex(part_term).agg(["mean", "sem"]).round(2)

# %% tags=["remove-cell"]
glue("d", part_term=len(part_term))
gain = contest["all votes"].reindex(part_term).eval("shared - zero")
glue(".2f", gain_short=gain.mean(), error_short=gain.sem())

# %% [markdown]
# Here `"shared"` beats the paper's coding by {glue:text}`gain_short` (standard error
# {glue:text}`error_short`), and is level with `"missing"`. `"recorded"` gains nothing, although it
# leaves their time out of office unobserved. No reading wins every contest, so when a member's DNA
# surprises you, try the others.
#
# ## How sure is a DNA?
#
# An affinity is an estimate. Other roll calls would have given other components, and other members
# other Gaussians. The **bootstrap** imitates both: `intervals` draws the roll calls again with
# replacement, gives the members random weights, and refits, many times over. We show the three
# whose DNA is the most evenly divided, among members who voted on at least half the roll calls. All
# three sat in small groups or the Mixed group for most of the term.

# %%
intervals = dna.intervals(draws=draws)
regulars = dna.members["votes"] >= rc.shape[1] / 2
divided = dna.affinity[regulars].max(axis=1).nsmallest(3).index
rc.members.loc[divided, ["name", "history"]].set_index("name")

# %% tags=["hide-input"]
yn.plots.group_key(rc, divided)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Three deputies of mixed DNA, with the default settings. Lines are 90% bootstrap intervals.", "name": "fig-dna-intervals"}, "image": {"alt": "Three bar charts of affinities, each split among several parties, with intervals up to about four tenths wide."}}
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
# The paper prints affinities to three and four decimals; even one is more than these can bear.
#
# Here is the same fit as a map, first still and then to explore. Point at a member, or search for
# one, to see their DNA and the groups that they sat in.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The political map with the default settings. Colour and shape give each deputy's last party, and the three of mixed DNA are named. A band joins NCD and PD, which vote alike. Hardly anyone comes near NCD's corner: most of its deputies lie towards PD.", "name": "fig-dna-default-map"}, "image": {"alt": "A seven-cornered polygon with a party at each corner. Members crowd at the corners of M5S, PdL and PD, and a long trail leads from the middle to PD. Smaller clusters lie near Lega and between Other and LeU. The three named deputies are far from every corner."}}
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
# - Coding "not there" as 0 invents a voting record, and can put a member in the wrong party with
#   confidence. That may be what happened to the paper's Marino; our data cannot show it.
# - Our default counts an absence only where like-minded members shared it. A walkout is then
#   evidence, and a habit of staying away only makes a DNA uncertain.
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
# Other is several groups under one Gaussian. Refit with `rc.members["group"]` as the party.
# Which groups can be recognised from their votes, and which cannot?
# ```

# %% [markdown]
# ```{solution-start} ex-dna-3
# :class: dropdown
# ```

# %%
by_group = yn.fit_dna(rc.replace(members=rc.members.assign(party=rc.members["group"])))
recognised = by_group.members.groupby("party")["own_left_out"].agg(["size", "mean"])
names = yn.plots.group_key(rc)["name"]
recognised.join(names).sort_values("mean", ascending=False).round(2)

# %% [markdown]
# M5S and PD are easy, and the left opposition SI-SEL-POS-LU, which Other had hidden, is about as
# clear as PdL and Lega. The small centrist groups are hard to see. CI, DES-CD and AP-CPE-NCD-NCI
# mostly voted with PD, and as in the first exercise, the larger party takes the credit. The Mixed
# group has no line of its own to recognise.
#
# ```{solution-end}
# ```
