"""Rates and counts, with either decimal mark and any thousands separator."""

import re
from collections.abc import Iterable
from decimal import Decimal

from .errors import CellError

_MISSING = frozenset({"-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})
_SYMBOLS = "$€£¥₹ \u00a0\u202f"
_FULL_WIDTH = str.maketrans("\uff0e\uff0c", ".,")
_GROUPING = " '’\u00a0\u2009\u202f"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    group = f"[{other}{_GROUPING}]"
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    # No spreadsheet groups the digits before an exponent, so the point in 9.876E+03 is a decimal mark.
    whole = rf"\d*|(?!.*[eE])(?:{grouped})"
    return re.compile(rf"([-+]?)(?=[{mark}]?\d)({whole})(?:[{mark}](\d*))?([eE][-+]?\d{{1,3}})?")


_BY_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the decimal marks that the column proves: 1,5 proves the comma, and 1,500 nothing."""
    return {mark for found in map(_readings, cells) if len(found) == 1 for mark in found}


def plain_number(cell: str, marks: set[str]) -> str:
    """Write a number in digits, with a decimal point. Other text is left as it is."""
    found = _readings(cell)
    values = sorted(set(found.values()))
    if len(values) < 2:
        return _in_digits(values[0]) if values else cell
    if len(marks) == 1:
        return _in_digits(found[next(iter(marks))])
    small, large = values
    raise CellError(f"could be {small} or {large}. Write {small}0 or {large}.")


def plain_count(cell: str) -> str:
    """The same for a whole number, in which 1,234 and 1.234 can only be thousands."""
    found = _readings(cell)
    return _in_digits(max(found.values())) if found else cell


def _in_digits(value: Decimal) -> str:
    return format(value.normalize(), "f")


def _readings(text: str) -> dict[str, Decimal]:
    """Return the value of `text` under each decimal mark that it fits."""
    found = {}
    for mark, pattern in _BY_MARK.items():
        if match := pattern.fullmatch(text.strip(_SYMBOLS).translate(_FULL_WIDTH)):
            sign, whole, fraction, exponent = match.groups("")
            found[mark] = Decimal(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return found
