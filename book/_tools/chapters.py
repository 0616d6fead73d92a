"""The book's pages, and what their stored notebooks hold."""

import ast
import json
from pathlib import Path

import nbformat
import yaml

ROOT = Path(__file__).resolve().parents[2]
FINDINGS = ROOT / "lib/yeanay/book/findings.json"
RUN_TIMES = ROOT / "book/reference/run-times.csv"
SCORECARD = ROOT / "book/scorecard.py"

_toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
#: Every page in book order, such as "book/congress/roll-calls".
PAGES = [_toc["root"], *(entry["file"] for part in _toc["parts"] for entry in part["chapters"])]
#: The script of every page after the introduction and outside the reference part.
CHAPTERS = [ROOT / f"{page}.py" for page in PAGES[1:] if not page.startswith("book/reference/")]


def stored(script: Path) -> nbformat.NotebookNode:
    """The notebook that holds this chapter's last run."""
    return nbformat.read(script.with_suffix(".ipynb"), as_version=4)


def name(script: Path) -> str:
    """A chapter's path from the book's folder, such as "congress/roll-calls"."""
    return script.relative_to(ROOT / "book").with_suffix("").as_posix()


def prose(notebook: nbformat.NotebookNode) -> str:
    """All of a notebook's Markdown."""
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def title(text: str) -> str:
    """The first heading of a page."""
    return next(line[2:] for line in text.splitlines() if line.startswith("# "))


def outputs(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    """Every output of every cell."""
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def glued(notebook: nbformat.NotebookNode) -> list[tuple[str, str]]:
    """The name and text of each glued value."""
    return [
        (record["name"], ast.literal_eval(output.data[f"{record['mime_prefix']}text/plain"]))
        for output in outputs(notebook)
        if (record := output.get("metadata", {}).get("scrapbook"))
    ]


def claims(notebook: nbformat.NotebookNode) -> list[dict]:
    """The claims that a notebook judged."""
    marks = (output.get("metadata", {}).get("text/html", {}) for output in outputs(notebook))
    return [mark["claim"] for mark in marks if "claim" in mark]


def findings() -> str:
    """Every stored claim with its chapter, in book order, as the text of findings.json."""
    notebooks = {
        name(script): stored(script)
        for script in CHAPTERS
        if script != SCORECARD and script.with_suffix(".ipynb").exists()
    }
    rows = [
        {"chapter": chapter, "chapter_title": title(prose(notebook)), **claim}
        for chapter, notebook in notebooks.items()
        for claim in claims(notebook)
    ]
    return json.dumps(rows, ensure_ascii=False, indent=1, sort_keys=True) + "\n"
