"""Dates and times in their common spellings."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone

from .errors import CellError

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS, 1) for size in (3, 4, len(name))}
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_CLOCK = re.compile(
    r"(?:t|,?\s+(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:z|utc|gmt)?\s*(?:([-+])(\d\d?):?([0-5]\d)?)?$"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)\b")
_DAY_THEN_NAME = re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th)?[-/. ]*(?P<month>[a-z]+)[-/., ]*(?P<year>\d{4}|\d\d)")
_NAME_THEN_DAY = re.compile(r"(?P<month>[a-z]+)[-/. ]*(?P<day>\d\d?)(?:st|nd|rd|th)?[-/., ]+(?P<year>\d{4}|\d\d)")
_SPREADSHEET_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{10})(?:\.0+|(\d{3}))?")
_FIX = "Write it as 2025-03-05 or 2025-03-05 14:30:00."


def day_is_first(cells: Iterable[str]) -> set[bool]:
    """Return the orders that the column proves: 13/02/2024 proves day first, and 01/02/2024 nothing."""
    orders = set()
    for cell in cells:
        if match := _YEAR_LAST.match(_WEEKDAY.sub("", cell.lower())):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                orders.add(first > 12)
    return orders


def plain_date(cell: str, orders: set[bool]) -> str:
    """Write a date as 2025-03-05, which a time of day does not move. Other text is left as it is."""
    moment = _parse(cell, orders)
    return moment.date().isoformat() if moment else cell


def plain_timestamp(cell: str, orders: set[bool]) -> str:
    """Write a moment as 2025-03-05 14:30:00, with its offset if it has one. Other text is left as it is."""
    moment = _parse(cell, orders)
    return moment.isoformat(" ") if moment else cell


def looks_like_date(text: str) -> bool:
    return _parse(text, {True}) is not None


def _parse(text: str, orders: set[bool]) -> datetime | None:
    try:
        return _parse_text(text, orders)
    except CellError:
        raise
    except ValueError, KeyError:
        return None


def _parse_text(text: str, orders: set[bool]) -> datetime:
    if _ISO.match(text) and (len(text) == 10 or (len(text) == 19 and text[13] == text[16] == ":")):
        return datetime.fromisoformat(text)
    if _SPREADSHEET_SERIAL.fullmatch(text):
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime(1970, 1, 1) + timedelta(seconds=int(unix[1]), milliseconds=int(unix[2] or 0))
    text = _WEEKDAY.sub("", " ".join(text.lower().split()))
    clock = _CLOCK.search(text)
    if clock is None:
        return _parse_day(text, orders)
    return _at_time(_parse_day(text[: clock.start()], orders), clock)


def _parse_day(text: str, orders: set[bool]) -> datetime:
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in match.groups() if part)
        return datetime(year, month, day)
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        day, month = (first, second) if _is_day_first(first, second, match[2], orders) else (second, first)
        return datetime(_full_year(match[4]), month, day)
    if match := _DAY_THEN_NAME.fullmatch(text) or _NAME_THEN_DAY.fullmatch(text):
        return datetime(_full_year(match["year"]), _MONTH_NUMBERS[match["month"]], int(match["day"]))
    raise ValueError("no known spelling")


def _is_day_first(first: int, second: int, separator: str, orders: set[bool]) -> bool:
    if first > 12 or second > 12 or first == second:
        return first > 12
    if len(orders) == 1:
        return True in orders
    if separator == "." and not orders:  # No locale puts the month first with dots.
        return True
    raise CellError(f"could be day first or month first, and the rest of the column does not settle it. {_FIX}")


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 70 else 1900)


def _at_time(day: datetime, clock: re.Match[str]) -> datetime:
    hours, minutes, seconds, fraction, half, sign, offset_hours, offset_minutes = clock.groups("")
    hour = int(hours)
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    offset = timedelta(hours=int(offset_hours or 0), minutes=int(offset_minutes or 0))
    return day.replace(
        hour=hour,
        minute=int(minutes),
        second=int(seconds or 0),
        microsecond=int(fraction[:6].ljust(6, "0")),
        tzinfo=timezone(-offset if sign == "-" else offset),
    )
