"""Run chapters from their scripts, and store each run as the paired notebook."""

import argparse
import ast
import csv
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import jupytext
import nbformat
import papermill
from traitlets.config import Config

from chapters import CHAPTERS, FINDINGS, RUN_TIMES, SCORECARD, findings, name, stored

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# These chapters spread their fits over every core, so nothing runs beside them.
PARALLEL = {"cross-validation", "better-predictions"}


def execute(
    notebook: nbformat.NotebookNode, parameters: dict | None = None, kernel: str = "python3"
) -> nbformat.NotebookNode:
    """Run a notebook in an empty folder."""
    notebook.metadata["kernelspec"] = KERNEL
    config = Config({"KernelManager": {"transport_encryption": "auto"}})
    with tempfile.TemporaryDirectory() as folder:
        return papermill.execute_notebook(
            notebook,
            None,
            parameters,
            kernel_name=kernel,
            cwd=folder,
            progress_bar=False,
            config=config,
        )


def store(notebook: nbformat.NotebookNode, script: Path) -> None:
    """Write a chapter's notebook, without the times, paths and random ids of its run."""
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for key in ("papermill", "execution"):
            cell.metadata.pop(key, None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
    nbformat.write(notebook, script.with_suffix(".ipynb"))


def run(script: Path) -> int | None:
    """Run and store a chapter. Return its seconds, or None if it failed and was left as it was."""
    start = time.perf_counter()
    try:
        store(execute(jupytext.read(script)), script)
    except papermill.PapermillExecutionError as error:
        print(f"{script.stem} failed:{error}", file=sys.stderr)
        return None
    seconds = round(time.perf_counter() - start)
    print(f"{script.stem}: {seconds} s", flush=True)
    return seconds


def refresh_text(script: Path) -> None:
    """Give a stored run the script's new prose, captions and comments."""
    notebook = jupytext.read(script)
    new, old = ([c for c in nb.cells if c.cell_type == "code"] for nb in (notebook, stored(script)))
    new_code, old_code = ([ast.dump(ast.parse(c.source)) for c in cells] for cells in (new, old))
    if new_code != old_code:
        sys.exit(f"The code of {script.stem} has changed, so run it again, without --text-only.")
    for cell, source in zip(new, old, strict=True):
        cell.update(outputs=source.outputs, execution_count=source.execution_count)
    store(notebook, script)


def recorded_times() -> dict[str, int]:
    """Each chapter's seconds when it was last run with --record."""
    lines = RUN_TIMES.read_text(encoding="utf-8").splitlines() if RUN_TIMES.exists() else []
    return {row["chapter"]: int(row["seconds"]) for row in csv.DictReader(lines)}


def record_times(seconds: dict[Path, int | None]) -> None:
    """Update the table that the instructors' page shows."""
    times = recorded_times() | {name(script): s for script, s in seconds.items() if s is not None}
    rows = [f"{chapter},{times[chapter]}\n" for chapter in map(name, CHAPTERS) if chapter in times]
    RUN_TIMES.write_text("".join(["chapter,seconds\n", *rows]), encoding="utf-8")


def run_all(scripts: list[Path], jobs: int) -> dict[Path, int | None]:
    """Run the serial chapters side by side, longest first, then the others, then the scorecard."""
    times = {Path(chapter).name: seconds for chapter, seconds in recorded_times().items()}
    serial = [s for s in scripts if s.stem not in PARALLEL and s != SCORECARD]
    serial.sort(key=lambda script: -times.get(script.stem, 0))
    with ProcessPoolExecutor(jobs) as pool:
        seconds = dict(zip(serial, pool.map(run, serial), strict=True))
    seconds |= {script: run(script) for script in scripts if script.stem in PARALLEL}
    if SCORECARD in scripts:
        FINDINGS.write_text(findings(), encoding="utf-8")
        seconds[SCORECARD] = run(SCORECARD)
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, help="by default, every chapter")
    parser.add_argument("--jobs", type=int, default=1, help="chapters to run at once")
    parser.add_argument(
        "--record", action="store_true", help="also store the run times and renew the scorecard"
    )
    parser.add_argument(
        "--text-only", action="store_true", help="keep the stored outputs, if no code has changed"
    )
    arguments = parser.parse_args()
    scripts = [script.resolve().with_suffix(".py") for script in arguments.scripts] or CHAPTERS
    if arguments.text_only:
        for script in scripts:
            refresh_text(script)
        sys.exit()
    # Chapters run side by side, so each gets one thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    seconds = run_all([*scripts, SCORECARD] if arguments.record else scripts, arguments.jobs)
    if arguments.record:
        record_times(seconds)
    sys.exit(None in seconds.values())
