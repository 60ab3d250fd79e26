"""Each figure is the best of three runs, beside its baseline from the same run."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from core import SAMPLES

_RUNS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*arguments: object) -> Cost:
    costs = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {arguments}")
        costs.append(
            Cost(time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
        )
    return min(costs)


def check(path: Path) -> Cost:
    return cost("-m", "blockdesk", "check", path, "--format", "json")


def compare(title: str, measured: Cost, baseline: Cost, against: str) -> None:
    print(
        f"{title}: {measured.seconds:.2f} s and {measured.megabytes:.0f} MB; {measured.seconds / baseline.seconds:.1f} times the time and "
        f"{measured.megabytes / baseline.megabytes:.1f} times the memory of {against} ({baseline.seconds:.2f} s)",
        flush=True,
    )


def commands(folder: Path) -> None:
    compare("one packet", check(SAMPLES / "packet.txt"), cost("-c", "import pandas"), "importing pandas")
    script = Path(__file__).with_name("baseline.py")
    for title, note_every in (
        ("100,000 nights in 5,000 blocks", 0),
        ("the same, with a distinct note on one row in ten", 10),
    ):
        path = inputs.table(folder / "many.csv", 5_000, 5, 4, note_every)
        compare(title, check(path), cost(script, path), "the baseline script")


def scaling(folder: Path) -> None:
    shapes = {
        "100,000 nights in one block": lambda scale: inputs.table(folder / "one.csv", 1, 1_000, 10 * scale),
        "100,000 nights in 5,000 blocks": lambda scale: inputs.table(folder / "many.csv", 500 * scale, 5, 4),
        "20,000 nights in 2,500 packets": lambda scale: inputs.packets(folder / f"packets-{scale}", 250 * scale),
    }
    for title, make in shapes.items():
        tenth = check(make(1))
        compare(title, check(make(10)), tenth, "a tenth as many")


def reader(_: Path) -> None:
    from core.readers import get_reader
    from core.records.events import NoteToRead
    from corpus.generate.bank import SETTING

    texts, embedded, rates = list(dict.fromkeys(inputs.bank_notes())), get_reader("embedded"), []
    for run in range(_RUNS):
        notes = [NoteToRead(f"{text} #{run}", SETTING) for text in texts]
        started = time.perf_counter()
        embedded.read(notes)
        rates.append(len(notes) / (time.perf_counter() - started))
    print(f"the offline reader: {max(rates):,.0f} distinct notes a second, on {len(texts):,} a run")


def pages(folder: Path) -> None:
    from benchmarks.pages import time_pages

    time_pages(folder)


def main() -> None:
    parts = {part.__name__: part for part in (commands, scaling, reader, pages)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BLOCKDESK_HOME"] = str(Path(folder, "home"))
        for name in parser.parse_args().parts or parts:
            parts[name](Path(folder))


main()
