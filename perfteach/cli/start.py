"""Copy the course to a working folder and open it in JupyterLab, where you stopped."""

import argparse
from pathlib import Path

from perfteach.teaching.course import copy_course, open_lab


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    folder = "your working folder (my-course); files already there are never changed"
    add("folder", metavar="DIR", nargs="?", type=Path, default=Path("my-course"), help=folder)
    add("--copy-only", action="store_true", help="do not open JupyterLab")
    add("--port", type=int, help="the port that JupyterLab listens on")
    add("--no-browser", action="store_true", help="only print the address")
    add("--lab", nargs=argparse.REMAINDER, default=[], help="pass all later options to JupyterLab")


def run(args: argparse.Namespace) -> None:
    added, kept = copy_course(args.folder)
    print(f"Notebooks in {args.folder}: added {added}, left {kept} as they were.", flush=True)
    options = [] if args.port is None else [f"--port={args.port}"]
    options += ["--no-browser"] * args.no_browser + args.lab
    if not args.copy_only:
        open_lab(args.folder, options)
