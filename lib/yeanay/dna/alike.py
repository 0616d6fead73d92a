"""Parties that vote alike, whose members the votes can hardly tell apart."""

from itertools import combinations

import numpy as np
import pandas as pd

from ..rollcalls import Cast, RollCalls

ALIKE = 0.95  # the least agreement: they part on one roll call in twenty at most
LOPSIDED = 0.9  # a side with this share of those present makes all parties look alike
MIN_ROLLCALLS = 10  # on fewer, rivals too may agree throughout
RULE = (
    f"Their majorities took the same side on {ALIKE:.0%} or more of the contested roll calls, so a "
    "loyal member of the smaller may come out closest to the larger."
)


def parties_alike(rc: RollCalls) -> pd.DataFrame:
    """A row for each pair that votes alike: the smaller ``party`` and the ``larger``."""
    belongs = pd.get_dummies(rc.members["party"], dtype=np.float32)
    belongs = belongs[belongs.sum().sort_values(ascending=False, kind="stable").index]
    casts = np.array([rc.codes == cast for cast in (Cast.YEA, Cast.NAY, Cast.ABSTAIN)])
    tally = casts.sum(axis=1)
    contested = tally.max(axis=0) < LOPSIDED * tally.sum(axis=0)
    counts = belongs.to_numpy().T @ casts[..., contested]  # sides × parties × roll calls
    side, has_majority = counts.argmax(axis=0), 2 * counts.max(axis=0) > counts.sum(axis=0)

    rows = []
    for larger, smaller in combinations(range(belongs.shape[1]), 2):
        same = (side[larger] == side[smaller])[has_majority[larger] & has_majority[smaller]]
        if len(same) >= MIN_ROLLCALLS and same.mean() >= ALIKE:
            rows.append((*belongs.columns[[smaller, larger]], same.mean(), len(same)))
    return pd.DataFrame(rows, columns=["party", "larger", "agreement", "rollcalls"])


def in_words(alike: pd.DataFrame) -> str:
    """Each party beside the largest that it votes like: "SPD with CDU/CSU (99%)"."""
    pairs = alike.drop_duplicates("party").itertuples()
    return ", ".join(f"{pair.party} with {pair.larger} ({pair.agreement:.0%})" for pair in pairs)
