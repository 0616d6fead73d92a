"""What the book adds to Sphinx."""

from pathlib import Path


def configure(app, config):
    """Read every bibliography in the reference part."""
    root = Path(app.srcdir)
    config.bibtex_bibfiles = sorted(
        str(path.relative_to(root)) for path in root.glob("book/reference/*.bib")
    )


def drop_thebe(app, pagename, templatename, context, doctree):
    """Jupyter Book adds Thebe's script twice, an error in the browser, and we do not use it."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes}"
    ]


def setup(app):
    app.connect("html-page-context", drop_thebe)
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
