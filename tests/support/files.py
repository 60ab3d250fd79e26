"""The LAKE26 block in each layout, and small corpora."""

import csv
import io
import shutil
from datetime import date

import openpyxl

from core import ROOT, SAMPLES

TERMS, PICKUP = SAMPLES / "terms.toml", SAMPLES / "pickup.csv"
LAKE_ROWS = list(csv.reader(PICKUP.read_text().splitlines()))
LAKE_FLAGS = ("--terms", TERMS, "--as-of", "2026-08-11")
LAKE_NIGHTS = {
    ("2026-09-10", "KNG"): (20, 18, "ON-PACE", "0.00"),
    ("2026-09-11", "KNG"): (30, 21, "SHORT-OF-COMMITMENT", "1134.00"),
    ("2026-09-12", "KNG"): (25, 26, "OVER-PICKED", "189.00"),
    ("2026-09-10", "TWN"): (10, 9, "ON-PACE", "0.00"),
    ("2026-09-11", "TWN"): (10, 4, "SHORT-OF-COMMITMENT", "845.00"),
    ("2026-09-12", "TWN"): (10, 10, "ON-PACE", "0.00"),
}


def nights_of(report):
    return {(one["night"], one["room_type"]): (one["contracted"], one["picked"], one["verdict"], one["exposure"]) for one in report["nights"]}


def xlsx(rows, percent_cells=(), merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in percent_cells:
        book.active[cell].number_format = "0%"
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def lake_workbook():
    typed = [[date.fromisoformat(night), room, int(rooms), int(picked), float(rate)] for night, room, rooms, picked, rate, *_ in LAKE_ROWS[1:]]
    return xlsx([["Group pickup"], ["Block: LAKE26"], ["As of", date(2026, 8, 11)], [], LAKE_ROWS[0][:5], *typed, ["Total", None, 105, 88]])


def small_corpus(folder, packets=3):
    """The first packets of `planned`, as a user's own folder."""
    source, names = ROOT / "corpus" / "planned", [f"BP-{number:04}" for number in range(1, packets + 1)]
    (folder / "packets").mkdir(parents=True)
    for name in names:
        shutil.copy(source / "packets" / f"{name}.txt", folder / "packets")
    header, *labels = (source / "labels.csv").read_text().splitlines(keepends=True)
    (folder / "labels.csv").write_text(header + "".join(line for line in labels if line[:7] in names))
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
