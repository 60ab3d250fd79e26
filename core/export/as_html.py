"""A document as HTML that needs no other file."""

from collections.abc import Iterable, Sequence
from html import escape

from .document import Bar, Document, Section

STYLES = """
.bd-answer { font-size: 1.2rem; font-weight: 600; line-height: 1.4; margin: 0; }
.bd-line { margin: 0 0 .3rem; white-space: pre-wrap; overflow-wrap: anywhere; }
.bd-aside { opacity: .75; font-size: .88rem; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.bd-box { padding: .55rem .85rem; border-radius: .4rem; border-left: 4px solid; white-space: pre-wrap; overflow-wrap: anywhere; }
.bd-caution { background: #e69f0022; border-color: #e69f00; }
.bd-table { border-collapse: collapse; width: 100%; font-size: .92rem; }
.bd-table th, .bd-table td { text-align: left; padding: .28rem .7rem .28rem 0; border-bottom: 1px solid #8884;
  vertical-align: top; overflow-wrap: break-word; }
.bd-document h2 { font-size: 1.05rem; margin: 1rem 0 .3rem; padding: 0; }
.bd-document .bd-box { margin-top: .6rem; }
.bd-bars { display: grid; grid-template-columns: max-content 1fr; gap: .25rem .8rem; align-items: center; }
.bd-bars i { display: inline-block; height: .9em; min-width: 2px; margin-right: .4em; background: #2b8ac4; print-color-adjust: exact; }
"""


def table_html(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """None shows as a dash."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    cells = ("".join(f"<td>{escape('–' if cell is None else str(cell))}</td>" for cell in row) for row in rows)
    return f'<table class="bd-table"><thead><tr>{head}</tr></thead><tbody>{"".join(f"<tr>{row}</tr>" for row in cells)}</tbody></table>'


def body_html(document: Document) -> str:
    caveat = f'<div class="bd-box bd-caution">{escape(document.caveat)}</div>' if document.caveat else ""
    sections = "".join(map(_section, document.sections))
    return f'<div class="bd-document"><p class="bd-answer">{escape(document.lead)}</p>{caveat}{sections}</div>'


def document_html(document: Document) -> bytes:
    page = "body { font: 15px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; } h1 { font-size: 1rem; }"
    title = escape(document.title)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{page}{STYLES}</style>'
        f"<h1>{title}</h1>{body_html(document)}</html>\n"
    ).encode()


def _section(section: Section) -> str:
    parts = [
        f"<h2>{escape(section.heading)}</h2>",
        *(f'<p class="bd-line">{escape(line)}</p>' for line in section.lines),
    ]
    parts += [_bars(section.bars)] if section.bars else []
    parts += [table_html(section.header, section.rows)] if section.rows else []
    parts += [f'<p class="bd-aside">{escape(section.footnote)}</p>'] if section.footnote else []
    return "".join(parts)


def _bars(bars: Sequence[Bar]) -> str:
    most = max(1, *(bar.value for bar in bars))
    drawn = (
        f'<span>{escape(bar.label)}</span><b><i style="width:{85 * bar.value / most:.1f}%"></i>{bar.value}</b>'
        for bar in bars
    )
    return f'<div class="bd-bars">{"".join(drawn)}</div>'
