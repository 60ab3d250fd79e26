"""The `phrase-generic` floor: `phrase` without the patterns that only remember one sentence."""

from .phrase import PATTERNS, Phrases
from .shapes import SHAPES


def make_reader() -> Phrases:
    sentences = [shape.format(date="2026-08-01", ref="AD-01", pct=90) for shapes in SHAPES.values() for shape in shapes]
    general = [
        (kind, pattern)
        for kind, pattern in PATTERNS
        if sum(bool(pattern.search(sentence)) for sentence in sentences) > 1
    ]
    return Phrases("phrase-generic", general)
