"""What every generator of events shares: the random source, the profiles and the export."""

from pathlib import Path

import numpy as np

from .columns import Column, Ints, Mask
from .export import Export
from .population import Population
from .schemas import schema
from .settings import DAY, Settings
from .traits import Traits


class World:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.settings = settings
        self.rng = np.random.default_rng(settings.seed)
        self.people = Population(settings, self.rng)
        self.traits = Traits(self.people, self.rng)
        self.export = Export(folder, settings, self.rng)

    def chance(self, count: int, share: Column) -> Mask:
        """`count` coin flips, with one probability for all or one for each."""
        return np.asarray(self.rng.random(count) < share)

    def delays(self, count: int, mean_seconds: float) -> Ints:
        return 1 + self.rng.exponential(mean_seconds, count).astype(np.int64)

    def present(self, who: Ints, at: Ints) -> Mask:
        """Whether each profile has joined and is not yet merged or erased."""
        return np.asarray((self.people.joined_at[who] <= at) & (at < self.people.gone_at[who]))

    def sample(self, midnight: int, daily_rate: float) -> tuple[Ints, Ints]:
        """Profiles and times for something that identified profiles do at random."""
        count = self.rng.poisson(self.people.size * daily_rate * self.settings.activity)
        who, at = self.rng.integers(0, self.people.size, count), midnight + self.rng.integers(0, DAY, count)
        keep = self.present(who, at) & (self.people.identified_at[who] <= at)
        return who[keep], at[keep]

    def emit(self, event_type: str, who: Ints, at: Ints, queued_at: Ints | None = None, **columns: Column) -> None:
        """Record one event for each profile. Fields that are not given come from its traits, or are null."""
        if len(who):
            fields = (field["name"] for field in schema(event_type)["fields"] if field["name"] not in columns)
            traits = {field: self.traits.column(field, who, at) for field in fields}
            if queued_at is None:
                queued_at = at + self.delays(len(who), 10)
            self.export.queue(event_type, queued_at, {**traits, "time": at, **columns})
