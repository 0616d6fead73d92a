"""What the book adds to Sphinx."""

import os
import re
from pathlib import Path

import nbformat

from api import missing_imports, section
from handouts import readable


def configure(app, config):
    """Read every bibliography, and link to the repository when GitHub builds the book."""
    root = Path(app.srcdir)
    config.bibtex_bibfiles = sorted(
        str(path.relative_to(root)) for path in root.glob("book/reference/*.bib")
    )
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        config.html_theme_options.update(
            repository_url=f"{os.environ['GITHUB_SERVER_URL']}/{repository}",
            repository_provider="github",
            repository_branch=os.environ["GITHUB_REF_NAME"],
            use_repository_button=True,
            launch_buttons={
                "binderhub_url": "https://mybinder.org",
                "notebook_interface": "jupyterlab",
            },
        )


def list_api(app, docname, source):
    """Expand each ``% api: part`` line of the API page."""
    if docname == "book/reference/api":
        source[0] = re.sub(r"(?m)^% api: (\w+)$", lambda match: section(match[1]), source[0])


def complete_example(app, what, name, value, options, lines):
    """Start a docstring's example with the imports that a reader needs."""
    for line in reversed(missing_imports("\n".join(lines))):
        first = next(number for number, text in enumerate(lines) if text.startswith(">>>"))
        lines.insert(first, f">>> {line}")


def drop_thebe(app, pagename, templatename, context, doctree):
    """Jupyter Book adds Thebe's script twice, an error in the browser, and we do not use it."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}"
    ]


def write_downloads(app, error):
    """Make the download button give a notebook in plain Markdown."""
    if error is None:
        folder = Path(app.outdir, "_sources")
        for download in folder.rglob("*.ipynb"):
            chapter = nbformat.read(app.srcdir / download.relative_to(folder), as_version=4)
            nbformat.write(readable(chapter, solutions=True), download)


def setup(app):
    app.connect("config-inited", configure)
    app.connect("source-read", list_api)
    app.connect("autodoc-process-docstring", complete_example)
    app.connect("html-page-context", drop_thebe)
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
