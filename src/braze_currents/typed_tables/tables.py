"""Which spellings each column of each table may have."""

import re
from collections.abc import Callable
from functools import cache

from .dates import day_is_first, plain_date, plain_timestamp
from .errors import CellError
from .ids import digest, outline, plain_id
from .numbers import decimal_marks, plain_count, plain_number
from .sheet import Sheet

Columns = dict[str, list[str | None]]

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)


def _exchange_rates(sheet: Sheet) -> Columns:
    cells = sheet.texts("rate")
    marks = decimal_marks(cells)
    if not marks and sheet.separator == "," and not any("," in cell for cell in cells):
        marks = {"."}  # Spreadsheets separate with commas only where the decimal mark is a point.
    return {
        "currency": sheet.cells("currency"),
        "rate_date": _dates(sheet, "rate_date"),
        "rate": sheet.read("rate", cache(lambda cell: plain_number(cell, marks))),
    }


def _historical_merges(sheet: Sheet) -> Columns:
    orders = day_is_first(sheet.texts("merged_at"))
    return {
        "user_id": sheet.read("user_id", plain_id),
        "orphaned_by_id": sheet.read("orphaned_by_id", plain_id),
        "merged_at": sheet.read("merged_at", lambda cell: plain_timestamp(cell, orders)),
    }


def _erasure_requests(sheet: Sheet) -> Columns:
    return {
        "user_id": sheet.read("user_id", plain_id),
        "external_user_id": sheet.read("external_user_id", _lone_outline if sheet.width == 1 else outline),
        "external_id_hash": sheet.read("external_user_id", digest),
        "app_group_id": sheet.read("app_group_id", plain_id),
    }


def _dashboard_figures(sheet: Sheet) -> Columns:
    sheet.drop("date", lambda cell: bool(_TOTAL.match(cell)))
    return {
        "date": _dates(sheet, "date"),
        "sessions": sheet.read("sessions", plain_count),
        "purchases": sheet.read("purchases", plain_count),
    }


def _exclusions(sheet: Sheet) -> Columns:
    values: list[str | None] = []
    hashes: list[str | None] = []
    for kind, value in zip(sheet.cells("kind"), sheet.cells("value"), strict=True):
        is_external = "ext" in (kind or "").lower()  # A misspelt kind must not leave the id in the clear.
        values.append(value and (outline if is_external else plain_id)(value))
        hashes.append(digest(value) if value and is_external else None)
    return {
        "kind": sheet.cells("kind"),
        "value": values,
        "external_id_hash": hashes,
        "app_group_id": sheet.read("app_group_id", plain_id),
        "note": sheet.cells("note"),
    }


def _dates(sheet: Sheet, column: str) -> list[str | None]:
    orders = day_is_first(sheet.texts(column))
    return sheet.read(column, cache(lambda cell: plain_date(cell, orders)))


def _lone_outline(cell: str) -> str | None:
    """Read an id from a file of one column, whose header does not show its separator."""
    if ";" in cell:
        raise CellError("holds a semicolon, so it could be two values. Enter one id a row, or add a second heading.")
    return outline(cell)


READERS: dict[str, Callable[[Sheet], Columns]] = {
    "braze_exchange_rates": _exchange_rates,
    "braze_historical_merges": _historical_merges,
    "braze_erasure_requests": _erasure_requests,
    "braze_dashboard_figures": _dashboard_figures,
    "braze_exclusions": _exclusions,
}
