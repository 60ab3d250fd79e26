"""The names that people see. Ids stay in commands, JSON and addresses."""

READER_NAMES = {
    "modal": "Always on pace",
    "rules": "Columns only",
    "phrase": "Keywords, fitted",
    "phrase-generic": "Keywords, general",
    "embedded": "Built-in reader",
    "model-packet": "Model does everything",
    "model-notes": "Model reads the notes",
    "hybrid": "Built-in reader, model on doubts",
    "imported": "Answers made elsewhere",
}
CORPUS_NAMES = {
    "planned": "Practice packets",
    "open": "Unseen notes: desk wording",
    "field": "Unseen notes: everyday wording",
}
VERDICT_NAMES = {
    "NIGHT-NOT-CONTRACTED": "Not in the contract",
    "BLOCK-WINDOW-CLOSED": "Outside the dates",
    "NIGHT-RELEASED": "Released",
    "CUTOFF-REACHED-SHORT": "Short, past cutoff",
    "ATTRITION-WITHDRAWN-SHORT": "Short, no allowance",
    "REVIEW-FLOOR-MISSED": "Under review minimum",
    "OVER-PICKED": "Over the block",
    "SHORT-OF-COMMITMENT": "Short",
    "ON-PACE": "On pace",
    "REVIEW": "Needs a person",
}


def reader_name(reader: str) -> str:
    """The name of a reader or an arm. One that has none goes by its id."""
    return READER_NAMES.get(reader, reader)


def corpus_name(corpus: str) -> str:
    return CORPUS_NAMES.get(corpus, corpus)


def verdict_name(verdict: str) -> str:
    return VERDICT_NAMES.get(verdict, verdict)
