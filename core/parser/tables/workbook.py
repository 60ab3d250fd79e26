"""A workbook's visible sheets, with each cell as the text that it stands for."""

import io
import re
import warnings
import zipfile
from datetime import date, datetime, time
from decimal import Decimal

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...records.errors import Refusal
from ...records.limits import MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES
from ...records.report import InputFile
from ..cells import Exact
from .sheets import Sheet

_CELL = re.compile(rb"""<(?:\w{1,8}:)?c [^<>]{0,80}?r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]{0,200}(?<!/)>""")
_PERCENT_FORMAT = re.compile(rb'<(?:\w{1,8}:)?xf [^<>]{0,80}numFmtId="(?:9|10)"|formatCode="[^"]{0,80}%')
_FORMULA = re.compile(rb"<(?:\w{1,8}:)?f[ >]")


def workbook_sheets(file: InputFile) -> list[Sheet]:
    try:
        needs_formats, uncomputed = _look_inside(file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        shown = (
            one.name
            for one in book.sheets_metadata
            if one.visible == SheetVisibleEnum.Visible and one.typ == SheetTypeEnum.WorkSheet
        )
        sheets = [_sheet(file, book.get_sheet_by_name(name)) for name in shown]
        if needs_formats or uncomputed:
            _read_as_displayed(file, sheets, uncomputed=uncomputed)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damaged files raise anything from zlib, XML and Rust, whose panic is no Exception
        cause = "it is not a workbook that can be opened (damaged, protected by a password, or another kind of file)"
        raise Refusal(f"{cause}; save it again as .xlsx or .csv", source=file.name) from error
    return sheets


def _look_inside(file: InputFile) -> tuple[bool, bool]:
    """Refuses what would unpack hugely. Gives whether it has percent formats, and formulas that were never computed."""
    if not file.data.startswith(b"PK"):
        return False, False
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB", source=file.name)
        # Reading stops at each entry's stated size and checks its sum, so a false size is caught here.
        parts = {entry.filename: _unpacked(archive, entry) for entry in archive.infolist()}
    sheets = [xml for name, xml in parts.items() if "worksheets/" in name and name.endswith(".xml")]
    for xml in sheets:
        columns, rows = set(), 0
        for cell in _CELL.finditer(xml):
            columns.add(cell[1])
            rows = max(rows, int(cell[2]))
        widest = max(columns, key=lambda letters: (len(letters), letters), default=b"A")
        _refuse_size(file, rows, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(widest))))
    uncomputed = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"") and any(map(_FORMULA.search, sheets))
    return bool(_PERCENT_FORMAT.search(parts.get("xl/styles.xml", b""))), uncomputed


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as part:
        return part.read(entry.file_size + 1)


def _refuse_size(file: InputFile, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        cause = f"a sheet reaches to {rows:,} rows by {columns:,} columns; the limits are {MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
        raise Refusal(cause, source=file.name)


def _sheet(file: InputFile, tab: CalamineSheet) -> Sheet:
    if tab.end:
        _refuse_size(file, tab.end[0] + 1, tab.end[1] + 1)
    rows = [[_text(cell) for cell in row] for row in tab.to_python(skip_empty_area=False)] if tab.end else []
    for (top, left), (bottom, right) in tab.merged_cell_ranges or ():
        # A label merged down several rows belongs to each of them. A figure does not.
        if left == right and top < len(rows) and left < len(rows[top]) and not isinstance(rows[top][left], Exact):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return Sheet(file.name, rows, name=tab.name)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float):
        return Exact(f"{Decimal(f'{cell:.15g}').normalize():f}")
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)


def _read_as_displayed(file: InputFile, sheets: list[Sheet], *, uncomputed: bool) -> None:
    """Only openpyxl knows a cell's format. A formula that was never computed holds a false zero, so it is a blank."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True)
        for sheet in sheets:
            book[sheet.name].reset_dimensions()
            for row, cells in zip(sheet.rows, book[sheet.name].iter_rows(min_row=1, min_col=1), strict=False):
                for at, (text, cell) in enumerate(zip(row, cells, strict=False)):
                    if uncomputed and cell.data_type == "f" and text == "0":
                        row[at] = ""
                    elif isinstance(text, Exact) and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or ""):
                        row[at] = f"{(Decimal(text) * 100).normalize():f}%"
