"""Read an assignment's TOML file. Each refusal names the entry at fault."""

import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

from perfteach._core.checks import among, suggestion
from perfteach.teaching.assignments.assignment import Assignment
from perfteach.teaching.assignments.picks import Pick
from perfteach.teaching.questions import catalogue
from perfteach.views.markup import printable

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_TITLE = 200

# What each setting must be: its types, and the same in words.
Rules = dict[str, tuple[tuple[type, ...], str]]
SETTINGS: Rules = {
    "format": ((int,), "a whole number"),
    "title": ((str,), "text in quotes"),
    "questions": ((list,), 'a list, such as ["rates/sensitivity", "kappa/kappa"]'),
    "files": ((list,), 'a list, such as ["credit.csv"]'),
    "partial_credit": ((bool,), "true or false, with no quotes"),
}
ENTRY: Rules = {
    "name": ((str,), 'text, such as "rates/sensitivity"'),
    "points": ((int, float), "a number, with no quotes"),
    "version": ((int,), "a whole number"),
}


def read_assignment(path: Path) -> Assignment:
    _file(path.parent, path.name)  # refuses a missing one, and offers a name like it
    try:
        return _assignment(path, _checked(_parse(path), SETTINGS))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def copy_ready(folder: Path) -> Iterator[str]:
    """Copy the course's ready assignments, and say what became of each. None is replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    for ready in sorted(catalogue.COURSE.glob("assignments/*.toml")):
        try:
            with (folder / ready.name).open("xb") as copy:
                copy.write(ready.read_bytes())
            yield f"{folder / ready.name}: {_parse(ready)['title']}"
        except FileExistsError:
            yield f"{folder / ready.name} was there already, and is left as it is."


def _parse(path: Path) -> dict[str, Any]:
    if path.suffix.lower() != ".toml" or path.stat().st_size > MAX_BYTES:
        raise ValueError(f"An assignment is a .toml file of at most {MAX_BYTES // 10**6} MB.")
    try:
        text = path.read_text("utf-8-sig")
        settings = tomllib.loads(text)
    except UnicodeDecodeError:
        raise ValueError("It is not text in UTF-8. Save it in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        curly = ' Use straight quotes, as in "rates/sensitivity".' * ("“" in text)
        raise ValueError(f"It is not valid TOML. {error}.{curly}") from None
    if type(settings.get("format")) is int and settings["format"] != FORMAT:
        raise ValueError(f"This perfteach reads `format = {FORMAT}`. A later one needs an upgrade.")
    return settings


def _checked(table: dict[str, Any], rules: Rules) -> dict[str, Any]:
    for setting, value in table.items():
        types, words = rules[among("setting", setting, rules)]
        if type(value) not in types:
            raise ValueError(f"`{setting}` must be {words}, not {value!r}.")
    return table


def _assignment(path: Path, settings: dict[str, Any]) -> Assignment:
    # macOS keeps an accent apart from its letter, and the name decides the numbers.
    name = unicodedata.normalize("NFC", path.stem)
    title = " ".join(settings.get("title", name).split())
    if not 0 < len(title) <= MAX_TITLE or printable(title) != title:
        raise ValueError(f"`title` must be a line of text, of 1 to {MAX_TITLE} characters.")
    if not settings.get("questions"):
        raise ValueError(f"It picks no questions. Make `questions` {SETTINGS['questions'][1]}.")
    picks: list[Pick] = []
    load = cache(catalogue.load)  # an instructor's sheet is run each time it is loaded
    for number, entry in enumerate(settings["questions"], start=1):
        table = entry if isinstance(entry, dict) else {"name": entry}
        try:
            picks.append(_pick(_checked(table, ENTRY), path.parent, load, picks))
        except ValueError as error:
            raise ValueError(f"question {number}, {table.get('name', entry)!r}: {error}") from None
    files = [_file(path.parent, str(one)) for one in settings.get("files", [])]
    made = Assignment(path, name, title, picks, files, settings.get("partial_credit", False))
    for file in (x for x in files if x in made.own_sheets or x.suffix.lower() == ".key"):
        raise ValueError(f"`files` go to every student, and {file.name} gives the answers.")
    names = [file.name.casefold() for file in (*files, *made.own_sheets)]
    for twice in (name for name in names if names.count(name) > 1):
        raise ValueError(f"Two of its files are called {twice!r}, and all go into one folder.")
    return made


def _pick(entry: dict[str, Any], folder: Path, load: Any, earlier: list[Pick]) -> Pick:
    if "name" not in entry:
        raise ValueError(f"It needs a `name`: {ENTRY['name'][1]}.")
    where, _, question = entry["name"].strip().rpartition("/")
    file = _file(folder, where) if where.endswith(".py") else None
    if not file and where.lstrip("0123456789-").removesuffix(".ipynb") not in catalogue.SHEETS:
        hint = _nearest(where, question) or " `perfteach questions` lists them."
        raise ValueError(f"Write a sheet, a slash and a question.{hint}")
    sheet = partial(load, file or where)
    questions = sheet(entry.get("version"))
    label, listed = file.name if file else questions.name, [one.name for one in questions]
    if question not in listed:
        near = suggestion(question, listed) or ("" if file else _nearest(where, question))
        raise ValueError(f"{label} has no such question.{near} It has {', '.join(listed)}.")
    if any(one.source == f"{label}/{question}" for one in earlier):
        raise ValueError("It is in the list already.")
    names = (question if n == 1 else f"{question}_{n}" for n in count(1))
    name = next(name for name in names if all(name != one.name for one in earlier))
    questions[question].reuse(points=entry.get("points", 1))  # refuses 0 and below
    return Pick(f"{label}/{question}", name, entry.get("points"), questions.version, sheet, file)


def _nearest(sheet: str, question: str) -> str:
    """The bank's question with the same name on another sheet, or else with the likest one."""
    bank = [f"{s}/{one.name}" for s in catalogue.SHEETS for one in catalogue.load(s, None)]
    namesakes = [f" Did you mean {x!r}?" for x in bank if x.endswith(f"/{question.casefold()}")]
    return namesakes[0] if namesakes else suggestion(f"{sheet}/{question}", bank)


def _file(folder: Path, name: str) -> Path:
    if not (path := folder / name).is_file():
        near = suggestion(path.name, (one.name for one in path.parent.glob("*")))
        raise ValueError(f"There is no file {name!r} in {folder.resolve()}.{near}")
    return path.resolve()
