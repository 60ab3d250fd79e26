"""A saved block's contract, addenda, notes, reports and history, each changed one item at a time.

A button's callback carries the revision that it was drawn from. A form that gives its value on the next run is
passed that revision as `seen`.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from functools import partial

import streamlit as st
from msgspec.structs import replace
from streamlit.delta_generator import DeltaGenerator

from core.desk import saved
from core.desk.corrections.history import steps, undo_step
from core.desk.deleting import delete_for_good
from core.desk.portfolio.block import Block
from core.desk.saved import SavedBlock
from core.export.as_workbook import MIME, workbook
from core.parser.block_notes import read_block_notes
from core.parser.options import BlockNote
from core.parser.records import Choices, name_key
from core.parser.terms.draft import terms_sheet
from core.parser.terms.sentences import terms_sentences
from core.records.addendum_words import addendum_words
from core.records.errors import Refusal
from core.records.report import Addendum, InputFile, Place, Report
from core.records.words import count, percent
from dashboard.common import address, text
from dashboard.desk.addendum_form import addendum_form
from dashboard.desk.terms_form import terms_form
from dashboard.desk.workspace import workspace
from dashboard.desk.writing import Outcome, Write, attempt, write_button

_LINES_SHOWN = 12


def _row(words: str, detail: str) -> DeltaGenerator:
    """Draws an item, and gives the place for its buttons."""
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        with st.container(gap=None):
            text.lines(words)
            text.aside(detail)
        return st.container(horizontal=True, width="content")


def open_form() -> str | None:
    """The one item whose form is open."""
    return st.session_state.get("block-editing")


def _edit_button(label: str, item: str) -> None:
    st.button(label, key=f"edit-{item}", on_click=st.session_state.__setitem__, args=("block-editing", item))


def _cancel_button() -> None:
    st.button("Cancel", on_click=st.session_state.pop, args=("block-editing", None), type="tertiary")


def _closing_form(write: Write) -> Outcome | saved.Change | None:
    """A form stays open, with what was typed, if its write is refused."""
    outcome = write()
    st.session_state.pop("block-editing", None)
    return outcome


def _finish_editing(write: Write) -> None:
    attempt(partial(_closing_form, write))
    st.rerun()


def _shown_count(total: int, what: str, block: str) -> int:
    if total > _LINES_SHOWN and not st.toggle(f"Show all {total:,} {what}", key=f"all-{what}-{block}"):
        return _LINES_SHOWN
    return total


def show_contract(block: SavedBlock, seen: int) -> None:
    contract, latest = block.contract, saved.latest_export(block.name)
    if latest and latest[1].packet:
        text.lines(
            "This block's reports are packets, and each carries its own terms. Changes to them go under Addenda."
        )
        return
    if open_form() == f"contract-{block.name}":
        others = [
            other.contract.terms
            for other in saved.saved_blocks()
            if isinstance(other, SavedBlock) and other.contract.terms and other.name != block.name
        ]
        key = f"contract-{block.name}-{hash(repr(contract))}"
        pickup = latest[1].pickup if latest else None
        if terms := terms_form(key, start=contract.terms, pickup=pickup, others=others, block=block.name):
            _finish_editing(lambda: saved.set_terms(block.name, terms, seen=seen))
        _cancel_button()
        return
    text.lines(*_contract_sentences(block))
    with st.container(horizontal=True):
        _edit_button("Change the contract" if contract.terms else "Enter the contract", f"contract-{block.name}")
        if signed := contract.terms:
            st.download_button(
                "Download as a terms sheet", lambda: workbook({"Terms": terms_sheet([signed], [])}), "terms.xlsx", MIME
            )
            remove = partial(saved.set_terms, block.name, None, seen=block.revision)
            write_button("Remove the contract", f"contract-{block.revision}", remove, type="tertiary")


def _contract_sentences(block: SavedBlock) -> list[str]:
    contract = block.contract
    sentences = (
        terms_sentences(contract.terms)
        if contract.terms
        else ["No contract is entered, so the export's own columns stand for it."]
    )
    if contract.attrition_pct is not None:
        sentences.append(
            f"An allowance of {percent(contract.attrition_pct)} was given for every night, and comes first."
        )
    if contract.cutoff:
        sentences.append(f"A cutoff of {contract.cutoff:%d %B %Y} was given for every night, and comes first.")
    return sentences


def show_addenda(block: SavedBlock, seen: int, report: Report | None) -> None:
    if report is None:
        text.lines("Addenda can be entered once the block has a report that can be judged.")
        return
    name, terms = block.name, block.contract.terms
    for item_id, addendum in block.addenda.items():
        _show_addendum(
            addendum,
            report,
            f"addendum-{item_id}",
            block.revision,
            change=partial(saved.add_addendum, name, seen=seen, replacing=item_id),
            remove=partial(saved.remove_addendum, name, item_id, seen=block.revision),
        )
    for position, addendum in enumerate(terms.addenda if terms else ()):
        _show_addendum(
            addendum,
            report,
            f"addendum-{name}-{position}",
            block.revision,
            change=partial(saved.change_contract_addendum, name, position, seen=seen),
            remove=partial(saved.change_contract_addendum, name, position, None, seen=block.revision),
        )
    if not block.addenda and not (terms and terms.addenda):
        text.lines(
            "No addendum is recorded. One changes the rooms, rate, allowance or cutoff from the day it is signed."
        )
    if open_form() != f"new-addendum-{name}":
        _edit_button("Add an addendum", f"new-addendum-{name}")
        return
    with st.container(border=True):
        if new := addendum_form(f"new-addendum-{name}", report):
            _finish_editing(lambda: saved.add_addendum(name, new, seen=seen))
        _cancel_button()


def _show_addendum(
    addendum: Addendum,
    report: Report,
    item: str,
    revision: int,
    *,
    change: Callable[[Addendum], saved.Change],
    remove: Write,
) -> None:
    if open_form() == item:
        with st.container(border=True):
            if changed := addendum_form(item, report, addendum, button="Save this addendum"):
                _finish_editing(lambda: change(changed))
            _cancel_button()
        return
    detail = f"Signed {addendum.signed:%d %b %Y}."
    if addendum.signed > report.as_of:
        detail += " It counts from the first report of that day or later."
    if addendum.source:
        detail += f" From the note “{addendum.source.text}”"
    with _row(f"{addendum.ref}: {addendum_words(addendum, report.currency)}", detail):
        _edit_button("Change", item)
        write_button("Remove this addendum", f"{item}-{revision}", remove)


def show_notes(block: SavedBlock) -> None:
    added = st.session_state.get("notes-added", 0)  # a new key empties the form, but only once its note is saved
    key = f"new-note-{block.name}-{added}"
    with st.form(key, border=False):
        st.text_area(
            "A note, or a pasted mail", key=f"{key}-text", height=70, placeholder="For example: twins released 30 July"
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.date_input("Written on, if it matters", None, key=f"{key}-day", format="YYYY-MM-DD", width=200)
            st.form_submit_button("Add this note", on_click=attempt, args=(partial(_add_typed_note, block, key),))
    notes = list(reversed(block.notes.items()))
    for item_id, note in notes[: _shown_count(len(notes), "notes", block.name)]:
        if open_form() == f"note-{item_id}":
            _show_note_form(block, item_id, note)
            continue
        with _row(note.text, _note_detail(note)):
            _edit_button("Change", f"note-{item_id}")
            remove = partial(saved.remove_note, block.name, item_id, seen=block.revision)
            write_button("Remove this note", f"note-{item_id}-{block.revision}", remove)
    upload = f"{key}-files"
    st.file_uploader(
        "Or add a file of notes, or a mail",
        accept_multiple_files=True,
        key=upload,
        on_change=attempt,
        args=(lambda: _add_notes(block, [InputFile(file.name, file.getvalue()) for file in st.session_state[upload]]),),
    )


def _note_detail(note: BlockNote) -> str:
    written = f"Written {note.written:%d %b %Y}" if note.written else "Undated"
    rows = " ".join(filter(None, (f"{note.night:%d %b}" if note.night else None, note.room_type)))
    return f"{written}{f', for {rows}' if rows else ''}. From {note.place.where}."


def _add_typed_note(block: SavedBlock, key: str) -> saved.Change:
    typed = InputFile("the block's page", st.session_state[f"{key}-text"].encode())
    if not typed.data.strip():
        raise Refusal("Type a note first.")
    return _add_notes(block, [typed], st.session_state[f"{key}-day"])


def _add_notes(block: SavedBlock, files: Sequence[InputFile], written: date | None = None) -> saved.Change:
    notes = [note for file in files for note in read_block_notes(file, Choices())]
    ours = [note for note in notes if name_key(note.block) in ("", name_key(block.name))]
    if not ours:
        raise Refusal(f"There is no note for {block.name} in that.")
    change = saved.add_notes(
        block.name, [replace(note, written=note.written or written) for note in ours], seen=block.revision
    )
    st.session_state["notes-added"] = st.session_state.get("notes-added", 0) + 1
    return change


def _show_note_form(block: SavedBlock, item_id: int, note: BlockNote) -> None:
    key = f"note-{item_id}"

    def change() -> saved.Change:
        words = st.session_state[f"{key}-text"].strip()
        if not words:
            raise Refusal("A note cannot be empty. Remove it instead.")
        changed = replace(
            note, text=words, written=st.session_state[f"{key}-day"], place=Place("the block's page", words)
        )
        return saved.change_note(block.name, item_id, changed, seen=block.revision)

    with st.container(border=True):
        with st.form(key, border=False):
            st.text_area("The note", note.text, key=f"{key}-text", height=70)
            st.date_input("Written on", note.written, key=f"{key}-day", format="YYYY-MM-DD", width=200)
            st.form_submit_button(
                "Save this note", type="primary", on_click=attempt, args=(partial(_closing_form, change),)
            )
        _cancel_button()


def show_reports(stored: SavedBlock, block: Block | None) -> None:
    picked = {point.as_of: point.picked for point in block.trend} if block else {}
    reports = saved.list_reports(stored.name)[::-1]
    for report in reports[: _shown_count(len(reports), "reports", stored.name)]:
        rooms = picked.get(report.as_of)
        words = f"{report.as_of:%A %d %B %Y}" + ("" if rooms is None else f": {count(rooms, 'room night')} picked up")
        with _row(words, f"From {report.source}"):
            remove = partial(saved.remove_report, stored.name, report.id, seen=stored.revision)
            write_button("Remove this report", f"report-{report.id}-{stored.revision}", remove)
    desk = workspace()
    label = "Add a report, or a corrected one. You will see what it changes before it is saved."
    if file := st.file_uploader(label, key=f"report-upload-{desk.revision}"):
        if desk.draft.is_sample:
            desk.start_again()
        with desk.editing() as draft:
            draft.answer(draft.add("pickup", InputFile(file.name, file.getvalue())), block=stored.name)
        address.open_page("check")


def show_history(block: SavedBlock) -> None:
    lines: list[tuple[datetime, str, str, Write | None]] = [
        (
            change.made_at,
            change.words,
            f"change-{change.id}",
            partial(saved.undo, change.id) if change.can_undo else None,
        )
        for change in saved.history(block.name)
    ]
    corrections = steps(block.name)
    lines += [
        (step.saved_at, f"On Review: {step.words}", f"step-{step.id}", partial(_undo_correction, step.id))
        for step in corrections
    ]
    lines.sort(key=lambda line: line[0], reverse=True)
    offset = st.context.timezone_offset
    zone = UTC if offset is None else timezone(timedelta(minutes=-offset))
    for made_at, words, item, undo in lines[: _shown_count(len(lines), "changes", block.name)]:
        with _row(words, f"{made_at.astimezone(zone):%d %b %Y, %H:%M}"):
            if undo:
                write_button("Undo", f"{item}-{block.revision}-{len(corrections)}", undo)
    st.subheader("Put it away")
    with st.container(horizontal=True, vertical_alignment="center"):
        archive = partial(saved.set_archived, block.name, archived=not block.archived, seen=block.revision)
        write_button("Bring it back" if block.archived else "Archive", f"archive-{block.revision}", archive)
        text.aside("An archived block keeps everything, and stays out of the portfolio and Ask.")
    show_deletion(block.name, block.revision)


def _undo_correction(step_id: int) -> Outcome:
    undo_step(step_id)
    return Outcome("That answer on Review is undone.")


def show_deletion(name: str, revision: int) -> None:
    def delete() -> Outcome:
        delete_for_good(name, seen=revision)
        return Outcome(f"{name} is deleted for good.")

    with st.container(horizontal=True, vertical_alignment="center"):
        sure = st.checkbox("I want its reports, terms, notes and corrections gone for good", key=f"sure-{revision}")
        write_button("Delete", f"delete-{revision}", delete, disabled=not sure)
