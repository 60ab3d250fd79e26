"""Makes a run, or resumes one. A finished call is on disk before the next is counted, and is never repeated."""

import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from msgspec.structs import replace

from ... import VERSION
from ...llm.chat import CallFailed, Chat, Prompt
from ...records.errors import Refusal
from ...storage.files import refusing_failed_write, write_folder, write_whole
from ...storage.settings import whole_setting
from ..arms import Rows, get_arm
from ..corpora.corpus import Corpus, Packet, corpus_files
from . import formats
from .formats import CORPUS_COPY, HEADER, JOURNAL, Call, Entry, Failure, Header, Offline
from .store import Run, user_runs

_SAFE_ID = re.compile(r"[^\W_][\w.-]{0,119}")
_LOCK = "run.lock"


@dataclass(frozen=True, kw_only=True)
class Job:
    corpus: Corpus
    arm: str
    chat: Chat | None = None
    id: str | None = None
    parent: Path | None = None
    workers: int = 1
    model_note: str = ""
    shared_machine: bool = False

    @property
    def folder(self) -> Path:
        parts = (self.corpus.name, self.arm, *([self.chat.settings.name] if self.chat else []))
        run_id = self.id or re.sub(r"[^\w.-]+", "-", "-".join(parts)).strip("._-")[:120]
        if not _SAFE_ID.fullmatch(run_id):
            raise Refusal("a run's id takes letters, digits, points and hyphens, and starts with a letter or digit")
        return (self.parent or user_runs()).resolve() / run_id


def default_workers(*, local: bool) -> int:
    """A server on this computer answers one call at a time."""
    return max(1, whole_setting("EVAL_WORKERS", 1 if local else 4))


def record(
    job: Job, scores_of: Callable[[Run], dict[str, Any]], progress: Callable[[int, int], None] = lambda *_: None
) -> Run:
    """Raises a Refusal, with the journal kept, where the run cannot be completed."""
    folder, arm = job.folder, get_arm(job.arm)
    header = Header(
        id=folder.name,
        corpus=job.corpus.name,
        arm=job.arm,
        packets_hash=job.corpus.packets_hash,
        labels_hash=job.corpus.labels_hash or None,
        model=job.chat.settings if job.chat else None,
        model_note=job.model_note,
        shared_machine=job.shared_machine,
        prompt=arm.prompt,
        code_version=VERSION,
        started=formats.now(),
    )
    with _only_writer(folder):
        before = formats.read_header(folder) if (folder / HEADER).exists() else None
        if before and (before.model or header.model):
            if differed := formats.differences(before, header):
                raise Refusal(
                    f"{folder.name} already exists and cannot be resumed: {'; '.join(differed)}. Choose another --id"
                )
            header = before
            if header.finished:
                (finished := Run(folder)).require_complete()
                return finished
        else:
            _start(folder, header, job.corpus)
        if job.chat and arm.prompt:
            _Calls(job, job.chat, arm.prompt).make(progress)
        run = Run(folder)
        formats.write_header(
            folder, replace(header, finished=formats.now(), journal_hash=run.journal.hash, scores=scores_of(run))
        )
    return Run(folder)


@contextmanager
def _only_writer(folder: Path) -> Iterator[None]:
    with refusing_failed_write(folder):
        folder.mkdir(parents=True, exist_ok=True)
        others = [path for path in folder.iterdir() if path.name not in (_LOCK, JOURNAL) and path.name[0] != "."]
        if others and not (folder / HEADER).exists():
            raise Refusal("the folder holds other files and no run, so it is left alone", source=str(folder))
        lock = FileLock(folder / _LOCK, timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"another process is writing {folder.name}") from None
    try:
        yield
    finally:
        lock.release()


def _start(folder: Path, header: Header, corpus: Corpus) -> None:
    arm = get_arm(header.arm)
    plans = {packet.name: arm.plan(packet.report) for packet in corpus.packets}
    copy = corpus_files(corpus) if corpus.origin == "user" else None
    entries = (Offline(name, plan.offline, plan.calls) for name, plan in plans.items() if plan.offline)
    write_whole(folder / JOURNAL, [formats.journal_lines(entries)])
    formats.write_header(folder, header)
    if copy:
        write_folder(folder / CORPUS_COPY, copy)
    elif (folder / CORPUS_COPY).exists():
        shutil.rmtree(folder / CORPUS_COPY)


class _Calls:
    def __init__(self, job: Job, chat: Chat, prompt: Prompt) -> None:
        self.job, self.chat, self.prompt = job, chat, prompt
        self.arm, self.path = get_arm(job.arm), job.folder / JOURNAL
        self.writing, self.stopped = threading.Lock(), threading.Event()

    def make(self, progress: Callable[[int, int], None]) -> None:
        journal = formats.read_journal(self.job.folder)
        with refusing_failed_write(self.path):
            os.truncate(self.path, journal.whole_bytes)
        planned = {entry.packet: entry.calls for entry in journal.entries if isinstance(entry, Offline)}
        finished = {(entry.packet, entry.rows) for entry in journal.entries if isinstance(entry, Call)}
        waiting = [
            (packet, rows)
            for packet in self.job.corpus.packets
            for rows in (planned[packet.name] if packet.name in planned else self.arm.plan(packet.report).calls)
            if (packet.name, rows) not in finished
        ]
        done, total, failure = len(finished), len(finished) + len(waiting), None
        with ThreadPoolExecutor(self.job.workers) as pool:
            try:
                for future in as_completed([pool.submit(self._call, *one) for one in waiting]):
                    outcome = future.result()
                    done += isinstance(outcome, Call)
                    failure = outcome if isinstance(outcome, Failure) else failure
                    progress(done, total)
            finally:
                self.stopped.set()  # calls under way still finish, and are kept
        if failure:
            raise Refusal(
                f"{self.job.folder.name} stopped after {done:,} of {total:,} calls: {failure.error}. Start it again to resume"
            )

    def _call(self, packet: Packet, rows: Rows) -> Entry | None:
        if self.stopped.is_set():
            return None
        message = self.prompt.message(self.arm.material(packet.report, rows))
        entry: Entry
        try:
            reply = self.chat.send(self.prompt.for_rows(len(packet.report.nights)), message)
            entry = Call(packet.name, rows, message, reply, formats.now())
        except CallFailed as failure:
            entry = Failure(packet.name, rows, failure.message, formats.now())
            if failure.stop:
                self.stopped.set()
        self._append(entry)
        return entry

    def _append(self, entry: Entry) -> None:
        with self.writing, refusing_failed_write(self.path), self.path.open("ab", buffering=0) as file:
            length, line = file.tell(), memoryview(formats.journal_lines([entry]))
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError:
                # Another worker's entry must not follow half of this one.
                self.stopped.set()
                file.truncate(length)
                raise
