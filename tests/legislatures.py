"""Invented legislatures in the shapes of real ones, with the truth behind their votes."""

import numpy as np
import pandas as pd
from scipy.special import expit

from yeanay import Cast, RollCalls

POLARITY = 8  # steep enough that a member seldom crosses a cutting line that is not near


def legislature(
    *,
    members: int = 100,
    rollcalls: int = 200,
    parties: int = 2,
    discipline: float = 0.8,
    turnover: float = 0,
    absence: float = 0,
    walkouts: float = 0,
    unanimous: float = 0,
    dimensions: int = 1,
    seed: int = 0,
) -> RollCalls:
    """Votes by a spatial model. ``members["position"]`` is the truth on its first dimension.

    Parameters
    ----------
    members
        How many ever sat, with at least one in each party.
    rollcalls
        How many roll calls, one a day.
    parties
        How many: A, B, and so on, evenly spaced from -1 to 1. Their sizes differ up to fourfold.
    discipline
        At 0, members spread with a standard deviation of half the gap between two parties. At 1,
        they stand at their party's position and always vote its line.
    turnover
        The share of the members who sit for just one stretch, of a tenth to a half of the term.
    absence
        The average share of roll calls missed. Most members miss fewer, and a few miss most;
        ``members["absence"]`` has each one's rate.
    walkouts
        The share of roll calls at which one party, never the largest, is absent as a whole.
    unanimous
        The share of roll calls on which everyone present votes yea.
    dimensions
        Beyond the first, the parties stand in a random order, and each roll call is about one.
    seed
        The same seed gives the same legislature.
    """
    rng = np.random.default_rng(seed)
    shares = rng.uniform(1, 4, parties)
    sizes = 1 + np.diff(np.rint((members - parties) * np.r_[0, shares.cumsum()] / shares.sum()))
    party = np.repeat(np.arange(parties), sizes.astype(int))
    line = np.linspace(-1, 1, parties)
    centres = np.column_stack([line, *(rng.permutation(line) for _ in range(dimensions - 1))])
    spread = (1 - discipline) / (parties - 1)
    positions = centres[party] + rng.normal(0, spread, (members, dimensions))

    about = rng.integers(dimensions, size=rollcalls)
    cutpoints, sides = rng.uniform(-1, 1, rollcalls), rng.choice([-1, 1], rollcalls)
    yea = expit(POLARITY * sides * (positions[:, about] - cutpoints)) > rng.random(
        (members, rollcalls)
    )
    whipped = rng.random(yea.shape) < discipline
    yea = np.where(whipped, sides * (centres[party][:, about] - cutpoints) > 0, yea)
    codes = np.where(yea | (rng.random(rollcalls) < unanimous), Cast.YEA, Cast.NAY)

    rates = rng.beta(1, 1 / absence - 1, members) if absence else np.zeros(members)
    codes[rng.random(codes.shape) < rates[:, None]] = Cast.ABSENT
    leaving = rng.choice(np.delete(np.arange(parties), sizes.argmax()), rollcalls)
    codes[(party[:, None] == leaving) & (rng.random(rollcalls) < walkouts)] = Cast.ABSENT
    lengths = np.where(rng.random(members) < turnover, rng.uniform(0.1, 0.5, members), 1)
    elapsed = np.arange(rollcalls) / rollcalls - rng.uniform(0, 1 - lengths)[:, None]
    codes[(elapsed < 0) | (elapsed >= lengths[:, None])] = Cast.NO_RECORD

    people = {
        "party": [chr(ord("A") + number) for number in party],
        "position": positions[:, 0],
        "absence": rates,
    }
    return RollCalls.from_codes(
        codes,
        pd.DataFrame(people, [f"m{number:03}" for number in range(members)]),
        pd.DataFrame({"date": pd.date_range("2001-01-01", periods=rollcalls)}),
        name="Invented legislature",
    )
