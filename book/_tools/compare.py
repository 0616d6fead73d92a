"""Whether a new run of a chapter gives its stored outputs.

Processors round differently, which can tip the last digit that a cell prints. So a number may
differ by one in that digit. Everything else must be the same: words, ids, dates, years and whole
numbers under 20. Pictures, and the data behind an explorer's picture, are not compared.
"""

import re
from decimal import Decimal
from itertools import zip_longest

import nbformat

SMALLEST_INEXACT_COUNT = 20
# Digits that touch a letter or another number, as in 111th, hr1338-111 or 2010-03-21, are words.
NUMBER = re.compile(r"(?<![\w.,-])([-−+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?![\w-]|[.,]\d)")
YEAR = re.compile(r"(19|20)\d\d")
NOT_RESULTS = re.compile(r'Styler at 0x\w+|T_[0-9a-f]{5}|class="estimates">[^<]*')


def differences(stored: nbformat.NotebookNode, new: nbformat.NotebookNode) -> list[str]:
    """A line for each output of the new run that departs from the stored one."""
    found = []
    for number, (before, after) in enumerate(zip(stored.cells, new.cells, strict=True)):
        for old, fresh in zip_longest(_texts(before), _texts(after), fillvalue="(no output)"):
            if changes := changed(old, fresh):
                found.append(f"cell {number}, {before.source[:50]!r}: {'; '.join(changes[:3])}")
    return found


def changed(old: str, new: str) -> list[str]:
    """What differs between two texts, beyond the tolerance."""
    pieces = (NUMBER.split(NOT_RESULTS.sub("", text)) for text in (old, new))
    changes = []
    for place, (before, after) in enumerate(zip_longest(*pieces, fillvalue="")):
        is_number = place % 2 and before and after
        if not (_within(before, after) if is_number else before.split() == after.split()):
            changes.append(f"{before[:80]!r} became {after[:80]!r}")
    return changes


def _within(old: str, new: str) -> bool:
    first, second = (Decimal(text.replace("−", "-").replace(",", "")) for text in (old, new))
    return abs(first - second) <= min(_last_digit(old, first), _last_digit(new, second))


def _last_digit(text: str, value: Decimal) -> Decimal | int:
    """The unit of the last digit. Zeros after a count's third digit only round it."""
    if "." in text:
        return Decimal(10) ** value.as_tuple().exponent
    if abs(value) < SMALLEST_INEXACT_COUNT or YEAR.fullmatch(text):
        return 0
    beyond_three = str(abs(value))[3:]
    return 10 ** (len(beyond_three) - len(beyond_three.rstrip("0")))


def _texts(cell: nbformat.NotebookNode) -> list[str]:
    """A cell's outputs as texts. A picture counts by its kind alone."""
    outputs = cell.get("outputs", [])
    texts = ["".join(output.get("text", "") for output in outputs)]
    for output in outputs:
        for kind, content in sorted(output.get("data", {}).items()):
            texts.append(kind if kind.startswith("image/") else f"{kind} {content}")
    return texts
