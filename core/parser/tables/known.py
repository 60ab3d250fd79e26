"""What is known before a file is read: the user's answers, the as-of date and the signed terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ..contract import Terms
from ..records import RUN_OF_HOUSE, Choices, RowAnswer, name_key


@dataclass(frozen=True)
class Known:
    """The terms are read only when a file leaves something open that they might settle."""

    choices: Choices
    as_of: date | None = None
    terms: Callable[[], Sequence[Terms]] = tuple
    is_also_notes: bool = False  # the same file is given as notes too

    @cached_property
    def room_types(self) -> set[str]:
        bands = [band for terms in self.terms() for band in terms.bands]
        signed = {name_key(name) for band in bands for name in (band.room_type, *band.aliases)}
        return (
            signed | {name_key(name) for name, ours in self.choices.matches.items() if name_key(ours) in signed}
        ) - {RUN_OF_HOUSE}

    @cached_property
    def blocks(self) -> dict[str, str]:
        """Each name of a contracted block, folded, to its code."""
        names = {name_key(terms.group): terms.block for terms in self.terms() if terms.group and terms.block}
        return names | {name_key(code): code for terms in self.terms() for code in (terms.block, *terms.blocks) if code}

    @cached_property
    def currency(self) -> str | None:
        signed = {terms.currency for terms in self.terms()}
        return signed.pop() if len(signed) == 1 else None

    def gives_rooms(self) -> bool:
        """Whether there are terms, and they say how many rooms are contracted."""
        bands = [band for terms in self.terms() for band in terms.bands]
        return bool(bands) and all(band.rooms for band in bands)

    def contracted_nights(self) -> set[date]:
        return {
            night for terms in self.terms() for band in terms.bands for night in (band.first_night, band.last_night)
        }

    @cached_property
    def _row_answers(self) -> dict[str, RowAnswer]:
        return {name_key(name): answer for name, answer in self.choices.rows.items()}

    def row_answer(self, *names: str) -> RowAnswer | None:
        """What the user said of a row that has these names: its place, then its labels."""
        if not self.choices.rows:
            return None
        return next((self._row_answers[key] for name in names if (key := name_key(name)) in self._row_answers), None)
