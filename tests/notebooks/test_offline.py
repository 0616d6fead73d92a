"""Every chapter runs, solutions included, with no sources."""

import os
from pathlib import Path

import jupytext
import pytest
import yaml

from chapters import CHAPTERS, name, outputs
from run_chapters import execute


@pytest.mark.parametrize("script", CHAPTERS, ids=name)
def test_chapter_runs_offline_without_warnings(script):
    parameters = Path(__file__).with_name("parameters") / f"{script.stem}.yml"
    notebook = execute(jupytext.read(script), yaml.safe_load(parameters.read_bytes()))
    assert [out.text for out in outputs(notebook) if out.get("name") == "stderr"] == []
    assert list(Path(os.environ["YEANAY_CACHE"]).iterdir()) == []
