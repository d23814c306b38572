"""Compare two sets of marts, and say where they differ."""

import json
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

from .warehouse import MART_KEYS

ROWS_SHOWN = 5

# These say when a build ran, so no two warehouses agree on them.
_BUILD_TIMES = {"loaded_at", "updated_at"}

# Engines round fractions of a second, and amounts times rates, at different steps.
_TOLERANCES = {
    "avg_session_seconds_30d": 1e-3,
    "flush_delay_seconds": 1e-3,
    "duration_seconds": 1e-9,
    "revenue_30d": 1e-4,
    "revenue_lifetime": 1e-4,
    "started_at": timedelta(milliseconds=1),
    "ended_at": timedelta(milliseconds=1),
}


def assert_same_marts(actual: dict, expected: dict, context: str = "") -> None:
    """Require the same rows, compared on the columns that `expected` has."""
    __tracebackhide__ = True
    lines = [line for mart, rows in expected.items() for line in _differences(mart, actual[mart], rows)]
    if lines:
        raise AssertionError("\n".join([f"The marts differ: {context}", *lines]))


def assert_same_rows(one, other, relations) -> None:
    """Require two warehouses to have the same rows in each relation, on every column."""
    __tracebackhide__ = True
    lines = []
    for relation in sorted(relations):
        ours, theirs = (Counter(map(_spelt, warehouse.rows(f"select * from {relation}"))) for warehouse in (one, other))
        for side, rows in (("first", ours - theirs), ("second", theirs - ours)):
            if rows:
                lines += [f"{relation}: {rows.total()} rows only in the {side}", *sorted(rows)[:ROWS_SHOWN]]
    if lines:
        raise AssertionError("\n".join(lines))


def _spelt(row: dict) -> str:
    values = {name: value for name, value in row.items() if name.lower() not in _BUILD_TIMES}
    return ", ".join(f"{name}={f'{v:.9g}' if isinstance(v, float) else v}" for name, v in values.items())


def _differences(mart: str, actual: list[dict], expected: list[dict]) -> list[str]:
    def key(row):
        return " ".join(str(row[column]) for column in MART_KEYS[mart])

    found, wanted = {key(row): row for row in actual}, {key(row): row for row in expected}
    absent = [column for column in expected[0] if column not in actual[0]] if actual and expected else []
    problems = {
        "columns absent": absent,
        "rows repeated": [name for name, copies in Counter(map(key, actual)).items() if copies > 1],
        "rows missing": sorted(wanted.keys() - found.keys()),
        "rows unexpected": sorted(found.keys() - wanted.keys()),
    }
    for name in sorted(wanted.keys() & found.keys()):
        for column, value in wanted[name].items():
            if column not in (*absent, *_BUILD_TIMES) and not _same(column, found[name][column], value):
                detail = f"{name}: got {found[name][column]!r}, expected {value!r}"
                problems.setdefault(f"rows differ in {column}", []).append(detail)
    return [
        "\n    ".join([f"{mart}: {len(items)} {problem}", *items[:ROWS_SHOWN]])
        for problem, items in problems.items()
        if items
    ]


def _same(column: str, actual, expected) -> bool:
    if actual == expected or actual is None or expected is None:
        return actual == expected
    if column == "properties":
        return json.loads(actual) == json.loads(expected)
    if column in _TOLERANCES and isinstance(expected, datetime):
        return abs(actual - expected) <= _TOLERANCES[column]
    if column in _TOLERANCES and isinstance(actual, int | float | Decimal):
        return abs(float(actual) - float(expected)) <= _TOLERANCES[column]
    return False
