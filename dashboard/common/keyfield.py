"""The key field. A typed key lives in this tab's session alone: never in a cache, log, URL or file."""

import streamlit as st

from core.llm.chat import Chat, Prompt
from core.llm.endpoint import OTHER, PROVIDERS, Endpoint, choose_endpoint
from core.llm.ledger import attempts_today, daily_cap
from core.records.errors import Refusal
from dashboard.common import text

_FROM_SETTINGS = "as in my settings"
_GREETING = Prompt("Reply with the one word: ready", "{text}")


def show_key_field() -> None:
    with st.sidebar.expander("Live model"):
        st.text_input(
            "API key",
            type="password",
            key="live-key",
            autocomplete="off",
            help="It stays in this browser tab's session.",
        )
        provider = st.selectbox("Provider", (_FROM_SETTINGS, *PROVIDERS, OTHER), key="live-provider")
        st.text_input("Address", key="live-address", placeholder=PROVIDERS.get(provider, "http://127.0.0.1:8080/v1"))
        st.text_input("Model", key="live-model")
        endpoint = live_endpoint()
        if st.button("Test the connection", disabled=isinstance(endpoint, str)) and isinstance(endpoint, Endpoint):
            _test(endpoint)
        text.aside(endpoint if isinstance(endpoint, str) else f"The test is one short call to {endpoint.address}.")


def live_endpoint() -> Endpoint | str:
    """Where this tab's calls would go, or why it cannot make any."""
    key, provider, address, model = (
        st.session_state.get(f"live-{name}") or "" for name in ("key", "provider", "address", "model")
    )
    if not address and (provider == OTHER or (key and provider == _FROM_SETTINGS)):
        return "Live calls are off: choose a provider or type an address, so that the key goes where you mean it to."
    try:
        return choose_endpoint(
            key=key, address=address, provider=provider if provider in PROVIDERS else None, model=model
        )
    except Refusal as refusal:
        if not (key or address or provider in PROVIDERS) and "no key" in refusal.message:
            return "Live calls are off: give a key under Live model in the sidebar, or the address of a server on this computer."
        return f"Live calls are off: {refusal}."


def connect(endpoint: Endpoint) -> Chat:
    from core.llm.client import Client

    return Client(endpoint)


def _test(endpoint: Endpoint) -> None:
    try:
        reply = connect(endpoint).send(_GREETING, "Are you there?")
        text.notice(
            f"{endpoint.model} answered in {reply.latency_s:.1f} s. {attempts_today():,} of today's {daily_cap():,} calls are used."
        )
    except Refusal as refusal:
        text.problem(str(refusal))
