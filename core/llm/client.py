"""The one client, for OpenAI and any compatible address. Its retries are its own, so that each is counted."""

import json
import re
import threading
import time
from collections.abc import Callable
from typing import Any

import openai
from msgspec.structs import replace

from ..records.errors import Refusal
from ..records.words import count
from .chat import CallFailed, Prompt, Reply
from .endpoint import Endpoint, without_openai_variables
from .ledger import enter_attempt
from .requests import Options, first_options, refuses_effort, request_fields, simpler_options
from .responses import dig, seconds_to_wait, usage_of

ATTEMPTS_A_CALL = 8  # the wait doubles each time, so a call outlasts about a minute of trouble
FIRST_WAIT_S = 0.5
_FEW_ATTEMPTS = 3  # for trouble that is slow, or that waiting seldom cures
_LONGEST_WAIT_S = 120
_HOSTED_TIMEOUT_S, _LOCAL_TIMEOUT_S = 120, 900
_ERROR_CHARS = 300
_SERVER_FAILED = ("insufficient_system_resource", "error")  # finish reasons
_NO_CREDIT = re.compile(r"insufficient.?(?:quota|balance)|credit balance", re.IGNORECASE)
_FILTERED = re.compile(r"content.?(?:filter|policy|management|exists risk)|moderation|flagged", re.IGNORECASE)


class _TryAgain(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, *, wait_s: float = 0, rate_limit: bool = False, most: int = ATTEMPTS_A_CALL) -> None:
        super().__init__(cause)
        self.wait_s, self.rate_limit, self.most = wait_s, rate_limit, most


class _OptionRefused(Exception):
    """The server refused an option, which the next attempt leaves out."""


class Client:
    """Safe to share between threads. Once it has stopped, every later call fails at once with the same reason."""

    def __init__(
        self,
        endpoint: Endpoint,
        *,
        timeout_s: float | None = None,
        max_output_tokens: int | None = None,
        temperature: float = 0,
        effort: str | None = None,
        attempts: int = ATTEMPTS_A_CALL,
        on_wait: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`on_wait` is told why, whenever a call waits to be tried again."""
        self.settings = endpoint.settings(max_output_tokens=max_output_tokens, temperature=temperature, effort=effort)
        self._key, self._attempts, self._on_wait = endpoint.key, attempts, on_wait
        self._options = first_options(self.settings)
        self._answered = 0
        self._paused_until = 0.0
        self._stopped, self._why_stopped, self._lock = threading.Event(), "", threading.Lock()
        with without_openai_variables():
            self._api = openai.OpenAI(
                api_key=endpoint.key or "none",
                base_url=endpoint.address,
                max_retries=0,
                timeout=timeout_s or (_LOCAL_TIMEOUT_S if endpoint.local else _HOSTED_TIMEOUT_S),
                http_client=openai.DefaultHttpxClient(trust_env=not endpoint.local, follow_redirects=False),
            )

    def stop(self, reason: str) -> None:
        self._why_stopped = self._why_stopped or reason
        self._stopped.set()

    def send(self, prompt: Prompt, message: str) -> Reply:
        failures: list[str] = []
        in_a_row, answered_before = 0, self._answered
        while self._may_send():
            try:
                reply = self._attempt(prompt, message)
            except _OptionRefused as refused:
                failures.append(str(refused))
            except _TryAgain as again:
                failures.append(str(again))
                if again.rate_limit and self._answered > answered_before:
                    # The limit lets calls through, so this one's turn will come.
                    in_a_row, answered_before = 0, self._answered
                in_a_row += 1
                if in_a_row < min(again.most, self._attempts):
                    self._wait(again, in_a_row)
                    continue
                cause = f"{count(in_a_row, 'attempt')} failed; the last: {again}"
                if self._answered > answered_before:  # the trouble is this call's alone
                    raise CallFailed(cause, attempts=len(failures)) from None
                self.stop(cause)
            except CallFailed as failure:
                failures.append(failure.message)
                self.stop(failure.message)
            else:
                self._answered += 1
                return replace(reply, failures=tuple(failures))
        raise CallFailed(self._why_stopped, stop=True, attempts=len(failures))

    def _may_send(self) -> bool:
        """Waits out a rate limit, then enters the attempt. One that the ledger cannot enter is never sent."""
        while (pause_s := self._paused_until - time.monotonic()) > 0 and not self._stopped.is_set():
            self._stopped.wait(pause_s)
        if self._stopped.is_set():
            return False
        try:
            enter_attempt(self.settings.address, self.settings.name)
        except Refusal as refusal:
            self.stop(str(refusal))
            return False
        return True

    def _wait(self, again: _TryAgain, in_a_row: int) -> None:
        wait_s = max(again.wait_s, FIRST_WAIT_S * 2 ** (in_a_row - 1))
        self._on_wait(f"{again}; trying again in {wait_s:g} s")
        if again.rate_limit:
            with self._lock:
                self._paused_until = max(self._paused_until, time.monotonic() + wait_s)
        else:
            self._stopped.wait(wait_s)

    def _attempt(self, prompt: Prompt, message: str) -> Reply:
        options, started = self._options, time.monotonic()
        turns: Any = prompt.turns(message)
        try:
            response = self._api.chat.completions.with_raw_response.create(
                model=self.settings.name, messages=turns, extra_body=request_fields(options, prompt)
            )
        except openai.APITimeoutError:
            raise _TryAgain("no reply came in time", most=_FEW_ATTEMPTS) from None
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ == "ConnectError" and not self._answered:
                raise CallFailed(
                    f"{self.settings.address} cannot be reached: {self._scrub(str(error.__cause__))}"
                ) from None
            raise _TryAgain("the connection broke before a reply came") from None
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after")
            reply = self._error_reply(error.status_code, error.response.text, options, retry_after)
        else:
            reply = self._reply(response.http_response.content, options)
        return replace(reply, latency_s=round(time.monotonic() - started, 3), sent_with=options)

    def _error_reply(self, status: int, text: str, options: Options, retry_after: str | None = None) -> Reply:
        """The reply for an error that concerns this call's material alone. Any other error is raised."""
        cause = f"the server answered {status}: {' '.join(self._scrub(text).split())[:_ERROR_CHARS]}"
        if status in (400, 403, 422) and _FILTERED.search(text):
            return Reply(text="", refusal=cause)
        if status < 400 or 401 <= status <= 405 or _NO_CREDIT.search(text):
            raise CallFailed(cause)
        if status in (400, 422) and (simpler := simpler_options(options, text)):
            with self._lock:
                if self._options is options:  # another worker may have got further already
                    self._options = simpler
            raise _OptionRefused(cause)
        if status in (400, 422) and refuses_effort(options, text):
            raise CallFailed(f"{cause}; choose another thinking effort, or none at all")
        if status not in (408, 409, 429) and status < 500:
            return Reply(text="", rejection=cause)
        wait_s = seconds_to_wait(retry_after)
        if wait_s > _LONGEST_WAIT_S:
            raise CallFailed(f"{cause}; it asks for a wait of {wait_s:,.0f} seconds")
        raise _TryAgain(cause, wait_s=wait_s, rate_limit=status == 429)

    def _reply(self, content: bytes, options: Options) -> Reply:
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            cause = "the server's answer is not JSON; check that the address is the API's"
            raise _TryAgain(cause, most=_FEW_ATTEMPTS) from None
        # OpenRouter reports a failure during generation inside a 200.
        if error := dig(body, "error") or dig(body, "choices", 0, "error"):
            code = dig(error, "code")
            return self._error_reply(code if isinstance(code, int) and code >= 400 else 502, json.dumps(error), options)
        if not isinstance(dig(body, "choices"), list):
            raise _TryAgain("the server's answer is not a chat completion", most=_FEW_ATTEMPTS)
        finish = self._text(body, "choices", 0, "finish_reason")
        if finish in _SERVER_FAILED:
            raise _TryAgain(f"the server broke off its reply: {finish}")
        return Reply(
            text=self._text(body, "choices", 0, "message", "content") or "",
            finish=finish,
            usage=usage_of(body),
            served_by=self._text(body, "model"),
            refusal=self._text(body, "choices", 0, "message", "refusal") or None,
        )

    def _text(self, body: Any, *path: str | int) -> str | None:
        text = dig(body, *path)
        return self._scrub(text) if isinstance(text, str) else None

    def _scrub(self, text: str) -> str:
        """The text without the key, whole or masked."""
        text = text.encode(errors="replace").decode()
        # A placeholder of a letter or two, as local servers are given, is no secret and would mangle replies.
        if not self._key or len(self._key) < 8:
            return text
        masked = rf"{re.escape(self._key[:3])}[\w-]{{0,12}}[*.]{{3,}}{re.escape(self._key[-4:])}"
        return re.sub(masked, "[key]", text.replace(self._key, "[key]").replace(self._key.replace("/", r"\/"), "[key]"))
