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
penalties = [1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1000]
bill = "hres1338-111"  # if the sample lacks it, the most improved bill
n_jobs = -1  # one process on each core

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import yeanay as yn
from yeanay import datasets
from yeanay.book import amount, claim, glue, holds, log_likelihood, untestable
from yeanay.datasets.crs import CLERICAL_WORDS
from yeanay.evaluation import fit_statistics, held_out_predictions

yn.plots.use_style()

# %% [markdown]
# We use the paper's sample, one roll call per bill, and each chamber of each Congress is fitted
# alone. A **coding** is a way to give each bill its $\theta$. There are four: the authors' own
# labeled LDA; ours; direct labels, which share a bill's weight equally among its subjects; and
# plain LDA, whose topics were never tied to labels. The folded cell loads the `samples`, and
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
    plain = yn.fit_topics(datasets.bills()["text"], stop_words=CLERICAL_WORDS)


def coded(rc, coding):
    """Roll calls × issues, by one of the four codings."""
    if coding == "authors' θ":
        return datasets.authors_issues(rc)
    if coding == "direct labels":
        subjects = datasets.reconcile_subjects(rc.rollcalls["subjects"])
        return yn.direct_labels(subjects, coder.issues)
    topics, text = plain if coding == "plain LDA" else coder, rc.rollcalls["text"]
    return topics.transform(text.where(topics.coverage(text)["known_phrases"] > 0))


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
training[["errors", "log_likelihood"]].round(4).convert_dtypes()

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
train = yn.RollCalls(rc.votes.mask(hidden), rc.members)
test = yn.RollCalls(rc.votes.where(hidden))
for label, options in models.items():
    yea = yn.fit_ideal_points(train, **options).predict()
    print(f"{label:10} {fit_statistics(test, yea)['log_likelihood']:.4f}")

# %% [markdown]
# The fraud is exposed. `yn.cross_validate(rc, models)` does this for all six folds, with the same
# folds for every model, and returns the table below. We take it in two steps, so as to keep each
# vote's probability. Under `prior="paper"`, predictions **plug in** the posterior means, as the
# paper's do.

# %%
hold_out = partial(held_out_predictions, n_jobs=n_jobs, progress=False)
held = hold_out(rc, models, folds=6, seed=0)
scores = held.scores(baseline="classical")
scores.loc[:, "errors":"gmp"].round(4)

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
scores[["difference", "se_member", "se_rollcall", "se"]].round(5)

# %% [markdown]
# The gain is {glue:text}`in_errors` standard errors. It is small, and it is there.
#
# ## All twelve chambers
#
# The paper's §4.3 runs this comparison on both chambers of Congresses 106 to 111, with each coding
# and with five permutations. So do we. The permutations are of our $\theta$.


# %%
def contest(rc):
    thetas = {coding: coded(rc, coding) for coding in codings}
    for seed in range(permutations):
        theta = thetas.get("our θ", thetas[main])
        thetas[f"permuted {seed}"] = shuffled(theta, seed)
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
# only a title in our sources. Our $\theta$ and plain LDA read that title, and direct labels know
# nothing of them. The authors' $\theta$ covers every bill.
#
# In all, {glue:text}`n_scored` votes were scored. Another {glue:text}`n_left_out` were left out for
# every model alike, because all of their member's few votes fell in one fold.
#
# (claim-held-out-classical)=
# ### The classical figures
#
# The first column uses no $\theta$, so it tests our sample and our optimiser alone.

# %% tags=["hide-input"]
whole = len(samples) == 12 and len(codings) == 4 and permutations == 5


def verdict(*about, parts, note, second_hand=True):
    if not whole:
        return untestable(*about, reason="This needs the chapter's full run.")
    data = "one roll call per bill, Congresses 106 to 111"
    return claim(*about, *parts, data=data, note=note, second_hand=second_hand)


verdict(
    "held-out-classical",
    "§4.3",
    "The classical model's held-out log-likelihood in twelve chambers",
    parts=[
        log_likelihood(s.name, published.loc[t, "classical"], ours.loc[t, "classical"])
        for t, s in samples.items()
    ],
    note="Outside the 107th Congress, the Senates' gaps close when we plug in the posterior "
    "mode, which is nearly what the paper's optimiser finds. The paper had fewer votes for "
    "the 107th than we do, and does not say which.",
)

# %% [markdown]
# Two things need explaining. Our Senates all score a little better than the paper's, and our 107th
# Congress scores much better, in both chambers.
#
# **The Senates.** The paper's optimiser fixes every posterior variance at a tiny value (see
# {doc}`variational-inference`), so its means are nearly the **posterior mode**, the single most
# probable set of parameters. Ours learns the variances, and so averages over what it does not know.
# With hundreds of votes behind each ideal point, the two should agree. A senator here has only about
# 50 to 80 training votes. To test this, we find the mode with a general-purpose optimiser, and score
# it on the same folds.

# %% tags=["hide-input"]
from scipy.optimize import minimize
from scipy.special import expit, log_expit


def log_odds_at_mode(votes, start, theta, penalty):
    """Maximise the log posterior of Eq. 2. Votes are 1, -1, or 0 if unseen."""
    n, m = votes.shape

    def loss(flat):
        x, a, b, z = np.split(flat, np.cumsum([n, m, m]))
        position = x[:, None] + z.reshape(n, -1) @ theta.T
        odds = position * a + b
        size = np.sqrt(z**2 + np.exp(-5))  # |z|, blurred by the paper's variance
        prior = (x @ x + a @ a + b @ b) / 2 + penalty * size.sum()
        pull = votes * expit(-votes * odds)
        slope = np.r_[
            x - pull @ a,
            a - (pull * position).sum(axis=0),
            b - pull.sum(axis=0),
            penalty * z / size - (pull * a @ theta).ravel(),
        ]
        return prior - log_expit(votes * odds)[votes != 0].sum(), slope, odds

    flat = np.r_[start, np.zeros(2 * m + n * theta.shape[1])]
    top = minimize(lambda flat: loss(flat)[:2], flat, jac=True, method="L-BFGS-B")
    return loss(top.x)[2]


def score_of_mode(term, theta=None, penalty=1):
    """The mode's held-out log-likelihood, on the folds of the main table."""
    rc = samples[term]
    votes, start = rc.votes.to_numpy(float), rc.members["party"].eq("R") - 0.5
    fold = results[term].votes["fold"].unstack().reindex_like(rc.votes).to_numpy()
    theta = np.zeros((rc.shape[1], 0)) if theta is None else theta.fillna(0).to_numpy()
    hidden = [
        (votes * log_odds_at_mode(votes * (fold != k), start, theta, penalty))[fold == k]
        for k in range(6)
    ]
    return log_expit(np.concatenate(hidden)).mean()


checked = [t for t in samples if t[0] == "Senate"] or list(samples)[:1]
modes = pd.DataFrame({"published†": published["classical"], "our means": ours["classical"]})
modes = modes.loc[checked].assign(mode=[score_of_mode(t) for t in checked])
modes.set_axis([samples[t].name for t in checked]).T.round(3)

# %% tags=["remove-cell"]
gaps = modes.sub(modes["published†"], axis=0).abs()
glue(".3f", gap_107=gaps["mode"].max())
gaps = gaps.drop(("Senate", 107), errors="ignore")
glue(".4f", gap_means=gaps["our means"].mean(), gap_mode=gaps["mode"].mean())
glue(".3f", gap_largest=gaps["mode"].max())

# %% [markdown]
# That is most of the reason. Outside the 107th, the mean gap from the published figure falls from
# {glue:text}`gap_means` to {glue:text}`gap_mode`, and the largest is {glue:text}`gap_largest`. One
# caution: we inferred the paper's sampling rule partly from how well it matched these Senates, so
# the agreement is not a wholly independent test.
#
# **The 107th Congress.** Here even the mode leaves a gap of {glue:text}`gap_107` in the Senate, and
# the House's is larger still. The paper says that it had fewer votes for this Congress, whereas our
# record is complete. Could missing votes explain it? We cut down the 107th House in several ways,
# and cross-validate each afresh.


# %% tags=["hide-input"]
def classical_score(rc):
    return hold_out(rc, {"classical": {"prior": "paper"}}).log_likelihoods.mean().item()


thin = samples.get(("House", 107), list(samples.values())[-1])
about = thin.rollcalls
year = about["date"].dt.year.min()
cuts = {
    "every roll call": thin,
    "first year": thin.select(end=year),
    "second year": thin.select(start=year + 1),
    "no unanimous roll calls": thin.select(min_minority=1),
    "no suspensions of the rules": thin.select(rollcalls=about["category"] != "passage-suspension"),
}
cut_scores = {k: (cut.shape[1], classical_score(cut)) for k, cut in cuts.items()}
size = max(len(about) // 10, 20)
tenths = [
    classical_score(thin.select(rollcalls=about.sample(size, random_state=seed).index))
    for seed in range(20 if whole else 2)
]
cut_scores["random roll calls, best draw"] = size, max(tenths)
cut_scores["random roll calls, worst draw"] = size, min(tenths)
pd.DataFrame.from_dict(cut_scores, "index", columns=["roll calls", "log-likelihood"]).rename_axis(
    columns=thin.name
).round(3)

# %% [markdown]
# The published figure is $-0.154$. Losing a year does not produce it. Nor is losing bills at random
# likely to: keeping a tenth, about what the paper's total count would imply if the whole shortfall
# lay in this Congress, gets there only at the edge of twenty draws. But losing the *easy* roll
# calls, the unanimous ones or the uncontroversial bills that pass under suspension of the rules,
# more than covers the gap. So the likeliest cause is a sample short of easy votes. Without the
# authors' list of votes we cannot confirm it.
#
# There is a general lesson here. The level of the log-likelihood mostly measures how contested the
# agenda was. Compare models on the same votes, and never across samples.
#
# (claim-held-out-adjusted)=
# ### The gain from issues
#
# Differences from the classical model are what matter, and {numref}`fig-cross-validation-gains`
# shows them all.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Held-out log-likelihood per vote, less the classical model's. Dots are ours, with two standard errors, clustered by member and roll call, on each side; for the permutations, both are averages of five. Crosses are the published differences†, which are rounded to 0.001. Right of the line is better than the classical model. Starred Senates have only titles for many bills.", "name": "fig-cross-validation-gains"}, "image": {"alt": "Five panels, one for each coding and one for permuted issues, with a row for each of twelve chambers. Nearly all our dots lie right of zero for both versions of labeled LDA, for direct labels and for plain LDA, and on or left of zero for permuted issues. The published crosses mostly lie closer to zero, and mostly left of it for plain LDA and permuted issues."}}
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
verdict(
    "held-out-adjusted",
    "§4.3",
    "The issue-adjusted model predicts held-out votes better than the classical one",
    parts=[
        holds(s.name, gains.loc[t, main] > 0, f"{gains.loc[t, main]:+.4f}")
        for t, s in samples.items()
    ],
    note=f"These gains use the authors' θ, which wins in {wins[main]} of 12 chambers. Its "
    f"lowest gain is {gains[main].min():+.5f} per vote. "
    f"Our θ wins in {wins['our θ']}. The published table has 11 wins and a tie.",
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
# The paper's central result holds, with the 106th Senate in effect a tie. With the authors'
# $\theta$, the gain is over two standard errors in {glue:text}`clear_House` of the six Houses, and
# averages {glue:text}`gain_House` there, against a published {glue:text}`published_House`. The
# Senates average {glue:text}`gain_Senate`, against {glue:text}`published_Senate`, but they have far
# fewer votes, and {glue:text}`clear_Senate` of the six clear that bar alone, some narrowly. Keep
# the size in mind: on average the issues remove {glue:text}`relative_gain` of the classical model's
# **log loss**, which is minus its log-likelihood.
#
# ### Which coding?
#
# The other three rows of the paper's table ask what the gain is owed to. For each, we check whether
# it falls on the same side as published of the classical model and of labeled LDA, on average in
# each chamber. Labeled LDA here is our $\theta$, which comes from the same records as those three.


# %% tags=["hide-input"]
def orderings(model):
    """Is the model above or below each rival, as it is in the published table?"""
    for rival, name in {"classical": "classical", "our θ": "labeled LDA"}.items():
        for chamber in both:
            theirs, mine = (
                means.loc[chamber, model] - means.loc[chamber, rival]
                for means in (mean_published, mean_gains)
            )
            side = "above" if theirs > 0 else "below"
            what = f"{chamber}s: {side} {name} ({theirs:+.4f})"
            yield holds(what, theirs * mine > 0, f"{mine:+.4f}")


# %% [markdown]
# (claim-held-out-permuted)=
# **Permuted issues** are the control. They have as many parameters as the real ones, and no meaning.

# %% tags=["hide-input"]
verdict(
    "held-out-permuted",
    "§4.3",
    "With issues permuted among bills, the gain disappears",
    parts=orderings("permuted"),
    note="So the gain comes from matching bills to their issues, not from the extra parameters.",
)

# %% [markdown]
# (claim-held-out-direct-labels)=
# **Direct labels** need no topic model at all.

# %% tags=["hide-input"]
verdict(
    "held-out-direct-labels",
    "§4.3",
    "Direct labels beat the classical model, and beat labeled LDA in the House only",
    parts=orderings("direct labels"),
    note="Our labels are reconciled across the change in the subject vocabulary, and our "
    "topics come from summaries, so neither coding is quite the paper's. The published "
    "differences between the two are about as small as their rounding.",
)

# %% [markdown]
# (claim-held-out-plain-lda)=
# **Plain LDA** needs no labels.

# %% tags=["hide-input"]
verdict(
    "held-out-plain-lda",
    "§4.3",
    "Plain LDA predicts worse than labeled LDA, and than the classical model",
    parts=orderings("plain LDA"),
    note="Our plain topics help. They were fitted to summaries, and the paper's to full "
    "texts; its plain topics were not released, so we cannot test why they failed.",
)

# %% [markdown]
# So our results differ from the paper's in one way that matters. On average every real coding
# helps, in the Houses about equally, and plain LDA does as well as any. What predicts is a grouping
# of similar bills. Labels add the names, which matter for reading the adjustments and not for the
# score.
#
# (claim-improved-votes)=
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
counts.to_dict()

# %% tags=["hide-input"]
improved, worsened = counts["improved"], counts["worsened"]
verdict(
    "improved-votes",
    "§4.2",
    "Adjusting improves 14,347 held-out votes and worsens 8,304",
    parts=[
        holds("more improve than worsen", improved > worsened, f"{improved:,} to {worsened:,}"),
        amount("their ratio", 14_347 / 8_304, improved / worsened, ".2f"),
    ],
    note="The published counts add up to more than the paper's sample, so we compare the "
    "ratio, with the authors' θ. Our models disagree more often, in both directions, which "
    "lowers it. The net gain is alike: "
    f"{(improved - worsened) / len(change):.2%} of our votes, and 0.11% of the paper's.",
    second_hand=False,
)

# %% tags=["remove-cell"]
glue(".1%", changed=(improved + worsened) / len(change))

# %% [markdown]
# The two models disagree on {glue:text}`changed` of the votes, against 0.4% in the paper. Either
# way, adjustments seldom change which side a member is expected to take.
#
# (claim-best-penalty)=
# ## How strong a prior?
#
# The prior on each adjustment is $p(z) \propto e^{-\lambda |z|}$. A large $\lambda$ pins every
# adjustment at zero and gives back the classical model. A small one lets them chase noise. The paper
# uses $\lambda = 1$, and reports that from $10^{-4}$ to $10^3$, on the 109th Congress, the best
# values lie between 1 and 10†.


# %%
def sweep(rc):
    adjusted = {"prior": "paper", "issues": coded(rc, main)}
    models = {penalty: adjusted | {"penalty": penalty} for penalty in penalties}
    return hold_out(rc, models).log_likelihoods.mean()


swept = [term for term in samples if term[1] == 109] or list(samples)[:1]
curves = {term: sweep(samples[term]) for term in swept}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Held-out log-likelihood per vote as λ varies, with the authors' θ. The grey line is the classical model, and the band is the paper's best range†. For the Senate, the dashed curve is the posterior mode, which leaves the chart as λ falls.", "name": "fig-cross-validation-penalty"}, "image": {"alt": "Two panels, for the 109th House and Senate, with lambda on a log scale. Each curve is flat and low for small lambda, peaks at 1, and settles on the classical model's line for large lambda. In the Senate panel a dashed curve for the posterior mode falls steeply below lambda of 1."}}
_, axes = plt.subplots(1, len(swept), figsize=(7.2, 3.3), squeeze=False)
for ax, (term, curve) in zip(axes[0], curves.items(), strict=True):
    ax.axvspan(1, 10, color="0.93")
    ax.axhline(ours.loc[term, "classical"], color="0.5", linewidth=0.8)
    ax.semilogx(curve.index, curve, "o-", ms=4, label="our means")
    ax.set(title=samples[term].name, xlabel="λ", ylim=ax.get_ylim())
    ax.set_xticks([1e-4, 0.01, 1, 100], ["0.0001", "0.01", "1", "100"])
    ax.minorticks_off()
at_mode = {}
if term[0] == "Senate":
    issues = coded(samples[term], main)
    at_mode = {p: score_of_mode(term, issues, p) for p in penalties if 0.1 <= p <= 100}
    ax.plot(at_mode.keys(), at_mode.values(), "s--", ms=4, label="mode")
    ax.legend(loc="center left")
axes[0, 0].set_ylabel("held-out log-likelihood")
plt.show()

# %% tags=["hide-input"]
best = {samples[term].name: curve.idxmax() for term, curve in curves.items()}
verdict(
    "best-penalty",
    "§4.3",
    "On the 109th Congress, the best λ lies between 1 and 10",
    parts=[holds(name, 1 <= p <= 10, f"best of eight: {p:g}") for name, p in best.items()],
    note="We tried each power of ten from 0.0001 to 1,000, with the authors' θ.",
)

# %% tags=["remove-cell"]
glue(".3f", loose_mode=at_mode.get(0.1, np.nan), loose_means=curve.get(0.1, np.nan))
glue(
    ".4f",
    mode_gain=at_mode.get(1, np.nan) - modes["mode"].get(term, np.nan),
    means_gain=curve.get(1, np.nan) - ours.loc[term, "classical"],
)

# %% [markdown]
# Read the left end of these curves with care. Our fits average over the uncertainty in each
# adjustment, and when the prior is wide that uncertainty is huge, so the fit grows cautious and the
# curve levels off. The mode has no such brake, and nor has the paper's optimiser, with its tiny
# fixed variances. At $\lambda = 0.1$ in the Senate, the mode already scores
# {glue:text}`loose_mode`, against {glue:text}`loose_means` for our means. The two agree on where
# the top is, but not on its height. At $\lambda = 1$ the issues add {glue:text}`mode_gain` to the
# mode's score and {glue:text}`means_gain` to ours, and the published gain for this Senate is 0.001†.
# That is probably why our gains in {numref}`fig-cross-validation-gains` tend to exceed the paper's.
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
# - Issue adjustments do predict better than the classical model, by a few percent of its log loss.
# - The level of a score depends mostly on the agenda. In a small chamber, the size of the gain
#   depends on the optimiser too.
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
print(f"independent {delta.sem():.5f}, by roll call {clustered:.5f}")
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
