# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Quickstart
#
# Lincoln Chafee sat in the Senate of 2005–2006 as a Republican. Did he vote like one? We will ask
# three models, in a few lines each. The votes ship with `yeanay`, so nothing is downloaded and the
# page runs in seconds.
#
# ```{admonition} In this chapter
# **You will learn** to place members on a line from left to right, to find the issues on which they
# leave their place, and to measure how much each one votes like each party.
#
# **You need** `yeanay` installed (see {doc}`reference/install`) and a little pandas. The
# theory can wait.
# ```

# %% tags=["parameters"]
offline = False  # makes no difference here: this page needs no network
member = "Chafee"
issue = "Foreign trade and international finance"

# %%
import matplotlib.pyplot as plt

import yeanay as yn

yn.book.use_book_style()
rc = yn.datasets.senate_109()
rc

# %% [markdown]
# A *roll call* is a question on which each member's yea or nay is recorded. `rc.votes` is the
# matrix of members × roll calls, and `rc.members` and `rc.rollcalls` describe its rows and columns.
#
# ## Who is left and who is right?
#
# The classical model gives each member one number, an **ideal point**, such that members with
# similar numbers vote alike. It is not told anyone's party, except to put the Republicans on the
# right when it is done.

# %%
classical = yn.fit_ideal_points(rc)
who = rc.member_id(member)
classical.members.loc[[who]].round(2)

# %% mystnb={"figure": {"caption": "The 109th Senate from left to right. Each dot is a senator's ideal point, and each line its 95% interval. D is Democrat, R Republican and I independent.", "name": "fig-quickstart-points"}, "image": {"alt": "Senators ranked by ideal point form a rising curve, with Democrats at lower left and Republicans at upper right. Chafee and Ben Nelson sit in the gap between the parties."}}
named = [member, "Ben Nelson", "Kennedy", "Obama", "McCain", "DeMint"]
yn.plots.ideal_points(classical, label=named)
plt.show()

# %% tags=["remove-cell"]
from yeanay.book import glue

glue(".0%", left_of_nelson=classical.probability_left_of(member, "Ben Nelson"))

# %% [markdown]
# Ideal points have mean 0 and standard deviation 1. The parties form two blocks, and Chafee stands
# in the gap between them. The model is {glue:text}`left_of_nelson` sure that he is to the left of
# Ben Nelson, a Democrat.
#
# ## Who moves on which issue?
#
# One number cannot describe a conservative who distrusts free trade. The **issue-adjusted** model
# of {cite:t}`gerrish2012issue` lets each member shift along the line according to what a roll call
# is about. A topic model that comes with the package reads each roll call's title and divides it
# among 74 issues. We leave out the few titles in which it knows no phrase.

# %%
coder = yn.datasets.issue_coder()
coverage = coder.coverage(rc.rollcalls["text"])
readable = rc.select(rollcalls=coverage["known_phrases"] > 0)

issues = coder.transform(readable.rollcalls["text"])
adjusted = yn.fit_ideal_points(readable, issues)

# %% [markdown]
# A member's shift on an issue is an **adjustment**, and a negative one is to the left. These are
# the three largest in each direction on foreign trade, with their 95% intervals.

# %%
on_issue = adjusted.adjustment_intervals.xs(issue, level="issue")
ranked = on_issue.sort_values("adjustment")
movers = ranked.iloc[[0, 1, 2, -3, -2, -1]]
rc.members[["name", "party", "state"]].join(movers, how="right").round(1)

# %% mystnb={"figure": {"caption": "Each line runs from a senator's usual position to their position on foreign trade. Lines that cross are senators who change places, and a named senator's number marks both ends of their line.", "name": "fig-quickstart-shift"}, "image": {"alt": "Two horizontal scales joined by a line for each senator. Most lines are nearly vertical. Three Republicans' lines slant far to the left, and three lines from the Democratic side slant far to the right."}}
yn.plots.issue_shift(adjusted, issue, label=movers.index)
plt.show()

# %% [markdown]
# Trade scrambles the Senate. Some firm conservatives vote with the left on it, and some liberals
# with the right. The figure's title says how much evidence there is: the number of *contested* roll
# calls, those with at least 2.5% of the votes on the losing side, each counted by the share of it
# that concerns trade.
#
# ## Which party does a member vote like?
#
# The **Political DNA** of {cite:t}`longo2019dna` starts from the party labels. It learns how each
# party votes, and gives each member an **affinity** to each party: the probability of belonging to
# it, judged from the votes alone. One independent makes no party, so we keep the two large ones.

# %%
dna = yn.fit_dna(rc.select(party=["D", "R"]))
least_typical = dna.members.nsmallest(4, "own")
least_typical[["name", "party"]].join(dna.affinity).round(2)

# %% tags=["remove-cell"]
glue(".0%", democratic=dna.affinity.loc[who, "D"])

# %% [markdown]
# Shown Chafee's votes, this model gives {glue:text}`democratic` to his being a Democrat. It agrees
# with the ideal points that he and Nelson are the two misfits. With two parties that is no
# surprise; the method comes into its own in {doc}`Italy <italy/political-dna>`, where there are
# seven.
#
# ## What these numbers cannot tell you
#
# They describe votes, and not beliefs: a member who bows to party leaders looks the same as one who
# agrees with them. The scale belongs to this Senate, so a 1.0 here is not a 1.0 elsewhere. And a
# one-line title is thin evidence of what a roll call is about, so read the roll calls behind an
# adjustment before you quote it. The second exercise does that.
#
# ## Key ideas
#
# | To find | call | and read |
# |---|---|---|
# | left and right | `yn.fit_ideal_points(rc)` | {doc}`congress/ideal-points` |
# | shifts by issue | `yn.fit_ideal_points(rc, issues)` | {doc}`congress/issue-adjusted` |
# | affinity to parties | `yn.fit_dna(rc)` | {doc}`italy/political-dna` |
# | all this in your own data | `yn.read_votes("votes.csv")` | {doc}`beyond/your-legislature` |
#
# The book proper begins with {doc}`congress/roll-calls`. To see at once which of the two papers'
# findings held up, turn to the {doc}`scorecard`.
#
# ## Exercises

# %% [markdown]
# ```{exercise}
# :label: ex-quickstart-1
# Barack Obama and Hillary Clinton both sat in this Senate. Which was further left, and how sure can
# we be? Try `classical.probability_left_of` and `classical.ranks`.
# ```

# %% [markdown]
# ```{solution-start} ex-quickstart-1
# :class: dropdown
# ```

# %%
rivals = [rc.member_id("Obama"), rc.member_id("Clinton")]
classical.ranks().loc[rivals]

# %% tags=["remove-cell"]
glue(".0%", obama_left=classical.probability_left_of(*rivals))

# %% [markdown]
# The probability that Obama was to the left of Clinton is {glue:text}`obama_left`, and the
# intervals of their ranks overlap widely. Two years of votes do not settle it.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-quickstart-2
# List the roll calls that are most about foreign trade, with the votes of the senators who move
# furthest left and furthest right on it. Do the votes bear the model out?
# ```

# %% [markdown]
# ```{solution-start} ex-quickstart-2
# :class: dropdown
# ```

# %%
top = issues[issue].nlargest(6).index
votes = rc.casts.loc[movers.index[[0, -1]], top].rename(rc.members["name"])
rc.rollcalls.loc[top, ["title"]].join(rc.tally[["yea", "nay"]]).join(votes.T)

# %% [markdown]
# They do, and they narrow the finding. The two senators differ on the free trade agreement with
# Central America, which came up three times, and agree on the one with Oman. Much of this
# "position on trade" is a position on one agreement.
#
# ```{solution-end}
# ```
