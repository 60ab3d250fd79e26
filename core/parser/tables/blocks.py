"""What every layout of pickup shares: its dates, its currency, and its split into one pickup a block and as-of date."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from ...records.money import SYMBOLS
from ..cells import currency_of
from ..records import Layout, Pickup, PickupRow, name_key
from .table import Table

_DATED = ("night", "arrival", "departure", "as_of", "cutoff", "review")
CANCELLED = re.compile(r"cancel\w*|cxl\w*|can|cx|void(?:ed)?|lost", re.IGNORECASE)
TENTATIVE = re.compile(r"tent\w*|ten|optional|option|lead|prospect", re.IGNORECASE)


def prepare(table: Table, titles: Mapping[str, str], as_of: date | None) -> list[date | None]:
    """Fills in what the titles say, settles how dates are written, and gives each entry's as-of date."""
    for meaning, text in titles.items():
        if not any(table.columns.get(meaning, ())):
            table.columns[meaning] = [text] * len(table.rows)
    for meaning in ("block", "as_of"):
        if not fill_down(table, meaning):
            table.refuse(
                table.columns[meaning].index(""),
                f"this row has no {meaning.replace('_', '-')}, though others do",
                meaning,
            )
    table.calendar.order, table.calendar.near = table.choices.date_order, as_of
    table.calendar.learn({text for meaning in _DATED for text in table.columns.get(meaning, ())})
    own = table.dates("as_of")
    table.calendar.near = next(filter(None, own), as_of)
    return own


def fill_down(table: Table, meaning: str) -> bool:
    """A pivot table names a value once, above blanks. False where blanks stand in any other pattern."""
    texts = table.columns.get(meaning, [])
    if all(texts) or not any(texts):
        return True
    within = table.texts("block") if meaning != "block" else [""] * len(texts)
    named = [pair for pair in zip(within, texts, strict=True) if pair[1]]
    if not texts[0] or len(set(named)) < len(named):
        return False
    for at, text in enumerate(texts):
        texts[at] = text or texts[at - 1]
    return True


def entries_by_block(table: Table, as_ofs: Sequence[date | None]) -> list[list[int]]:
    keys = {text: name_key(text) for text in {*table.texts("block"), *table.texts("group")}}
    groups: dict[tuple[str, date | None], list[int]] = {}
    for at, key in enumerate(zip(map(keys.__getitem__, _names(table)), as_ofs, strict=True)):
        groups.setdefault(key, []).append(at)
    return list(groups.values())


def pickups_of(
    table: Table,
    layout: Layout,
    as_ofs: Sequence[date | None],
    blocks: Sequence[tuple[list[int], Sequence[PickupRow], list[str]]],
) -> Iterator[Pickup]:
    """Each block is (its entries, its rows, its own warnings)."""
    names, groups = _names(table), table.texts("group")
    currencies = _currencies(table)
    shared = (
        table.warnings
        + [f"dates with no year are taken to be near {table.calendar.near}"] * table.calendar.year_assumed
    )
    for entries, rows, warnings in blocks:
        first, statuses = entries[0], {row.status for row in rows}
        own = {currencies[at] for at in entries} - {None} if currencies else set()
        if len(own - {"$"}) > 1 or ("$" in own and own & (SYMBOLS.keys() - {"USD"})):
            table.refuse(
                first, f"this block is priced in {' and '.join(sorted(map(str, own)))}, and currencies are never added"
            )
        yield Pickup(
            source=table.sheet.source,
            layout=layout,
            rows=tuple(rows),
            block=names[first] or None,
            group=groups[first] if groups[first] not in ("", names[first]) else None,
            as_of=as_ofs[first],
            currency=next(iter(own - {"$"}), "$" if own else None),
            cancelled=bool(rows) and all(map(CANCELLED.fullmatch, statuses)),
            choices=table.choices,
            warnings=(
                *shared,
                *warnings,
                *["the block is tentative, and is judged as if signed"] * any(map(TENTATIVE.fullmatch, statuses)),
            ),
            text=table.sheet.text,
        )


def _names(table: Table) -> list[str]:
    return table.columns["block"] if any(table.columns.get("block", ())) else table.texts("group")


def _currencies(table: Table) -> list[str | None]:
    heading = re.search(
        rf"\b[A-Z]{{3}}\b(?<!ADR)(?<!AVG)(?<!PER)|[{''.join(SYMBOLS.values())}]", table.headings.get("rate", "")[3:]
    )
    signs = {
        text: currency_of(text) or (heading and currency_of(f"{heading[0]} 1")) for text in set(table.texts("rate"))
    }
    if "currency" not in table.columns and not any(signs.values()):
        return []
    stated = table.values("currency", lambda text: currency_of(f"{text.upper()} 1") if text else None)
    return [own or signs[rate] for own, rate in zip(stated, table.texts("rate"), strict=True)]
