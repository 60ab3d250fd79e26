"""An invented hotel's blocks, made from a seed, so that the Portfolio page has something to show a newcomer."""

from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from ...export.as_csv import csv_chunks
from ...records.report import InputFile

MONDAYS = tuple(date(2026, 7, 20) + timedelta(weeks=week) for week in range(4))
_TRADES = (
    "Arborists",
    "Bellringers",
    "Cheesemakers",
    "Dentists",
    "Engravers",
    "Farriers",
    "Geologists",
    "Harpists",
    "Jewellers",
    "Knitters",
)
_EVENTS = ("congress", "summit", "retreat", "forum")
_NOTES = {
    3: "Cutoff extended by one week, agreed with the planner",
    8: "Attrition allowance changed, see the file",
    14: "Welcome letters go out with the keys",
    21: "Planner asks whether we could release the twins early",
}


class SampleFiles(NamedTuple):
    exports: list[InputFile]  # one a Monday
    terms: InputFile
    notes: InputFile


def sample_files(blocks: int = 40) -> SampleFiles:
    random = Random(40)
    terms, notes = [], []
    exports: list[list[tuple[object, ...]]] = [[] for _ in MONDAYS]
    for number in range(blocks):
        code, group = (
            f"{_TRADES[number % 10][:4].upper()}{26 + number // 10}",
            f"{_TRADES[number % 10]} {_EVENTS[number // 10 % 4]} (invented)",
        )
        lead = random.randint(22, 60) if number % 2 or number in _NOTES else random.randint(63, 280)
        first, nights, appetite = MONDAYS[-1] + timedelta(lead), random.randint(2, 4), random.uniform(0.6, 1.25)
        basis, attrition = random.choice(("nightly", "cumulative")), random.choice((10, 15, 20))
        notes += [(code, _NOTES[number])] if number in _NOTES else []
        for room_type, rate in (("King", random.randrange(169, 290)), ("Twin", random.randrange(149, 240))):
            rooms = [random.randint(10, 60) for _ in range(nights)]
            last, cutoff = first + timedelta(nights - 1), first - timedelta(28)
            terms.append(
                (code, group, room_type, first, last, "; ".join(map(str, rooms)), rate, attrition, cutoff, basis, 80)
            )
            for rows, monday in zip(exports, MONDAYS, strict=True):
                filled = appetite * min(1, max(0, 1.4 - (first - monday).days / 90))
                rows += [
                    (monday, code, first + timedelta(at), room_type, held, round(held * filled))
                    for at, held in enumerate(rooms)
                ]
    export_header = ("As of", "Block", "Night", "Room type", "Held", "Picked up")
    terms_header = (
        "block",
        "group",
        "room_type",
        "first_night",
        "last_night",
        "rooms",
        "rate",
        "attrition_pct",
        "cutoff",
        "basis",
        "damages_pct",
    )
    return SampleFiles(
        [
            InputFile(f"pickup-{monday}.csv", b"".join(csv_chunks(export_header, rows)))
            for rows, monday in zip(exports, MONDAYS, strict=True)
        ],
        InputFile("terms.csv", b"".join(csv_chunks(terms_header, terms))),
        InputFile("notes.csv", b"".join(csv_chunks(("Block", "Note"), notes))),
    )
