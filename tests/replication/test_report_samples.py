"""`make report` on the Bundestag of 2017-21, as abgeordnetenwatch.de publishes it."""

import pandas as pd
import pytest
from samples import SAMPLES, needs_samples

import report

pytestmark = [pytest.mark.real_data, needs_samples]


def test_the_bundestag_gets_every_analysis(tmp_path):
    kinds = {"VOTES": "votes", "MEMBERS": "mandates", "ROLLCALLS": "polls"}
    files = {name: str(SAMPLES / f"bundestag/{kind}_111.parquet") for name, kind in kinds.items()}
    said = report.write_report({**files, "OUT": str(tmp_path), "OPTIONS": "anchor=CDU/CSU"})
    assert "Skipped" not in said
    assert "The issue coder" in said
    assert said.count("Warning") == 4  # few votes, no party, the coder, and our own topics

    points = pd.read_csv(tmp_path / "ideal-points.csv")
    medians = points.groupby("party")["ideal_point"].median()
    assert len(points) == 747
    assert set(medians.index[medians > 0]) == {"CDU/CSU", "SPD"}  # the government
    assert pd.read_csv(tmp_path / "fit.csv")["dimensions"].max() > 1
    # Organ donation was a free vote.
    hardest = pd.read_csv(tmp_path / "rollcall-fit.csv").nlargest(2, "errors")
    assert hardest["title"].str.startswith("Organspende").all()
    assert "Auswärtiger Ausschuss" in set(pd.read_csv(tmp_path / "adjustments.csv")["issue"])
