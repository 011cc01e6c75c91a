"""Make homework, an exam, a paper, a quiz or an autograder from an assignment's file."""

import argparse
from pathlib import Path

from perfteach.views.markup import printable

FORMS = ("homework", "exam", "paper", "moodle", "canvas", "gradescope", "gradescope-exam")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="the assignment, such as hw2.toml")
    add("--as", dest="form", choices=FORMS, default="homework", help="what to make (homework)")
    add("--out", metavar="DIR", type=Path, required=True, help="hand out only DIR/students")
    add("--roster", metavar="FILE", type=Path, help="a gradebook or a list of ids, for an exam")
    variants = "sets of numbers, with no roster (a quiz 20, a paper 4, your own homework 100)"
    add("--variants", metavar="N", type=int, help=variants)


def run(args: argparse.Namespace) -> None:
    from perfteach.teaching.assignments.file import read_assignment
    from perfteach.teaching.assignments.making import make
    from perfteach.teaching.grading.class_list import read_roster

    assignment = read_assignment(args.file)
    roster = read_roster(args.roster) if args.roster else {}
    for line in make(assignment, args.form, args.out, roster, args.variants):
        print(printable(line))
