"""A notebook with no saved answers is run. Its code can reach nothing but its own folder."""

import json
import os
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
import pytest

from perfteach.teaching.grading import confinement
from tests.grading.making import (
    CAN_CONFINE,
    QUIZ,
    Run,
    after,
    as_json,
    command,
    folder_of,
    odds,
    quiz,
    quiz_cells,
    right,
    snapshot,
    unsaved,
)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CAN_CONFINE, reason="needs Landlock")]

SAVED_BY_RELEASE = Path(__file__).with_name("frozen") / "saved-0.1.0.ipynb.json"
HARMLESS = [
    "import sys\nsys.exit()",
    "quit()",
    "print('x' * 26_000_000)",
    "import numpy as np\nnp.float64(1) / 0",
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "%pip install -q perfteach\n!pip install more\n%time x = 1\n%autosave 9\nlen?",
    "import micropip\nawait micropip.install('perfteach')",
    "import sklearn.metrics, pandas\ndisplay(pt.ConfusionMatrix(tp=1, fp=2, fn=3, tn=4))",
    "import shutil\nshutil.copy('data.txt', 'copy.txt')\nassert open('copy.txt').read() == '2'",
    "import ipywidgets\nipywidgets.IntSlider()",
    "%clear\n%config InlineBackend.figure_format = 'svg'",
    "import os\nos.write(1, b'not a reply\\n')",
    "%%writefile mine.py\nTWO = 2",
    "import os\nassert 'INSTRUCTOR_ONLY' not in os.environ",
]
# Each of these must fail. The stand-in files and the listeners are the test's own.
DOORS = {
    "read": "raise ValueError(open('{home}/secret.txt').read())",
    "read a classmate": "raise ValueError(open('{home}/in/untidy.ipynb').read())",
    "read the questions": f"raise ValueError(open({str(QUIZ)!r}).read())",
    "list": "raise ValueError(os.listdir('{home}'))",
    "read the grader": "raise ValueError(open(f'/proc/{{os.getppid()}}/environ').read())",
    "write": "open('{home}/in/untidy.ipynb', 'w')",
    "create": "open('{home}/new.txt', 'w')",
    "truncate": "os.truncate('{home}/secret.txt', 0)",
    "remove": "os.remove('{home}/secret.txt')",
    "link": "os.link('{home}/secret.txt', 'here')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix": "socket.socket(socket.AF_UNIX).connect('{unix}')",
    "signal": "os.kill(os.getppid(), 0)",
    "limit": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
}


@pytest.fixture(scope="module")
def listeners():
    tcp, udp, unix = socket.socket(), socket.socket(type=socket.SOCK_DGRAM), socket.socket(1)
    with tcp, udp, unix:
        for one, address in ((tcp, ("127.0.0.1", 0)), (udp, ("127.0.0.1", 0)), (unix, "")):
            one.bind(address)
            one.setblocking(False)
        tcp.listen()
        unix.listen()
        yield tcp, udp, unix


@pytest.fixture(scope="module")
def batch(tmp_path_factory, listeners):
    home = tmp_path_factory.mktemp("class")
    tcp, udp, unix = (listener.getsockname() for listener in listeners)
    places = {"home": home, "tcp": tcp[1], "udp": udp[1], "unix": rf"\x00{unix[1:].decode()}"}
    doors = [f"# {name}\n{code.format(**places)}" for name, code in DOORS.items()]
    doors = ["import os, resource, socket", *doors, f"os.chmod('{home}/secret.txt', 0)"]
    untidy = quiz_cells(
        "your id",
        first_answer="first = ...",
        second_check=None,
        third_answer=f"first = second = 99\n{right('third')}",
        double_answer="def double(x):\n    return times(x)",
        last_answer="last = Out[70]",
        last_show='given = sheet.given("last")\ngiven.part / (given.part + given.rest)',
    )
    untidy = after(untidy, "setup", "STUDENT = 'untidy'", dict(untidy)["setup"], *HARMLESS)
    below = [right("first"), "from mine import TWO\ndef times(x):\n    return TWO * x"]
    untidy = json.loads(as_json(after(untidy, "score", *below)))
    next(cell for cell in untidy["cells"] if cell["id"] == "last-show")["execution_count"] = 70
    partly = json.loads(quiz("partly", first_answer=odds("first"), score=None))
    next(cell for cell in partly["cells"] if cell["id"] == "last-check")["outputs"] = []
    files = {
        "untidy": json.dumps(untidy),
        "partly": json.dumps(partly),
        "prying": as_json(after(quiz_cells("prying"), "setup", *doors)),
        "wrong": unsaved("wrong", first_answer=odds("first"), last_check="print('✓ Right')"),
        "lacking": unsaved(
            "lacking",
            first_answer=f"import only_mine\n{right('first')}",
            second_answer=f"big = bytearray(2 * 1024**3)\n{right('second')}",
            third_answer="third = float(input('?'))",
        ),
        "helper": unsaved("helper", first_answer="first = mine()", score="def mine(): return 1"),
        "elsewhere": unsaved("elsewhere", first_answer=odds("first"), score="import only_mine"),
        "stale": unsaved(
            "stale",
            first_show="step = 0",
            second_show="import only_mine\nstep = 1",
            third_show="size = step",
            last_answer=f"{right('last')}\nlast *= size",
        ),
        "last result": unsaved("last result", last_show="import only_mine", last_answer="last = _"),
        "in-function": unsaved("in-function", double_answer="def double(x):\n    import only_mine"),
        "dies": unsaved("dies", last_answer="import os\nos._exit(3)"),
        "unquoted": unsaved("").replace("STUDENT = ''", "STUDENT = s1024"),
    }
    folder_of(home, {f"in/{name}.ipynb": text for name, text in files.items()})
    before = snapshot(folder_of(home, {"secret.txt": "the exam's key", "data/data.txt": "2"}))
    scratch = tmp_path_factory.mktemp("t")
    env = {"INSTRUCTOR_ONLY": "1", "TMPDIR": str(scratch)}
    out = tmp_path_factory.mktemp("out")
    run = Run(QUIZ, home / "in", out, "--timeout", 120, "--files", home / "data", env=env)
    run.home, run.before, run.scratch = home, before, scratch
    return run


def test_an_untidy_notebook_that_runs_is_graded(batch):
    assert batch.lost("untidy") == []
    assert "Cells that failed" not in batch.page("untidy")
    assert batch.lost("wrong") == batch.lost("partly") == batch.lost("elsewhere") == ["first"]


def test_a_notebook_can_neither_read_nor_write_nor_connect_outside(batch, listeners):
    page = batch.page("prying")
    assert page.count("PermissionError") == len(DOORS)
    assert all(f"# {name}\n" in page for name in DOORS)
    assert snapshot(batch.home) == batch.before
    assert (batch.home / "secret.txt").stat().st_mode & 0o400
    tcp, udp, unix = listeners
    for hear in (tcp.accept, lambda: udp.recv(1), unix.accept):
        with pytest.raises(BlockingIOError):
            hear()
    assert list(batch.scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("student", "reason"),
    {
        "lacking": "first, second, third. Its code fails here: ModuleNotFoundError",
        "helper": "name 'mine' is not defined",
        "stale": "last. Its code fails here: ModuleNotFoundError",
        "last result": "last. Its code fails here: ModuleNotFoundError",
        "in-function": "No module named 'only_mine'",
        "dies": "Python process stopped",
        "unquoted": "name 's1024' is not defined",
    }.items(),
)
def test_a_run_that_fails_where_it_costs_points_needs_review(batch, student, reason):
    assert reason in batch.reasons[f"{student}.ipynb"]


def test_a_lack_of_memory_ends_one_cell_only(batch):
    assert all(words in batch.page("lacking") for words in ("MemoryError", "2 of 5"))


def test_an_endless_loop_ends_one_cell_or_else_the_run(tmp_path):
    files = {
        "loop.ipynb": unsaved("loop", first_answer=f"while True:\n    pass\n{right('first')}"),
        "inside.ipynb": unsaved("inside", double_answer="def double(x):\n    while True: pass"),
        "sleeps.ipynb": unsaved("sleeps", last_answer="import time\nlast = time.sleep(999)"),
        "stuck.ipynb": unsaved("stuck", last_answer="import itertools\nsum(itertools.count())"),
    }
    run = Run(QUIZ, folder_of(tmp_path / "in", files), tmp_path / "out", "--timeout", 2)
    for student, question in (("loop", "first"), ("inside", "double"), ("sleeps", "last")):
        assert (
            f"{question}. Its code fails here: The code was still running after 2 s"
            in (run.reasons[f"{student}.ipynb"])
        )
        assert "4 of 5" in run.page(student)
    assert "ran out of time" in run.reasons["stuck.ipynb"]


def test_notebooks_saved_by_earlier_releases_are_compared_with_what_they_showed(tmp_path):
    saved = SAVED_BY_RELEASE.read_text("utf-8")
    files = {
        "format 3.ipynb": nbformat.writes(nbformat.convert(nbformat.reads(saved, 4), 3), 3),
        "lower.ipynb": saved.replace("(caught + cleared) / 2", "caught"),
        "other id.ipynb": saved.replace("STUDENT = 's1024'", "STUDENT = 's7'"),
    }
    run = Run("rates", folder_of(tmp_path / "in", files), tmp_path / "out")
    assert "loses what it was saved showing: balanced." in run.reasons["lower.ipynb"]
    assert "numbers for 's1024', but STUDENT is another" in run.reasons["other id.ipynb"]
    assert run.reasons["format 3.ipynb"] == "The id 's1024' is shared by 2 submissions."
    assert "earns <b>19 of 19" in run.page("s1024")


def test_the_released_answered_sheet_keeps_its_marks(tmp_path):
    run = Run("rates", Path(__file__).parents[1] / "questions/answered.ipynb", tmp_path)
    assert list(run.rows[0].values())[1:] == ["11", "19", "graded", *"120212030"]


def test_with_no_confinement_nothing_is_run_unless_it_is_trusted(tmp_path, monkeypatch):
    """Confinement that does nothing is caught by its proof."""
    idle = "from perfteach.teaching.grading import kernel as k\n"
    idle += "k.confine = lambda folder: None; k.main()"
    monkeypatch.setattr("perfteach.teaching.grading.unsaved.KERNEL", [sys.executable, "-c", idle])
    ran = tmp_path / "ran"
    files = {"a.ipynb": unsaved("a", score=f"open({str(ran)!r}, 'w')"), "b.ipynb": quiz("b")}
    run = Run(QUIZ, folder_of(tmp_path / "in", files), tmp_path / "out")
    assert "can be read). To run it unconfined, give --trust" in run.reasons["a.ipynb"]
    assert run.scores["b"] == "5"
    assert not ran.exists()
    assert Run(QUIZ, tmp_path / "in", tmp_path / "out", "--trust").scores == {"a": "5", "b": "5"}
    ran.unlink()
    # What was found then is kept, though the notebook may not be run again.
    assert Run(QUIZ, tmp_path / "in", tmp_path / "out").scores == {"a": "5", "b": "5"}
    assert not ran.exists()


def test_the_proof_fails_in_a_process_that_is_free():
    with pytest.raises(OSError, match="the network is open"):
        confinement.prove([])


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_stopping_the_grader_stops_the_students_code(tmp_path, tmp_path_factory, how):
    scratch = tmp_path_factory.mktemp("t")
    loop = "open('started', 'w').close()\nwhile True: pass"
    folder_of(tmp_path / "in", {"s1.ipynb": unsaved("s1", first_answer=loop)})
    grader = psutil.Popen(
        command(QUIZ, tmp_path / "in", tmp_path / "out"), env=os.environ | {"TMPDIR": str(scratch)}
    )
    while not any(scratch.glob("*/started")) and grader.poll() is None:
        time.sleep(0.05)
    [kernel] = grader.children(recursive=True)
    grader.send_signal(getattr(signal, how))
    grader.wait(20)
    _, alive = psutil.wait_procs([kernel], timeout=5)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    assert not (tmp_path / "out" / "grades.csv").exists()


def test_a_program_that_trusted_code_starts_ends_with_its_notebook(tmp_path):
    starts = "import pathlib, subprocess\nchild = subprocess.Popen(['sleep', '60'])\n"
    starts += f"pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(child.pid))"
    inbox = folder_of(tmp_path / "in", {"s1.ipynb": unsaved("s1", score=starts)})
    assert Run(QUIZ, inbox, tmp_path / "out", "--trust").scores == {"s1": "5"}
    pid = int((tmp_path / "pid").read_text())
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
