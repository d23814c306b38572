"""Ids, which stay text. One that a spreadsheet has changed would match nobody, so it is refused."""

import re
from decimal import Decimal

from .dates import looks_like_date
from .errors import CellError
from .numbers import is_missing

_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d\w*)""")
_MADE_A_NUMBER = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d[.,]\d+[eE]-?\d+|\d+[.,]0+|\d{1,3}(,\d{3})+")
_FORMULA_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|NUM!|DIV/0!|NULL!|SPILL!|ERROR!|#+)")
_CONTROL = re.compile(r"[\x00-\x1f]")
_NEVER_IN_BRAZE_ID = re.compile(r"""[\s,;|@"'“”‘’]""")
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}T?|\d\d?:\d\d(:\d\d)?Z?|\b[QH][1-4]\b|\b(19|20)\d\d\b")
_ID_IN_PROSE = re.compile(r"@|\d{3}|[^\W\d][-_|]?\d|\d[^\W\d]")
_EXACT_IN_A_FLOAT = 10**15
_AS_TEXT = "Format the column as text, and enter the ids again from their source."


def parse_id(cell: object) -> str | None:
    """Read an id that the customer chose, which may hold almost anything."""
    if isinstance(cell, str):
        if cell.isalnum() and len(cell) > 4:
            return cell
        return _parse_text(cell)
    if is_missing(cell):
        return None
    if isinstance(cell, int) and not isinstance(cell, bool):
        return str(cell)
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _EXACT_IN_A_FLOAT:
        return str(int(cell))
    if isinstance(cell, Decimal) and cell.is_finite() and cell == int(cell):
        return str(int(cell))
    raise CellError(f"is stored as {type(cell).__name__}, which does not keep an id exactly. {_AS_TEXT}")


def parse_braze_id(cell: object) -> str | None:
    """Read an id that Braze made."""
    text = parse_id(cell)
    if text and not text.isalnum() and _NEVER_IN_BRAZE_ID.search(text):
        raise CellError("holds a space, a quote, a separator or an @, as no id made by Braze does. Enter one id a row.")
    return text


def could_hold_id(text: str) -> bool:
    """Tell a possible id, alone or in a sentence, from a title, a label or a date."""
    if len(text.split()) == 1:
        is_date = not text.isdigit() and looks_like_date(text)
        return any(map(str.isalnum, text)) and not text.endswith(":") and not is_date
    return bool(_ID_IN_PROSE.search(_DATE_OR_TIME.sub(" ", text)))


def _parse_text(text: str) -> str | None:
    if is_missing(text):
        return None
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1] or kept[2]
    if _MADE_A_NUMBER.fullmatch(text):
        raise CellError(f"has been turned into a number by a spreadsheet, as in 1.23E+11. {_AS_TEXT}")
    if _FORMULA_ERROR.fullmatch(text):
        raise CellError("is a spreadsheet's error, not an id. Repair the formula, or paste the id.")
    if _CONTROL.search(text):
        raise CellError("holds a line break, a tab or another control character. Enter one id a row.")
    return text
