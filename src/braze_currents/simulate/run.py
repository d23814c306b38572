"""Plays the days in order and writes each one's files before starting the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import behaviors, commerce, in_app, sessions, strays
from .campaigns import Campaigns
from .canvases import Canvases
from .messages import Messages
from .profiles import Profiles
from .settings import DAY, Settings, SimulationError
from .subscriptions import Subscriptions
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
    profiles, subscriptions, campaigns = Profiles(world), Subscriptions(world), Campaigns(world)
    canvases, messages = Canvases(world, campaigns), Messages(world, campaigns, subscriptions)
    for midnight in range(settings.begins_at, settings.ends_at, DAY):
        entered = campaigns.enter(midnight, subscriptions)
        messaged = campaigns.treated(entered)
        visits = sessions.play(world, midnight, *campaigns.prompt(messaged))
        behaviors.play(world, midnight, visits)
        buyers, bought_at = commerce.play(world, visits)
        campaigns.convert(buyers, bought_at)
        campaigns.plant_lift(entered)
        messages.play(messaged, reminded=canvases.play(entered, buyers, bought_at))
        in_app.play(world, campaigns, visits, buyers, bought_at)
        subscriptions.play(midnight)
        profiles.play(midnight, visits.who, visits.at)
        strays.play(world, midnight)
        world.export.deliver(midnight)
    return Summary(world.export.files, world.export.size_bytes, dict(world.export.rows))
