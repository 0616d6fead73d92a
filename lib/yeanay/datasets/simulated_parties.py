"""A simulated multi-party legislature, whose changes of party are known."""

import numpy as np
import pandas as pd
from scipy.special import expit

from ..readers.spells import with_spells
from ..rollcalls import Cast, RollCalls

# Share of seats at the start, and place on two axes: left to right, and for or against the system.
PARTIES = pd.DataFrame(
    {
        "PD": (0.42, -0.6, 0.8),
        "PdL": (0.22, 0.9, 0.3),
        "M5S": (0.2, -0.2, -1.2),
        "Lega": (0.08, 1.2, -0.8),
        "Other": (0.08, 0.0, 0.0),
        "NCD": (0.0, 0.2, 1.0),
        "LeU": (0.0, -1.3, -0.1),
    },
    index=["seats", "x", "y"],
).T
# From, to, the share who go, and when.
SWITCHES = (
    ("PdL", "NCD", 0.3, "2013-11-18"),
    ("PD", "LeU", 0.15, "2017-02-28"),
    ("M5S", "Other", 0.15, "2017-06-01"),
)
START, END = pd.Timestamp("2013-03-19"), pd.Timestamp("2018-03-22")


def simulate_parties(*, members: int = 160, rollcalls: int = 240, seed: int = 0) -> RollCalls:
    """Invented votes of invented members, laid out like :func:`camera_17`.

    The seven parties borrow the Italian names. Two split, and some members leave a third for
    Other. Everyone votes from near their party of the day, and from the day of a switch, the new
    one. Every twentieth member leaves early, and some votes are absences or abstentions.

    Parameters
    ----------
    members
        How many members: at least 40.
    rollcalls
        How many roll calls: at least one.
    seed
        The same seed gives the same legislature.

    Examples
    --------
    >>> rc = simulate_parties()
    >>> rc.members.query("party == 'LeU'")["history"].iloc[0]
    'PD (2013-03) → LeU (2017-02)'
    """
    if members < 40 or rollcalls < 1:
        raise ValueError("Seven parties need at least 40 members and one roll call; ask for more.")
    rng = np.random.default_rng(seed)
    dates = pd.date_range(START, END, rollcalls).normalize()
    seats = PARTIES["seats"].cumsum().searchsorted((np.arange(members) + 0.5) / members)
    ids = pd.Index([f"m{number:03}" for number in range(1, members + 1)])
    first = pd.DataFrame({"member": ids, "party": PARTIES.index[seats], "start": START, "end": END})
    first.loc[10::20, "end"] = START + (END - START) * rng.uniform(0.05, 0.5, len(first[10::20]))
    places = np.repeat(PARTIES[["x", "y"]].to_numpy()[seats, None], rollcalls, axis=1)
    seated, later = dates.to_numpy() <= first[["end"]].to_numpy(), []
    for old, new, share, day in SWITCHES:
        staying = first.index[(first["party"] == old) & (first["end"] == END)]
        rows = rng.choice(staying, max(2, round(share * len(staying))), replace=False)
        later.append(first.loc[rows].assign(party=new, start=pd.Timestamp(day)))
        first.loc[rows, "end"] = pd.Timestamp(day)
        places[np.ix_(rows, dates >= pd.Timestamp(day))] = PARTIES.loc[new, ["x", "y"]]
    places += (
        rng.normal(size=(members, 1, 2))
        * np.where(first[["party"]] == "Other", 0.6, 0.1)[..., None]
    )

    odds = (places * rng.normal(0, 5, (rollcalls, 2))).sum(axis=2) + rng.normal(1, 2, rollcalls)
    codes = np.where(rng.random(odds.shape) < expit(odds), Cast.YEA, Cast.NAY)
    for cast, rate in (Cast.ABSTAIN, 0.01), (Cast.ABSENT, 0.06), (Cast.EXCUSED, 0.04):
        codes[rng.random(odds.shape) < rate] = cast
    spells = pd.concat([first, *later]).assign(group=lambda table: table["party"])
    numbers = range(1, rollcalls + 1)
    items = {"date": dates, "title": [f"Simulated bill {number}" for number in numbers]}
    items["category"] = ["final" if number % 8 else "confidence" for number in numbers]
    return RollCalls.from_codes(
        codes * seated,
        with_spells(pd.DataFrame({"name": "Member " + ids.str[1:]}, ids), spells),
        pd.DataFrame(items, [f"r{number:03}" for number in numbers]),
        name="Simulated parties",
    )
