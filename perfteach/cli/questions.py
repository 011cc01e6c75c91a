"""List the questions that an assignment can pick from."""

import argparse
from pathlib import Path

from perfteach.views.markup import grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheet", metavar="SHEET", nargs="?", help="only this sheet: its name, or your .py file")
    add("--ready", metavar="DIR", type=Path, help="copy the ready assignments to DIR instead")


def run(args: argparse.Namespace) -> None:
    from perfteach.teaching.assignments.file import copy_ready
    from perfteach.teaching.questions.catalogue import SHEETS, load

    if args.ready:
        print(*copy_ready(args.ready), sep="\n")
        return
    rows: list[list[object]] = [["Question", "Points", "Answer", "Python", "Title"]]
    for sheet in [args.sheet] if args.sheet else SHEETS:
        questions = load(sheet, None)
        label = Path(sheet).as_posix() if sheet.endswith(".py") else questions.name
        for one in questions:
            python = "needed" if one.needs_python else ""
            rows.append([f"{label}/{one.name}", one.points, one.draw("").form, python, one.title])
    print(grid(rows, "lrlll").text)
