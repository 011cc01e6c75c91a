"""Grade a class's answers to an exercise sheet or an assignment."""

import argparse
import math
import signal
import sys
from pathlib import Path

from perfteach.views.markup import printable

MAX_LISTED = 20


def seconds(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"give a number of seconds above 0, not {text}")
    return value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheet", metavar="SHEET", help="a sheet's name, notebook or .py file, or a .toml file")
    download = "a folder or a zip of notebooks; without it, the answers in DIR are marked again"
    add("submissions", metavar="SUBMISSIONS", type=Path, nargs="?", help=download)
    add("--out", metavar="DIR", type=Path, required=True, help="the folder for the results")
    add("--add", action="store_true", help="these submissions join those already in DIR")
    add("--gradebook", metavar="FILE", type=Path, help="a Canvas export or a Moodle worksheet")
    add("--column", metavar="NAME", help="the gradebook's column to fill")
    decisions = "a table of your decisions, or the marks from marking.html; it may be repeated"
    add("--adjust", metavar="FILE", type=Path, action="append", default=[], help=decisions)
    add("--solutions", action=argparse.BooleanOptionalAction, help="feedback gives the working")
    add = parser.add_argument_group("for a notebook that must be run").add_argument
    add("--files", metavar="DIR", type=Path, help="course files that it finds beside it")
    add("--timeout", metavar="SECONDS", type=seconds, help="how long one cell may take (30)")
    add("--trust", action="store_true", help="run it unconfined")


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rRead {done} of {total} files", end="\n" * (done == total), file=sys.stderr)
    elif done * 10 // total > (done - 1) * 10 // total:  # a log gets ten lines at most
        print(f"Read {done} of {total} files", file=sys.stderr)
    sys.stderr.flush()


def run(args: argparse.Namespace) -> None:
    from perfteach.teaching.assignments.folder import hold
    from perfteach.teaching.grading.answer_key import find_answer_key
    from perfteach.teaching.grading.grading import grade_class
    from perfteach.teaching.grading.outputs import FILES

    key = find_answer_key(args.sheet)
    # Stopped from outside, the grader clears up as it does after Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with hold(args.out):
            grades, notices = grade_class(key, args, show_progress)
    finally:
        signal.signal(signal.SIGTERM, before)
    review = [f"{g.submission.file}: {' '.join(g.reasons)}" for g in grades if g.needs_review]
    finished = sum(grade.has_total for grade in grades)
    sections = {f"Graded: {finished}. Needs review: {len(review)}.": review}
    sections |= {f"{heading}:": list(lines) for heading, lines in notices.items()}
    for heading, lines in sections.items():
        print(heading)
        for line in lines[:MAX_LISTED]:
            print(f"  {printable(line)}")
        if len(lines) > MAX_LISTED:
            print(f"  and {len(lines) - MAX_LISTED} more, in summary.html")
    written = (name for name in FILES if (args.out / name).exists() and not name.startswith("."))
    print(printable(f"Wrote {', '.join(written)} and the feedback pages in {args.out}."))
