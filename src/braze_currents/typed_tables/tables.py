"""The rules of each table."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache

from .dates import day_is_first, parse_date, parse_timestamp
from .errors import CellError
from .ids import parse_braze_id, parse_id
from .numbers import decimal_marks, parse_count, parse_number
from .sheet import Sheet

Row = dict[str, object]

MAX_RATE = 1_000_000

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)


def _exchange_rates(sheet: Sheet) -> list[Row]:
    marks = decimal_marks(sheet.cells("rate"))
    if not marks and sheet.separator == "," and not any("," in str(cell) for cell in sheet.cells("rate")):
        marks = {"."}  # Spreadsheets separate with commas only where the decimal mark is a point.
    currencies = sheet.read("currency", cache(_currency))
    dates = _dates(sheet, "rate_date")
    rates = sheet.read("rate", cache(lambda cell: _rate(cell, marks)))
    rows: list[Row] = [
        {"currency": currency, "rate_date": day, "rate": rate}
        for currency, day, rate in zip(currencies, dates, rates, strict=True)
    ]
    return _collapse(sheet, rows, list(zip(currencies, dates, strict=True)), "currency and date")


def _historical_merges(sheet: Sheet) -> list[Row]:
    orders = day_is_first(sheet.cells("merged_at"))
    orphans = sheet.read("user_id", _required_id)
    survivors = sheet.read("orphaned_by_id", _required_id)
    times = sheet.read("merged_at", lambda cell: parse_timestamp(cell, orders))
    return [
        {"user_id": orphan, "orphaned_by_id": survivor, "merged_at": time}
        for orphan, survivor, time in zip(orphans, survivors, times, strict=True)
    ]


def _erasure_requests(sheet: Sheet) -> list[Row]:
    users = sheet.read("user_id", parse_braze_id)
    externals = sheet.read("external_user_id", _lone_id if sheet.separator and sheet.width == 1 else parse_id)
    groups = sheet.read("app_group_id", parse_braze_id)
    rows: list[Row] = []
    for line, user, external, group in zip(sheet.lines, users, externals, groups, strict=True):
        if user is None and external is None:
            message = "the row names nobody. Enter one of the two ids, or delete the row."
            raise sheet.error(line, "user_id or external_user_id", message)
        rows.append({"user_id": user, "external_user_id": external, "app_group_id": group, "line": line})
    return rows


def _dashboard_figures(sheet: Sheet) -> list[Row]:
    sheet.drop("date", lambda cell: isinstance(cell, str) and bool(_TOTAL.match(cell)))
    dates = _dates(sheet, "date")
    sessions = sheet.read("sessions", parse_count)
    purchases = sheet.read("purchases", parse_count)
    rows: list[Row] = [
        {"figure_date": day, "sessions": session_count, "purchases": purchase_count}
        for day, session_count, purchase_count in zip(dates, sessions, purchases, strict=True)
    ]
    return _collapse(sheet, rows, list(dates), "date")


def _dates(sheet: Sheet, column: str) -> list[date]:
    orders = day_is_first(set(sheet.cells(column)))
    return sheet.read(column, cache(lambda cell: parse_date(cell, orders)))


def _currency(cell: object) -> str:
    if not (isinstance(cell, str) and re.fullmatch("[A-Za-z]{3}", cell)):
        raise CellError("is not a currency code. Write three letters, such as EUR.")
    return cell.upper()


def _rate(cell: object, marks: set[str]) -> Decimal:
    rate = parse_number(cell, marks)
    if not 0 < rate < MAX_RATE:
        raise CellError(f"is not above 0 and below {MAX_RATE:,}. Give the worth of one unit in the reporting currency.")
    return rate


def _required_id(cell: object) -> str:
    text = parse_braze_id(cell)
    if text is None:
        raise CellError("is missing. Enter the id, or delete the row.")
    return text


def _lone_id(cell: object) -> str | None:
    """Read an id from a file of one column, whose header does not show its separator."""
    if isinstance(cell, str) and ";" in cell:
        raise CellError("holds a semicolon, so it could be two values. Enter one id a row, or add a second heading.")
    return parse_id(cell)


def _collapse(sheet: Sheet, rows: list[Row], keys: list[object], key_name: str) -> list[Row]:
    """Keep one of identical rows, and refuse rows that share a key but disagree."""
    first: dict[object, int] = {}
    for index, key in enumerate(keys):
        earlier = first.setdefault(key, index)
        if earlier != index and rows[earlier] != rows[index]:
            column = next(name for name, value in rows[index].items() if value != rows[earlier][name])
            message = f"{sheet.unit} {sheet.lines[earlier]} has another value for the same {key_name}. Keep one."
            raise sheet.error(sheet.lines[index], column, message)
    return [rows[index] for index in first.values()]


READERS: dict[str, Callable[[Sheet], list[Row]]] = {
    "braze_exchange_rates": _exchange_rates,
    "braze_historical_merges": _historical_merges,
    "braze_erasure_requests": _erasure_requests,
    "braze_dashboard_figures": _dashboard_figures,
}
