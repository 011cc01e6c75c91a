"""Fill in the answers that a notebook did not save, by running it. A run is never sure to repeat
what the student did, so whatever may have cost them points goes to review."""

import asyncio
import json
import os
import pickle
import re
import shutil
import signal
import site
import sys
import tempfile
from asyncio.subprocess import PIPE
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import perfteach
from perfteach.teaching.assignments.assignment import OtherWork
from perfteach.teaching.grading.answer_key import AnswerKey
from perfteach.teaching.grading.kernel import DONE, OPENS, TAKEN
from perfteach.teaching.grading.marking import complete, mark, open_work
from perfteach.teaching.grading.notebook import Cell, Notebook
from perfteach.teaching.grading.results import QuestionScore, Submission, amount, total
from perfteach.teaching.questions import saved
from perfteach.teaching.questions.forms import RIGHT
from perfteach.teaching.questions.questions import Question

AT_ONCE, MAX_FAILURES = min(4, os.cpu_count() or 1), 50
CELLS_OF_TIME = 10  # a whole notebook may take as long as this many cells
START_SECONDS, MAX_MESSAGE, MAX_OPENINGS = 120, 10**7, 20
PASSED_ON = ("LD_LIBRARY_PATH", "SYSTEMROOT", "OPENBLAS_CORETYPE")
STOPPED = "Its Python process stopped ({})."
UNCONFINED = (
    "It has answers that were not saved, and code cannot be confined on this machine ({}). "
    "To run it unconfined, give --trust."
)
KERNEL = [sys.executable, "-P", "-m", "perfteach.teaching.grading.kernel"]
# Errors in a function that say more about the run than about the answer.
OF_THE_RUN = re.compile(r"\b(ModuleNotFound|Import|FileNotFound|Permission|Name|Memory)Error[^\"]*")
# What the sheets of every release have shown.
CHECK = re.compile(r"""^[^#\n]*?\bsheet\.check\(\s*["'](\w+)["']""", re.M)
VERDICT = re.compile(r"^(?:[✓✗◐] [\w ]+: (\d+\.?\d*) of (\d+\.?\d*) point|[○●] .*)", re.M)
EXAM_ANSWER = re.compile(r"^● Answered\. Your answer is `(.*?)(\.\.\.)?`\.", re.M)
SCORE = re.compile(r"Your score so far: (\d+(?:\.\d+)?) of (\S+)")
WHOSE = re.compile(r"These are the numbers for (.*)\.$|Your id is not set\.", re.M)


class Runner(NamedTuple):
    key: AnswerKey
    files: Mapping[Path, Path]  # each notebook gets a copy of these, by their place beside it
    secrets: Sequence[Path]  # a confined kernel must be unable to read these
    timeout: float
    trust: bool
    known: Mapping[str, Submission]  # what earlier runs found, by digest


def run_all(reruns: Iterator["Rerun"], done: Callable[[], None]) -> None:
    async def work() -> None:
        for rerun in reruns:
            await rerun.run()
            done()

    async def side_by_side() -> None:
        await asyncio.gather(*(work() for _ in range(AT_ONCE)))

    asyncio.run(side_by_side())


def _environment(home: str) -> dict[str, str]:
    """None of the instructor's variables, which may hold passwords."""
    return {
        **{name: os.environ[name] for name in PASSED_ON if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), home),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "PYTHONPATH": str(Path(perfteach.__file__).parents[1]),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
    }


class Rerun:
    """One notebook in its kernel. Only what the stand-in sends is kept, and each cell's error."""

    def __init__(self, runner: Runner, submission: Submission, notebook: Notebook) -> None:
        self.runner, self.submission, self.notebook = runner, submission, notebook
        self.had_saved, self.started, self.openings = submission.stamp is not None, False, 0
        self.questions: dict[str, Question] = {}
        self.refusal: Exception | None = None  # why the work that it opens cannot be marked
        self.answers: dict[tuple[str, str], saved.SavedAnswer] = {}  # by name, and when taken
        self.errors: dict[Cell, str] = {}

    async def run(self) -> None:
        runner, submission = self.runner, self.submission
        with tempfile.TemporaryDirectory(prefix="pt", ignore_cleanup_errors=True) as home:
            for place, file in runner.files.items():
                Path(home, place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, Path(home, place))
            pipes: Any = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": MAX_MESSAGE}
            self.kernel: Any = await asyncio.create_subprocess_exec(
                *KERNEL, cwd=home, env=_environment(home), start_new_session=True, **pipes
            )
            try:
                await self._run_cells()
            except TimeoutError:
                submission.review.append("Its code ran out of time, and could not be interrupted.")
            except Exception as error:  # the kernel may have sent anything
                reason = STOPPED if self.started or runner.trust else UNCONFINED
                submission.review.append(reason.format(error))
            finally:
                with suppress(OSError):  # it has ended already
                    if sys.platform != "win32":
                        os.killpg(self.kernel.pid, signal.SIGKILL)  # with any that it started
                    else:
                        self.kernel.kill()
                await self.kernel.communicate()
        if self.started:
            self._fill()
        else:
            if (earlier := runner.known.get(submission.digest)) and earlier.marks:
                vars(submission).update(deepcopy(vars(earlier)), file=submission.file)
            mark(runner.key, submission)

    async def _run_cells(self) -> None:
        timeout = self.runner.timeout
        await self._ask((self.runner.secrets, timeout, self.runner.trust), START_SECONDS)
        self.started, seconds = True, timeout + 5  # for code that cannot be interrupted
        async with asyncio.timeout(CELLS_OF_TIME * timeout):
            for cell in self.notebook.code:
                if error := await self._ask((cell.source, cell.ran_as), seconds):
                    self.errors[cell] = error
            for name in self.questions:
                await self._ask((f"get_ipython().sheet.finish({name!r})", 0), seconds)

    async def _ask(self, request: object, seconds: float) -> str:
        """Returns the error that it met, if any. It replies in JSON, as it cannot be trusted."""
        self.kernel.stdin.write(pickle.dumps(request))
        async with asyncio.timeout(seconds):
            async for line in self.kernel.stdout:
                kind, content = json.loads(line)
                if kind == DONE:
                    return str(content)[:300]
                stamp, student, sent = saved.decode(content)
                if kind == OPENS and self.openings < MAX_OPENINGS:
                    self.openings += 1
                    self.kernel.stdin.write(pickle.dumps(self._open(stamp, student)))
                elif kind in TAKEN:
                    self.answers |= {(n, kind): sent[n] for n in sent.keys() & self.questions}
            cause = await self.kernel.stderr.read()
        raise EOFError(cause.decode(errors="replace").strip()[-300:] or "it gave no reply")

    def _fill(self) -> None:
        submission, errors = self.submission, self.errors
        if isinstance(self.refusal, OSError):
            raise self.refusal
        for cell, error in list(errors.items())[:MAX_FAILURES]:
            place = f"in place {cell.place}, counting text cells"
            submission.failures.append((place, cell.source[:600], error))
        missing = complete(submission, self.notebook, [*self.questions.values()])
        submission.answers |= {question.name: self._answer(question) for question in missing}
        if not self.questions:
            failed = "".join(f" A cell failed: {error}" for error in [*errors.values()][:1])
            never = f"Run from the top, the notebook never opens the sheet.{failed}"
            submission.review.append(str(self.refusal or never))
            submission.stray = isinstance(self.refusal, OtherWork) and not self.had_saved
        mark(self.runner.key, submission)
        names = {question.name for question in missing}
        lost = [s for s in submission.marks if s.question in names and s.points < s.out_of]
        submission.review += self._doubts(lost)

    def _open(self, stamp: saved.Stamp, student: str) -> dict[str, Any]:
        """All that the notebook's kernel is ever told. It holds no answer and no secret."""
        submission = self.submission
        try:
            questions = open_work(self.runner.key, stamp, student, submission.file)
        except (OSError, ValueError) as refusal:
            if not (self.refusal and isinstance(refusal, OtherWork)):
                self.refusal = refusal
            if not (submission.stamp or isinstance(refusal, OtherWork)):
                submission.student = student
            return {}
        opened = student, stamp.get("version")
        if submission.stamp and opened != (submission.student, submission.stamp.get("version")):
            if student and submission.student:
                submission.review.append("It opens the sheet for two ids, or in two versions.")
            if self.had_saved or not student:
                return {}
            self.answers.clear()
        submission.stamp, submission.student = stamp, student
        self.questions = {question.name: question for question in questions}
        drawn = {question.name: question.draw(student) for question in questions}
        return {name: {"given": one.given, "inputs": one.inputs} for name, one in drawn.items()}

    def _answer(self, question: Question) -> saved.SavedAnswer:
        """What `check` was last given, or else the question's variable."""
        student = self.submission.student
        inputs = saved.inputs_digest(question.draw(student).inputs)
        taken = [self.answers.get((question.name, w)) for w in TAKEN]
        chosen = next(filter(None, taken), saved.SavedAnswer(inputs=inputs))
        # An answer may stand below its check, and so may a function's helper.
        last = taken[-1] if inputs or chosen.answer == "null" else None
        if last and question.mark(student, json.loads(last.answer)).status == RIGHT:
            chosen = last
        return saved.SavedAnswer(0.0, chosen.answer, chosen.source, inputs)

    def _doubts(self, lost: list[QuestionScore]) -> Iterator[str]:
        submission = self.submission
        cells = sorted(self.notebook.code, key=lambda cell: cell.ran_as)
        earned: dict[str, float] = {}  # the part of its points that each check showed
        exam_answers: dict[str, tuple[str, str]] = {}
        for cell in cells:
            checks = CHECK.findall(cell.source)
            for name, (points, most) in zip(checks, VERDICT.findall(cell.shown), strict=False):
                earned.pop(name, None)
                earned |= {name: float(points) / (float(most) or 1)} if points else {}
            exam_answers |= zip(checks, EXAM_ANSWER.findall(cell.shown), strict=False)

        def showed_better(score: QuestionScore) -> bool:
            answer, cut = exam_answers.get(score.question, (score.answer, ""))
            same = score.answer.startswith(answer) if cut else score.answer == answer
            return not same or earned.get(score.question, 0) > score.points / score.out_of + 1e-4

        unseen = [score for score in lost if score.question not in earned]
        doubted = {score.question for score in lost if score in unseen or showed_better(score)}
        linked = self.notebook.linked_to(doubted)
        errors = [error for c, error in self.errors.items() if c in linked and not c.failed]
        answers = " ".join(submission.answers[score.question].answer for score in unseen)
        errors += [found[0] for found in OF_THE_RUN.finditer(answers)]
        cause = f" Its code fails here: {errors[0].rstrip('.')}." if errors else ""
        screen = "" if self.had_saved else "\n".join(cell.shown for cell in cells)
        score = total(one.points for one in submission.marks)
        out_of = amount(total(one.out_of for one in submission.marks))
        higher = [p for p, most in SCORE.findall(screen) if most == out_of and float(p) > score]
        ids = WHOSE.findall(screen)
        if submission.student and ids and submission.student not in ids and (any(ids) or lost):
            whose = repr(ids[-1][:100]) if ids[-1] else "no id"
            yield f"It was saved showing the numbers for {whose}, but STUDENT is another."
        elif worse := ", ".join(score.question for score in lost if showed_better(score)):
            yield f"When it is run, it loses what it was saved showing: {worse}.{cause}"
        elif higher:
            yield f"It was saved showing {higher[-1]} points, and earns less when it is run.{cause}"
        elif errors and unseen:
            names = ", ".join(score.question for score in unseen)
            yield f"It had to be run, and that may have cost it points: {names}.{cause}"
