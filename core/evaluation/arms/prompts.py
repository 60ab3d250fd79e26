"""A model arm's prompt, as the user has changed it."""

from msgspec.structs import replace

from ...llm.chat import Prompt
from ...llm.prompt_text import reworded
from ...records.errors import Refusal
from . import MODEL_ARMS, get_arm

MAX_NOTES_PER_CALL = 100


def arm_prompt(
    arm: str, text: str | None = None, *, source: str = "the prompt", notes_per_call: int | None = None
) -> Prompt:
    """The arm's own prompt, with the words of `text` where there is one."""
    prompt = get_arm(arm).prompt
    if prompt is None:
        raise Refusal(f"{arm} calls no model, so it has no prompt; choose from {', '.join(MODEL_ARMS)}")
    if notes_per_call is not None:
        if prompt.notes_per_call is None:
            raise Refusal(f"{arm} sends one whole packet in each call, so it takes no number of notes per call")
        if not 1 <= notes_per_call <= MAX_NOTES_PER_CALL:
            raise Refusal(f"a call holds from 1 to {MAX_NOTES_PER_CALL} notes")
        prompt = replace(prompt, notes_per_call=notes_per_call)
    return prompt if text is None else reworded(prompt, text, source)
