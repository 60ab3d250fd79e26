"""Which of a clause's dates, lengths of time, references and percentages is the event's own."""

from collections.abc import Sequence
from datetime import date

from ...records.events import Event, EventKind, Setting
from .clauses import NoteClause, ParsedNote, Passage
from .patterns import Cue, Words
from .rules import cues, roles
from .tokens import Token

_OLDEST_DAYS = 240
_FRAGMENT = 7  # tokens in a sentence that only adds a date or a figure to another
_DATED_KINDS = ("release", "reinstate", "deadline", "cutoff")


class Unclear(Exception):
    """Why no value can be taken. With `for_good`, the note itself does not say, so no other reader could tell."""

    def __init__(self, reason: str, *, for_good: bool = False) -> None:
        super().__init__(reason)
        self.for_good = for_good


class Missing(Unclear):
    """The clause gives no value at all. Another clause may."""


def release_or_reinstatement(kind: EventKind, note: ParsedNote, clause: NoteClause, setting: Setting) -> Event:
    core, whole = clause.core, clause.whole
    plain = _tokens(whole, "DATE", but_not=(roles.ASIDE,))
    effective = _tokens(whole, "DATE", playing=roles.EFFECTIVE)
    if kind == "reinstate" and len(plain) > 1 and not {"RELEASE", "RELEASED"}.isdisjoint(core.names):
        plain = [max(plain, key=lambda token: token.value)]  # "the release of 3 Aug was undone on 6 Aug"
    elif len({token.value for token in plain}) > 1 and not effective and cues.GOES_ON in whole.cues:
        raise Unclear("something more happened on another date")
    in_core = [token for token in plain if token in core.tokens]
    dates = effective or in_core or plain or _tokens(whole, "DATE") or _spare_dates(note, clause)
    if not dates:
        if "SOMEDAY" in whole or not {"XDAY", "WILL", "DAYS"}.isdisjoint(core.names):
            raise Missing("its day cannot be worked out")
        # An undated event counts at once, so a later date in the note must not be passed over.
        if any(max(token.value) > setting.as_of for token in _tokens(clause.sentence, "DATE")):
            raise Missing("its day may be still to come")
        return Event(kind)
    if len({_recent_date(token, setting) <= setting.as_of for token in dates}) > 1:
        raise Unclear("it has more than one date")
    day = _recent_date(dates[-1], setting)
    if "WILL" in core and day <= setting.as_of:
        raise Unclear("it was to happen, and the note does not say that it did")
    return Event(kind, date=day)


def _spare_dates(note: ParsedNote, clause: NoteClause) -> list[Token]:
    """Dates that belong to no other clause, in this sentence or in a fragment beside it."""
    taken = [
        token
        for other in note.clauses
        if not other.is_scattered and any(rule.reads_as in _DATED_KINDS for rule in other.rules)
        for token in other.whole.tokens
    ]
    passages = [clause.sentence, *(sentence for sentence in note.loose() if len(sentence.names) < _FRAGMENT)]
    return [token for passage in passages for token in _tokens(passage, "DATE") if token not in taken]


def deadline(note: ParsedNote, clause: NoteClause) -> Event:
    for words in (clause.core, clause.whole, clause.sentence):
        dates = _tokens(words, "DATE", but_not=(roles.OF_A_THING,))
        current = [token for token in dates if token not in _tokens(words, "DATE", playing=roles.OLD)] or dates
        last_days = [token for token in _tokens(words, "DATE", playing=roles.LAST_DAY) if token in current]
        if current:
            return Event("deadline", date=_only_date(last_days or current))
        if cues.PASSED in words.cues and "DATE" not in clause.whole:
            return Event("deadline")
    if dates := _spare_dates(note, clause):
        return Event("deadline", date=_only_date(dates))
    raise Missing("its day cannot be worked out")


def cutoff(note: ParsedNote, clause: NoteClause, setting: Setting) -> Event:
    following = [token for sentence in note.following(clause)[1:] for token in sentence.tokens]
    for words in (clause.whole, Passage([*clause.whole.tokens, *following])):
        if event := _new_cutoff(words, setting):
            return event
    raise Missing("the new cutoff is not given", for_good="MISSING" in clause.whole)


def _new_cutoff(words: Passage, setting: Setting) -> Event | None:
    current = _tokens(words, "DATE", but_not=(roles.OLD, roles.OF_A_THING))
    plain = [token for token in _tokens(words, "DATE", but_not=(roles.ASIDE,)) if token in current]
    marked = [token for token in _tokens(words, "DATE", playing=roles.NEW) if token in plain]
    if marked:
        latest = marked[-1:] if cues.REVISED in words.cues else marked
        _only_date(latest)
        return Event("cutoff", date=_recent_date(latest[0], setting))
    lengths = [at for at, name in enumerate(words.names) if name == "DAYS" and not words.plays(at, roles.OLD)]
    if lengths:
        return _cutoff_by_length(words, lengths)
    counts = _tokens(words, "NUMBER", playing=roles.DAY_COUNT)
    if (
        len(counts) == 1
        and "CUTOFF" in words
        and (" NUMBER to NUMBER " in words.text or not {"days", "ARRIVAL"}.isdisjoint(words.names))
    ):
        return Event("cutoff", days_before=counts[0].value)
    if plain and _follows_the_change(words, plain[0]):
        _only_date([*plain, *(token for token in current if token.value > plain[-1].value)])
        return Event("cutoff", date=_recent_date(plain[0], setting))
    return None


def _follows_the_change(words: Words, token: Token) -> bool:
    """A date at the head of a clause, or far along it, is more likely to be when the note was written."""
    at = words.tokens.index(token)
    return not {"CUTOFF", "MOVED", "LATER", "EARLIER", "EXTEND"}.isdisjoint(words.names[max(0, at - 4) : at])


def _cutoff_by_length(words: Words, lengths: Sequence[int]) -> Event:
    counted_back = [at for at in lengths if words.plays(at, roles.COUNTS_BACK) and not words.plays(at, roles.STEP)]
    at, *others = counted_back or lengths
    days = words.tokens[at].value
    if days is None or others:
        raise Unclear("its length of time is not one whole number of days")
    if counted_back:
        return Event("cutoff", days_before=days)
    for adds, takes in ((roles.ADDS, roles.TAKES), (roles.MAY_ADD, roles.MAY_TAKE)):
        later, earlier = words.plays(at, adds), words.plays(at, takes)
        if later != earlier:
            return Event("cutoff", shift_days=days if later else -days)
    if not later and words.names[at + 1 : at + 2] in (["CUTOFF"], ["RELEASE"]):  # "a 21-day release"
        return Event("cutoff", days_before=days)
    raise Unclear("it does not say which way the cutoff moves")


def withdrawal(note: ParsedNote, clause: NoteClause) -> Event:
    shares = _tokens(clause.core, "PCT", playing=roles.NEW)
    if shares and shares[-1].value != 0:
        raise Unclear("the allowance is changed, not withdrawn")
    return Event("withdrawal", ref=reference(note, clause))


def reference(note: ParsedNote, clause: NoteClause) -> str | None:
    """The addendum that is named nearest to the clause."""
    for passages in ([clause.core], [clause.whole], [clause.sentence], note.sentences):
        references = {token.value for passage in passages for token in _tokens(passage, "REF")}
        if len(references) > 1:
            raise Unclear("it names more than one addendum")
        if references:
            return str(references.pop())
    return None


def floor(note: ParsedNote, clause: NoteClause) -> Event:
    fragments = [sentence for sentence in note.following(clause)[1:2] if len(sentence.names) <= _FRAGMENT]
    for words in (clause.core, clause.whole, *fragments):
        shares = {
            token.value for name in ("PCT", "HUNDRED") for token in _tokens(words, name, but_not=(roles.NOT_A_FLOOR,))
        }
        if len(shares) > 1 or None in shares:
            raise Unclear("it has no one whole percentage")
        if shares:
            return Event("floor", pct=shares.pop())
    if "FULL" in clause.core and "MUST" in clause.core:
        return Event("floor", pct=100)
    raise Missing("the floor's percentage is not given", for_good="MISSING" in clause.whole)


def _tokens(words: Words, name: str, *, playing: Cue | None = None, but_not: Sequence[Cue] = ()) -> list[Token]:
    """The tokens of this name that play the one role, if one is given, and none of the others."""
    return [
        token
        for at, token in enumerate(words.tokens)
        if token.name == name
        and (playing is None or words.plays(at, playing))
        and not any(words.plays(at, role) for role in but_not)
    ]


def _only_date(dates: Sequence[Token]) -> date:
    if any(len(token.value) > 1 for token in dates):
        raise Unclear("its date reads two ways", for_good=True)
    if len({token.value for token in dates}) > 1:
        raise Unclear("it has more than one date")
    day: date = dates[0].value[0]
    return day


def _recent_date(token: Token, setting: Setting) -> date:
    day = _only_date([token])
    if (setting.as_of - day).days > _OLDEST_DAYS:
        raise Unclear("its date is long past, or after the block")
    return day
