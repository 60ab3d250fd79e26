"""Finds and opens runs: the committed ones, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from ... import ROOT
from ...records.errors import Refusal
from ...storage.settings import home
from ..arms import ARMS, Kind, Rows, get_arm
from ..arms.answers import ArmAnswer
from ..corpora.attacks import PROBE
from ..corpora.corpus import COMMITTED, LABELS, Corpus, load_corpus, load_probe
from .formats import CORPUS_COPY, HEADER, JOURNAL, Call, Journal, Offline, read_header, read_journal

COMMITTED_RUNS = ROOT / "runs"
_COMMITTED_LABELS = tuple(COMMITTED.glob(f"*/{LABELS}"))
_SIZE = re.compile(r"(\d{1,4}(?:\.\d)?)b\b", re.IGNORECASE)
_SMALL_BILLIONS = 10


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.header = read_header(folder)
        self.id, self.arm = folder.name, self.header.arm
        self.origin: Literal["committed", "user"] = "committed" if folder.parent == COMMITTED_RUNS else "user"
        if self.arm not in ARMS:
            raise Refusal(f"this blockdesk has no arm named {self.arm!r}", source=str(folder / HEADER))

    @property
    def kind(self) -> Kind:
        return ARMS[self.arm].kind

    @property
    def is_probe(self) -> bool:
        return self.header.labels_hash is None

    @property
    def complete(self) -> bool:
        return self.header.finished is not None and not self.journal.torn

    @property
    def model_label(self) -> str | None:
        """The model's name and size, which stand beside its figures."""
        model, note = self.header.model, self.header.model_note
        return model.name + (f" ({note})" if note else " (local)" if model.local else "") if model else None

    @property
    def small_local_model(self) -> bool:
        model = self.header.model
        size = model and model.local and _SIZE.search(f"{model.name} {self.header.model_note}")
        return bool(size and float(size[1]) < _SMALL_BILLIONS)

    @cached_property
    def journal(self) -> Journal:
        return read_journal(self.folder)

    @cached_property
    def calls(self) -> list[Call]:
        return [entry for entry in self.journal.entries if isinstance(entry, Call)]

    @cached_property
    def current_corpus(self) -> Corpus:
        """As it stands today, whether or not it is the one that the run was made on."""
        if (self.folder / CORPUS_COPY).is_dir():
            return replace(load_corpus(self.folder / CORPUS_COPY), name=self.header.corpus)
        return load_probe() if self.header.corpus == PROBE else load_corpus(COMMITTED / self.header.corpus)

    @property
    def corpus(self) -> Corpus:
        if self.current_corpus.packets_hash != self.header.packets_hash:
            raise Refusal(
                f"the packets of {self.header.corpus} have changed since {self.id} was made, so they are a new corpus"
            )
        return self.current_corpus

    @property
    def notices(self) -> list[str]:
        """What a reader of this run's scores should know."""
        notices = []
        if not self.is_probe and self.corpus.labels_hash != self.header.labels_hash:
            notices.append(
                f"The labels of {self.header.corpus} were corrected after {self.id} was made, and it is scored on the new ones."
            )
        if self.header.journal_hash not in (None, self.journal.hash):
            notices.append(f"The journal of {self.id} has changed since the run finished; `blockdesk audit` says more.")
        return notices

    def require_complete(self) -> None:
        if self.journal.torn:
            cause = "the journal's last line is cut short, so the run is not complete; run it again to finish it"
            raise Refusal(cause, source=str(self.folder / JOURNAL), line=len(self.journal.entries) + 1)
        if not self.complete:
            raise Refusal(f"{self.id} is not complete; give the same command again to resume it")

    @cached_property
    def answers(self) -> dict[str, ArmAnswer]:
        """By packet. Raw replies are parsed again on every opening."""
        arm = get_arm(self.arm)
        offline, replies = defaultdict(list), defaultdict(list)
        for entry in self.journal.entries:
            if isinstance(entry, Offline):
                offline[entry.packet].append(entry)
            elif isinstance(entry, Call):
                replies[entry.packet].append((entry.rows, entry.reply))
        starts_offline = self.kind != "model" or self.arm == "hybrid"
        answers = {}
        for packet in self.corpus.packets:
            first, given = offline[packet.name], replies[packet.name]
            needed = first[0].calls if first else arm.plan(packet.report).calls
            if len(first) != starts_offline or _rows_of(needed) != _rows_of(rows for rows, _ in given):
                raise Refusal(
                    f"the journal does not answer {packet.name} exactly once", source=str(self.folder / JOURNAL)
                )
            answers[packet.name] = arm.answer(packet.report, first[0].answer if first else None, given)
        return answers


def _rows_of(calls: Iterable[Rows]) -> list[int]:
    """A later release may batch notes otherwise, so calls are compared by the rows that they cover."""
    return sorted(row for rows in calls for row in rows or (0,))


def user_runs() -> Path:
    return home() / "runs"


def run_folders() -> list[Path]:
    """The user's, then the committed ones."""
    return [file.parent for root in (user_runs(), COMMITTED_RUNS) for file in sorted(root.glob(f"[!.]*/{HEADER}"))]


def all_runs() -> tuple[list[Run], list[Refusal]]:
    """Every run that opens, and why each other does not."""
    runs, refusals = [], []
    for folder in run_folders():
        try:
            run = open_folder(folder)
            if run.journal.torn and run.header.finished:
                run.require_complete()
            runs.append(run)
        except Refusal as refusal:
            refusals.append(refusal)
    return runs, refusals


def open_run(id_or_folder: str) -> Run:
    return open_folder(run_folder(id_or_folder))


def run_folder(id_or_folder: str) -> Path:
    """A user's run wins over a committed one of the same id."""
    folders = run_folders()
    folder = next((one for one in folders if one.name == id_or_folder), Path(id_or_folder).expanduser())
    if not (folder / HEADER).is_file():
        raise Refusal(f"there is no run or run folder named {id_or_folder!r}; `blockdesk runs` lists them")
    return folder.resolve()


def open_folder(folder: Path) -> Run:
    watched = (folder / HEADER, folder / JOURNAL, folder / CORPUS_COPY / LABELS, *_COMMITTED_LABELS)
    stats = [path.stat() for path in watched if path.exists()]
    return _opened(folder, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))


@lru_cache(maxsize=128)
def _opened(folder: Path, _stamp: object) -> Run:
    return Run(folder)
