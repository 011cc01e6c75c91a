"""What the two builds hold."""

import json
import re
import tomllib
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import offline
import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[3]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
SHEETS = sorted(ROOT.glob("exercises/*.ipynb"))


@pytest.fixture(params=["plain", "live"])
def site(request):
    return request.getfixturevalue(request.param)


@cache
def read(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def pages(site):
    return [x for x in site.rglob("*.html") if site / "lite" not in x.parents]


def leads_somewhere(site, page, address):
    url = urlsplit(address)
    if url.scheme:
        return True
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    return (
        site in target.parents
        and target.is_file()
        and (not url.fragment or read(target).find(id=unquote(url.fragment)))
        and all((site / "lite/files" / x).is_file() for x in parse_qs(url.query).get("path", []))
    )


def test_no_link_or_anchor_is_broken(site):
    links = [
        (page, tag.get("href", tag.get("src")))
        for page in pages(site)
        for tag in read(page).select("[href], [src]")
    ]
    assert len(links) > 300
    assert [(x.name, to) for x, to in links if not leads_somewhere(site, x, to)] == []


def test_the_front_page_leads_to_every_lesson_deck_and_sheet(site):
    links = {x["href"] for x in read(site / "index.html").select("main a")}
    wanted = {f"{part}/{x.stem}.html" for x in LESSONS for part in ("notebooks", "slides")}
    assert wanted | {f"exercises/{x.name}" for x in SHEETS} <= links


@pytest.mark.parametrize("part", ["notebooks", "slides"])
def test_every_explorer_is_a_picture_that_says_where_to_run_it(site, part):
    seen = 0
    for lesson in LESSONS:
        page = read(site / part / f"{lesson.stem}.html")
        for cell in nbformat.read(site / "notebooks" / lesson.name, 4).cells:
            hidden = part == "slides" and cell.metadata.slideshow.slide_type in ("skip", "notes")
            if cell.cell_type != "code" or "pt.explore." not in cell.source or hidden:
                continue
            still = page.find(id=f"cell-id={cell.id}").select_one(".pt-still")
            assert still, f"{lesson.name}: {cell.source}"
            assert still.select_one(".pt img") or still.select_one(".pt").text.strip()
            assert "Run All" not in still.text
            live = f"../lite/lab/index.html?path=notebooks/{lesson.name}"
            to = live if (site / "lite").exists() else "../index.html#on-your-computer"
            assert still.select("a")[-1]["href"] == to
            seen += 1
        assert all(x.text.strip() or x.img for x in page.select(".jp-OutputArea-child"))
    assert seen >= len(LESSONS)


@pytest.mark.parametrize("part", ["notebooks", "slides"])
def test_no_formula_is_left_as_tex(plain, part):
    pages = [read(x) for x in (plain / part).glob("*.html")]
    assert sum(len(x.select("math mfrac")) for x in pages) >= 3
    assert [found for x in pages for found in re.findall(r"\$\$|\\[a-z]+", x.text)] == []


def test_every_notebook_in_the_site_or_its_wheels_is_a_lesson_or_a_blank_sheet(site):
    files = {x.relative_to(site).as_posix(): x.read_bytes() for x in site.rglob("*.ipynb")}
    files = {name: x for name, x in files.items() if not name.endswith("/jupyter-lite.ipynb")}
    wheels = list(site.rglob("perfteach-*.whl"))
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            names = [x for x in archive.namelist() if x.endswith(".ipynb")]
            files |= {f"{wheel.relative_to(site)}/{x}": archive.read(x) for x in names}
    assert len(files) == 2 * len(wheels) * len(LESSONS + SHEETS) > 0
    assert list(site.rglob("*solution*")) == []
    for name, content in files.items():
        assert content == site.joinpath(*name.split("/")[-2:]).read_bytes(), name
        assert "solution" not in name
        assert b"BEGIN SOLUTION" not in content, name
        for cell in json.loads(content)["cells"]:
            if cell["metadata"].get("nbgrader", {}).get("solution"):
                assert not cell.get("outputs"), name


def test_lite_loads_every_dependency_at_a_version_that_perfteach_accepts(live, pyodide, preloaded):
    """Checked against the list of Pyodide's own distribution, which is what users get."""
    theirs = json.loads((pyodide / offline.REAL_LOCK).read_text())["packages"]
    wheels = [Path(x).name.split("-") for x in preloaded if x.endswith(".whl")]
    versions = {canonicalize_name(name): version for name, version, *_ in wheels}
    versions |= {x: theirs[x]["version"] for x in preloaded if not x.endswith(".whl")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        if needed.name in ("jupyterlab", "nbformat", "psutil"):  # for `start` and `grade`
            assert needed.name not in versions
        else:
            assert versions[needed.name] in needed.specifier
    scripts = live.glob("lite/extensions/@jupyterlite/pyodide-kernel-extension/static/*.js")
    assert any(f"/pyodide/v{offline.VERSION}/".encode() in x.read_bytes() for x in scripts)
