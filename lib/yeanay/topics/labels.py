"""Labels given to texts, and issue proportions taken straight from them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import pandas as pd


def label_sets(labels: Any) -> pd.Series:
    """A sorted tuple of distinct labels for each text, from lists, single labels and gaps."""
    if isinstance(labels, pd.DataFrame | Mapping | Set) or not pd.api.types.is_list_like(labels):
        raise ValueError("Give labels as a Series or a list, with a list of labels for each text.")
    series = labels if isinstance(labels, pd.Series) else pd.Series(list(labels), dtype=object)
    return series.astype(object).map(_label_set)


def _label_set(cell: Any) -> tuple[str, ...]:
    labels = cell if pd.api.types.is_list_like(cell) else [cell]
    return tuple(sorted({str(label) for label in labels if pd.notna(label)} - {""}))


def matched_labels(labels: Any, index: pd.Index, *, by_index: bool = True) -> pd.Series:
    """The label sets of these rows: by index if both sides have one, and otherwise in order."""
    sets = label_sets(labels)
    if by_index and isinstance(labels, pd.Series) and not sets.index.equals(index):
        if not (sets.index.is_unique and index.isin(sets.index).any()):
            raise ValueError("Give the labels the same index as the texts, or give them as a list.")
        return label_sets(sets.reindex(index))
    if len(sets) != len(index):
        raise ValueError(f"{len(index):,} texts need as many lists of labels, not {len(sets):,}.")
    return sets.set_axis(index)


def commonest_labels(sets: pd.Series, n: int, weights: Any = 1) -> pd.Index:
    """The ``n`` commonest labels among those on two texts or more. Ties go by the alphabet."""
    uses = pd.DataFrame({"label": sets.to_numpy(), "weight": weights}).explode("label")
    totals = uses.groupby("label")["weight"].agg(["sum", "size"]).query("size >= 2")["sum"]
    if len(totals) < 2:
        raise ValueError(
            "Fewer than two labels are each on two usable texts. Give each text a list of labels; "
            "in fit_topics, raise max_labels if they have many, or give none for plain LDA."
        )
    return pd.Index(totals.sort_values(ascending=False, kind="stable").index[:n], dtype=str)


def membership(labels: Any, issues: Iterable[str]) -> pd.DataFrame:
    """Texts × issues: whether the text bears that label."""
    sets, columns = label_sets(labels), pd.Index(list(issues), dtype=str, name="issue")
    names = columns.tolist()
    rows = [[name in own for name in names] for own in map(set, sets)]
    return pd.DataFrame(rows, sets.index, columns, dtype=bool)


def direct_labels(subjects: Any, issues: Iterable[str]) -> pd.DataFrame:
    """Issue proportions straight from labels, with no text: the paper's "direct labels".

    Parameters
    ----------
    subjects
        The labels of each bill or roll call. Put CRS subjects through
        :func:`~yeanay.datasets.reconcile_subjects` first.
    issues
        The K labels to keep, such as ``topics.issues``.

    Returns
    -------
    pandas.DataFrame
        Rows × issues: 1/J on each of a row's J kept labels, or 1/K on all if it has none.

    Examples
    --------
    >>> direct_labels([["tax", "health"], ["tax", "sport"], []], ["health", "tax"]).values.tolist()
    [[0.5, 0.5], [0.0, 1.0], [0.5, 0.5]]
    """
    if not pd.api.types.is_list_like(issues):
        raise ValueError("issues must be a list of labels, such as topics.issues.")
    held = membership(subjects, dict.fromkeys(map(str, issues)))
    if not held.to_numpy().any():
        raise ValueError(
            f"No row bears any of the issues {held.columns[:5].tolist()}. Check that each row "
            "holds a list of labels, spelt as the issues are."
        )
    held.loc[~held.any(axis=1)] = True
    return held.div(held.sum(axis=1), axis=0)
