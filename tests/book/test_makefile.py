import json
import shutil
import subprocess
import sys

import pytest

from chapters import ROOT

NAMES = ("VOTES", "MEMBERS", "ROLLCALLS", "OUT", "OPTIONS")


@pytest.mark.parametrize(
    "text",
    [
        "my votes.csv",
        'it\'s "ours" #1, 50% (new) = a\\b.csv',
        "$HOME $$ $(BIN) ${x}.csv",
        "$(shell touch ran) `touch ran`; touch ran",
    ],
)
def test_report_gets_its_arguments_intact(text, tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    for folder in (".venv/bin", "book/_tools"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    script = f"import json, os; print(json.dumps([os.environ.get(name) for name in {NAMES}]))"
    (tmp_path / "book/_tools/report.py").write_text(script)
    arguments = [f"{name}={text}" for name in NAMES if name != "MEMBERS"]
    command = ["make", "--silent", "--no-print-directory", "report", "READY=", *arguments]
    shown = subprocess.check_output(command, cwd=tmp_path)
    assert json.loads(shown) == [text, None, text, text, text]
    assert not (tmp_path / "ran").exists()
