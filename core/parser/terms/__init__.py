"""A block's signed terms, from TOML or from a spreadsheet of many blocks."""

from core.parser.records import Terms
from core.parser.tables.sheets import is_workbook, read_sheets
from core.parser.text import decode, refuse_unreadable
from core.records.report import InputFile


def read_terms(file: InputFile) -> list[Terms]:
    from core.parser.terms.sheet import sheet_terms
    from core.parser.terms.toml import toml_terms

    refuse_unreadable(file, "Terms are a TOML file, a CSV or a workbook")
    if is_workbook(file):
        return sheet_terms(read_sheets(file))
    text = decode(file)
    is_toml = file.name.lower().endswith(".toml") or "[[band]]" in text
    return [toml_terms(file.name, text)] if is_toml else sheet_terms(read_sheets(file, text))
