"""What the book adds to Sphinx."""

import os
import re
from pathlib import Path

import nbformat
from docutils import nodes
from hatchling.builders.wheel import WheelBuilder

from api import missing_imports, section
from equations import write_equation, write_formula
from handouts import readable


def configure(app, config):
    """Read every bibliography, and link to the repository when GitHub builds the book."""
    root = Path(app.srcdir)
    config.bibtex_bibfiles = sorted(
        str(path.relative_to(root)) for path in root.glob("book/reference/*.bib")
    )
    if address := os.environ.get("BOOK_URL"):
        config.html_baseurl = f"{address.rstrip('/')}/"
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


def improve_search(app, pagename, templatename, context, doctree):
    """Only the search page needs the script that changes Sphinx's search."""
    if pagename == "search":
        app.add_js_file("search.js", loading_method="defer")


def ship_wheel(app, error):
    """Put the package's wheel at the top of the site, where the install page links to it."""
    if error is None and app.config.ship_wheel:
        for stale in Path(app.outdir).glob("*.whl"):
            stale.unlink()
        list(WheelBuilder(str(app.srcdir)).build(directory=str(app.outdir), versions=["standard"]))


def write_downloads(app, error):
    """Make the download button give a notebook in plain Markdown."""
    if error is None:
        folder = Path(app.outdir, "_sources")
        for download in folder.rglob("*.ipynb"):
            chapter = nbformat.read(app.srcdir / download.relative_to(folder), as_version=4)
            notebook = readable(chapter, solutions=True, site=app.config.html_baseurl)
            nbformat.write(notebook, download)


def setup(app):
    app.add_config_value("ship_wheel", True, "html")
    app.add_node(nodes.math, override=True, html=(write_formula, None))
    app.add_node(nodes.math_block, override=True, html=(write_equation, None))
    app.connect("config-inited", configure)
    app.connect("source-read", list_api)
    app.connect("autodoc-process-docstring", complete_example)
    app.connect("html-page-context", drop_thebe)
    app.connect("html-page-context", improve_search)
    app.connect("build-finished", ship_wheel)
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
