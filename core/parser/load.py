"""The one way from input files to reports."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ..records.errors import Refusal
from ..records.report import InputFile, Report
from .bind import bind
from .block_notes import distinct_notes, read_notes_file, with_notes
from .contract import Terms
from .note_owners import BlockName, NoteOwners
from .options import BlockInputs, InputOptions, Loaded
from .pickups import dated, in_local_dates, read_file
from .questions import LeftOut, Question
from .records import Choices, Pickup, name_key
from .terms import read_terms

Parsed = Report | list[Pickup] | Refusal
_NOTHING_SAVED = BlockInputs()


def load(files: Iterable[InputFile | Refusal], options: InputOptions) -> Iterator[Loaded | Refusal]:
    """Each report in file order. A refusal takes the place of what it refuses, and never stops the rest."""
    return bind_all((parse(file, options) for file in files), options)


def parse(file: InputFile | Refusal, options: InputOptions) -> Parsed:
    try:
        return file if isinstance(file, Refusal) else read_file(file, options)
    except Refusal as refusal:
        return refusal


def bind_all(parsed: Iterable[Parsed], options: InputOptions) -> Iterator[Loaded | Refusal]:
    try:
        given = _Given(options)
    except Refusal as refusal:  # no verdict can stand on terms or notes that were not read
        yield refusal
        return
    if given.terms or given.notes:
        parsed = list(parsed)
        given.meet(parsed)
    for item in parsed:
        if isinstance(item, Report):
            yield given.packet(item)
        elif isinstance(item, Refusal):
            yield item
        else:
            yield from given.pickups(item)
    yield from given.unused()


class _Given:
    """The terms, notes and saved inputs, and which block each belongs to."""

    def __init__(self, options: InputOptions) -> None:
        self.options = options
        self.terms: dict[str, Terms] = {}
        for terms in (one for file in options.terms for one in read_terms(file)):
            if (first := self.terms.setdefault(name_key(terms.block), terms)) is not terms:
                raise Refusal(
                    f"{first.source} gives terms for {terms.block or 'an unnamed block'} too", source=terms.source
                )
        self.terms |= {name_key(terms.block): terms for terms in options.entered_terms}
        self.notes_files = [read_notes_file(file, options.choices) for file in options.notes]
        self.notes = [note for file in self.notes_files for note in file.notes]
        self.owners = NoteOwners((), (), (), options)
        self.saved = {name_key(inputs.block): inputs for inputs in options.saved}
        matches = [*(inputs.choices.matches for inputs in options.saved), options.choices.matches]
        self.matches = {name_key(theirs): name_key(ours) for own in matches for theirs, ours in own.items()}
        self.unclaimed: list[str] = []  # terms for blocks that no export names

    def meet(self, parsed: Sequence[Parsed]) -> None:
        named = {name_key(one.block) for item in parsed if isinstance(item, list) for one in item}
        named |= {self.matches.get(name, "") for name in named}
        self.unclaimed = [terms.block for name, terms in self.terms.items() if terms.block and name not in named]
        if self.notes:
            saved = (BlockName(kept.block or "", group=kept.terms and kept.terms.group) for kept in self.saved.values())
            self.owners = NoteOwners(self.notes, self._block_names(parsed), saved, self.options)

    def _block_names(self, parsed: Sequence[Parsed]) -> Iterable[BlockName]:
        names: dict[str, BlockName] = {}
        for item in parsed:
            if isinstance(item, Report):
                names[name_key(item.block)] = BlockName(item.block or "", group=item.group)
            for pickup in item if isinstance(item, list) else ():
                terms = None
                with suppress(Question):  # it is asked when the pickup is bound
                    terms = self._terms_for(pickup)
                code = (terms and terms.block) or pickup.block or ""
                known = names.get(name_key(code), BlockName(code))
                group = (terms and terms.group) or pickup.group
                names[name_key(code)] = BlockName(code, (*known.others, pickup.block or ""), group)
        return names.values()

    def packet(self, report: Report) -> Loaded:
        inputs = self._inputs(report.block, None, self.options.choices)
        if self.terms:
            report = replace(
                report,
                warnings=(*report.warnings, "a packet carries its own terms, so those given apart are not applied"),
            )
        return Loaded(with_notes(report, inputs.notes, {}) if inputs.notes else report, None, _to_keep(inputs))

    def pickups(self, pickups: list[Pickup]) -> Iterator[Loaded | Refusal]:
        for pickup in pickups:
            if pickup.cancelled:
                yield LeftOut(f"{pickup.block or 'the block'} is cancelled, so it is left out", source=pickup.source)
        try:
            standing = dated([pickup for pickup in pickups if not pickup.cancelled], self.options.as_of)
        except Refusal as refusal:
            yield refusal
            return
        for pickup in standing:
            try:
                terms = self._terms_for(pickup)
                inputs = self._inputs((terms and terms.block) or pickup.block, terms, pickup.choices)
                pickup = in_local_dates(pickup, inputs.choices.timezone or (terms.timezone if terms else None))
                yield Loaded(self._saying_what_was_saved(bind(pickup, inputs)), pickup, _to_keep(inputs))
            except Refusal as refusal:
                yield refusal

    def _saying_what_was_saved(self, report: Report) -> Report:
        if name_key(report.block) not in self.saved or name_key(report.block) in self.terms:
            return report
        return replace(
            report, warnings=(*report.warnings, "it is judged with the terms and notes that are saved for this block")
        )

    def unused(self) -> Iterator[LeftOut]:
        for file in self.notes_files:
            yield from file.left_out
        yield from self.owners.left_out()

    def _terms_for(self, pickup: Pickup) -> Terms | None:
        name = name_key(pickup.block or pickup.source)
        ours = self.matches.get(name, name)
        if ours and (ours in self.terms or ours in self.saved):
            return self.terms.get(ours) or self.saved[ours].terms
        if "" in self.terms or not self.terms or not ours:
            return self.terms.get("") if ours else None
        if pickup.block is None:
            words = {name_key(word) for word in re.findall(r"[^\W_]+", re.split(r"[/\\]", pickup.source)[-1])}
            fitting = [terms for key, terms in self.terms.items() if key in words or len(self.terms) == 1]
            if len(fitting) == 1:
                return fitting[0]
        options = self.unclaimed if pickup.block else [terms.block or "" for terms in self.terms.values()]
        if options:
            subject = pickup.block or pickup.source
            ask = f"no terms are for {subject}, and the terms for {', '.join(options[:8])} have no export"
            remedy = f"give --match {subject}=BLOCK, or {subject}= to judge it by its own columns"
            raise Question("block", ask, remedy, source=pickup.source, subjects=[subject], options=options)
        return None

    def _inputs(self, block: str | None, terms: Terms | None, read_with: Choices) -> BlockInputs:
        options = self.options
        saved = self.saved.get(name_key(block), _NOTHING_SAVED)
        notes = distinct_notes([*saved.notes, *self.owners.notes_of(block)])
        choices = replace(
            read_with,
            timezone=options.choices.timezone or saved.choices.timezone,
            matches=saved.choices.matches | options.choices.matches,
        )
        # Terms given now also replace the flags that were saved in their place.
        kept = _NOTHING_SAVED if terms and terms is not saved.terms else saved
        return BlockInputs(
            block=block,
            terms=terms,
            notes=notes,
            choices=choices,
            attrition_pct=kept.attrition_pct if options.attrition_pct is None else options.attrition_pct,
            cutoff=options.cutoff or kept.cutoff,
            addenda=saved.addenda,
        )


def _to_keep(inputs: BlockInputs) -> BlockInputs:
    """Without the notes that may be another block's."""
    if not any(note.unowned for note in inputs.notes):
        return inputs
    return replace(inputs, notes=tuple(note for note in inputs.notes if not note.unowned))
