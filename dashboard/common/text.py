"""Text on a page. Streamlit reads most labels as Markdown, so anything from a file or a model goes through here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape

import streamlit as st

from core.export.as_html import STYLES, table_html
from core.records.errors import Refusal

_STYLES = """
[data-testid="stMainBlockContainer"] { padding: 3.2rem 2.2rem 4rem; }
.bd-figures { display: flex; gap: .8rem; }
.bd-figures div { flex: 1; border: 1px solid #8884; border-radius: .5rem; padding: .55rem .85rem; }
.bd-figures b { display: block; font-size: 1.45rem; font-weight: 600; }
.bd-figures small { display: block; opacity: .75; }
.bd-problem { background: #d55e0022; border-color: #d55e00; }
.bd-notice { background: #0072b21c; border-color: #0072b2; }
.bd-source { font: .76rem/1.5 "Source Code Pro", monospace; overflow: auto; max-height: 24rem; padding: .5rem 0;
  background: #8881; border-radius: .4rem; }
.bd-source div, .bd-source mark { white-space: pre; display: block; width: max-content; min-width: 100%;
  padding: 0 .6rem; color: inherit; }
.bd-source mark { background: #e69f0055; font-weight: 700; white-space: pre-wrap; width: auto; padding-left: 8.6ch; text-indent: -7.3ch; }
.bd-source span { opacity: .55; user-select: none; }
"""
_SHOWN_AT_ONCE = 5


def add_styles() -> None:
    st.html(f"<style>{STYLES}{_STYLES}</style>")


def answer(sentence: str) -> None:
    """A page's answer, which comes first."""
    st.html(f'<p class="bd-answer">{escape(sentence)}</p>')


def lines(*sentences: str) -> None:
    st.html("<div>" + "".join(f'<p class="bd-line">{escape(one)}</p>' for one in sentences) + "</div>")


def aside(sentence: str) -> None:
    st.html(f'<p class="bd-aside">{escape(sentence)}</p>')


def problem(sentence: str) -> None:
    _box("problem", "alert", sentence)


@contextmanager
def showing_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        problem(str(refusal))


def caution(sentence: str) -> None:
    _box("caution", "note", sentence)


def notice(sentence: str) -> None:
    _box("notice", "status", sentence)


def cautions(sentences: Sequence[str]) -> None:
    if sentences:
        caution("\n".join(sentences[:_SHOWN_AT_ONCE]))
    if len(sentences) > _SHOWN_AT_ONCE:
        with st.expander(f"{len(sentences) - _SHOWN_AT_ONCE:,} more warnings"):
            st.text("\n".join(sentences[_SHOWN_AT_ONCE:]))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A short table whose cells wrap. None shows as a dash."""
    st.html(table_html(header, rows))


def source(numbered: Iterable[tuple[int | None, str]], marked: Collection[int | None]) -> None:
    """Lines of a file, with the cited ones marked."""
    rows = []
    for number, line in numbered:
        tag = "mark" if number in marked else "div"
        rows.append(f"<{tag}><span>{number or '':>4} {'▶' if tag == 'mark' else ' '} </span>{escape(line)}</{tag}>")
    st.html(f'<div class="bd-source" tabindex="0">{"".join(rows)}</div>')


def figures(*shown: tuple[str, str, str]) -> None:
    """A row of headline figures. Each is (title, value, what it means)."""
    cards = (
        f"<div><small>{escape(title)}</small><b>{escape(value)}</b><small>{escape(note)}</small></div>"
        for title, value, note in shown
    )
    st.html(f'<div class="bd-figures">{"".join(cards)}</div>')


def literal(label: str) -> str:
    """For the few labels that must be Markdown: inside a code span nothing is read as markup or a link."""
    return label if label.replace(" ", "").isalnum() else f"`{' '.join(label.replace('`', chr(39)).split())}`"


def _box(kind: str, role: str, sentence: str) -> None:
    st.html(f'<div class="bd-box bd-{kind}" role="{role}">{escape(sentence)}</div>')
