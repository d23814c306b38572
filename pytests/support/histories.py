"""Seeded random histories of deliveries, each with a random schedule of builds."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from random import Random

from . import events, oddities
from .activity import random_activity, random_id
from .events import Delivery
from .oddities import DAY, HOUR

DAYS = 66
PROFILES = 24
ACTIVITIES = 450
MERGES = 12


class History:
    """Without `late_files`, every file lands on the day of its folder, so one backfill must give the same marts."""

    def __init__(self, seed: int, builds: int, late_files: bool = False):
        self._rng = rng = Random(seed)
        self.has_late_files = late_files
        self.start = datetime(2025, 2, 1)
        self.deliveries: list[Delivery] = []
        self.builds = self._schedule(builds)
        self.rates = [
            ("EUR", (self.start + day * DAY).date(), Decimal(rng.randrange(9000, 12000)) / 10000)
            for day in (1, *sorted(rng.sample(range(2, DAYS), 3)))
        ]
        for add_oddity in oddities.ALL:
            add_oddity(self)
        users = [f"user-{number}" for number in range(PROFILES)]
        self.add_activity(users, ACTIVITIES)
        for _ in range(MERGES):
            self.add(events.orphan(rng.choice(users), self.random_time(), rng.choice(users)))

    def landed(self, after: datetime, until: datetime) -> list[Delivery]:
        return [delivery for delivery in self.deliveries if after < delivery.landed_at <= until]

    def random_time(self, first_day: int = 0, last_day: int = DAYS) -> datetime:
        """Favour the edges of a day, and one shared second, where mistakes show."""
        second = self._rng.choice([0, 86399, 43200, *(self._rng.randrange(86400) for _ in range(5))])
        return self.start + timedelta(self._rng.randint(first_day, last_day), second)

    def add_activity(self, users: list[str], amount: int) -> None:
        for _ in range(amount):
            at = self.random_time(0, self._rng.choice([15, DAYS]))
            for event in random_activity(self._rng, self._rng.choice(users), at):
                held_on_device = self._rng.choices([0, 1, 8, 35], [30, 3, 1, 1])[0] * DAY
                self.add(event, queued_at=max(self.start, events.moment(event["time"])) + held_on_device)

    def add(self, event: dict, queued_at: datetime | None = None, punctual: bool = False) -> str:
        """Deliver an event under a random id, which is returned, and sometimes again. A `punctual` one is not late."""
        event = event | {"id": random_id(self._rng)}
        queued_at = queued_at or events.moment(event["time"])
        for _ in range(self._rng.choices([1, 2, 3], [16, 3, 1])[0]):
            landed_at = queued_at if punctual else self._landing(queued_at)
            self.add_as_is(event, queued_at, landed_at)
            # Of copies that land out of order, a backfill keeps another than daily builds do.
            queued_at = (queued_at if self.has_late_files else landed_at) + self._rng.choice([0, 1, 30, 200]) * HOUR
        return event["id"]

    def add_as_is(self, event: dict, queued_at: datetime, landed_at: datetime) -> None:
        self.deliveries.append(Delivery(event, queued_at.replace(minute=0, second=0), landed_at))

    def _landing(self, queued_at: datetime) -> datetime:
        if self.has_late_files and self._rng.random() < 0.3:
            return queued_at + self._rng.randint(1, 25 * 24) * HOUR
        last_second = datetime.combine(queued_at.date(), time(23, 59, 59))
        return min(queued_at + timedelta(minutes=self._rng.choice([0, 5, 90, 600])), last_second)

    def _schedule(self, builds: int) -> list[datetime]:
        """An early build, two in one day, the rest days apart, and a last one after most files have landed."""
        rng = self._rng
        busy_day, *others = sorted(rng.sample(range(6, 45), builds - 3))
        minutes = [
            rng.randint(2, 5) * 1440 + rng.randrange(1440),
            *(busy_day * 1440 + minute for minute in rng.sample(range(1440), 2)),
            *(day * 1440 + rng.choice([0, 30, rng.randrange(1440)]) for day in others),
            DAYS * 1440 + 30,
        ]
        return [self.start + timedelta(minutes=minute) for minute in sorted(minutes)]
