"""The nights-across grid, with one measure or several, stacked down the rows or side by side under each night."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..cells import is_blank, is_number
from ..currencies import currency_among
from ..questions import Question
from ..records import name_key
from .account import ColumnTreatment
from .columns import in_words, named_columns
from .headers import NightColumn
from .headings import IGNORED, PICKUP_COLUMNS, heading_key
from .known import Known
from .senses import COUNTS, HINTED, Heading, Sense, senses
from .structure import Section
from .table import Table
from .titles import read_titles
from .totals import total_warning, whole
from .wording import is_derived, is_footer, is_total, names_a_period, names_a_room, total_of

_MEASURES = ("picked", "contracted", "held", "original", "rate", "resold", "vacant", "status", "note", IGNORED)
_BESIDE = ("block", "group", "band", "rate", "attrition", "cutoff", "review", "status", "note", "currency", "as_of")
_LONGEST_ROOM_TYPE = 30
_SEPARATOR = re.compile(r"[ :/–-]+")
_PICKUP = Sense("picked", 0)
_CHOSEN = -1  # the rank of a measure that the user named


def measure_of(labels: Sequence[str], known: Known) -> tuple[Sense | None, list[str]]:
    """The measure that a row's labels name, and the labels that are left."""
    for at in reversed(range(len(labels))):
        label = labels[at]
        readings = [(label, "")]
        for cut in list(_SEPARATOR.finditer(label[:80])):
            before, after = label[: cut.start()], label[cut.end() :]
            readings += [(after, before), (before, after)]
        for words, rest in readings:
            sense = _sense(words, known, whole_label=not rest)
            is_weak = sense is not None and (
                sense[:2] == ("held", 3) or (sense.meaning == IGNORED and not names_a_room(rest))
            )
            if sense and not (is_weak and (rest or (at == 0 and sense.meaning != IGNORED))):
                return sense, [label for label in (*labels[:at], rest, *labels[at + 1 :]) if label]
    return None, [label for label in labels if label]


def _sense(words: str, known: Known, *, whole_label: bool) -> Sense | None:
    if not words:
        return None
    choices = known.choices
    for meaning, heading in choices.columns.items():
        if meaning in _MEASURES and name_key(words) in map(name_key, (heading, *heading.split("+"))):
            return Sense(meaning, _CHOSEN, words if "+" in heading else "")
    if name_key(words) in map(name_key, choices.ignored):
        return Sense(IGNORED, _CHOSEN)
    if heading_key(words) in ("block", "allotment", "totalblock"):
        return Sense("held", 2)
    possible = [sense for sense in senses(Heading(words), PICKUP_COLUMNS) if sense.meaning in _MEASURES]
    if whole_label and possible and possible[0].is_another_figure and not names_a_room(words):
        return Sense(IGNORED, 0, words)
    return next(
        (sense for sense in possible if sense.rank < HINTED and not (sense.meaning == "note" and names_a_room(words))),
        None,
    )


class _Line(NamedTuple):
    at: int
    measure: Sense | None
    labels: list[str]  # the cells left of the nights, but for the measure and named columns
    figures: list[str]
    beside: dict[str, str]  # named columns, such as the rate
    written: str  # its last label, as the file has it

    @property
    def counted(self) -> bool:
        return any(map(is_number, self.figures))

    @property
    def is_total(self) -> bool:
        return any(total_of(label) is not None for label in self.labels[-1:])


@dataclass
class _Entry:
    """One block, room type and night, gathered from its measures' cells."""

    row: int
    column: int
    texts: dict[str, str]
    sources: dict[str, tuple[Sense, str]] = field(default_factory=dict)  # each measure, with the label that gave it


class Grid:
    """Reads the sections of one sheet into one table. `state` is what holds for the rows below, until a label changes it."""

    def __init__(self, known: Known, section: Section) -> None:
        self.known, self.sheet = known, section.sheet
        self.section = section
        self.entries: dict[tuple[str, ...], _Entry] = {}
        self.rows_of: dict[int, list[_Entry]] = {}
        self.warnings: list[str] = []
        self.unknown_labels: list[str] = []

    def read(self, section: Section, titles: Mapping[str, str], heading: Sense | None) -> None:
        """`heading` is the measure of rows that name none."""
        self.section, header = section, section.header
        named = named_columns(header, PICKUP_COLUMNS, self.known.choices)
        nights = {night.column for night in header.nights}
        self.beside = {
            meaning: named[meaning][0]
            for meaning in _BESIDE
            if meaning in named and named[meaning][0] not in nights and self._is_beside(meaning, named[meaning][0])
        }
        self._account_for_columns()
        lines = _with_totals_named([self._line(at) for at in section.body])
        state = dict(titles)
        stacked = _is_stacked(lines)
        ended = False  # the last row of figures was a total, or a gap follows it
        for line in lines:
            state |= {meaning: text for meaning, text in line.beside.items() if meaning in ("block", "group")}
            ended = ended or (line.at > section.body[0] and self.sheet.is_blank(line.at - 1))
            if (
                self.known.row_answer(self.sheet.row_name(line.at), line.written) == "skip"
                and line.counted
                and not line.labels
            ):
                self._mark(line, "as you chose")
            elif not line.counted and self._is_text(line, state, stacked=stacked, ended=ended):
                heading = line.measure if line.measure and not line.labels and not stacked else heading
            else:
                self._read_figures(line, state, heading, stacked=stacked)
                ended = line.is_total

    def _is_beside(self, meaning: str, column: int) -> bool:
        """A heading in the corner, such as Rate, may name the figures and not the labels under it."""
        labels = (cells[column] for at in self.section.body[:20] if column < len(cells := self.sheet.cells(at)))
        return (
            meaning != "rate"
            or not any(label and not is_number(label) and not is_blank(label) for label in labels)
            or column > 0
        )

    def _mark(self, line: _Line, reason: str) -> None:
        self.sheet.account.mark([line.at], "left out", reason)

    def _is_text(self, line: _Line, state: dict[str, str], *, stacked: bool, ended: bool) -> bool:
        """Deals with a row that has no counts, unless it is a row of the grid that was left blank or holds words."""
        cells, account = self.sheet.cells(line.at), self.sheet.account
        first = next(filter(None, cells), "")
        signed = bool(line.labels) and name_key(line.labels[-1]) in self.known.room_types
        if not any(line.figures) and (titles := read_titles([cells])):
            state |= {"block_status" if meaning == "status" else meaning: text for meaning, text in titles.items()}
            account.mark([line.at], "used", "a title")
        elif is_footer(first) and not signed and not (line.measure and any(line.figures)):
            self._mark(line, "a footer")
        elif line.measure and (stacked or any(line.figures) or line.labels):
            return False
        elif line.measure or (stacked and line.labels):
            state |= self._room_and_block(line.labels, alone=not line.measure)
            state["total_row"] = str(line.at) if line.is_total else ""
            account.mark([line.at], "used", "it names the rows below")
        elif (
            all(map(names_a_period, filter(None, line.figures)))
            and any(line.figures)
            and not all(map(is_blank, line.figures))
        ):
            account.mark([line.at], "left out", "the days of the week")
        elif line.labels and all(map(is_blank, line.figures)) and (signed or _may_be_a_blank_room(line, ended=ended)):
            return False
        else:
            account.mark([line.at], "unknown", "text with no figures")
        return True

    def _room_and_block(self, labels: Sequence[str], *, alone: bool = False) -> dict[str, str]:
        if alone and len(labels) == 1 and name_key(labels[0]) in self.known.blocks:
            return {"block": self.known.blocks[name_key(labels[0])]}
        return dict(zip(("room_type", "block"), reversed(labels), strict=False))

    def _read_figures(self, line: _Line, state: dict[str, str], heading: Sense | None, *, stacked: bool) -> None:
        if (not line.measure and stacked and not line.is_total) or not (
            line.measure or line.labels or self._is_a_sum(line)
        ):
            if stacked and len(line.labels) > 1:
                state |= self._room_and_block(line.labels[:-1])
            self.unknown_labels.append(line.written)
            self.sheet.account.mark(
                [line.at], "left out" if is_derived(line.written) else "unknown", "no known measure"
            )
            return
        if line.labels:
            state |= self._room_and_block(line.labels)
            state["total_row"] = str(line.at) if line.is_total else ""
        own = state | line.beside
        if not stacked and not line.labels:  # under plain room types, a row that names none is about all of them
            own |= {"room_type": "Total", "total_row": str(line.at)}
        if stacked and not line.measure:
            self._mark(line, "a total")
            return
        for night in self.section.header.nights:
            by_column = _sense(night.measure, self.known, whole_label=True)
            if night.measure and not by_column:
                self.unknown_labels.append(night.measure)
                continue
            if not (by_column or line.measure or heading):
                self.warnings.append("the grid does not say what its figures are, so they are taken as rooms picked up")
            self._enter(line, night, own, by_column or line.measure or heading or _PICKUP)
        self._check_row_totals(line, line.measure or heading or _PICKUP)

    def _is_a_sum(self, line: _Line) -> bool:
        """A row with no label is the sum of the others, or the only row."""
        return (
            not self.entries
            or line.at == self.section.body[-1]
            or _adds_up(line, [self._line(at) for at in self.section.body if at < line.at])
        )

    def _line(self, at: int) -> _Line:
        header = self.section.header
        cells = self.sheet.cells(at)
        cells += [""] * (max(len(header.headings), header.nights[-1].column + 1) - len(cells))
        labels = [
            cell for column, cell in enumerate(cells[: header.nights[0].column]) if column not in self.beside.values()
        ]
        measure, others = measure_of(labels, self.known)
        beside = {
            meaning: text
            for meaning, column in self.beside.items()
            if (text := cells[column] or self.sheet.spanned.get((at, column), ""))
        }
        if "rate" in beside:
            column = self.beside["rate"]
            if currency := self.sheet.currencies.get((at, column)) or currency_among(str(header.headings[column])):
                beside.setdefault("currency", currency)
        figures = [cells[night.column] for night in header.nights]
        if measure and measure.meaning in ("rate", "status", "note"):
            figures = [
                text or self.sheet.spanned.get((at, night.column), "")
                for text, night in zip(figures, header.nights, strict=True)
            ]
        return _Line(at, measure, others, figures, beside, next(filter(None, reversed(labels)), ""))

    def _enter(self, line: _Line, night: NightColumn, state: dict[str, str], measure: Sense) -> None:
        label, meaning = night.measure or line.written, measure.meaning
        if meaning == IGNORED:
            if not night.measure:
                self._mark(line, "as you chose" if measure.rank == _CHOSEN else "not needed")
            self.unknown_labels += [label] if measure.rest else []
            return
        key = (
            *(state.get(name, "") for name in ("block", "group", "as_of", "room_type", "band", "total_row")),
            night.night,
        )
        entry = self.entries.setdefault(key, _Entry(line.at, night.column, {"night": night.night}))
        self.rows_of.setdefault(line.at, []).append(entry)
        text = line.figures[self.section.header.nights.index(night)]
        entry.texts = state | entry.texts
        earlier = entry.sources.get(meaning)
        if earlier and earlier[0].rank == measure.rank:
            text = self._second_figure(line, night, entry, measure, text)
        elif earlier and earlier[0].rank < measure.rank:
            return
        entry.texts[meaning], entry.sources[meaning] = text, (measure, label)
        if meaning == "picked":
            entry.row, entry.column = line.at, night.column
        if meaning == "rate" and (
            currency := self.sheet.currencies.get((line.at, night.column)) or currency_among(label)
        ):
            entry.texts["currency"] = currency

    def _second_figure(self, line: _Line, night: NightColumn, entry: _Entry, measure: Sense, text: str) -> str:
        """A second figure for one measure is added where the user said so, and is otherwise a question."""
        meaning, label = measure.meaning, night.measure or line.written
        first, earlier = entry.sources[meaning][1], entry.texts[meaning]
        if first == label or meaning not in (*COUNTS, "rate"):
            if meaning == "note" and first != label:
                return f"{earlier}\n{text}".strip()
            room = entry.texts.get("room_type") or "the rooms"
            self.sheet.refuse(
                line.at, f"this gives {room} on {night.night} a second time; name each block above its nights"
            )
        if measure.rank == _CHOSEN:
            parts = [whole(part or "0") for part in (earlier, text)]
            return "" if None in parts else str(sum(part or 0 for part in parts))
        if text == earlier:
            return text
        ask = f"{first!r} and {label!r} could each be the {in_words(meaning)}"
        raise Question(
            "column",
            ask,
            f"give --column {meaning}=LABEL",
            source=self.sheet.source,
            subjects=[meaning],
            options=[first, label],
            line=self.sheet.line(line.at),
            where=self.sheet.where(line.at),
        )

    def _check_row_totals(self, line: _Line, measure: Sense) -> None:
        header, cells = self.section.header, self.sheet.cells(line.at)
        if measure.meaning != "picked" or header.nights[0].measure or line.is_total:
            return
        figures = {night.column: whole(text) or 0 for night, text in zip(header.nights, line.figures, strict=True)}
        start = 0
        for column, heading in enumerate(header.headings):
            if is_total(heading.own) and column < len(cells) and (printed := whole(cells[column])) is not None:
                recent = sum(figure for at, figure in figures.items() if start < at < column)
                if printed not in (recent, sum(figures.values())) and column > min(figures):
                    self.warnings.append(
                        total_warning(
                            self.sheet.where(line.at, column),
                            printed,
                            recent or sum(figures.values()),
                            "rooms picked up",
                        )
                    )
                start = column

    def _account_for_columns(self) -> None:
        header = self.section.header
        nights = {night.column: night for night in header.nights}
        beside = {column: meaning for meaning, column in self.beside.items()}
        treatments = []
        for column, name in enumerate(header.names()):
            night = nights.get(column)
            measure = _sense(night.measure, self.known, whole_label=True) if night else None
            if night and (not night.measure or (measure and measure.meaning != IGNORED)):
                treatment = ColumnTreatment(column, name, "used", f"{night.night} {night.measure}".strip())
            elif column in beside:
                treatment = ColumnTreatment(column, name, "used", in_words(beside[column]), beside[column])
            elif column < min(nights):
                treatment = ColumnTreatment(column, name, "used", "the rows' labels")
            elif not any(column < len(row := self.sheet.rows[at]) and row[column].strip() for at in self.section.body):
                treatment = ColumnTreatment(column, name, "left out", "empty")
            elif (
                measure
                or total_of(name) is not None
                or is_derived(name)
                or (column < max(nights) and not night)
                or (header.nights[0].measure and not night)
            ):
                treatment = ColumnTreatment(
                    column, name, "left out", "not needed" if measure else "worked out from the nights"
                )
            else:
                treatment = ColumnTreatment(column, name, "unknown", "not read")
            treatments.append(treatment)
        self.sheet.account.columns[header.rows[0]] = treatments

    def table(self) -> Table:
        self._add_comments()
        entries = [entry for entry in self.entries.values() if not _is_empty(entry)]
        if not any("picked" in entry.sources for entry in entries):
            labels = dict.fromkeys(
                (*self.unknown_labels, *(label for entry in entries for _, label in entry.sources.values()))
            )
            raise Question(
                "column",
                "the grid has no row of pickup",
                "name that row with --column picked=LABEL",
                source=self.sheet.source,
                subjects=["picked"],
                options=list(filter(None, labels))[:30],
                where=self.sheet.where(self.section.header.rows[0]),
            )
        meanings = {meaning for entry in entries for meaning in entry.texts} - {"total_row"}
        columns = {meaning: [entry.texts.get(meaning, "") for entry in entries] for meaning in meanings}
        for row, own in self.rows_of.items():
            if total_of(own[0].texts.get("room_type", "")) is not None and row != own[0].row:
                self.sheet.account.mark([row], "left out", "a total")
        rows, across = [entry.row for entry in entries], [entry.column for entry in entries]
        return Table(
            self.known, self.sheet, [self.sheet] * len(entries), rows, columns, across=across, warnings=self.warnings
        )

    def _add_comments(self) -> None:
        """A comment on a figure is a note on that night, and one on a label is a note on each night of the row."""
        for (row, column), comment in list(self.sheet.comments.items()):
            own = {id(entry): entry for entry in self.rows_of.get(row, ())}.values()
            for entry in [entry for entry in own if entry.column == column] or own:
                entry.texts["note"] = f"{entry.texts.get('note', '')}\n{comment}".strip()
            if own:
                del self.sheet.comments[row, column]


def _with_totals_named(lines: Sequence[_Line]) -> list[_Line]:
    """`Total pickup` is a room type's own measure where each has one, and is otherwise the total of them all."""
    rooms = len(
        {tuple(line.labels) for line in lines if line.labels and not line.is_total and (line.measure or line.counted)}
    )
    times = Counter(line.written for line in lines)
    named, measured = [], set()
    for line in lines:
        if line.labels:
            measured = {"picked"} if line.counted and not line.measure else set()
        is_bare = line.measure is not None and not line.labels and total_of(line.written) is not None
        is_total_row = (
            is_bare and line.measure is not None and (line.measure.meaning in measured or times[line.written] < rooms)
        )
        named.append(line._replace(labels=["Total"]) if is_total_row else line)
        measured |= {line.measure.meaning} if line.measure else set()
    return named


def _is_stacked(lines: Sequence[_Line]) -> bool:
    """Whether the rows are measures. Room types with a few rows about all of them, such as Total pickup, are not."""
    measured = [line for line in lines if line.measure and any(line.figures) and not line.is_total]
    plain = [line for line in lines if not line.measure and line.counted and line.labels and not line.is_total]
    if not plain:
        return any(line.measure and any(line.figures) for line in lines)
    meanings = [line.measure.meaning for line in measured if line.measure and line.measure.meaning != IGNORED]
    if any(line.labels for line in measured) or len(set(meanings)) < len(meanings):
        return True
    pickup = [line for line in measured if line.measure and line.measure.meaning == "picked"]
    if pickup:
        return not _adds_up(pickup[0], plain)
    return bool(meanings) and len(plain) == 1 and not names_a_room(plain[0].written)


def _adds_up(total: _Line, lines: Sequence[_Line]) -> bool:
    columns = zip(total.figures, *(line.figures for line in lines), strict=True)
    return all(whole(own) == sum(whole(text) or 0 for text in others) for own, *others in columns)


def _may_be_a_blank_room(line: _Line, *, ended: bool) -> bool:
    """A short label among the rows is a room type even with no figures, and its nights go to review."""
    is_short = all(len(label) < _LONGEST_ROOM_TYPE and ":" not in label for label in line.labels)
    return (
        is_short
        and not line.is_total
        and (not ended or any(line.figures) or (names_a_room(line.written) and len(line.written.split()) < 4))
    )


def _is_empty(entry: _Entry) -> bool:
    """A night on which every one of several counts is blank is one that the room type does not have."""
    counts = [
        entry.texts[meaning] for meaning in ("picked", "contracted", "held", "original") if meaning in entry.sources
    ]
    return len(counts) > 1 and all(map(is_blank, counts))
