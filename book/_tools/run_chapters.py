"""Run chapters from their scripts, and store each run as the paired notebook."""

import argparse
import tempfile
import time
from pathlib import Path

import jupytext
import nbformat
import papermill

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def execute(script: Path, parameters: dict | None = None) -> nbformat.NotebookNode:
    """Run a chapter in an empty folder, and return it without times or paths."""
    notebook = jupytext.read(script)
    notebook.metadata["kernelspec"] = KERNEL
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "chapter.ipynb")
        nbformat.write(notebook, source)
        notebook = papermill.execute_notebook(
            source, None, parameters, cwd=folder, progress_bar=False
        )
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for key in ("papermill", "execution"):
            cell.metadata.pop(key, None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
    return notebook


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="+", type=Path)
    for script in parser.parse_args().scripts:
        start = time.perf_counter()
        nbformat.write(execute(script), script.with_suffix(".ipynb"))
        print(f"{script}: {time.perf_counter() - start:.0f} s")
