"""Exact MCMC for the default model: the reference for our means and standard deviations.

`python tests/nuts.py` rewrites tests/ideal/nuts.csv, in about a quarter of an hour. It needs
NumPyro, from the `benchmark` extra, and the sources.
Name some bodies to renew only those.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.polynomial.hermite_e import hermegauss

import yeanay as yn
from yeanay.ideal.priors import best_normal
from yeanay.ideal.small import HYPER_MEAN, HYPER_SD, MOST_VOTERS

STORED = Path(__file__).parent / "ideal/nuts.csv"
CHAINS, WARMUP, DRAWS = 2, 500, 1500


def court():
    """The nine justices who sat together from 1994 to 2004."""
    rc = yn.datasets.supreme_court()
    rc = rc.select(rollcalls=rc.rollcalls["term"].between(1994, 2004))
    return rc.select(members=rc.votes.any(axis=1))


def camera():
    """Every eighth deputy, on every twentieth roll call."""
    rc = yn.datasets.camera_17()
    return rc.select(members=rc.members.index[::8], rollcalls=rc.rollcalls.index[::20])


BODIES = {"senate": yn.datasets.senate_109, "court": court, "camera": camera}


def compared(body):
    """For each member: the gap between our mean and NUTS's in its sds, and our sds over its."""
    fit = yn.fit_ideal_points(BODIES[body]())
    nuts = pd.read_csv(STORED, dtype={"member": str}).query("body == @body").set_index("member")
    nuts = nuts[["mean", "sd"]] / nuts["mean"].std(ddof=0)  # our unit is the spread of the means
    ours = fit.members.assign(alone=fit.variational_sd).rename(index=str).loc[nuts.index]
    columns = {
        "gap": ours["ideal_point"] - nuts["mean"],
        "ratio": ours["sd"],
        "ratio without linear response": ours["alone"],
    }
    return pd.DataFrame(columns).div(nuts["sd"], axis=0)


def sample(rc):
    """Each member's mean and sd over standardised draws, given the divided roll calls.

    A parliament's prior of (a, b) is the one that our fit learned. A court's is sampled too, and
    its likelihood is conditional on each case being divided.
    """
    import jax
    import jax.numpy as jnp
    import numpyro
    import numpyro.distributions as dist
    from numpyro.diagnostics import effective_sample_size, split_gelman_rubin

    fit = yn.fit_ideal_points(rc)
    design, q = fit._model.design, fit._q
    placed = design.divided_votes > 0
    votes = rc.votes.loc[design.members[placed], design.rollcalls].to_numpy(np.float32)
    weights, (centre, spread, _) = design.vote_shares[placed], best_normal(q["rollcalls"])
    benches, sittings = np.unique(np.abs(votes.T), axis=0, return_counts=True)
    line, masses = hermegauss(60)
    nodes = np.array(np.meshgrid(line, line)).reshape(2, -1)
    masses = np.outer(masses, masses).ravel() / masses.sum() ** 2
    small = len(votes) <= MOST_VOTERS

    def model():
        x = numpyro.sample("x", dist.Normal().expand([len(votes)]))
        if small:
            hyper = numpyro.sample("hyper", dist.Normal(HYPER_MEAN, HYPER_SD))
            mean = hyper[:2]
            root = jnp.array([[jnp.exp(hyper[2]), 0], [hyper[3], jnp.exp(hyper[4])]])
            a, b = mean[:, None] + root @ nodes
            sides = jax.nn.log_sigmoid(np.array([1, -1])[:, None, None] * (x[:, None] * a + b))
            unanimous = (jnp.exp(benches @ sides) @ masses).sum(axis=0)
            numpyro.factor("divided", -sittings @ jnp.log1p(-unanimous))
        else:
            x = x - weights @ x
            x, mean, root = x / jnp.sqrt(weights @ x**2), centre, np.linalg.cholesky(spread)
        ab = numpyro.sample("ab", dist.Normal().expand([2, votes.shape[1]]))
        a, b = mean[:, None] + root @ ab
        numpyro.factor("votes", (jax.nn.log_sigmoid((x[:, None] * a + b) * votes) * votes**2).sum())

    # Each chain starts from its own scatter around our fit, so all take the same sign.
    root, rng = np.linalg.cholesky(spread), np.random.default_rng(0)
    means = {
        "x": q["members"].mean[0, placed],
        "ab": np.linalg.solve(root, q["rollcalls"].mean - centre[:, None]),
    }
    if small:
        means["hyper"] = np.r_[centre, np.log(root[0, 0]), root[1, 0], np.log(root[1, 1])]
    starts = {k: m + rng.normal(0, 0.1, (CHAINS, *m.shape)) for k, m in means.items()}
    sampler = numpyro.infer.MCMC(
        numpyro.infer.NUTS(model),
        num_warmup=WARMUP,
        num_samples=DRAWS,
        num_chains=CHAINS,
        chain_method="sequential",
        progress_bar=False,
    )
    start = time.perf_counter()
    sampler.run(jax.random.key(0), init_params=starts, extra_fields=("diverging",))
    x = np.asarray(sampler.get_samples(group_by_chain=True)["x"], float)
    x = (x - x.mean(axis=2, keepdims=True)) / x.std(axis=2, keepdims=True)
    divergences = int(sampler.get_extra_fields()["diverging"].sum())
    r_hat, effective = split_gelman_rubin(x).max(), effective_sample_size(x).min()
    report = f"{divergences} divergences, R-hat {r_hat:.3f}, {effective:.0f} effective draws"
    print(f"{rc.name}: {report}, {time.perf_counter() - start:.0f} s")
    if divergences or r_hat > 1.01 or effective < 400:
        raise RuntimeError(f"NUTS is no reference with {report}.")
    columns = {"member": design.members[placed], "mean": x.mean((0, 1)), "sd": x.std((0, 1))}
    return pd.DataFrame(columns).round(4)


if __name__ == "__main__":
    for body in sys.argv[1:] or BODIES:
        table = sample(BODIES[body]()).assign(body=body)
        if STORED.exists():
            table = pd.concat([pd.read_csv(STORED).query("body != @body"), table])
        table.to_csv(STORED, index=False)
