import numpy as np
from scipy.special import softmax
from scipy.stats import multivariate_normal

from yeanay.dna import principal_components
from yeanay.dna.affinity import PartyGaussians
from yeanay.dna.coding import standardise
from yeanay.dna.scores import complete


def gappy(members=300, columns=45):
    rng = np.random.default_rng(0)
    whole = rng.normal(size=(members, 2)) @ rng.normal(size=(2, columns))
    whole += 0.6 * rng.normal(size=whole.shape)
    observed = rng.random(whole.shape) < rng.uniform(0.5, 1, (members, 1))
    observed[:3, 4:] = False
    return whole, observed, complete(standardise(whole * observed, observed), observed)


def test_standardising_by_hand():
    votes = np.array([[1, 1, 1], [1, 1, 0], [-1, 1, -1], [-1, 1, 0]])
    observed = np.array([[1, 1, 1], [1, 1, 0], [1, 1, 1], [1, 1, 0]], dtype=bool)
    assert standardise(votes, observed).tolist() == [[1, 0, 1], [1, 0, 0], [-1, 0, -1], [-1, 0, 0]]


def test_hidden_cells_are_recovered_nearly_as_well_as_the_noise_allows():
    whole, observed, filled = gappy()
    errors = ((whole - whole.mean(axis=0)) / whole.std(axis=0) - filled.matrix) ** 2
    floor = np.mean(0.6**2 / whole.var(axis=0))
    assert floor < errors[3:][~observed[3:]].mean() < 1.25 * floor


def test_affinity_equals_conditioning_on_the_observed_cells_directly():
    """The slow way: the density of the observed cells, if the scores had a party's Gaussian."""
    whole, observed, filled = gappy()
    loadings = principal_components(filled.matrix, 2, sparsity=10)
    scores = filled.scores(loadings)
    belongs = np.column_stack([whole[:, 0] > 0.3, whole[:, 0] <= 0.3])
    ours = np.exp(PartyGaussians(scores, belongs).log_affinity(0.2))

    loadings /= np.sqrt((filled.matrix @ loadings).var(axis=0).mean())
    cells = filled.factors @ filled.factors.T + np.diag(filled.noise)
    prior = loadings.T @ cells @ loadings
    slope = cells @ loadings @ np.linalg.inv(prior)
    for member in range(8):
        seen, joint = observed[member], []
        for inside in belongs.T:
            points, weights = scores.mean[inside], scores.known[inside]
            spread = 0.8 * np.cov(points.T, aweights=weights) + 0.2 * np.eye(2)
            mean = slope @ np.average(points, axis=0, weights=weights)
            covariance = cells + slope @ (spread - prior) @ slope.T
            density = multivariate_normal(mean[seen], covariance[np.ix_(seen, seen)])
            joint.append(np.log(inside.sum()) + density.logpdf(filled.matrix[member, seen]))
        np.testing.assert_allclose(ours[member], softmax(joint), atol=1e-8)
