"""Write the chapters as notebooks that read well without Sphinx: by default, for students."""

import argparse
import ast
import copy
import re
import textwrap
from functools import cache
from pathlib import Path

import nbformat
import pybtex.database
from nbformat.v4 import new_code_cell, new_markdown_cell
from pybtex.richtext import Text

from chapters import CHAPTERS, PAGES, ROOT, SCORECARD, glued, name, prose, stored, title

DIRECTIVE = re.compile(
    r"^ *(?P<fence>`{3,}|:{3,})\{(?P<kind>[\w:-]+)\} *(?P<argument>.*)\n"
    r"(?P<options>(?: *:[\w-]+:.*\n)*)(?P<body>(?s:.*?))^ *(?P=fence) *$",
    re.MULTILINE,
)
ROLE = re.compile(r"\{(?P<kind>[a-z:]+)\}`(?P<content>[^`]+)`")
GATE = re.compile(r"(^```\{solution-(?:start|end)\}.*\n(?::.*\n)*\s*``` *$)", re.MULTILINE)
EQUATION = re.compile(r"\$\$ *\(([\w:-]+)\)")
TARGET = re.compile(r"^\([\w:-]+\)= *\n?", re.MULTILINE)
INSTALL = "book/reference/install"
NOTE = (
    "*From* Reading the Roll Call. *This notebook needs the package `yeanay`, which is not on "
    "PyPI: get it from the book's page {page}. "
    "The numbers in its sentences come from the book's run, and do not change with yours.*"
)


def readable(
    chapter: nbformat.NotebookNode, *, solutions: bool, site: str = ""
) -> nbformat.NotebookNode:
    """A chapter in plain Markdown. Without solutions, it has no outputs and room for answers.

    ``site`` is the address of the published book, if it has one.
    """
    notebook, names = copy.deepcopy(chapter), _names(chapter)
    cells, in_solution = [new_markdown_cell(_note(site))], False
    for cell in _split_at_solutions(notebook.cells):
        if cell.source.startswith("```{solution-end}"):
            in_solution = False
        elif cell.source.startswith("```{solution-start}"):
            in_solution = True
            answer = new_code_cell("# Your answer")
            cells.append(new_markdown_cell("**Solution**") if solutions else answer)
        elif (in_solution and not solutions) or _only_glues(cell):
            continue
        elif cell.cell_type == "markdown":
            if text := _plain(cell.source, names):
                cells.append(new_markdown_cell(text))
        else:
            cells.append(cell)
            if not solutions:
                cell.update(outputs=[], execution_count=None)
            if {"hide-input", "hide-cell", "remove-cell"} & set(cell.metadata.get("tags", [])):
                cell.metadata["jupyter"] = {"source_hidden": True}
            if figure := cell.metadata.pop("mystnb", {}).get("figure"):
                caption = f"**{names.get(figure.get('name'), 'Figure')}.** {figure['caption']}"
                cells.append(new_markdown_cell(_plain(caption, names)))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook.cells = cells
    return notebook


def _note(site: str) -> str:
    page = f"“{_page_title(Path(INSTALL).name)}”"
    return NOTE.format(page=f"[{page}]({site}{INSTALL}.html)" if site else page)


def _split_at_solutions(cells):
    for cell in cells:
        if cell.cell_type == "markdown":
            yield from (new_markdown_cell(part.strip()) for part in GATE.split(cell.source))
        else:
            yield cell


def _only_glues(cell) -> bool:
    return cell.cell_type == "code" and all(
        ast.unparse(statement).startswith("glue(") for statement in ast.parse(cell.source).body
    )


def _names(notebook) -> dict[str, str]:
    """The text that stands for each glued value, and for each label on this page."""
    text = prose(notebook)
    figures = (cell.metadata.get("mystnb", {}).get("figure") for cell in notebook.cells)
    labels = {
        "Figure {}": [figure.get("name") for figure in figures if figure],
        "({})": EQUATION.findall(text),
        "Exercise {}": re.findall(r"\{exercise\}.*\n(?::.*\n)*?:label: *(\S+)", text),
    }
    return {
        **dict(re.findall(r"^\(([\w:-]+)\)=\s+#+ (.*)", text, re.MULTILINE)),
        **{key: form.format(n) for form in labels for n, key in enumerate(labels[form], 1)},
        **{f"glue:{k}": re.sub(r"([\\`*_<$\[|])", r"\\\1", v) for k, v in glued(notebook)},
    }


def _plain(text: str, names: dict[str, str]) -> str:
    text = _directives(TARGET.sub("", text), names)
    text = EQUATION.sub(lambda match: f"\\tag{{{names[match[1]].strip('()')}}}\n$$", text)
    return ROLE.sub(lambda match: _role(*match.groups(), names), text).strip()


def _directives(text: str, names: dict[str, str]) -> str:
    def replace(match):
        kind, argument = match["kind"], match["argument"]
        body = _directives(textwrap.dedent(match["body"]), names).strip()
        if kind == "math":
            return f"$$\n{body}\n$$"
        if kind == "exercise":
            label = re.search(r":label: *(\S+)", match["options"])[1]
            return f"### {names[label]}{f': {argument}' if argument else ''}\n\n{body}"
        box = f"**{argument or kind.capitalize()}**\n\n{body}"
        return textwrap.indent(box, "> ", lambda line: True)

    return DIRECTIVE.sub(replace, text)


def _role(kind: str, content: str, names: dict[str, str]) -> str:
    if kind == "glue:text":
        return names[f"glue:{content}"]
    if kind.startswith("cite"):
        works = [_works()[key.strip()] for key in content.split(",")]
        if kind == "cite:t":
            return "; ".join(f"{authors} ({year})" for authors, year in works)
        return f"({'; '.join(f'{authors}, {year}' for authors, year in works)})"
    if own_words := re.fullmatch(r"(.+?)\s*<.+>", content, re.DOTALL):
        return own_words[1]
    if kind == "doc":
        return f"“{_page_title(Path(content).name)}”"
    if kind in ("func", "class", "meth"):
        return f"`{content.lstrip('~')}`"
    return names.get(content, content)


@cache
def _page_title(stem: str) -> str:
    page = next(ROOT / page for page in PAGES if Path(page).name == stem)
    if page.with_suffix(".ipynb").exists():
        return title(prose(stored(page)))
    return title(page.with_suffix(".md").read_text(encoding="utf-8"))


@cache
def _works() -> dict[str, tuple[str, str]]:
    """The authors and year of each work in the bibliography."""
    works = {}
    for path in ROOT.glob("book/reference/*.bib"):
        for key, entry in pybtex.database.parse_file(path).entries.items():
            people = entry.persons["author"]
            last = [str(Text.from_latex(" ".join(p.prelast_names + p.last_names))) for p in people]
            authors = f"{last[0]} et al." if len(last) > 2 else " and ".join(last)
            works[key] = authors, entry.fields["year"]
    return works


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=ROOT / "handouts", help="the folder to fill")
    parser.add_argument("--solutions", action="store_true", help="keep solutions and outputs")
    arguments = parser.parse_args()
    for script in CHAPTERS:
        if arguments.solutions or script != SCORECARD:
            notebook = readable(stored(script), solutions=arguments.solutions)
            path = arguments.into / f"{name(script)}.ipynb"
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, path)
            print(path)
