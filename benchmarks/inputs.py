"""Invented inputs of any size."""

import csv
import json
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from random import Random

from core import ROOT, SAMPLES

_HEADER = ("As of", "Block", "Night", "Room type", "Contracted", "Picked up", "Rate", "Attrition", "Cutoff", "Note")


def bank_notes() -> list[str]:
    banks = sorted((ROOT / "corpus" / "banks").glob("bank-*.jsonl"))
    return [
        " ".join(json.loads(line)["note"].split())
        for bank in banks
        for line in bank.read_text(encoding="utf-8").splitlines()
    ]


def table(path: Path, blocks: int, nights: int, room_types: int, note_every: int = 0) -> Path:
    random, rows, notes = Random(1), count(), bank_notes()
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER)
        for block in range(blocks):
            first = date(2026, 9, 1) + timedelta(random.randrange(200))
            for room in range(room_types):
                rate = f"{random.randrange(99, 400)}.00"
                for night in range(nights):
                    row, rooms = next(rows), random.randint(5, 120)
                    note = (
                        f"{notes[row // note_every % len(notes)]} (entry {row})"
                        if note_every and row % note_every == 0
                        else ""
                    )
                    picked = round(rooms * random.uniform(0.7, 1.05))
                    writer.writerow(
                        (
                            "2026-08-11",
                            f"B{block}",
                            first + timedelta(night),
                            f"RT{room}",
                            rooms,
                            picked,
                            rate,
                            15,
                            first - timedelta(21),
                            note,
                        )
                    )
    return path


def packets(folder: Path, number: int) -> Path:
    folder.mkdir()
    text = (SAMPLES / "packet.txt").read_text(encoding="utf-8")
    for at in range(number):
        (folder / f"{at}.txt").write_text(text.replace("BP-0901", f"BP-{at}"), encoding="utf-8")
    return folder
