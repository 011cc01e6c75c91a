"""Lay a notebook's cells out as a page, or as slides."""

import ast
from dataclasses import dataclass
from itertools import takewhile

import render
from nbconvert.filters import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

ONLY_IMPORTS = "import perfteach as pt"
IN_THE_TEXT = {"ask", "drill", "progress"}  # widgets that are read, and so need no task beside them
MARKDOWN = ("heading", "text")


@dataclass
class Cell:
    html: str
    slide_type: str = "-"
    kind: str = ""  # "heading" and "text" are Markdown; or "explorer", or a "follower" of one


def output_html(output):
    data = output.get("data", {})
    if "text/html" in data:
        return data["text/html"]
    if "image/png" in data:
        return (
            f'<img class="pt-figure" alt="A plot" src="data:image/png;base64,{data["image/png"]}">'
        )
    if "text/markdown" in data:
        return render.markdown(data["text/markdown"])
    if output.output_type == "error":
        return render.printout(f"{output.ename}: {output.evalue}")
    return render.printout(strip_ansi(output.get("text", data.get("text/plain", ""))))


def without_widget(source):
    """A cell's code, less the last lines, which make a widget and show it."""
    try:
        *before, last = ast.parse(source).body
    except SyntaxError:  # IPython's own syntax
        return source
    if before and ast.unparse(before[-1]).startswith(f"{ast.unparse(last)} = "):
        last = before[-1]
    return "\n".join(source.splitlines()[: last.lineno - 1])


def code_html(cell, widgets):
    source = (without_widget(cell.source) if widgets else cell.source).strip()
    code = "" if source in ("", ONLY_IMPORTS) else highlight(source, PythonLexer(), HtmlFormatter())
    code = render.hanging(code)
    if code and widgets:
        code = f'<details class="setup"><summary>The data, in code</summary>{code}</details>'
    outputs = "".join(f'<div class="output">{output_html(x)}</div>' for x in cell.outputs)
    return outputs + code if widgets else code + outputs


def kind_of(cell, widgets):
    if cell.cell_type == "markdown":
        return "heading" if cell.source.lstrip().startswith("#") else "text"
    if "follower" in widgets:
        return "follower"
    return "explorer" if set(widgets) - IN_THE_TEXT else ""


def read(notebook):
    """The cells that a reader of the site sees. live.py has put the widgets in their outputs."""
    for cell in notebook.cells:
        tags, widgets = set(cell.metadata.get("tags", [])), cell.metadata.get("widgets", [])
        if "notebook-only" in tags or cell.cell_type == "raw":
            continue
        is_text = cell.cell_type == "markdown"
        html = render.markdown(cell.source) if is_text else code_html(cell, widgets)
        if is_text and 'class="highlight"' in html:
            tags.add("about-code")
        slide_type = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        classes = [
            "cell",
            "text" if is_text else "code",
            *sorted(tags & {"about-code", "no-print"}),
        ]
        if html.strip():
            html = f'<div class="{" ".join(classes)}" data-slide="{slide_type}">{html}</div>'
            yield Cell(html, slide_type, kind_of(cell, widgets))


def joined(cells):
    return "".join(cell.html for cell in cells)


def belonging(cells):
    """How many of the cells after an explorer are about it: its text, or all if some follow it."""
    kinds = [x.kind for x in takewhile(lambda x: x.kind != "explorer", cells)]
    if "follower" in kinds:
        return len(kinds)
    texts = len(list(takewhile("text".__eq__, kinds)))
    introduces_a_cell = texts > 1 and texts < len(cells) and cells[texts].kind != "heading"
    return texts - introduces_a_cell


def page(cells):
    """Each explorer is grouped with its task, which is the text before it, and what comes after."""
    done = []
    while cells:
        cell, *cells = cells
        if cell.kind == "explorer" and len(done) > 1 and done[-1].kind in MARKDOWN:
            count = belonging(cells)
            parts = {"task": [done.pop()], "stage": [cell], "after": cells[:count]}
            html = "".join(f'<div class="{name}">{joined(x)}</div>' for name, x in parts.items())
            kind = "bench" + " followed" * any(x.kind == "follower" for x in cells[:count])
            cell, cells = Cell(f'<div class="{kind}">{html}</div>'), cells[count:]
        done.append(cell)
    return render.parse(joined(done))


def slides(cells):
    """One row of slides, with no stacks: reveal.js skips part of a stack that it has been in."""
    deck = []
    for cell in cells:
        if cell.slide_type not in ("skip", "notes"):
            if cell.slide_type in ("slide", "subslide") or not deck:
                deck.append([])
            deck[-1].append(cell)
    return render.parse("".join(f"<section>{joined(x)}</section>" for x in deck))
