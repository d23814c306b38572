"""Custom events that are not about money: views, games and sign-ins."""

import json
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa

from .columns import Ints, pick
from .sessions import Visits
from .settings import DAY
from .world import World

_GAMES, _SCREENS = ("puzzle", "racer", "trivia"), ("home", "search", "offers", "account")
_PROPERTIES: dict[str, list[dict[str, Any]]] = {
    "screen_view": [{"screen": screen} for screen in _SCREENS] + [{}],
    "product_view": [
        {"product_id": f"sku-{number:03d}", "source": source, "position": number % 7 + 1}
        for number, source in product(range(12), _SCREENS[:3])
    ],
    "signin": [{"signin_method": method} for method in ("email", "email", "google", "apple")],
    "game_start": [{"game": game, "level": level} for level, game in product(range(1, 21), _GAMES)],
    "game_end": [
        {"game": game, "level": level, "score": level * 370 % 1900, "won": level % 3 > 0}
        for level, game in product(range(1, 21), _GAMES)
    ],
}
# Every (name, properties) pair in one list, so that an event is just an index into it.
_NAMES = pa.array([name for name, variants in _PROPERTIES.items() for _ in variants])
_JSON = pa.array([json.dumps(variant) for variants in _PROPERTIES.values() for variant in variants])
_FIRST = {name: _NAMES.index(name).as_py() for name in _PROPERTIES}
_PER_SESSION = {"screen_view": 0.6, "product_view": 0.55, "signin": 0.15, "game_start": 0.3}
_WHALE = 0


def play(world: World, midnight: int, visits: Visits) -> None:
    rng = world.rng
    parts = []
    for name, rate in _PER_SESSION.items():
        visit = np.repeat(np.arange(len(visits.who)), rng.poisson(rate, len(visits.who)))
        at = visits.at[visit] + rng.integers(0, visits.seconds[visit] + 1)
        variant = rng.integers(0, len(_PROPERTIES[name]), len(visit))
        parts.append((visits.who[visit], at, _FIRST[name] + variant))
        if name == "game_start":
            ended_at = rng.integers(at, visits.at[visit] + visits.seconds[visit] + 1)
            done = world.chance(len(visit), 0.8)
            parts.append((visits.who[visit][done], ended_at[done], _FIRST["game_end"] + variant[done]))
    who, at, event = (np.concatenate(column) for column in zip(*parts, strict=True))
    _emit(world, who, at, at + world.delays(len(at), 10), event, _clock_errors(world, len(at)))

    settings = world.settings
    day = (midnight - settings.begins_at) // DAY
    count = settings.whale_events * (day + 1) // settings.days - settings.whale_events * day // settings.days
    at = midnight + rng.integers(0, DAY, count)
    _emit(world, np.full(count, _WHALE), at, at, rng.integers(0, len(_NAMES), count), np.zeros(count, np.int64))


def _clock_errors(world: World, count: int) -> Ints:
    """A few devices have a clock that is months or years out, either way."""
    wrong = np.flatnonzero(world.chance(count, 0.0004))
    errors = np.zeros(count, np.int64)
    errors[wrong] = world.rng.integers(60 * DAY, 1500 * DAY, len(wrong)) * world.rng.choice([-1, 1], len(wrong))
    return errors


def _emit(world: World, who: Ints, at: Ints, queued_at: Ints, event: Ints, clock_error: Ints) -> None:
    world.emit(
        "users.behaviors.CustomEvent",
        who,
        at,
        queued_at,
        time=np.minimum(at + clock_error, 2**31 - 1),
        name=pick(_NAMES, event),
        properties=pick(_JSON, event),
    )
