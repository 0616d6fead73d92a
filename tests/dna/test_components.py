from itertools import combinations

import numpy as np
import pytest
from sklearn.decomposition import PCA, SparsePCA

from yeanay.dna import explained_variance, principal_components


def centred(seed, rows, columns, factors=3):
    rng = np.random.default_rng(seed)
    weights = rng.normal(size=(factors, columns)) * (rng.random((factors, columns)) < 0.5)
    matrix = rng.normal(size=(rows, factors)) @ weights + rng.normal(size=(rows, columns))
    return matrix - matrix.mean(axis=0)


def exhaustive(matrix, limit):
    gram = matrix.T @ matrix
    supports = combinations(range(len(gram)), limit)
    return max(np.linalg.eigvalsh(gram[np.ix_(s, s)])[-1] for s in supports)


@pytest.mark.parametrize("shape", [(40, 12), (12, 40)])
def test_dense_components_are_scikit_learns(shape):
    matrix = centred(0, *shape)
    theirs, ours = PCA(4).fit(matrix), principal_components(matrix, 4)
    np.testing.assert_allclose(ours, theirs.components_.T, atol=1e-9)
    assert explained_variance(matrix, ours) == pytest.approx(theirs.explained_variance_ratio_.sum())


@pytest.mark.parametrize("factors", [0, 3])
@pytest.mark.parametrize("limit", [1, 2, 3, 5, 8])
def test_sparse_components_match_exhaustive_search_before_and_after_deflation(limit, factors):
    for seed in range(6):
        matrix = centred(seed, 15, 10, factors)
        first, second = principal_components(matrix, 2, sparsity=limit).T
        deflated = matrix - np.outer(matrix @ first, first)
        assert np.sum((matrix @ first) ** 2) == pytest.approx(exhaustive(matrix, limit))
        assert np.sum((deflated @ second) ** 2) == pytest.approx(exhaustive(deflated, limit))


@pytest.mark.parametrize("refine", [False, True])
@pytest.mark.parametrize("columns", [30, 1500])
def test_limit_is_exact(columns, refine):
    matrix = centred(1, 50, columns)
    loadings = principal_components(matrix, 3, sparsity=[7, 1, 20], refine=refine)
    assert np.count_nonzero(loadings, axis=0).tolist() == [7, 1, 20]
    np.testing.assert_allclose(np.linalg.norm(loadings, axis=0), 1)


def test_a_limit_past_the_width_is_no_limit():
    matrix = centred(2, 30, 8)
    sparse = principal_components(matrix, 3, sparsity=50)
    np.testing.assert_allclose(sparse, principal_components(matrix, 3), atol=1e-9)


def test_refined_components_keep_more_than_scikit_learns_at_equal_sparsity():
    matrix = centred(3, 60, 30)
    theirs = SparsePCA(3, alpha=4, random_state=0).fit(matrix).components_.T
    limits = np.count_nonzero(theirs, axis=0).tolist()
    plain, refined = (
        explained_variance(matrix, principal_components(matrix, 3, sparsity=limits, refine=refine))
        for refine in (False, True)
    )
    assert refined >= max(plain, explained_variance(matrix, theirs))


def test_explained_variance_counts_a_shared_direction_once():
    matrix = np.array([[3.0, 0, 0], [-3, 0, 0], [0, 2, 0], [0, -2, 0], [0, 0, 1], [0, 0, -1]])
    slanted = np.array([[1, 0, 0], [0.8, 0.6, 0]]).T
    assert np.sum((matrix @ slanted) ** 2) > np.sum(matrix**2)
    assert explained_variance(matrix, slanted) == pytest.approx(13 / 14)


def test_stops_when_no_variance_is_left():
    matrix = np.outer([1, -1, 2, -2], [1, 1, 0])
    assert principal_components(matrix, 3).shape == (3, 1)
    assert principal_components(matrix, 3, sparsity=1).shape == (3, 2)


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        (np.zeros((3, 3)), {}, "some variance"),
        ([[1, np.nan]], {}, "finite"),
        (np.eye(3), {"sparsity": 0}, "whole number"),
        (np.eye(3), {"sparsity": 0.5}, "whole number"),
        (np.eye(3), {"sparsity": [1]}, "one for each"),
    ],
)
def test_bad_input(matrix, options, message):
    with pytest.raises(ValueError, match=message):
        principal_components(matrix, 2, **options)


@pytest.mark.parametrize("factors", [0, 1])  # power steps stall on noise, and settle on a factor
def test_a_large_support_gets_its_exact_direction(factors):
    matrix = centred(4, 80, 300, factors)
    loading = principal_components(matrix, 1, sparsity=120)[:, 0]
    exact = PCA(1, svd_solver="full").fit(matrix[:, loading != 0]).components_[0]
    np.testing.assert_allclose(loading[loading != 0], exact, atol=1e-9)


@pytest.mark.parametrize("limit", [1, 2, 5, 11])
@pytest.mark.parametrize("copies", [3, 12])  # a narrow matrix follows every start, a wide one few
def test_ties_do_not_fall_by_rounding_noise(limit, copies):
    """Another processor changes the last digits, which is all that tells these columns apart."""
    matrix = np.tile(centred(5, 30, 8), copies)
    matrix /= matrix.std(axis=0)
    expected = principal_components(matrix, 4, sparsity=limit)
    for seed in range(5):
        noise = 1e-14 * np.random.default_rng(seed).normal(size=matrix.shape)
        found = principal_components(matrix + noise, 4, sparsity=limit)
        np.testing.assert_allclose(found, expected, atol=1e-8)


def test_the_earlier_of_equal_columns_gets_the_last_place():
    matrix = np.tile(centred(6, 30, 1), 40)
    assert np.flatnonzero(principal_components(matrix, 1, sparsity=3)).tolist() == [0, 1, 2]
