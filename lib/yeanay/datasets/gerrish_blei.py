"""Gerrish and Blei's own inputs, and the sample that they define."""

import io

import numpy as np
import pandas as pd
from scipy import sparse

from ..rollcalls import RollCalls
from . import united_states
from .cache import cached
from .sources import read_source

VERSION = 1
N_PHRASES = 5000
_TYPES = {
    **{"h": "hr", "hr": "hres", "hc": "hconres", "hj": "hjres"},
    **{"s": "s", "sr": "sres", "sc": "sconres", "sj": "sjres"},
}


def paper_sample(congress: int, chamber: str) -> RollCalls:
    """The last passage, veto-override or cloture roll call on each bill in the authors' list.

    The paper does not state its rule. We inferred this one from its counts and results.

    Parameters
    ----------
    congress
        The number of the Congress, as for :func:`congress`.
    chamber
        ``"house"`` or ``"senate"``.

    Examples
    --------
    >>> paper_sample(111, "house")
    <RollCalls: 111th House, 445 members × 810 roll calls, 331,277 votes>
    """
    return united_states.congress(congress, chamber).one_per_bill(authors_issues().index)


def authors_issues(rc: RollCalls | None = None) -> pd.DataFrame:
    """The authors' θ: 4,412 bills × 74 topics, whose names they did not release.

    Parameters
    ----------
    rc
        If given, the rows are its roll calls. One on a bill that the authors lack is all NaN.

    Examples
    --------
    >>> authors_issues(paper_sample(111, "house")).shape
    (810, 74)
    """
    theta = cached("authors-issues", ["gerrish-blei"], VERSION, _read_theta)
    if rc is None:
        return theta
    bills = rc.rollcalls["bill"]
    if not bills.isin(theta.index).any():
        raise ValueError(
            "No roll call is on one of the authors' bills, whose ids look like 'hr3590-111'. "
            "For other bills, code their text with datasets.issue_coder()."
        )
    return theta.reindex(bills).set_axis(bills.index)


def authors_phrase_counts() -> pd.DataFrame:
    """The authors' counts of 5,000 unnamed phrases in each bill's full text, as a sparse table.

    Examples
    --------
    >>> authors_phrase_counts().sparse.to_coo().shape
    (4412, 5000)
    """
    bills, lines = _documents(read_source("gerrish-blei"))
    pairs = np.array(" ".join(lines).replace(":", " ").split(), dtype=np.int64)
    rows = np.repeat(np.arange(len(lines)), [line.count(":") for line in lines])
    counts = sparse.csc_matrix((pairs[1::2], (rows, pairs[::2])), (len(bills), N_PHRASES))
    phrases = pd.RangeIndex(N_PHRASES, name="phrase")
    return pd.DataFrame.sparse.from_spmatrix(counts, bills, phrases)  # type: ignore[attr-defined]


def bill_id(authors_id: str) -> str:
    """Our id for one of the authors', whose ``hr`` is a House resolution.

    >>> bill_id("111_hr1338"), bill_id("111_h3590")
    ('hres1338-111', 'hr3590-111')
    """
    congress, bill = authors_id.split("_")
    kind = bill.rstrip("0123456789")
    return f"{_TYPES[kind]}{bill.removeprefix(kind)}-{congress}"


def _documents(files: dict[str, bytes]) -> tuple[pd.Index, list[str]]:
    lines = [line.partition(" ") for line in files["example_data/mult.dat"].decode().splitlines()]
    return pd.Index([bill_id(x[0]) for x in lines], name="bill"), [x[2] for x in lines]


def _read_theta() -> pd.DataFrame:
    files = read_source("gerrish-blei")
    gamma = np.loadtxt(io.BytesIO(files["example_data/gammas.dat"]), ndmin=2)
    topics = pd.Index([f"topic {k}" for k in range(gamma.shape[1])], name="issue")
    return pd.DataFrame(gamma / gamma.sum(axis=1, keepdims=True), _documents(files)[0], topics)
