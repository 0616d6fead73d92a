"""What callers give as documents: texts, or a matrix of phrase counts."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse


def is_counts(documents: Any) -> bool:
    """Whether this is a matrix, and so no list of texts."""
    return getattr(documents, "ndim", 1) == 2


def as_texts(texts: Any) -> pd.Series:
    """The texts as a Series, in which a blank one is missing."""
    if not isinstance(texts, pd.Series):
        texts = pd.Series(texts if pd.api.types.is_list_like(texts) else [texts], dtype=object)
    if wrong := [text for text in texts.dropna() if not isinstance(text, str)]:
        raise ValueError(f"Each text must be one string, or missing; found {wrong[0]!r:.60}.")
    texts = texts.astype("str")
    return texts.mask(texts.str.strip() == "")


def as_counts(matrix: Any) -> tuple[sparse.csr_array, pd.Index, pd.Index]:
    """A table or array of counts as a sparse matrix, with the names of its rows and columns."""
    rows, columns = getattr(matrix, "axes", map(pd.RangeIndex, matrix.shape))
    try:
        if hasattr(matrix, "sparse"):
            matrix = matrix.sparse.to_coo()
        elif isinstance(matrix, pd.DataFrame):
            matrix = matrix.astype(float)
        counts = sparse.csr_array(matrix, dtype=float, copy=True)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "A table must hold phrase counts. For texts, give one column, such as table['text']."
        ) from error
    if not (np.isfinite(counts.data) & (counts.data >= 0)).all() or not columns.is_unique:
        raise ValueError("Give each phrase one column of counts, none missing or negative.")
    counts.eliminate_zeros()
    return counts, rows, columns
