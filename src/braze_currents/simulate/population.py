"""Who exists and when: each profile's habits, and when it joins, falls dormant, merges or is erased."""

import numpy as np

from .columns import Ints
from .settings import DAY, HOUR, Settings

NEVER = 2**40
# Profile 0 is in the first workspace and profile 1 in the second. Both are there throughout, so a merge always
# has somewhere to go.
_ANCHORS = 2


class Population:
    """Arrays indexed by profile number.

    Joining and falling dormant are spread over the whole export and nearly cancel out, so a day's volume does not
    depend on the export's length.
    """

    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        self._rng = rng
        self.size = size = settings.profiles
        begin, end = settings.begins_at, settings.ends_at
        self.workspace = (rng.random(size) < 0.15).astype(np.int64)
        self.appetite = rng.gamma(1.3, 1 / 1.3, size)
        self.joined_at = np.where(rng.random(size) < 0.57, begin - 1, rng.integers(begin, end, size))
        self.dormant_at = np.where(rng.random(size) < 0.33, rng.integers(self.joined_at, end), NEVER)
        self.dormant_at[rng.random(size) < 0.05] = begin
        kind = rng.choice(3, size, p=[0.75, 0.15, 0.10])
        self.identified_at = np.choose(kind, [0, self.joined_at + rng.integers(60, 4 * DAY, size), NEVER])
        self.workspace[:_ANCHORS] = range(_ANCHORS)
        self.joined_at[:_ANCHORS], self.dormant_at[:_ANCHORS], self.identified_at[:_ANCHORS] = begin - 1, NEVER, 0

        self.erased_at = np.full(size, NEVER)
        self.merged_at = np.full(size, NEVER)
        self.merged_into = np.full(size, -1)
        counts = [self._erasure_count(settings), max(1, round(size / 100)), round(size * settings.merge_wave)]
        erased, orphans, wave, _ = np.split(rng.permutation(np.arange(_ANCHORS, size)), np.cumsum(counts))
        self._plan_erasures(settings, erased)
        self._plan_orphans(settings, orphans)
        self.merged_at[wave] = rng.integers(end - DAY + HOUR, end - HOUR, len(wave))
        self.joined_at[wave] = np.minimum(self.joined_at[wave], end - DAY)
        self._choose_survivors(np.append(orphans, wave))
        self._chain(orphans)
        self.gone_at = np.minimum(self.merged_at, self.erased_at)

    @staticmethod
    def _erasure_count(settings: Settings) -> int:
        if settings.erasures_per_day is not None:
            return settings.erasures_per_day * settings.days
        return max(1, min(round(settings.profiles * settings.days / 20_000), settings.profiles // 4))

    def _plan_erasures(self, settings: Settings, who: Ints) -> None:
        day = (2 * np.arange(len(who)) + 1) * settings.days // max(1, 2 * len(who))
        self.erased_at[who] = settings.begins_at + day * DAY + self._rng.integers(8 * HOUR, 20 * HOUR, len(who))
        too_new = who[self.joined_at[who] >= self.erased_at[who]]
        self.joined_at[too_new] = self._rng.integers(settings.begins_at, self.erased_at[too_new])

    def _plan_orphans(self, settings: Settings, who: Ints) -> None:
        """Most orphans are anonymous visitors who sign in to an existing account within days."""
        rng = self._rng
        self.merged_at[who] = rng.integers(settings.begins_at + HOUR, settings.ends_at - HOUR, len(who))
        self.joined_at[who] = np.maximum(settings.begins_at, self.merged_at[who] - rng.integers(600, 5 * DAY, len(who)))
        self.identified_at[who] = np.where(rng.random(len(who)) < 0.15, 0, NEVER)

    def _choose_survivors(self, who: Ints) -> None:
        """Find each a profile of its workspace that is identified and present at the time of the merge."""
        for _ in range(50):
            other, at = self._rng.integers(0, self.size, len(who)), self.merged_at[who]
            fits = (self.workspace[other] == self.workspace[who]) & (self.merged_at[other] == NEVER)
            fits &= (np.maximum(self.joined_at[other], self.identified_at[other]) < at) & (at < self.erased_at[other])
            self.merged_into[who[fits]] = other[fits]
            who = who[~fits]
        self.merged_into[who] = self.workspace[who]

    def _chain(self, orphans: Ints) -> None:
        """Send some orphans into the next orphan of their workspace. Links run forward in time, so none is a cycle."""
        ordered = orphans[np.lexsort((self.merged_at[orphans], self.workspace[orphans]))]
        earlier, later = ordered[:-1], ordered[1:]
        linked = np.isin(np.arange(len(earlier)) % 30, (0, 1, 15)) & (self.workspace[earlier] == self.workspace[later])
        earlier, later = earlier[linked], later[linked]
        self.merged_into[earlier] = later
        self.joined_at[later] = np.minimum(self.joined_at[later], self.merged_at[earlier] - 600)
