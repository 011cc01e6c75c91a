"""Mark one submission inside Gradescope, from its saved answers. No student's code runs.

It starts in /autograder/source, which holds what `assignments/gradescope.py` packed.
"""

import json
import sys
from pathlib import Path
from typing import Any

from perfteach.teaching.assignments.gradescope import SETTINGS
from perfteach.teaching.assignments.key import WrongKey
from perfteach.teaching.grading.answer_key import AnswerKey, find_answer_key
from perfteach.teaching.grading.marking import mark, read_submission
from perfteach.teaching.grading.results import QuestionScore, Submission
from perfteach.teaching.grading.roster import id_key
from perfteach.teaching.grading.submissions import find_uploads
from perfteach.teaching.questions.forms import RIGHT, WRONG

AGAIN = "Then save the notebook, and hand it in again."
NOT_SAVED = f"It holds no saved answers. Choose Run ▸ Run All Cells, and keep the outputs. {AGAIN}"


def results_for(root: Path, key: AnswerKey, form: str) -> dict[str, Any]:
    """What goes into results.json."""
    users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
    try:
        submission = _the_notebook(root / "submission", key, form)
        _check_id(student := submission.student, users)
        asked = [question.name for question in key.marked_on(submission.stamp or {}, student)]
    except ValueError as error:
        return {"score": 0, "output": f"Nothing was marked. {error}", "output_format": "text"}
    for name in (x for x in asked if x in submission.unchecked or x not in submission.answers):
        submission.review.append(f"No answer is saved for {name}. Run its check. {AGAIN}")
    mark(key, submission)
    if not submission.marks:
        raise RuntimeError(submission.reasons)
    # What marking finds could tell a student whether an exam's answer is right.
    notes = submission.review if form == "exam" else submission.reasons
    visibility = "after_published" if form == "exam" else "visible"
    received = "\n".join([f"{submission.file} has the answers of {student}.", *notes])
    receipt = QuestionScore("", "Your notebook", 0, 0, WRONG if notes else RIGHT)
    tests = [_test(0, receipt, "visible") | {"output": received}]
    tests += [_test(n, x, visibility) for n, x in enumerate(submission.marks, 1) if not x.rubric]
    print(*submission.reasons, sep="\n")  # only instructors see this
    return {"visibility": visibility, "stdout_visibility": "hidden", "tests": tests}


def _the_notebook(folder: Path, key: AnswerKey, form: str) -> Submission:
    other = f"It is not the {form} that was set here. Hand in the notebook that you were given."
    try:
        uploads = find_uploads(folder)
        found = [read_submission(key, one)[0] for one in uploads if one.is_notebook]
    except ValueError:
        raise ValueError("No notebook was found. Hand in your .ipynb file.") from None
    except OSError as error:
        raise ValueError(other) if isinstance(error.__context__, WrongKey) else error from None
    if not (answered := [one for one in found if one.stamp]):
        causes = (f"{one.file}: {' '.join(one.review) or NOT_SAVED}" for one in found[:5])
        raise ValueError(" ".join(causes))
    if len(answered) > 1:
        names = ", ".join(one.file for one in answered)
        raise ValueError(f"There is more than one notebook: {names}. Hand in only one.")
    if (answered[0].stamp or {}).get("form") != form:
        raise ValueError(other)
    return answered[0]


def _check_id(student: str, users: list[dict[str, Any]]) -> None:
    known = [str(user.get(field) or "") for user in users for field in ("email", "sid", "id")]
    known += [one.partition("@")[0] for one in known]
    if not student or id_key(student) not in map(id_key, known):
        raise ValueError(
            f"Its answers are for {f'the id {student!r}' if student else 'no id'}, but Gradescope "
            f"knows you as {known[0]!r}. Put that in STUDENT, and answer the questions with your "
            f"new numbers. {AGAIN} If the id came with the notebook, tell your instructor."
        )


def _test(number: int, score: QuestionScore, visibility: str) -> dict[str, Any]:
    answer = f"\nYour answer: {score.answer}" if score.answer else ""
    said = f"{score.status.capitalize()}. {score.feedback}".strip() + answer
    test = {"number": str(number), "name": score.title, "visibility": visibility}
    test |= {"status": "passed" if score.status == RIGHT else "failed", "output_format": "text"}
    return test | {"score": score.points, "max_score": score.out_of, "output": said}


if __name__ == "__main__":
    settings, root = json.loads(Path(SETTINGS).read_bytes()), Path("..")
    key = find_answer_key(settings["assignment"])
    if "--check" in sys.argv:
        print(f"Questions that work: {len([question.prompt('') for question in key.newest])}.")
    else:
        results = json.dumps(results_for(root, key, settings["form"]))
        (root / "results/results.json").write_text(results)
