"""Build a few pages from their stored outputs in a temporary folder, and take screenshots."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from browser import DESKTOP, PHONE, reading
from chapters import PAGES, ROOT

TILE = 1600
VIEWS = {"light": {"width": DESKTOP}, "dark": {"dark": True}, "phone": {"width": PHONE}}


def build(pages: list[Path], folder: Path) -> list[str]:
    """Build these pages into ``folder/_build/html``, and return Sphinx's warnings."""
    sources = ("*.ipynb", "*.md", "__pycache__")
    shutil.copytree(ROOT / "book", folder / "book", ignore=shutil.ignore_patterns(*sources))
    pages = list(dict.fromkeys([*pages, Path("book/reference/bibliography.md")]))
    for page in pages:
        shutil.copy(ROOT / page, folder / page)
    # Stand-ins for the other pages keep links to them working.
    for name in set(PAGES) - {page.with_suffix("").as_posix() for page in pages}:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.md").write_text(f"# {Path(name).name}\n", encoding="utf-8")
    shutil.copy(ROOT / "_toc.yml", folder)
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    config["execute"]["execute_notebooks"] = "off"
    config["sphinx"]["config"].update(html_copy_source=False, ship_wheel=False)
    (folder / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", "-q", folder]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stdout + run.stderr)
    return re.sub(r"\x1b\[[\d;]*m", "", run.stderr).replace(f"{folder}/", "").splitlines()


def photograph(page, stem: Path) -> None:
    """Save the page's article as tiles."""
    page.add_style_tag(content=".bd-header-article, #pst-back-to-top { visibility: hidden }")
    box = page.locator("article.bd-article").bounding_box()
    bottom = int(box["y"] + box["height"])
    for number, top in enumerate(range(0, bottom, TILE), 1):
        clip = {**box, "y": top, "height": min(TILE + 40, bottom - top)}
        path = f"{stem}-{number}.png"
        page.screenshot(path=path, clip=clip, full_page=True)
        print(path)
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        print("This page scrolls sideways.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="such as book/congress/roll-calls.py")
    parser.add_argument("--dark", action="store_true", help="also in dark mode")
    parser.add_argument("--phone", action="store_true", help="also at a phone's width")
    parser.add_argument("--unfold", action="store_true", help="with solutions and code unfolded")
    arguments = parser.parse_args()
    pages = [
        page.resolve().relative_to(ROOT).with_suffix(".md" if page.suffix == ".md" else ".ipynb")
        for page in arguments.pages
    ]
    folder = Path(tempfile.mkdtemp(prefix="preview-"))
    print("\n".join(build(pages, folder)) or "No warnings.")
    with reading(folder / "_build/html") as reader:
        for path in pages:
            name = path.with_suffix("").as_posix()
            for view, options in VIEWS.items():
                if getattr(arguments, view, True):
                    with reader.open(name, unfold=arguments.unfold, **options) as page:
                        photograph(page, folder / f"{path.stem}-{view}")
        print(*dict.fromkeys(reader.problems), sep="\n")
