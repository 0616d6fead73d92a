# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Scorecard
#
# Which of the two papers' claims hold? The chapters take up {glue:text}`total` of them. Each test is
# one cell of code, and this page gathers those cells' results.

# %% tags=["parameters", "remove-cell"]
offline = False  # the findings come with the package, so this changes nothing

# %% tags=["remove-input"]
import pandas as pd
from IPython.display import HTML

from yeanay.book import findings, glue, scorecard_html

claims = findings()
counts = pd.crosstab(claims["verdict"], claims["paper"]).rename_axis(index=None, columns=None)
counts.replace(0, "")

# %% tags=["remove-cell"]
terms = [
    *("adjusted model", "adjustment", "affinity", "bloc", "Camera", "centred adjustment"),
    *("classical model", "component", "confidence vote", "contested", "corrected adjustment"),
    *("cut point", "direct labels", "E-Var", "fold", "held-out", "ideal point", "issue"),
    *("issue voting", "labeled LDA", "learned prior", "Lega", "LeU", "log-likelihood", "M5S"),
    *("Mixed group", "NCD", "optimiser", "Other", "outlier", "PD", "PdL", "penalty", "plain LDA"),
    *("polarity", "Political DNA", "popularity", "procedural", "roll call", "simulated House"),
    *("sparse component", "sparsity", "switcher", "topic"),
]
congress = claims[claims["paper"] == "Gerrish and Blei"]
glue(total=len(claims))
glue(
    n_optimiser=sum("the optimiser" in claim.depends_on for claim in congress["claim"]),
    n_control=sum(claim.needs_no_issue_voting for claim in congress["claim"]),
)

# %% [markdown]
# The two columns answer different questions. We have the first paper's own votes, so its claims can
# be reproduced or not. We lack the second paper's, so we ask only whether its findings about
# senators *carry over* to the other chamber of the same parliament. The
# [rule](#the-rule) is at the foot of the page, and dotted words lead to the glossary.
#
# ## Gerrish and Blei: the issue-adjusted ideal point model
#
# {cite:t}`gerrish2012issue` place each member of the United States Congress on a line from left to
# right, and let them shift along it according to what a bill is about. We judge them by their own
# model, objective and topics; our improvements have no say here. We had to infer which roll call
# they took from each bill. Our copy of the paper stops in §4.3, and a figure marked † is
# second-hand, from a summary on a public wiki.
#
# A verdict can carry two flags.
#
# - **Depends on the optimiser** ({glue:text}`n_optimiser` rows). The verdict is that of a
#   deterministic {term}`optimiser`, which reaches the top of the paper's objective. On the 111th
#   House we also ran the paper's stochastic one, which stops short, and here the two disagree.
# - **Passes with no issue voting** ({glue:text}`n_control` rows). The result is there, but so it is in
#   at least half of our {term}`simulated Houses <simulated House>`, where issues play no part. We try
#   this on the claims about the adjusted model. Such a
#   row is no evidence that members vote by issue.

# %% tags=["remove-input"]
HTML(scorecard_html(congress, terms))

# %% [markdown]
# ## Longo and others: Political DNA
#
# {cite:t}`longo2019dna` give each Italian senator of 2013–2018 an affinity to each of seven parties,
# from 155 key votes. That list of votes is not available to us, so none of their claims can be
# reproduced or refuted here.
#
# ### Tried on the Camera
#
# These rows use the final and confidence votes of the {term}`Camera`, the lower chamber, in the same
# years. Some turn on the {term}`sparsity` *p*, the most roll calls or members that one component may
# use. The Camera has more of both than the paper's Senate, so we scale *p* up to the same share. Where
# the paper's unscaled *p* gives another answer, the row says so.

# %% tags=["remove-input"]
italy = claims[claims["paper"] == "Longo et al."]
HTML(scorecard_html(italy[~italy["illustrative"]], terms))

# %% [markdown]
# ### Illustrated on seven Senate roll calls
#
# The paper's four case studies concern senators, of whose votes we have only seven, from the first
# weeks of the term. That is too few to confirm or refute anything, so these rows get no verdict.

# %% tags=["remove-input"]
HTML(scorecard_html(italy[italy["illustrative"]], terms))

# %% [markdown]
# ## The rule
#
# A claim has one or more parts, and each part matches, is near, or misses.
#
# | A part that is | matches within | is near within |
# |---|---|---|
# | a share, probability or correlation | 0.01 | 0.05 |
# | a count or other amount | 5%, or one count | 20% |
# | a log-likelihood per vote | 0.005 | 0.015 |
# | a statement | it holds | never |
#
# | Verdict | Means |
# |---|---|
# | reproduced | every part matches |
# | close | no part misses, and some are only near |
# | partly reproduced | up to a third of the parts miss |
# | not reproduced | more than a third miss |
# | carries over | on the other chamber, no part misses |
# | does not carry over | on the other chamber, some part misses |
# | not testable | we lack the data, or the published figure |
#
# "Stands out" and "among the most" mean the top 5%. "Not reproduced" does not mean that the authors
# were wrong: we lack some of their inputs, and each such row gives the likely reason.
#
# ### The rule was revised after we had seen results
#
# The margins in the first table were fixed before any test was run, and no setting was tuned toward
# a published number. The rest was not blind. We had seen trial values before dividing some claims
# into parts, and after seeing all the verdicts we made these changes.
#
# - **In the papers' favour.** Congress claims were first judged with variances that we fitted and
#   the paper fixes, and plain LDA on our summaries of the bills; both now follow the paper. Claims
#   tried on the Camera had counted as reproduced or not, and so had top phrases from another text.
#   Djou's shifts had faced a harder test than Paul's. Paul's standing on international affairs had
#   been judged on our topics, and is now judged on the authors'. The size of the sample is judged by
#   its total, and no longer by two fragments of a damaged table as well.
# - **Against them.** "Close" had allowed a third of the parts to miss; that is now "partly
#   reproduced". Paul's accuracy is a claim of its own, judged by how much it rises. Rows that a House
#   with no issue voting passes are flagged.
# - **Neither.** We scale *p* in the same way in every row, give illustrations no verdict, and score
#   three statements that we had passed over. We rewrote the parts of seven Italian claims to
#   follow the paper's words more closely, knowing how they had come out with *p* unscaled.
