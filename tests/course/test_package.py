import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import perfteach as pt
from perfteach import practice

ROOT = Path(__file__).parents[2]
LAYERS = ["measures", "examples", "files", "views", "explore", "practice", "classroom", "cli"]


def imported(path):
    """What a file imports when it runs. Names for annotations alone do not count."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    tree.body = [x for x in tree.body if not ast.unparse(x).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (start + alias.name for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    above = tuple(f"perfteach.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    barred = (*above, "sklearn", "pandas", "polars", "nbgrader", "playwright")
    names = [name for path in (ROOT / "perfteach" / layer).rglob("*.py") for name in imported(path)]
    assert names
    assert [name for name in names if name.startswith(barred)] == []


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("pt.examples.cars.explain('kappa')", {"matplotlib", "scipy", "ipywidgets", "IPython"}),
        (
            "[getattr(pt.explore, x)().picture() for x in "
            "['counts', 'balance', 'formula', 'population', 'chance', 'shuffle', 'classes']]",
            {"matplotlib", "scipy"},
        ),
    ],
)
def test_heavy_libraries_load_on_first_use(code, unwanted):
    script = f"import sys, perfteach as pt; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert unwanted.isdisjoint(loaded)


def test_the_reference_page_lists_all_that_is_public():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    values = pt.examples.cars, pt.examples.m1, pt.examples.penguins
    names = [name for value in values for name in dir(value) if not name.startswith("_")]
    for module in (pt, pt.examples, pt.explore, practice):
        names += [name for name in module.__all__ if getattr(module, name)]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []


def test_conda_and_pip_ask_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    assert [need for need in project["dependencies"] if f"- {need}\n" not in conda] == []
