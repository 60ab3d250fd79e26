"""A download that is made after the click, from the page as it then stands."""

import json
from base64 import b64encode
from uuid import uuid4

import streamlit as st

_SAVE = """<script data-click="{click}">
{{
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob("{data}"), (letter) => letter.charCodeAt(0))]));
  link.download = {name};
  link.click();
}}
</script>"""


def send_file(data: bytes, name: str) -> None:
    """Has the browser save the file.

    Streamlit's own download button holds what the page showed before the click. That misses a figure which is typed
    and then left by clicking the button, so a plain button calls this in the redraw that has the new figure.
    """
    script = _SAVE.format(click=uuid4(), data=b64encode(data).decode(), name=json.dumps(name))
    st.html(script, unsafe_allow_javascript=True)
