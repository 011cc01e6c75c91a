import asyncio
import sys

import matplotlib
import pytest
from hypothesis import settings

from perfteach.explore import store

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")

# nbformat's checker would load this parser of addresses, which takes seconds and is not needed.
sys.modules["rfc3987_syntax"] = None

# Not for nbval, since a new run cannot give what these samples saved: an edit, and a check's time.
collect_ignore = ["views/left.ipynb", "assignments/sample/variants.ipynb"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Playwright leaves its event loop running between tests, where the grader could start none."""
    if "browser" in getattr(item, "fixturenames", ()):
        return (yield)
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return (yield)
    finally:
        asyncio._set_running_loop(playwrights)


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture
def progress_file(tmp_path, monkeypatch):
    """Turns the progress store on, in an empty folder."""
    monkeypatch.setattr(store, "file", tmp_path / store.NAME)
    monkeypatch.setattr(store, "notices", [])
    monkeypatch.setattr(store, "_unsaved", None)
    return store.file
