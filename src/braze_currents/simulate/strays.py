"""Rows that no customer caused: the dashboard's test events, and a type that nobody announced."""

import numpy as np

from .columns import Column, hex_ids, uuids
from .schemas import UNKNOWN_TYPE, schema
from .settings import DAY, HOUR
from .world import World

_TESTED_TYPES = ("users.behaviors.CustomEvent", "users.campaigns.Conversion", "users.messages.email.Send")


def play(world: World, midnight: int) -> None:
    settings = world.settings
    day = (midnight - settings.begins_at) // DAY
    if day == min(2, settings.days - 1):
        _test_events(world, midnight + 11 * HOUR)
    if day >= settings.days // 2:
        who, at = world.sample(midnight, 0.002)
        world.emit(UNKNOWN_TYPE, who, at, surface="widget", score=world.rng.integers(0, 100, len(who)))


def _test_events(world: World, at: int) -> None:
    """A test event has a UUID in every text field, even `timezone` and `conversion_behavior`."""
    user_id = hex_ids(world.rng, 1)
    for event_type in _TESTED_TYPES:
        text = [
            field["name"] for field in schema(event_type)["fields"] if field["type"] in ("string", ["null", "string"])
        ]
        columns: dict[str, Column] = {name: uuids(world.rng, 1) for name in text}
        columns |= {"user_id": user_id, "time": [at], "properties": "{}"}
        world.export.queue(event_type, np.array([at]), columns)
