"""Run the lessons and save their outputs. A lesson whose outputs are the same is left alone."""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

LESSONS = Path(__file__).parents[1] / "notebooks"
LIVE = "application/vnd.jupyter.widget-view+json"


def tidy(notebook):
    """Drop what changes from run to run, and what shows nothing without a kernel."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(LIVE, None)


def without_pixels(text):
    """Fonts and matplotlib releases move pixels, which is no reason to rewrite a lesson."""
    return re.sub(r"[A-Za-z0-9+/]{200,}=*", "", text)


def refresh(path, pictures):
    notebook = nbformat.read(path, as_version=4)
    local = Config(KernelManager={"transport": "ipc"})  # over TCP, each kernel prints a warning
    NotebookClient(notebook, kernel_name="python3", coalesce_streams=True, config=local).execute()
    tidy(notebook)
    old, new = path.read_text(encoding="utf-8"), nbformat.writes(notebook) + "\n"
    if old != new and (pictures or without_pixels(old) != without_pixels(new)):
        path.write_text(new, encoding="utf-8", newline="\n")
        print("refreshed", path.name)


if __name__ == "__main__":
    # Name lessons to refresh those alone, pictures and all.
    for lesson in map(Path, sys.argv[1:] or sorted(LESSONS.glob("*.ipynb"))):
        refresh(lesson, pictures=bool(sys.argv[1:]))
