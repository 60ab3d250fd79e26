"""Where calls go, and with which key. The two always come as a pair from one source."""

import ipaddress
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..records.errors import Refusal
from ..storage.settings import dotenv_settings, setting, setting_in

PROVIDERS = {
    "openai": "https://api.openai.com/v1",
    "deepseek": "https://api.deepseek.com",
    "openrouter": "https://openrouter.ai/api/v1",
    "ollama": "http://127.0.0.1:11434/v1",
    "llama.cpp": "http://127.0.0.1:8080/v1",
}
OTHER = "other"
_ENVIRONMENT = threading.Lock()


@dataclass(frozen=True)
class Endpoint:
    provider: str
    address: str
    model: str
    key: str | None = field(repr=False)

    @property
    def local(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def choose_endpoint(
    *, key: str | None = None, address: str | None = None, provider: str | None = None, model: str | None = None
) -> Endpoint:
    """The arguments are what the user typed. A stored key goes only to the address stored with it."""
    typed = address or (provider and _address_of(provider))
    if key and key.strip():
        address = typed or PROVIDERS["openai"]
    else:
        stored_key, stored_address = stored_pair()
        address = typed or stored_address
        key = stored_key if address.strip().rstrip("/") == stored_address else None
    address = address.strip().rstrip("/")
    known = next((name for name, own in PROVIDERS.items() if own == address), OTHER)
    endpoint = Endpoint(known, address, (model or setting("MODEL") or "").strip(), key and key.strip())
    _refuse_unusable(endpoint)
    return endpoint


def stored_pair() -> tuple[str | None, str]:
    """The key and address from the environment, else from `.env`."""
    with _ENVIRONMENT:
        environment = dict(os.environ)
    (own_key, own_address), (file_key, file_address) = _pair_in(environment), _pair_in(dotenv_settings())
    if own_address:
        return own_key, own_address
    if file_address and setting_in(environment, "API_KEY"):
        raise Refusal("the key is in the environment and the address is in .env; put both in one place")
    if file_address:
        return file_key, file_address
    return own_key or file_key, PROVIDERS["openai"]


@contextmanager
def without_openai_variables() -> Iterator[None]:
    """The `openai` package would send what it finds in these to any address."""
    with _ENVIRONMENT:
        hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
        try:
            yield
        finally:
            os.environ.update(hidden)


def _pair_in(source: Mapping[str, str]) -> tuple[str | None, str | None]:
    provider = setting_in(source, "PROVIDER")
    own_address = setting_in(source, "BASE_URL") or (provider and _address_of(provider))
    address = (own_address or source.get("OPENAI_BASE_URL") or "").strip().rstrip("/")
    return setting_in(source, "API_KEY") or source.get("OPENAI_API_KEY") or None, address or None


def _address_of(provider: str) -> str:
    if provider.lower() not in PROVIDERS:
        raise Refusal(f"that provider has no known address; give BASE_URL, or choose from {', '.join(PROVIDERS)}")
    return PROVIDERS[provider.lower()]


def _refuse_unusable(endpoint: Endpoint) -> None:
    # No message repeats the address: a key pasted into the wrong field would be shown.
    try:
        parts = urlsplit(endpoint.address)
        is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not endpoint.address.isprintable() or " " in endpoint.address:
        raise Refusal("the model's address must be a URL such as http://127.0.0.1:8080/v1")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise Refusal("the model's address must hold no user name, password or query, because runs record it")
    if not endpoint.local and not endpoint.key:
        raise Refusal(
            "no key is given for this address (API_KEY with BASE_URL or PROVIDER); only a server on this computer needs none"
        )
    if not endpoint.local and parts.scheme != "https":
        raise Refusal("a key travels only over https, or to a server on this computer")
    if endpoint.key and not (endpoint.key.isascii() and endpoint.key.isprintable()):
        raise Refusal("the key holds a character that no key has; paste it again")
    if not endpoint.model:
        raise Refusal("no model is named; set MODEL")
    if endpoint.key and len(endpoint.key) > 8 and endpoint.key in endpoint.model + endpoint.address:
        raise Refusal("the key stands in the model's name or address, which runs record")
