"""What the committed notebooks must hold."""

import ast
import csv
import json
import re
from pathlib import Path

import jupytext
import pytest
import yaml

from chapters import (
    CHAPTERS,
    FINDINGS,
    ROOT,
    RUN_TIMES,
    SCORECARD,
    claims,
    findings,
    glued,
    name,
    outputs,
    prose,
    stored,
)

every_chapter = pytest.mark.parametrize("script", CHAPTERS, ids=name)
every_lesson = pytest.mark.parametrize("script", [s for s in CHAPTERS if s != SCORECARD], ids=name)
ABSOLUTE_PATH = re.compile(r"(?<![\w./-])/(home|Users|root|tmp|var|work|opt|usr)/|\b[A-Z]:\\\\\w")


def tags(cell):
    return cell.metadata.get("tags", [])


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_table_of_contents_lists_every_notebook():
    assert set(ROOT.glob("book/**/[!.]*.ipynb")) - set(ROOT.glob("book/**/.*/*")) == {
        script.with_suffix(".ipynb") for script in CHAPTERS
    }


@every_chapter
def test_pair_is_in_sync(script):
    def inputs(notebook):
        return [(c.cell_type, c.source, tags(c), c.metadata.get("mystnb")) for c in notebook.cells]

    assert inputs(stored(script)) == inputs(jupytext.read(script))


@every_chapter
def test_holds_one_whole_clean_run(script):
    notebook = stored(script)
    counts = [cell.execution_count for cell in code(notebook)]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs(notebook)
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr", output.text
        assert "Warning: " not in output.get("text", "")
        assert " at 0x" not in output.get("data", {}).get("text/plain", "") or (
            "text/html" in output.data
        )


@every_chapter
def test_is_small_and_holds_no_path(script):
    assert script.with_suffix(".ipynb").stat().st_size < 1_500_000
    notebook = stored(script)
    for output in outputs(notebook):
        output.get("data", {}).pop("image/png", None)
    assert not ABSOLUTE_PATH.search(json.dumps(notebook))


@every_chapter
def test_each_glued_name_has_one_real_value(script):
    values = glued(stored(script))
    assert len(dict(values)) == len(values)
    assert [key for key, text in values if re.fullmatch(r"−?(nan|inf)%?|None|<NA>|", text)] == []
    quoted = re.findall(r"\{glue:text\}`([^`]+)`", script.read_text(encoding="utf-8"))
    assert set(quoted) <= set(dict(values))


@every_chapter
def test_each_figure_has_a_caption_and_alt_text(script):
    for cell in code(stored(script)):
        if any("image/png" in output.get("data", {}) for output in cell.outputs):
            options = cell.metadata.get("mystnb", {})
            assert options.get("figure", {}).get("caption"), cell.source
            assert options.get("image", {}).get("alt"), cell.source
            assert len(cell.outputs) == 1, cell.source


@every_lesson
def test_opens_with_what_you_will_learn_and_need(script):
    opening = prose(stored(script)).split("\n## ")[0]
    assert re.search(r"\{admonition\} In this chapter(?s:.*)You will learn(?s:.*)You need", opening)


@every_lesson
def test_parameters_default_to_the_real_data_and_cover_what_the_tests_inject(script):
    (cell,) = [cell for cell in code(stored(script)) if "parameters" in tags(cell)]
    defaults = {}
    for line in ast.parse(cell.source).body:
        if isinstance(line, ast.Assign):
            (target,) = line.targets
            defaults |= {name.id: line.value for name in getattr(target, "elts", [target])}
    injected = Path(__file__).with_name("parameters") / f"{script.stem}.yml"
    assert set(yaml.safe_load(injected.read_bytes())) <= set(defaults)
    assert ast.literal_eval(defaults["offline"]) is False


@every_lesson
def test_has_two_or_three_exercises_with_folded_solutions(script):
    text = prose(stored(script))
    exercises = re.findall(r"\{exercise\}.*\n(?::.*\n)*?:label: (\S+)", text)
    assert len(exercises) in (2, 3)
    assert re.findall(r"\{solution-start\} (\S+)\n:class: dropdown", text) == exercises
    assert text.count("{solution-end}") == len(exercises)


@every_lesson
def test_each_claim_says_what_we_found(script):
    assert [claim["key"] for claim in claims(stored(script)) if not claim["note"]] == []


def test_findings_are_the_stored_claims():
    assert FINDINGS.read_text(encoding="utf-8") == findings()
    keys = [claim["key"] for claim in json.loads(findings())]
    assert 0 < len(keys) == len(set(keys))


def test_every_chapter_has_a_run_time():
    rows = csv.DictReader(RUN_TIMES.read_text(encoding="utf-8").splitlines())
    assert [row["chapter"] for row in rows] == [name(script) for script in CHAPTERS]
