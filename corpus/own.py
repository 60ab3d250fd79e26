"""A corpus from a user's own notes: a seeded sample of noted nights, each a packet of its own, labelled by them."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from core.engine.rules import in_contract
from core.evaluation.corpora.corpus import Corpus, corpus_names, load_corpus, user_corpora
from core.records.errors import Refusal
from core.records.events import Reading
from core.records.report import Band, BlockNight, Report
from core.storage.files import write_folder
from corpus.generate.build import labelled_files
from corpus.generate.draft import Draft, DraftBand, DraftRow


class Sampled(NamedTuple):
    report: Report
    night: BlockNight

    @property
    def key(self) -> tuple[str, str]:
        return self.note, self.night.room_type

    @property
    def note(self) -> str:
        texts = [" ".join(note.text.split()) for note in self.night.notes]
        return " ".join([*(text if text.endswith(tuple(".!?")) else text + "." for text in texts[:-1]), texts[-1]])


def labellable(reports: Iterable[Report]) -> list[Sampled]:
    """One night for each note and room type: the same words on ten such nights are one test, not ten."""
    found: dict[tuple[str, str], Sampled] = {}
    for report in reports:
        for night in report.nights:
            if (
                night.notes
                and in_contract(night)
                and night.contracted is not None
                and night.picked is not None
                and not night.fault
            ):
                one = Sampled(report, night)
                found.setdefault(one.key, one)
    return list(found.values())


def draw(nights: Sequence[Sampled], size: int, seed: int) -> list[Sampled]:
    return Random(seed).sample(sorted(nights, key=lambda one: one.key), min(size, len(nights)))


def save_corpus(name: str, labelled: Sequence[tuple[Sampled, Reading]]) -> Corpus:
    """The labels are what the engine makes of the person's readings."""
    if not re.fullmatch(r"[A-Za-z\d][\w-]{0,39}", name, re.ASCII):
        raise Refusal("A corpus's name takes up to 40 letters, digits and hyphens.")
    if name.casefold() in (*map(str.casefold, corpus_names()), "probe"):
        raise Refusal(f"There is already a corpus named {name}; choose another name.")
    drafts = [_draft(f"MY-{number:04}", *pair) for number, pair in enumerate(labelled, start=1)]
    write_folder(user_corpora() / name, labelled_files(drafts, generated=False))
    return load_corpus(user_corpora() / name)


def _draft(name: str, sampled: Sampled, reading: Reading) -> Draft:
    report, night = sampled
    pairs = {(band.code, band.room_type): band for band in report.schedule} | {
        (night.band, night.room_type): night.terms
    }
    bands = {pair: _band(number, band) for number, (pair, band) in enumerate(pairs.items(), start=1) if band}
    own = bands[night.band, night.room_type]
    row = DraftRow(
        night.night,
        own,
        night.contracted or 0,
        night.picked or 0,
        night.rate_minor,
        _code(night.status),
        sampled.note,
        reading,
        "",
    )
    register = [
        (_code(addendum.ref), addendum.signed, own.code, _code(addendum.amends))
        for addendum in report.register
        if addendum.band in (night.band, night.room_type)
    ]
    return Draft(
        name, "From the user's own notes", report.as_of, list(bands.values()), [row], register, currency=report.currency
    )


def _band(number: int, band: Band) -> DraftBand:
    description = re.sub(r"[\W\d]+", " ", band.description or band.room_type).strip() or "Rooms"
    code, room_type = _code(band.code or f"CB-{number:02}"), _code(band.room_type or "ROOMS")
    return DraftBand(
        code, room_type, description, band.first_night, band.last_night, band.attrition_pct, band.cutoff, band.review
    )


def _code(name: str) -> str:
    """A packet's codes have no spaces, and are not bare numbers."""
    code = "-".join(name.replace("*", "ROH").split()) or "Unknown"
    return code if code[0].isalpha() else f"N{code}"
