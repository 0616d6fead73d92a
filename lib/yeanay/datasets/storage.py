"""Votes or a table as one zip file: checksummed, and without pickle."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from pyarrow.parquet import ParquetFile

from ..rollcalls import RollCalls


def save(value: RollCalls | pd.DataFrame, path: Path, *, compress: bool = False) -> None:
    """Write a table as Parquet, or votes as their cast codes and two such tables."""
    if isinstance(value, pd.DataFrame):
        parts = {"table.parquet": _parquet(value)}
    else:
        parts = {
            "name.txt": value.name.encode(),
            "codes.int8": value.codes.tobytes(),
            "members.parquet": _parquet(value.members),
            "rollcalls.parquet": _parquet(value.rollcalls),
        }
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED * compress)


def load(path: Path) -> RollCalls | pd.DataFrame:
    """Read what :func:`save` wrote. Cells that held lists come back as tuples."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if "table.parquet" in parts:
        return _table(parts["table.parquet"])
    members, rollcalls = _table(parts["members.parquet"]), _table(parts["rollcalls.parquet"])
    codes = np.frombuffer(parts["codes.int8"], np.int8).reshape(len(members), len(rollcalls))
    return RollCalls.from_codes(codes, members, rollcalls, name=parts["name.txt"].decode())


def _parquet(table: pd.DataFrame) -> bytes:
    # A large dictionary stores a long summary once, however many roll calls repeat it.
    return table.to_parquet(dictionary_pagesize_limit=2**27)


def _table(data: bytes) -> pd.DataFrame:
    table = ParquetFile(io.BytesIO(data)).read().to_pandas()
    for key in table.columns[table.dtypes == "object"]:
        table[key] = table[key].map(lambda x: tuple(x.tolist()) if isinstance(x, np.ndarray) else x)
    return table
