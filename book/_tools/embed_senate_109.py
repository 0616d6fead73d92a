"""Rebuild the embedded 109th Senate from `s109` in the R package pscl (Debian: r-cran-pscl)."""

import io
import subprocess

import numpy as np
import pandas as pd

from yeanay import Cast, RollCalls
from yeanay.datasets import storage
from yeanay.datasets.embedded import SENATE_109

# s109 has surnames alone. These follow its rows, the President aside.
FIRST_NAMES = """
    Jeff Richard Lisa Ted Jon John Mark Blanche Barbara Dianne Wayne Ken Chris Joe Joe Tom Mel Bill
    Saxby Johnny Daniel Daniel Larry Mike Dick Barack Evan Richard Chuck Tom Sam Pat Jim Mitch David
    Mary Susan Olympia Barbara Paul Ted John Debbie Carl Mark Norm Thad Trent Jim Kit Max Conrad
    Chuck Ben John Harry Judd John Jon Bob Frank Jeff Pete Hillary Chuck Richard Elizabeth Kent
    Byron Mike George Jim Tom Gordon Ron Rick Arlen Lincoln Jack Jim Lindsey John Tim Bill Lamar
    John Kay_Bailey Bob Orrin Jim Patrick George John Maria Patty Robert Jay Russ Herb Mike Craig
"""
SPELLING = {"Mccain": "McCain", "Mcconnell": "McConnell", "Dewine": "DeWine", "Demint": "DeMint"}
CASTS = {0: Cast.NO_RECORD, 1: Cast.YEA, 6: Cast.NAY, 7: Cast.ABSTAIN, 9: Cast.ABSENT}
CATEGORIES = {  # the first pattern that a question matches
    "Cloture": "cloture",
    "Passage|Conference Report|Resolution$": "passage",
    "On the Amendment": "amendment",
    "Nomination": "nomination",
    "Ratification": "treaty",
    "": "procedural",
}


def from_r(part: str) -> pd.DataFrame:
    code = f"data(s109, package='pscl'); write.csv(s109${part})"
    output = subprocess.run(["Rscript", "-e", code], check=True, capture_output=True).stdout
    return pd.read_csv(io.BytesIO(output), index_col=0)


def members() -> pd.DataFrame:
    table = from_r("legis.data").iloc[1:]
    surnames = table.index.to_series().str.split(" ").str[0].str.title().replace(SPELLING)
    pairs = zip(FIRST_NAMES.split(), surnames, strict=True)
    names = [" ".join(pair).replace("_", " ") for pair in pairs]
    table = table.assign(name=names, party=table["party"].str[0], icpsr=table["icpsrLegis"])
    return table.set_index("icpsrLegis")[["name", "party", "state", "icpsr"]]


def rollcalls() -> pd.DataFrame:
    table = from_r("vote.data")
    is_bill = table["bill"].str.match(r"[HS]\.", na=False)
    question = table["question"].mask(table["description"].str.match("Motion to Concur"), "Passage")
    matches = [question.str.contains(pattern) for pattern in CATEGORIES]
    table = table.assign(
        title=table["description"],
        category=np.select(matches, list(CATEGORIES.values()), ""),
        bill=table["bill"].str.replace(r"\W", "", regex=True).str.lower().where(is_bill) + "-109",
        text=table["description"],
        text_source="title",
    )
    table.index = "s" + table["number"].astype(str) + "-109." + table["date"].str[:4]
    return table[["date", "title", "question", "category", "result", "bill", "text", "text_source"]]


if __name__ == "__main__":
    codes = from_r("votes").iloc[1:].map(lambda code: CASTS[code].value)
    senate = RollCalls.from_codes(codes, members(), rollcalls(), name="109th Senate")
    storage.save(senate, SENATE_109, compress=True)
    print(senate, f"{SENATE_109.stat().st_size:,} bytes")
