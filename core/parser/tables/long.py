"""The long table: one row a night and room type."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import repeat

from ..cells import is_blank, is_number
from ..dates import looks_like_date
from ..questions import Question
from ..records import HELD, Layout, Pickup, PickupRow
from .blocks import entries_by_block, fill_down, pickups_of, prepare
from .table import Table, is_total

_COUNTS = ("picked", "contracted", "held")


def read_long(table: Table, titles: Mapping[str, str], as_of: date | None) -> Iterator[Pickup]:
    _ask_about_a_numeric_block(table)
    _leave_out_totals(table)
    return pickups_from(table, titles, as_of, "table")


def pickups_from(table: Table, titles: Mapping[str, str], as_of: date | None, layout: Layout) -> Iterator[Pickup]:
    as_ofs = prepare(table, titles, as_of)
    fill_down(table, "night")
    nights = table.dates("night")
    if None in nights:
        table.refuse(nights.index(None), "this row has figures and no night; if it is a sum, call it Total", "night")
    rooms = table.texts("room_type")
    faults = (
        repeat(None)
        if fill_down(table, "room_type")
        else (None if room else "the row has no room type" for room in rooms)
    )
    rows = list(
        map(
            PickupRow,
            nights,
            rooms,
            table.places or map(table.sheet.place, table.rows),
            *map(table.counts, _COUNTS),
            table.money("rate"),
            table.values("band", lambda text: text or None),
            _statuses(table),
            table.values("note", lambda text: "" if is_blank(text) else text),
            table.counts("resold"),
            table.percentages("attrition"),
            table.dates("cutoff"),
            table.dates("review"),
            faults,
        )
    )
    blocks = [(entries, [rows[at] for at in entries], list[str]()) for entries in entries_by_block(table, as_ofs)]
    return pickups_of(table, layout, as_ofs, blocks)


def _statuses(table: Table) -> list[str]:
    """Where only the released nights are marked, a blank is held. Among other words, it is not known."""
    only_releases = {text.casefold() for text in set(table.texts("status"))} <= {"", "released"}
    return table.values("status", lambda text: text.rstrip(".") or (HELD if only_releases else ""))


def _ask_about_a_numeric_block(table: Table) -> None:
    heading, texts = table.headings.get("block", ""), set(table.columns.get("block", ())) - {""}
    counted = texts and all(text.isdigit() and len(text) < 4 for text in texts if not is_total(text))
    if counted and heading.casefold() in ("block", "allotment") and "block" not in table.choices.columns:
        raise Question(
            "column",
            f"the column {heading!r} holds small numbers, so it could be a block's code, its contracted rooms or the rooms held now",
            f"give --column block={heading}, contracted={heading} or held={heading}",
            source=table.sheet.source,
            subjects=("block", "contracted", "held"),
            options=[heading],
        )


def _leave_out_totals(table: Table) -> None:
    totals = {
        text for meaning in ("night", "room_type", "band") for text in set(table.texts(meaning)) if is_total(text)
    }
    undated = {text for text in set(table.texts("night")) if not looks_like_date(text)}
    if not totals and not undated:
        return
    kept, footers = [], []
    sums = [0, 0]  # of the pickup since the top, and since the last total
    for at, labels in enumerate(zip(*map(table.texts, ("night", "room_type", "band", "picked")), strict=True)):
        night, room, _, picked = labels
        row = table.sheet.rows[table.rows[at]]
        has_figures = any(is_number(table.columns[meaning][at]) for meaning in _COUNTS if meaning in table.columns)
        unlabelled_sum = not night and not room and picked.isdecimal() and int(picked[:9]) in sums
        if (
            not totals.isdisjoint(labels[:3])
            or unlabelled_sum
            or (night in undated and any(is_total(cell.strip()) for cell in row[:3]))
        ):
            sums[1] = 0
        elif night in undated and not has_figures and sum(map(bool, row)) < 4 and not (room and night):
            footers.append(table.sheet.where(table.rows[at]))
        else:
            kept.append(at)
            sums = [total + (int(picked[:9]) if picked.isdecimal() else 0) for total in sums]
    if footers:
        table.warnings.append(f"text with no night and no figures is left out, at {', '.join(footers[:5])}")
    table.keep(kept)
