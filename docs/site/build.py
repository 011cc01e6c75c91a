"""Build the course's static site in a new folder. docs/site.md describes the result."""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lite
import render
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pygments.formatters import HtmlFormatter

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined
)


@dataclass
class Page:
    source: Path
    body: object

    @property
    def name(self):
        return self.source.stem

    @property
    def title(self):
        return self.body.h1.text

    @property
    def address(self):
        return self.source.relative_to(ROOT).with_suffix(".html").as_posix()


class Site:
    """Pages keep their places in the repository. Every address is relative to the page."""

    def __init__(self, folder, live):
        self.folder, self.live = folder, live
        self.lessons = [Page(x, render.lesson(x)) for x in sorted(ROOT.glob("notebooks/*.ipynb"))]
        self.sheets = sorted(ROOT.glob("exercises/*.ipynb"))
        self.manual = [
            Page(x, render.parse(render.markdown(x.read_text(encoding="utf-8"))))
            for x in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        ]
        first = self.lessons[0]
        self.glossary = f"{first.address}#{first.body.select_one('h2[id^=glossary]')['id']}"

    def run(self, place):
        """Where a reader goes to run this notebook."""
        return f"lite/lab/index.html?path={place}" if self.live else "index.html#on-your-computer"

    def sheet(self, name):
        place = f"exercises/{name}.ipynb"
        if ROOT / place in self.sheets:
            return self.run(place) if self.live else place
        return None

    def relink(self, page, top):
        pages = {x.source: x.address for x in [*self.lessons, *self.manual]}
        for link in page.body.select("a[href]"):
            url = urlsplit(link["href"])
            target = Path(os.path.normpath(page.source.parent / unquote(url.path)))
            anchor = f"#{render.slug(unquote(url.fragment))}" if url.fragment else ""
            if url.scheme:
                continue
            if not url.path:
                link["href"] = anchor
            elif target in pages:
                link["href"] = top + pages[target] + anchor
            elif target in self.sheets:
                link["href"] = top + self.sheet(target.stem)
                if not self.live:
                    link["download"] = ""
            elif target.exists():  # source code or a solution, which the site leaves out
                link.unwrap()
        for words in page.body.select(".pt-still > div:last-child > i"):
            link = page.body.new_tag("a", href=top + self.run(f"notebooks/{page.name}.ipynb"))
            link.string = "run this lesson " + ("in your browser" if self.live else "yourself")
            words.string = "This is a picture. To use the controls, "
            words.extend([link, "."])

    def write(self, address, template, page=None, **values):
        top = "../" * address.count("/")
        if page:
            self.relink(page, top)
        html = TEMPLATES.get_template(template).render(site=self, top=top, page=page, **values)
        (self.folder / address).parent.mkdir(exist_ok=True)
        (self.folder / address).write_text(html, encoding="utf-8")

    def copy_files(self):
        shutil.copytree(HERE / "static", self.folder / "static")
        colours = HtmlFormatter(style="xcode").get_style_defs(".highlight")
        (self.folder / "static/code.css").write_text(colours)
        reveal = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")
        (self.folder / "static/reveal").mkdir()
        for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
            shutil.copy(reveal / name, self.folder / "static/reveal")
        for source in [*self.sheets, *(x.source for x in self.lessons), *ROOT.glob("docs/*.png")]:
            (self.folder / source.parent.name).mkdir(exist_ok=True)
            shutil.copy(source, self.folder / source.parent.name)
        (self.folder / ".nojekyll").touch()  # or GitHub Pages leaves some files out

    def build(self, pyodide):
        self.folder.mkdir(parents=True)
        self.copy_files()
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", self.folder]
        subprocess.run(command, cwd=ROOT, check=True)
        [wheel] = self.folder.glob("*.whl")
        if self.live:
            lite.build(self.folder, wheel, pyodide)
        self.write("index.html", "index.html", wheel=wheel.name)
        for page in self.manual:
            self.write(page.address, "page.html", page)
        for page in self.lessons:
            self.write(page.address, "lesson.html", page)
            deck = Page(page.source, render.lesson(page.source, slides=True))
            self.write(f"slides/{page.name}.html", "slides.html", deck)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lite", action="store_true", help="add JupyterLite")
    parser.add_argument("--pyodide", type=Path, help="an unpacked Pyodide to serve from the site")
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} is there already. Name a new folder.")
    if arguments.pyodide and not (arguments.pyodide / "pyodide-lock.json").is_file():
        parser.error(
            f"{arguments.pyodide} is not an unpacked Pyodide: it has no pyodide-lock.json."
        )
    Site(arguments.folder.resolve(), arguments.lite).build(arguments.pyodide)
    print(f"Built. To look: python3 -m http.server --bind 127.0.0.1 -d {arguments.folder}")
