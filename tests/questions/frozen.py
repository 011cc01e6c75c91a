"""What each id drew when a sheet was released. Run this module to add new questions or versions."""

import hashlib
import json
from pathlib import Path

from perfteach.practice import Choice, Function, Number
from perfteach.teaching.questions.catalogue import SHEETS, load

FILE = Path(__file__).with_name("frozen.jsonl")
SPELT_OUT = ["s1024", "zoë@example.edu", ""]
DIGESTED = [f"id{i}" for i in range(30)]
WORDING = ("options", "story", "job")


def digest(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def numbers(task):
    """All that a student's answer depends on. No logarithm goes into it, so it is exact."""
    if isinstance(task, Function):
        return digest(task.inputs)
    drawn = {name: value for name, value in task.given.items() if name not in WORDING}
    if isinstance(task, Choice):
        drawn["right"] = next(key for key, text in task.options.items() if text == task.answer)
    return json.loads(json.dumps(drawn))


def record(question):
    tasks = [question.draw(student) for student in SPELT_OUT]
    return {
        "question": [question.sheet, question.version, question.name],
        "points": question.points,
        "decimals": getattr(tasks[0], "decimals", None),
        "answers": [round(task.answer, 10) for task in tasks if isinstance(task, Number)],
        "numbers": [numbers(task) for task in tasks],
        "digest": digest([numbers(question.draw(student)) for student in DIGESTED]),
    }


def every_question():
    """Each question as each version has it, but none that a version merely carries over."""
    found = {}
    versions = ((name, v) for name in SHEETS for v in range(1, load(name, None).version + 1))
    for name, version in versions:
        for question in load(name, version):
            found.setdefault((question.make, question.key, question.points), question)
    return list(found.values())


def recorded():
    return [json.loads(line) for line in FILE.read_text().splitlines()]


if __name__ == "__main__":
    known = [line["question"] for line in recorded()]
    with FILE.open("a") as file:
        for new in map(record, every_question()):
            if new["question"] not in known:
                print(json.dumps(new), file=file)
                print(f"Added {new['question']} to {FILE.name}.")
