"""The usual names of columns. senses.py reads the headings that are not among them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

Vocabulary = Mapping[str, tuple[str, int]]  # a heading's key, to its meaning and its rank: lower wins
IGNORED = "ignored"


@lru_cache(maxsize=5_000)
def heading_key(text: str) -> str:
    """`Picked-up (rooms)` and `pickedUp` are both `pickedup`. A percentage is never a count."""
    folded = unicodedata.normalize("NFKC", text[:120]).casefold().replace("(s)", "s").removeprefix("sum of ")
    key = "".join(re.findall(r"[^\W_]", re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", folded)))
    if "%" in folded:
        key += "pct"
    return key + "no" if folded.rstrip().endswith("#") else key


def vocabulary(**meanings: str) -> dict[str, tuple[str, int]]:
    """Names are parted by commas, and a semicolon leads to names that count only where the earlier ones are absent."""
    return {
        heading_key(name): (meaning, rank)
        for meaning, names in meanings.items()
        for rank, group in enumerate(names.split(";"))
        for name in group.split(",")
    }


_ROOM_TYPE = (
    "room type, rm type, room type code, room category, room class, unit type, unit group, rt, room types; category, "
    "type, accommodation"
)
_SHARED = {
    "room_type": _ROOM_TYPE,
    "block": "block code, group code, block ref, allotment code; block id, block name, block, allotment",
    "group": "group name, group, event, event name, account; post as, booking post as",
    "as_of": "as of, as of date, as at, report date, snapshot, snapshot date, business date, run date, export date, report as of",
    "rate": "rate, room rate, group rate, contract rate, contracted rate, nightly rate, rate amount, rate per night, price; "
    "adr, avg rate, average rate",
    "currency": "currency, ccy, currency code",
}
PICKUP_COLUMNS = vocabulary(
    **_SHARED,
    night="night, stay date, night date, date of stay, stay night, room night, night of, allocation date, occupancy "
    "date; date; day, day of week",
    picked="picked up, pickup, picked, pickup rooms, rooms picked up, picked up rooms, pu, pkup, booked, booked rooms, rooms booked, "
    "total pickup, actual pickup, current pickup; reserved, rooms reserved, sold, rooms sold, confirmed, actual, otb, on the books",
    contracted="contracted, contract, contracted rooms, rooms contracted, contract rooms, contracted block, agreed, agreed rooms, "
    "originally contracted, committed",
    held="held, rooms held, current, current rooms, current block; blocked, rooms blocked, blocked rooms, allotted, total inventory; "
    "blk, block rooms, room block, allocated, allocation; total, rooms, total rooms",
    original="original, original rooms, original block",
    vacant="vacant, vacant rooms, rooms vacant, vacancies, empty rooms",
    band="band, band code",
    status="status, block status, night status, state",
    note="note, notes, clause note, clause notes, comment, comments, memo, trace; remark, remarks",
    resold="resold, rooms resold, resold rooms",
    attrition="attrition, attrition %, attrition percent, attrition percentage, allowance, allowance %, attrition "
    "allowance, slippage, slippage %",
    cutoff="cutoff, cutoff date, cutoff dt; release date",
    review="review, review date",
    ignored="available, avail, remaining, left, balance, pickup %, picked up %, pickup percentage, %, pu %, released, released rooms, "
    "forecast, forecasted, cancelled, no shows, no show, variance, difference, block value, value, revenue, room revenue, weekday, dow, "
    "#, row, no, id, index, unnamed 0, property, hotel, wash, washed",
)
RESERVATION_COLUMNS = vocabulary(
    **_SHARED,
    arrival="arrival, arrival date, arrive, arr, arr date, check in, check in date, date in; from, start date, in",
    departure="departure, departure date, depart, dep, dep date, check out, check out date, date out; to, end date, out",
    night="stay date, night, night date, date of stay, night of, occupancy date; date, reservation date",
    nights="nights, nts, no of nights, number of nights, los, length of stay",
    rooms="rooms, rms, no of rooms, number of rooms, # rooms, # of rooms, room count, qty, quantity; units, no of room, rooms per night",
    room_number="room #, room no, room number, rm #, rm no; room",
    status="status, res status, reservation status, booking status, state",
    cancelled="cancelled, canceled, cancellation date, cancel date, cancelled on, cxl date",
    sharer="shares, share, sharer, shares with, share with, sharing, sharing with, share of, is sharer; shared, roommate, room mate",
    name="name, guest, guest name, full name; last name, surname",
    confirmation="conf no, conf, conf #, confirmation, confirmation no, confirmation number, confirmation #, "
    "reservation no, reservation id, res no",
    remark="note, notes, comment, comments, remark, remarks",
    first_name="first name, given name, forename",
    rate_code="rate code; rate plan code; rate plan; rate name; rate type; market code; market segment; segment",
    adults="adults",
    ignored="children, guests, pax, email, phone, company, #, row, no, total",
)
NOTE_COLUMNS = vocabulary(
    room_type=_ROOM_TYPE,
    block=_SHARED["block"] + "; group",
    note="note, notes, clause note, comment, comments, memo, trace, text, note text, trace text, comment text; remark, remarks",
    night="night, stay date, night date, date of stay",
    written="date, note date, trace date, written, dated, created, entered, logged, timestamp",
    ignored="author, by, user, dept, department, #, id",
)
MEANINGS = tuple(
    dict.fromkeys(
        meaning
        for words in (PICKUP_COLUMNS, RESERVATION_COLUMNS)
        for meaning, _ in words.values()
        if meaning != IGNORED
    )
)


def usual_meaning(text: str, words: Vocabulary = PICKUP_COLUMNS) -> str | None:
    """Its meaning, where it is one of the usual names."""
    return words.get(heading_key(text), (None, 0))[0]
