"""The notebooks that students get and readers download."""

import re
import subprocess
import sys

import jupytext
import nbformat
import pytest

from chapters import CHAPTERS, SCORECARD, name, outputs, prose, stored
from handouts import readable
from run_chapters import execute

SMALL = """
# %% [markdown]
# ```{admonition} In this chapter
# :class: tip
# {cite:t}`gerrish2012issue` and {doc}`our data <../reference/data>`.
# ```

# %% tags=["remove-cell"]
from yeanay.book import glue

# %% tags=["remove-cell"]
glue(member="O'Rourke *$5")

# %% [markdown]
# (claim-x)=
# {glue:text}`member` obeys {eq}`eq-x` {cite:p}`longo2019dna`.
#
# $$
# x = 1
# $$ (eq-x)
#
# ```{exercise} Sums
# :label: ex-1
# Add.
# ```
# ```{solution-start} ex-1
# :class: dropdown
# ```
# A secret.

# %%
40 + 2

# %% [markdown]
# ```{solution-end}
# ```
# The end.
"""
MYST = re.compile(r"\{[a-z:]+\}`|(```|:::)\{|^\([\w-]+\)=|^:\w+:", re.MULTILINE)


def test_small_chapter_by_hand():
    chapter = execute(jupytext.reads(SMALL, "py:percent"))
    start = [
        "> **In this chapter**\n> \n> Gerrish and Blei (2012) and our data.",
        "from yeanay.book import glue",
        "O'Rourke \\*\\$5 obeys (1) (Longo et al., 2019).\n\n$$\nx = 1\n\\tag{1}\n$$\n\n"
        "### Exercise 1: Sums\n\nAdd.",
    ]
    handout, download = (readable(chapter, solutions=keep) for keep in (False, True))
    assert [cell.source for cell in handout.cells[1:]] == [*start, "# Your answer", "The end."]
    solution = ["**Solution**", "A secret.", "40 + 2"]
    assert [cell.source for cell in download.cells[1:]] == [*start, *solution, "The end."]
    assert [output.data["text/plain"] for output in outputs(download)] == ["42"]


def test_first_cell_says_where_to_get_the_package():
    empty = nbformat.v4.new_notebook()
    assert "page “Install the package”" in readable(empty, solutions=True).cells[0].source
    published = readable(empty, solutions=True, site="https://example.org/")
    assert "(https://example.org/book/reference/install.html)" in published.cells[0].source


@pytest.mark.parametrize("script", CHAPTERS, ids=name)
def test_download_is_plain_markdown(script):
    download = readable(stored(script), solutions=True)
    nbformat.validate(download)
    assert not MYST.search(prose(download))
    assert not re.search(r"(?<![#\w-])(fig|eq|ex|claim)-\w+", prose(download))


@pytest.mark.parametrize("script", [s for s in CHAPTERS if s != SCORECARD], ids=name)
def test_handout_has_no_solution_and_is_ready_to_run(script):
    chapter = stored(script)
    handout = readable(chapter, solutions=False)
    text = script.read_text(encoding="utf-8")
    solutions = re.findall(r"\{solution-start\}(.*?)\{solution-end\}", text, re.DOTALL)
    lesson = re.sub(r"\{solution-start\}.*?\{solution-end\}", "", text, flags=re.DOTALL)
    lines = {line.removeprefix("# ") for part in solutions for line in part.splitlines()}
    secrets = {line for line in lines if line not in lesson}
    assert secrets
    assert not secrets & {line for cell in handout.cells for line in cell.source.splitlines()}
    assert [cell.source for cell in handout.cells].count("# Your answer") == len(solutions)
    assert outputs(handout) == []
    # No cell uses a name that only a solution defines.
    check = ["check", "--isolated", "--select=F821", "--stdin-filename=handout.ipynb"]
    subprocess.run(
        [sys.executable, "-m", "ruff", *check], input=nbformat.writes(handout).encode(), check=True
    )
