"""Finds the sender's own new words in a mail's text: no quoted history, greeting, signature or disclaimer."""

import re
from typing import Literal

History = Literal["quoted", "unmarked"]  # lines that start with ">", or whole earlier mails below a rule or headers

_LONGEST_MARKER = 300  # a longer line starts no history, and would only slow the search for one
_GREETING = re.compile(
    r"(?:hi|hello|dear|hey|good (?:morning|afternoon|evening))(?: [\w.'-]+){0,2}[,:!.]?|[\w'-]+,", re.IGNORECASE
)
_SIGN_OFF = re.compile(
    r"--|(?:(?:many |with )?thanks?(?: you| again| so much)?(?: and| &)? ?)?"
    r"(?:(?:with )?(?:kind(?:est)?|best|warm(?:est)?) ?)?(?:regards|wishes)?[,.!]?"
    r"|(?:cheers|warmly|all the best|(?:yours )?(?:sincerely|faithfully|truly))[,.!]?",
    re.IGNORECASE,
)
_SMALL_PRINT = re.compile(
    r"sent from my |get outlook for |(?:confidentiality notice|disclaimer)\b"
    r"|(?:this|the information (?:contained )?in this) (?:e-?mail|message|communication)\b.{0,200}"
    r"\b(?:confidential|privileged|intended (?:only|solely))",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"p\.? ?s\.?[\s:]", re.IGNORECASE)
_HTML_LINES = ("p", "div", "br", "li", "tr", "hr", "h1", "h2", "h3", "h4")
_LONGEST_NAME_WORDS = 4


def split_history(text: str) -> tuple[str, History | None]:
    """The new text, with any replies between quoted lines, and the kind of history that was left out."""
    lines = text.split("\n")
    has_quotation = any(map(_is_quoted, lines))
    lines = _without_introductions(lines)
    start = _history_start(lines)
    new_text = "\n".join(line for line in lines[:start] if not _is_quoted(line))
    if start < len(lines):
        return new_text, "unmarked"
    return new_text, "quoted" if has_quotation else None


def _is_quoted(line: str) -> bool:
    """`>80 % picked up` is a figure, not a quotation."""
    return bool(re.match(r"\s*>(?!=?\d)", line))


def _without_introductions(lines: list[str]) -> list[str]:
    """Drops each "On Monday, Dana wrote:" that stands over quoted lines, so that a reply below them is kept."""
    kept: list[str] = []
    for line in lines:
        if _is_quoted(line) and kept and not _is_quoted(kept[-1]):
            while kept and not kept[-1].strip():
                kept.pop()
            introduction = kept[-2:]
            del kept[len(kept) - len(introduction) + _marker_at(introduction) :]
        kept.append(line)
    return kept


def _marker_at(lines: list[str]) -> int:
    """Where a line such as "-----Original Message-----" stands, or past the end."""
    from quotequail import quote

    text = "\n".join(line.strip() if len(line) <= _LONGEST_MARKER else "." for line in lines)
    parts = quote("\n" + text, limit=len(lines) + 2, quote_intro_line=True)
    return parts[0][1].count("\n") if len(parts) > 1 else len(lines)


def _history_start(lines: list[str]) -> int:
    """Outlook often starts an earlier mail with its bare headers, and no marker above them."""
    marked = _marker_at(lines)
    for at, line in enumerate(lines[:marked]):
        if re.match(r"\W*from:\W*[^\W\d]", line, re.IGNORECASE):
            following = "\n".join(lines[at + 1 : at + 6])
            if re.search(r"^\W*(?:sent|date|subject):", following, re.IGNORECASE | re.MULTILINE):
                return at
    return marked


def own_words(text: str, sender: str) -> str:
    """One line a paragraph, without the greeting and all from the sign-off on, but for a postscript."""
    lines = [" ".join(line.split()) for line in text.strip().split("\n")]
    if _GREETING.fullmatch(lines[0]):
        del lines[0]
    end = next((at for at in range(len(lines)) if _starts_signature(lines, at, sender)), len(lines))
    kept = _paragraphs(lines[:end])
    postscript_at = next((at for at in range(end, len(lines)) if _POSTSCRIPT.match(lines[at])), None)
    if postscript_at is not None:
        kept += _paragraphs(lines[postscript_at:])[:1]
    return "\n".join(kept)


def _starts_signature(lines: list[str], at: int, sender: str) -> bool:
    line = lines[at]
    if not line:
        return False
    if line == "--" or _SMALL_PRINT.match(" ".join(lines[at : at + 3])) or _is_signed(line, sender):
        return True
    # "Thanks!" may also open a mail, so it signs off only over a name or at the end.
    below = next((line for line in lines[at + 1 : at + 4] if line), "")
    return bool(_SIGN_OFF.fullmatch(line)) and (not below or _is_signed(below, sender) or _looks_like_a_name(below))


def _is_signed(line: str, sender: str) -> bool:
    """`Tom`, or `Tom Becker | Events`, in a mail from Tom Becker."""
    names = set(re.findall(r"\w+", sender.casefold()))
    words = re.findall(r"\w+", re.split(r"[|,•·]| - ", line.lstrip("-– "))[0].casefold())
    is_sentence = line.endswith((".", "?", "!")) or (len(words) == 1 and "," in line)
    return bool(words) and set(words) <= names and not is_sentence


def _looks_like_a_name(line: str) -> bool:
    words = re.split(r"[|,]", line)[0].split()
    return 0 < len(words) <= _LONGEST_NAME_WORDS and all(word[0].isupper() and not word[-1].isdigit() for word in words)


def _paragraphs(lines: list[str]) -> list[str]:
    """Joins the lines that a mail program wrapped. A short line was ended by its writer, so it stays apart."""
    paragraphs: list[str] = []
    previous = ""
    for line in lines:
        wrapped = len(previous) >= 55 or (previous and line[:1].islower())
        if line and wrapped and not line.startswith(("- ", "* ", "•")):
            paragraphs[-1] += " " + line
        elif line:
            paragraphs.append(line)
        previous = line
    return paragraphs


def html_text(html: str) -> str:
    """An HTML mail as plain lines, with its quotations marked as a plain mail marks them."""
    import lxml.etree
    import lxml.html

    try:
        root = lxml.html.document_fromstring(html.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:
        return ""
    for hidden in list(root.iter("head", "style", "script", "del", "s", "strike")):
        hidden.drop_tree()
    for element in root.iter():
        element.text, element.tail = (re.sub(r"\s+", " ", text or "") for text in (element.text, element.tail))
    for quotation in list(root.iter("blockquote")):
        quotation.clear(keep_tail=True)
        quotation.text = "\n> \n"
    for element in root.iter(*_HTML_LINES):
        element.text = ("" if element.tag == "br" else "\n") + (element.text or "")
        element.tail = "\n" + (element.tail or "")
    for cell in root.iter("td", "th"):
        cell.tail = " " + (cell.tail or "")
    return root.text_content()
