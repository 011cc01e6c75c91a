"""Grade a class's answers to one exercise sheet."""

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
    parser.add_argument(
        "sheet",
        metavar="SHEET",
        help="a sheet's name (rates or 03-rates), its notebook, or your own sheet's .py file",
    )
    parser.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        help="a folder of notebooks, or a zip from Canvas or Moodle",
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="the folder for the results"
    )
    parser.add_argument(
        "--gradebook",
        metavar="FILE",
        type=Path,
        help="a Canvas export or Moodle grading worksheet; a filled copy goes in DIR",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=30.0,
        help="how long one cell may run (default: 30)",
    )


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rRead {done} of {total} files", end="\n" * (done == total), file=sys.stderr)
    elif done * 10 // total > (done - 1) * 10 // total:  # a log gets ten lines at most
        print(f"Read {done} of {total} files", file=sys.stderr)
    sys.stderr.flush()


def run(args: argparse.Namespace) -> int:
    from perfteach.classroom.grading import grade_class

    # Stopped from outside, the grader clears up as it does after Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        graded = grade_class(
            args.sheet,
            args.submissions,
            args.out,
            gradebook=args.gradebook,
            timeout=args.timeout,
            progress=show_progress,
        )
    finally:
        signal.signal(signal.SIGTERM, before)
    review = [f"  {r.file}: {' '.join(r.review)}" for r in graded.results if r.review]
    lines = [f"Graded: {len(graded.results) - len(review)}. Needs review: {len(review)}."]
    for listed in (review, graded.notes):
        lines += listed[:MAX_LISTED]
        if len(listed) > MAX_LISTED:
            lines.append(f"  and {len(listed) - MAX_LISTED} more")
    written = ["grades.csv", *(["gradebook.csv"] if args.gradebook else []), "summary.html"]
    lines.append(f"Wrote {', '.join(written)} and the feedback pages in {args.out}.")
    text = "\n".join(map(printable, lines))
    encoding = sys.stdout.encoding or "utf-8"  # a Windows log cannot hold every name
    print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0
