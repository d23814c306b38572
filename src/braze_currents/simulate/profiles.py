"""Events about the profile itself: updates, merges and delete requests."""

import json
from itertools import product

import numpy as np

from .columns import Column, Ints, pick
from .settings import DAY
from .world import World

_FULL_ATTRIBUTES = [
    json.dumps({"plan": plan, "favorite_category": category, "loyalty_points": points})
    for plan, category, points in product(("free", "free", "plus", "pro"), ("games", "gear", "music"), (0, 50, 120))
]
_CHANGED_ATTRIBUTES = [json.dumps({"plan": plan}) for plan in ("free", "plus", "pro")] + [
    json.dumps({"loyalty_points": points}) for points in range(100, 1000, 75)
]


class Profiles:
    def __init__(self, world: World) -> None:
        self._world = world
        self._described = np.zeros(world.people.size, bool)

    def play(self, midnight: int, visitors: Ints, visited_at: Ints) -> None:
        """The day's events. A profile is described in full on its first visit, and again when it is identified."""
        world, people = self._world, self._world.people

        def today(times: Ints) -> Ints:
            return np.flatnonzero((midnight <= times) & (times < midnight + DAY))

        who, first = np.unique(visitors, return_index=True)
        new = ~self._described[who]
        self._described[who] = True
        identified = today(np.where(people.identified_at < people.gone_at, people.identified_at, 0))
        self._describe(
            np.append(who[new], identified), np.append(visited_at[first[new]], people.identified_at[identified])
        )

        who, at = world.sample(midnight, 0.015)
        unchanged = dict.fromkeys(("first_name", "email_address", "gender", "timezone", "country", "language"))
        self._update(who, at, _CHANGED_ATTRIBUTES, "Rest API", app_id=None, **unchanged)

        who = today(people.merged_at)
        at = people.merged_at[who]
        world.emit(
            "users.UserOrphan", who, at, orphaned_by_id=world.traits.column("user_id", people.merged_into[who], at)
        )
        who = today(people.erased_at)
        world.emit("users.UserDeleteRequest", who, people.erased_at[who])

    def _describe(self, who: Ints, at: Ints) -> None:
        known = self._world.people.identified_at[who] <= at
        self._update(who[known], at[known], _FULL_ATTRIBUTES, "SDK")
        self._update(who[~known], at[~known], _FULL_ATTRIBUTES[:1], "SDK", first_name=None, email_address=None)

    def _update(self, who: Ints, at: Ints, attributes: list[str], source: str, **columns: Column) -> None:
        rng = self._world.rng
        self._world.emit(
            "users.profile.Update",
            who,
            at,
            time_ms=at * 1000 + rng.integers(0, 1000, len(who)),
            update_source=source,
            custom_attributes=pick(attributes, rng.integers(0, len(attributes), len(who))),
            **columns,
        )
