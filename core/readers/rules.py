"""The `rules` reader: the columns alone."""

from collections.abc import Sequence

from ..records.events import NO_EVENTS, NoteToRead, Reading


class ColumnsOnly:
    name = "rules"

    def read(self, notes: Sequence[NoteToRead]) -> Sequence[Reading]:
        return [NO_EVENTS] * len(notes)


def make_reader() -> ColumnsOnly:
    return ColumnsOnly()
