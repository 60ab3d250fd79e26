"""A prompt as plain text to edit: the instructions, then sections that each start with a line such as `=== reply`."""

import re

from msgspec.structs import replace

from ..records.errors import Refusal
from .chat import Example, Prompt

MAX_PROMPT_CHARS = 200_000
_EXAMPLE, _REPLY, _EACH_CALL = "example", "reply", "each call"
_HEADING = re.compile(r"\s*=== *([a-z][a-z ]*?)[ =]*", re.IGNORECASE)


def prompt_text(prompt: Prompt) -> str:
    parts = [prompt.fixed]
    parts += [f"=== {_EXAMPLE}\n{example.message}\n=== {_REPLY}\n{example.reply}" for example in prompt.examples]
    return "\n\n".join([*parts, f"=== {_EACH_CALL}\n{prompt.template}"]) + "\n"


def reworded(prompt: Prompt, text: str, source: str = "the prompt") -> Prompt:
    """The prompt with the words of `text`. Its schema stays, and so does its template unless the text has one."""
    if len(text) > MAX_PROMPT_CHARS:
        raise Refusal(f"it is over the limit of {MAX_PROMPT_CHARS:,} characters", source=source)
    (_, _, instructions), *sections = _sections(text)
    if not instructions:
        raise Refusal("it must start with instructions for the model", source=source, line=1)
    examples: list[Example] = []
    templates: list[str] = []
    while sections:
        line, heading, body = sections.pop(0)
        if heading == _EXAMPLE and sections and sections[0][1] == _REPLY:
            examples.append(Example(body, sections.pop(0)[2]))
            if not (body and examples[-1].reply):
                raise Refusal("this example, or its reply, is empty", source=source, line=line)
        elif heading == _EACH_CALL and "{text}" in body and not templates:
            templates.append(body)
        else:
            raise Refusal(_why_misplaced(heading), source=source, line=line)
    template = templates[0] if templates else prompt.template
    return replace(prompt, fixed=instructions, examples=tuple(examples), template=template)


def _sections(text: str) -> list[tuple[int, str, str]]:
    """Each as its line, heading and body. The first is the instructions, and has no heading."""
    sections: list[tuple[int, str, list[str]]] = [(1, "", [])]
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if heading := _HEADING.fullmatch(line):
            sections.append((number, heading[1].lower(), []))
        else:
            sections[-1][2].append(line)
    return [(number, name, "\n".join(lines).strip()) for number, name, lines in sections]


def _why_misplaced(heading: str) -> str:
    causes = {
        _EXAMPLE: f"this example has no `=== {_REPLY}` after it",
        _REPLY: f"this reply has no `=== {_EXAMPLE}` before it",
        _EACH_CALL: f"there must be one `=== {_EACH_CALL}`, with {{text}} where the notes or the packet go",
    }
    return causes.get(heading, f"a line that starts with === must be one of: {', '.join(causes)}")
