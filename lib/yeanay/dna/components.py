"""Principal components, dense or with an exact limit on their non-zeros (section 3.2)."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import eigh, orth

from .coding import check_count

NEGLIGIBLE = 1e-10  # as a share of the total variance
POOL, STARTS = 700, 16  # columns screened as starting points, and how many of them are followed
DIGITS = 9  # values that agree to so many are tied; later digits vary with the processor


def principal_components(
    matrix: ArrayLike,
    components: int,
    *,
    sparsity: int | Sequence[int] | None = None,
    refine: bool = False,
) -> NDArray[np.float64]:
    """Unit directions of greatest variance, as columns, each with its largest entry positive.

    Fewer come back if the matrix has no variance left for more. The best sparse direction is
    NP-hard to find, so it is sought by truncated power iteration from several starts. Each
    direction is projected out of the matrix before the next is sought. Where variables tie for a
    direction's last place, the earlier column gets it, on any processor.

    Parameters
    ----------
    matrix
        Observations × variables, already centred.
    components
        How many directions, the paper's k.
    sparsity
        The most non-zeros in each, the paper's p: one limit, or one for each direction.
    refine
        Whether to go on to adjust each sparse direction to the others. That keeps more variance,
        but departs from the paper: the first direction is no longer the best on its own.

    Examples
    --------
    >>> matrix = [[1, 1, 1], [1, 1, -1], [-1, -1, 1], [-1, -1, -1]]
    >>> principal_components(matrix, 1, sparsity=2).round(2).ravel().tolist()
    [0.71, 0.71, 0.0]
    """
    matrix = np.asarray(matrix, dtype=float)
    check_count("components", components)
    if matrix.ndim != 2 or not np.isfinite(matrix).all() or not matrix.any():
        raise ValueError("The matrix must have two dimensions, finite values and some variance.")
    if sparsity is None:
        loadings = _dense(matrix, components)
    else:
        limits = list(sparsity) if isinstance(sparsity, Sequence) else [sparsity] * components
        if len(limits) != components:
            raise ValueError(f"Give one sparsity, or {components}: one for each component.")
        for limit in limits:
            check_count("sparsity", limit)
        loadings = _sparse(matrix, limits)
        if refine:
            loadings = _refined(matrix, loadings, limits)
    largest = np.abs(loadings).round(DIGITS).argmax(axis=0)
    return loadings * np.sign(loadings[largest, range(len(largest))]) + 0.0


def explained_variance(matrix: ArrayLike, loadings: ArrayLike) -> float:
    """E-Var: the share of a centred matrix's variance that lies in the span of the loadings.

    Adding up each component's variance would count twice what sparse components have in common.

    Examples
    --------
    >>> round(explained_variance([[1, 1], [-1, -1]], [[1, 1], [0, 0]]), 2)
    0.5
    """
    matrix = np.asarray(matrix, dtype=float)
    kept = matrix @ orth(np.asarray(loadings, dtype=float))
    return float((np.linalg.norm(kept) / np.linalg.norm(matrix)) ** 2)


def _dense(matrix: NDArray, components: int) -> NDArray:
    wide = len(matrix) < matrix.shape[1]
    gram = matrix @ matrix.T if wide else matrix.T @ matrix
    size = len(gram)
    values, vectors = eigh(gram, subset_by_index=(max(size - components, 0), size - 1))
    vectors = vectors[:, values > NEGLIGIBLE * gram.trace()][:, ::-1]
    return _unit(matrix.T @ vectors) if wide else vectors


def _sparse(matrix: NDArray, limits: list[int]) -> NDArray:
    rest = np.array(matrix.T, order="C")  # a row for each variable, so that a support is quick
    floor = NEGLIGIBLE * np.linalg.norm(rest) ** 2
    found, basis = [], np.zeros((len(rest), 0))
    for limit in limits:
        variances = np.einsum("ij,ij->i", rest, rest)
        if not (alive := np.flatnonzero(variances > floor)).size:
            break
        limit = min(limit, len(alive))
        found.append(_climb(rest, _starts(rest, alive, limit), limit))
        new = _unit(found[-1] - basis @ (basis.T @ found[-1]))
        basis = np.column_stack([basis, new])
        used = np.flatnonzero(new)
        rest[used] -= np.outer(new[used], new[used] @ rest[used])
    return np.column_stack(found)


def _starts(rest: NDArray, alive: NDArray, limit: int) -> NDArray:
    """The variables that explain most of their ``limit`` closest fellows, as trial scores."""
    step = -(-len(alive) // POOL)
    pool = rest[alive[::step]]
    gram = pool @ pool.T
    fellows = -(-limit // step)
    variances = gram.diagonal().copy()
    np.square(gram, out=gram).partition(-fellows)
    promise = gram[:, -fellows:].sum(axis=1) / variances
    return rest[alive[::step][_ranked(promise)[:STARTS]]]


def _climb(rest: NDArray, scores: NDArray, limit: int) -> NDArray:
    """Alternate between scores and their best ``limit`` variables; no step loses variance."""
    for _ in range(4):
        weights = np.array([_truncated(row, limit) for row in scores @ rest.T])
        used = weights.any(axis=0)
        scores = _unit(weights[:, used].T).T @ rest[used]
    ranked = _ranked((scores**2).sum(axis=1))
    followed = ranked if len(rest) <= 4 * STARTS else ranked[:1]  # all, where that costs little
    values, loadings = zip(*(_settle(rest, scores[i], limit) for i in followed), strict=True)
    return loadings[_ranked(np.array(values))[0]]


def _settle(rest: NDArray, score: NDArray, limit: int) -> tuple[float, NDArray]:
    """Go on with the exact direction on each support, until neither a step nor a swap gains."""
    for _ in range(8):  # cheap steps first, so that few exact ones are needed
        support = np.flatnonzero(loading := _unit(_truncated(rest @ score, limit)))
        score = loading[support] @ rest[support]
    value = 0.0
    while True:
        block = rest[support]
        direction = _leading(block, score)
        score = direction @ block
        if score @ score <= value * (1 + 1e-9):
            return value, loading
        value, pull = score @ score, rest @ score
        loading = np.bincount(support, direction * (abs(direction) > 1e-12), len(rest))
        ranked = _ranked(abs(pull))
        if set(ranked[:limit]) != set(support):
            support = np.sort(ranked[:limit])
        elif 1 < limit < len(rest):
            support = _swap(rest, loading, score, ranked, limit)


def _leading(block: NDArray, score: NDArray) -> NDArray:
    """The exact direction for these variables. With many, power steps from a score are quicker."""
    if len(block) >= 100:
        gram, direction = block @ block.T, _unit(block @ score)
        for _ in range(len(block) // 4):  # about what the eigensolver would cost
            before, direction = direction, _unit(gram @ direction)
            if abs(direction - before).max() < 1e-13:
                return direction
    return _dense(block.T, 1)[:, 0]


def _swap(rest: NDArray, loading: NDArray, score: NDArray, ranked: NDArray, limit: int) -> NDArray:
    """Trade a weak variable for the outsider that best joins the others: a 2 × 2 eigenproblem."""
    leaving, joining = ranked[:limit][1:][-STARTS:], ranked[limit:][:STARTS]
    weights = loading[leaving, None]
    others = (score - weights * rest[leaving]) / np.sqrt(1 - weights**2)
    old, new = (others**2).sum(axis=1)[:, None], (rest[joining] ** 2).sum(axis=1)
    values = (old + new) / 2 + np.hypot((old - new) / 2, others @ rest[joining].T)
    out, into = np.unravel_index(_levelled(values).argmax(), values.shape)
    return np.sort(np.where(ranked[:limit] == leaving[out], joining[into], ranked[:limit]))


def _refined(matrix: NDArray, start: NDArray, limits: list[int]) -> NDArray:
    """Least squares for the scores and each direction in turn, under limits that tighten slowly."""
    loadings, single = start.T.copy(), matrix.astype(np.float32)  # twice as quick, and enough
    ridge, width = NEGLIGIBLE * np.eye(len(loadings)), matrix.shape[1]
    # The product with the covariance matrix, which is too large to form for a wide matrix.
    factors = [single.T @ single] if width <= 2 * len(matrix) else [single.T, single]
    for slack in np.linspace(1, -0.5, 40).clip(0):
        weights = (np.linalg.inv(loadings @ loadings.T + ridge) @ loadings).astype(np.float32)
        pull = reduce(np.matmul, factors, weights)
        gram = pull @ weights.T
        for j, limit in enumerate(limits[: len(gram)]):
            best = loadings[j] + (pull[j] - gram[j] @ loadings) / gram[j, j]
            loadings[j] = _truncated(best, round(limit * (width / limit) ** slack))
    return max(start, _unit(loadings.T), key=lambda tried: explained_variance(matrix, tried))


def _truncated(weights: NDArray, limit: int) -> NDArray:
    """Zero, in place, all but the ``limit`` largest. Of equals, the earlier stay."""
    if limit < len(weights):
        sizes = _levelled(abs(weights))
        contenders = np.flatnonzero(sizes >= np.partition(sizes, -limit)[-limit])
        kept = contenders[np.argsort(-sizes[contenders], kind="stable")[:limit]]
        values = weights[kept]
        weights[:] = 0
        weights[kept] = values
    return weights


def _ranked(sizes: NDArray) -> NDArray:
    """Positions from the largest to the smallest. Of equals, the earlier comes first."""
    return np.argsort(-_levelled(sizes), kind="stable")


def _levelled(sizes: NDArray) -> NDArray:
    """Shares of the largest, rounded so that sizes which differ by rounding noise are equal."""
    return (sizes / (sizes.max() or 1)).round(DIGITS)


def _unit(vectors: NDArray) -> NDArray:
    return vectors / np.linalg.norm(vectors, axis=0)
