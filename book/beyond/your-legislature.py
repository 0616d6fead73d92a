# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown] tags=["book-only"]
# # Your legislature
#
# An editor hands you a spreadsheet of {glue:text}`n_votes` votes from the {glue:text}`chamber` and
# asks who the maverick is. By the middle of this page we shall have a name,
# {glue:text}`maverick`, and a list of the votes to ask about. How far could you trust that answer
# if the spreadsheet came from a city council, a court, or a parliament with six parties?
#
# This chapter runs both papers' analyses on any file of votes, and checks before each one that the
# file can bear it. It is also a program. In a copy of the book's repository,
#
# ```bash
# make report VOTES=my.csv
# ```
#
# runs the cells below on your file. It writes `report/report.html`, one page with no code that you
# can send to anyone, and the estimates as CSV files beside it.
#
# ```{admonition} In this chapter
# **You will learn** how to lay out a file of votes; what to check before fitting anything; how to
# choose the number of dimensions; and when an analysis should be skipped.
#
# **You need** {doc}`../congress/ideal-points`. The last two analyses draw on
# {doc}`../italy/political-dna` and {doc}`../congress/issue-adjusted`.
# ```
#
# ## What to bring
#
# One table is enough, with a row for each vote: who, on which roll call, and how. A grid of members
# by roll calls serves too, as do Voteview's files and `.ord` files. CSV, Excel and Parquet are all
# read; {doc}`../reference/file-formats` has the details. Two more tables are optional.
#
# | Give | With | To get |
# |---|---|---|
# | `VOTES=` | member, roll call, vote | ideal points, dimensions, fit, cutting lines |
# | `MEMBERS=` | member, name, party | Political DNA and outliers |
# | `ROLLCALLS=` | roll call, date, title, text, subjects | issue adjustments |
#
# `OUT=` names another folder for the results. `OPTIONS=` takes any option of `yn.read_votes`, and
# `anchor`, `topics` and `stop_words` from the cell below. When the reader cannot tell what a file
# means, it stops and names the option that would settle it.
#
# ```bash
# make report VOTES=votes.csv MEMBERS=members.csv ROLLCALLS=polls.csv OUT=council \
#   OPTIONS="encoding='cp1252', words={'P': 'abstain'}, anchor='Conservative'"
# ```
#
# In a notebook, set the same things here and run all the cells. The folded cell below defines
# `say` and `show`, which write the report's sentences and tables.

# %% tags=["parameters"]
offline = False  # with no file of votes, True takes the embedded 109th Senate
votes = None  # the path of your file
members = None
rollcalls = None
options = {}  # for yn.read_votes, such as {"encoding": "cp1252"}
anchor = None  # the party or member to put on the right
topics = "auto"  # or "coder", "labeled", "plain" or "direct": see below
stop_words = []  # words of your language that say nothing about a topic
out = None  # a folder for the CSV files

# %% tags=["hide-input"]
import csv
import re
import tempfile
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML, display
from scipy import sparse
from scipy.sparse.csgraph import connected_components

import yeanay as yn
from yeanay.book import glue, use_book_style

use_book_style()
tables = {}  # the estimates, by the name of their CSV file
NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'  # a $ in a title stays a $


def say(text, kind=""):
    """A sentence. The report repeats "Skipped" and "Warning" at its top."""
    label = f"<b>{kind}.</b> " if kind else ""
    display(
        HTML(f"<p {NO_MATHS}>{label}{escape(text)}</p>"),
        metadata={"note": [kind, text]} if kind else None,
    )


def show(table, title="", folded=False):
    """A table, with its numbers rounded and its text escaped."""

    def cell(value):
        if pd.isna(value):
            return "<td></td>"
        if isinstance(value, pd.Timestamp):
            return f'<td style="white-space: nowrap">{value:%Y-%m-%d}</td>'
        if isinstance(value, str):
            return f'<td style="text-align: left">{escape(value)}</td>'
        text = f"{value:z,.2f}" if isinstance(value, float) else f"{value:,}"
        return f'<td style="text-align: right">{text.replace("-", "−")}</td>'

    table, head = table.dropna(axis=1, how="all"), ""
    for name, column in table.items():
        side = "right" if pd.api.types.is_numeric_dtype(column) else "left"
        head += f'<th style="text-align: {side}">{escape(name)}</th>'
    rows = ["".join(map(cell, row)) for row in table.astype(object).to_numpy()]
    markup = (
        f'<table {NO_MATHS} style="margin: 0.4rem 0 1rem"><thead><tr>{head}</tr></thead><tbody><tr>'
    )
    markup += "</tr><tr>".join(rows) + "</tr></tbody></table>"
    if folded:
        markup = f"<details><summary>{title}</summary>{markup}</details>"
    elif title:
        markup = f"<p><b>{title}</b></p>{markup}"
    display(HTML(markup))


@contextmanager
def skipping():
    """Where the library refuses these data, give its reason and go on."""
    try:
        yield
    except ValueError as error:
        say(str(error), "Skipped")


def count(n, noun):
    return f"{n:,} {noun}{'s' * int(n != 1)}"


def percent(values):
    return values.map("{:.1%}".format, na_action="ignore")


def names(ids):
    listed = ", ".join(rc.members.loc[ids[:5], "name"])
    return listed + f" and {len(ids) - 5:,} more" * (len(ids) > 5)


def titled(table):
    """Put the id, date and title before a table indexed by roll call."""
    about = rc.rollcalls.loc[table.index]
    first = {"roll call": table.index.astype(str), "date": about["date"]}
    return pd.concat([pd.DataFrame({**first, "title": about["title"]}), table], axis=1)


# %% [markdown] tags=["book-only"]
# With no file given, we write a real Senate into three CSV files and keep nothing else of it. All
# that follows is computed from those files, as it would be from yours.

# %%
if votes is None:
    data = yn.datasets
    senate = data.senate_109() if offline else data.congress(110, "senate")
    folder = tempfile.TemporaryDirectory()
    votes, members, rollcalls = (
        f"{folder.name}/{kind}.csv" for kind in ("votes", "members", "rollcalls")
    )
    casts = senate.casts.stack().rename("vote")
    casts[casts != "no record"].to_csv(votes)
    senate.members[["name", "party"]].to_csv(members)
    senate.rollcalls[["date", "title", "text"]].to_csv(rollcalls)
    options = {"name": senate.name, "sep": ","}
    print(*Path(votes).read_text().splitlines()[:4], sep="\n")

# %%
if str(votes).lower().endswith(".ord"):
    whole = yn.read_ord(votes, **options)
else:
    whole = yn.read_votes(votes, members, rollcalls, **options)

# %% [markdown]
# ## Data check
#
# Compare these counts with the official record before you read on: no model can notice that a file
# has its yeas and nays the wrong way round. Only yeas and nays count as votes. A roll call is
# **contested** if its losing side has at least 2.5% of them. The others say almost nothing about
# how members differ.
#
# Two members can be compared only if a chain of contested roll calls links them. If the file holds
# blocs that never vote together, such as two chambers, the largest is kept.


# %%
def contested(rc):
    sides = rc.tally[["yea", "nay"]]
    return sides.min(axis=1) >= 0.025 * sides.sum(axis=1).clip(lower=1)


voted = whole.votes.loc[:, contested(whole)] != 0
links = sparse.csr_array(voted.to_numpy())
graph = sparse.block_array([[None, links], [links.T, None]])
bloc = pd.Series(connected_components(graph)[1][: len(voted)], voted.index)
bloc = bloc[voted.any(axis=1)]
rc = whole
if len(bloc):
    rc = whole.select(members=bloc == bloc.mode()[0])
    rc = rc.select(rollcalls=rc.votes.any())
n_contested = contested(rc).sum()

# %% tags=["hide-input"]
dates, totals = whole.rollcalls["date"].dropna(), whole.tally.sum()
period = f", from {dates.min():%Y-%m-%d} to {dates.max():%Y-%m-%d}" if len(dates) else ""
say(
    f"The file has {count(whole.shape[0], 'member')} and {count(whole.shape[1], 'roll call')}"
    f"{period}. Contested roll calls: {contested(whole).sum():,}."
)
show(totals.to_frame().T)
if whole.members["party"].notna().any():
    party = whole.members["party"].fillna("(no party)")
    took_part = (whole.votes != 0).sum(axis=1).groupby(party)
    by_party = took_part.agg(members="size", votes="sum").rename_axis("party")
    show(by_party.sort_values("members", ascending=False, kind="stable").reset_index())

for ids, why in [
    (voted.index.difference(bloc.index), "cast no vote on a contested roll call"),
    (bloc.index.difference(rc.members.index), "never vote with the largest bloc"),
]:
    if len(bloc) and len(ids):
        listed = ", ".join(whole.members.loc[ids[:5], "name"]) + ", …" * (len(ids) > 5)
        say(f"Left out: {count(len(ids), 'member')} who {why} ({listed}).", "Warning")
few = rc.members.index[voted.loc[rc.members.index].sum(axis=1) < 20]
if 0 < n_contested < 20:
    say(
        f"With only {count(n_contested, 'contested roll call')}, every estimate is rough.",
        "Warning",
    )
elif n_contested and len(few):
    say(f"Estimates are rough for those with under 20 contested votes: {names(few)}.", "Warning")
if 0 < (partyless := rc.members["party"].isna()).sum() < len(partyless):
    say(f"No party is given for {names(partyless.index[partyless])}.", "Warning")

# %% [markdown]
# ## Ideal points
#
# A member's **ideal point** is their place on the one line that best explains the votes. Members
# who vote alike sit close together. The scale has an average of 0 and a standard deviation of 1.
#
# The votes do not say what the line means. It may be left against right, but in a parliament it is
# often government against opposition, with the far left and the far right at the same end. See who
# sits at each end before you name it. Where two members' intervals overlap widely, do not rank them.

# %%
fit = None
if n_contested >= 5 and rc.shape[0] >= 3:
    fit = yn.fit_ideal_points(rc, anchor=anchor)
    ranks = fit.ranks()[["rank", "lower", "upper"]]
    ranks.columns = ["rank", "lower_rank", "upper_rank"]
    points = fit.members.join(ranks).sort_values("ideal_point")
    tables["ideal-points"] = points
    low, high = fit.ends
else:
    say(
        "Too few roll calls or members: a fit needs 5 contested roll calls and "
        f"3 members, and there are {n_contested} and {rc.shape[0]}.",
        "Skipped",
    )

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Every member's ideal point, in order, with a line for its 95% interval.", "name": "fig-your-legislature-points"}, "image": {"alt": "Members' ideal points and intervals, in order and coloured by party."}}
if fit:
    ranked = points.dropna(subset="rank").index
    spaced = np.linspace(0, len(ranked) - 1, len(ranked) if len(ranked) <= 15 else 5)
    yn.plots.ideal_points(fit, label=ranked[spaced.round().astype(int)])
    plt.show()

# %% tags=["hide-input"]
if fit:
    if (low, high) != ("left", "right"):
        say(
            f"The line runs from {low} to {high}. Which end is on the right is arbitrary. "
            "The option anchor names a party or member to put there."
        )
    if points["party"].nunique() > 1:
        spread = points.groupby("party")["ideal_point"]
        spread = spread.agg(members="size", lowest="min", median="median", highest="max")
        show(spread.sort_values("median").reset_index(), "Ideal points by party")
    listing = points[["name", "party", "votes"]].assign(
        **{
            "ideal point": points["ideal_point"],
            "from": points["lower"],
            "to": points["upper"],
            "plausible ranks": (
                points["lower_rank"].astype("string") + "–" + points["upper_rank"].astype("string")
            ).fillna("too few votes"),
        }
    )
    show(listing, f"Every member, from {low} to {high}, with 95% intervals", folded=True)

# %% [markdown]
# ## How many dimensions?
#
# One line may not be enough. A second **dimension** gives each member a second coordinate, for a
# division that cuts across the first. More dimensions tend to fit known votes better, so the test is
# on hidden ones: we hide a quarter of the votes at a time, and predict them from the rest.
#
# The **score** is the log-likelihood per vote: the average log of the probability given to the vote
# that was cast. Zero is perfect, and a coin toss scores −0.69. We choose the fewest dimensions
# whose score is within two standard errors of the best. Nor do we count a lead of under 0.001 a
# vote, or under 2 over all the votes together.

# %%
dimensions, scores = 1, None
if fit and n_contested >= 20:
    # For speed, a large chamber gives a sample of its roll calls.
    most = max(100, 200_000 // rc.shape[0])
    ids = rc.rollcalls.sample(min(most, rc.shape[1]), random_state=0).index
    sample = rc.select(rollcalls=ids)
    tried = range(1, min(5, rc.shape[0] // 2) + 1)
    models = {k: {"dimensions": k} for k in tried}
    with skipping():
        held = yn.evaluation.held_out_predictions(sample, models, folds=4, n_jobs=1, progress=False)
        scores = held.scores(baseline=held.log_likelihoods.mean().idxmax())
        margin = np.maximum(2 * scores["se"], max(0.001, 2 / sample.n_votes))
        dimensions = int((-scores["difference"] <= margin).idxmax())
        tables["dimensions"] = scores.rename_axis("dimensions")
else:
    say("Too few roll calls to hide any: it takes 20 contested ones.", "Skipped")

# %% tags=["hide-input"]
if scores is not None:
    four_places = scores.map(lambda value: f"{value:z.4f}".replace("-", "−"))
    columns = {
        "dimensions": scores.index,
        "hidden votes right": percent(scores["accuracy"]),
        "score": four_places["log_likelihood"],
        "behind the best": four_places["difference"],
        "standard error": four_places["se"],
    }
    show(pd.DataFrame(columns))
    say(
        f"The choice is {count(dimensions, 'dimension')}"
        + ", the most that were tried" * (dimensions == tried[-1])
        + f", from a random {len(ids):,} of the roll calls" * (len(ids) < rc.shape[1])
        + "."
    )

# %% tags=["remove-cell", "book-only"]
if scores is not None:
    glue(".1%", one_right=scores["accuracy"][1], chosen_right=scores["accuracy"][dimensions])

# %% [markdown] tags=["book-only"]
# A gain can be real and small. In this Senate one line already predicts {glue:text}`one_right` of
# the hidden votes, and the chosen model {glue:text}`chosen_right`. Expect a far larger step where
# several parties combine in different ways from one roll call to the next.

# %% [markdown]
# ## Fit
#
# Most votes are easy to predict, so a high share right proves little by itself. The last column is
# the harder test: of the errors made by guessing that everyone joins the majority, what share does
# the model avoid? (Its usual name is APRE.) These figures come from the votes that were fitted, and
# flatter it a little.

# %%
if fit:
    best = fit
    if dimensions > 1:
        best = yn.fit_ideal_points(rc, dimensions=dimensions, anchor=anchor)
    yea = best.predict()
    statistics = pd.DataFrame(
        [yn.evaluation.fit_statistics(rc, model.predict()) for model in (fit, best)],
        pd.Index([1, dimensions], name="dimensions"),
    ).drop_duplicates()
    tables["fit"] = statistics.astype({"votes": int, "errors": int})
else:
    say("There are no ideal points to test.", "Skipped")

# %% tags=["hide-input"]
if fit:
    columns = {
        "right": percent(statistics["accuracy"]),
        "errors avoided": percent(statistics["apre"]),
    }
    show(tables["fit"][["votes", "errors"]].assign(**columns).reset_index())

# %% [markdown]
# ## Cutting lines
#
# On each roll call, the model draws a boundary between the members it expects to vote yea and those
# it expects to vote nay. On one line that boundary is a **cut point**; in two dimensions it is a
# **cutting line**. A thick bundle of them marks a division that comes up again and again. Members
# with none between them are members whom these votes cannot tell apart.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Where the contested roll calls divide the members: lines if two or more dimensions were chosen, of which the first two are shown, and otherwise a count of cut points.", "name": "fig-your-legislature-cuts"}, "image": {"alt": "Members as dots coloured by party, with the boundaries between yea and nay on the contested roll calls."}}
if fit:
    yn.plots.cutting_lines(best)
    plt.show()
else:
    say("There are no ideal points to divide.", "Skipped")

# %% [markdown]
# ## The worst-fitted members and votes
#
# An **error** is a vote to which the chosen model gives at most an even chance. Below are the
# members and the contested roll calls with the worst scores, and then the single votes that the
# model least expected. Treat them as leads. A surprising vote may be a rebellion, a local interest,
# a procedural tactic, a wrong button or a slip in the file.

# %%
if fit:
    by_member = yn.evaluation.fit_statistics(rc, yea, by="member")
    by_rollcall = yn.evaluation.fit_statistics(rc, yea, by="rollcall")
    chance = yea.where(rc.votes > 0, 1 - yea).where(rc.votes != 0)
    surprises = chance.stack().nsmallest(200).to_frame("probability")
else:
    say("There are no ideal points to test.", "Skipped")

# %% tags=["hide-input"]
if fit:
    people = rc.members[["name", "party"]]
    tables["member-fit"] = people.join(best.positions.add_prefix("dimension_")).join(by_member)
    tables["rollcall-fit"] = best.rollcalls.join(by_rollcall)
    surprises = surprises[surprises["probability"] <= 0.5].join(people)
    surprises["vote"] = [("nay", "yea")[int(rc.votes.at[cell] > 0)] for cell in surprises.index]
    tables["surprising-votes"] = surprises.join(rc.rollcalls[["date", "title"]])

    regular = tables["member-fit"].drop(few if len(few) < len(people) else [])
    worst = regular.nsmallest(5, "log_likelihood").rename(columns={"log_likelihood": "score"})
    show(worst[["name", "party", "votes", "errors", "score"]], "Members")
    hardest = tables["rollcall-fit"][contested(rc)].nsmallest(5, "log_likelihood")
    show(titled(hardest[["yea", "nay", "errors"]]), "Roll calls")
    if len(surprises):
        show(
            titled(surprises.head(5).droplevel("member")[["name", "party", "vote"]]), "Single votes"
        )

# %% tags=["remove-cell", "book-only"]
glue(",d", n_votes=whole.n_votes)
glue(chamber=whole.name or "chamber")
if fit:
    glue(maverick=worst["name"].iloc[0], dimensions=dimensions)
    glue(",d", maverick_errors=worst["errors"].iloc[0], maverick_votes=worst["votes"].iloc[0])
    glue(".0f", usual_errors=by_member["errors"].median())

# %% [markdown] tags=["book-only"]
# Here is the editor's maverick. Even with {glue:text}`dimensions` dimensions, the model gets
# {glue:text}`maverick_errors` of {glue:text}`maverick`'s {glue:text}`maverick_votes` votes wrong,
# against {glue:text}`usual_errors` for the median senator. Notice what the word has come to mean:
# hard to predict. That is different from extreme, and from disloyal. It also favours members near
# the middle, where the cutting lines run and many votes are close calls. The second exercise tries
# another meaning.

# %% [markdown]
# ## Political DNA
#
# If you saw only a member's votes, which party would you think they belonged to? The answer, a
# probability for each party, is that member's **Political DNA**, and each probability is an
# **affinity**. Parties that vote alike, such as partners in a coalition, share their members'
# affinity, and the larger takes more of it. So a low affinity to one's own party need not mean
# disloyalty.

# %%
dna, parties = None, rc.members["party"].value_counts()
if len(parties) < 2:
    why = "No member has a party" if parties.empty else "There is only one party"
    say(f"{why}. This needs a party column with two or more.", "Skipped")
elif (parties > 1).sum() < 2:
    say("Fewer than two parties have more than one member.", "Skipped")
elif not fit:
    say("There are too few roll calls or members.", "Skipped")
else:
    with skipping():
        dna = yn.fit_dna(rc)
        about = dna.members[["name", "party", "votes"]]
        tables["dna"] = pd.concat([about, dna.affinity], axis=1)

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The political map. Each party has a corner, which pulls on each member in proportion to their affinity. Colour and shape show the member's own party.", "name": "fig-your-legislature-map"}, "image": {"alt": "A map with a corner for each party, and members placed between the corners by their affinities."}}
if dna:
    yn.plots.political_map(dna)
    plt.show()

# %% tags=["hide-input"]
if dna:
    placed = dna.members.dropna(subset="party")
    at_home = (placed["closest"] == placed["party"]).sum()
    say(f"Of {len(placed):,} members with a party, {at_home:,} have their highest affinity to it.")
    display(yn.plots.explore_dna(dna))

# %% [markdown]
# ## Outliers
#
# An **outlier** sits in a bloc of like-minded members that mostly belongs to another party. We list
# a member only if they clearly side with that party where it differs from their own. Each is shown
# with two correlations: how closely their votes follow that party's, and how closely their own
# party's. Check whether they changed party during the term, since each member has just one party
# here.

# %%
if dna:
    with skipping():
        tables["outliers"] = yn.find_outliers(rc).outliers
else:
    say("This needs what Political DNA needs.", "Skipped")

# %% tags=["hide-input"]
if "outliers" in tables:
    outliers = tables["outliers"].drop(columns="component")
    say(
        f"The search found {count(len(outliers), 'outlier')}"
        + "; here are the first ten" * (len(outliers) > 10)
        + "."
    )
    if len(outliers):
        headings = {
            "bloc": "votes like",
            "with_bloc": "with that party",
            "with_own": "with own party",
        }
        show(outliers.head(10).rename(columns=headings))

# %% [markdown]
# ## Issue adjustments
#
# A member may stand further to one side on health, say, than on everything else. That shift is
# their **adjustment** on the issue. To estimate it, each roll call must first be shared out among
# issues, by its text or by its subjects.

# %% [markdown] tags=["book-only"]
# There are four ways to do that, and `topics="auto"` takes the first that the file allows.
#
# | `topics=` | Needs | The issues are |
# |---|---|---|
# | `"coder"` | English text | the 74 of the issue coder from {doc}`../congress/labeled-lda` |
# | `"labeled"` | text that predicts the subjects | topics fitted to your texts, one for each common subject |
# | `"direct"` | subjects | the common subjects themselves |
# | `"plain"` | text | topics fitted to your texts, and named by their phrases |
#
# The coder learned from summaries of US bills. Given German, it still finds a few words that it
# knows and returns confident nonsense, so we first measure how much of the text it can read. Topics
# fitted to your own subjects can mislead too: a topic keeps the name "Health" whatever it has
# learned. So we hide some roll calls' subjects, and ask the topics to recover two thirds of them.

# %%
if topics not in ("auto", "coder", "labeled", "direct", "plain"):
    raise ValueError(f"topics is auto, coder, labeled, direct or plain, not {topics!r}.")
texts = rc.rollcalls["text"].fillna(rc.rollcalls["title"])
subjects = rc.rollcalls["subjects"]
uses = subjects.explode().value_counts()
common = uses.index[uses >= 3][:74]  # subjects on three roll calls or more
labelled = subjects.map(set(common).intersection).map(bool)
wordings = texts.str.replace(r"\d+", "", regex=True).nunique()  # not "Vote 12"
has_text, has_subjects = wordings >= 10, len(common) >= 2

coder = yn.datasets.issue_coder()
known = coder.coverage(texts)["known_share"].mean() if has_text else np.nan


# %% tags=["hide-input"]
def own_topics(labels):
    size = np.clip(n_contested // 15, 2, 20) if labels is None else len(common)
    share = np.clip(1.5 / size, 0.15, 0.6)  # with few topics, each one's words are common
    return yn.fit_topics(texts, labels, n_issues=size, max_share=share, stop_words=stop_words)


def read(model):
    readable = model.coverage(texts)["known_phrases"] > 0
    return model.transform(texts.where(readable))


def recovery():
    """How often a roll call's top issue is one of its hidden subjects."""
    fold, hits = pd.factorize(texts)[0] % 3, []
    for hidden in (subjects.index[labelled & (fold == k)] for k in range(3)):
        top = read(own_topics(subjects.drop(hidden))).fillna(0).idxmax(axis=1)
        hits += [top[call] in subjects[call] for call in hidden]
    return np.mean(hits)


# %% tags=["hide-input"]
way, recovered = topics, np.nan
if topics == "auto":
    ways = {
        "coder": known >= 0.2,
        "labeled": has_text and has_subjects,
        "direct": has_subjects,
        "plain": has_text,
    }
    way = next((name for name in ways if ways[name]), None)
if way == "labeled" and has_subjects:
    recovered = 0.0
    with suppress(ValueError):  # the texts may be too short to fit topics to
        recovered = recovery()
    if topics == "auto" and recovered < 2 / 3:
        way = "direct"

# %% tags=["hide-input"]
adjusted = None
if way is None or not (has_text or has_subjects):
    say("The roll calls have no text or subjects, or too few.", "Skipped")
elif way in ("labeled", "direct") and not has_subjects:
    say("Fewer than two subjects are each on three roll calls.", "Skipped")
elif way != "direct" and not has_text:
    say("The roll calls have too little text for topics.", "Skipped")
elif scores is None:
    say("There are too few roll calls to test adjustments on.", "Skipped")
else:
    with skipping():
        if way == "direct":
            model, issues = None, yn.direct_labels(subjects[labelled], common)
            issues = issues.reindex(subjects.index)
        else:
            labels = subjects if way == "labeled" else None
            model = coder if way == "coder" else own_topics(labels)
            issues = read(model)
        if issues.isna().all(axis=None):
            raise ValueError("No text holds a phrase that the topics know.")
        with_issues = yn.evaluation.held_out_predictions(
            sample, {"issues": {"issues": issues}}, 4, n_jobs=1, progress=False
        )
        adjusted = yn.fit_ideal_points(rc, issues, anchor=anchor)

# %% tags=["hide-input"]
if known < 0.2 and scores is not None and topics in ("auto", "coder"):
    say(
        f"The issue coder, which was fitted to US bills in English, knows only {known:.0%} of the "
        "words in these texts, so "
        + ("its issues mean little here." if way == "coder" else "it was not used."),
        "Warning",
    )
if adjusted and recovered < 2 / 3:
    say(
        f"Topics fitted to your texts recover only {recovered:.0%} of hidden subjects, so "
        + ("their names mean little." if model else "the subjects are used as they stand."),
        "Warning",
    )
if adjusted:
    source = {
        "coder": f"the issue coder, which knows {known:.0%} of the words in these texts",
        "labeled": f"topics fitted to your texts, which recover {recovered:.0%} of hidden subjects",
        "direct": "your subjects",
        "plain": "topics fitted to your texts, with no labels",
    }
    support = adjusted.issue_support.sort_values(ascending=False, kind="stable")
    say(
        f"The {len(support)} issues come from {source[way]}. They cover "
        f"{issues.notna().any(axis=1).sum():,} of {count(len(issues), 'roll call')}. "
        + "Trust an issue's name only if its phrases bear it out. " * (model is not None)
        + "These have the most contested roll calls behind them:"
    )
    top = pd.DataFrame({"contested roll calls": support.head(6).round().astype(int)})
    if model:
        top["commonest phrases"] = model.top_phrases(5).agg(", ".join, axis=1)
    show(top.reset_index())

    probabilities = held.probabilities.join(with_issues.probabilities)
    both = yn.evaluation.HeldOut(held.votes, probabilities, held.left_out)
    against_one = both.scores(baseline=1).loc["issues"]
    score = f"{against_one['log_likelihood']:.4f}".replace("-", "−")
    if against_one["difference"] <= 2 * against_one["se"]:
        say(
            f"With adjustments, hidden votes score {score}, which is not clearly better than one "
            "dimension without them. Read little into any adjustment.",
            "Warning",
        )
    else:
        ahead = scores.loc[dimensions, "log_likelihood"] > against_one["log_likelihood"]
        say(
            f"With adjustments, hidden votes score {score}, clearly better than with one dimension alone."
            + f" But {dimensions} dimensions with no issues do better still, so an adjustment may "
            "stand in for a division that is not about its issue." * int(ahead)
        )

    shifts = adjusted.adjustment_intervals.join(people).join(support)
    tables["adjustments"], tables["issues"] = shifts, issues
    clear = shifts[(shifts["lower"] * shifts["upper"] > 0) & (shifts["contested"] >= 5)]
    clear = clear.loc[clear["adjustment"].abs().nlargest(5).index].reset_index()
    if len(clear):
        clear = clear.rename(columns={"lower": "from", "upper": "to"})
        show(
            clear[["name", "party", "issue", "adjustment", "from", "to"]],
            "The largest adjustments whose 95% intervals leave out zero, on a line from "
            + " to ".join(adjusted.ends),
        )
        if clear["adjustment"].abs().max() > np.ptp(points["ideal_point"]):
            say(
                "An adjustment wider than the whole chamber means that the member's votes on that "
                "issue have little to do with the line. Read its sign, and not its size."
            )
    else:
        say("On the issues with five contested roll calls or more, every interval includes zero.")

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Each line runs from a member's usual position to their position on the issue with the most contested roll calls. An upright line means no adjustment.", "name": "fig-your-legislature-shift"}, "image": {"alt": "Lines joining each member's usual position to their position on one issue, coloured by party."}}
if adjusted:
    movers = adjusted.centred_adjustments[support.index[0]].abs().nlargest(3)
    yn.plots.issue_shift(adjusted, support.index[0], label=movers.index)
    plt.show()

# %% tags=["hide-input"]
if adjusted:
    display(yn.plots.explore_issues(adjusted))

# %% [markdown] tags=["book-only"]
# ## Take the estimates with you
#
# A spreadsheet takes a cell that begins with `=`, `+`, `-` or `@` for a formula, and runs it. Names
# and titles come from someone else's file, so we put an apostrophe before any such text. Numbers
# are left as they are.


# %%
def as_text(cell):
    risky = isinstance(cell, str) and re.match(r"\s*[=+\-@\t\r]", cell)
    return f"'{cell}" if risky else cell


def write_csv(table, path):
    table = table.round(dict.fromkeys(table.select_dtypes("floating"), 5))
    table = table.reset_index(allow_duplicates=True).astype(object)
    table.map(as_text).rename(columns=as_text).to_csv(
        path, index=False, encoding="utf-8-sig", quoting=csv.QUOTE_NONNUMERIC
    )


if out is not None:
    Path(out).mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write_csv(table, Path(out, f"{name}.csv"))

# %% [markdown]
# ## What the votes cannot tell you
#
# **They are a selection.** Many chambers record only some decisions, often those that a party wants
# on the record. Proposals that never reach the floor leave no trace at all.
#
# **They show behaviour, and no motive.** Where parties vote as one, an ideal point is the party's
# position, and small differences within a party may come only from who was present. The intervals
# treat each vote as a separate decision, so under a party whip they are too narrow.
#
# **Staying away can be a vote.** Ideal points ignore abstentions and absences, though members use
# both to dissent. Political DNA counts a recorded one as halfway between yea and nay.
#
# **The scale belongs to this file.** A 1 here is not a 1 in another chamber or another term, and a
# member who changed sides halfway appears as a moderate.

# %% [markdown] tags=["book-only"]
# ## Key ideas
#
# - Check the counts against the official record first. Everything else is computed from them.
# - Contested roll calls carry the information, and members share a scale only if such roll calls
#   link them.
# - Choose dimensions on hidden votes, and name a dimension only after seeing who is at its ends.
# - A tool fitted elsewhere, like the issue coder, gives answers on any input. Measure whether it
#   can read yours.
#
# ## Exercises
#
# ```{exercise}
# :label: ex-your-legislature-1
# A court of nine decides ten cases. Six are unanimous, two go 7–2 and two go 5–4. A model gets
# three of the 90 votes wrong. What share does it get right, what share does guessing the majority
# get right, and what share of that guess's errors does the model avoid? What would the report do
# with this court?
# ```

# %% [markdown] tags=["book-only"]
# ```{solution-start} ex-your-legislature-1
# :class: dropdown
# ```
#
# Guessing the majority is wrong once for each dissent. The two shares right look alike, and the
# share of errors avoided tells them apart. With four contested cases, the report would check the
# data and skip the rest.

# %% tags=["book-only"]
dissents = 2 * 2 + 2 * 4
print(f"model {1 - 3 / 90:.1%}, majority {1 - dissents / 90:.1%}")
print(f"errors avoided {1 - 3 / dissents:.0%}")

# %% [markdown] tags=["book-only"]
# ```{solution-end}
# ```
#
# ```{exercise}
# :label: ex-your-legislature-2
# A reporter might call a maverick whoever most often votes against the majority of their own party.
# Rank the members that way. Where do the top five stand among the worst-fitted, and why might the
# two lists differ?
# ```

# %% [markdown] tags=["book-only"]
# ```{solution-start} ex-your-legislature-2
# :class: dropdown
# ```

# %% tags=["book-only"]
party_line = np.sign(rc.votes.groupby(rc.members["party"]).transform("sum"))
agreement = rc.votes * party_line
against = (agreement < 0).sum(axis=1) / (agreement != 0).sum(axis=1)
rebels = rc.members[["name", "party"]].assign(
    against_party=against,
    worst_fitted_rank=by_member["log_likelihood"].rank().astype(int),
)
rebels.nlargest(5, "against_party").round(2).set_index("name")

# %% [markdown] tags=["book-only"]
# The lists overlap, but the two most frequent rebels are not among the five worst-fitted. A member
# who breaks with the party in the same direction every time is easy to predict: the model moves
# their ideal point, and the rebellions stop being errors. The worst-fitted are those whose
# departures follow no pattern that other members share.
#
# ```{solution-end}
# ```
#
# ```{exercise}
# :label: ex-your-legislature-3
# Your council has held only 30 contested roll calls. How much should you say about its members'
# order? Fit random samples of 10, 30 and 100 of this chamber's contested roll calls, and find how
# many places the median member's 95% interval of ranks spans.
# ```

# %% [markdown] tags=["book-only"]
# ```{solution-start} ex-your-legislature-3
# :class: dropdown
# ```

# %% tags=["book-only"]
pool = rc.rollcalls[contested(rc)]
for size in (10, 30, 100, len(pool)):
    drawn = pool.sample(min(size, len(pool)), random_state=0).index
    order = yn.fit_ideal_points(rc.select(rollcalls=drawn)).ranks()
    span = (order["upper"] - order["lower"] + 1).median()
    print(f"{len(drawn):3} roll calls: {span:.0f} of {len(order)} places")

# %% [markdown] tags=["book-only"]
# A few dozen roll calls sort members into camps, and say little about the order within a camp.
# Report the camps. Even hundreds leave a typical rank uncertain by several places, so look at the
# interval before you write "the third most conservative member".
#
# ```{solution-end}
# ```
