"""A file, URL or DataFrame in; the table under its header out."""

from __future__ import annotations

import csv
import re
import sys
from http.client import HTTPException
from io import BytesIO
from os import PathLike
from pathlib import PurePath
from typing import IO, Any
from urllib.parse import urlsplit
from urllib.request import urlopen
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from .cells import fold, text
from .vocabulary import KNOWN_COLUMNS

Source = str | PathLike[str] | IO[Any] | pd.DataFrame
TIMEOUT_SECONDS = 10
TOP_ROWS = 30
CHUNK_CELLS = 6_000_000


def fetch(url: str) -> bytes:
    """Download one file, giving up soon on a server that does not answer."""
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return response.read()
    except (OSError, HTTPException) as error:
        raise ConnectionError(
            f"Cannot download {url} ({error}). Check the address and the connection, or save the "
            "file another way and read it by its path."
        ) from error


def local(source: Any) -> Any:
    """The source itself, or its content if it is a URL."""
    return BytesIO(fetch(source)) if _is_url(source) else source


def _is_url(source: Any) -> bool:
    return isinstance(source, str) and source.startswith(("http://", "https://"))


def read_table(
    source: Source,
    what: str,
    *,
    sep: str | None = None,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
) -> pd.DataFrame:
    """The cells as written, with names as text. An index becomes the first column.

    Rows are numbered as in the file, for messages.
    """
    if isinstance(source, pd.DataFrame):
        # An index that repeats a column is left nameless, and so goes unused.
        names = [None if name in source.columns else name for name in source.index.names]
        names += list(source.columns.get_level_values(-1))  # pivot() may add a level above
        table = source.set_axis(range(source.shape[1]), axis=1).reset_index(allow_duplicates=True)
        table.index += 1
    else:
        path = str(getattr(source, "name", source))
        suffix = PurePath(urlsplit(path).path if _is_url(path) else path).suffix.lower()
        try:
            if suffix in {".parquet", ".pq"}:
                return read_table(pd.read_parquet(local(source)), what)
            if suffix in {".xlsx", ".xlsm", ".xls", ".ods"}:
                grid = _sheet(local(source), sheet, what)
            else:
                grid = _delimited(local(source), sep, encoding)
        except UnicodeError as error:
            raise ValueError(
                f"The {what} file is not {encoding.removesuffix('-sig')} text. Name its encoding, "
                "such as encoding='cp1252' or encoding='utf-16', or save it as UTF-8."
            ) from error
        except (pd.errors.ParserError, csv.Error) as error:
            raise ValueError(
                f"Cannot read the {what} table. {str(error).strip()}. Put quotes around a cell "
                "that holds the delimiter, close any that are open, or name the delimiter with "
                "sep=."
            ) from error
        except (ValueError, BadZipFile) as error:
            raise ValueError(f"Cannot read the {what} table. {error}") from error
        names, table = grid.iloc[0].tolist(), grid.iloc[1:]
        # Files that were joined end to end repeat their header.
        alike = table[table.iloc[:, 0].to_numpy() == names[0]]
        if len(repeats := alike.index[(alike.to_numpy() == names).all(axis=1)]):
            table = table.drop(repeats)
    names = [re.sub(r"^Unnamed: \d+$", "", text(name)) for name in names]
    return table.set_axis(pd.Index(names, dtype=object), axis=1)


def _starts_with_header(grid: pd.DataFrame) -> bool:
    """A title is told from a header by being narrower than the rows below it."""
    cells = grid.iloc[:TOP_ROWS, :200].to_numpy()
    filled = np.array([[text(cell) != "" for cell in row] for row in cells], dtype=bool)
    filled = filled.reshape(cells.shape)
    below = filled[1:].sum(axis=1)
    if not (below > 1).any() or not filled[0, 1:].any():
        return False
    known = sum(fold(cell) in KNOWN_COLUMNS for cell in cells[0])
    return known > 1 or 1 + filled[0, 1:].sum() >= np.quantile(below[below > 1], 0.75)


def _sheet(source: Any, sheet: str | None, what: str) -> pd.DataFrame:
    tables = {}
    sheets = pd.read_excel(source, sheet_name=None, header=None, dtype=object, na_filter=False)
    for name, grid in sheets.items():
        grid.index += 1
        starts = (row for row in range(TOP_ROWS) if _starts_with_header(grid.iloc[row:]))
        if (start := next(starts, None)) is not None:
            tables[name] = grid.iloc[start:]
    named = [name for name in tables if fold(name) == fold(sheet or what)]
    if not named and (sheet or len(tables) != 1):
        raise ValueError(
            f"The workbook has tables on the sheets {list(tables)}. Name the one with the {what} "
            f"{what!r}, or choose the sheet of votes with sheet=."
        )
    return tables[(named or list(tables))[0]]


def _delimited(source: Any, sep: str | None, encoding: str) -> pd.DataFrame:
    def read(**options: Any) -> Any:
        if hasattr(source, "seek"):
            source.seek(0)
        options |= {"header": None, "dtype": object, "na_filter": False, "skip_blank_lines": False}
        return pd.read_csv(source, encoding=encoding, **options)

    # Only pandas' slower parser can find the delimiter by itself. It rests on the csv module,
    # whose limit on a cell is shorter than the summary of a long bill.
    csv.field_size_limit(2**31 - 1)
    parser = {"low_memory": False} if sep else {"engine": "python"}
    dialect = {"sep": sep, "skipinitialspace": True, **parser}
    lines = read(sep="\x1f", names=[0], nrows=TOP_ROWS, quoting=csv.QUOTE_NONE)[0]
    for start, line in enumerate(lines):
        if re.search(f"[,;\t|{re.escape(sep or '')}].*\\w", line):  # plain words are a title
            top = read(skiprows=start, nrows=TOP_ROWS, on_bad_lines="skip", **dialect)
            if _starts_with_header(top):
                break
    else:
        raise ValueError(
            f"Its first {TOP_ROWS} lines hold no header with rows of cells below it. If it is not "
            "empty, name its delimiter with sep=, or its encoding=."
        )
    blocks = []
    chunk_rows = min(CHUNK_CELLS // top.shape[1] + 1, 20_000)
    with read(skiprows=start, chunksize=chunk_rows, names=top.columns, **dialect) as chunks:
        for chunk in chunks:
            # Equal cells share one string, so a cell costs a pointer.
            codes, distinct = pd.factorize(chunk.to_numpy().T.ravel())
            shared = np.array([*map(sys.intern, distinct), ""], dtype=object)
            blocks.append(shared[codes].reshape(-1, len(chunk)))
    grid = pd.DataFrame(np.hstack(blocks).T, dtype=object, copy=False)
    grid.index += start + 1
    return grid
