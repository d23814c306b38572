"""Delivery: holds events until their day, repeats a few, and writes them in Braze's folder layout."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa

from . import avro
from .columns import Column, Ints, hex_ids, uuids
from .schemas import schema
from .settings import DAY, HOUR, Settings

_DUPLICATE_SHARE = 0.004
# The other types are queued every third hour, which keeps the number of tiny files down.
_HOURLY = ("SessionStart", "SessionEnd", "CustomEvent", "email.Open", "inappmessage.Impression", "email.Send")


class Export:
    def __init__(self, folder: Path, settings: Settings, rng: np.random.Generator) -> None:
        self.files = 0
        self.size_bytes = 0
        self.rows: Counter[str] = Counter()
        self._settings = settings
        self._rng = rng
        self._root = folder / f"dataexport.prod-01.S3.integration.{hex_ids(rng, 1)[0]}"
        # Day, then (type, upgraded), then batches of (hours, records).
        self._waiting: dict[int, dict[tuple[str, bool], list[tuple[Ints, pa.Table]]]]
        self._waiting = defaultdict(lambda: defaultdict(list))

    def queue(self, event_type: str, queued_at: Ints, columns: Mapping[str, Column]) -> None:
        """Give each row an id and hold it for delivery. Rows queued after the last day never arrive."""
        rng, count = self._rng, len(queued_at)
        columns = {**columns, "id": uuids(rng, count)}
        repeated = np.flatnonzero(rng.random(count) < _DUPLICATE_SHARE)
        delay = rng.integers(0, 9 * HOUR, len(repeated)) * (rng.random(len(repeated)) < 0.4)
        row = np.append(np.arange(count), repeated)
        hour = np.append(queued_at, queued_at[repeated] + delay) // HOUR
        if not event_type.endswith(_HOURLY):
            hour += 2 - hour % 3
        for upgraded in (False, True):
            due = (hour * HOUR < self._settings.ends_at) & ((hour * HOUR >= self._settings.upgrades_at) == upgraded)
            if due.any():
                records = avro.table(schema(event_type, upgraded), columns, count)
                day = np.where(due, hour // 24, 0)
                for number in np.unique(day[due]).tolist():
                    chosen = np.flatnonzero(day == number)
                    self._waiting[number][event_type, upgraded].append((hour[chosen], records.take(row[chosen])))

    def deliver(self, midnight: int) -> None:
        """Write the files of the day that begins at `midnight`."""
        for (event_type, upgraded), batches in sorted(self._waiting.pop(midnight // DAY, {}).items()):
            hour = np.concatenate([hours for hours, _ in batches])
            order = np.argsort(hour, kind="stable")
            records = pa.concat_tables([records for _, records in batches]).take(order)
            version = "version=10" if upgraded else "9"
            for number, first, count in zip(
                *np.unique(hour[order], return_index=True, return_counts=True), strict=True
            ):
                stamp = datetime.fromtimestamp(int(number) * HOUR, UTC).strftime("%Y-%m-%d-%H")
                folder = self._root / f"event_type={event_type}/date={stamp}/{version}/prod-01"
                self._write(folder, event_type, upgraded, records.slice(first, count))

    def _write(self, folder: Path, event_type: str, upgraded: bool, records: pa.Table) -> None:
        folder.mkdir(parents=True)
        for first in range(0, len(records), self._settings.events_per_file):
            part = records[first : first + self._settings.events_per_file]
            path = folder / f"{self._root.name}+0+{self.rows[event_type]:010d}.avro"
            self.size_bytes += avro.write(path, schema(event_type, upgraded), part)
            self.rows[event_type] += len(part)
            self.files += 1
