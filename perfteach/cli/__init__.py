"""The `perfteach` command. Each subcommand parses its arguments, calls one function and prints."""

import argparse
import io
import sys
from collections.abc import Sequence

from perfteach.cli import grade, make, questions, report, reteach, start

MODULES = start, questions, make, grade, reteach, report
COMMANDS = {module.__name__.rpartition(".")[2]: module for module in MODULES}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    parser = argparse.ArgumentParser(
        prog="perfteach", description="A Jupyter course on how to measure a classifier."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        about = module.__doc__
        # No abbreviations: a flag added later must not change what `--p` means in a script.
        module.add_arguments(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    args = parser.parse_args(argv)
    try:
        COMMANDS[args.command].run(args)
    except (ValueError, OSError) as error:
        print(f"perfteach {args.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
