import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import perfteach as pt
from perfteach import assignments, practice
from perfteach.cli import COMMANDS

ROOT = Path(__file__).parents[2]
NEEDS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("pt.examples.cars.report()", {"matplotlib", "scipy", "ipywidgets", "IPython"}),
        (
            "[getattr(pt.explore, x)().scene.picture() for x in "
            "['counts', 'balance', 'formula', 'population', 'chance', 'shuffle', 'classes']]",
            {"matplotlib", "scipy"},
        ),
    ],
)
def test_heavy_libraries_load_on_first_use(code, unwanted):
    script = f"import sys, perfteach as pt; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert unwanted.isdisjoint(loaded)


def members(value):
    return [name for name in dir(value) if not name.startswith("_")]


EXAMPLES = [
    name
    for name, value in vars(pt.examples).items()
    if isinstance(value, pt.ConfusionMatrix | pt.MulticlassMatrix | pt.Scores)
    or getattr(value, "__module__", "") == "perfteach.examples"
]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Two classes", members(pt.examples.cars)),
        ("Scores", members(pt.examples.m1)),
        ("Many classes", members(pt.examples.penguins)),
        ("Many classes", members(pt.ClassProbabilities([0, 1], [[1, 0], [0, 1]], [0, 1]))),
        ("Explorers", pt.explore.__all__),
        ("Examples", EXAMPLES),
        ("Files and sheets", [*practice.__all__, *assignments.__all__]),
        ("Commands", [f"perfteach {name}" for name in COMMANDS]),
        ("", [f"pt.{name}" for name in pt.__all__]),
    ],
)
def test_the_reference_lists_each_public_name_in_its_own_section(heading, names):
    sections = (ROOT / "docs/reference.md").read_text(encoding="utf-8").split("\n## ")
    text = "".join(section for section in sections if section.startswith(heading))
    assert names
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []


def test_every_library_that_is_imported_is_declared():
    imported = set()
    for path in (ROOT / "perfteach").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                imported.add(name.partition(".")[0])
    homes = packages_distributions()
    libraries = imported - {"perfteach", *sys.stdlib_module_names}
    used = {homes[name][0].lower().replace("_", "-") for name in libraries}
    assert used - {re.match(r"[\w-]+", need)[0] for need in NEEDS} == {"pandas"}, "only for frames"


def test_conda_and_pip_ask_for_the_same_packages():
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    by_conda = [need for need in NEEDS if ";" not in need]  # pip adds those for one system
    assert [need for need in by_conda if f"- {need}\n" not in conda.replace("_", "-")] == []
