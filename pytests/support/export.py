"""Write events as Avro files in Braze's folder layout."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import fastavro

from .events import Delivery, moment

INTEGRATION = "dataexport.prod-01.S3.integration.5f0000000000000000000001"

_FLOAT32_FIELDS = {"price", "duration"}
_AVRO_TYPES = {bool: "boolean", int: "long", float: "double", str: "string", bytes: "bytes"}


class Export:
    """A Currents bucket in a local folder."""

    def __init__(self, path: Path):
        self.path = path
        self._offsets = count()
        path.mkdir(parents=True, exist_ok=True)

    def write(self, *events: dict, hour=None, version="version=10", codec="null") -> list[Path]:
        """Write one new file per type and hour. Without `hour`, each event goes in the hour of its own time."""
        files = defaultdict(list)
        for event in events:
            files[event["event_type"], f"{moment(hour or event['time']):%Y-%m-%d-%H}"].append(event)
        paths = []
        for (event_type, folder_hour), members in files.items():
            folder = self.path / INTEGRATION / f"event_type={event_type}" / f"date={folder_hour}" / version / "prod-01"
            paths.append(folder / f"{INTEGRATION}+0+{next(self._offsets):010}.avro")
            write_avro(paths[-1], members, codec)
        return paths

    def deliver(self, deliveries: Iterable[Delivery]) -> None:
        by_hour = defaultdict(list)
        for delivery in deliveries:
            by_hour[delivery.hour].append(delivery.event)
        for hour, events in by_hour.items():
            self.write(*events, hour=hour)

    def files(self) -> list[Path]:
        return sorted(self.path.rglob("*.avro"))

    def empty(self) -> None:
        """Remove every file, as a bucket's expiry rule does."""
        shutil.rmtree(self.path)
        self.path.mkdir()


def write_avro(path: Path, events: list[dict], codec="null") -> None:
    """Write events of one type to any path."""
    names = dict.fromkeys(name for event in events for name in event if name != "event_type")
    namespace, _, record = f"dataexport.S3.inner.{events[0]['event_type']}".rpartition(".")
    fields = [{"name": name, "type": _field_type(name, [event.get(name) for event in events])} for name in names]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        schema = {"type": "record", "namespace": namespace, "name": record, "fields": fields}
        fastavro.writer(file, schema, [{name: event.get(name) for name in names} for event in events], codec=codec)


def _field_type(name: str, values: list):
    types = []
    for value in values:
        if value is not None and (avro_type := _value_type(name, value)) not in types:
            types.append(avro_type)
    if None in values:
        return ["null", *(types or ["float" if name in _FLOAT32_FIELDS else "string"])]
    return types[0] if len(types) == 1 else types


def _value_type(name: str, value):
    if isinstance(value, list):
        return {"type": "array", "items": "string"}
    if name in _FLOAT32_FIELDS and type(value) in (int, float):
        return "float"
    return _AVRO_TYPES[type(value)]
