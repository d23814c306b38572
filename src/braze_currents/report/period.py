"""The closed days that the page covers."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from ..warehouse import Warehouse, text

Rows = list[tuple[Any, ...]]
_COSTLY_VIEWS = ("rpt_braze_attribution", "rpt_braze_health_checks", "rpt_braze_message_performance")


@dataclass(frozen=True)
class Period:
    warehouse: Warehouse
    first: date
    end: date  # The first open day.

    @classmethod
    def last(cls, days: int, warehouse: Warehouse) -> "Period":
        """The last closed days of the record, which is in UTC."""
        first, end = latest_build(warehouse, "first_date, open_from")
        return cls(warehouse, min(max(first, end - timedelta(days)), end), end)

    def local(self) -> "Period":
        """As many of the last whole days in `reporting_timezone`, by which the reports are dated."""
        [(first, last)] = self.warehouse.rows(
            f"select min(closed_date), max(closed_date) from {self.warehouse.internal('int_braze_report_days')}"
        )
        if last is None:
            return replace(self, first=self.end)
        end = last + timedelta(1)
        return replace(self, first=max(first, end - (self.end - self.first)), end=end)

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(offset) for offset in range((self.end - self.first).days)]

    def mart(self, name: str) -> str:
        """A view that several charts read is computed once."""
        if name not in _COSTLY_VIEWS:
            return self.warehouse.mart(name)
        self.warehouse.rows(f"create temp table if not exists computed_{name} as from {self.warehouse.mart(name)}")
        return f"computed_{name}"

    def query(self, select: str, mart: str, day: str, rest: str = "") -> str:
        """A query of a mart's rows whose `day` is in the period. `rest` follows that condition."""
        within = f"{day} >= date {text(self.first)} and {day} < date {text(self.end)}"
        return f"select {select} from {self.mart(mart)} where {within} {rest}"

    def rows(self, select: str, mart: str, day: str, rest: str = "") -> Rows:
        return self.warehouse.rows(self.query(select, mart, day, rest))

    def grouped(self, select: str, mart: str, day: str, rest: str = "") -> Rows:
        """Like `rows`, grouped and ordered by the columns that are not aggregates."""
        return self.rows(select, mart, day, f"{rest} group by all order by all")


def latest_build(warehouse: Warehouse, columns: str) -> tuple[Any, ...]:
    builds = warehouse.internal("braze_builds")
    return warehouse.rows(f"select {columns} from {builds} order by build_id desc limit 1")[0]
