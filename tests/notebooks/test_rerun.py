"""A new run of each chapter gives its stored outputs, within the tolerance of `compare`."""

import copy

import jupytext
import pytest

from chapters import CHAPTERS, ROOT, name, outputs, stored
from compare import changed, differences
from run_chapters import execute, recorded_times

LONGEST_FIRST = sorted(CHAPTERS, key=lambda script: -recorded_times().get(name(script), 0))


@pytest.mark.rerun
@pytest.mark.real_data
@pytest.mark.parametrize("script", LONGEST_FIRST, ids=name)
def test_a_new_run_gives_the_stored_outputs(script):
    found = differences(stored(script), execute(jupytext.read(script)))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3.7", "3.6"),
        ("'1,226'", "'1,227'"),
        ("about 1,230 upsets", "about 1,220 upsets"),
        ("<td>−0.001</td>", "<td>0.000</td>"),
        ("gain   9.9%", "gain  10.0%"),
        ("0.1", "0.11"),  # Python drops a zero from 0.10
        ("33, 35.", "34, 35."),
    ],
)
def test_the_last_digit_may_tip(old, new):
    assert changed(old, new) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3.7", "3.5"),
        ("0.998", "0.996"),
        ("1,226", "1,228"),
        ("1,200", "1,300"),
        ("1,230", "1,227"),
        ("100", "110"),
        ("0.5", "-0.5"),
        ("0.1", "0.19"),
        ("12 of 12", "11 of 12"),
        ("31 errors", "33 errors"),
        ("111th House", "110th House"),
        ("hres1338-111", "hres1338-110"),
        ("2010-03-21", "2010-03-22"),
        ("in 2009", "in 2010"),
        ("reproduced", "not reproduced"),
        ("0.5", "nan"),
        ("0.5 0.6", "0.5"),
    ],
)
def test_a_changed_result_fails(old, new):
    assert changed(old, new)


def test_a_changed_or_missing_output_of_a_chapter_is_found():
    chapter = stored(ROOT / "book/quickstart.py")
    assert differences(chapter, chapter) == []
    for number in range(len(outputs(chapter))):
        edited = copy.deepcopy(chapter)
        data = outputs(edited)[number].data
        data[max(data)] += " 1"
        assert len(differences(chapter, edited)) == 1
    emptied = copy.deepcopy(chapter)
    next(cell for cell in emptied.cells if cell.get("outputs")).outputs.clear()
    assert differences(emptied, chapter)
