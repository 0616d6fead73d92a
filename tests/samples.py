"""Files as users bring them, from the samples folder beside the sources."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import rdata

from yeanay import Cast, RollCalls

SAMPLES = Path(os.environ.get("YEANAY_SOURCES", "")).absolute().parent / "samples"
needs_samples = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="no samples folder beside YEANAY_SOURCES"
)


def european_parliament():
    table = rdata.read_rda(SAMPLES / "r/rcv_ep1.rda")["rcv_ep1"]
    casts = np.array([Cast.ABSENT, Cast.YEA, Cast.NAY, Cast.ABSTAIN, Cast.ABSENT, Cast.NO_RECORD])
    votes = table.filter(regex=r"^V\d")
    members = pd.DataFrame({"party": table["EPG"].astype(str)})
    return RollCalls.from_codes(
        casts[votes.to_numpy(int)], members, pd.DataFrame(index=votes.columns)
    )
