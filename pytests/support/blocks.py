"""Make Avro files byte by byte, and read files as the loader does, with no build."""

import io
import json
from datetime import datetime
from pathlib import Path

import fastavro

from braze_currents.loader.chunks import chunks
from braze_currents.loader.feeds import open_feed
from braze_currents.loader.plan import new_files

SYNC = b"0123456789abcdef"
NAMED = {"id": False, "time": False, "user_id": False, "price": True, "reasons": True}


def record(**types) -> dict:
    fields = [{"name": name, "type": kind} for name, kind in types.items()]
    return {"type": "record", "name": "dataexport.S3.inner.users.behaviors.Made", "fields": fields}


def encode(schema, *values) -> bytes:
    data = io.BytesIO()
    for value in values:
        fastavro.schemaless_writer(data, schema, value)
    return data.getvalue()


def avro(schema, rows, **options) -> bytes:
    data = io.BytesIO()
    fastavro.writer(data, schema, rows, sync_marker=SYNC, **options)
    return data.getvalue()


def container(schema, codec: str, *blocks: tuple[int, bytes]) -> bytes:
    """A file of (row count, packed bytes) blocks, which need not be sound."""
    header = {"avro.schema": json.dumps(schema).encode(), "avro.codec": codec.encode()}
    body = b"".join(encode("long", count) + encode("bytes", packed) + SYNC for count, packed in blocks)
    return b"Obj\x01" + encode({"type": "map", "values": "bytes"}, header) + SYNC + body


def plan(*locations, as_of="2100-01-01", load_from=None) -> list:
    feeds = [open_feed(str(location)) for location in locations]
    return new_files(feeds, set(), datetime.fromisoformat(as_of), load_from and datetime.fromisoformat(load_from))


def load(location) -> tuple[list[dict], dict[str, str]]:
    """Return the rows that would be landed, and the error of each failed file by its name."""
    files = plan(location)
    rows = [row for chunk in chunks(files, NAMED) for row in chunk.sort("delivery_id").to_dicts()]
    return rows, {Path(file.listed.path).name: file.error for file in files if file.error}
