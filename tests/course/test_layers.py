"""The package is three parts: the helper, own_data and teaching. Each uses only what it may."""

import ast
import inspect
import os
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import perfteach as pt

PACKAGE = Path(pt.__file__).parent
HELPER = ["_core", "measures", "examples", "views", "explore"]
TABLE_READER = [f"own_data.{name}" for name in ("text", "header", "table", "errors")]
TEACHING = ["teaching", "practice", "assignments"]  # the last two are its public faces
MAY_USE = {
    **{folder: HELPER[: i + 1] for i, folder in enumerate(HELPER)},
    "own_data": [*HELPER, "own_data"],
    "teaching": [*HELPER, *TABLE_READER, *TEACHING],
    "cli": [*HELPER, "own_data", *TEACHING, "cli"],
}
ONLY_FOR_TESTS = {"polars", "nbgrader", "playwright", "scipy"}
ONLY_ON_USE = {"sklearn", "pandas"}


class Running(ast.NodeTransformer):
    """Leaves out the two exceptions: names for annotations, and a method that is one call of a
    view, such as `cm.plot()`."""

    def visit_If(self, node):
        return (
            node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)
        )

    def visit_ClassDef(self, node):
        node.body = [one for one in node.body if not self.hands_over(one)]
        return self.generic_visit(node)

    @staticmethod
    def hands_over(method):
        if not isinstance(method, ast.FunctionDef):
            return False
        steps = "\n".join(map(ast.unparse, method.body[bool(ast.get_docstring(method)) :]))
        return re.fullmatch(r"return (str\()?perfteach\.(views\.\w+|plots)\.\w+\(self\b.*", steps)


def reached(source, package):
    """The dotted names that some code imports, takes from `perfteach`, or holds as text."""
    nodes = list(ast.walk(Running().visit(ast.parse(source))))
    imports = [one for node in nodes if isinstance(node, ast.Import) for one in node.names]
    aliases = {one.asname or "perfteach" for one in imports if one.name == "perfteach"}
    yield from (one.name for one in imports)
    for node in nodes:
        match node:
            case ast.ImportFrom(module, names, level):
                home = resolve_name("." * level + (module or ""), package)
                yield from (f"{home}.{one.name}" for one in names)
            case ast.Attribute(ast.Name(name), attribute) if name in {"perfteach", *aliases}:
                yield f"perfteach.{attribute}"
            case ast.Constant(str(text)) if re.fullmatch(r"perfteach\.[\w.]+", text):
                yield text


def home_of(name):
    """A dotted name's place in the package. pt.sheet, for one, lives in teaching."""
    first = name.split(".")[1]
    if first in [*pt.__all__, "plots"]:
        public = getattr(pt, first)
        name = public.__name__ if inspect.ismodule(public) else public.__module__
    return name.removeprefix("perfteach.")


def out_of_bounds(source, package):
    allowed = tuple(f"{part}." for part in MAY_USE[package.split(".")[1]])
    for name in reached(source, package):
        if name.partition(".")[0] in ONLY_FOR_TESTS:
            yield name
        elif name.startswith("perfteach."):
            home = f"{home_of(name)}."
            if home.partition(".")[0] in [*MAY_USE, *TEACHING] and not home.startswith(allowed):
                yield name
    at_the_top = [node for node in ast.parse(source).body if "Import" in type(node).__name__]
    for name in reached("\n".join(map(ast.unparse, at_the_top)), package):
        if name.partition(".")[0] in ONLY_ON_USE:
            yield name


def test_every_folder_has_its_place():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_USE)


@pytest.mark.parametrize("folder", MAY_USE)
def test_a_folder_uses_only_what_it_may(folder):
    found = [
        f"{path.relative_to(PACKAGE)}: {name}"
        for path in (PACKAGE / folder).rglob("*.py")
        for package in [".".join(path.relative_to(PACKAGE.parent).parent.parts)]
        for name in out_of_bounds(path.read_text(encoding="utf-8"), package)
    ]
    assert found == []


def test_calculating_plotting_and_exploring_load_only_the_helper(tmp_path):
    script = """if True:
        import sys
        import perfteach as pt

        def loaded():
            print(*sys.modules)

        cars, model = pt.examples.cars, pt.examples.car_scores
        cars.kappa, cars.interval("ppv"), model.auc, pt.examples.penguins.average("f1", "macro")
        cars.report(), cars.explain("kappa"), model.report(), pt.glossary()
        loaded()
        cars.plot(), model.plot_roc(), model.plot_distributions()
        for name in set(pt.explore.__all__) - {"upload"}:
            getattr(pt.explore, name)
        pt.explore.counts().value, pt.explore.threshold().value
        loaded()
    """
    options = {"cwd": tmp_path, "text": True, "env": os.environ | {"MPLBACKEND": "agg"}}
    printed = subprocess.check_output([sys.executable, "-c", script], **options).splitlines()
    calculating, exploring = (set(line.split()) for line in (printed[0], printed[-1]))
    assert not calculating & {"matplotlib", "anywidget", "IPython"}
    assert not exploring & (ONLY_ON_USE | ONLY_FOR_TESTS)
    assert {name.split(".")[1] for name in exploring if name.startswith("perfteach.")} == {*HELPER}


@pytest.mark.parametrize(
    "source",
    [
        "import perfteach.views.markup",
        "from perfteach.views.markup import View",
        "from perfteach import views",
        "from perfteach import sheet",
        "from ..views import markup",
        "from .. import views",
        "from perfteach import plots",
        "def f():\n from perfteach.explore import counts",
        "import perfteach\ndef f(x):\n return perfteach.views.tables.matrix_table(x)",
        "class A:\n def f(self):\n  x = 1\n  return perfteach.views.tables.matrix_table(self)",
        "class A:\n def f(self):\n  return perfteach.explore.tables.counts(self)",
        "import perfteach as pt\npt.read_predictions",
        "import_module('perfteach.cli')",
        "sys.modules.get('perfteach.teaching.grading.marking')",
        "if TYPE_CHECKING:\n pass\nelse:\n import perfteach.views",
    ],
)
def test_each_way_of_reaching_upward_is_caught(source):
    assert list(out_of_bounds(source, "perfteach.measures"))
    assert not list(out_of_bounds(source, "perfteach.cli"))


@pytest.mark.parametrize(
    ("folder", "allowed", "refused"),
    [
        ("teaching", "import perfteach.own_data.table", "import perfteach.own_data.predictions"),
        ("teaching", "from perfteach import Scores", "from perfteach import read_predictions"),
        ("own_data", "import perfteach.explore", "import perfteach.practice"),
        ("own_data", "def f():\n import sklearn.base", "from sklearn import base"),
        ("views", "def f():\n import pandas", "def f():\n import scipy"),
    ],
)
def test_the_borders_between_the_parts(folder, allowed, refused):
    assert not list(out_of_bounds(allowed, f"perfteach.{folder}"))
    assert list(out_of_bounds(refused, f"perfteach.{folder}"))
