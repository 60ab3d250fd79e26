"""Every rule, cue and role of the offline reader. `patterns` describes the language that they are written in."""

from ..patterns import Cue, TextRule
from . import amendments, booking, commitments, cues, releases, roles

RULES: tuple[TextRule, ...] = (*releases.RULES, *booking.RULES, *commitments.RULES, *amendments.RULES)
CUES = tuple(cue for cue in vars(cues).values() if isinstance(cue, Cue))
ROLES = tuple(role for role in vars(roles).values() if isinstance(role, Cue))
