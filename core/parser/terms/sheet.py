"""Terms for many blocks: a row for each block and room type, under the keys of a terms file."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from msgspec.structs import replace

from ...records.errors import Refusal
from ...records.report import Place
from ..contract import Terms, TermsBand
from ..dates import Dates
from ..records import Choices, name_key
from ..tables.blocks import fill_down
from ..tables.headings import vocabulary
from ..tables.sheets import Sheet
from ..tables.table import find_header, table_under
from .fields import ATTRITION_KEYS, BAND_KEYS, TOP_KEYS, Fields, make_band, make_terms

_OTHER_NAMES = {
    "block": "block code, group code",
    "group": "group name",
    "code": "band, band code",
    "first_night": "from, start, start date; night, date",
    "last_night": "to, end, end date",
    "rooms": "contracted, contracted rooms, rooms contracted",
    "rate": "group rate, room rate",
    "attrition_pct": "attrition, attrition %, allowance, allowance %",
    "minimum_pct": "minimum, minimum %",
    "cutoff": "cutoff date",
    "review": "review date",
    "review_pct": "review %",
    "damages_pct": "damages, damages %",
    "tax_pct": "tax, tax %",
}
_WORDS = vocabulary(
    **{key: f"{key}, {_OTHER_NAMES.get(key, key)}" for key in (*TOP_KEYS, *ATTRITION_KEYS, *BAND_KEYS)},
    ignored="check, note, notes, comment, #",
)
_LISTS = {"rooms": r"\s*[;/|]\s*|,\s+|,(?!\d{3}\b)|\s+", "rate": r"\s*[;/|]\s*|,\s+", "aliases": r"\s*[;,|]\s*"}


def sheet_terms(sheets: Sequence[Sheet]) -> list[Terms]:
    for sheet in sheets:
        if (header := find_header(sheet, _WORDS, ("room_type", "first_night"), Choices())) is not None:
            table = table_under(sheet, header, _WORDS, Choices())
            if table.warnings:  # an unread column of a contract would change the money in silence
                sheet.refuse(header, f"{table.warnings[0].partition(';')[0]}; the columns are the keys of a terms file")
            if not fill_down(table, "block"):
                table.refuse(table.columns["block"].index(""), "this row has no block, though others do")
            if table.headings["first_night"].casefold() in ("night", "date"):  # one row a night
                table.columns.setdefault("last_night", table.columns["first_night"])
            rows = [{key: texts[at] for key, texts in table.columns.items()} for at in range(len(table.rows))]
            return terms_from_rows(sheet.source, list(zip(map(sheet.place, table.rows), rows, strict=True)))
    source = sheets[0].source if sheets else None
    raise Refusal(
        "it has no room_type and first_night columns, so it holds no terms; the Check page offers a template",
        source=source,
    )


def terms_from_rows(source: str, rows: Sequence[tuple[Place, Mapping[str, str]]]) -> list[Terms]:
    """The form on the Check page gives such rows too."""
    dates = Dates()
    dates.learn(
        text for _, row in rows for key, text in row.items() if key in ("first_night", "last_night", "cutoff", "review")
    )
    blocks: dict[str, list[Fields]] = {}
    for place, row in rows:
        texts = {
            key: re.split(_LISTS[key], text.strip("[] ")) if key in _LISTS and type(text) is str else [text]
            for key, text in row.items()
        }
        blocks.setdefault(name_key(row.get("block")), []).append(Fields(source, place, texts, dates))
    if not blocks:
        raise Refusal("it has a header and no terms", source=source)
    return [_block_terms(own) for own in blocks.values()]


def _block_terms(rows: Sequence[Fields]) -> Terms:
    shared: dict[str, Sequence[str]] = {}
    bands: dict[tuple[str, str], tuple[TermsBand, Fields]] = {}
    for fields in rows:
        for key in (*TOP_KEYS[1:], *ATTRITION_KEYS):
            if key in fields.texts and shared.setdefault(key, fields.texts[key]) != fields.texts[key]:
                fields.refuse(f"{key} differs from an earlier row of this block")
        band = make_band(fields)
        pair = name_key(band.code), name_key(band.room_type)
        band = _joined(bands[pair][0], band, fields) if pair in bands else band
        bands[pair] = replace(band, place=Place(f"{fields.source}, {fields.place.where}", fields.place.text)), fields
    first = rows[0]
    top = Fields(first.source, first.place, shared | {"block": first.texts.get("block", ())}, first.dates)
    return make_terms(top, top, list(bands.values()))


def _joined(earlier: TermsBand, later: TermsBand, fields: Fields) -> TermsBand:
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
    rooms, rates = ((*earlier.nightly(name), *later.nightly(name)) for name in ("rooms", "rates"))
    return replace(earlier, last_night=later.last_night, rooms=rooms, rates=rates)
