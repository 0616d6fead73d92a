import numpy as np
import pytest

import yeanay as yn
from yeanay.datasets import simulate_parties


def test_seed_decides():
    assert np.array_equal(simulate_parties().codes, simulate_parties().codes)
    assert not np.array_equal(simulate_parties().codes, simulate_parties(seed=1).codes)


def test_a_splinter_shows_in_the_votes_only_after_its_date():
    rc = simulate_parties()
    before, after = (
        yn.fit_dna(rc.select(**window)).members.query("party == 'LeU'")["own_left_out"].mean()
        for window in ({"end": "2017-02-27"}, {"start": "2017-02-28"})
    )
    assert before < 0.3 < 0.8 < after


def test_smallest_size():
    assert simulate_parties(members=40, rollcalls=1).members["party"].nunique() == 7
    with pytest.raises(ValueError, match="at least 40"):
        simulate_parties(members=10)
