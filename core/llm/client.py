"""The one client, for OpenAI and any compatible address. Its retries are its own, so that each is counted."""

import json
import re
import threading
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import openai

from ..records.errors import Refusal
from .chat import CallFailed, ModelSettings, Prompt, Reply, Usage
from .endpoint import Endpoint, without_openai_variables
from .ledger import enter_attempt

FAILURES_IN_A_ROW = 5
FIRST_WAIT_S = 0.5
_LONGEST_WAIT_S = 120
_HOSTED_TIMEOUT_S, _LOCAL_TIMEOUT_S = 120, 900
_ERROR_CHARS = 300
_FORMATS = ("json_schema", "json_object", None)
_ABOUT_THE_FORMAT = re.compile(r"response.?format|schema|json|grammar|structured", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient.?quota", re.IGNORECASE)


class _TryAgain(Exception):
    def __init__(self, cause: str, wait_s: float | None = None, *, counts: bool = True) -> None:
        super().__init__(cause)
        self.wait_s, self.counts = wait_s, counts


class Client:
    """Safe to share between threads. Once it has stopped, every later call fails at once with the same reason."""

    def __init__(
        self, endpoint: Endpoint, *, timeout_s: float | None = None, max_output_tokens: int | None = None
    ) -> None:
        self.settings = ModelSettings(
            name=endpoint.model,
            address=endpoint.address,
            provider=endpoint.provider,
            local=endpoint.local,
            max_output_tokens=max_output_tokens or (2_000 if endpoint.local else 8_000),
        )
        self._key = endpoint.key
        self._options: dict[str, Any] = {
            "temperature": self.settings.temperature,
            "max_completion_tokens" if endpoint.provider == "openai" else "max_tokens": self.settings.max_output_tokens,
            "format": _FORMATS[0],
        }
        self._failures, self._stopped, self._lock = 0, "", threading.Lock()
        with without_openai_variables():
            self._api = openai.OpenAI(
                api_key=endpoint.key or "none",
                base_url=endpoint.address,
                max_retries=0,
                timeout=timeout_s or (_LOCAL_TIMEOUT_S if endpoint.local else _HOSTED_TIMEOUT_S),
                http_client=openai.DefaultHttpxClient(trust_env=not endpoint.local, follow_redirects=False),
            )

    def send(self, prompt: Prompt, message: str) -> Reply:
        failures: list[str] = []
        while not self._stopped:
            try:
                enter_attempt(self.settings.address, self.settings.name)
                reply = self._attempt(prompt, message, tuple(failures))
            except _TryAgain as again:
                failures.append(str(again))
                if again.counts and self._count_failure(str(again)):
                    time.sleep(FIRST_WAIT_S * 2 ** (len(failures) - 1) if again.wait_s is None else again.wait_s)
            except CallFailed as failure:
                if failure.stop:
                    self._stopped = failure.message
                elif self._count_failure(failure.message):
                    raise
            except Refusal as refusal:  # an attempt that the ledger cannot enter is never sent
                self._stopped = str(refusal)
            else:
                self._failures = 0
                return reply
        raise CallFailed(self._stopped, stop=True)

    def _count_failure(self, cause: str) -> bool:
        """Whether to go on."""
        with self._lock:
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                self._stopped = f"{FAILURES_IN_A_ROW} attempts in a row failed; the last: {cause}"
        return not self._stopped

    def _attempt(self, prompt: Prompt, message: str, failures: tuple[str, ...]) -> Reply:
        options = self._options
        body = {name: value for name, value in options.items() if name != "format"}
        if prompt.schema and options["format"]:
            schema = {"json_schema": {"name": "answer", "strict": True, "schema": prompt.schema}}
            body["response_format"] = {
                "type": options["format"],
                **(schema if options["format"] == "json_schema" else {}),
            }
        started = time.monotonic()
        try:
            response = self._api.chat.completions.with_raw_response.create(
                model=self.settings.name,
                messages=[{"role": "system", "content": prompt.fixed}, {"role": "user", "content": message}],
                **body,
            )
        except openai.APITimeoutError:
            raise _TryAgain("no reply came in time") from None
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ == "ConnectError":
                cause = self._scrub(str(error.__cause__))
                raise CallFailed(f"{self.settings.address} cannot be reached: {cause}", stop=True) from None
            raise _TryAgain("the connection broke before a reply came") from None
        except openai.APIStatusError as error:
            raise self._for_status(
                error.status_code, error.response.text, error.response.headers.get("retry-after"), options
            ) from None
        return self._reply(response.http_response.content, options, round(time.monotonic() - started, 3), failures)

    def _for_status(self, status: int, text: str, retry_after: str | None, options: dict[str, Any]) -> Exception:
        cause = f"the server answered {status}: {' '.join(self._scrub(text).split())[:_ERROR_CHARS]}"
        if status < 400 or 401 <= status <= 404 or _NO_CREDIT.search(text):
            return CallFailed(cause, stop=True)
        if status in (400, 422) and (simpler := _without_refused_option(options, text)):
            self._options = simpler
            return _TryAgain(cause, counts=False)
        if status not in (408, 429) and status < 500:
            return CallFailed(cause)
        wait_s = _seconds(retry_after)
        if wait_s is not None and wait_s > _LONGEST_WAIT_S:
            return CallFailed(f"{cause}; it asks for a wait of {wait_s:,.0f} seconds", stop=True)
        return _TryAgain(cause, wait_s)

    def _reply(self, content: bytes, options: dict[str, Any], latency_s: float, failures: tuple[str, ...]) -> Reply:
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            raise _TryAgain("the server's answer is not JSON; check that the address is the API's") from None
        # OpenRouter reports a failure during generation inside a 200.
        if error := _dig(body, "error") or _dig(body, "choices", 0, "error"):
            code = _dig(error, "code")
            raise self._for_status(
                code if isinstance(code, int) and code >= 400 else 502, json.dumps(error), None, options
            )
        if not isinstance(_dig(body, "choices"), list):
            raise _TryAgain("the server's answer is not a chat completion")
        text, finish, model = (
            _dig(body, "choices", 0, "message", "content"),
            _dig(body, "choices", 0, "finish_reason"),
            _dig(body, "model"),
        )
        return Reply(
            text=self._scrub(text) if isinstance(text, str) else "",
            finish=self._scrub(finish) if isinstance(finish, str) else None,
            usage=_usage(_dig(body, "usage")),
            latency_s=latency_s,
            served_by=self._scrub(model) if isinstance(model, str) else None,
            sent_with=options,
            failures=failures,
        )

    def _scrub(self, text: str) -> str:
        text = text.encode(errors="replace").decode()
        # A placeholder of a letter or two, as local servers are given, is no secret and would mangle replies.
        if not self._key or len(self._key) < 8:
            return text
        masked = rf"{re.escape(self._key[:3])}[\w-]{{0,12}}[*.]{{3,}}{re.escape(self._key[-4:])}"
        return re.sub(masked, "[key]", text.replace(self._key, "[key]").replace(self._key.replace("/", r"\/"), "[key]"))


def _without_refused_option(options: dict[str, Any], complaint: str) -> dict[str, Any] | None:
    if "temperature" in options and "temperature" in complaint:
        return {name: value for name, value in options.items() if name != "temperature"}
    if "max_tokens" in options and "max_completion_tokens" in complaint:
        return {name.replace("max_tokens", "max_completion_tokens"): value for name, value in options.items()}
    if options["format"] and _ABOUT_THE_FORMAT.search(complaint):
        return options | {"format": _FORMATS[_FORMATS.index(options["format"]) + 1]}
    return None


def _dig(value: Any, *path: str | int) -> Any:
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def _usage(usage: Any) -> Usage | None:
    given, written = _dig(usage, "prompt_tokens"), _dig(usage, "completion_tokens")
    if not all(isinstance(count, int) and 0 <= count < 2**40 for count in (given, written)):
        return None
    counts = (_dig(usage, "prompt_tokens_details", "cached_tokens"), _dig(usage, "prompt_cache_hit_tokens"))
    return Usage(
        given, written, next((count for count in counts if isinstance(count, int) and 0 <= count <= given), None)
    )


def _seconds(retry_after: str | None) -> float | None:
    """The header gives seconds or a date."""
    if retry_after is None:
        return None
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        try:
            return max(0.0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
        except (ValueError, TypeError):
            return None
