# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Cross-validation: do the issues predict?
#
# When the House voted to praise AmeriCorps, the classical model got
# {glue:text}`seen_classical` votes wrong, and the issue-adjusted model {glue:text}`seen_adjusted`.
# But both had already seen those votes, and the second had {glue:text}`n_adjustments` more
# parameters with which to remember them. Did it learn something about the members, or did it
# learn the answers by heart?
#
# There is one way to tell. Hide a vote, fit the model without it, and ask.
#
# ```{admonition} In this chapter
# **You will learn** how to score a probability; how to cross-validate over single votes, and put
# a standard error on a difference; which of the held-out results of {cite:t}`gerrish2012issue`
# hold on all twelve chambers; and what such a test leaves untested.
#
# **You need** the models of {doc}`ideal-points` and {doc}`issue-adjusted`, and the issue
# proportions $\theta$ of {doc}`labeled-lda`. The whole chapter makes about a thousand fits, in
# a few minutes. Its parameters show how to cut it down.
# ```

# %% tags=["parameters"]
offline = False  # True runs on the embedded Senate, with no download
# For a quick run, set chambers = ["House"], congresses = [111],
# codings = ["authors' θ"], permutations = 1 and penalties = [1, 10].
chambers = ["House", "Senate"]
congresses = [106, 107, 108, 109, 110, 111]
codings = ["authors' θ", "our θ", "direct labels", "plain LDA"]
permutations = 5
penalties = [0.1, 1, 10, 100, 1000]
controls = 5  # simulated Houses
draws = 8  # of each cut-down 107th House
bill = "hres1338-111"  # if the sample lacks it, the most improved bill
n_jobs = -1  # one process on each core

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import yeanay as yn
from yeanay import datasets
from yeanay.book import (
    Retrial,
    amount,
    claim,
    glue,
    holds,
    log_likelihood,
    untestable,
    use_book_style,
)
from yeanay.evaluation import fit_statistics, held_out_predictions, redraw_votes

use_book_style()

# %% [markdown]
# We use the paper's sample, one roll call per bill, and each chamber of each Congress is fitted
# alone. A **coding** is a way to give each bill its $\theta$. There are four: the authors' own
# labeled LDA; ours; direct labels, which share a bill's weight equally among its subjects; and
# plain LDA, whose topics were never tied to labels. We fit the last to the authors' own phrase
# counts, so that it differs from their $\theta$ only in having no labels. The folded cell loads the `samples`, and
# defines `coded`, which applies a coding. The authors' is our `main` one.

# %% tags=["hide-input"]
coder = datasets.issue_coder()
if offline:
    samples = {("Senate", 109): datasets.senate_109().one_per_bill()}
    codings = ["our θ"]
else:
    terms = [(chamber, n) for chamber in chambers for n in congresses]
    samples = {(c, n): datasets.paper_sample(n, c) for c, n in terms}
if "plain LDA" in codings:
    phrase_counts = datasets.authors_phrase_counts()
    plain = yn.fit_topics(phrase_counts).transform(phrase_counts)


def coded(rc, coding):
    """Roll calls × issues, by one of the four codings."""
    if coding == "authors' θ":
        return datasets.authors_issues(rc)
    if coding == "direct labels":
        subjects = datasets.reconcile_subjects(rc.rollcalls["subjects"])
        return yn.direct_labels(subjects, coder.issues)
    if coding == "plain LDA":
        return plain.reindex(rc.rollcalls["bill"]).set_axis(rc.rollcalls.index)
    text = rc.rollcalls["text"]
    return coder.transform(text.where(coder.coverage(text)["known_phrases"] > 0))


def shuffled(theta, seed):
    """The same rows of θ, dealt to the wrong roll calls."""
    return theta.sample(frac=1, random_state=seed).set_axis(theta.index)


main = codings[0]
rc = samples[next(iter(samples))[0], max(n for _, n in samples)]

# %% [markdown]
# ## Scoring a probability
#
# A model does not say how a member will vote. It gives a probability, and we look at the
# probability $p$ that it gave to the vote that was cast. Say five members vote yea, yea, yea, nay,
# nay, and a model's probabilities of yea were 0.9, 0.9, 0.9, 0.6 and 0.1. Then $p$ is 0.9 four
# times, and 0.4 once.
#
# | statistic | definition | here |
# |---|---|---|
# | **log-likelihood** | the mean of $\log p$; 0 is perfect, and a coin scores $-0.693$ | $(4 \log 0.9 + \log 0.4)/5$ |
# | **GMP** | the geometric mean probability, $e^{\text{log-likelihood}}$ | $(0.9^4 \times 0.4)^{1/5}$ |
# | **Brier score** | the mean of $(1 - p)^2$; lower is better | $(4 \times 0.1^2 + 0.6^2)/5$ |
# | **accuracy** | the share of votes with $p > \frac12$; the rest are **errors** | $4/5$ |
# | **APRE** | the aggregate proportional reduction in error, against guessing that everyone votes with the majority | $(2 - 1)/2$ |

# %%
five = yn.RollCalls([[1], [1], [1], [-1], [-1]])
fit_statistics(five, [[0.9], [0.9], [0.9], [0.6], [0.1]]).round(3).to_dict()

# %% [markdown]
# The paper uses the log-likelihood, and so shall we. Accuracy cannot tell 51% from 99%, and in a
# chamber that passes much of its business unanimously, every model's accuracy is high. The
# log-likelihood charges dearly for being sure and wrong.
#
# ## Seen votes flatter a large model
#
# Take the {glue:text}`chamber`, and three models with the paper's priors. The third is a fraud: its
# $\theta$ is **permuted**, so that each bill has the issues of some other bill.

# %%
theta = coded(rc, main)
models = {
    "classical": {"prior": "paper"},
    "adjusted": {"prior": "paper", "issues": theta},
    "permuted": {"prior": "paper", "issues": shuffled(theta, seed=0)},
}
seen = {label: yn.fit_ideal_points(rc, **options).predict() for label, options in models.items()}
training = pd.DataFrame({k: fit_statistics(rc, p) for k, p in seen.items()}).T
training[["accuracy", "log_likelihood"]].round(4)

# %% [markdown]
# The fraud beats the classical model by {glue:text}`fraud_seen` per vote, which is
# {glue:text}`fraud_share` of what the real issues gain. Give a model enough parameters and it will
# fit the votes it has seen, whatever the parameters mean.
#
# ## Hiding votes
#
# **Cross-validation** deals the votes at random into **folds**, six of them in the paper. Each fold
# in turn is **held out**: the model is fitted to the other five, the **training** votes, and
# predicts the sixth. The unit is a single vote, one member on one roll call. The other members'
# votes reveal the roll call's polarity and popularity, and the member's other votes reveal their
# ideal point and adjustments. Here is one fold by hand.

# %%
hidden = np.random.default_rng(0).random(rc.shape) < 1 / 6


def one_fold(rc, options):
    """The log-likelihood of each hidden vote."""
    train = yn.RollCalls(rc.votes.mask(hidden), rc.members)
    yea = yn.fit_ideal_points(train, **options).predict()
    chance = yea.where(rc.votes > 0, 1 - yea)  # of the vote that was cast
    return np.log(chance.where(hidden & (rc.votes != 0)).stack().dropna())


by_hand = pd.DataFrame({label: one_fold(rc, options) for label, options in models.items()})
by_hand.mean().round(4).to_frame("log-likelihood")

# %% [markdown]
# The fraud is exposed. `yn.cross_validate(rc, models)` does this for all six folds, with the same
# folds for every model, and returns the table below. We take it in two steps, so as to keep each
# vote's probability. Under `prior="paper"`, predictions **plug in** the posterior means, as the
# paper's do.

# %%
hold_out = partial(held_out_predictions, n_jobs=n_jobs, progress=False)
held = hold_out(rc, models, folds=6, seed=0)
scores = held.scores(baseline="classical")
scores.loc[:, "log_likelihood":"gmp"].round(3)

# %% tags=["remove-cell"]
errors = {k: fit_statistics(rc, p, "rollcall")["errors"] for k, p in seen.items()}
found = rc.rollcalls.index[rc.rollcalls["bill"] == bill]
example = found[0] if len(found) else (errors["classical"] - errors["adjusted"]).idxmax()
missed = (held.log_likelihoods.xs(example, level="rollcall") <= np.log(0.5)).sum()
glue("d", **{f"seen_{k}": n[example] for k, n in errors.items()})
glue("d", **{f"hidden_{k}": n for k, n in missed.items()})
gain = training["log_likelihood"] - training.loc["classical", "log_likelihood"]
glue(chamber=rc.name)
glue(",", n_adjustments=rc.shape[0] * theta.shape[1])
glue(".4f", fraud_seen=gain["permuted"], gain_seen=gain["adjusted"])
glue(".4f", gain_hidden=scores.loc["adjusted", "difference"])
glue(".0%", fraud_share=gain["permuted"] / gain["adjusted"])
glue(".0f", in_errors=scores.loc["adjusted", "difference"] / scores.loc["adjusted", "se"])

# %% [markdown]
# Now we can answer the opening question. With each of the AmeriCorps votes hidden in its turn, the
# classical model gets {glue:text}`hidden_classical` wrong and the adjusted model
# {glue:text}`hidden_adjusted`. On the paper's showcase, then, the near-perfect score was memory.
# Over the whole chamber, the adjusted model's lead shrinks from {glue:text}`gain_seen` per vote on
# seen votes to {glue:text}`gain_hidden` on hidden ones. Is what remains more than luck?
#
# ### A standard error for a difference
#
# Both models predicted the same votes, so take the difference vote by vote:
# $\delta_{ud} = \log p^{\text{adjusted}}_{ud} - \log p^{\text{classical}}_{ud}$ for member $u$ on
# roll call $d$. This **pairing** removes what they share, such as the many votes that both find
# easy. But the $n$ differences are not independent. If adjustments help with one maverick or one
# odd bill, they help on many votes at once. A **clustered** standard error allows for that by
# summing within each group before it squares:
#
# $$
# \mathrm{se}^2_{\text{member}} = \frac{U}{U - 1} \sum_{u=1}^{U}
#   \Big( \frac1n \sum_d (\delta_{ud} - \bar\delta) \Big)^2 ,
# $$
#
# and likewise by roll call. The column `se` allows for both. It adds the two variances and takes
# away that of single votes, which both contain.

# %%
scores[["difference", "se_member", "se_rollcall", "se"]].round(4)

# %% [markdown]
# The gain is {glue:text}`in_errors` standard errors. It is small, and it is there.
#
# ### Two checks on this House
#
# As in {doc}`issue-adjusted`, we try the paper's own stochastic optimiser, and Houses simulated with
# no issue voting. Both are slow, so they get only the fold that we made by hand. The table gives
# the classical model's score on it, and what the adjusted model gains.

# %% tags=["hide-input"]
stochastic = pd.DataFrame(
    {k: one_fold(rc, models[k] | {"optimiser": "paper"}) for k in ("classical", "adjusted")}
)
chances = yn.fit_ideal_points(rc).predict(plug_in=True)
others = [coding for coding in codings if not coding.endswith("θ")]
tried = models | {k: {"prior": "paper", "issues": coded(rc, k)} for k in others}
# Seed 0 chose the hidden votes, so it must not choose their values too.
houses = [redraw_votes(rc, chances, seed=seed) for seed in range(1, controls + 1)]
simulated = pd.DataFrame(
    {k: one_fold(house, options).mean() for k, options in tried.items()} for house in houses
)
checks = {"deterministic": by_hand.mean(), "stochastic": stochastic.mean()}
checks = pd.DataFrame(checks | {"simulated Houses, mean": simulated.mean()}).T
lead = checks["adjusted"] - checks["classical"]
checks[["classical"]].assign(**{"gain from issues": lead}).round(4)

# %% [markdown]
# Both optimisers gain from the issues. Where there is no issue voting, the adjustments can only
# chase noise, and they lose.
#
# ## All twelve chambers
#
# The paper's §4.3 runs this comparison on both chambers of Congresses 106 to 111, with each coding
# and with five permutations. So do we. The permutations are of the authors' $\theta$.


# %%
def contest(rc):
    thetas = {coding: coded(rc, coding) for coding in codings}
    for seed in range(permutations):
        thetas[f"permuted {seed}"] = shuffled(thetas[main], seed)
    models = {k: {"prior": "paper", "issues": t} for k, t in thetas.items()}
    return hold_out(rc, {"classical": {"prior": "paper"}, **models})


results = {term: contest(sample) for term, sample in samples.items()}

# %% [markdown]
# Here is the held-out log-likelihood per vote, with the published figure in brackets. The five
# permutations are averaged, and both versions of labeled LDA stand beside the paper's one. Our copy
# of the paper ends before its table, so the published figures come second-hand, from a summary of
# it; † marks them throughout the book.

# %% tags=["hide-input"]
# Thousandths, without the minus sign: Houses 106-111, then Senates 106-111.
thousandths = {
    "classical": "168 154 96 120 90 77 209 209 182 189 206 182",
    "authors' θ": "167 151 95 118 89 76 208 209 181 188 205 180",
    "our θ": "167 151 95 118 89 76 208 209 181 188 205 180",
    "direct labels": "167 151 94 117 88 75 208 209 182 189 206 181",
    "plain LDA": "171 154 97 121 91 78 208 210 184 189 207 181",
    "permuted": "167 155 96 122 90 77 210 210 183 203 211 186",
}
twelve = pd.MultiIndex.from_product([["House", "Senate"], range(106, 112)])
published = pd.DataFrame({k: v.split() for k, v in thousandths.items()}, twelve)
published = published.loc[list(samples)].astype(int) / -1000

table = pd.concat({term: held.scores() for term, held in results.items()})
table = table.rename(lambda k: k.rstrip(" 0123456789"), level=2)
table = table.groupby(level=[0, 1, 2]).mean().unstack().loc[list(samples)]
ours, gains, se = (
    table[column].reindex(columns=published.columns)
    for column in ("log_likelihood", "difference", "se")
)
by_title = pd.Series({t: s.rollcalls["text_source"].eq("title").mean() for t, s in samples.items()})
names = {t: s.name + " *" * int(by_title[t] > 1 / 3) for t, s in samples.items()}
shown = ours.map("{:.3f}".format) + published.map(" ({:.3f})".format)
shown = shown.replace({"-0": "−"}, regex=True).set_axis(names.values())
shown.loc[:, ours.notna().any()]

# %% tags=["remove-cell"]
scored = table["votes"]["classical"].sum()
glue(",.0f", n_scored=scored, n_left_out=table["left_out"]["classical"].sum())
glue(".0%", titles_low=by_title.nlargest(3).min(), titles_high=by_title.max())

# %% [markdown]
# \* In these Senates, between {glue:text}`titles_low` and {glue:text}`titles_high` of the bills have
# only a title in our sources. Our $\theta$ reads that title, and direct labels know nothing of
# them. The authors' $\theta$ and plain LDA cover every bill.
#
# In all, {glue:text}`n_scored` votes were scored. Another {glue:text}`n_left_out` were left out for
# every model alike, because all of their member's few votes fell in one fold.
#
# ### The classical figures
#
# The first column uses no $\theta$, so it tests our sample and the model alone.

# %% tags=["hide-input"]
whole = len(samples) == 12 and len(codings) == 4 and permutations == 5


def verdict(*about, parts, second_hand=True, **marks):
    if not whole:
        return untestable(*about, reason="This needs the chapter's full run.")
    data = "one roll call per bill, Congresses 106 to 111"
    return claim(*about, *parts, data=data, second_hand=second_hand, **marks)


def with_stochastic(part):
    """A second column, with one figure: that of the House on which both optimisers ran."""
    parts = [part if sample is rc else None for sample in samples.values()]
    again = Retrial("the optimiser", "ours, stochastic, one fold", parts)
    return {"label": "ours, deterministic", "retrials": [again]}


term = next(term for term, sample in samples.items() if sample is rc)
misfit = (ours["classical"] - published["classical"]).abs()
usual = misfit[misfit.index.get_level_values(1) != 107].max()
verdict(
    "held-out-classical",
    "§4.3",
    "The classical model predicts held-out votes with the log-likelihood that the paper gives for each chamber",
    parts=[
        log_likelihood(s.name, published.loc[t, "classical"], ours.loc[t, "classical"])
        for t, s in samples.items()
    ],
    **with_stochastic(
        log_likelihood("", published["classical"][term], stochastic["classical"].mean())
    ),
    note=f"Outside the 107th Congress we are within {usual:.3f} everywhere. The paper says that it had "
    "fewer votes for the 107th. Dropping most of that House's members gives both its score and nearly its count of votes.",
)

# %% [markdown]
# Five Congresses agree closely. One caution: we inferred the paper's sampling rule partly from how
# well it matched these Senates, so their agreement is not a wholly independent test.
#
# Our 107th Congress scores much better than the paper's, in both chambers. The paper says that it
# had fewer votes for this Congress, and {doc}`roll-calls` found that we have {glue:text}`excess`
# more votes than it does in all. Which were missing? We cut down the 107th House at random in two
# ways, by dropping members and by dropping roll calls, and cross-validate each cut afresh.


# %% tags=["hide-input"]
def classical_score(rc):
    held = held_out_predictions(rc, {"classical": {"prior": "paper"}}, n_jobs=1, progress=False)
    return held.log_likelihoods.mean().item()


def cut_scores(kind, share):
    table = getattr(thin, kind)
    ids = (table.sample(frac=share, random_state=seed).index for seed in range(draws))
    found = [classical_score(thin.select(**{kind: kept})) for kept in ids]
    return {"mean": np.mean(found), "lowest": min(found), "highest": max(found)}


thin = samples.get(("House", 107), rc)
excess = sum(sample.n_votes for sample in samples.values()) - 1_203_009
shares = {"a quarter": 1 / 4, "an eighth": 1 / 8, "a sixteenth": 1 / 16} if whole else {"half": 0.5}
cuts = pd.DataFrame.from_dict(
    {
        (name, words): cut_scores(kind, share)
        for kind, name in {"members": "members", "rollcalls": "roll calls"}.items()
        for words, share in shares.items()
    },
    orient="index",
)
cuts.rename_axis(["keeping, of the", ""]).round(3)

# %% tags=["remove-cell"]
glue(",", excess=excess, all_rollcalls=thin.shape[1], few_rollcalls=round(thin.shape[1] / 16))
glue(".0%", explained=thin.n_votes * (1 - 1 / 8) / excess)
glue(".3f", no_unanimous=classical_score(thin.select(min_minority=1)))
glue(".3f", whole_107=classical_score(thin))
glue(".0%", unanimous_explained=1 - thin.select(min_minority=1).n_votes / thin.n_votes)

# %% [markdown]
# The published figure is $-0.154$†, and the whole House gives {glue:text}`whole_107`. Losing
# *members* fits both clues at once. With an eighth of them left, the score is about the published
# one, because each roll call's curve must be learned from a few dozen votes; and the votes lost
# come to {glue:text}`explained` of our excess.
#
# Losing *roll calls* can do the same, but only with a sixteenth left, which is
# {glue:text}`few_rollcalls` of them. That is hard to square with the authors' release, which holds
# the text of every one of this sample's {glue:text}`all_rollcalls` bills. Losing just the easy,
# unanimous roll calls would lower the score enough ({glue:text}`no_unanimous`), but removes only
# {glue:text}`unanimous_explained` of this House's votes. So the likeliest cause is a 107th House
# short of members. Without the authors' list of votes we cannot confirm it.
#
# There is a general lesson here. The level of the log-likelihood measures the sample as much as the
# model. Compare models on the same votes, and never across samples.
#
# ### The gain from issues
#
# Differences from the classical model are what matter, and {numref}`fig-cross-validation-gains`
# shows them all.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Held-out log-likelihood per vote, less the classical model's. Dots are ours, with two standard errors, clustered by member and roll call, on each side; for the permutations, both are averages of five. Crosses are the published differences†, which are rounded to 0.001. Right of the line is better than the classical model. Starred Senates have only titles for many bills.", "name": "fig-cross-validation-gains"}, "image": {"alt": "Five panels, one for each coding and one for permuted issues, with a row for each of twelve chambers. Nearly all our dots lie just right of zero for both versions of labeled LDA, for direct labels and for plain LDA, and on or left of zero for permuted issues. The published crosses lie close to our dots in the first three panels, and mostly left of zero for plain LDA and permuted issues."}}
published_gains = published.sub(published["classical"], axis=0).round(3)
panels = gains.columns[1:][gains.iloc[:, 1:].notna().any()]
rows = np.arange(len(samples)) + 0.6 * np.array([c == "Senate" for c, _ in samples])
figure, axes = plt.subplots(
    1, len(panels), sharex=True, sharey=True, figsize=(7.2, 4.2), squeeze=False
)
for ax, model in zip(axes[0], panels, strict=True):
    ax.axvline(0, color="0.6", linewidth=0.8)
    ax.errorbar(gains[model], rows, xerr=2 * se[model], fmt="o", ms=4, label="ours")
    ax.plot(published_gains[model], rows, "x", color="C1", ms=5, label="published†")
    ax.set_title(model, loc="center")
    ax.set(xticks=[-0.01, 0, 0.01], xticklabels=["−.01", "0", ".01"])
    ax.grid(axis="y", color="0.93")
ax.set_yticks(rows, names.values())
ax.invert_yaxis()
figure.supxlabel("gain over the classical model, per held-out vote", fontsize=10)
figure.legend(*ax.get_legend_handles_labels(), loc="outside upper right", ncols=2)
plt.show()

# %% tags=["hide-input"]
wins, clear = (gains > 0).sum(), gains > 2 * se


def gained(name, gain, theirs=0):
    return holds(name, gain > 0, f"{gain:+.4f}", f"{theirs:+.3f}")


verdict(
    "held-out-adjusted",
    "§4.3",
    "In every chamber, the adjusted model predicts held-out votes better than the classical model",
    parts=[gained(s.name, gains[main][t], published_gains[main][t]) for t, s in samples.items()],
    **with_stochastic(gained("", lead["stochastic"])),
    controls=[[gained("", gain)] for gain in simulated["adjusted"] - simulated["classical"]],
    note=f"Each figure is the gain in log-likelihood per vote, with the authors' topics; we ask only that it be positive. It is in {wins[main]} of 12 chambers, "
    f"and over two standard errors in {clear[main].sum()}. With our own topics it is positive in {wins['our θ']}.",
)

# %% tags=["remove-cell"]
both = ["House", "Senate"]
mean_gains = gains.groupby(level=0).mean().reindex(both)
mean_published = published_gains.groupby(level=0).mean().reindex(both)
for chamber in both:
    glue("d", **{f"clear_{chamber}": clear[main].groupby(level=0).sum().get(chamber, 0)})
    glue(".4f", **{f"gain_{chamber}": mean_gains.loc[chamber, main]})
    glue(".4f", **{f"published_{chamber}": mean_published.loc[chamber, main]})
glue(".1%", relative_gain=(gains[main] / -ours["classical"]).mean())

# %% [markdown]
# The paper's central result holds. With the authors' $\theta$, the gain averages
# {glue:text}`gain_House` in the Houses, against a published {glue:text}`published_House`†, and is
# over two standard errors in {glue:text}`clear_House` of the 6. The Senates average
# {glue:text}`gain_Senate`, against {glue:text}`published_Senate`†. They have far fewer votes, and
# {glue:text}`clear_Senate` of the 6 clear that bar alone. Keep the size in mind: on
# average the issues remove {glue:text}`relative_gain` of the classical model's
# **log loss**, which is minus its log-likelihood.
#
# ### Which coding?
#
# The other three rows of the paper's table ask what the gain is owed to. For each, we check whether
# it falls on the same side as published of the classical model and of labeled LDA, on average in
# each chamber. Labeled LDA here is the authors' own $\theta$.


# %% tags=["hide-input"]
def orderings(model):
    """Is the model above or below each rival, as it is in the published table?"""
    for rival, name in {"classical": "the classical model", main: "labeled LDA"}.items():
        for chamber in both:
            theirs, mine = (
                means.loc[chamber, model] - means.loc[chamber, rival]
                for means in (mean_published, mean_gains)
            )
            what = f"gain over {name}, average {chamber}"
            yield holds(what, theirs * mine > 0, f"{mine:+.4f}", f"{theirs:+.4f}")


def in_controls(model):
    """The same for each simulated House, against the published Houses."""
    said = mean_published.loc["House"].rename({main: "adjusted"})
    for _, house in simulated.reindex(columns=said.index).iterrows():
        sides = (said[model] - said) * (house[model] - house) > 0
        yield [holds("", sides[rival], "") for rival in ("classical", "adjusted")]


SIGNS = (
    " Each figure is a difference in log-likelihood per vote, and we ask only for the same sign."
)


# %% [markdown]
# **Permuted issues** are the control. They have as many parameters as the real ones, and no meaning.

# %% tags=["hide-input"]
verdict(
    "held-out-permuted",
    "§4.3",
    "When bills are given each other's issues at random, the gain on held-out votes disappears",
    parts=orderings("permuted"),
    controls=in_controls("permuted"),
    note="Beside the gain from the real issues, this shows that extra parameters are not enough. By itself it shows little, since misplaced issues do harm with no issue voting too."
    + SIGNS,
)

# %% [markdown]
# **Direct labels** need no topic model at all.

# %% tags=["hide-input"]
direct_in_controls = (simulated.get("direct labels", np.nan) - simulated["classical"]).mean()
verdict(
    "held-out-direct-labels",
    "§4.3",
    "Direct labels predict better than the classical model, and in the House better than labeled LDA too",
    parts=orderings("direct labels"),
    controls=in_controls("direct labels"),
    note="The published differences between the two codings are no larger than their rounding, and our 74 labels are not quite the paper's. "
    f"With no issue voting, direct labels still gain a little: {direct_in_controls:.4f}, where in the real House they gain {gains['direct labels'][term]:.4f}."
    + SIGNS,
)

# %% [markdown]
# **Plain LDA** needs no labels.

# %% tags=["hide-input"]
verdict(
    "held-out-plain-lda",
    "§4.3",
    "Plain LDA predicts held-out votes worse than labeled LDA, and worse than the classical model",
    parts=orderings("plain LDA"),
    controls=in_controls("plain LDA"),
    note="Fitted to the authors' own phrase counts, plain LDA does trail labeled LDA in the Houses, but it does no harm, and in the Senates it leads. "
    "The paper's plain topics were not released, and ours come from one random start." + SIGNS,
)

# %% [markdown]
# So our results differ from the paper's in one way that matters. On average every real coding
# helps, plain LDA included. Most of what predicts is a grouping of similar bills. Labels add a
# little to the Houses' scores, and they add the names, which matter for reading the adjustments.
#
# ## Votes won and lost
#
# The paper also counts votes (§4.2). Adjusting moves some held-out votes to the right side of the
# cut point, and some to the wrong side. It reports 14,347 improved, 8,304 worsened and 5.7 million
# unchanged. That total is several times its own sample, so votes must have been counted more than
# once, and we compare the ratio.

# %%
right = pd.concat(held.log_likelihoods > np.log(0.5) for held in results.values())
change = right[main].astype(int) - right["classical"]
counts = change.map({1: "improved", -1: "worsened", 0: "same"}).value_counts()
(100 * counts / len(change)).round(2).to_frame("% of held-out votes")


# %% tags=["hide-input"]
def ratio(fold):
    was, now = (fold[model] > np.log(0.5) for model in ("classical", "adjusted"))
    return (now & ~was).sum() / max((was & ~now).sum(), 1)


def compared(ratio):
    return amount("corrected for each one spoiled", 14_347 / 8_304, ratio, ".1f")


improved, worsened = counts["improved"], counts["worsened"]
verdict(
    "improved-votes",
    "§4.2",
    "Adjusting corrects the prediction of 1.7 held-out votes for each one that it spoils",
    parts=[
        holds(
            "which are more",
            improved > worsened,
            "corrected" if improved > worsened else "spoiled",
            "corrected",
        ),
        compared(improved / worsened),
    ],
    note="The paper's counts, 14,347 and 8,304 of 5.7 million, add up to more than its sample, so we compare the "
    "ratio. Our two models disagree more often than its two, in both directions, which "
    f"lowers it. The net gain is alike: {(improved - worsened) / len(change):.2%} of our votes, and 0.11% of the paper's. "
    f"One fold says little: on the fold of the {rc.name} where we ran both, the deterministic optimiser's ratio is {ratio(by_hand):.1f}.",
    label="ours, deterministic",
    retrials=[
        Retrial("the optimiser", "ours, stochastic, one fold", [None, compared(ratio(stochastic))])
    ],
    second_hand=False,
)

# %% tags=["remove-cell"]
glue(".1%", changed=(improved + worsened) / len(change))

# %% [markdown]
# The two models disagree on {glue:text}`changed` of the votes, against 0.4% in the paper. Either
# way, adjustments seldom change which side a member is expected to take.
#
# ## How strong a prior?
#
# The prior on each adjustment is $p(z) \propto e^{-\lambda |z|}$. A large $\lambda$ pins every
# adjustment at zero and gives back the classical model. A small one lets them chase noise. The paper
# uses $\lambda = 1$, and reports that from $10^{-4}$ to $10^3$, on the 109th Congress, the best
# values lie between 1 and 10†. We start from 0.1. Below that the prior no longer stops a member's
# adjustments from running off to separate their votes, and the objective has no top that an
# optimiser can reach.


# %%
def sweep(rc):
    adjusted = {"prior": "paper", "issues": coded(rc, main)}
    models = {penalty: adjusted | {"penalty": penalty} for penalty in penalties}
    return hold_out(rc, models).log_likelihoods.mean()


swept = [term for term in samples if term[1] == 109] or list(samples)[:1]
curves = {term: sweep(samples[term]) for term in swept}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Held-out log-likelihood per vote as λ varies, with the authors' θ. The grey line is the classical model, and the band is the paper's best range†.", "name": "fig-cross-validation-penalty"}, "image": {"alt": "Two panels, for the 109th House and Senate, with lambda on a log scale. Each curve is far below the classical model's line at 0.1, peaks just above it at 1, and settles on it for large lambda."}}
_, axes = plt.subplots(1, len(swept), figsize=(7.2, 3.3), squeeze=False)
for ax, (term, curve) in zip(axes[0], curves.items(), strict=True):
    ax.axvspan(1, 10, color="0.93")
    ax.axhline(ours.loc[term, "classical"], color="0.5", linewidth=0.8)
    ax.semilogx(curve.index, curve, "o-", ms=4)
    ax.set(title=samples[term].name, xlabel="λ")
    ax.set_xticks(penalties, [f"{penalty:g}" for penalty in penalties])
    ax.minorticks_off()
axes[0, 0].set_ylabel("held-out log-likelihood")
plt.show()


# %% tags=["hide-input"]
def in_range(name, curve):
    return holds(f"best λ, {name}", 1 <= curve.idxmax() <= 10, f"{curve.idxmax():g}", "1 to 10")


def in_control(house):
    options = {p: models["adjusted"] | {"penalty": p} for p in penalties if p >= 1}
    return [in_range("", pd.Series({p: one_fold(house, o).mean() for p, o in options.items()}))]


verdict(
    "best-penalty",
    "§4.3",
    "In the 109th Congress, held-out votes are predicted best with a penalty λ between 1 and 10",
    parts=[in_range(samples[term].name, curve) for term, curve in curves.items()],
    controls=map(in_control, houses),
    note="We tried each power of ten from 0.1 to 1,000, with the authors' topics. The paper went lower too, where the fit no longer converges.",
)

# %% [markdown]
# The window is narrow. A tenth of the paper's $\lambda$ is far worse than no adjustments at all, and
# ten times it leaves almost none.
#
# To pick $\lambda$ from this figure, and then quote the same figure as the model's score, would be
# to let held-out votes into the fit. We kept the paper's value throughout.
# {doc}`../beyond/better-predictions` learns $\lambda$ from the training votes alone.
#
# ## What cross-validation over votes cannot tell you
#
# **How a new bill will fare.** Each hidden vote was predicted with five sixths of the votes on the
# same roll call in plain view. Hide a whole roll call, and the model has no polarity or popularity
# for it. The text does not help, since $\theta$ says what a bill is about and not which side it
# takes. The library declines to guess:

# %%
new = rc.rollcalls.index[::6]
past = rc.votes.assign(**dict.fromkeys(new, 0))
fit = yn.fit_ideal_points(yn.RollCalls(past, rc.members), theta, prior="paper")
print("all unknown:", fit.predict()[new].isna().all(axis=None))

# %% tags=["remove-cell"]
yeas = (past == 1).sum(axis=None) / (past != 0).sum(axis=None)
guess = fit_statistics(rc.select(rollcalls=new), np.full((rc.shape[0], len(new)), yeas))
glue(".0%", yea_rate=yeas)
glue(".3f", new_bills=guess["log_likelihood"], known_bills=scores["log_likelihood"]["adjusted"])

# %% [markdown]
# The paper's prior, which is symmetric, would say one half for every vote, and score $-0.693$.
# Saying {glue:text}`yea_rate`, the share of yeas so far, scores {glue:text}`new_bills`. Both are far
# from the {glue:text}`known_bills` that we found above. These models fill gaps in a record; they do
# not forecast.
#
# **How absent members would have voted.** We hid votes at random. Members choose when to be away.
#
# **Why the issues help.** A gain shows that bills with similar text divide members in similar ways.
# It does not show that members have views on the issue that names the topic.
# {doc}`issue-voting` looks at where the gain comes from.
#
# ## Key ideas
#
# - Fit on seen votes rewards size. Permuted issues improve it too, and only held-out votes expose
#   them.
# - Compare models on the same folds, vote by vote, and cluster the standard error.
# - Issue adjustments do predict better than the classical model, by a percent or two of its log loss.
# - The level of a score depends on the sample: on its agenda, and on how many members it has.
# - Folds over single votes say nothing about bills that have not come to a vote.
#
# ## Exercises
#
# ```{exercise}
# :label: ex-cross-validation-1
# By hand: of 100 votes, 98 are yeas. Model A gives every vote a 98% chance of yea, and model B
# gives 99.99%. Find the accuracy, APRE and log-likelihood of each. Which statistics tell them apart?
# ```

# %% [markdown]
# ```{solution-start} ex-cross-validation-1
# :class: dropdown
# ```
#
# Both make two errors, as guessing the majority does, so accuracy is 98% and APRE is 0. A scores
# $0.98 \log 0.98 + 0.02 \log 0.02 = -0.098$, and B scores
# $0.98 \log 0.9999 + 0.02 \log 0.0001 = -0.184$. Only the log-likelihood sees that B is too sure.

# %%
lopsided = yn.RollCalls([[1]] * 98 + [[-1]] * 2)
for yea in (0.98, 0.9999):
    score = fit_statistics(lopsided, np.full((100, 1), yea))
    print(score[["accuracy", "apre", "log_likelihood"]].round(3).to_dict())

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-cross-validation-2
# From `held.log_likelihoods`, compute the standard error of the adjusted model's gain as if the
# votes were independent, and then clustered by roll call. Check the second against `scores`. What
# share of the whole gain comes from the ten roll calls that gain most?
# ```

# %% [markdown]
# ```{solution-start} ex-cross-validation-2
# :class: dropdown
# ```

# %%
delta = held.log_likelihoods.eval("adjusted - classical")
sums = (delta - delta.mean()).groupby("rollcall").sum() / len(delta)
clustered = np.sqrt((sums**2).sum() * len(sums) / (len(sums) - 1))
top_ten = delta.groupby("rollcall").sum().nlargest(10).sum() / delta.sum()
print(f"independent {delta.sem():.4f}, by roll call {clustered:.4f}")
print(f"ten roll calls give {top_ten:.0%} of the gain")

# %% [markdown]
# Treating votes as independent would claim about twice the precision that we have, or more. Much of
# the gain comes from a few roll calls, so the evidence is counted in roll calls, not in votes.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-cross-validation-3
# The paper compares 74 issues with one dimension. Try a cheaper rival, which reads no text: a
# second free dimension (`dimensions=2`), which adds one parameter for each member and one for each
# roll call. Which predicts better?
# ```

# %% [markdown]
# ```{solution-start} ex-cross-validation-3
# :class: dropdown
# ```

# %%
rivals = {
    "adjusted": models["adjusted"],
    "two dimensions": {"prior": "paper", "dimensions": 2},
}
duel = yn.cross_validate(rc, rivals, n_jobs=n_jobs, progress=False)
duel[["log_likelihood", "difference", "se"]].round(4)

# %% [markdown]
# The second dimension wins. What the issues offer is a name for each direction, which a free
# dimension lacks. {doc}`../beyond/better-predictions` combines the two.
#
# ```{solution-end}
# ```
