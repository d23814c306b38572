"""Rates and counts, with either decimal mark and any thousands separator."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation

from .errors import CellError

_MISSING = frozenset({"-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})
_SYMBOLS = "$€£¥₹ \u00a0\u202f"
_GROUPING = " '’\u00a0\u2009\u202f"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    group = f"[{other}{_GROUPING}]"
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(rf"([-+]?)(?=[{mark}]?\d)({whole})(?:[{mark}](\d*))?([eE][-+]?\d{{1,3}})?")


_BY_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_missing(cell: object) -> bool:
    return cell is None or str(cell).lower() in _MISSING


def decimal_marks(cells: Iterable[object]) -> set[str]:
    """Return the decimal marks that the column proves: 1,5 proves the comma, and 1,500 nothing."""
    readings = (_readings(cell) for cell in set(cells) if isinstance(cell, str))
    return {mark for found in readings if len(found) == 1 for mark in found}


def parse_number(cell: object, marks: set[str]) -> Decimal:
    found = _candidates(cell)
    values = set(found.values())
    if len(values) == 1:
        return values.pop()
    if len(marks) == 1:
        return found[next(iter(marks))]
    small, large = sorted(values)
    raise CellError(f"could be {small} or {large}. Write {small}0 or {large}.")


def parse_count(cell: object) -> int | None:
    """Read a whole number, in which 1,234 and 1.234 can only be thousands."""
    if is_missing(cell):
        return None
    value = max(_candidates(cell).values())
    if not 0 <= value < 2**63 or value != int(value):
        raise CellError("is not a count. Write a whole number, zero or more.")
    return int(value)


def _candidates(cell: object) -> dict[str, Decimal]:
    if is_missing(cell):
        raise CellError("is missing. Enter a number, or delete the row.")
    if isinstance(cell, str):
        if found := _readings(cell):
            return found
    else:
        try:
            if (value := Decimal(str(cell))).is_finite():
                return {".": value}
        except InvalidOperation:
            pass
    raise CellError("is not a number. Write it in full, in digits.")


def _readings(text: str) -> dict[str, Decimal]:
    """Return the value of `text` under each decimal mark that it fits."""
    found = {}
    for mark, pattern in _BY_MARK.items():
        if match := pattern.fullmatch(text.strip(_SYMBOLS)):
            sign, whole, fraction, exponent = match.groups("")
            found[mark] = Decimal(f"{sign}{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return found
