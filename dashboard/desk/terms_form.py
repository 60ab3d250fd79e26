"""The contract's terms, filled in from the export for the user to confirm."""

from collections.abc import Mapping, Sequence
from typing import get_args

import streamlit as st
from msgspec.structs import replace

from core.export.as_workbook import MIME, workbook
from core.parser.contract import Terms
from core.parser.questions import Question
from core.parser.records import Pickup, name_key
from core.parser.terms.draft import DRAFT_KEYS, draft_rows, terms_rows
from core.parser.terms.sheet import terms_from_rows
from core.records.errors import Refusal
from core.records.report import Basis, Place
from dashboard.common import text
from dashboard.desk.workspace import Workspace

_BAND_FIELDS = {
    "first_night": ("First night", "YYYY-MM-DD"),
    "last_night": ("Last night", "YYYY-MM-DD"),
    "rooms": ("Rooms a night", "like 20; 30; 25"),
    "rate": ("Rate", "like 189.00"),
    "attrition_pct": ("Allowance %", "needed"),
    "cutoff": ("Cutoff", "YYYY-MM-DD"),
}
_MOST_BANDS = 40


def show_terms(desk: Workspace) -> None:
    pickups = {pickup.block or pickup.source: pickup for pickup in desk.pickups if pickup.rows and not pickup.cancelled}
    if not pickups:
        return
    lacking = {
        one.subjects[0] or one.source
        for one in desk.shelf.refusals
        if isinstance(one, Question) and one.topic == "attrition"
    }
    lacking |= {
        one.pickup.block or one.pickup.source
        for one in desk.loaded
        if one.pickup and not one.inputs.terms and one.report.nights[0].contracted is None
    }
    if lacking:
        which = f"{len(lacking):,} of these {len(pickups):,} blocks" if len(pickups) > 1 else "this block"
        text.notice(
            f"There are no terms yet for {which}. Enter them from the signed contract below, or upload a terms file."
        )
    with st.expander("The contract's terms", expanded=bool(lacking)):
        names = sorted(pickups, key=lambda name: name not in lacking)
        chosen = st.selectbox("Block", names, key=f"terms-block-{desk.revision}") if len(names) > 1 else names[0]
        in_force = next(
            (one.inputs.terms for one in desk.loaded if one.pickup and chosen in (one.pickup.block, one.pickup.source)),
            None,
        )
        _show_form(desk, pickups[chosen], in_force)
        rows = [[row.get(key, "") for key in DRAFT_KEYS] for row in draft_rows(pickups.values())]
        st.download_button(
            "Download a terms sheet for all these blocks",
            lambda: workbook({"Terms": (DRAFT_KEYS, rows)}),
            "terms.xlsx",
            MIME,
        )


def _show_form(desk: Workspace, pickup: Pickup, in_force: Terms | None) -> None:
    drafts = terms_rows(in_force) if in_force else draft_rows([pickup])
    if len(drafts) > _MOST_BANDS:
        text.aside("This block has too many room types for a form; use the terms sheet.")
        return
    with st.form(f"terms-{desk.revision}-{pickup.block}", border=False):
        text.cautions(list(dict.fromkeys(row["check"] for row in drafts if row.get("check"))))
        shared = _shared_fields(drafts[0], pickup)
        rows = [
            (row["room_type"], row | shared | _band_fields(row, f"{desk.revision}-{pickup.block}-{at}"))
            for at, row in enumerate(drafts)
        ]
        if st.form_submit_button("These are the signed terms", type="primary"):
            try:
                desk.change(**_with_terms(desk, pickup, rows, in_force))
            except Refusal as refusal:
                text.problem(str(refusal))
            else:
                st.rerun()


def _shared_fields(draft: Mapping[str, str], pickup: Pickup) -> dict[str, str]:
    block, currency, basis, damages, tax, released = st.columns([3, 2, 3, 2, 2, 3])
    bases, releases = get_args(Basis), ("committed", "forgiven")
    return {
        "block": block.text_input("Block", draft.get("block", ""), disabled=bool(pickup.block)),
        "currency": currency.text_input("Currency", draft.get("currency") or "USD"),
        "basis": basis.selectbox("Attrition basis", bases, bases.index(draft.get("basis", "nightly"))),
        "damages_pct": damages.text_input("Damages %", draft.get("damages_pct", "100")),
        "tax_pct": tax.text_input("Tax %", draft.get("tax_pct", "0")),
        "released": released.selectbox(
            "Released rooms are", releases, releases.index(draft.get("released", "committed"))
        ),
    }


def _band_fields(draft: Mapping[str, str], key: str) -> dict[str, str]:
    name, *columns = st.columns([2, 3, 3, 3, 2, 2, 3], vertical_alignment="bottom")
    with name:
        text.lines(" ".join(filter(None, (draft.get("code"), draft["room_type"].replace("*", "All rooms")))))
    fields = zip(columns, _BAND_FIELDS.items(), strict=True)
    return {
        field: column.text_input(label, draft.get(field, ""), placeholder=example, key=f"{field}-{key}").strip()
        for column, (field, (label, example)) in fields
    }


def _with_terms(
    desk: Workspace, pickup: Pickup, rows: Sequence[tuple[str, dict[str, str]]], in_force: Terms | None
) -> dict[str, object]:
    for room_type, row in rows:
        if missing := [_BAND_FIELDS[key][0].lower() for key in ("rooms", "attrition_pct") if not row[key]]:
            raise Refusal(f"Enter the {' and the '.join(missing)} for {room_type}.")
    placed = [
        (Place(room_type, ", ".join(f"{key} {row[key]}" for key in _BAND_FIELDS if row[key])), row)
        for room_type, row in rows
    ]
    (terms,) = terms_from_rows("the terms form", placed)
    terms = replace(terms, addenda=in_force.addenda if in_force else ())
    others = [one for one in desk.options.entered_terms if name_key(one.block) != name_key(terms.block)]
    matches = desk.options.choices.matches | ({pickup.source: terms.block} if terms.block and not pickup.block else {})
    return {"entered_terms": (*others, terms), "choices": replace(desk.options.choices, matches=matches)}
