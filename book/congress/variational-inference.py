# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Variational inference
#
# Charles Djou won a special election in Hawaii in May 2010 and lost the seat that November. He cast
# {glue:text}`n_cast` votes in our sample. Where does he stand, and how sure can we be?
#
# Bayes' rule gives the answer as a posterior distribution. But Djou's position depends on the roll
# calls' curves, which depend on everyone else's positions, and in the issue-adjusted model that
# makes {glue:text}`n_unknowns` unknowns to integrate over. {cite:t}`gerrish2012issue` replace the
# integral with an optimisation, and solve that by sampling. We build their method on Djou alone,
# where the right answer can be computed, and then race it against the library's own.
#
# ```{admonition} In this chapter
# **You will learn** what the evidence lower bound is; how to derive the paper's Equation 8, a
# gradient that needs no derivative of the model; what each of three tricks does to its noise; and
# how the library avoids sampling altogether. Later chapters do not depend on this one.
#
# **You need** the models of {doc}`ideal-points` and {doc}`issue-adjusted`, Bayes' rule, and
# Newton's method.
# ```

# %% tags=["parameters"]
offline = False  # True runs on a simulated legislature
member = "Djou"  # offline, try "Member 3"
repeats = 200

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import optimize, stats
from scipy.special import expit, log_expit, softmax

import yeanay as yn
from yeanay import datasets
from yeanay.book import glue, use_book_style

use_book_style()
rng = np.random.default_rng(0)

if offline:
    simulated = datasets.simulate_votes(30, 60, n_issues=2)
    rc, theta = simulated.rc, simulated.issues
else:
    rc = datasets.paper_sample(111, "house")
    theta = datasets.authors_issues(rc)

# %% [markdown]
# ## A posterior that we can see
#
# For a toy problem, pretend that every polarity $a_d$ and popularity $b_d$ is known, by borrowing
# them from a fit. One unknown is left, Djou's ideal point $x$. With votes coded $v_d = \pm 1$ and a
# standard normal prior, the log of the joint probability is
#
# $$
# \log p(x, v) = \sum_d \log \sigma\big(v_d (x a_d + b_d)\big) - \frac{x^2}{2} + \text{constant}.
# $$

# %%
fit = yn.fit_ideal_points(rc, prior="paper")
curves = fit.rollcalls[["polarity", "popularity"]]
who = rc.member_id(member)


def log_joint(x, who=who):
    votes = rc.votes.loc[who].loc[lambda vote: vote != 0]
    a, b = curves.loc[votes.index].to_numpy().T
    log_odds = np.multiply.outer(x, a) + b
    return log_expit(votes.to_numpy() * log_odds).sum(axis=-1) - x**2 / 2


# %% [markdown]
# The posterior $p(x \mid v)$ is the joint divided by its integral $p(v)$, the **evidence**. In one
# dimension a grid does that integral.

# %%
grid = np.linspace(-6, 6, 1201)
posterior = softmax(log_joint(grid))
exact_mean = posterior @ grid
exact_sd = np.sqrt(posterior @ (grid - exact_mean) ** 2)
print(f"mean {exact_mean:.3f}, sd {exact_sd:.3f}")

# %% tags=["remove-cell"]
n_members, n_rollcalls = rc.shape
glue(",d", n_cast=np.count_nonzero(rc.votes.loc[who]), n_votes=rc.n_votes)
glue(",d", n_unknowns=n_members * (1 + theta.shape[1]) + 2 * n_rollcalls)

# %% [markdown]
# A grid in ten dimensions would already be out of reach, so we need another way.
#
# ## From an integral to an optimisation
#
# **Variational inference** picks a family of simple distributions $q$, and looks for the one
# closest to the posterior. Closeness is measured by the Kullback-Leibler divergence,
# $\mathrm{KL} = E_q[\log q(x) - \log p(x \mid v)]$, which is zero if the two are equal and positive
# otherwise. We cannot compute it, since it holds the posterior. But substituting
# $p(x \mid v) = p(x, v) / p(v)$ and rearranging gives
#
# $$
# \log p(v) - \mathrm{KL} = E_q\big[\log p(x, v) - \log q(x)\big] \equiv \mathcal L.
# $$
#
# The right side needs only the joint. It is the **evidence lower bound**, or ELBO (the paper's
# Equation 5). The evidence does not depend on $q$, so whatever raises the ELBO lowers the
# divergence by as much. Its first term draws $q$ toward values that explain the votes, and its
# second, the *entropy*, rewards $q$ for staying wide.
#
# The paper's family is *mean-field*: an independent normal distribution for each unknown. In the
# authors' released settings the variances are fixed, at $s^2 = e^{-5}$ for an ideal point, and only
# the means $\mu$ move. What remains is to climb $\mathcal L(\mu)$. The obstacle is that the
# expectation of $\log \sigma$ under a normal distribution has no closed form.
#
# ## A gradient from samples
#
# Write $f(x) = \log p(x, v) - \log q(x)$, so that $\mathcal L = \int q f \, dx$. Both $q$ and $f$
# depend on $\mu$. Differentiate under the integral with the product rule (Equation 6):
#
# $$
# \nabla \mathcal L = \int (\nabla q)\, f \, dx - \int q\, \nabla \log q \, dx.
# $$
#
# The derivative $\nabla \log q$ is called the **score**. By the chain rule
# $\nabla q = q\, \nabla \log q$, which turns both integrals into expectations (Equation 7):
#
# $$
# \nabla \mathcal L = E_q\big[\nabla \log q(x)\, (f(x) - 1)\big].
# $$
#
# The score has mean zero, because $E_q[\nabla \log q] = \nabla \int q \, dx = \nabla 1 = 0$. So the
# 1 can be replaced by any constant $C$. Last, replace the expectation by an average over $M$ draws
# from $q$. This is Equation 8:
#
# $$
# \nabla \mathcal L \approx \frac{1}{M} \sum_{m=1}^M \nabla \log q(x_m)\,
# \big(\log p(x_m, v) - \log q(x_m) - C\big).
# $$
#
# The model enters only through the *value* of $\log p$. We can change the model without deriving
# anything anew, and that is the method's appeal. For a normal $q$, a draw is
# $x = \mu + s \varepsilon$ with $\varepsilon$ standard normal, the score is $\varepsilon / s$, and
# $-\log q$ is $\varepsilon^2 / 2$ plus a constant.

# %%
sd = np.exp(-5 / 2)


def equation_8(mean, noise):
    f = log_joint(mean + sd * noise) + noise**2 / 2
    return np.mean(noise / sd * f, axis=-1)


# %% [markdown]
# Let us try it five times, half a unit to the right of the posterior mean, with the 21 draws that
# the authors start from. For the truth we use *Gauss-Hermite quadrature*, a weighted sum over fixed
# points that is very accurate for a normal expectation in one dimension.

# %%
nodes, weights = np.polynomial.hermite_e.hermegauss(40)
weights /= weights.sum()

start = exact_mean + 0.5
truth = weights @ (nodes / sd * log_joint(start + sd * nodes))
tries = equation_8(start, rng.normal(size=(5, 21)))
print(f"true slope {truth:.0f}; estimates {tries.round().astype(int).tolist()}")

# %% [markdown]
# The estimator is right on average and useless in practice: it cannot even be trusted for the sign.
#
# ## Three ways to quieten it
#
# **A control constant.** Here $f$ is a large negative number that varies a little with $x$. The
# variation carries the slope. The large part, multiplied by scores that happen not to sum to zero,
# is pure noise. Setting $C$ to the sample's mean of $f$ removes it, at the price of shrinking the
# estimate by a factor $1 - 1/M$.
#
# **Quasi-Monte Carlo.** Random draws clump. Take instead the normal quantiles at
# $(m - \frac12)/M$, which cover the distribution evenly, and shuffle them separately for each
# unknown.
#
# **Local terms.** With many unknowns, $f$ holds every member's votes. Other members' terms do not
# depend on Djou's $x$, so they add nothing to his gradient on average, and a great deal to its
# noise. Leave them out.
#
# To see all three at work the toy needs more unknowns, so we add nineteen other members, and
# tabulate each one's log joint on the grid to save time.

# %%
others = fit.ideal_points.drop(who).sample(19, random_state=0)
means = np.array([start, *others])
tables = [log_joint(grid, each) for each in [who, *others.index]]


def quantiles(draws):
    return stats.norm.ppf((np.arange(draws) + 0.5) / draws)


def slopes(draws, control=False, quasi=False, local=False):
    """Many estimates of the slope in the first member's mean."""
    noise = rng.normal(size=(len(means), repeats, draws))
    if quasi:
        noise = quantiles(draws)[noise.argsort()]  # a shuffle of each row
    f = sum(
        np.interp(means[u] + sd * noise[u], grid, tables[u]) + noise[u] ** 2 / 2
        for u in range(1 if local else len(means))
    )
    constant = f.mean(axis=1, keepdims=True) if control else 0
    return np.mean(noise[0] / sd * (f - constant), axis=1)


# %%
tricks = {
    "Equation 8 with C = 0": (False, False, False),
    "+ control constant": (True, False, False),
    "+ quasi-Monte Carlo": (True, True, False),
    "+ local terms": (True, True, True),
}
error = pd.DataFrame(index=[21, 42, 84, 168, 336, 672])
for name, used in tricks.items():
    misses = [slopes(draws, *used) - truth for draws in error.index]
    error[name] = np.sqrt(np.mean(np.square(misses), axis=1))

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The root-mean-square error of the estimated slope in the twenty-member toy, as each trick is added to those above it. Both scales are logarithmic. Above the dashed line, the error is larger than the slope itself.", "name": "fig-variational-inference-noise"}, "image": {"alt": "Four falling lines of error against the number of draws. The plain estimator is far above the dashed line even at 672 draws. The control constant brings it far down, and quasi-Monte Carlo and local terms lower it further."}}
fig, ax = plt.subplots()
for name, line in error.items():
    (drawn,) = ax.loglog(line, marker="o", ms=4)
    ax.text(740, line.iloc[-1], name, color=drawn.get_color(), va="center")
ax.axhline(abs(truth), color="grey", ls="--", lw=0.8)
ax.set_xticks(error.index, error.index)
ax.yaxis.set_major_formatter("{x:g}")
ax.minorticks_off()
ax.set(xlabel="Draws, M", ylabel="Error in the slope")
plt.show()

# %% tags=["remove-cell"]
first = error.iloc[0].to_numpy()
glue(
    ",.0f", plain_error=round(first[0], -1), true_slope=abs(truth), control_gain=first[0] / first[1]
)
glue(".1f", control_error=first[1], quasi_error=first[2], local_error=first[3])
glue(".2f", quantile_variance=np.mean(quantiles(21) ** 2))

# %% [markdown]
# {numref}`fig-variational-inference-noise` shows what each trick buys.
# With 21 draws, and a true slope of size {glue:text}`true_slope`, the plain estimator is off by
# about {glue:text}`plain_error`. The control constant does most of the work, and cuts that by a
# factor of {glue:text}`control_gain`, to {glue:text}`control_error`. Error falls as $1/\sqrt M$, so
# buying the same gain with draws would take the square of that factor. Quantiles bring it to
# {glue:text}`quasi_error`, and local terms to {glue:text}`local_error`.
#
# What is then left is not noise but bias. The 21 quantiles miss the far tails and have variance
# {glue:text}`quantile_variance`, so the slope comes out too small by about that factor, which
# hardly moves the place where it is zero. The real model is noisier than the toy, since a member's
# own terms also hold the sampled $a$ and $b$. So the authors double $M$ each time the ELBO levels
# off, up to 672.
#
# ## How far to step
#
# A slope gives a direction but no distance. Plain gradient ascent multiplies it by a step size, and
# no one size suits both a member with 20 votes and one with 800. Newton's method divides the slope
# by the curvature instead. Differentiating once more shows that the same draws estimate that too,
# with $(\varepsilon^2 - 1)/s^2$ in place of the score. The authors cap each step of an ideal point
# at 0.1, in case the estimate is poor. {numref}`fig-variational-inference-steps` compares the two
# rules.


# %%
def slope_and_curvature(mean):
    noise = quantiles(21)
    f = log_joint(mean + sd * noise)  # the entropy does not depend on the mean
    f -= f.mean()
    return np.mean(noise / sd * f), np.mean((noise**2 - 1) / sd**2 * f)


def climb(rule, steps=15):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] + rule(*slope_and_curvature(path[-1])))
    return path


paths = {
    "step size 0.001": climb(lambda slope, _: 0.001 * slope),
    "step size 0.035": climb(lambda slope, _: 0.035 * slope),
    "capped Newton": climb(lambda slope, c: np.clip(-slope / c, -0.1, 0.1)),
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "Three climbs toward Djou's posterior mean (dashed). A small step size crawls, a large one overshoots, and Newton's method arrives with no step size to choose.", "name": "fig-variational-inference-steps"}, "image": {"alt": "The variational mean against the step number. One line sinks slowly toward the dashed target, one zigzags across it, and the Newton line reaches it in about five steps and stays there."}}
ax = pd.DataFrame(paths).plot(marker="o", ms=3, figsize=(7.2, 3.2), legend=False)
ax.axhline(exact_mean, color="grey", ls="--", lw=0.8)
ax.figure.legend(loc="outside upper center", ncols=3)
ax.set(xlabel="Step", ylabel="Mean of q")
plt.show()

# %% [markdown]
# That is the paper's optimiser, and `optimiser="paper"` runs it on all the unknowns at once. Our
# version doubles $M$ when two rounds raise the ELBO by under 0.1%, and stops when that happens at
# 672. That threshold is our choice. We add two safeguards: it averages the curvature over recent steps, and since every unknown
# moves at the same time, each goes only part of its way.
#
# ## Doing without samples
#
# Sampling treats the model as a black box, and pays with thousands of passes over the votes. The
# library's default looks inside the box. A vote depends on the unknowns only through its log-odds
# $xa + b$. If $q$ makes $x$ independent of $(a, b)$, the log-odds have an exact mean and variance:
#
# $$
# m = \bar x \bar a + \bar b, \qquad
# w = s_x^2 (\bar a^2 + s_a^2) + \bar x^2 s_a^2 + 2 \bar x s_{ab} + s_b^2,
# $$
#
# where bars are means, and $s_{ab}$ is the covariance of $a$ and $b$. Adjustments add terms of the
# same kind. Treat the log-odds as normal, and each vote needs one integral in one dimension: the
# expectation of its loss $\ell(t) = -\log \sigma(t)$, where $t$ is the log-odds of the vote cast.
# (For a nay, change the sign of $m$.)
#
# ### A closed form for the loss
#
# Three-point Gauss-Hermite quadrature puts weight $\frac23$ on the mean and $\frac16$ on each of
# $m \pm h$, with $h = \sqrt{3w}$. For this loss the three logarithms combine. With
# $p = \sigma(-m)$, the chance of the other vote,
#
# $$
# E[\ell] \approx \ell(m) + \tfrac16 \log\big(1 + 2p(1 - p)(\cosh h - 1)\big).
# $$
#
# Most votes in Congress are near-certain. For those, $\ell(t) \approx e^{-t}$, whose expectation is
# exactly $e^{-m} e^{w/2}$. We choose $h$ to get that case right, which means
# $\cosh h - 1 = 3(e^{w/2} - 1)$ and agrees with $\sqrt{3w}$ when $w$ is small.
#
# At a very large $w$, the factor $e^{w/2}$ would make a sure vote look doubtful, so we use the
# gentler and cheaper $(1 + w/64)^{32}$ in its place. The result is a closed form:
#
# $$
# E[\ell] \approx \ell(m) + \tfrac16 \log\big(1 + 6p(1 - p)((1 + w/64)^{32} - 1)\big).
# $$


# %%
def expected_loss(mean, variance):
    p = expit(-mean)
    doubt = np.log1p(6 * p * (1 - p) * ((1 + variance / 64) ** 32 - 1)) / 6
    return doubt - log_expit(mean)


# %% tags=["hide-input"] mystnb={"figure": {"caption": "Two approximations to a vote's expected loss, each divided by the value from 40-point quadrature, for three variances of the log-odds. Ignoring the variance (left) understates the loss. The closed form (right) is nearly exact up to a variance of 1. At a variance of 4 it overstates the loss of a likely vote, and slightly understates that of a near-certain one.", "name": "fig-variational-inference-loss"}, "image": {"alt": "Two panels of ratios against the mean log-odds. On the left, curves fall well below one as the mean and variance grow. On the right, two curves stay at one. The third, for variance 4, rises to a hump of about 1.16 near a mean of 4, then settles at about 0.95."}}
log_odds, worst = np.linspace(-6, 10, 200), {}
fig, panels = plt.subplots(1, 2, figsize=(7.2, 3), sharey=True)
for variance in (0.25, 1, 4):
    exact = -log_expit(log_odds[:, None] + np.sqrt(variance) * nodes) @ weights
    ratio = expected_loss(log_odds, variance) / exact
    worst[variance] = np.abs(ratio - 1).max()
    panels[0].plot(log_odds, -log_expit(log_odds) / exact, label=f"w = {variance}")
    panels[1].plot(log_odds, ratio)
panels[0].set(title="The loss at the mean", ylabel="Approximate ÷ exact")
panels[1].set(title="The closed form")
panels[0].legend()
fig.supxlabel("Mean log-odds of the vote cast, m", fontsize=10)
plt.show()

# %% tags=["remove-cell"]
glue(".1%", worst_at_1=worst[1], worst_at_4=worst[4])

# %% [markdown]
# The closed form is within {glue:text}`worst_at_1` of the truth at variance 1, and
# {glue:text}`worst_at_4` at variance 4.
#
# ### Climbing it
#
# The ELBO is now an ordinary smooth function, though an approximate one and so no
# longer strictly a bound. Any optimiser can climb it, and can fit the variances along with the
# means. In the toy, $a$ and $b$ are known, so $w = s^2 a^2$, and the entropy is $\log s$.

# %%
votes = rc.votes.loc[who].loc[lambda vote: vote != 0]
a, b = curves.loc[votes.index].to_numpy().T


def elbo(mean, sd):
    losses = expected_loss(votes.to_numpy() * (mean * a + b), (sd * a) ** 2)
    return -losses.sum() - (mean**2 + sd**2) / 2 + np.log(sd)


limits = [(-6, 6), (0.01, 1)]
best = optimize.minimize(lambda q: -elbo(*q), [start, sd], bounds=limits)
answers = {
    "exact posterior": (exact_mean, exact_sd),
    "sampling, fixed variance": (paths["capped Newton"][-1], sd),
    "closed form": best.x,
}
pd.DataFrame(answers, ["mean", "sd"]).T.round(3)

# %% [markdown]
# Both methods find Djou. Only the second also says how sure to be, since the first was told its
# standard deviation in advance.
#
# The library does the same for all the unknowns together. By default it fits the variances; under
# `prior="paper"` it holds them where the paper does, so as to climb the paper's own objective. A roll call's fitted $(a, b)$ gets a joint
# normal, since the two are strongly correlated. Every member and roll call proposes its own Newton
# step, and L-BFGS, a method that learns from the last few steps how the unknowns move together,
# corrects the proposal. A step is shortened until it raises the ELBO, so the climb never goes down.
# It stops when the next step would be a small fraction of a posterior standard deviation.
#
# ## The race
#
# Now the real problem: the issue-adjusted model with the paper's objective, on
# {glue:text}`n_votes` votes, by both optimisers from the same starting point. The stochastic one
# takes about half a minute, and the deterministic one about a second.

# %%
fits = {
    "stochastic": yn.fit_ideal_points(rc, theta, prior="paper", optimiser="paper"),
    "deterministic": yn.fit_ideal_points(rc, theta, prior="paper"),
}

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The two optimisers' estimates for the 111th House. On the grey line they would be equal. They agree on the order of the members, but the stochastic optimiser spreads them more, puts them all further right, and gives smaller adjustments.", "name": "fig-variational-inference-race"}, "image": {"alt": "Two scatter plots of the stochastic optimiser against the deterministic one. Ideal points lie on a thin line, steeper than the line of equality. Adjustments form a wider and flatter cloud."}}
points = pd.DataFrame({name: each.ideal_points for name, each in fits.items()})
shifts = pd.DataFrame({name: each.centred_adjustments.stack() for name, each in fits.items()})
fig, panels = plt.subplots(1, 2, figsize=(7.2, 3.6))
for ax, both in zip(panels, [points, shifts], strict=True):
    ax.axline((0, 0), slope=1, color="grey", lw=0.6)
    ax.scatter(both["deterministic"], both["stochastic"], 5, "black", alpha=0.4, lw=0)
    limits = both.min(axis=None) - 0.3, both.max(axis=None) + 0.3
    ax.set(xlabel="Deterministic optimiser", xlim=limits, ylim=limits)
panels[0].set(title="Ideal points", ylabel="Stochastic optimiser")
panels[1].set(title="Centred adjustments")
plt.show()

# %% [markdown]
# The ideal points correlate at {glue:text}`points_r`, which is a good check on both methods. The
# adjustments correlate at only {glue:text}`shifts_r` ({numref}`fig-variational-inference-race`), and
# so a few verdicts in this book depend on the optimiser. Why do two climbs of one hill end apart?
#
# Either they found different peaks, or one stopped on the way up. {numref}`fig-variational-inference-climb`
# shows the stochastic optimiser's own record of its climb.

# %% tags=["hide-input"] mystnb={"figure": {"caption": "The stochastic optimiser's estimate of the ELBO, from its tenth round on. It is still rising when the optimiser stops. The dips are rounds in which a poor estimate of the curvature sent some unknowns too far.", "name": "fig-variational-inference-climb"}, "image": {"alt": "A curve that climbs steeply, then more slowly with a few small dips, and is still sloping upward at its end."}}
ax = fits["stochastic"].elbo.iloc[10:].plot(figsize=(7.2, 3))
ax.set(xlabel="Round", ylabel="ELBO, less a constant")
plt.show()

# %% tags=["remove-cell"]
glue(".3f", points_r=points.corr().iloc[0, 1])
glue(".2f", shifts_r=shifts.corr().iloc[0, 1])
glue(rounds=len(fits["stochastic"].elbo))
glue(".1f", **{f"largest_{k}": fit.adjustments.abs().max(axis=None) for k, fit in fits.items()})
freed = yn.fit_ideal_points(rc, theta, prior="paper", variances="fitted")
glue(".1f", largest_freed=freed.adjustments.abs().max(axis=None))
glue(".2f", fixed_sd=sd)

# %% [markdown]
# It had not reached a top: its rises had only become small. Start the deterministic optimiser from
# where it stopped, as the package's tests do, and that arrives at the very peak that it finds from
# the usual start. So there is one hill, and the stochastic optimiser is short of its top.
#
# It is slow along ridges, where many unknowns must move
# together, since it steps in each as if the rest stood still. And the authors cap an adjustment's
# step at 0.03, so in its {glue:text}`rounds` rounds none could travel as far as 3. Its largest is
# {glue:text}`largest_stochastic`, where the top has {glue:text}`largest_deterministic`. Stopping early
# acts like a stronger prior. We do not know how far the authors' own runs went, so their figures
# could lie anywhere between these two answers, or short of both.
#
# The fixed variances matter as well. A narrow $q$, with a standard deviation of
# {glue:text}`fixed_sd`, feels the full force of the Laplace prior's sharp peak, and stays at zero
# unless the votes pull hard. A wide one averages over the peak and moves more freely: with
# `variances="fitted"` the largest adjustment is {glue:text}`largest_freed`. The size of an adjustment,
# then, depends on the inference as well as the model, and that is why we judge the paper under its
# own objective.
#
# None of this makes sampling a bad idea. It took a few lines, where the closed form took a page of
# algebra that holds for this likelihood alone.
#
# ## What variational inference cannot tell you
#
# - **How far it is from the posterior.** The gap is the evidence minus the ELBO, and we do not know
#   the evidence. The toy's agreement is for one unknown with a nearly normal posterior.
# - **How unknowns vary together.** A $q$ made of independent parts treats each as if the others
#   were nearly known, and so is too narrow. The library's intervals are widened by *linear
#   response*, which lets the other estimates follow the one in question, and
#   {doc}`../beyond/uncertainty` tests them. Those from `optimiser="paper"` only echo its fixed
#   variance.
# - **Whether there is a higher peak.** Both optimisers climb from where they start. There is always
#   at least one other peak, the mirror image with left and right exchanged.
#
# ## Key ideas
#
# - Variational inference finds the simple distribution nearest the posterior, by maximising the
#   ELBO.
# - The score turns the ELBO's gradient into an expectation, which samples can estimate for any
#   model.
# - That estimate is unusable until its variance is reduced, above all by a control constant.
# - When each observation depends on one number, here the log-odds, quadrature can replace sampling.
#
# Fast fits make it cheap to refit many times, which {doc}`cross-validation` needs.
#
# ## Exercises

# %% [markdown]
# ```{exercise}
# :label: ex-variational-inference-1
# Suppose that $f$ is a straight line near the mean, $f = k + g s \varepsilon$, with level $k$ and
# slope $g$. Show that one draw of $(\varepsilon / s)(f - C)$ has mean $g$, and find its variance.
# Which $C$ is best? You will need $E[\varepsilon^4] = 3$.
# ```

# %% [markdown]
# ```{solution-start} ex-variational-inference-1
# :class: dropdown
# ```
# The draw is $(k - C)\,\varepsilon / s + g \varepsilon^2$. Its two terms are uncorrelated, so its
# mean is $g$ and its variance is $(k - C)^2 / s^2 + 2g^2$. The best $C$ is $k$, the mean of $f$.
# With $k = -50$, $g = 3$, $s = 0.1$ and $C = 0$ the standard deviation is 500; with $C = k$ it is
# 4.2. The narrower $q$ is, the more the constant matters.

# %%
noise = quantiles(100_000)
for constant in (0, -50):
    draws = noise / 0.1 * (-50 + 3 * 0.1 * noise - constant)
    print(f"C = {constant}: mean {draws.mean():.1f}, sd {draws.std():.1f}")

# %% [markdown]
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-variational-inference-2
# We added the tricks in one order. Use `slopes` to try all eight combinations at $M = 21$. Why does
# the control constant make no difference once the draws are quantiles?
# ```

# %% [markdown]
# ```{solution-start} ex-variational-inference-2
# :class: dropdown
# ```

# %%
names = ["control", "quasi", "local"]
switches = pd.MultiIndex.from_product([[False, True]] * 3, names=names)
misses = [slopes(21, *used) - truth for used in switches]
rmse = pd.Series(np.sqrt(np.mean(np.square(misses), axis=1)), switches)
(rmse / abs(truth)).unstack("control").round(1)  # as multiples of the true slope

# %% [markdown]
# The constant enters as $C$ times the sum of the scores, and symmetric quantiles sum to exactly
# zero. The two tricks remove the same noise, so whichever comes first gets the credit. Any gap
# between the columns in the last two rows comes from different shuffles.
#
# ```{solution-end}
# ```

# %% [markdown]
# ```{exercise}
# :label: ex-variational-inference-3
# If we are willing to differentiate the model, there is another estimator: the slope of
# $E[\log p(\mu + s\varepsilon, v)]$ is the average of the derivative of $\log p$ at the draws. This
# is the *reparameterisation* gradient. Code it for the toy, and compare its error with 21 random
# draws to that of Equation 8 with a control constant and local terms.
# ```

# %% [markdown]
# ```{solution-start} ex-variational-inference-3
# :class: dropdown
# ```
# The derivative of $\log \sigma(v(xa + b))$ is $v a\, \sigma(-v(xa + b))$, and the prior adds $-x$.

# %%
x = start + sd * rng.normal(size=(repeats, 21))
v = votes.to_numpy()
derivative = expit(-v * (np.multiply.outer(x, a) + b)) @ (v * a) - x
estimates = {
    "Equation 8": slopes(21, control=True, local=True),
    "reparameterised": derivative.mean(axis=1),
}
((pd.DataFrame(estimates) - truth) ** 2).mean().pow(0.5).round(1).to_dict()

# %% [markdown]
# The derivative is the better guide, with no tricks at all. Each draw now reports the slope
# directly, where Equation 8 has to infer it from differences between draws.
#
# ```{solution-end}
# ```
