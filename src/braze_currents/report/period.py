"""The closed days that the page covers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from ..engines import Rows
from ..sql import text
from ..warehouse import Warehouse

_COSTLY_VIEWS = ("rpt_braze_attribution", "rpt_braze_health_checks", "rpt_braze_message_performance")


@dataclass(frozen=True)
class Period:
    warehouse: Warehouse
    first: date
    end: date  # The first open day.

    @classmethod
    def last(cls, days: int, warehouse: Warehouse) -> Period:
        """The last closed days of the record, which is in UTC."""
        first, end = latest_build(warehouse, "first_date, open_from")
        return cls(warehouse, min(max(first, end - timedelta(days)), end), end)

    def local(self) -> Period:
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
        view = self.warehouse.mart(name)
        return self.warehouse.engine.computed(name, view) if name in _COSTLY_VIEWS else view

    def query(self, select: str, mart: str, day: str, rest: str = "") -> str:
        """A query of a mart's rows whose `day` is in the period. `rest` follows that condition."""
        within = f"{day} >= {text(self.first)} and {day} < {text(self.end)}"
        return f"select {select} from {self.mart(mart)} where {within} {rest}"

    def rows(self, select: str, mart: str, day: str, rest: str = "") -> Rows:
        return self.warehouse.rows(self.query(select, mart, day, rest))

    def grouped(self, keys: Sequence[str], figures: str, mart: str, day: str, rest: str = "") -> Rows:
        """A row of the keys and figures for each value of the keys. Sorted here, since engines differ on text."""
        places = ", ".join(str(place + 1) for place in range(len(keys)))
        rows = self.rows(", ".join([*keys, figures]), mart, day, f"{rest} group by {places}")
        return sorted(rows, key=lambda row: [(key is None, key) for key in row[: len(keys)]])


def latest_build(warehouse: Warehouse, columns: str) -> tuple[Any, ...]:
    builds = warehouse.internal("braze_builds")
    return warehouse.rows(f"select {columns} from {builds} order by build_id desc limit 1")[0]
