"""Turn notebooks and Markdown into HTML that needs no kernel and no other host."""

import re

import nbformat
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert import HTMLExporter, SlidesExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath


def slug(heading):
    """A heading's anchor, as GitHub spells it."""
    return re.sub(r"[^\w-]", "", heading.strip().lower().replace(" ", "-"))


def mathml(tex, display):
    # Browsers leave no space round a sign that has only <mtext> beside it.
    return convert(tex, display=display).replace("mtext>", "mi>")


class Renderer(IPythonRenderer):
    """Formulas become MathML, which browsers draw with no script."""

    def block_math(self, body):
        return mathml(body, "block")

    def inline_math(self, body):
        return mathml(body, "inline")


def markdown(text):
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(text)


def parse(html):
    soup, taken = BeautifulSoup(html, "html.parser"), []
    for heading in soup.select("h1, h2, h3, h4"):
        name = slug(heading.text)
        heading["id"] = f"{name}-{taken.count(name)}" if name in taken else name
        taken.append(name)
    return soup


def lesson(path, slides=False):
    """The lesson's cells with their saved outputs; for slides, in reveal.js's sections."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a live explorer is saved as an empty output
            cell.outputs = [x for x in cell.outputs if x.get("data") != {"text/plain": ""}]
        else:  # a page has no Run menu
            cell.source = re.sub(r" Begin with Run ▸ Run All Cells\.", "", cell.source)
    exporter = (SlidesExporter if slides else HTMLExporter)(
        template_file="base.html.j2",
        filters={"markdown2html": markdown},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    soup = parse(exporter.from_notebook_node(notebook)[0])
    for tag in soup.select("[tabindex]"):  # nbconvert makes every cell a tab stop
        del tag["tabindex"]
    return soup
