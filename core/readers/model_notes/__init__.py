"""The `model-notes` reader: a model names the events, and code checks each against the note."""

from collections.abc import Sequence

from ...llm.chat import CallFailed, Chat
from ...records.events import NoteToRead, Reading, unread
from .prompt import PROMPT, batches, material
from .reply import parse_reply


class ModelNotes:
    name = "model-notes"

    def __init__(self, chat: Chat) -> None:
        self.chat = chat

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        readings: list[Reading] = []
        for batch in batches(notes):
            asked = notes[batch.start : batch.stop]
            try:
                readings += parse_reply(asked, self.chat.send(PROMPT, PROMPT.message(material(asked)))).readings
            except CallFailed as failure:
                readings += [unread(f"the model did not read the note: {failure}")] * len(asked)
        return readings


def make_reader(chat: Chat | None) -> ModelNotes:
    if chat is None:
        from ...llm.client import Client
        from ...llm.endpoint import choose_endpoint

        chat = Client(choose_endpoint())
    return ModelNotes(chat)
