"""Report on a CSV, TSV or xlsx file of predictions."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any


class _LastCounts(argparse.Action):
    """Some flags may be repeated, so one that may not must say what became of the first."""

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        if getattr(args, self.dest) not in (None, value):
            print(f"{flag} was given more than once, and only the last counts.", file=sys.stderr)
        setattr(args, self.dest, value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.register("action", None, _LastCounts)
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a header, then one row for each case")
    add("--actual", metavar="COL", required=True, help="the column of actual classes")
    one_of = partial(parser.add_mutually_exclusive_group(required=True).add_argument, metavar="COL")
    one_of("--predicted", action="append", help="the predicted classes; repeat to compare models")
    one_of("--score", action="append", help="the scores for the positive class; may be repeated")
    one_of("--probabilities", nargs="+", action="extend", help="a column for each of --labels")
    add("--count", metavar="COL", help="the column that says how many cases a row stands for")
    add("--group", metavar="COL", help="also report on each group or fold in this column")
    add("--positive", metavar="LABEL", help="the positive class; 0/1 and false/true need none")
    add("--versus-rest", action="store_true", help="count every other class as negative")
    add(
        "--threshold",
        metavar="T",
        type=float,
        help="a score of T or more predicts positive (default: 0.5, if scores are from 0 to 1)",
    )
    add("--labels", metavar="LABEL", nargs="+", help="all the classes, in order")
    repeated = partial(add, action="append", default=[])
    repeated("--drop", metavar="LABEL", help="leave out the rows of this class; may be repeated")
    add("--drop-incomplete", action="store_true", help="leave out totals and rows with gaps")
    repeated("--skip-check", metavar="NAME", help="the file is as meant; a refusal gives the name")
    add("--worksheet", metavar="NAME", help="the worksheet, if several have these columns")
    add("--encoding", metavar="NAME", help="the text's encoding, such as cp1251 or shift_jis")
    add("--header-row", metavar="N", type=int, help="the header's row, if it is not found")
    add("--last-row", metavar="N", type=int, help="read no further than this row")
    add("--plots", metavar="DIR", type=Path, help="save the plots here; no file is overwritten")
    add("--json", action="store_true", help="print one JSON object in place of the report")


def run(args: argparse.Namespace) -> None:
    from perfteach.cli.plots import save_plots
    from perfteach.own_data.errors import FileError
    from perfteach.own_data.predictions import NO_MEMORY, read_predictions
    from perfteach.own_data.summary_json import as_json

    # The other flags have the names of the function's arguments.
    own = ("command", "threshold", "plots", "json")
    options = {name: value for name, value in vars(args).items() if name not in own}
    try:
        found = read_predictions(**options)
        if args.json:
            output = json.dumps(as_json(found, args.threshold), indent=2, allow_nan=False)
        else:
            output = str(found.report(args.threshold))
    except FileError as error:
        raise ValueError(error.worded("command")) from None
    except MemoryError:
        raise ValueError(NO_MEMORY) from None
    if args.plots is not None:
        saved = save_plots(found, args.threshold, args.plots)
        print(f"Saved {', '.join(saved)} in {args.plots}.", file=sys.stderr)
    print(output)
