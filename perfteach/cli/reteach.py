"""Report which ideas a class needs to be taught again."""

import argparse
from pathlib import Path

from perfteach.views.markup import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", metavar="RESULTS", type=Path, nargs="+", help="results folders, oldest first")
    add("--out", metavar="FILE", type=Path, required=True, help="the HTML page to write")
    add("--site", metavar="ADDRESS", help="the course's site, for links (by default, ./_site)")


def run(args: argparse.Namespace) -> None:
    from perfteach.teaching.reteach import write_report

    ideas = write_report(args.results, args.out, args.site or Path("_site").resolve().as_uri())
    for idea in (idea for idea in ideas[:3] if idea.need):
        mistakes = (f' "{m}": {n} at first, {len(who)} still.' for m, n, who in idea.mistakes[:1])
        print(printable(f"{idea.name} (still wrong: {len(idea.still_wrong)}).{''.join(mistakes)}"))
    print(printable(f"Wrote {args.out}."))
