"""What the values of an unread column show: a night, a room type, a block, a status or a count of rooms."""

import re

from ..cells import is_number
from ..dates import looks_like_date
from ..questions import Question
from ..records import name_key
from ..statuses import is_plainly_gone, unknown_statuses
from .columns import Column, Meanings
from .known import Known
from .senses import HINTED, words_of
from .wording import names_a_room, total_of

# Small whole numbers that a list of bookings holds, and that are not rooms.
_NOT_ROOMS = re.compile(
    r"adu?lt?s?|ad|adl|ch|chl|chd|chld|child\w*|kids?|infants?|bab\w+|guests?|gst|pax|pers\w*|prs|people|occ\w*|party|beds?|cots?|age|floor|level|"
    r"nights?|nts|days?|los|lead|week\w*|month|year|rate|price|amount|revenue|total|tax|fee|deposit|balance|discount|points|vip|tier|table|"
    r"cars?|parking|meals?|breakfasts?|requests?|changes|visits|stays|id|ref|code|seq|line|order|priority|segment|source|agent|erw\w*|kinder"
)
_MOST_ROOMS_A_BOOKING = 100


def weigh_pickup_values(meanings: Meanings, known: Known) -> None:
    _ask_about_a_numeric_block(meanings)
    if "picked" not in meanings.used:
        raise missing_columns(meanings)
    _find_names(meanings, known)
    for column in meanings.unknown() if meanings.is_open("status") else ():
        statuses = {text.casefold() for text in column.values}
        if "released" in statuses or any(map(is_plainly_gone, statuses)):
            raise meanings.question(
                "status", [column], f"the column {column.name[:40]!r} looks like a status", optional=True
            )


def weigh_booking_values(meanings: Meanings, known: Known) -> None:
    _reconsider_room_column(meanings)
    _find_names(meanings, known)
    _find_status(meanings, known)
    if meanings.is_open("rooms") and (
        counts := [column for column in meanings.unknown() if _could_count_rooms(meanings, column)]
    ):
        ask = f"the column {counts[0].name[:40]!r} could be a count of rooms; without one, each row is one room"
        raise meanings.question("rooms", counts[:1], ask, optional=True)


def missing_columns(meanings: Meanings) -> Question:
    """The question for a table that lacks what a layout needs."""
    filled = [column for column in meanings.columns if column.values]
    dated = [column for column in filled if any(map(looks_like_date, column.values)) and column.fits("night")]
    wanted = ["night", "picked"]
    if len(dated) > 1 and not meanings.used.keys() & {"night", "picked", "contracted"}:
        wanted = ["arrival", "departure"]
    missing = [meaning for meaning in wanted if meaning not in meanings.used] or wanted
    options = [column.name for column in filled if any(column.fits(meaning) for meaning in missing)] or [
        column.name for column in filled
    ]
    among = ", ".join(column.name for column in filled[:12])[:300]
    ask = f"no column is known as the {' or the '.join(missing).replace('picked', 'rooms picked up')}, among {among}"
    remedy = "give " + " ".join(f"--column {meaning}=HEADING" for meaning in missing)
    sheet, at = meanings.sheet, meanings.header.rows[-1]
    return Question(
        "column",
        ask,
        remedy,
        source=sheet.source,
        subjects=missing,
        options=options,
        line=sheet.line(at),
        where=sheet.where(at),
    )


def _ask_about_a_numeric_block(meanings: Meanings) -> None:
    for column in meanings.used.get("block", ()) if "block" not in meanings.answered else ():
        if meanings.header.headings[column.at].own.casefold() not in ("block", "allotment"):
            continue
        figures = [text for text in column.values if total_of(text) is None]
        if figures and all(text.isdigit() and len(text) < 4 for text in figures[:1000]):
            raise Question(
                "column",
                f"the column {column.name!r} holds small numbers, so it could be a block's code, its contracted rooms or the rooms held now",
                f"give --column block={column.name}, contracted={column.name} or held={column.name}",
                source=meanings.sheet.source,
                subjects=("block", "contracted", "held"),
                options=[column.name],
            )


def _find_names(meanings: Meanings, known: Known) -> None:
    """A column that holds the terms' room types or blocks has that meaning, whatever its heading."""
    for column in meanings.unknown():
        names = (
            {name_key(text) for text in column.values if total_of(text) is None} if len(column.values) < 200 else set()
        )
        if not names or any(map(is_number, names)):
            continue
        if meanings.is_open("room_type") and names <= known.room_types:
            meanings.used["room_type"] = [column]
        elif (
            meanings.is_open("block")
            and meanings.is_open("group")
            and names & {name_key(code) for code in known.blocks.values()}
        ):
            meanings.used["block"] = [column]
    rooms = [
        column for column in meanings.unknown() if all(names_a_room(text) and len(text) < 40 for text in column.values)
    ]
    if meanings.is_open("room_type") and len(rooms) == 1 and meanings.header.shape == "table":
        meanings.used["room_type"] = rooms


def _reconsider_room_column(meanings: Meanings) -> None:
    """`Room` may hold a room's number, its type or a count of rooms, and `Rooms` their numbers."""
    for column in meanings.used.get("room_number", ()) if "room_number" not in meanings.answered else ():
        if words_of(column.name) != ["room"] or not column.values:
            continue
        if meanings.is_open("room_type") and not any(text[-2:].isdigit() or text.isdigit() for text in column.values):
            meanings.used["room_type"] = meanings.used.pop("room_number")
        elif meanings.is_open("rooms") and _are_small_counts(column) and min(column.counts) < 10:
            raise Question(
                "column",
                f"the column {column.name!r} holds small numbers, so it could be a count of rooms or each room's number",
                f"give --column rooms={column.name} or --column room_number={column.name}",
                source=meanings.sheet.source,
                subjects=("rooms", "room_number"),
                options=[column.name],
            )
    for column in meanings.used.get("rooms", ()) if "rooms" not in meanings.answered else ():
        if meanings.is_open("room_number") and len(column.counts) > 2 and min(column.counts) > _MOST_ROOMS_A_BOOKING:
            raise meanings.question(
                "rooms",
                [column],
                f"the column {column.name!r} is named as a count of rooms, and holds what look like room numbers",
                optional=True,
            )


def _are_small_counts(column: Column) -> bool:
    whole = all(text.isdecimal() and (text == "0" or text[0] != "0") for text in column.values)
    usual = sorted(column.counts)[:-1] or column.counts  # the largest may be a total
    return whole and bool(usual) and max(usual) < _MOST_ROOMS_A_BOOKING


def _could_count_rooms(meanings: Meanings, column: Column) -> bool:
    if not _are_small_counts(column) or column.values <= {"0", "1"}:
        return False
    numbers_the_rows = len(column.counts) > 2 and column.counts == list(
        range(column.counts[0], column.counts[0] + len(column.counts))
    )
    words = words_of(column.name)
    names_rooms = "rooms" in words and not {"nights", "revenue", "rate"} & set(words)
    return not numbers_the_rows and (names_rooms or not any(map(_NOT_ROOMS.fullmatch, words)))


def _find_status(meanings: Meanings, known: Known) -> None:
    for column in meanings.used.get("status", ()) if "status" not in meanings.answered else ():
        if (
            words_of(column.name) == ["state"]
            and len(unknown_statuses(column.values, known.choices)) * 2 > len(column.values)
            and all(len(text) == 2 for text in column.values)
        ):
            meanings.left_out[column.at] = "part of an address"
            del meanings.used["status"]
    hinted = [column for sense, column in meanings.candidates.get("status", ()) if sense.rank == HINTED]
    rivals = [
        column
        for _, column in meanings.candidates.get("status", ())
        if meanings.left_out.get(column.at, "").endswith("status")
    ]
    for column in meanings.unknown() + (rivals if "status" not in meanings.answered else []):
        if len(column.values) > 30:
            continue
        understood = not unknown_statuses(column.values, known.choices)
        cancels = any(map(is_plainly_gone, column.values))
        if cancels and understood and meanings.is_open("status"):
            meanings.used["status"] = [column]
        elif (cancels and _cancels_more(meanings, column)) or (
            column in hinted and meanings.is_open("status") and not understood and _is_about_the_booking(column)
        ):
            ask = f"the column {column.name[:40]!r} looks like a status that cancels bookings"
            raise meanings.question("status", [column], ask, optional=True)


def _is_about_the_booking(column: Column) -> bool:
    return not re.search(
        r"pay|vip|member|loyal|marital|room|house|visa|deposit|mail|elite|tier|bill|folio|regist",
        column.name.casefold(),
    )


def _cancels_more(meanings: Meanings, column: Column) -> bool:
    """Whether it cancels a booking that the columns in use leave standing."""
    if "status" in meanings.answered and "status" not in meanings.used:
        return False
    said = [other.written for meaning in ("status", "cancelled") for other in meanings.used.get(meaning, ())]
    standing = {texts[at] for texts in said for at, text in enumerate(column.written) if not is_plainly_gone(text)}
    gone = (at for at, text in enumerate(column.written) if is_plainly_gone(text))
    return any(
        all(texts[at] in standing and not is_plainly_gone(texts[at]) for texts in said) or not said for at in gone
    )
