"""The closed days that the page covers."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from ..warehouse import Warehouse, text

Rows = list[tuple[Any, ...]]


@dataclass(frozen=True)
class Period:
    warehouse: Warehouse
    first: date
    end: date  # The first open day.
    as_of: datetime

    @classmethod
    def last(cls, days: int, warehouse: Warehouse) -> "Period":
        builds = warehouse.internal("braze_builds")
        [(first, end, as_of)] = warehouse.rows(
            f"select first_date, open_from, as_of from {builds} order by build_id desc limit 1"
        )
        return cls(warehouse, min(max(first, end - timedelta(days)), end), end, as_of)

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(offset) for offset in range((self.end - self.first).days)]

    def rows(self, select: str, mart: str, day: str, rest: str = "") -> Rows:
        """Query a mart's rows whose `day` is in the period. `rest` follows that condition."""
        within = f"{day} >= date {text(self.first)} and {day} < date {text(self.end)}"
        return self.warehouse.rows(f"select {select} from {self.warehouse.mart(mart)} where {within} {rest}")
