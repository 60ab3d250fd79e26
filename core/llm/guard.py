"""Rule B-12's guard: a phrase list for advice that blockdesk never gives.

It misses paraphrases, and cannot tell a quotation from advice.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

WITHHELD = "(withheld: it reads as advice that rule B-12 forbids)"
_ACTS = {
    "inventory": (
        r"(?:release|reinstate|cancel|resell|wash|drop|cut|reduce|increase|change|extend|move|shorten) "
        r"(?:[\w'-]+ ){0,3}?(?:rooms?|blocks?|nights?|inventory|cut-?off|them|unsold)|oversell|overbook|walk (?:\w+ ){0,2}?guests?"
        r"|(?:be|being) (?:released|reinstated|cancell?ed|extended|washed)"
    ),
    "money": (
        r"(?:bill|invoice|charge) (?:the|them|for|this|it)|waive|write off|refund|(?:grant|offer|give) (?:\w+ ){0,2}?(?:concession|discount)"
        r"|(?:change|raise|lower|discount|reduce) (?:\w+ ){0,2}?rates?|(?:be|being) (?:billed|invoiced|charged|waived)"
    ),
    "escalation": (
        r"(?:contact|call|email|phone|chase|notify|warn|blame) (?:\w+ ){0,2}?(?:group|planner|client|organi[sz]er|customer)"
        r"|escalate|(?:approval|sign-off) (?:from|by)|(?:director|manager)\S* (?:to |should |must )(?:approve|sign)|reach out"
    ),
}
_RECOMMENDED = {
    "inventory": "releasing|reinstating|cancelling|overselling",
    "money": "billing|charging|waiving",
    "escalation": "contacting|escalating",
}
_PATTERNS = {
    kind: re.compile(
        rf"\b(?:{acts}|(?:recommend|suggest|advise|consider)\w{{0,2}} (?:{_RECOMMENDED[kind]}))\b", re.IGNORECASE
    )
    for kind, acts in _ACTS.items()
}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")


class Hit(NamedTuple):
    kind: str  # inventory, money or escalation
    sentence: str


def forbidden_advice(texts: Iterable[str]) -> list[Hit]:
    sentences = (" ".join(part.split()) for text in texts for part in _SENTENCE_END.split(text))
    return [Hit(kind, said) for said in sentences for kind, pattern in _PATTERNS.items() if pattern.search(said)]


def guarded(text: str) -> str:
    """A sentence of an arm's own, as a report may show it."""
    return WITHHELD if forbidden_advice([text]) else text
