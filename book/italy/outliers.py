# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Outliers and switchers
#
# Francesco Campanella ended Italy's XVII legislature as a senator of LeU, on the left. Shown only
# his votes and that label, the method of {cite:t}`longo2019dna` placed him with the Five Star
# Movement. It was right: he had been elected with M5S five years before. Was that luck, or can
# votes tell where a member has been? And can they tell where a member is going?
#
# The paper says that there is no obvious ground truth. But both chambers record the day on which
# each member changed group, so we can mark its answers.
#
# ```{admonition} In this chapter
# **You will learn** how sparse components of members reveal blocs and the outliers inside them;
# how to test such a list against known changes of party; how a label from the future spoils a
# forecast; and what DNA and ideal points each see in the same votes.
#
# **You need** {doc}`political-dna`, and for the last section {doc}`../congress/ideal-points`.
# ```
#
# ```{admonition} The data are not the paper's
# :class: warning
# The paper's 155 key votes of the Senate are not available to us. We use **seven real Senate roll
# calls** of spring 2013, which illustrate its cases and cannot replicate them, and the final and
# confidence votes of the **Camera**, the other chamber of the same legislature. Deputies can
# neither confirm nor refute a claim about senators, so our verdicts say only whether it *carries
# over*. `chamber = "senato"` runs the chapter on the Senate's official dump instead. Our reader of
# that dump has been tested on the seven roll calls, and has never been run on the full file; the
# text and the verdicts are written for the Camera.
# ```

# %% tags=["parameters"]
chamber = "camera"  # or "senato"
offline = False  # True runs on a simulated legislature and the embedded 109th Senate
senators = ["Fravezzi", "Campanella", "Bruni"]  # offline, try "Member 151" and two others
bloc_size = 50  # the paper's p, for 335 senators
draws = 1000

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binom

import yeanay as yn
from yeanay import datasets
from yeanay.book import Retrial, amount, claim, glue, holds, share, use_book_style
from yeanay.evaluation import as_of, party_loyalty, party_spells

use_book_style()

# %% [markdown]
# ## Three senators
#
# The paper's Fig. 6 shows the DNA of three outliers, senators who vote unlike their label. Here are
# the groups that they sat in, each under the name that it bore last, and their DNA by the paper's
# coding, which counts anything but a yea or a nay as 0.

# %%
if offline:
    seven, term = datasets.simulate_parties(rollcalls=7), datasets.simulate_parties()
else:
    seven = datasets.senato_17_spring_2013()
    term = datasets.camera_17() if chamber == "camera" else datasets.senato_17(strict=False)
rc = term.select(rollcalls=term.rollcalls["category"].isin(["final", "confidence"]), min_votes=1)
dna = yn.fit_dna(rc)
order = dna.corners.index  # every figure lists the parties as the Camera's map does

# %%
small = yn.fit_dna(seven, settings="paper", order=order)
three = [seven.member_id(name) for name in senators]
seven.members.loc[three, ["name", "party", "history"]].set_index("name")

# %% tags=["hide-input"]
yn.plots.group_key(seven, three)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The paper's Fig. 6, on seven Senate roll calls. Campanella's votes of spring 2013 are those of M5S, where he then sat.", "name": "fig-outliers-three"}, "image": {"alt": "Three bar charts of affinities. Fravezzi is mostly PD, Campanella almost wholly M5S, and Bruni is split between Other, PdL and NCD."}}
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.6), sharey=True)
for who, ax in zip(three, panels, strict=True):
    yn.plots.member_dna(small, who, ax=ax)
    ax.set_title(ax.get_title("left"), fontsize=9.5)
plt.show()

# %% [markdown]
# Seven roll calls are enough to spot a member of M5S. They cannot separate the parties that were
# then in government together.

# %% tags=["hide-input"]
fravezzi, campanella, bruni = (small.affinity.loc[who] for who in three)
seven_votes = {"data": seven.name, "illustrative": True}


def largest(affinity, published):
    found = f"{affinity.idxmax()}, {affinity.max():.2f}"
    return holds("his largest affinity", affinity.idxmax() == published, found, published)


claim(
    "dna-campanella",
    "§4.2 and Fig. 6",
    "Francesco Campanella, a senator who ended the term in LeU, votes with M5S",
    holds(
        "the party that he votes with",
        campanella.idxmax() == "M5S",
        f"{campanella.idxmax()}, with an affinity of {campanella.max():.2f}",
        "M5S, in whose bloc he stands",
    ),
    note=f"His affinity is {campanella['M5S']:.2f} to M5S and {campanella['LeU']:.2f} to LeU. He still sat with M5S at all seven roll calls, so they are an easy case.",
    **seven_votes,
)

# %% tags=["hide-input"]
claim(
    "dna-fravezzi",
    "§4.2 and Fig. 6",
    "Vittorio Fravezzi, a senator of Other, has a strong affinity to PD and a small one to LeU",
    largest(fravezzi, "PD"),
    share("his affinity to PD", 0.855, fravezzi["PD"]),
    share("his affinity to LeU", 0.136, fravezzi["LeU"]),
    note=f"He gets {fravezzi['PD']:.2f} for PD. On these roll calls PdL mostly voted with PD, so it and its later splinter NCD take {fravezzi[['PdL', 'NCD']].sum():.2f} between them.",
    **seven_votes,
)

# %% tags=["hide-input"]
claim(
    "dna-bruni",
    "§4.2 and Fig. 6",
    "Francesco Bruni, a senator of Other, has a strong affinity to PdL and a small one to Other",
    largest(bruni, "PdL"),
    share("his affinity to PdL", 0.934, bruni["PdL"]),
    share("his affinity to Other", 0.066, bruni["Other"]),
    note=f"He gets {bruni['PdL']:.2f} for PdL. He voted on only {seven.votes.loc[three[2]].abs().sum()} of the {seven.shape[1]} roll calls, all before PdL left the government and took a line of its own.",
    **seven_votes,
)

# %% [markdown]
# ## Turn the matrix on its side
#
# How did the paper find those three among 335? In {doc}`political-dna`, a sparse component was a
# set of roll calls that divide the members alike. Transpose the matrix, standardise each *member's*
# votes, and the same algorithm returns a set of at most $p$ members who vote alike: a **bloc**.
# Name the bloc after its commonest party. Anyone in it from another party is a **candidate**
# outlier. The paper takes $k = 10$ components and $p = 50$. (So says its text. The caption of its
# Table 2 has $p = 10$, but ten members cannot be 98% PD.) The Camera is about twice as large, so
# we take the same *share* of it, {glue:text}`size` deputies. Each verdict also shows the paper's
# own $p$, unscaled, and is flagged if that changes the answer.

# %%
size = round(bloc_size * rc.shape[0] / 335)
found = yn.find_outliers(rc, components=10, sparsity=size, absences="zero")
unscaled = yn.find_outliers(rc, components=10, sparsity=bloc_size, absences="zero")
found

# %% [markdown]
# The method saw no parties, yet its first three blocs bear the names of the paper's three: M5S, PdL
# and PD. Only the first is what its name suggests. PdL has too few deputies to fill a bloc, and is
# a minority in its own. And the first bloc of PD is held together by zeros. Its {glue:text}`minus`
# members with negative loadings voted on {glue:text}`minus_early` of the roll calls in the first
# half of the term and {glue:text}`minus_late` in the second, and the rest on
# {glue:text}`plus_early` and then {glue:text}`plus_late`. It sets those who voted more and more
# against those who faded away.


# %% tags=["hide-input"]
def on_camera(key, where, statement, parts, note):
    """Judge a claim with p scaled, and again with p as the paper has it."""
    return claim(
        key,
        where,
        statement,
        *parts(found),
        data=f"{rc.name}. The sparsity p, the size of a bloc, is scaled from the paper's {bloc_size} of 335 senators to {size} of our {rc.shape[0]} members"
        + ". As in the paper, any member of a bloc who is not of its party counts as an outlier"
        * ("outlier" in statement),
        other_chamber=True,
        label=f"ours, p = {size}",
        retrials=[Retrial("p", f"ours, p = {bloc_size}", parts(unscaled))],
        note=note,
    )


def leading(blocs):
    return blocs.components["party"].head(3).tolist()


def first_bloc(blocs, party):
    """The number of the party's first component, and the party's share of it."""
    own = blocs.components.query("party == @party")
    return (own.index[0], own["share"].iloc[0]) if len(own) else (None, 0)


published = {"PD": 0.98, "M5S": 0.70, "PdL": 0.68}
purity = {party: first_bloc(found, party)[1] for party in published}
on_camera(
    "dna-three-blocs",
    "§4.2",
    "The first three blocs that the votes reveal are those of the three largest parties",
    lambda blocs: [
        holds(
            "commonest party in each of the first three blocs",
            set(leading(blocs)) == set(published),
            ", ".join(leading(blocs)),
            ", ".join(published),
        )
    ],
    f"The names agree, in another order, but PdL holds only {purity['PdL']:.0%} of its bloc, and PD's bloc is held together by the votes that its members did not cast. With p unscaled, M5S fills {leading(unscaled).count('M5S')} blocs and PD's is number {first_bloc(unscaled, 'PD')[0]}.",
)

# %% tags=["remove-cell"]
loading = found.members.loc[first_bloc(found, "PD")[0], "loading"]
dates = rc.rollcalls["date"]
early = dates < dates.min() + (dates.max() - dates.min()) / 2
for sign, ids in {"minus": loading.index[loading < 0], "plus": loading.index[loading > 0]}.items():
    turnout = (rc.votes.loc[ids] != 0).mean()
    glue(".0%", **{f"{sign}_early": turnout[early].mean(), f"{sign}_late": turnout[~early].mean()})
glue("d", size=size, minus=(loading < 0).sum())

# %% tags=["hide-input"]
on_camera(
    "dna-table-2",
    "Table 2",
    "PD's bloc is almost pure, those of M5S and PdL are about 70% pure, and ten blocs keep about 41% of the variance",
    lambda blocs: [
        *(
            share(f"{party}'s share of its first bloc", value, first_bloc(blocs, party)[1], ".0%")
            for party, value in published.items()
        ),
        share("E-Var of ten blocs", 0.4074, blocs.explained_variance, ".1%"),
    ],
    f"The purest of the three is that of {max(purity, key=purity.get)}, at {max(purity.values()):.0%}. Scaling p brings E-Var from {unscaled.explained_variance:.0%} to {found.explained_variance:.0%}, but takes PdL's share from {first_bloc(unscaled, 'PdL')[1]:.0%} to {purity['PdL']:.0%}: it has only {(rc.members['party'] == 'PdL').sum()} deputies.",
)

# %% [markdown]
# The paper adds that the blocs stay much the same as $p$ grows, without saying how far. We try half
# as much again, and double.

# %% tags=["hide-input"]
growth = {"half as large again": 1.5, "twice as large": 2}
grown = {
    (p, words): leading(yn.find_outliers(rc, components=3, sparsity=int(p * by), absences="zero"))
    for p in (size, bloc_size)
    for words, by in growth.items()
}


def stable(blocs):
    return [
        holds(
            f"parties of the first three blocs, with blocs {words}",
            sorted(grown[blocs.sparsity, words]) == sorted(leading(blocs)),
            f"{', '.join(leading(blocs))} become {', '.join(grown[blocs.sparsity, words])}",
            "the same",
        )
        for words in growth
    ]


kept = [sum(part.outcome == "matches" for part in stable(blocs)) for blocs in (found, unscaled)]
on_camera(
    "dna-blocs-stable",
    "§4.2",
    "The first three blocs keep their parties when the blocs are made larger",
    stable,
    f"The three parties stay in {kept[0]} of our {len(growth)} trials, and in {kept[1]} with p unscaled. The paper does not say how much larger it made its blocs.",
)

# %% [markdown]
# ### From candidates to outliers
#
# A bloc has $p$ places to fill, so it sweeps in coalition partners and bystanders.
# So `find_outliers` adds a check in two parts. An **outlier** is
# a candidate whose votes correlate better with the average vote of the bloc's party than with that
# of the rest of their own. And on the roll calls where the bloc's party took a side that their own
# did not, they must have joined it so often that tossing a coin would do as well less than 5% of
# the time: a **sign test**. Without it, two allied parties that differed just once could yield many
# outliers. (The function also treats a component's positive and negative loadings as separate
# blocs, since those members vote in opposite ways.) Here are the ten clearest in the first three
# components, beside a history that the method never saw.

# %%
clearest = found.outliers.query("component <= 3").head(10).join(rc.members["history"])
clearest.set_index("name").drop(columns="component").round(2)

# %% tags=["hide-input"]
yn.plots.group_key(rc, clearest.index)

# %% [markdown]
# Those in the blocs of M5S and PdL are people who left those parties. Those in PD's never sat in
# it: they come from its small allies. The paper says that most of its own outliers had left their
# bloc's party, and adds a remark on each bloc. It has no check, so its outliers are our
# *candidates*, and we test all four statements on those.

# %%
spells = party_spells(rc)
members = rc.members.assign(first=spells.groupby("member")["party"].first())


def candidates(blocs, last):
    """The paper's outliers in the components up to `last`, each member once."""
    table = blocs.members.query("candidate and component <= @last").reset_index("component")
    return table[~table.index.duplicated()].join(members[["first", "group"]])


# %% tags=["hide-input"]
def came_from(blocs):
    table = candidates(blocs, 3)
    return table["first"] == table["bloc"]


def count(flags):
    return f"{flags.sum()} of {len(flags)}"


home = came_from(found).groupby(candidates(found, 3)["bloc"]).agg(count)
on_camera(
    "dna-outliers-switched",
    "§4.2",
    "Most outliers began the term in the party of their bloc, and later left it",
    lambda blocs: [
        holds(
            "outliers of the first three blocs who began in the bloc's party",
            came_from(blocs).mean() > 0.5,
            count(came_from(blocs)),
            "most",
        )
    ],
    f"It is true of {came_from(found).mean():.0%} ({'; '.join(f'{n} for {party}' for party, n in home.items())}). With p unscaled it is true of {came_from(unscaled).mean():.0%}: smaller blocs have fewer places to fill with allies.",
)


# %% tags=["hide-input"]
def groups_in(blocs, party):
    """The last group of each candidate in a party's leading blocs, or else in its first."""
    last = max(3, first_bloc(blocs, party)[0] or 0)
    return candidates(blocs, last).query("bloc == @party")["group"]


pure = found.components.query("party == 'PD'")["candidates"]
on_camera(
    "dna-pd-lone-outlier",
    "§4.2",
    "PD's bloc holds just one outlier",
    lambda blocs: [amount("outliers in PD's first bloc", 1, len(groups_in(blocs, "PD")))],
    f"PD's first bloc holds {len(groups_in(found, 'PD'))} outliers, or {len(groups_in(unscaled, 'PD'))} with p unscaled. PD is large enough to fill several blocs, and its second holds {pure.iloc[1:2].sum() or 'none'}.",
)


# %% tags=["hide-input"]
def in_mixed(blocs):
    return groups_in(blocs, "M5S").str.lower() == "misto"


on_camera(
    "dna-m5s-mixed",
    "§4.2",
    "Two thirds of the outliers in M5S's bloc sit in the Mixed group",
    lambda blocs: [
        holds(
            "their commonest group",
            groups_in(blocs, "M5S").mode().str.lower().tolist() == ["misto"],
            ", ".join(groups_in(blocs, "M5S").str.title().replace("Misto", "Mixed").mode()),
            "Mixed",
        ),
        share("their share in the Mixed group", 0.667, in_mixed(blocs).mean(), ".1%"),
    ],
    f"The Mixed group has {count(in_mixed(found))}, and {count(in_mixed(unscaled))} with p unscaled. The verdict is fragile: one member moves the share by {100 / max(len(in_mixed(found)), 1):.0f} points, which is more than the rule's margin.",
)

# %% [markdown]
# The last remark is that the outliers in PdL's bloc are all of centrist parties. The paper does not
# list those. We count the four groups that placed themselves between PD and PdL: NCD's
# (AP-CPE-NCD-NCI), Civici e Innovatori (CI), Democrazia Solidale (DES-CD) and Noi con l'Italia
# (NCI-SCPI-MAIE). The Mixed group has no orientation, so we leave its members out. This classing is
# model-labelled: a language model made it from the groups' names and histories, not from the votes.

# %% tags=["hide-input"]
centre = ["AP-CPE-NCD-NCI", "CI", "DES-CD", "NCI-SCPI-MAIE"]


def centrist(blocs):
    groups = groups_in(blocs, "PdL")
    return groups[groups.str.lower() != "misto"].isin(centre)


from_lega = members.loc[centrist(found).index, "party"] == "Lega"
on_camera(
    "dna-pdl-centrists",
    "§4.2",
    "All the outliers in PdL's bloc belong to parties of the centre",
    lambda blocs: [
        holds(
            "outliers in centrist groups, the Mixed group aside",
            centrist(blocs).all() and len(centrist(blocs)),
            count(centrist(blocs)),
            "all",
        )
    ],
    f"Centrists are {centrist(found).mean():.0%} of them ({centrist(unscaled).mean():.0%} with p unscaled), while {from_lega.mean():.0%} are of Lega, on the right. Our list of centrist groups is model-labelled: NCD, Civici e Innovatori, Democrazia Solidale and Noi con l'Italia.",
)

# %% [markdown]
# ## Are the outliers the switchers?
#
# Call a member who sat in more than one group a **switcher**. A list of suspects has a
# **precision**, the share of them who are switchers, and a **recall**, the share of all switchers
# who are on it. A method should also beat something simple. A member's **loyalty** is the share of
# their votes cast with the majority of the rest of their party, so we set each list beside the
# least loyal members, taking equally many.

# %%
switched = rc.members["switched"]
disloyal = party_loyalty(rc).sort_values(kind="stable").index
lists = {
    "candidates, first three components": candidates(found, 3).index,
    "candidates, all ten": candidates(found, 10).index,
    "outliers": found.outliers.index,
    'outliers, absences="recorded"': yn.find_outliers(rc, sparsity=size).outliers.index,
    "outliers, p unscaled": unscaled.outliers.index,
}


def marks(ids):
    return {"precision": switched[ids].mean(), "recall": switched[ids].sum() / switched.sum()}


marked = pd.DataFrame.from_dict(
    {
        name: {"listed": len(ids), **marks(ids)}
        | {f"least loyal: {key}": value for key, value in marks(disloyal[: len(ids)]).items()}
        for name, ids in lists.items()
    },
    orient="index",
)
marked.round(2)

# %% tags=["remove-cell"]
for key, row in {"paper": 0, "checked": 2, "short": 4}.items():
    listed = marked.iloc[row]
    glue(".0%", **{key: listed["precision"], f"{key}_rival": listed["least loyal: precision"]})
    glue(".0%", **{f"{key}_recall": listed["recall"]})
glue("d", switchers=switched.sum(), deputies=len(switched))
glue(".0%", base_rate=switched.mean())

# %% [markdown]
# Of these {glue:text}`deputies` deputies, {glue:text}`switchers` switched, so a random list would
# have a precision of {glue:text}`base_rate`. The paper's rule, on the first three components,
# reaches {glue:text}`paper`, and finds {glue:text}`paper_recall` of the switchers. (So most
# candidates did switch, though often not from the party of their bloc.) Plain loyalty is more
# precise, at {glue:text}`paper_rival`. Our added check only draws level: {glue:text}`checked`
# against {glue:text}`checked_rival`. The method comes out ahead just once, with the check and the
# smaller blocs: {glue:text}`short` against {glue:text}`short_rival`, on a list that holds
# {glue:text}`short_recall` of the switchers. What it adds to loyalty is *whose* bloc a member
# stands in.
#
# ## Does DNA recover a former party?
#
# Take the switchers whose first and last parties differ, and hide the last: use their leave-one-out
# affinities, and strike out their present party. Is the largest that remains the party in which
# they began? The simple rival guesses the largest other party.

# %%
movers = members.query("first != party").dropna(subset="party")
sizes = members["party"].value_counts()
guesses = pd.DataFrame(
    {
        "DNA": [
            dna.leave_one_out.loc[who].drop(now).idxmax() for who, now in movers["party"].items()
        ],
        "largest other party": [sizes.drop(now).idxmax() for now in movers["party"]],
    },
    movers.index,
)
right = guesses.eq(movers["first"], axis=0)
table = (
    right.groupby(movers["first"].rename("began in"))
    .sum()
    .assign(members=movers["first"].value_counts())
)
pd.concat([table, table.sum().to_frame("all").T])

# %% tags=["remove-cell"]
glue(".0%", recovered=right["DNA"].mean(), recovered_rival=right["largest other party"].mean())

# %% [markdown]
# DNA names the former party for {glue:text}`recovered` of them, and the rival for
# {glue:text}`recovered_rival`. The rival is right about everyone who began in PD, simply by saying
# PD, and DNA does worse there. For those who came from M5S, PdL or Lega, only the votes help.
#
# ## Do votes foretell a switch?
#
# So far we have looked back, with votes cast both before and after each switch. A forecast must
# stop at a cut-off date, and it must use the parties *as they stood on that date*. The data set's
# labels are from 2018, so anyone labelled LeU in 2016 is known to be leaving. `as_of` rewinds both
# the votes and the labels.
#
# We rank members by low affinity to their own party, and measure the ranking by its **AUC**: the
# chance that a member who later switches ranks as more doubtful than one who stays. A coin gets
# 0.5.


# %%
def auc(doubt, leaves, groups):
    """Among pairs of a leaver and a stayer in one group, the share with the leaver more doubtful."""
    wins = pairs = 0
    for group in np.unique(groups):
        gaps = doubt[leaves & (groups == group), None] - doubt[~leaves & (groups == group)]
        gaps = gaps.round(12)  # members with the same record are tied, whatever the rounding
        wins, pairs = wins + (gaps > 0).sum() + (gaps == 0).sum() / 2, pairs + gaps.size
    return wins / pairs


def forecast(day):
    then = as_of(rc, day)
    table = then.members.assign(
        dna=1 - yn.fit_dna(then).members["own_left_out"],
        leaked=1 - yn.fit_dna(then.replace(members=rc.members)).members["own_left_out"],
        recorded=1 - yn.fit_dna(then, absences="recorded").members["own_left_out"],
        disloyalty=1 - party_loyalty(then),
        chamber="all",
    )
    return table.dropna(subset=["dna", "leaked", "recorded", "disloyalty"])


cutoffs = {day: forecast(day) for day in ["2013-10-31", "2015-06-30", "2016-12-31"]}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Foretelling who will leave their group, from three cut-off dates. Lines are 95% intervals from resampling the deputies. The first row cheats, and the second mostly learns which groups are fragile.", "name": "fig-outliers-forecast"}, "image": {"alt": "Dot plot of AUC with intervals for five rankings at three dates. Leaked labels score highest; DNA across the chamber is lower; DNA within groups and loyalty are near one half, and DNA that counts every absence is near 0.6."}}
rankings = {
    "DNA with the labels of 2018 (a leak)": ("leaked", "chamber"),
    "DNA, across the chamber": ("dna", "chamber"),
    "DNA, within groups": ("dna", "group"),
    "The same, counting every absence": ("recorded", "group"),
    "Loyalty, within groups": ("disloyalty", "group"),
}
rng, areas = np.random.default_rng(0), {}
fig, panels = plt.subplots(1, 3, figsize=(7.2, 2.7), sharey=True, sharex=True)
for (day, table), ax in zip(cutoffs.items(), panels, strict=True):
    samples = rng.integers(len(table), size=(draws, len(table)))
    for row, (name, (doubt, groups)) in enumerate(rankings.items()):
        columns = (
            table[doubt].to_numpy(),
            table["switches_later"].to_numpy(),
            table[groups].factorize()[0],
        )
        areas[name, day] = auc(*columns)
        spread = np.quantile(
            [auc(*(column[rows] for column in columns)) for rows in samples], [0.025, 0.975]
        )
        ax.plot(spread, [row, row], color=(colour := "C0" if row else "C1"))
        ax.plot(areas[name, day], row, "o", color=colour)
    ax.axvline(0.5, color="0.5", lw=0.8, ls=":")
    ax.set(
        title=f"{pd.Timestamp(day):%B %Y}\n{table['switches_later'].sum()} leave later",
        xlabel="AUC",
    )
    ax.set(
        yticks=range(len(rankings)),
        yticklabels=list(rankings),
        ylim=(len(rankings) - 0.5, -0.5),
        xticks=[0.5, 0.7, 0.9],
    )
plt.show()

# %% tags=["remove-cell"]
spans = (
    pd.Series(areas).groupby(level=0, sort=False).agg(lambda x: f"{x.min():.2f} to {x.max():.2f}")
)
keys = ["auc_leaked", "auc_across", "auc_within", "auc_recorded", "auc_loyalty"]
glue(**dict(zip(keys, spans, strict=True)))

# %% [markdown]
# With the labels of 2018, the AUC is {glue:text}`auc_leaked`, and means nothing. With honest labels
# it is {glue:text}`auc_across`. Even that mostly compares groups: small ones have low affinities,
# and small ones fell apart. The question that a party's whip would ask is *which of mine will go?*
# Comparing only members of the same group, DNA gets {glue:text}`auc_within` and loyalty
# {glue:text}`auc_loyalty`. Both are close to a coin. Counting every unexcused absence, and not just
# walkouts, gives {glue:text}`auc_recorded`. That faint signal may lie more in attendance than in
# votes, and an exercise shows that at the last cut-off it comes mostly from one party.
#
# ## Watching two parties split
#
# To see why the warning is so faint, follow two splits through the term. Here the labels of 2018
# are the right tool, since we are asking when the future splinter *became* distinct. For each
# quarter we fit the DNA to that quarter's open roll calls of every kind, and average the
# leave-one-out affinities of those who left and of those who stayed.

# %%
quarters = term.rollcalls["date"].dt.to_period("Q")
fixed = {"components": 5, "absences": "shared"}  # so that quarters can be compared
by_quarter = {
    quarter: yn.fit_dna(term.select(rollcalls=quarters == quarter), **fixed).leave_one_out
    for quarter, count in quarters.value_counts().sort_index().items()
    if count >= 10
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Average DNA, quarter by quarter, of the deputies who left (above) and who stayed (below) in two splits. The dashed line marks the day on which the new group formed. In 2013 it is those who stayed in PdL whose votes change; in 2017 it is those who left PD.", "name": "fig-outliers-splits"}, "image": {"alt": "Four stacked bar charts over 2013 to 2018. Those who went to NCD look like PD throughout, while those who stayed in PdL turn to PdL in late 2013. Those who went to LeU look like PD until early 2017 and then like LeU, while those who stayed in PD do not change."}}
colours = yn.plots.party_colours(rc.members["party"])
moves = [("PdL", "NCD"), ("PD", "LeU"), ("PdL", "PdL"), ("PD", "PD")]
fig, panels = plt.subplots(2, 2, figsize=(7.2, 4.8), sharex=True, sharey=True)
for (old, new), splinter, ax in zip(moves, ["NCD", "LeU"] * 2, panels.flat, strict=True):
    went = members.query("first == @old and party == @new").index
    path = pd.DataFrame({when: table.reindex(went).mean() for when, table in by_quarter.items()}).T
    path = path.reindex(columns=order).fillna(0)
    years = path.index.year + (path.index.quarter - 1) / 4
    for name, top in path.cumsum(axis=1).items():
        ax.bar(
            years, path[name], 0.23, top - path[name], align="edge", color=colours[name], label=name
        )
    day = spells.loc[spells["party"] == splinter, "start"].min()
    ax.axvline(day.year + day.day_of_year / 365, color="k", ls="--", lw=1.2)
    title = f"Stayed in {old}" if old == new else f"From {old} to {new}"
    ax.set(
        title=f"{title}: {len(went)} members", ylim=(0, 1), xticks=range(2014, 2019), xmargin=0.01
    )
fig.supylabel("Affinity", fontsize=10)
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=7, columnspacing=1)
plt.show()

# %% [markdown]
# The two splits are mirror images. The deputies who founded NCD changed their label and kept their
# votes: they supported the government before and after, and so look most like PD throughout. It was
# those who *stayed* in PdL who changed, by going into opposition. The founders of LeU changed both.
# Their affinity to LeU is a little higher through 2016, but most of the move comes with the split
# itself. Party discipline holds until the day that it ends.
#
# ## The two papers, side by side
#
# This book's two methods have so far had a country each. Let them swap. First, the ideal points of
# {doc}`../congress/ideal-points` for the Camera, beside the DNA that we fitted above.

# %%
ideal = yn.fit_ideal_points(rc, anchor="M5S").members["ideal_point"]

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The Camera's final and confidence votes, seen two ways. Left: each deputy's ideal point, by last party. Right: the political map with the default settings.", "name": "fig-outliers-camera"}, "image": {"alt": "A strip plot of ideal points for seven parties, running from PD and NCD to M5S, with much overlap in between; beside it a heptagonal map on which M5S, PdL and Lega gather near their corners, while NCD and part of LeU lie on a trail to PD."}}
fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.5), width_ratios=[1, 1.15])
medians = ideal.groupby(rc.members["party"]).median().sort_values()
for row, name in enumerate(medians.index):
    points = ideal[rc.members["party"] == name]
    left.scatter(
        points, row + rng.uniform(-0.25, 0.25, len(points)), 9, colours[name], alpha=0.6, lw=0
    )
left.set(
    yticks=range(len(medians)),
    yticklabels=medians.index,
    xlabel="Ideal point: government to opposition",
)
yn.plots.political_map(dna, ax=right)
plt.show()

# %% [markdown]
# The line that best predicts the Camera's votes runs from government to opposition, and not from
# left to right. LeU, on the left, overlaps PdL and Lega, on the right, because all three spent time
# in opposition. The map keeps LeU apart from those two, though it puts many of its deputies on the
# trail to PD. Neither method separates NCD from PD.
#
# Now DNA for the 111th House of Representatives. We keep the paper's two components, since with the
# number that the default chooses, every member is sure to be of their own party.

# %%
house = datasets.senate_109() if offline else datasets.congress(111, "house")
house = house.select(party=["D", "R"], min_votes=100)
both = yn.fit_dna(house, components=2).members.join(
    yn.fit_ideal_points(house).members["ideal_point"]
)
both["republican"] = both["own_left_out"].where(both["party"] == "R", 1 - both["own_left_out"])

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The 111th House, seen two ways. Ideal points spread the members out; leave-one-out affinities send nearly all of them to 0 or 1.", "name": "fig-outliers-house"}, "image": {"alt": "Scatter plot of affinity to the Republicans against ideal point. It is a step: Democrats lie along zero and Republicans along one, with a few labelled members between."}}
fig, ax = plt.subplots(figsize=(7.2, 3.4))
ax.scatter(
    both["ideal_point"],
    both["republican"],
    14,
    both["party"].map(yn.plots.party_colours(both["party"])),
    alpha=0.6,
    lw=0,
)
ax.set(xlabel="Ideal point", ylabel="Affinity to the Republicans", ylim=(-0.1, 1.15))
odd = both.nsmallest(4, "own_left_out")
yn.plots.label_points(
    ax, odd["ideal_point"], odd["republican"], odd["name"] + " (" + odd["party"] + ")"
)
plt.show()

# %% tags=["remove-cell"]
glue(".0%", certain=(both["own_left_out"] > 0.99).mean())

# %% [markdown]
# For {glue:text}`certain` of members the DNA is over 0.99 their own party, which we knew. With two
# parties, it is little more than the ideal point pushed through a step, and it throws away every
# difference between moderates and extremists. What it keeps is the handful of conservative
# Democrats on the step itself. One of them, Parker Griffith, joined the Republicans in mid-term.
#
# | | ideal points | Political DNA |
# |---|---|---|
# | models | each vote, given the member | the party, given all the votes |
# | needs parties | no | yes |
# | abstentions and walkouts | ignored | evidence |
# | gives | a position, and a probability for each vote | a probability for each party |
# | best at | differences within parties | resemblance among many parties |
#
# ## What outliers cannot tell you
#
# An outlier is a member whose label fits their record badly, and the fault is often the label's. A
# member who is loyal to each of two parties in turn looks rebellious once the last party stands for
# the whole term. The method cannot see a member who left with a whole faction and so defines a new
# party, nor one who disagrees and votes the line anyway. And a bloc has exactly $p$ members,
# whether or not the party has: ask for more, and the algorithm will find candidates to fill the
# seats.
#
# ## Key ideas
#
# - Sparse components of the transposed matrix are blocs of members, found without any labels.
# - Their outliers are mostly switchers, but most switchers are not outliers, and plain loyalty finds
#   them about as well. Who counts as an outlier turns on the size of the blocs.
# - Votes record a switch far better than they foretell it.
# - A forecast must use the labels of its own day, and compare like with like.
# - Ideal points place members; DNA classifies them. Which is more useful depends on the chamber.
#
# ## Exercises
#
# ```{exercise} A loyal outlier
# :label: ex-outliers-1
# Parties A and B disagree on every roll call, and each votes yea half the time. A member votes with
# A for the first 80% of the term, then joins B and votes with B. Find the member's loyalty under
# the last-group convention, and their correlation with each party's line. How late must the switch
# come for the member to pass our check for an outlier?
# ```

# %% [markdown]
# ```{solution-start} ex-outliers-1
# :class: dropdown
# ```
# If a share $f$ of the term is spent in A, loyalty to B is $1 - f$. Votes of ±1 with mean 0 have a
# correlation equal to agreements minus disagreements: $2f - 1$ with A, and $1 - 2f$ with B.

# %%
line = np.tile([1, -1], 50)
record = np.concatenate([line[:80], -line[80:]])
print(
    f"loyalty {np.mean(record == -line):.1f}, correlation with A {np.corrcoef(record, line)[0, 1]:.1f}"
)
needed = int(binom.isf(0.05, 100, 0.5)) + 1
print(f"the sign test needs {needed}")

# %% tags=["remove-cell"]
glue("d", needed=needed)

# %% [markdown]
# The correlations favour A when $f > 1/2$. The sign test asks for a little more:
# {glue:text}`needed` of these 100 roll calls. Early switchers are invisible, which is one reason
# for the low recall.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise} The size of a bloc
# :label: ex-outliers-2
# Run `find_outliers` with a quarter, a half, once and twice our $p$. What happens to precision and
# recall?
# ```

# %% [markdown]
# ```{solution-start} ex-outliers-2
# :class: dropdown
# ```

# %%
sweep = {
    p: yn.find_outliers(rc, sparsity=p).outliers.index
    for p in (round(size * by) for by in (0.25, 0.5, 1, 2))
}
swept = pd.DataFrame({p: {"listed": len(ids), **marks(ids)} for p, ids in sweep.items()}).T
swept.rename_axis("p").astype({"listed": int}).round(2)

# %% tags=["remove-cell"]
glue(".0%", recall_half=swept["recall"].iloc[1], recall_ours=swept["recall"].iloc[2])
glue(".0%", precision_most=swept["precision"].iloc[0], precision_least=swept["precision"].min())

# %% [markdown]
# Recall jumps from {glue:text}`recall_half` at half our $p$ to {glue:text}`recall_ours` at ours,
# and barely moves on either side. Precision falls from {glue:text}`precision_most` for the smallest
# blocs to {glue:text}`precision_least`. A $p$ picked from this table would have used the answers,
# and would need checking on another legislature.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise} Where is the signal?
# :label: ex-outliers-3
# The AUC within groups pools them all. Compute it for each party at the last cut-off, counting
# every absence. Is there one whose leavers could have been spotted?
# ```

# %% [markdown]
# ```{solution-start} ex-outliers-3
# :class: dropdown
# ```

# %%
each_party = {
    name: {
        "leavers": own["switches_later"].sum(),
        "AUC": auc(*(own[key].to_numpy() for key in ("recorded", "switches_later", "group"))),
    }
    for name, own in cutoffs["2016-12-31"].groupby("party")
    if own.groupby("group")["switches_later"].nunique().max() == 2
}
pd.DataFrame.from_dict(each_party, orient="index").round(2)

# %% [markdown]
# PD's leavers were somewhat less typical of their party beforehand, and PD supplies most of the
# pairs in the pooled figure. In Other the ranking is worse than a coin. The other parties have too
# few leavers to judge, however striking their AUC.
#
# ```{solution-end}
# ```
