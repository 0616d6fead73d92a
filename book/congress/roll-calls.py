# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Roll calls
#
# Late on 21 March 2010, the House of Representatives passed H.R. 3590, the Affordable Care Act,
# by {glue:text}`yeas` votes to {glue:text}`nays`. A year of hearings, bargains and town-hall
# meetings went into that result. What is left of it by the time a statistical model sees it?
#
# One column of a matrix. Every method in this book starts from that matrix, so we begin by
# learning what it holds, what its gaps mean, and how much of it says anything at all.
#
# ```{admonition} In this chapter
# **You will learn** how votes become a matrix; why a missing vote is not a nay; how well votes can
# be guessed with no model; and how to rebuild the sample of {cite:t}`gerrish2012issue`, checked
# against their Figs. 1 and 7.
#
# **You need** a little pandas, and no knowledge of Congress.
# ```

# %% tags=["parameters"]
offline = False  # True runs on the embedded 109th Senate
rollcall = "h165-111.2010"  # offline, try "s259-109.2006"

# %%
import textwrap

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from yeanay import datasets
from yeanay.book import amount, claim, glue, holds, untestable, use_book_style

use_book_style()

# %% [markdown]
# ## One roll call
#
# The United States Congress has two chambers, the House (435 seats) and the Senate (100). It works
# in numbered two-year terms: the 111th Congress sat in 2009 and 2010. Three words will keep one
# meaning throughout this book. A **member** is a person who sits in a chamber. A **roll call** is
# a question on which each member's answer is recorded. A **vote** is one member's yea or nay on one
# roll call.
#
# A `RollCalls` object holds one chamber for one term.

# %%
rc = datasets.senate_109() if offline else datasets.congress(111, "house")
rc

# %% [markdown]
# There are more members than seats, because members die, resign and are replaced, and because six
# delegates from the territories and the District of Columbia could vote on some amendments. The
# table `rc.rollcalls` describes each roll call. Ours is number 165 of 2010.

# %%
rc.rollcalls.loc[[rollcall], ["date", "title", "category", "bill", "result"]]

# %% [markdown]
# The table `rc.members` describes the members, and `rc.casts` says what each of them did. Crossing
# the two shows how each party split.

# %%
by_party = pd.crosstab(rc.members["party"], rc.casts[rollcall])
by_party

# %% tags=["remove-cell"]
glue(",d", yeas=rc.tally.loc[rollcall, "yea"], nays=rc.tally.loc[rollcall, "nay"])
glue(",d", democrat_nays=by_party.loc["D", "nay"])

# %% [markdown]
# No Republican (R) voted yea, and {glue:text}`democrat_nays` of those we list as Democrats (D)
# voted nay. Party explains most of this roll call, and the interesting members are those whom it
# does not explain.
#
# Even this small table rests on a choice. Parker Griffith of Alabama was elected as a Democrat,
# and had become a Republican by the time he voted nay. We keep such a member as one row, under the
# party held on most roll calls, so he is among the Democrats here. The column
# `rc.members["parties"]` lists each member's parties in order.
#
# ## From roll calls to a matrix
#
# Put members in rows and roll calls in columns, and write $v_{ud}$ for the vote of member $u$ on
# roll call $d$:
#
# $$
# v_{ud} = \begin{cases} +1 & \text{yea} \\ -1 & \text{nay} \\ \phantom{+}0 & \text{neither.} \end{cases}
# $$
#
# {cite:t}`gerrish2012issue` open their paper with a corner of such a matrix: six senators and five
# bills from the 109th Congress (2005–2006). A *bill* is a proposed law or resolution, and one bill
# can have many roll calls, so we take the final one on each. Can we find their table in the
# Senate's own record?

# %%
senate = rc if offline else datasets.congress(109, "senate")
senators = ["McConnell", "Snowe", "McCain", "Leahy", "Sarbanes", "Stabenow"]
bills = ["s3930-109", "hr5631-109", "hr6061-109", "hr5682-109", "s3711-109"]

final = senate.one_per_bill(bills)
rows = [final.member_id(name) for name in senators]
corner = final.votes.loc[rows].rename(index=final.members["name"])
corner = corner.set_axis(final.rollcalls["bill"], axis=1)[bills]
corner

# %% tags=["hide-input"]
published = np.array(
    [
        [1, 1, 1, 1, 1],
        [0, 1, 1, 1, -1],
        [1, 1, 1, 1, 1],
        [-1, 1, -1, -1, -1],
        [-1, 1, -1, 1, -1],
        [1, 1, 1, 1, 1],
    ]
)
same = corner.to_numpy() == published
claim(
    "sample-matrix",
    "Fig. 1",
    "Six senators voted on five bills as the paper's opening table shows",
    holds("cells that agree with the record", same.all(), f"{same.sum()}", f"all {same.size}"),
    data=senate.name,
    note="We compare the table with the last roll call on each bill, gaps included.",
)

# %% [markdown]
# A box like this one ends each test of a published claim, and the {doc}`../scorecard` collects
# them.
#
# The corner already shows the three things that shape every later chapter. It has a gap.
# One of its columns is unanimous. And party is a good guide but not a perfect one: Debbie Stabenow,
# a Democrat, has the same row as the Republicans Mitch McConnell and John McCain.
#
# ## A zero is not a nay
#
# `rc.votes` writes 0 for everything that is neither yea nor nay. `rc.casts` keeps each member's
# **cast**, which gives the reason.

# %%
cells = rc.tally.sum()
cells.to_frame("cells").assign(share=cells / cells.sum()).round(3)

# %% [markdown]
# To *abstain* is to take part without taking a side. In the House that mostly means answering
# "present" when the chamber counts its attendance. A member is *absent* who could have voted and
# did not. There is *no record* of a member who was not listed at all. (Congress does not mark
# anyone as *excused*; the Italian parliament does.) {numref}`fig-roll-calls-matrix` shows where
# these cells lie.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The whole 111th House: a row for each member, and a column for each roll call in time order. Within a party, the members with the fewest votes are at the bottom. Columns of one colour are lopsided roll calls; columns that change colour at the party line are partisan ones.", "name": "fig-roll-calls-matrix"}, "image": {"alt": "A matrix of thin orange (yea) and violet (nay) vertical stripes, with Democrats above and Republicans below. Many stripes change colour between the parties. Grey and white horizontal streaks at the bottom of each party mark absences and members who were not listed."}}
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from yeanay.plots.style import GREY, INK, NAY, YEA

colours = {"no record": "white", "yea": YEA, "nay": NAY, "abstain": INK, "absent": GREY}
fig, panels = plt.subplots(
    2,
    figsize=(7.2, 4.6),
    dpi=250,
    sharex=True,
    height_ratios=rc.members["party"].value_counts()[["D", "R"]],
)
for ax, party, label in zip(panels, "DR", ["Democrats", "Republicans"], strict=True):
    side = rc.select(party=party)
    order = np.argsort(-np.count_nonzero(side.votes, axis=1), kind="stable")
    palette = ListedColormap(list(colours.values()))
    ax.imshow(side.codes[order], palette, vmin=0, vmax=4, aspect="auto", interpolation="nearest")
    ax.set(ylabel=label, yticks=[])
dates = rc.rollcalls["date"].reset_index(drop=True)
starts = dates[~(2 * dates.dt.year + (dates.dt.month > 6)).duplicated()]
ax.set_xticks(starts.index, starts.dt.strftime("%b %Y"), ha="left")
keys = [Patch(fc=colour, ec=INK, lw=0.5, label=cast) for cast, colour in colours.items()]
fig.legend(handles=keys[1:] + keys[:1], loc="outside upper center", ncols=5)
plt.show()

# %% [markdown]
# The gaps are not scattered at random. They run along rows, in the long white streaks of members
# who came late or left early and the shorter grey ones of members who were away for weeks. These
# are the emptiest rows:

# %%
n_cast = rc.votes.abs().sum(axis=1).rename("votes")
rc.members[["name", "party", "state"]].join(n_cast).nsmallest(5, "votes")

# %% tags=["remove-cell"]
glue(".1%", gap_share=1 - rc.n_votes / cells.sum())

# %% [markdown]
# Four of them served for only a few weeks. Nancy Pelosi served throughout, as Speaker, and by
# custom the Speaker seldom votes. Reading her zeros as nays would set the leader of the majority
# against most of her own bills. The models of the next chapters therefore skip the
# {glue:text}`gap_share` of cells that hold no vote. In Italy, where an opposition may walk out on
# purpose, {doc}`absence can itself be the message <../italy/political-dna>`.
#
# ## Many roll calls say little
#
# If roll call $d$ has $Y_d$ yeas and $N_d$ nays, its **minority share** is
#
# $$
# m_d = \frac{\min(Y_d, N_d)}{Y_d + N_d}.
# $$
#
# It runs from 0, when the roll call is unanimous, to ½ for a tie. A unanimous roll call cannot tell
# any two members apart. We call a roll call **contested** if its minority share is at least 2.5%.
# `select` keeps those, and it also selects by date, category and party.

# %%
contested = rc.select(min_minority=0.025)
contested

# %% tags=["remove-cell"]
voted = rc.tally[["yea", "nay"]].loc[lambda tally: tally.sum(axis=1) > 0]
glue(".0%", contested_share=contested.shape[1] / rc.shape[1])
glue(".0%", unanimous_share=((voted.min(axis=1) == 0).sum() / rc.shape[1]))

# %% [markdown]
# Only {glue:text}`contested_share` of the roll calls were contested, and
# {glue:text}`unanimous_share` were unanimous.
#
# {numref}`fig-roll-calls-parties` shows which kinds of roll call divide the chamber, and how. An
# *amendment* changes a bill's text, and *passage* approves the whole. *Suspension* is passage by a
# shortcut, with little debate and a two-thirds majority, which leaders use for bills that they
# expect to sail through.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each dot is a roll call of the 111th House. The parties agree along the diagonal and oppose each other in the other two corners. Suspensions crowd the corner where everyone says yea; passage votes have the Democratic majority in favour; many amendments are Republican proposals that the majority votes down.", "name": "fig-roll-calls-parties"}, "image": {"alt": "Four scatter plots of the share of Republicans voting yea against the share of Democrats voting yea, for suspension, passage, amendment and other roll calls. Dots lie along the edges and in the corners, and the middle is nearly empty."}}
support = rc.votes.replace({0: np.nan, -1: 0}).groupby(rc.members["party"]).mean().T
kinds = {"passage-suspension": "Suspension", "passage": "Passage", "amendment": "Amendment"}
kind = rc.rollcalls["category"].map(kinds).fillna("Other")

fig, panels = plt.subplots(1, 4, figsize=(7.2, 2.5), sharex=True, sharey=True)
for ax, name in zip(panels, [*kinds.values(), "Other"], strict=True):
    ax.axline((0, 0), slope=1, color=GREY, lw=0.6)
    ax.scatter("D", "R", data=100 * support[kind == name], s=7, color=INK, alpha=0.3, lw=0)
    ax.set(title=f"{name} ({(kind == name).sum()})", aspect="equal")
    ax.set(xticks=[0, 50, 100], yticks=[0, 50, 100])
panels[0].set_ylabel("Republicans for (%)")
fig.supxlabel("Democrats for (%)", fontsize=10)
plt.show()

# %% [markdown]
# So votes are easy to guess. Suppose that we know how each roll call came out, and guess that every
# member voted with the majority. Or, a little more cleverly, with the majority of their own party.


# %%
def majorities(rc):
    """The number of votes on the larger side of their roll call."""
    return rc.tally[["yea", "nay"]].max(axis=1).sum()


def baselines(rc):
    parties = [rc.select(party=p) for p in rc.members["party"].unique()]
    right = [majorities(rc), sum(majorities(one) for one in parties)]
    guesses = ["with the chamber", "with the party"]
    return pd.Series(right, guesses) / rc.n_votes


accuracy = baselines(rc).to_frame("all roll calls")
accuracy["contested"] = baselines(contested)
accuracy.round(3)

# %% tags=["remove-cell"]
glue(".1%", chamber_baseline=accuracy.iloc[0, 0], party_baseline=accuracy.iloc[1, 0])

# %% [markdown]
# With no model at all we get {glue:text}`chamber_baseline` of the votes right, and party labels
# raise that to {glue:text}`party_baseline`. Keep these figures in mind when a model reports an
# accuracy in the high nineties. It earns its keep on the few votes that remain.
#
# ## One roll call for each bill
#
# Gerrish and Blei's idea is to read a bill's text, work out which issues it concerns, and let
# members shift their position by issue. We have each bill's title, with a summary and a list of
# subjects from the Congressional Research Service (CRS).

# %%
row = rc.rollcalls.loc[rollcall]
print(textwrap.fill(row["text"], 72, max_lines=4))
print(len(row["subjects"]), "subjects, such as", row["subjects"][:1])

# %% [markdown]
# But text belongs to a bill, and votes belong to a roll call. Here is every roll call that the
# House held on H.R. 3590:

# %%
on_bill = rc.rollcalls[rc.rollcalls["bill"] == row["bill"]]
on_bill.join(rc.tally)[["date", "title", "yea", "nay"]].tail()

# %% tags=["remove-cell"]
glue(",d", most_rollcalls=rc.rollcalls["bill"].value_counts().max())

# %% [markdown]
# The bill began as a tax break for service members' homes, which nobody opposed. The Senate then
# replaced its text with the health-care law. Both roll calls carry the same bill number and so the
# same summary, which describes the bill's *last* stage and is simply wrong for the first. The
# same goes for amendments and procedural motions, of which there can be many: one bill in this
# House had {glue:text}`most_rollcalls` roll calls.
#
# The roll call that best matches the text is the last one on the bill as a whole.
# `rc.one_per_bill()` keeps, for each bill, the last roll call on passage, on overriding a veto or
# on *cloture* (the Senate's motion to end debate). Limiting that to the bills in the data that the
# authors released gives `paper_sample`, on which we test most of their claims.

# %%
sample = rc.one_per_bill() if offline else datasets.paper_sample(111, "house")
sample

# %% tags=["remove-cell"]
glue(".0%", sample_unanimous=(sample.tally[["yea", "nay"]].min(axis=1) == 0).mean())
glue(".1%", sample_baseline=baselines(sample)["with the party"])

# %% [markdown]
# The price is that the sample drops the amendments, where much of the fighting is. Of its roll
# calls, {glue:text}`sample_unanimous` are unanimous, and the party-line guess now gets
# {glue:text}`sample_baseline` of the votes right.
#
# ## Is this the paper's sample?
#
# The paper does not say which roll call stands for a bill. The rule above is our inference, so it
# needs a check. The paper counts 1,203,009 votes over both chambers of six Congresses, and its
# Fig. 7 breaks them down. Here is that table for our sample.

# %% tags=["hide-input"]
terms = [(chamber, number) for chamber in ("House", "Senate") for number in range(106, 112)]
if offline:
    samples = {("Senate", 109): sample}
else:
    samples = {(chamber, n): datasets.paper_sample(n, chamber) for chamber, n in terms}

sizes = pd.DataFrame(
    [(*each.shape, each.n_votes) for each in samples.values()],
    pd.MultiIndex.from_tuples(samples, names=["", "Congress"]),
    ["members", "bills", "votes"],
)
pd.concat({chamber: sizes.loc[chamber] for chamber in sizes.index.unique(0)}, axis=1)

# %% [markdown]
# Our copy of the paper has lost most of Fig. 7. All that survives is the last three digits of two
# vote counts: 936 for the 111th Senate, and 956 for the 111th House. Ours agree for the Senate and
# not for the House. We chose our rule partly because it gives the Senate's digits, so that match is
# no independent test, and we judge the total alone.

# %% tags=["hide-input"]
n_votes = sizes["votes"]
about = (
    "sample-size",
    "Fig. 7 and §1",
    "The study covers 1.2 million votes, in both chambers of Congresses 106 to 111",
)
if offline:
    verdict = untestable(*about, reason="This needs all six Congresses.")
else:
    verdict = claim(
        *about,
        amount("votes", 1_203_009, n_votes.sum()),
        data="one roll call per bill, Congresses 106 to 111",
        note=f"We have {n_votes.sum() / 1_203_009 - 1:.0%} more. The paper says that it had fewer "
        "votes for the 107th Congress, where our record is complete. It does not say which roll "
        "call it took from each bill, so our rule for that is inferred.",
    )
verdict

# %% tags=["remove-cell"]
glue(",d", excess=n_votes.sum() - 1_203_009)
glue(",d", votes_107=n_votes[n_votes.index.get_level_values("Congress") == 107].sum())

embedded = datasets.senate_109().votes.loc[senate.members["icpsr"].tolist()]
glue(",d", disagreements=(embedded.to_numpy() != senate.votes.to_numpy()).sum())
glue(",d", senate_votes=senate.n_votes)

# %% [markdown]
# We have {glue:text}`excess` more votes than the paper. Our 107th Congress holds
# {glue:text}`votes_107`, so a thin 107th in the authors' data could account for the gap;
# {doc}`cross-validation` asks what it lacked. Our sample is a near relative of theirs and not a copy, and small
# differences in later results should be read in that light.
#
# ## What roll calls cannot tell you
#
# - **What was never put to a vote.** The majority's leaders choose which bills reach the floor, and
#   many bills pass by voice, with no record of who said what. A party looks united partly because
#   its leaders avoid the questions that would split it.
# - **Why.** A nay from a member who thinks that a bill goes too far is the same $-1$ as a nay from
#   one who thinks that it falls short. Conviction, constituents and party pressure all leave the
#   same mark.
# - **The truth in every cell.** The 109th Senate that ships with `yeanay` was compiled by Keith
#   Poole and Jeff Lewis. It differs from the Senate's own record on {glue:text}`disagreements` of
#   {glue:text}`senate_votes` votes. That is too few to move a model, and enough that a claim about
#   a single vote deserves a second source. {doc}`../reference/data` lists the quirks that we know.
#
# ## Key ideas
#
# - A legislature's record is a matrix of members × roll calls, holding yeas, nays and gaps.
# - Gaps have causes, and none of them is a nay.
# - Lopsided and party-line roll calls make votes easy to guess. Judge an accuracy against the
#   party-line guess, not against a coin.
# - Text describes bills, so a model that reads text needs a rule for choosing a bill's roll call.
#
# The next chapter, {doc}`ideal-points`, compresses each row of the matrix into one number.
#
# ## Exercises

# %% [markdown]
# ```{exercise}
# :label: ex-roll-calls-1
# The *agreement* of two members is the share of roll calls on which they voted the same way, among
# those on which both voted. From the six-senator table, work out by hand Olympia Snowe's agreement
# with Mitch McConnell and with Patrick Leahy. Then repeat it, counting her gap as a nay.
# ```

# %% [markdown]
# ```{solution-start} ex-roll-calls-1
# :class: dropdown
# ```
# Snowe voted on four bills. She agrees with McConnell on three and with Leahy on two, which gives
# 3/4 and 2/4. The invented nay on S. 3930 sides with Leahy, and both figures become 3/5: one
# miscoded cell has erased the difference. In code, the product of two votes is 1 where they agree,
# −1 where they differ and 0 where either is missing.


# %%
def agreement(votes, name):
    products = votes * votes.loc[name]
    return (products == 1).sum(axis=1) / (products != 0).sum(axis=1)


skipped = agreement(corner, "Olympia Snowe")
miscoded = agreement(corner.replace(0, -1), "Olympia Snowe")
pd.DataFrame({"gap skipped": skipped, "gap as nay": miscoded})

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-roll-calls-2
# Find the roll calls on which exactly one member stood against all the rest. Who did that most
# often? Would keeping only the contested roll calls preserve the evidence?
# ```

# %% [markdown]
# ```{solution-start} ex-roll-calls-2
# :class: dropdown
# ```
# A column's sum has the sign of its majority, so a dissenting vote has the opposite sign.

# %%
lone = rc.votes.loc[:, rc.tally[["yea", "nay"]].min(axis=1) == 1]
dissents = (lone * lone.sum() < 0).sum(axis=1).rename("lone votes")
loners = rc.members[["name", "party"]].join(dissents)
loners = loners.nlargest(3, "lone votes")
loners

# %% tags=["remove-cell"]
glue(loner=loners["name"].iloc[0], loner_votes=loners["lone votes"].iloc[0], n_lone=lone.shape[1])

# %% [markdown]
# {glue:text}`loner` cast {glue:text}`loner_votes` of the {glue:text}`n_lone` lone votes. The filter
# drops every one of them. Lopsided roll calls say little about most members, but they are where
# the unusual ones show.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-roll-calls-3
# We chose the *last* passage roll call on each bill. Build the sample that takes the *first*
# instead. For how many bills do the two differ? On which of those does the minority share change
# most?
# ```

# %% [markdown]
# ```{solution-start} ex-roll-calls-3
# :class: dropdown
# ```
# Roll calls are in time order, so we can group them by bill and take each end.

# %%
sides = rc.tally[["yea", "nay"]]
minority = sides.min(axis=1) / sides.sum(axis=1)
passing = ["passage", "passage-suspension", "veto-override", "cloture"]
bill = rc.rollcalls.query("category in @passing")["bill"]
bill = bill[bill.isin(sample.rollcalls["bill"])]

ends = minority.groupby(bill).agg(["size", "first", "last"])
ends = ends[ends["size"] > 1]
ends["change"] = (ends["last"] - ends["first"]).abs()
ends.nlargest(5, "change").round(2)

# %% tags=["remove-cell"]
glue(",d", n_differ=len(ends), n_sample=sample.shape[1])

# %% [markdown]
# The rules differ on {glue:text}`n_differ` of {glue:text}`n_sample` bills. H.R. 3590 heads the
# list, and its mirror image is next: H.R. 3962 began as the House's own health-care bill, passed
# narrowly, and came back from the Senate as a different measure that almost nobody opposed. The
# rule matters for few bills, but they include some of the most important.
#
# ```{solution-end}
# ```
