# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # From words to issues
#
# Ideal points alone misplace dozens of the votes on H.Res. 1338, the resolution of 2010 in praise
# of AmeriCorps, the national service programme. Perhaps members do not line up on national service
# as they do on most things. To test that, a model must know what the resolution is *about*, and
# must know it in the same terms for thousands of other bills.
#
# A reader can tell at a glance. How can a program?
#
# ```{admonition} In this chapter
# **You will learn** how labeled LDA turns a bill's text into shares of named issues; how often it
# is right on bills it has never seen; why a topic can drift from its name; and what the unnamed
# topics that {cite:t}`gerrish2012issue` released are about.
#
# **You need** Bayes' rule and logistic regression. {doc}`ideal-points` gives the motive, but
# nothing here depends on it.
# ```

# %% tags=["parameters"]
offline = False  # True runs on simulated bills, with no download
bill = "hres1338-111"  # offline, try "bill 0"

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import yeanay as yn
from yeanay.book import glue, untestable, use_book_style

use_book_style()


# %% tags=["hide-input"]
def simulated_bills(n=600):
    """Stand-ins for the real data, drawn from the topics that ship with the package."""
    rng, coder = np.random.default_rng(0), yn.datasets.issue_coder()
    ids = pd.Index([f"bill {d}" for d in range(n)], name="bill")
    subjects = [sorted({coder.issues[d % 74], rng.choice(coder.issues)}) for d in range(n)]
    theta = yn.direct_labels(pd.Series(subjects, ids), coder.issues)
    beta = coder.counts.div(coder.counts.sum(axis=1), axis=0)
    counts = pd.DataFrame(rng.multinomial(40, theta @ beta), ids)
    texts = [", and ".join(coder.phrases.repeat(row)) for row in counts.to_numpy()]
    table = {"congress": rng.integers(106, 112, n), "title": "A simulated bill", "text": texts}
    unnamed = theta.set_axis([f"topic {k}" for k in range(74)], axis=1)
    return pd.DataFrame({**table, "subjects": subjects}, ids), unnamed, counts


if offline:
    bills, their_theta, their_counts = simulated_bills()

# %% [markdown]
# ## Bills come with labels
#
# The Congressional Research Service (CRS), part of the Library of Congress, summarises every bill
# and tags it with **subjects**. We have the title, summary and subjects of {glue:text}`n_bills`
# bills and resolutions that came to a roll call between 1999 and 2010. Here is ours.

# %%
if not offline:
    bills = yn.datasets.bills()
print(bills.loc[bill, "title"], bills.loc[bill, "subjects"], sep="\n")

# %% [markdown]
# We want less than the CRS offers, and more. Less, because thousands of subjects are too many:
# each member will get one parameter per subject. The paper keeps the 74 commonest, and we call
# those **issues**. More, because a subject is only on or off. The most heavily tagged bill has
# {glue:text}`most_subjects` of them, and nothing says which ones matter. What we need for each
# bill $d$ is a vector $\theta_d$ of 74 **issue proportions** that sum to one.
#
# One chore comes first. The CRS changed its vocabulary with the 111th Congress, so the same kind of
# resolution is filed under "House rules and procedure" until 2008 and under "Legislative rules and
# procedure" afterwards. It also stopped adding every broad term, such as "Taxation", that a bill
# touched. `reconcile_subjects` gives renamed terms one name and puts the broad terms back. The
# results are a bill's **labels**. The mapping is model-labelled: a language model wrote it, not the
# CRS. We test it below.

# %%
labels = yn.datasets.reconcile_subjects(bills["subjects"])
labels[bill]

# %% [markdown]
# The simplest $\theta$ ignores the text, and gives $1/J$ to each of the $J$ issues on a bill. The
# paper calls this **direct labels** (`yn.direct_labels`). It cannot tell a bill's main business
# from a passing mention, and it is blind to any bill that nobody has tagged. Reading the text mends
# both faults.
#
# ## The smallest topic model
#
# Forget word order, and treat a text as a bag of **phrases**, each of one to five words. A
# **topic** $\beta_k$ is a probability distribution over phrases. Latent Dirichlet allocation (LDA)
# supposes that a bill is written by chance:
#
# 1. Draw its proportions, $\theta_d \sim \mathrm{Dirichlet}(\alpha)$. The Dirichlet is a
#    distribution over vectors that sum to one; with $\alpha = 0.01$, nearly all the weight falls on
#    a few of the entries.
# 2. For each slot in the text, draw a topic $k$ from $\theta_d$, then a phrase from $\beta_k$.
#
# **Labeled LDA** ties one topic to each issue. In the paper's version, a topic starts as the
# pooled phrase counts of the bills that bear its label. Take four invented bills and four phrases.

# %%
toy = pd.DataFrame(
    [[6, 3, 0, 0], [3, 1, 0, 1], [0, 1, 4, 3], [1, 1, 2, 4]],
    index=["Taxation", "Taxation", "Health", "Health"],
    columns=["income tax", "credit", "nurse", "insurance"],
)
pooled = toy.groupby(level=0).sum()
beta = pooled.div(pooled.sum(axis=1), axis=0)
beta.round(2)

# %% [markdown]
# Now a new bill arrives, with no label, in which phrase $w$ occurs $n_w$ times. If we knew its
# $\theta$, Bayes' rule would give the chance $\phi_{kw}$ that topic $k$ wrote phrase $w$: it is
# proportional to $\theta_k \beta_{kw}$. If we knew those chances, we could count how many phrases
# each topic wrote, and so estimate $\theta$. We know neither, so we alternate:
#
# $$
# \phi_{kw} \propto e^{\psi(\gamma_k)}\,\beta_{kw},
# \qquad
# \gamma_k = \alpha + \sum_w n_w\,\phi_{kw}.
# $$
#
# Here $\gamma_k$ is topic $k$'s count, and $\psi$ is the digamma function. For counts above one,
# $e^{\psi(\gamma)}$ is close to $\gamma - \tfrac12$, and for small counts it is almost zero, so a
# topic that explains little soon drops out. These updates find the Dirichlet($\gamma$) that best
# stands in for the posterior of $\theta$, an idea that {doc}`variational-inference` develops. Our
# estimate is its mean, $\gamma / \sum_k \gamma_k$.

# %%
from scipy.special import digamma

new_bill = pd.Series({"income tax": 3, "credit": 2, "nurse": 2, "insurance": 1})
gamma = pd.Series(1.0, beta.index)
for _ in range(50):
    phi = beta.mul(np.exp(digamma(gamma)), axis=0)
    gamma = 0.01 + (phi / phi.sum()) @ new_bill
(gamma / gamma.sum()).round(2).to_dict()

# %% [markdown]
# The library gives nearly the same answer. It differs a little because it treats the topics as
# uncertain too, which matters only when their counts are as small as these.

# %%
toy_topics = yn.fit_topics(toy, toy.index, rounds=0)
toy_topics.transform(new_bill.to_frame().T).round(2).iloc[0].to_dict()

# %% [markdown]
# ## Seventy-four issues
#
# `fit_topics` does this at scale, with the settings of the paper and of its authors' release.
#
# 1. It keeps 5,000 phrases, each in at least 4 bills and at most 15% of them. None starts or ends
#    with a **stop word** such as "the". We add a few stop words of our own, from a clerical note
#    ("This measure has not been amended…") that opens many summaries.
# 2. It finds the 74 commonest labels on bills with fewer than 14 labels. We pool counts over those
#    same bills, or else a few omnibus laws, which bear almost every label, would swamp every topic.
# 3. It runs two **rounds** of unsupervised LDA. A round shares out the phrases of every bill among
#    the topics, as above, and rebuilds each topic from the phrases it received. Labels play no
#    part.

# %%
from yeanay.datasets.crs import CLERICAL_WORDS

topics = yn.fit_topics(bills["text"], labels, stop_words=CLERICAL_WORDS)
theta = topics.transform(bills["text"])
theta.loc[bill].nlargest(3).round(2).to_dict()

# %% [markdown]
# The model puts {glue:text}`lead_share` of our resolution under "{glue:text}`lead_issue`". The CRS
# did not give it that label: the model learned the language of volunteering from other bills.
#
# This fit ships with the package as `yn.datasets.issue_coder()`, a **coder** that turns a bill's
# English text into issue proportions, with no download. The largest difference between its $\theta$ and
# ours, over all the bills, is:

# %%
shipped = yn.datasets.issue_coder().transform(bills["text"])
print(f"{(shipped - theta).abs().max(axis=None):.3f}")

# %% tags=["remove-cell"]
glue(",", n_bills=len(bills), most_subjects=bills["subjects"].map(len).max())
glue(lead_issue=theta.loc[bill].idxmax())
glue(".0%", lead_share=theta.loc[bill].max())

# %% [markdown]
# ## The paper's Fig. 6
#
# The paper shows the eight most frequent phrases of four topics, apparently as pooled, before the
# two rounds. Here they are beside ours at both stages. Phrases that we share with the paper,
# plurals aside, are starred.

# %% tags=["hide-input"]
published = {
    "Terrorism": "terrorist, september, attack, nation, york, terrorist attack, hezbollah, national guard",
    "Commemorations": "nation, people, life, world, serve, percent, community, family",
    "Transportation and public works": "transportation, minor, print, tax, land, guard, coast guard, substitute",
    "Education": "student, school, university, charter school, history, nation, child, college",
}
counts = pd.DataFrame.sparse.from_spmatrix(
    topics.count_phrases(bills["text"]).astype(int), bills.index, topics.phrases
)
as_pooled = yn.fit_topics(counts, labels, rounds=0)


def singular(phrase):
    return {"children": "child", "families": "family"}.get(phrase, phrase.removesuffix("s"))


def in_common(fit, issue, n):
    return len(
        set(map(singular, fit.top_phrases(n).loc[issue])) & set(published[issue].split(", "))
    )


def starred(fit, issue):
    theirs = published[issue].split(", ")
    return ", ".join(p + "*" * (singular(p) in theirs) for p in fit.top_phrases(8).loc[issue])


figure_6 = pd.DataFrame({"published": published})
figure_6["ours, pooled"] = [starred(as_pooled, issue) for issue in published]
figure_6["ours, after two rounds"] = [starred(topics, issue) for issue in published]
figure_6

# %% [markdown]
# Nobody would mistake the themes of three of the four. Commemorations differs: among our bills,
# the most formulaic honour is to name a post office, and its phrases crowd the pooled list. But
# these are counts of two different texts, so the lists can neither confirm nor refute each other.

# %% tags=["hide-input"]
within_100 = sum(in_common(as_pooled, issue, 100) for issue in published)
untestable(
    "top-words",
    "Fig. 6",
    "Four topics, such as terrorism and education, have the most frequent phrases that the paper lists",
    reason="The paper counted phrases in the full text of bills, and released its counts without the phrases. "
    f"We have summaries, which are another text. In them, {within_100} of its 32 phrases are among our top 100 for the same topic.",
)

# %% [markdown]
# ## Is it right?
#
# Lists of top phrases nearly always look convincing, so they are a weak test. A stronger one is to
# hide a quarter of the bills, build the vocabulary, the list of issues and the topics from the
# rest, and compare each hidden bill's $\theta$ with the labels that the CRS gave it. Identical
# texts count once, so that none falls on both sides.
#
# For a yardstick we fit one logistic regression per issue, on the same phrases. It takes them in
# the usual **tf-idf** form, which damps repeated phrases and favours rare ones.

# %%
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression


def borne(labels, issues):
    """Bills × issues: does the bill bear this label?"""
    return pd.DataFrame({issue: [issue in own for own in labels] for issue in issues}, labels.index)


def regressions(train_counts, train_labels, test_counts):
    """The probability of each label on each test bill."""
    tfidf = TfidfTransformer(sublinear_tf=True).fit(train_counts)
    seen, unseen = tfidf.transform(train_counts), tfidf.transform(test_counts)
    model = LogisticRegression(C=10, solver="liblinear", dual=True, random_state=0)
    return {k: model.fit(seen, y).predict_proba(unseen)[:, 1] for k, y in train_labels.items()}


# %% [markdown]
# We take two scores. The first is how often a bill's top issue is among its labels. The second is
# harder, since rare issues count as much as common ones. For each issue, rank the hidden bills by
# their weight on it, and at each bill that really bears the label, note what share of the bills so
# far bear it. The mean of those shares is the **average precision**: 1 for a perfect ranking, and
# the label's frequency for a blind one.

# %%
from sklearn.metrics import average_precision_score


def scores(weights, truth):
    weights = pd.DataFrame(weights, truth.index).fillna(0).to_numpy()
    hits = truth.to_numpy()[np.arange(len(truth)), weights.argmax(axis=1)]
    present = truth.any().to_numpy()
    precision = average_precision_score(truth.loc[:, present], weights[:, present])
    return {"top issue is a label": hits.mean(), "average precision": precision}


# %% tags=["hide-input"]
def trial(train, test):
    """Fit on some bills and score on others. Also return each stage's θ, and the truth."""
    fit = yn.fit_topics(train["text"], labels, rounds=0, stop_words=CLERICAL_WORDS)
    seen, unseen = fit.count_phrases(train["text"]), fit.count_phrases(test["text"])
    known, truth = borne(labels[train.index], fit.issues), borne(labels[test.index], fit.issues)
    thetas = {
        stage: yn.fit_topics(seen, labels[train.index], rounds=n)
        .transform(unseen)
        .set_axis(test.index)
        for stage, n in {"pooled topics": 0, "after two rounds": 2}.items()
    }
    guesses = {
        "label frequencies, no text": known.mean().to_dict(),
        **thetas,
        "logistic regressions": regressions(seen, known, unseen),
    }
    return pd.DataFrame({name: scores(g, truth) for name, g in guesses.items()}).T, thetas, truth


# %%
distinct = bills.drop_duplicates("text")
hidden = distinct.sample(frac=0.25, random_state=0)
held_out, hidden_thetas, truth = trial(distinct.drop(hidden.index), hidden)
held_out.round(2)

# %% tags=["remove-cell"]
glue(",", n_hidden=len(hidden))
hit, precision = held_out["top issue is a label"], held_out["average precision"]
glue(
    ".0%", blind_hit=hit.iloc[0], pooled_hit=hit.iloc[1], lda_hit=hit.iloc[2], logit_hit=hit.iloc[3]
)
glue(
    ".2f",
    blind_ap=precision.iloc[0],
    pooled_ap=precision.iloc[1],
    lda_ap=precision.iloc[2],
    logit_ap=precision.iloc[3],
)

# %% [markdown]
# On {glue:text}`n_hidden` hidden bills, the top issue is one of the bill's labels
# {glue:text}`lda_hit` of the time, against {glue:text}`blind_hit` for always guessing the commonest
# label. Average precision is {glue:text}`lda_ap`, against {glue:text}`blind_ap`.
#
# The regressions do far better, at {glue:text}`logit_hit` and {glue:text}`logit_ap`. If you want
# to predict tags, use them. They have the easier job, though: they can say yes to twenty labels at
# once, while $\theta$ has one unit of weight to spend, and gives most of a bill's labels none. That
# thrift is what the ideal point model asks for, since it must know which issues a vote turns on.
#
# ### Topics drift
#
# The two unsupervised rounds cut both ways. Average precision rises from {glue:text}`pooled_ap` to
# {glue:text}`lda_ap`, as topics shed phrases that belong to their neighbours. But nothing holds a
# topic to its label during a round. To see who strays, take all the weight that hidden bills put
# on a topic, and ask what share of it comes from bills that bear its label. Call that the topic's
# **purity**.

# %%
purity = pd.DataFrame({stage: (t * truth).sum() / t.sum() for stage, t in hidden_thetas.items()})
purity.median().round(2).to_dict()

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Purity of each topic on hidden bills, before and after the two unsupervised rounds. A point's area is the topic's total weight. Points under the diagonal have drifted from their labels; the five largest falls and the heaviest topic are named.", "name": "fig-labeled-lda-drift"}, "image": {"alt": "Scatter plot of 74 topics, with purity as pooled on the horizontal axis and purity after two rounds on the vertical. The heaviest topics sit at the top right. More points lie below the diagonal than above it."}}
weight, change = hidden_thetas["after two rounds"].sum(), purity.diff(axis=1).iloc[:, 1]
_, ax = plt.subplots(figsize=(7.2, 4.8))
ax.axline((0, 0), slope=1, color="0.6", linewidth=0.8)
ax.scatter(*purity.to_numpy().T, s=3 * weight, alpha=0.6, linewidths=0)
ax.set(
    xlabel="purity as pooled",
    ylabel="purity after two rounds",
    xlim=(-0.03, 1.12),
    ylim=(-0.03, 1.1),
)
named = change.nsmallest(5).index.union(weight.nlargest(1).index)
yn.plots.label_points(ax, *purity.loc[named].to_numpy().T, named)
plt.show()

# %% tags=["remove-cell"]
glue(
    "d",
    n_fell=(change < -0.1).sum(),
    n_rose=(change > 0.1).sum(),
    n_impure=(purity.iloc[:, 1] < 0.5).sum(),
)
lightest = theta.sum().idxmin()
glue(lightest=lightest, lightest_phrases=", ".join(topics.top_phrases(4).loc[lightest]))
glue(
    ",.0f",
    lightest_weight=theta[lightest].sum(),
    lightest_bills=borne(labels, [lightest]).sum().item(),
)

# %% [markdown]
# Purity falls by more than 0.1 for {glue:text}`n_fell` topics and rises that much for
# {glue:text}`n_rose`. In the end, {glue:text}`n_impure` of the 74 draw most of their weight from
# bills without their label.
#
# A very broad label can fail in another way, because narrower topics explain all its bills and
# leave it scraps. In the full fit, "{glue:text}`lightest`" is a label on
# {glue:text}`lightest_bills` bills, yet its topic holds {glue:text}`lightest_weight` bills' worth
# of weight, and its top phrases are a jumble: {glue:text}`lightest_phrases`. Read a topic's
# phrases, and check its weight, before you trust its name.
#
# ### Across the change of vocabulary
#
# If reconciling worked, an issue learned from the old vocabulary should pick out the bills that
# bear it in the new one. So train on Congresses 106 to 110 and test on the 111th.

# %%
before, after = distinct.query("congress < 111"), distinct.query("congress == 111")
across, _, new_truth = trial(before, after)
across.round(2)

# %% tags=["remove-cell"]
raw_truth = borne(after["subjects"], new_truth.columns)
glue("d", n_raw=(raw_truth.sum() >= 5).sum(), n_reconciled=(new_truth.sum() >= 5).sum())
glue(
    ".2f",
    across_blind=across.iloc[0, 1],
    across_lda=across.iloc[2, 1],
    across_logit=across.iloc[3, 1],
)
glue(".0%", across_hit=across.iloc[2, 0])
glue(
    ".0f",
    old_labels=borne(labels[before.index], new_truth.columns).sum(axis=1).mean(),
    new_labels=new_truth.sum(axis=1).mean(),
)

# %% [markdown]
# As the CRS spelt them, {glue:text}`n_raw` of these issues are on five or more bills of the 111th
# Congress; reconciled, {glue:text}`n_reconciled` are. They carry over: average precision is
# {glue:text}`across_lda` for labeled LDA and {glue:text}`across_logit` for the regressions, against
# {glue:text}`across_blind` by chance.
#
# The top issue is a label less often than before ({glue:text}`across_hit`). Part of the reason is
# that there are fewer labels to hit: even reconciled, a bill bears {glue:text}`new_labels` of the
# issues on average, down from {glue:text}`old_labels`. The mapping makes the names agree, but
# cannot undo a change in how freely the CRS tagged.
#
# ## The authors' own topics
#
# The authors released their $\theta$ for {glue:text}`n_theirs` bills, and later chapters use it
# beside ours. Its 74 columns have no names, but we know the CRS subjects of
# {glue:text}`n_tagged` of those bills. So we name each column for the subject whose presence
# correlates best with it, among the 150 commonest. Resampling the bills 100 times shows how often
# that subject wins, which we call the name's **stability**. A name is
#
# - *doubtful* if the correlation is under 0.3;
# - otherwise *firm* if its stability is at least 0.9;
# - otherwise *shared*, since a second subject fits about as well.
#
# `yn.datasets.authors_topic_names()` returns the table that this cell computes. We show the five
# best names and the three worst.

# %%
if not offline:
    their_theta, their_counts = yn.datasets.authors_issues(), yn.datasets.authors_phrase_counts()
names = yn.topics.name_topics(their_theta, bills["subjects"]).drop(columns="label")
names = names.sort_values("correlation", ascending=False).round(2)
pd.concat([names.head(5), names.tail(3)])

# %% tags=["hide-cell"]
print(names.drop(columns="runner_up").to_string(formatters={"name": "{:.42}".format}))

# %% [markdown]
# Of the 74 names, {glue:text}`n_firm` are firm, {glue:text}`n_shared` shared and
# {glue:text}`n_doubtful` doubtful. A name describes what a topic became, which need not be the
# label that it started from: that is why a subject can win twice, as in "Health (2)".
#
# The authors also released their phrase counts, taken from the full text, though not the phrases
# themselves. Labeled LDA needs only counts and labels, so we can run ours on their input, with the
# subjects as the CRS spelt them. That also tests the naming, on topics whose labels we know.

# %%
rerun = yn.fit_topics(their_counts, bills["subjects"]).transform(their_counts)
check = yn.topics.name_topics(rerun, bills["subjects"])
recovered = (check["label"] == check.index).groupby(check["certainty"])
recovered.agg(topics="size", named_for_own_label="sum")

# %% [markdown]
# The naming finds the true label for {glue:text}`n_recovered` of our 74 topics. That flatters it a
# little, since those topics were started from the very labels that name them.
#
# How close is our $\theta$ to theirs? Pair each of their topics with one of ours, one to one, so
# that the correlations across bills sum to as much as they can. Then do the same for the coder
# that we fitted to summaries, and for a control with the bills shuffled.

# %%
from scipy.optimize import linear_sum_assignment


def agreement(ours):
    """Each pair's correlation, and each bill's share of weight on which the two agree."""
    ours, theirs = (t.to_numpy() for t in ours.dropna().align(their_theta, join="inner", axis=0))
    correlations = np.corrcoef(theirs.T, ours.T)[:74, 74:]
    rows, columns = linear_sum_assignment(correlations, maximize=True)
    return correlations[rows, columns], np.minimum(theirs[:, rows], ours[:, columns]).sum(axis=1)


shuffled = rerun.sample(frac=1, random_state=0).set_axis(rerun.index)
versions = {"their phrase counts": rerun, "CRS summaries": theta, "shuffled bills": shuffled}
pairs = {name: agreement(version) for name, version in versions.items()}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Correlation across bills between each of the authors' topics and its partner among ours, from the best pair to the worst. Our labeled LDA is fitted to their phrase counts or to CRS summaries; the control shuffles the bills.", "name": "fig-labeled-lda-agreement"}, "image": {"alt": "Three curves over 74 pairs of topics. The curve for the authors' phrase counts starts near 1 and falls to 0 over the last pairs. The curve for CRS summaries runs below it. The shuffled control stays near 0."}}
_, ax = plt.subplots()
for (name, (correlations, _)), colour in zip(pairs.items(), ["C0", "C1", "0.6"], strict=True):
    ax.plot(
        np.arange(len(correlations)) + 1,
        np.sort(correlations)[::-1],
        ".-",
        color=colour,
        label=name,
    )
ax.set(
    xlabel="pairs of topics, best first",
    ylabel="correlation with the authors' θ",
    ylim=(-0.05, 1.02),
)
ax.legend(loc="upper right")
plt.show()

# %% tags=["remove-cell"]
grades = names["certainty"].value_counts()
glue("d", **{f"n_{grade}": grades.get(grade, 0) for grade in ("firm", "shared", "doubtful")})
glue(",", n_theirs=len(their_theta), n_recovered=recovered.sum().sum())
glue(",", n_tagged=bills["subjects"][bills.index.isin(their_theta.index)].map(len).gt(0).sum())
same_input, summaries, control = pairs.values()
glue(".2f", median_counts=np.median(same_input[0]), median_summaries=np.median(summaries[0]))
glue("d", n_close=(same_input[0] >= 0.7).sum(), n_apart=(same_input[0] < 0.3).sum())
glue(
    ".0%",
    overlap_counts=same_input[1].mean(),
    overlap_summaries=summaries[1].mean(),
    overlap_control=control[1].mean(),
)

# %% [markdown]
# On their counts, the median pair correlates at {glue:text}`median_counts`. There are
# {glue:text}`n_close` pairs at 0.7 or more, and {glue:text}`n_apart` under 0.3, which are in effect
# different topics. On an average bill the two versions put {glue:text}`overlap_counts` of the
# weight in the same place, against {glue:text}`overlap_control` by chance. We should not expect
# identity: we lack the subjects of many of their bills, so our 74 labels are not quite theirs.
#
# From summaries, with reconciled labels, the median is {glue:text}`median_summaries` and the
# overlap {glue:text}`overlap_summaries`. The two codings are relatives, not copies, so a finding
# about an issue is worth more when it holds under both.
#
# ## What issue proportions cannot tell you
#
# **Which side a bill takes.** A tax cut and a tax rise have the same issue. Direction comes from
# the votes, through a roll call's polarity.
#
# **What a roll call was about.** Every roll call on a bill gets the same text, which may be far
# from what was voted on, as H.R. 3590 showed in {doc}`roll-calls`.
#
# **How sure they are.** A title of ten words and a summary of ten thousand both get proportions
# that sum to one. Some Senate bills of Congresses 106 to 108 have only a title in our sources. A
# text with no known phrase at all gets a row of NaN and a warning, and `topics.coverage` says how
# much of each text was read.
#
# ## Key ideas
#
# - A topic is a distribution over phrases. Labeled LDA starts one from each label, so that its
#   topics come with names.
# - A bill's $\theta$ comes from sharing out its phrases among the topics. It needs text, not tags.
# - Test a coder on hidden bills, beside a simple baseline. This one is far better than chance and
#   well short of a classifier.
# - Unsupervised rounds sharpen topics, and let some drift. A topic's name is a claim to be checked.
#
# {doc}`issue-adjusted` now puts $\theta$ to work on the votes.
#
# ## Exercises
#
# ```{exercise}
# :label: ex-labeled-lda-1
# By hand, with the toy topics: a bill says "credit" twice and nothing else. Starting from equal
# $\gamma$, what is $\gamma$ after one update? Where do you expect $\theta$ to end up, and why is
# that not the same as Bayes' rule for a single phrase?
# ```

# %% [markdown]
# ```{solution-start} ex-labeled-lda-1
# :class: dropdown
# ```
#
# "Credit" has probability $4/14$ under Taxation and $2/16$ under Health. With equal $\gamma$,
# Taxation's share is $\phi = (2/7) / (2/7 + 1/8) = 16/23$, so $\gamma = 0.01 + 2\phi = 1.40$ for
# Taxation and $0.62$ for Health. The next update weights the topics by $e^{\psi(\gamma)}$, which
# widens the lead, and so on until Taxation has everything. The prior says that a bill has few
# issues, and the approximation then commits to the likeliest one, where the exact posterior would
# keep some chance that the whole bill is about Health.

# %%
gamma = pd.Series(1.0, beta.index)
for step in range(1, 5):
    phi = beta["credit"] * np.exp(digamma(gamma))
    gamma = 0.01 + 2 * phi / phi.sum()
    print(step, gamma.round(2).to_dict())

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-labeled-lda-2
# Give the shipped coder a sentence about a bill in English, and the same in another language.
# Does it refuse the second? How can you tell beforehand?
# ```

# %% [markdown]
# ```{solution-start} ex-labeled-lda-2
# :class: dropdown
# ```

# %%
coder = yn.datasets.issue_coder()
sentences = pd.Series(
    {
        "English": "Raises the federal minimum wage for employees and expands overtime pay.",
        "German": "Erhöht den Mindestlohn für die Beschäftigten und die Zuschläge für Überstunden.",
    }
)
coverage = coder.coverage(sentences)
coded = coder.transform(sentences[coverage["known_phrases"] > 0])
coverage.assign(issue=coded.idxmax(axis=1), weight=coded.max(axis=1)).round(2)

# %% [markdown]
# It refuses the German, although "die" is an English word too: "den", "für" and "und" give the
# language away. `coverage` then shows no known phrase, and `transform` would give NaN and a
# warning. So would a title of bare procedure, like "Third Reading". For another language, fit
# topics to your own texts, as {doc}`../beyond/your-legislature` does.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-labeled-lda-3
# With no labels, `fit_topics` runs **plain LDA**, which starts from noise and names each topic by
# its top phrases. Fit 20 topics to the bills of the 111th Congress, twice, with different seeds.
# How many topics turn up both times? What does that say about the value of labels?
# ```

# %% [markdown]
# ```{solution-start} ex-labeled-lda-3
# :class: dropdown
# ```

# %%
recent = counts[bills["congress"] == 111]
first, second = (yn.fit_topics(recent, n_issues=20, seed=s).transform(recent) for s in (0, 1))
best_match = pd.Series(np.corrcoef(first.T, second.T)[:20, 20:].max(axis=1), first.columns)
print(f"{(best_match > 0.7).sum()} of 20 have a partner that correlates above 0.7")
best_match.nlargest(4).round(2).to_frame("best correlation")

# %% [markdown]
# The topics that return have a language of their own, such as post offices. The rest depend on the
# seed, and so would any story told about them. Labels fix the start: labeled LDA draws no random
# numbers, and its topics are named before anyone has seen the votes.
#
# ```{solution-end}
# ```
