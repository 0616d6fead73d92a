"""Our intervals beside exact MCMC for the same model, on the embedded 109th Senate."""

import time

import numpy as np
import pandas as pd

import yeanay as yn
from yeanay.ideal.priors import best_normal


def against_nuts(chains=2, warmup=400, draws=1500):
    """NUTS samples x, a and b under the prior that our fit learned. Each draw is standardised."""
    import jax
    import numpyro
    import numpyro.distributions as dist
    from numpyro.diagnostics import effective_sample_size, split_gelman_rubin

    rc = yn.datasets.senate_109()
    start = time.perf_counter()
    fit = yn.fit_ideal_points(rc)
    ours, our_seconds = fit.members, time.perf_counter() - start
    q, votes = fit._q, rc.votes.to_numpy(np.float32)
    centre, spread, _ = best_normal(q.rollcalls.mean, q.rollcalls.cov)

    def model():
        x = numpyro.sample("x", dist.Normal().expand([len(votes)]))
        ab = numpyro.sample("ab", dist.MultivariateNormal(centre, spread).expand([rc.shape[1]]))
        margin = (x[:, None] * ab[:, 0] + ab[:, 1]) * votes
        numpyro.factor("votes", (jax.nn.log_sigmoid(margin) * abs(votes)).sum())

    # Each chain starts from its own scatter around our fit, so all take the same sign.
    rng = np.random.default_rng(0)
    means = {"x": q.members.mean[0], "ab": q.rollcalls.mean.T}
    starts = {k: m + rng.normal(0, 0.3, (chains, *m.shape)) for k, m in means.items()}
    sampler = numpyro.infer.MCMC(
        numpyro.infer.NUTS(model),
        num_warmup=warmup,
        num_samples=draws,
        num_chains=chains,
        chain_method="sequential",
        progress_bar=False,
    )
    start = time.perf_counter()
    sampler.run(jax.random.key(0), init_params=starts, extra_fields=("diverging",))
    x = np.asarray(sampler.get_samples(group_by_chain=True)["x"], float)
    seconds = time.perf_counter() - start
    x = (x - x.mean(axis=2, keepdims=True)) / x.std(axis=2, keepdims=True)

    diagnostics = {
        "divergences": int(sampler.get_extra_fields()["diverging"].sum()),
        "largest split R-hat": split_gelman_rubin(x).max(),
        "least effective draws": effective_sample_size(x).min(),
    }
    divergences, r_hat, effective = diagnostics.values()
    if divergences or r_hat > 1.01 or effective < 400:
        raise RuntimeError(f"NUTS is no reference with these diagnostics: {diagnostics}")
    mean, sd = x.mean(axis=(0, 1)), x.std(axis=(0, 1))
    ratio, alone = ours["sd"] / sd, np.sqrt(q.members.cov[0, 0]) / fit._scale[0] / sd
    return {
        "median of our sd over NUTS's": ratio.median(),
        "least and greatest ratio": f"{ratio.min():.2f}, {ratio.max():.2f}",
        "the same median without linear response": np.median(alone),
        "correlation of the means": np.corrcoef(ours["ideal_point"], mean)[0, 1],
        "largest gap between means, in sds": np.abs((ours["ideal_point"] - mean) / sd).max(),
        **diagnostics,
        "our seconds": our_seconds,
        "NUTS's seconds": seconds,
    }


if __name__ == "__main__":
    print(pd.Series(against_nuts()).to_string())
