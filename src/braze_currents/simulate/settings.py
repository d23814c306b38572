"""What to simulate, and the checks on it."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

HOUR = 3600
DAY = 24 * HOUR

# Avro's 32-bit `time` ends in January 2038.
_EARLIEST, _LATEST = date(2000, 1, 1), date(2037, 12, 31)


class SimulationError(ValueError):
    """The settings or the folder cannot be used. Nothing has been written."""


@dataclass(frozen=True)
class Settings:
    """The options of `currents simulate`, under the same names. Without `start`, the export ends yesterday."""

    profiles: int = 2000
    days: int = 30
    start: date | None = None
    seed: int = 0
    currencies: tuple[str, ...] = ("USD",)
    events_per_file: int = 15_000
    activity: float = 1.0
    whale_events: int = 0
    merge_wave: float = 0.0
    late_end_days: int = 0
    erasures_per_day: int | None = None
    planted_lift: float | None = None
    # Read once, so that a run that crosses midnight keeps its dates.
    _today: date = field(default_factory=lambda: datetime.now(UTC).date(), init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        least = {"profiles": 10, "days": 1, "seed": 0, "events_per_file": 1, "whale_events": 0, "erasures_per_day": 0}
        for name, limit in least.items():
            value = getattr(self, name)
            if value is not None and value < limit:
                raise SimulationError(f"--{name.replace('_', '-')} must be at least {limit}, not {value}.")
        if not 0 < self.activity <= 1000:
            raise SimulationError(f"--activity must be above 0 and at most 1000, not {self.activity}.")
        if not 0 <= self.merge_wave <= 0.5:
            raise SimulationError(f"--merge-wave must be a share from 0 to 0.5, not {self.merge_wave}.")
        if not -1 <= (self.planted_lift or 0) <= 4:
            raise SimulationError(f"--planted-lift must be from -1 to 4 (0.5 means 50%), not {self.planted_lift}.")
        if not 0 <= self.late_end_days < self.days:
            raise SimulationError(f"--late-end-days must be from 0 to {self.days - 1}, or the ends would never arrive.")
        if not self.currencies or not all(re.fullmatch("[A-Z]{3}", code) for code in self.currencies):
            raise SimulationError(f"--currencies takes codes such as USD,EUR, not '{','.join(self.currencies)}'.")
        if (self.erasures_per_day or 0) * self.days > self.profiles // 4:
            raise SimulationError("--erasures-per-day times --days must not exceed a quarter of --profiles.")
        if self._first_ordinal < _EARLIEST.toordinal() or self._first_ordinal + self.days - 1 > _LATEST.toordinal():
            raise SimulationError(f"--start and --days must keep the export between {_EARLIEST} and {_LATEST}.")

    @property
    def _first_ordinal(self) -> int:
        return self.start.toordinal() if self.start else self._today.toordinal() - self.days

    @property
    def first_day(self) -> date:
        return date.fromordinal(self._first_ordinal)

    @property
    def last_day(self) -> date:
        return date.fromordinal(self._first_ordinal + self.days - 1)

    @property
    def begins_at(self) -> int:
        """The export's first second, in Unix time."""
        return (self.first_day - date(1970, 1, 1)).days * DAY

    @property
    def ends_at(self) -> int:
        """The first second after the export."""
        return self.begins_at + self.days * DAY

    @property
    def upgrades_at(self) -> int:
        """When the schemas and the folder layout change: on the hour, a quarter of the way in."""
        return self.begins_at + self.days * 6 * HOUR
