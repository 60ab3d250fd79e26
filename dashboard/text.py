"""Text on a page. Streamlit reads most labels as Markdown, so anything from a file or a model goes through here."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

import streamlit as st

_STYLES = """<style>
[data-testid="stMainBlockContainer"] { padding: 3.2rem 2.2rem 4rem; }
.bd-answer { font-size: 1.2rem; font-weight: 600; line-height: 1.4; margin: 0; }
.bd-line { margin: 0 0 .3rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.bd-aside { opacity: .75; font-size: .88rem; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.bd-box { padding: .55rem .85rem; border-radius: .4rem; border-left: 4px solid; white-space: pre-wrap;
  overflow-wrap: anywhere; }
.bd-problem { background: #d55e0022; border-color: #d55e00; }
.bd-caution { background: #e69f0022; border-color: #e69f00; }
.bd-notice { background: #0072b21c; border-color: #0072b2; }
.bd-source { font: .76rem/1.5 "Source Code Pro", monospace; overflow: auto; max-height: 24rem; padding: .5rem 0;
  background: #8881; border-radius: .4rem; }
.bd-source div, .bd-source mark { white-space: pre; display: block; width: max-content; min-width: 100%;
  padding: 0 .6rem; color: inherit; }
.bd-source mark { background: #e69f0055; font-weight: 700; }
.bd-source span { opacity: .55; user-select: none; }
.bd-table { border-collapse: collapse; width: 100%; font-size: .92rem; }
.bd-table th, .bd-table td { text-align: left; padding: .28rem .7rem .28rem 0; border-bottom: 1px solid #8884;
  vertical-align: top; overflow-wrap: break-word; }
</style>"""
_SHOWN_AT_ONCE = 5


def add_styles() -> None:
    st.html(_STYLES)


def answer(sentence: str) -> None:
    """A page's answer, which comes first."""
    st.html(f'<p class="bd-answer">{escape(sentence)}</p>')


def lines(*sentences: str) -> None:
    st.html("<div>" + "".join(f'<p class="bd-line">{escape(one)}</p>' for one in sentences) + "</div>")


def aside(sentence: str) -> None:
    st.html(f'<p class="bd-aside">{escape(sentence)}</p>')


def problem(sentence: str) -> None:
    _box("problem", "alert", sentence)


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
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape('–' if cell is None else str(cell))}</td>" for cell in row) + "</tr>"
        for row in rows
    )
    st.html(f'<table class="bd-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def source(numbered: Iterable[tuple[int | None, str]], marked: Collection[int | None]) -> None:
    """Lines of a file, with the cited ones marked."""
    rows = []
    for number, line in numbered:
        tag = "mark" if number in marked else "div"
        rows.append(f"<{tag}><span>{number or '':>4} {'▶' if tag == 'mark' else ' '} </span>{escape(line)}</{tag}>")
    st.html(f'<div class="bd-source" tabindex="0">{"".join(rows)}</div>')


def _box(kind: str, role: str, sentence: str) -> None:
    st.html(f'<div class="bd-box bd-{kind}" role="{role}">{escape(sentence)}</div>')
