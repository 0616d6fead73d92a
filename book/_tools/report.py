"""`make report`: run the your-legislature chapter on a file of votes, and write it as one page.

VOTES, MEMBERS, ROLLCALLS, OUT and OPTIONS come from the environment. The page leaves out the
chapter's code and its cells tagged book-only.
"""

import ast
import inspect
import os
import re
import sys
import tempfile
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
import jupytext
import nbformat
import papermill
from markdown_it import MarkdownIt

import yeanay as yn
from chapters import ROOT
from run_chapters import execute

CHAPTER = ROOT / "book/beyond/your-legislature.py"
PAGE = "report.html"
EXAMPLE = """OPTIONS="encoding='cp1252', words={'P': 'abstain'}, anchor='Die Linke'\""""
USAGE = (
    "Name your file of votes:\n  make report VOTES=my.csv [MEMBERS=members.csv] "
    f"[ROLLCALLS=rollcalls.csv] [OUT=folder]\n    [{EXAMPLE}]"
)
CHAPTER_OPTIONS = ("anchor", "topics", "stop_words")
# The browser draws the figures' text, so a name in a script that Matplotlib lacks still shows.
SETUP = """
import warnings
import matplotlib
from matplotlib_inline.backend_inline import set_matplotlib_formats

set_matplotlib_formats("svg")
matplotlib.rcParams["svg.fonttype"] = "none"
warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not")
warnings.showwarning = lambda message, *_, **__: say(str(message), "Warning")
get_ipython().kernel.log.disabled = True  # it may log its own shutdown as an error
"""


@dataclass
class Section:
    """A heading of the page, with its HTML and its notes of what was skipped or is doubtful."""

    title: str
    parts: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)


def parse_options(text: str, reader) -> dict:
    """Options written as a Python call's keywords, in which a single word needs no quotes."""
    source = f"options({text})"

    def value(node):
        if isinstance(node, ast.Dict):
            return dict(zip(map(value, node.keys), map(value, node.values), strict=True))
        if isinstance(node, ast.List | ast.Tuple):
            return list(map(value, node.elts))
        try:
            return ast.literal_eval(node)
        except ValueError:
            return ast.get_source_segment(source, node)

    try:
        call = ast.parse(source, mode="eval").body
        if not isinstance(call, ast.Call) or call.args:
            raise SyntaxError
        options = {keyword.arg: value(keyword.value) for keyword in call.keywords}
    except (SyntaxError, TypeError):
        raise ValueError(f"Cannot read OPTIONS. Put commas between them, as in {EXAMPLE}") from None
    parameters = inspect.signature(reader).parameters.values()
    known = [*(p.name for p in parameters if p.kind is p.KEYWORD_ONLY), *CHAPTER_OPTIONS]
    if unknown := [name for name in options if name not in known]:
        raise ValueError(f"OPTIONS takes {', '.join(known)}; not {unknown[0]}.")
    return options


def parameters_from(environment: Mapping[str, str]) -> dict:
    """The chapter's parameters, with absolute paths, since it runs in a folder of its own."""
    files = {}
    for name in ("VOTES", "MEMBERS", "ROLLCALLS"):
        if re.match("https?://", given := environment.get(name, "")):
            files[name.lower()] = given
        elif given:
            if not (path := Path(given).expanduser().absolute()).is_file():
                raise ValueError(f"{name}: there is no file {path}.")
            files[name.lower()] = str(path)
    if "votes" not in files:
        raise ValueError(USAGE)
    is_ord = files["votes"].lower().endswith(".ord")
    if is_ord and len(files) > 1:
        raise ValueError("An .ord file is read by itself; leave out MEMBERS and ROLLCALLS.")
    reader = yn.read_ord if is_ord else yn.read_votes
    options = parse_options(environment.get("OPTIONS", "").strip(), reader)
    own = {name: options.pop(name) for name in CHAPTER_OPTIONS if name in options}
    return {**files, **own, "options": options}


def run(parameters: dict) -> nbformat.NotebookNode:
    """The chapter's run, without its lesson."""
    notebook = jupytext.read(CHAPTER)
    cells = [cell for cell in notebook.cells if "book-only" not in cell.metadata.get("tags", [])]
    cells.insert(2, nbformat.v4.new_code_cell(SETUP))  # after the parameters and the imports
    notebook.cells = cells
    try:
        return execute(notebook, parameters)
    except papermill.PapermillExecutionError as error:
        kind = "" if error.ename == "ValueError" else f"{error.ename}: "
        raise ValueError(f"{kind}{error.evalue}") from None


def sections(notebook: nbformat.NotebookNode) -> list[Section]:
    """The run's prose and outputs. Of a skipped section, only the reason is kept."""
    found = [Section("Data check")]  # for whatever the reader says before the first heading
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            heading, _, prose = cell.source.partition("\n")
            if (title := heading.removeprefix("## ")) != found[-1].title:
                found.append(Section(title))
            found[-1].parts.append(MarkdownIt().render(prose))
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if note := output.get("metadata", {}).get("note"):
                if tuple(note) not in found[-1].notes:
                    found[-1].notes.append(tuple(note))
                    found[-1].parts.append(f'<div class="note">{data["text/html"]}</div>')
            elif "image/svg+xml" in data:
                found[-1].parts.append(_figure(data["image/svg+xml"], cell.metadata["mystnb"]))
            elif "text/html" in data:
                found[-1].parts.append(f'<div class="output">{data["text/html"]}</div>')
    for section in found:
        if "Skipped" in dict(section.notes):
            section.parts = [part for part in section.parts if part.startswith('<div class="note"')]
    return found


def _figure(svg: str, about: dict) -> str:
    return jinja2.Template(
        '<figure><img src="data:image/svg+xml;base64,{{ data }}" alt="{{ image.alt }}">'
        "<figcaption>{{ figure.caption }}</figcaption></figure>",
        autoescape=True,
    ).render(data=b64encode(svg.encode()).decode(), **about)


def earlier_files(folder: Path) -> set[str]:
    """The files that the report in this folder says it wrote."""
    page = (folder / PAGE).read_bytes() if (folder / PAGE).is_file() else b""
    listed = re.search(rb'<meta name="yeanay-files" content="([a-z. -]+)">', page)
    return set(listed[1].decode().split()) if listed else set()


def check_room(folder: Path, names: set[str], inputs: list[Path]) -> None:
    """Refuse to replace an input, or any file that an earlier report did not write."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"OUT names a folder, and {folder} is a file.")
    ours = earlier_files(folder)
    for path in (folder / name for name in sorted(names | ours)):
        if path.exists() and (path.name not in ours or any(map(path.samefile, inputs))):
            raise ValueError(f"The report would replace {path}. Move it, or name another OUT.")


def write_report(environment: Mapping[str, str]) -> str:
    """Write the page and the CSV files, and return what to tell the user."""
    parameters = parameters_from(environment)
    given = [
        Path(parameters[key]) for key in ("votes", "members", "rollcalls") if key in parameters
    ]
    inputs = [path for path in given if path.exists()]
    folder = Path(environment.get("OUT") or "report").expanduser().absolute()
    check_room(folder, {PAGE}, inputs)
    print(f"Analysing {given[0].name} ...", flush=True)
    # Nothing reaches the folder until all is ready. On one disk, each move is then a rename.
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    with tempfile.TemporaryDirectory(prefix=".report-", dir=nearest) as scratch:
        found = sections(run({**parameters, "out": scratch}))
        tables = sorted(path.name for path in Path(scratch).iterdir())
        template = Path(__file__).with_name("report.html.jinja").read_text(encoding="utf-8")
        page = jinja2.Template(template, autoescape=True).render(
            title=parameters["options"].get("name") or given[0].name,
            sources=[path.name for path in given],
            options=environment.get("OPTIONS"),
            sections=found,
            tables=tables,
        )
        Path(scratch, PAGE).write_text(page, encoding="utf-8")
        check_room(folder, {*tables, PAGE}, inputs)
        folder.mkdir(parents=True, exist_ok=True)
        for name in earlier_files(folder) - {*tables, PAGE}:
            (folder / name).unlink(missing_ok=True)
        for name in (PAGE, *tables):
            Path(scratch, name).replace(folder / name)
    notes = [f"{kind} ({s.title}): {text}" for s in found for kind, text in s.notes]
    return "\n".join([*notes, f"Wrote {folder / PAGE} and {len(tables)} CSV files beside it."])


if __name__ == "__main__":
    try:
        print(write_report(os.environ))
    except (ValueError, OSError) as error:
        hint = '\nOptions go in OPTIONS="...".' if re.search(r"\b[a-z_]+=", str(error)) else ""
        sys.exit(f"{error}{hint * ('OPTIONS' not in str(error))}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
