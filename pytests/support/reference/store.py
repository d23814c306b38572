"""Which events are stored, and when each entered the record."""

import struct
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from decimal import Decimal

from ..events import Delivery, moment, seconds

_END_OF_USABLE_TIME = seconds("2200-01-01")


@dataclass(frozen=True)
class Event:
    fields: dict
    created_at: datetime
    is_erased: bool = False
    file_hour: datetime | None = None

    def get(self, name: str):
        value = self.fields.get(name)
        return None if value in ("", "[REDACTED]") else value

    @property
    def type(self) -> str:
        return self.fields["event_type"]

    @property
    def id(self) -> str:
        return self.get("id")

    @property
    def user_id(self) -> str | None:
        return self.get("user_id")

    @property
    def at(self) -> datetime:
        return moment(self.fields["time"])

    @property
    def known_at(self) -> datetime:
        return max(self.at, self.created_at)


class Store:
    def __init__(self):
        self.as_of: datetime | None = None
        self.first_open_day = date.min
        self._events: dict[tuple, Event] = {}

    def build(self, deliveries: list[Delivery], as_of: datetime, restate_from: date | None) -> None:
        if restate_from:
            self.first_open_day = min(self.first_open_day, restate_from)
        opening = datetime.combine(self.first_open_day, time())
        earliest_hours = {}
        for delivery in sorted(deliveries, key=lambda delivery: delivery.hour):
            event = Event(delivery.event, max(delivery.hour, opening), file_hour=delivery.hour)
            if delivery.landed_at <= as_of and delivery.hour <= as_of and _is_usable(event):
                self._events.setdefault((event.type, event.id), event)
                earliest_hours.setdefault((event.type, event.id), delivery.hour)
        if restate_from:
            for key, event in self._events.items():
                if event.created_at >= opening:
                    self._events[key] = replace(event, created_at=max(earliest_hours[key], opening))
        self.as_of = as_of
        self.first_open_day = as_of.date()

    def events(self) -> list[Event]:
        """Return the stored events, first known first."""
        return sorted(self._events.values(), key=lambda event: (event.known_at, event.at, event.id))


def shortest_decimal(value: float) -> Decimal:
    """Return the shortest decimal that reads back as the same 32-bit float."""
    stored = struct.pack("f", value)
    spellings = (f"{struct.unpack('f', stored)[0]:.{digits}g}" for digits in range(1, 10))
    return next(Decimal(text) for text in spellings if struct.pack("f", float(text)) == stored)


def _is_usable(event: Event) -> bool:
    return event.id is not None and isinstance(event.get("time"), int) and 0 < event.get("time") < _END_OF_USABLE_TIME
