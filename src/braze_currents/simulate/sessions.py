"""Visits to the apps, and the unreliable way in which their ends arrive."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from .columns import Ints, Mask, uuids
from .settings import DAY, HOUR
from .traits import IOS
from .world import World

_SESSIONS_PER_DAY = 0.275
# From Thursday, the weekday of Unix day 0, and from local midnight.
_BY_WEEKDAY = (0.97, 1.05, 1.18, 1.12, 0.88, 0.88, 0.92)
_BY_HOUR = np.array([4, 2, 1, 1, 1, 2, 4, 7, 9, 8, 8, 9, 12, 11, 9, 9, 10, 12, 14, 17, 19, 17, 12, 7])
# For iOS, Android and the web.
_END_LOST = np.array([0.003, 0.004, 0.05])
_END_LATE = np.array([0.06, 0.03, 0.22])


class Visits(NamedTuple):
    """A day's sessions in order of time. `prompted` marks those that a message brought about."""

    who: Ints
    at: Ints
    seconds: Ints
    prompted: Mask


def play(world: World, midnight: int, prompted: Ints, prompted_at: Ints) -> Visits:
    """The day's sessions: each newcomer's first, the habitual ones, and those prompted by a message."""
    rng, people = world.rng, world.people
    newcomers = np.flatnonzero((midnight <= people.joined_at) & (people.joined_at < midnight + DAY))
    regulars, regular_at = _habitual(world, midnight)
    who = np.concatenate([newcomers, regulars, prompted])
    at = np.concatenate([people.joined_at[newcomers], regular_at, prompted_at])
    order = np.argsort(at, kind="stable")
    order = order[world.present(who[order], at[order])]
    is_first, is_prompted = order < len(newcomers), order >= len(newcomers) + len(regulars)
    who, at = who[order], at[order]

    duration = np.round(np.minimum(rng.lognormal(5, 1, len(who)), 3 * HOUR), 3)
    ids = uuids(rng, len(who))
    upper = pc.ascii_upper(ids)
    is_ios = world.traits.platform[who] == IOS
    start_ids = pc.if_else(is_ios, upper, ids)
    world.emit("users.behaviors.app.SessionStart", who, at, session_id=start_ids)
    world.emit(
        "users.behaviors.app.FirstSession",
        who[is_first],
        at[is_first],
        session_id=start_ids.filter(is_first),
        sdk_version="11.3.0",
        gender=None,
        country=None,
        language=None,
    )

    seconds = duration.astype(np.int64)
    ended_at, queued_at, is_sent = _ends(world, who, at + seconds)
    world.emit(
        "users.behaviors.app.SessionEnd",
        who[is_sent],
        ended_at[is_sent],
        queued_at[is_sent],
        session_id=pc.if_else(is_ios & world.chance(len(who), 0.8), upper, ids).filter(is_sent),
        duration=np.ma.masked_array(duration, world.chance(len(who), 0.002))[is_sent],
    )
    return Visits(who, at, seconds, is_prompted)


def _habitual(world: World, midnight: int) -> tuple[Ints, Ints]:
    rng, people = world.rng, world.people
    rate = _SESSIONS_PER_DAY * world.settings.activity * _BY_WEEKDAY[midnight // DAY % 7] * rng.normal(1, 0.025)
    who = np.repeat(np.arange(people.size), rng.poisson(rate * people.appetite * (midnight < people.dormant_at)))
    hour = (rng.choice(24, len(who), p=_BY_HOUR / _BY_HOUR.sum()) - world.traits.utc_offset[who]) % 24
    return who, midnight + hour * HOUR + rng.integers(0, HOUR, len(who))


def _ends(world: World, who: Ints, true_end: Ints) -> tuple[Ints, Ints, Mask]:
    """Each end's reported time, when it is queued, and whether it is sent at all."""
    count, platform = len(who), world.traits.platform[who]
    is_late = world.chance(count, _END_LATE[platform])
    delay = np.where(is_late, world.delays(count, 1.5 * DAY), world.delays(count, 15))
    if world.settings.late_end_days:
        delay[world.chance(count, 0.2)] = world.settings.late_end_days * DAY
    # iOS stamps a late end with the moment the app was reopened.
    reported = np.where(is_late & (platform == IOS), true_end + delay, true_end)
    return reported, true_end + delay, ~world.chance(count, _END_LOST[platform])
