"""Ids, which stay text. An external id is personal, so it leaves here only as a hash and an outline."""

import hashlib
import re

from .dates import looks_like_date
from .numbers import is_missing

_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d\w*)""")
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}T?|\d\d?:\d\d(:\d\d)?Z?|\b[QH][1-4]\b|\b(19|20)\d\d\b")
_ID_IN_PROSE = re.compile(r"@|\d{3}|[^\W\d][-_|]?\d|\d[^\W\d]")
_ZERO_FRACTION = re.compile(r"\d+[.,]0+")
_WORDS = re.compile(r"[^\d.,+\-#/!?\x00-\x1f]{2,}|[^\d.,+\-#/!?\x00-\x1feE]")


def plain_id(cell: str) -> str | None:
    """Take off what made a spreadsheet keep the id as text."""
    if is_missing(cell):
        return None
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2]) if kept else cell


def digest(cell: str) -> str | None:
    text = plain_id(cell)
    return text and hashlib.sha256(text.encode()).hexdigest()


def outline(cell: str) -> str | None:
    """Mask an id, leaving only what shows that a spreadsheet changed it: 1.23E+11 is 9.99E+99, and ann@x.org is x.x."""
    if plain_id(cell) != cell:
        return plain_id(cell) and "x"
    if _ZERO_FRACTION.fullmatch(cell):
        return "9.0"
    return re.sub(r"\d", "9", _WORDS.sub("x", cell))


def could_hold_id(text: str) -> bool:
    """Tell a possible id, alone or in a sentence, from a title, a label or a date."""
    if len(text.split()) == 1:
        is_date = not text.isdigit() and looks_like_date(text)
        return any(map(str.isalnum, text)) and not text.endswith(":") and not is_date
    return bool(_ID_IN_PROSE.search(_DATE_OR_TIME.sub(" ", text)))
