"""What a person is told before a call: what goes where, and at about what cost."""

from collections.abc import Sequence

from ..records.words import count
from .chat import Prompt
from .endpoint import Endpoint
from .prices import price_list, show_dollars

_CHARS_A_TOKEN = 3  # digits and dates make these texts denser than prose
_OUTPUT_TOKENS_A_CALL = 400
NOTES_ONLY = "notes with their dates and room types, and no money or remarks,"


def before_calling(endpoint: Endpoint, prompt: Prompt, materials: Sequence[str], what: str) -> str:
    """What will be sent, where, in how many calls and at about what cost."""
    if not materials:
        return "There is nothing for a model to read here, so no call will be made."
    tokens = sum(len(prompt.fixed) + len(prompt.message(material)) for material in materials) // _CHARS_A_TOKEN
    price = price_list().get(endpoint.model)
    if endpoint.local:
        cost = "That server is on this computer, so there is no bill."
    elif price is None:
        cost = f"The price list has no {endpoint.model}, so the cost is unknown."
    else:
        cost = f"A rough cost, before any caching: {show_dollars(price.dollars(tokens, 0, _OUTPUT_TOKENS_A_CALL * len(materials)))}."
    calls = f"{count(len(materials), 'call')} of about {tokens:,} tokens in all"
    return f"This sends {what} to {endpoint.model} at {endpoint.address}, in {calls}. {cost}"
