"""R's saved objects."""

import io
from typing import Any

import pandas as pd


def parse_rda(data: bytes) -> Any:
    """The one object in the bytes of an .rda file, with its tibbles and dates as pandas' own."""
    import rdata  # slow to import, and a cached load does without it

    known = rdata.conversion.DEFAULT_CLASS_MAP
    classes = {
        **known,
        "tbl_df": known["data.frame"],
        "vctrs_list_of": lambda items, _: items,
        "Date": lambda days, _: pd.to_datetime(days, unit="D"),
        "POSIXct": lambda seconds, _: pd.to_datetime(seconds, unit="s"),
    }
    (value,) = rdata.read_rda(io.BytesIO(data), constructor_dict=classes).values()
    return value
