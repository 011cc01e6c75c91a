"""Three small made-up files whose results can be counted on paper, and ways to save them again."""

import io
import zipfile

from openpyxl import Workbook

import perfteach as pt

DRINKS = """\
id,actual,predicted,score
1,Café,Café,0.91
2,Thé,Café,0.62
3,Thé,Thé,0.125
4,Café,Thé,0.4
5,Café,Café,0.57
6,Thé,Thé,0.05
7,Thé,Café,0.57
8,Café,Café,0.8
9,Thé,Thé,0.3
"""
MATRIX = pt.ConfusionMatrix(tp=3, fp=2, fn=1, tn=3, positive="Café", negative="Thé")
SCORES = [0.91, 0.62, 0.125, 0.4, 0.57, 0.05, 0.57, 0.8, 0.3]
AUC = 16.5 / 20

GRADES = "id,actual,predicted\na,1,1\nb,1,2\nc,2,2\nd,2,2\ne,10,2\nf,10,10\ng,10,10\n"
BITS = "actual,predicted,score\n1,1,0.9\n0,1,0.6\n0,0,0.2\n1,0,0.4\n1,1,0.7\n"


def read(file, **options):
    if "score" not in options:
        options.setdefault("predicted", "predicted")
    options.setdefault("actual", "actual")
    return pt.read_predictions(file.encode() if isinstance(file, str) else file, **options)


def each_row(change, text=DRINKS):
    return "".join(change(i, line) + "\n" for i, line in enumerate(text.splitlines()))


def cells(text=DRINKS):
    """The rows as a spreadsheet holds them, with numbers as numbers."""
    rows = [line.split(",") for line in text.splitlines()]
    return [[float(cell) if cell[:1].isdigit() else cell for cell in row] for row in rows]


def workbook(number_format=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["D"] if number_format else ():
            cell.number_format = number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(xlsx, *changes):
    """A workbook with changes to its XML, for what openpyxl cannot write."""
    saved, unused = io.BytesIO(), {old for old, _ in changes}
    with zipfile.ZipFile(io.BytesIO(xlsx)) as before, zipfile.ZipFile(saved, "w") as after:
        for name in before.namelist():
            xml = before.read(name).decode().replace(" />", "/>").replace("<v></v>", "<v/>")
            for old, new in changes:
                unused -= {old} if old in xml else set()
                xml = xml.replace(old, new)
            after.writestr(name, xml)
    assert not unused
    return saved.getvalue()
