"""Plays the days in order and writes each one's files before starting the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import behaviors, commerce, sessions, strays
from .campaigns import Campaigns
from .messages import Messages
from .profiles import Profiles
from .settings import DAY, Settings, SimulationError
from .world import World


@dataclass(frozen=True)
class Summary:
    """What was written. Rows include duplicate deliveries."""

    files: int
    size_bytes: int
    rows_by_type: Mapping[str, int]

    @property
    def rows(self) -> int:
        return sum(self.rows_by_type.values())


def simulate(folder: Path, settings: Settings) -> Summary:
    """Write a simulated export into `folder`, which must be empty or absent."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SimulationError(f"{folder} is not an empty folder. Name a new one, so that no real events get mixed in.")
    world = World(folder, settings)
    profiles, campaigns = Profiles(world), Campaigns(world)
    messages = Messages(world, campaigns)
    for midnight in range(settings.begins_at, settings.ends_at, DAY):
        messaged = campaigns.dispatch(midnight, profiles.unsubscribed)
        visits = sessions.play(world, midnight, *campaigns.prompt(messaged))
        behaviors.play(world, midnight, visits)
        campaigns.convert(*commerce.play(world, visits))
        messages.play(midnight, messaged, visits)
        profiles.play(midnight, visits.who, visits.at)
        strays.play(world, midnight)
        world.export.deliver(midnight)
    return Summary(world.export.files, world.export.size_bytes, dict(world.export.rows))
