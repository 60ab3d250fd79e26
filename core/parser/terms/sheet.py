"""Terms for many blocks: a row for each block and room type, under the keys of a terms file.

A tier, right to reduce, cancellation step or addendum takes a row, under columns such as `tier_below_pct`.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from msgspec.structs import replace

from ...records.errors import Refusal
from ...records.report import InputFile, Place
from ..cells import Exact, tidy
from ..contract import Terms, TermsBand
from ..dates import Dates
from ..records import name_key
from ..tables.headings import vocabulary
from ..tables.rows import read_rows
from ..tables.table import Table
from .build import make_band, make_terms
from .fields import ATTRITION_KEYS, BAND_KEYS, CLAUSE_KEYS, TOP_KEYS, TermFields, TermsRow

CLAUSE_COLUMNS = tuple(f"{kind}_{key}" for kind, keys in CLAUSE_KEYS.items() for key in keys)
_OTHER_NAMES = {
    "block": "block code, group code",
    "group": "group name",
    "blocks": "sub-blocks, pooled blocks",
    "code": "band, band code",
    "first_night": "from, start, start date; night, date",
    "last_night": "to, end, end date",
    "rooms": "contracted, contracted rooms, rooms contracted",
    "rate": "group rate, room rate",
    "attrition_pct": "attrition, attrition %, allowance, allowance %",
    "minimum_pct": "minimum, minimum %",
    "minimum_rooms": "minimum room nights",
    "cutoff": "cutoff date",
    "review": "review date",
    "review_pct": "review %",
    "damages_pct": "damages, damages %",
    "tax_pct": "tax, tax %",
    "tier_below_pct": "below_pct",
    "tier_fee": "fee",
    "reduction_max_pct": "max_pct",
}
_WORDS = vocabulary(
    **{
        key: f"{key}, {_OTHER_NAMES.get(key, key)}" for key in (*TOP_KEYS, *ATTRITION_KEYS, *BAND_KEYS, *CLAUSE_COLUMNS)
    },
    ignored="check, note, notes, comment, comments, remark, remarks, memo, #",
)
_LISTS = {
    "rooms": r"\s*[;/|]\s*|,\s+|,(?!\d{3}\b)|\s+",
    "rate": r"\s*[;/|]\s*|,\s+",
    "aliases": r"\s*[;,|]\s*",
    "blocks": r"\s*[;,|]\s*",
    "nights": r"\s*[;|]\s*|(?<=-\d\d),\s*",
}
_DATED = ("first_night", "last_night", "cutoff", "review", "by", "from", "signed")


def sheet_terms(file: InputFile) -> list[Terms]:
    read = read_rows(file, _WORDS, ("room_type", "first_night"), fill_down=("block",))
    if not read.tables:
        cause = "it has no room_type and first_night columns, so it holds no terms; the Check page offers a template"
        raise Refusal(cause, source=file.name)
    # A workbook may keep its pickup beside its terms: a later sheet with other headings holds something else.
    first, *later = read.tables
    others = [table for table in later if _has_other_headings(table, read.unread_columns)]
    _refuse_unread(first, read.unread_columns)
    rows: list[tuple[Place, TermsRow]] = []
    for row in read.rows:
        if not any(row.table is table for table in others):
            one_night = row.headings["first_night"].casefold() in ("night", "date")
            rows.append((row.place, ({"last_night": row.cells["first_night"]} if one_night else {}) | row.cells))
    if read.left_out:
        rows += _clauses_apart(file, {table.sheet.name for table in read.tables}, [row for _, row in rows])
    return terms_from_rows(file.name, rows)


def _clauses_apart(
    file: InputFile, band_sheets: Collection[str | None], band_rows: Sequence[TermsRow]
) -> list[tuple[Place, TermsRow]]:
    """The rows of sheets that hold only clauses. Where the terms are for one block, they need not name it."""
    blocks = {name_key(row.get("block")): row.get("block", "") for row in band_rows}
    only_block = next(iter(blocks.values())) if len(blocks) == 1 else ""
    rows: dict[Place, TermsRow] = {}
    for kind, keys in CLAUSE_KEYS.items():
        read = read_rows(file, _WORDS, [f"{kind}_{keys[0]}"], fill_down=("block",))
        for table in read.tables:
            if table.sheet.name not in band_sheets:
                _refuse_unread(table, read.unread_columns)
        for row in read.rows:
            if row.sheet not in band_sheets:
                block = row.cells.get("block") or only_block
                if name_key(block) not in blocks:
                    row.refuse(f"this {kind} names no block that has terms here")
                rows[row.place] = row.cells | {"block": block}
    return list(rows.items())


def _refuse_unread(table: Table, unread_columns: Sequence[str]) -> None:
    """An unread column of a contract would change the money in silence."""
    if unread := [name[:40] for name in unread_columns if _has_other_headings(table, [name])]:
        cause = f"these columns are not read: {', '.join(unread[:8])}; the columns are the keys of a terms file"
        raise Refusal(cause, source=table.sheet.source, where=table.sheet.name)


def _has_other_headings(table: Table, headings: Sequence[str]) -> bool:
    above = table.sheet.rows[: table.rows[0]] if table.rows else table.sheet.rows
    return any(tidy(cell) in map(tidy, headings) for row in above for cell in row)


def terms_from_rows(
    source: str, rows: Sequence[tuple[Place, TermsRow]], names: Mapping[str, str] | None = None
) -> list[Terms]:
    """The form gives such rows too, with `names` for its own labels of the columns."""
    dates = Dates()
    dates.learn(text for _, row in rows for column, text in row.items() if column.endswith(_DATED))
    blocks: dict[str, list[tuple[Place, TermsRow]]] = {}
    for place, row in rows:
        blocks.setdefault(name_key(row.get("block")), []).append((place, row))
    if not blocks:
        raise Refusal("it has a header and no terms", source=source)
    return [_block_terms(source, block_rows, dates, names or {}) for block_rows in blocks.values()]


def clause_fields(
    kind: str, source: str, place: Place, row: TermsRow, dates: Dates, names: Mapping[str, str]
) -> TermFields:
    """The cells of a row that are for one kind of clause, under that clause's own keys."""
    columns = {key: f"{kind}_{key}" for key in CLAUSE_KEYS[kind]}
    texts = {key: _values(key, row.get(column, "")) for key, column in columns.items()}
    return TermFields(
        source, place, texts, dates, names={key: names.get(column, column) for key, column in columns.items()}
    )


def _values(key: str, text: str) -> list[str]:
    return re.split(_LISTS[key], text.strip("[] ")) if key in _LISTS and not isinstance(text, Exact) else [text]


def _block_terms(source: str, rows: Sequence[tuple[Place, TermsRow]], dates: Dates, names: Mapping[str, str]) -> Terms:
    shared: dict[str, Sequence[str]] = {}
    bands: dict[tuple[str, str], tuple[TermsBand, TermFields]] = {}
    clauses: dict[str, list[TermFields]] = {kind: [] for kind in CLAUSE_KEYS}
    for place, row in rows:
        fields = TermFields(source, place, {key: _values(key, text) for key, text in row.items()}, dates, names=names)
        for key in (*TOP_KEYS[1:], *ATTRITION_KEYS):
            if key in fields.texts and _differ(shared.setdefault(key, fields.texts[key]), fields.texts[key]):
                fields.refuse(f"{key} differs from an earlier row of this block")
        is_band = not fields.texts.keys().isdisjoint(BAND_KEYS)
        if is_band:
            _add_band(bands, fields)
        for kind, tables in clauses.items():
            clause = clause_fields(kind, source, place, row, dates, names)
            filled_down = is_band and any(clause.texts == earlier.texts for earlier in tables)
            if clause.texts and not filled_down:
                tables.append(clause)
    place, first = rows[0]
    top = TermFields(source, place, shared | {"block": [first.get("block", "")]}, dates, names=names)
    if not bands:
        top.refuse(f"{top.name('room_type')} is missing")
    return make_terms(top, top, list(bands.values()), clauses)


def _differ(earlier: Sequence[str], later: Sequence[str]) -> bool:
    return list(map(name_key, earlier)) != list(map(name_key, later))


def _add_band(bands: dict[tuple[str, str], tuple[TermsBand, TermFields]], fields: TermFields) -> None:
    band = make_band(fields)
    pair = name_key(band.code), name_key(band.room_type)
    if pair in bands:
        band = _joined(bands[pair][0], band, fields)
    bands[pair] = replace(band, place=Place(f"{fields.source}, {fields.place.where}", fields.place.text)), fields


def _joined(earlier: TermsBand, later: TermsBand, fields: TermFields) -> TermsBand:
    """Rows for nights that follow each other are one band."""
    same = all(
        getattr(later, name) in (None, getattr(earlier, name))
        for name in ("attrition_pct", "cutoff", "review", "review_pct")
    )
    alike = (bool(later.rooms), bool(later.rates)) == (bool(earlier.rooms), bool(earlier.rates))
    if later.first_night != earlier.last_night + timedelta(1) or not same or not alike:
        fields.refuse(
            f"{later.room_type} is given twice, and this row does not simply continue the other; give each its own code"
        )
    return replace(
        earlier,
        last_night=later.last_night,
        rooms=earlier.nightly_rooms + later.nightly_rooms,
        rates=earlier.nightly_rates + later.nightly_rates,
    )
