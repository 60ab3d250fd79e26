"""What a caller sends to a model and gets back. Runs store these: add fields with defaults, and change none."""

from typing import Any, Protocol

from msgspec import Struct

from ..records.errors import Refusal


class Prompt(Struct, frozen=True):
    fixed: str  # sent first and the same on every call, so that a provider can cache it
    template: str  # the part that varies, with `{text}` where the material goes
    schema: dict[str, Any] | None = None
    one_a_row: str | None = None  # the schema's list that must have one entry for each row of the packet

    def for_rows(self, rows: int) -> "Prompt":
        """A small model stops after one entry unless the schema holds it to all."""
        if self.schema is None or self.one_a_row is None:
            return self
        properties = self.schema["properties"]
        sized = properties[self.one_a_row] | {"minItems": rows, "maxItems": rows}
        return Prompt(self.fixed, self.template, self.schema | {"properties": properties | {self.one_a_row: sized}})

    def message(self, text: str) -> str:
        return self.template.replace("{text}", text)


class Usage(Struct, frozen=True):
    input: int  # cached tokens included
    output: int  # reasoning tokens included
    cached: int | None = None


class Reply(Struct, frozen=True, kw_only=True):
    text: str
    finish: str | None = None
    usage: Usage | None = None
    latency_s: float = 0
    served_by: str | None = None  # the model's name as the server gave it
    sent_with: dict[str, Any] = {}  # the request's settings, after any fallback
    failures: tuple[str, ...] = ()  # the attempts before this one

    @property
    def cut_off(self) -> bool:
        return self.finish == "length"


class ModelSettings(Struct, frozen=True, kw_only=True):
    """All that shapes a model's replies, apart from the prompt. It never holds a key."""

    name: str
    address: str
    provider: str
    local: bool
    temperature: float = 0
    max_output_tokens: int = 8000


class CallFailed(Refusal):
    """No reply came. With `stop`, no other call is worth trying either."""

    def __init__(self, message: str, *, stop: bool = False) -> None:
        super().__init__(message)
        self.stop = stop


class Chat(Protocol):
    @property
    def settings(self) -> ModelSettings: ...

    def send(self, prompt: Prompt, message: str) -> Reply:
        """Raises CallFailed."""
        ...


def closed_object(**properties: dict[str, Any]) -> dict[str, Any]:
    """A JSON schema as strict servers want it: every key required, and no other allowed."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
