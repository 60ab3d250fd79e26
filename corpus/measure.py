"""Scores the offline reader on a bank that it was not trained on: `python -m corpus.measure BANK...`."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from msgspec.structs import replace

from core.check import check_report
from core.engine.judge import judge_report
from core.evaluation.corpora.corpus import make_packet
from core.evaluation.graders.paired import wilson_interval
from core.evaluation.scoring.words import share
from core.readers import Reader
from core.readers.embedded import Embedded
from corpus.generate.bank import BankNote, bank_drafts, read_bank
from corpus.generate.draft import render
from corpus.train import train, training_banks

# What no reader could take for an event, by a rule that does not ask this one.
_NOT_ROUTINE = re.compile(r"\d|releas|cut|attrit|block|wash|king|twin|suite|floor|add|drop|night|day\b", re.IGNORECASE)


def among_routine_text(notes: Sequence[BankNote]) -> list[BankNote]:
    """Each note between two routine ones of the same bank."""
    random = Random(3)
    routine = [
        one.note for one in notes if not (one.events or one.unclear or one.trap or _NOT_ROUTINE.search(one.note))
    ]
    texts = ((random.choice(routine), one.note, random.choice(routine)) for one in notes)
    joined = (" ".join(text if text.endswith(tuple(".?!")) else text + "." for text in own) for own in texts)
    return [replace(one, note=text) for one, text in zip(notes, joined, strict=True)]


def outcomes(notes: list[BankNote], reader: Reader) -> Iterator[str]:
    """Each note is placed where it decides its night."""
    for draft in bank_drafts(notes):
        report = make_packet(draft.name, render(draft).encode()).report
        (given,), (right,) = (
            check_report(report, reader).nights,
            judge_report(report, {1: draft.rows[0].planted}, "planted").nights,
        )
        same = (given.verdict, given.exposure_minor) == (right.verdict, right.exposure_minor)
        yield "sent to review" if given.verdict is None else "right" if same else "silently wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("banks", nargs="+", type=Path, metavar="BANK")
    for bank in parser.parse_args().banks:
        others = [note for other in training_banks() if other.name != bank.name for note in read_bank(other)]
        reader, notes = Embedded(train(others)), read_bank(bank)
        for title, cases in (("alone", notes), ("among routine text", among_routine_text(notes))):
            counts = Counter(outcomes(cases, reader))
            for name in ("silently wrong", "sent to review"):
                low, high = wilson_interval(counts[name], len(cases))
                print(
                    f"{bank.stem}, {title}: {share(counts[name], len(cases))} {name} (95 % interval {low:.1%} to {high:.1%})"
                )


if __name__ == "__main__":
    main()
