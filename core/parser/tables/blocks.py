"""What every layout of pickup shares: its dates, its currency, and its split into one pickup a block and as-of date."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ...records.money import SYMBOLS
from ..cells import currency_of, is_blank
from ..currencies import DOLLAR, currency_among, currency_named
from ..records import Layout, Pickup, PickupRow, name_key
from ..statuses import TENTATIVE_WARNING, block_state
from .columns import DATES
from .table import Table, runs_of

_MANY_COUNTRIES = re.compile(
    r"\b(?:kr|kron[aeo]r?|pesos?|dinars?|ri[y]?als?|dirhams?|rs|liras?|shillings?)\b", re.IGNORECASE
)
_CURRENCY_REMEDY = "give --currency CODE, such as EUR"


class BlockRows(NamedTuple):
    entries: list[int]
    rows: Sequence[PickupRow]
    warnings: Sequence[str] = ()


def fill_blocks_down(table: Table) -> None:
    for meaning in ("block", "group", "as_of"):
        if not table.fill_down(meaning) and meaning != "group":
            at = table.columns[meaning].index("")
            table.refuse(at, f"this row has no {meaning.replace('_', '-')}, though others do", meaning)


def settle_currency(table: Table, titled: str) -> None:
    """Fills the currency column with ISO codes: the user's, a column's, a sign's, a format's, a heading's or a title's."""
    if chosen := table.known.choices.currency:
        table.columns["currency"] = [chosen] * len(table.rows)
        return
    rates, heading = table.texts("rate"), table.headings.get("rate", "")
    headed = currency_among(heading) or titled
    if (
        not headed
        and not table.has("currency")
        and table.rows
        and _MANY_COUNTRIES.search(heading)
        and not table.known.currency
    ):
        table.ask(
            0, "currency", f"the heading {heading!r} does not say which country's currency it is", _CURRENCY_REMEDY
        )
    signs = {text: currency_of(text) for text in set(rates)}
    formats = table.sheet.currencies if table.rows and "rate" in table.positions else {}
    if not (headed or formats or table.has("currency") or any(signs.values())):
        return
    stated = {
        text: None if is_blank(text) else currency_named(text) or currency_among(text) or ""
        for text in set(table.texts("currency"))
    }
    currencies = []
    for at, (text, rate) in enumerate(zip(table.texts("currency"), rates, strict=True)):
        if stated[text] == "":
            table.ask(at, "currency", f"{text[:40]!r} is not a currency that blockdesk knows", _CURRENCY_REMEDY)
        named = [
            name
            for name in (
                stated[text],
                signs[rate],
                formats and formats.get((table.rows[at], table.positions["rate"])),
                headed,
            )
            if name
        ]
        if named[:1] == [DOLLAR] and named[-1] not in SYMBOLS:  # $189 under "Rate (CAD)"
            named.reverse()
        currencies.append(named[0] if named else "")
    table.columns["currency"] = currencies


def read_as_ofs(table: Table) -> list[date | None]:
    """Settles how the table writes its dates, and gives each entry's as-of date."""
    calendar = table.calendar
    calendar.order, calendar.near = table.known.choices.date_order, table.known.as_of
    calendar.learn({text for meaning in DATES for text in table.columns.get(meaning, ())})
    as_ofs = table.dates("as_of")
    calendar.near = next(filter(None, as_ofs), table.known.as_of)
    stay = {text for meaning in ("night", "arrival", "departure") for text in table.columns.get(meaning, ())}
    if any(not re.search(r"\d{4}", text) for text in stay):
        calendar.place_stay(stay, table.known.contracted_nights())
    return as_ofs


def entries_by_block(table: Table, as_ofs: Sequence[date | None]) -> list[list[int]]:
    groups: dict[tuple[str, date | None], list[int]] = {}
    for (name, as_of), run in runs_of(table.block_names(), as_ofs):
        groups.setdefault((name_key(name), as_of), []).extend(run)
    return list(groups.values())


def pickups_of(
    table: Table, layout: Layout, as_ofs: Sequence[date | None], blocks: Sequence[BlockRows]
) -> Iterator[Pickup]:
    names, groups, titled = table.block_names(), table.texts("group"), table.texts("block_status")
    choices, shared = table.known.choices, list(dict.fromkeys(table.warnings))
    if table.calendar.year_assumed:
        shared.append(f"dates with no year are taken to be near {table.calendar.stay or table.calendar.near}")
    for entries, rows, warnings in blocks:
        first = entries[0]
        states = {block_state(status, choices) for status in {row.status for row in rows}}
        titled_state = block_state(titled[first], choices)
        yield Pickup(
            source=table.sheet.source,
            layout=layout,
            rows=tuple(rows),
            block=names[first] or None,
            group=groups[first] if groups[first] not in ("", names[first]) else None,
            as_of=as_ofs[first],
            currency=_currency(table, entries),
            cancelled=states == {"cancelled"} or titled_state == "cancelled",
            choices=choices,
            warnings=(*shared, *warnings, *([TENTATIVE_WARNING] if "tentative" in (*states, titled_state) else [])),
            text=table.sheet.text,
        )


def _currency(table: Table, entries: list[int]) -> str | None:
    if "currency" not in table.columns:
        return None
    named = {table.columns["currency"][at] for at in entries} - {""}
    definite = named - {DOLLAR}
    if len(definite) > 1 or (DOLLAR in named and definite & (SYMBOLS.keys() - {"USD"})):
        table.refuse(
            entries[0], f"this block is priced in {' and '.join(sorted(named))}, and currencies are never added"
        )
    if definite == {"JPY"} and table.known.currency == "CNY" and any("¥" in text for text in set(table.texts("rate"))):
        return "CNY"  # the two share a sign
    return next(iter(definite or named), None)
