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
# Which of the two papers' claims hold? The chapters test {glue:text}`total` of them. Each test is
# one cell of code, and this page gathers those cells' results: nothing in the tables is typed here.

# %% tags=["parameters", "remove-cell"]
offline = False  # the findings come with the package, so this changes nothing

# %% tags=["remove-input"]
import pandas as pd
from IPython.display import HTML

from yeanay.book import findings, glue, scorecard_html

claims = findings()
judged = claims[~claims["illustrative"]]
counts = pd.crosstab(judged["paper"], judged["verdict"], margins=True, dropna=False)
counts.rename_axis(index=None, columns=None)

# %% tags=["remove-cell"]
glue(total=len(claims), illustrative=claims["illustrative"].sum())

# %% [markdown]
# The counts leave out {glue:text}`illustrative` rows marked *illustrative*, which rest on seven
# Italian roll calls: too few to confirm or refute anything.
#
# ## The rule
#
# The rule was fixed before the tests were run, and no setting was tuned toward a published
# number. It was not wholly blind: we had seen some values, from trial runs, before we divided a
# claim into parts. A claim has one or more parts, and each part matches, is near, or misses.
#
# | A part that is | matches within | is near within |
# |---|---|---|
# | a share, probability or correlation | 0.01 | 0.05 |
# | a count or other amount | 5%, or one count | 20% |
# | a log-likelihood per vote | 0.005 | 0.015 |
# | a statement | it holds | never |
#
# A claim is **reproduced** if every part matches, and **close** if at least two thirds of its parts
# match or are near. Otherwise it is **not reproduced**, or **not testable** where we lack the data.
# "Stands out" and "among the most" mean the top 5%.
#
# "Not reproduced" does not mean that the authors were wrong. We lack some of their inputs, and each
# such row gives the likely reason. The published claims are judged with the papers' own models;
# our improvements have no say here.
#
# ## Gerrish and Blei: the issue-adjusted ideal point model
#
# The votes are the ones that {cite:t}`gerrish2012issue` used, but we had to infer which roll call
# they took from each bill, and we have summaries of the bills where they had full texts. Our copy
# of the paper stops in §4.3 and has lost some numbers. A figure marked † is second-hand, from a
# summary of the paper on a public wiki.

# %% tags=["remove-input"]
HTML(scorecard_html(claims.query("paper == 'Gerrish and Blei'")))

# %% [markdown]
# ## Longo and others: Political DNA
#
# The 155 key votes of the Italian Senate that {cite:t}`longo2019dna` used are not available. Rows
# marked Camera test the same claim on the other chamber of the same parliament, so they ask whether
# a finding carries over, and not whether it was right for the Senate.

# %% tags=["remove-input"]
HTML(scorecard_html(claims.query("paper == 'Longo et al.'")))
