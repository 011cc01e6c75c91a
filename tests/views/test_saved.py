"""What comes back when a cell runs again, with a stand-in for the kernel's shell."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import perfteach as pt
from perfteach.explore import store, widget

LEFT = Path(__file__).parent / "left.ipynb"  # saved by release 0.1 after FN was set to 37
FROZEN = Path(__file__).parent / "frozen-progress-1.json"


@pytest.fixture
def run(progress_file, monkeypatch):
    """Runs a cell, as a kernel in an empty folder would."""
    shell = SimpleNamespace(user_ns={"In": []}, execution_count=0)
    monkeypatch.chdir(progress_file.parent)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.setattr(widget, "get_ipython", lambda: shell)
    monkeypatch.setattr(widget, "_made_by", {})
    store._left.cache_clear()

    def run(source, cell="one"):
        shell.user_ns["In"].append(source)
        shell.execution_count += 1
        monkeypatch.setattr(store, "request", lambda: {"metadata": {"cellId": cell}})
        return eval(source)

    return run


def hear(explorer, *moves):
    explorer._handle_custom_msg({"moves": moves}, [])
    return explorer


def test_values_saved_by_the_first_release_come_back_and_pass_to_the_store(run):
    shutil.copy(LEFT, ".")
    Path("broken.ipynb").write_bytes(b"\xff{")
    assert run("pt.explore.counts()").value.fn == 37
    assert run("pt.explore.counts()  # edited").value.fn == 37
    hear(run("pt.explore.counts()"), ["reset", ""])
    assert run("pt.explore.counts()").value == pt.examples.cars


def test_every_explorer_looks_for_the_key_that_the_first_release_gave_it(run):
    keys = json.loads(LEFT.with_name("frozen-keys-0.1.json").read_text())
    assert {source: run(source).key for source in keys} == keys and len(keys) == 18


def test_a_notebook_does_not_take_another_notebooks_values(run, monkeypatch):
    shutil.copy(LEFT, ".")
    Path("mine.ipynb").write_text('{"cells": []}')
    monkeypatch.setenv("JPY_SESSION_NAME", str(Path("mine.ipynb").resolve()))
    assert run("pt.explore.counts()").value == pt.examples.cars


def test_the_first_version_of_the_store_opens(run, progress_file):
    shutil.copy(FROZEN, progress_file)
    assert run("pt.explore.counts()").value.fn == 37
    assert run("pt.explore.threshold()", "two").scene.typed == {"cut": "0.28"}
    assert run("pt.ask('accuracy/do_nothing')").scene.over
    assert list(run("pt.drill('rates')").value.values()) == ["coming back"]
    assert "Continue with 2" in run("pt.progress()").scene.picture()


def test_values_belong_to_one_explorer_of_one_cell(run):
    pair = "pt.explore.counts(), pt.explore.counts()"
    hear(run(pair)[1], ["TP", "41"])
    assert [x.value.tp for x in run(pair)] == [10, 41]
    assert [x.value.tp for x in run(pair, "another")] == [10, 10]
    assert run("pt.explore.counts(pt.examples.disease)").value == pt.examples.disease
    hear(run("pt.explore.counts()"), ["FN", "5"])
    assert run("pt.explore.counts(pt.examples.disease)").value == pt.examples.disease
    assert run("pt.explore.counts()").value.fn == 5


def test_a_box_left_empty_comes_back_with_its_last_good_value(run):
    hear(hear(run("pt.explore.counts()"), ["TP", "41"]), ["TP", ""])
    assert run("pt.explore.counts()").value.tp == 41


@pytest.mark.parametrize(
    "source", ["pt.explore.counts()", "pt.ask('accuracy/do_nothing')", "pt.drill()"]
)
def test_an_item_that_makes_no_sense_is_passed_over(run, source):
    fresh = run(source)
    store.put(*fresh._address, {"start": {}, "typed": {"TP": "many"}, "tries": 3, "ideas": [1]})
    assert run(source).frame["html"] == fresh.frame["html"]


def test_a_follower_keeps_up_even_when_its_leader_runs_again(run):
    follow = run("pt.explore.counts()").follow
    run("'a later cell'", "two")
    follower = follow(lambda cm: f"TP is {cm.tp}.")
    leader = hear(run("pt.explore.counts()"), ["TP", "41"])
    assert "TP is 41." in follower._relay[0].frame["html"]
    assert "TP is 41." in follower.scene.picture()
    assert "pt-stale" in hear(leader, ["TP", ""]).frame["html"]
    assert "TP is empty" in follower._relay[0].frame["html"]


def test_a_failure_inside_an_explorer_is_shown():
    explorer = pt.explore.threshold()
    with pytest.raises(ValueError, match="could not convert"):
        explorer._hear(explorer, {"id": "a", "moves": [["picture", "left"]]}, [])
    assert explorer.frame["id"] == "a"
    assert "Run its cell again" in explorer.frame["html"]
