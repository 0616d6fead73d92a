from datetime import date

import numpy as np
import pytest
from myst_nb.core.variables import format_plain_text

from yeanay.book import glue


@pytest.mark.parametrize(
    ("spec", "value", "text"),
    [
        (".1%", 0.912, "91.2%"),
        (".3f", np.float32(-0.075), "−0.075"),
        (",", np.int64(-1200), "−1,200"),
        (".4f", -0.00001, "0.0000"),
        ("+.0%", -0.001, "0%"),
        (".2f", -0.01, "−0.01"),
        (".2f", 0.5, "0.50"),
        ("", "219-212", "219-212"),
        ("", date(2010, 3, 21), "2010-03-21"),
        ("", "O'Rourke", "O'Rourke"),
        ("", 'Earl "Buddy" O\'Neil \\n', 'Earl "Buddy" O\'Neil \\n'),
    ],
)
def test_myst_nb_reads_back_the_text(spec, value, text, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, **rest: shown.append((data, rest)))
    glue(spec, key=value)
    ((data, rest),) = shown
    record = rest["metadata"]["scrapbook"]
    assert record["name"] == "key"
    assert format_plain_text(data[f"{record['mime_prefix']}text/plain"], "s") == text
