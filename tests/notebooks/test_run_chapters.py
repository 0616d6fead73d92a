import pytest

from chapters import outputs, prose, stored
from run_chapters import refresh_text, run


def test_stored_run_survives_new_prose_and_a_failed_run(tmp_path):
    script = tmp_path / "chapter.py"
    script.write_text("# %% [markdown]\n# Old\n\n# %%\n6 * 7\n")
    assert run(script) is not None

    script.write_text("# %% [markdown]\n# New\n\n# %%\n6 * 7  # a comment\n")
    refresh_text(script)
    refreshed = stored(script)
    assert prose(refreshed) == "New"
    assert outputs(refreshed)[0].data["text/plain"] == "42"

    script.write_text("# %% [markdown]\n# New\n\n# %%\n6 / 0\n")
    with pytest.raises(SystemExit, match="run it again"):
        refresh_text(script)
    assert run(script) is None
    assert stored(script) == refreshed
