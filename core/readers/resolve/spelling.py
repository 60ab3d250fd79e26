"""Finds the known word that a mistyped one stands for."""

from collections.abc import Iterable


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}


def _is_slip(typed: str, word: str) -> bool:
    """A letter dropped, added or swapped with the next; in a long word, or between vowels, one changed too."""
    if typed[0] != word[0]:
        return False
    if len(typed) != len(word) or typed == word:
        return True
    changed = [at for at in range(len(word)) if typed[at] != word[at]]
    if len(changed) == 1:
        return len(word) > 7 or (len(word) > 5 and {typed[changed[0]], word[changed[0]]} <= set("aeiouy"))
    return sorted(typed) == sorted(word) and (changed[-1] - changed[0] == 1 or len(word) > 7)


class Speller:
    """Words one slip away from each other share a form with at most one letter dropped, so that form is the index."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index: dict[str, list[str]] = {}
        for word in words:
            for form in (word, *_shortened(word)):
                self._index.setdefault(form, []).append(word)

    def correct(self, typed: str) -> str | None:
        if not 3 < len(typed) < 20:
            return None
        near = {word for form in (typed, *_shortened(typed)) for word in self._index.get(form, ())}
        # A dropped letter is the commonest slip, so the longest candidate wins.
        return max((word for word in near if _is_slip(typed, word)), key=lambda word: (len(word), word), default=None)
