"""Report on a CSV, TSV or xlsx file of predictions."""

import argparse
import io
import json
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a header, then one row for each case")
    add("--actual", metavar="COL", required=True, help="the column of actual classes")
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--predicted", metavar="COL", help="the column of predicted classes")
    either.add_argument(
        "--score", metavar="COL", help="the column of scores for the positive class"
    )
    add("--positive", metavar="LABEL", help="the positive class; 0/1 and false/true need none")
    add(
        "--threshold",
        metavar="T",
        type=float,
        help="a score of T or more predicts positive (default: 0.5, if scores are from 0 to 1)",
    )
    add("--labels", metavar="LABEL", nargs="+", help="all the classes, in order")
    add(
        "--drop",
        metavar="LABEL",
        action="append",
        default=[],
        help="leave out the rows that have this class; may be repeated",
    )
    add(
        "--drop-incomplete",
        action="store_true",
        help="leave out rows that lack a class or a score, such as a footer",
    )
    add("--worksheet", metavar="NAME", help="the worksheet, if several have these columns")
    add("--plots", metavar="DIR", type=Path, help="save the plots here; no file is overwritten")
    add("--json", action="store_true", help="print one JSON object in place of the report")


def run(args: argparse.Namespace) -> int:
    from perfteach.files import read_predictions
    from perfteach.files.refusal import Refusal
    from perfteach.views import summary

    try:
        found = read_predictions(
            args.file,
            actual=args.actual,
            predicted=args.predicted,
            score=args.score,
            positive=args.positive,
            labels=args.labels,
            drop=args.drop,
            drop_incomplete=args.drop_incomplete,
            worksheet=args.worksheet,
        )
    except Refusal as refusal:
        raise ValueError(refusal.worded("command")) from None
    if args.json:
        output = json.dumps(summary.as_json(found, args.threshold), indent=2, allow_nan=False)
    else:
        output = str(found.report(args.threshold))
    if args.plots is not None:
        saved = summary.save_plots(found, args.threshold, args.plots)
        print(f"Saved {', '.join(saved)} in {args.plots}.", file=sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    print(output)
    return 0
