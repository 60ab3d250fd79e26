"""Readers turn notes into events and doubts. A new one is a module with `make_reader` and a line in READERS."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from ..records.errors import Refusal
from ..records.events import NoteToRead, Reading

if TYPE_CHECKING:
    from ..llm.chat import Chat

DEFAULT_READER = "embedded"
COLUMNS_ONLY = "rules"

# Modules load on first use, so a check pays only for the reader that it runs.
READERS = {
    "embedded": ".embedded",
    "rules": ".rules",
    "phrase": ".phrase",
    "phrase-generic": ".phrase_generic",
    "model-notes": ".model_notes",
    "hybrid": ".hybrid",
}
MODEL_READERS = ("model-notes", "hybrid")


class Reader(Protocol):
    @property
    def name(self) -> str: ...

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        """One reading for each of a report's notes, in order. A note that cannot be read gets a doubt."""
        ...


def get_reader(name: str, chat: "Chat | None" = None) -> Reader:
    """`chat` is how a model reader reaches its model; with none, it takes one from the settings."""
    if name not in READERS:
        raise Refusal(f"there is no reader named {name!r}; choose from {', '.join(READERS)}")
    make_reader = import_module(READERS[name], __name__).make_reader
    reader: Reader = make_reader(chat) if name in MODEL_READERS else make_reader()
    return reader
