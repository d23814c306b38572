"""One history, built on DuckDB from Avro files and on another engine, with every mart compared."""

import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from pyarrow.parquet import read_table

from . import events
from .cookbook import in_host
from .histories import History
from .tables import put_table

# These tell how the rows arrived, and files differ from tables.
_OF_THE_SOURCE = {"rpt_braze_files", "rpt_braze_rejected_events"}
_OF_THE_BUILD = {"loaded_at", "updated_at", "closed_at"}

FEATURES = [
    {"name": "games_7d", "event": "users.behaviors.CustomEvent", "aggregate": "count", "window_days": 7},
    {"name": "spent", "event": "users.behaviors.Purchase", "aggregate": "sum", "column": "price"},
    {"name": "last_name_used", "event": "users.behaviors.CustomEvent", "aggregate": "last", "column": "name"},
    {"name": "last_due_at", "event": "scored", "aggregate": "max", "property": "due", "type": "timestamp"},
]
COLLECTIONS = [
    {"name": "scores", "event": "scored", "aggregate": "list", "property": "score", "type": "number", "limit": 2},
    {
        "name": "score_by_level",
        "event": "scored",
        "aggregate": "map",
        "key": "level",
        "property": "score",
        "type": "number",
    },
    {"name": "tries_by_level", "event": "scored", "aggregate": "map", "key": "level"},
    {"name": "badges", "event": "scored", "aggregate": "set", "property": "badges", "type": "list"},
]
MODELS = {
    "models/dim_braze_daily_play.sql": """{{ braze_currents.blocks(event='scored', by_day=true, aggregates=[
        {'name': 'best', 'aggregate': 'max', 'property': 'score'}]) }}""",
    "models/dim_braze_around_scores.sql": """{{ braze_currents.windows(event='scored', anchor='every', aggregates=[
        {'name': 'earlier', 'aggregate': 'count', 'days_before': 7},
        {'name': 'later', 'aggregate': 'count', 'days_after': 3}]) }}""",
}
SETTINGS = {"braze_features": FEATURES + COLLECTIONS, "reporting_timezone": "America/New_York"}
ERASED_ID = "o'erased\\${x}"


class Twins:
    def __init__(self, duckdb, other):
        self.duckdb, self.other = in_host(duckdb, other.settings, MODELS), other
        self.history = history = History(11, builds=4, late_files=True)
        self.now = datetime.min
        for day, score in enumerate([100, 2.5, 30, 0]):
            properties = {
                "score": score,
                "level": f"l'{day % 2}",
                "badges": ["a", f"b{day}"],
                "due": f"2025-03-0{day + 1}T10:00-01:30",
            }
            at = history.start + timedelta(3 + 4 * day)
            history.add_as_is(events.custom("player", at, "scored", properties), at, at)
        at = self.day(5)
        history.add_as_is(events.custom("leaver", at, external_user_id=ERASED_ID), at, at)
        other.create_schemas()
        self.put(
            "braze_exchange_rates",
            [dict(zip(("currency", "rate_date", "rate"), row, strict=True)) for row in history.rates],
        )

    def day(self, number: float) -> datetime:
        return self.history.start + timedelta(number)

    def put(self, table: str, rows: list[dict]) -> None:
        """The columns come in the order of support.tables.COLUMNS."""
        put_table(self.duckdb, table, [tuple(row.values()) for row in rows])
        texts = [{name: None if value is None else str(value) for name, value in row.items()} for row in rows]
        self.other.put(f"{self.other.name}.{table}", texts)

    def deliver(self, day: float) -> None:
        self.duckdb.export.deliver(self.history.landed(self.now, self.day(day)))
        self.now = self.day(day)
        self.other.deliver_all(self.history.landed(datetime.min, self.now))

    def build(self, **settings) -> None:
        twin = self.duckdb.fork("build", as_of=self.now, vars=settings)
        self.other.build(self.now, vars=settings | {"currents_tables": {"records": "any"}, "braze_small_events": 1})
        twin.wait()

    def first_build(self) -> None:
        self.deliver(12.5)
        self.build()

    def erase(self) -> None:
        requests = [{"user_id": None, "external_user_id": ERASED_ID}, {"user_id": "user-3", "external_user_id": None}]
        self.put("braze_erasure_requests", requests)

    def build_with_late_rows_and_an_erasure(self) -> None:
        self.deliver(21.5)
        self.erase()
        self.build()

    def restate(self) -> None:
        self.deliver(24.5)
        self.put("braze_exclusions", [{"kind": "user_id", "value": "user-5"}])
        self.build(restate_from=self.day(8).date())

    def marts(self) -> list[tuple[str, str]]:
        sql = "select table_schema, table_name from information_schema.tables where table_schema not like '%internal'"
        found = [tuple(row.values()) for row in self.duckdb.rows(sql)]
        return sorted(row for row in found if "_braze_" in row[1] and row[1] not in _OF_THE_SOURCE)

    def assert_same(self, pattern: str = "") -> None:
        """Compare the marts whose names hold the pattern."""
        __tracebackhide__ = True
        lines = []
        assert len(self.marts()) > 40
        for schema, mart in self.marts():
            if re.search(pattern, mart):
                ours = Counter(map(_spelt, self.duckdb.rows(f"select * from {schema}.{mart}")))
                theirs = Counter(
                    map(_spelt, self.other.rows(f"select * from {schema.replace('main', self.other.name)}.{mart}"))
                )
                for side, rows in (("DuckDB", ours - theirs), ("the other", theirs - ours)):
                    lines += [f"{mart}: {rows.total()} rows only in {side}", *sorted(rows)[:2]] if rows else []
        assert not lines, "\n".join(lines)

    def assert_same_commands(self) -> None:
        """One day's export, the subject's profiles, and the health page's first words."""
        busiest = "select create_timestamp::date as day from main_braze.export_braze_conversions group by 1"
        day = self.duckdb.rows(f"{busiest} order by count(*) desc, 1")[0]["day"]
        ours, theirs = (_said(warehouse, day) for warehouse in (self.duckdb, self.other))
        assert len(ours) == 6
        for name, value in ours.items():
            assert theirs[name] == value, f"{name}: {theirs[name]} is not {value}"


def _said(warehouse, day) -> dict:
    out = warehouse.folder / "out"
    warehouse.dbt("currents", "export", "--to", out, "--date", day)
    said = {
        "report": re.findall("Wrote.*", warehouse.dbt("currents", "report").output),
        "subject": re.findall(".*(?:erasure|events).*", warehouse.dbt("currents", "subject", "user-1").output),
    }
    for path in out.rglob("*.parquet"):
        table = read_table(path)
        # Snowflake and BigQuery have one size of integer, and BigQuery one of decimal.
        types = [str(kind).replace("int32", "int64").replace("(18, 6)", "(38, 6)") for kind in table.schema.types]
        said[path.relative_to(out)] = types, list(map(_spelt, table.to_pylist()))
    return said


def _spelt(row: dict) -> str:
    return ", ".join(
        f"{name.lower()}={_value(value)}" for name, value in row.items() if name.lower() not in _OF_THE_BUILD
    )


def _value(value):
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
    if isinstance(value, str) and value.startswith('{"'):
        return json.dumps(
            json.loads(value, parse_float=lambda text: _value(float(text)), parse_int=lambda text: _value(int(text))),
            sort_keys=True,
        )
    return f"{float(value) + 0:.7g}" if type(value) in (int, float, Decimal) else value
