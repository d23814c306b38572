"""Turn deliveries into raw tables: as a loader lands them, or as Braze's share lays them out."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC

import pyarrow as pa

from .events import Delivery

_API_IDS = ("app", "app_group", "campaign", "message_variation", "canvas", "canvas_variation", "canvas_step")


def plain_tables(deliveries: Iterable[Delivery]) -> dict[str, pa.Table]:
    """One table per type, with a loader's own columns. It has only the columns that its events have."""
    return _tables(deliveries, _plain_name, _plain_row)


def share_tables(deliveries: Iterable[Delivery]) -> dict[str, pa.Table]:
    return _tables(deliveries, lambda event_type: f"{_plain_name(event_type)}_shared".upper(), _share_row)


def _plain_name(event_type: str) -> str:
    return event_type.replace(".", "_").lower()


def _plain_row(fields: dict, delivery: Delivery) -> dict:
    return fields | {"_fivetran_synced": delivery.hour.replace(tzinfo=UTC), "_file": "internal-file"}


def _share_row(fields: dict, delivery: Delivery) -> dict:
    for name in _API_IDS:
        if f"{name}_id" in fields:
            fields |= {f"{name}_api_id": fields[f"{name}_id"], f"{name}_id": "internal-id"}
    return {name.upper(): value for name, value in (fields | {"sf_created_at": delivery.hour}).items()}


def _tables(deliveries, name_of, row_of) -> dict[str, pa.Table]:
    rows = defaultdict(list)
    for delivery in deliveries:
        fields = dict(delivery.event)
        rows[name_of(fields.pop("event_type"))].append(row_of(fields, delivery))
    return {name: _table(members) for name, members in rows.items()}


def _table(rows: list[dict]) -> pa.Table:
    columns = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        column = pa.array([row.get(name) for row in rows])
        if name.lower() in ("price", "duration"):
            # Avro's 32-bit floats, widened as most warehouses do.
            column = column.cast(pa.float32(), safe=False).cast(pa.float64())
        columns[name] = column.cast(pa.string()) if column.type == pa.null() else column
    return pa.table(columns)
