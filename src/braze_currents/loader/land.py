"""Offer each chunk of new rows to the store's SQL, inside the transaction that dbt holds open."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from duckdb import DuckDBPyConnection

from .ahead import in_background
from .feeds import open_feed, printable
from .plan import NewFile, new_files

PROGRESS_SECONDS = 10


class _Stream:
    """Hands DuckDB a frame's Arrow buffers as they are, and can let go of them."""

    def __init__(self, table: Any) -> None:
        self.table = table

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


@contextmanager
def _shown(session: DuckDBPyConnection, frame: Any) -> Iterator[None]:
    """Show a frame as `braze_chunk`. DuckDB keeps what was registered until the transaction ends, so let go of it."""
    # The frame's own stream would join its pieces, which DuckDB can scan side by side.
    stream = _Stream(frame.to_struct())
    session.register("braze_chunk", stream)
    yield
    session.unregister("braze_chunk")
    stream.table = None


def land_avro(
    session: DuckDBPyConnection,
    log: Callable[[str], None],
    *,
    locations: Sequence[str],
    as_of: str,
    load_from: str | None,
    named_fields: Mapping[str, bool],
    loaded_sql: str,
    landing: str,
    store_sql: str,
    files_table: str,
) -> list[str]:
    """Run `store_sql` for each chunk, shown to it as `landing`. List the files tried in `files_table`.

    Returns the feeds' names.
    """
    feeds = [open_feed(location) for location in locations]
    files = new_files(
        feeds,
        _hashes(session, loaded_sql),
        datetime.fromisoformat(as_of),
        datetime.fromisoformat(load_from) if load_from else None,
    )
    if files:
        # polars' allocator would hand each chunk's memory back to the kernel, and fault it in again for the next.
        os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:5000,oversize_threshold:0")
        # polars takes a third of a second to import, which a build with nothing new is spared.
        from .chunks import chunks

        rows, logged_at = 0, time.monotonic()
        for chunk in in_background(chunks(files, named_fields)):
            absent = "".join(f', cast(null as varchar) as "{name}"' for name in named_fields if name not in chunk)
            with _shown(session, chunk):
                session.execute(f"create or replace temp view {landing} as select *{absent} from braze_chunk")
                session.execute(store_sql)
            rows += chunk.height
            if time.monotonic() - logged_at > PROGRESS_SECONDS:
                log(f"read {chunk['file_number'].max()!r} of {len(files)} files, {rows} rows")
                logged_at = time.monotonic()
        _list_files(session, files_table, files)
    return [printable(feed.name) for feed in feeds]


def _hashes(session: DuckDBPyConnection, sql: str) -> set[int]:
    result = session.execute(sql)
    return {hash(text) for rows in iter(lambda: result.fetchmany(50_000), []) for (text,) in rows}


def _list_files(session: DuckDBPyConnection, table: str, files: Sequence[NewFile]) -> None:
    import polars as pl

    listing = pl.DataFrame(
        {
            "file_number": [file.number for file in files],
            "feed": [printable(file.feed.name) for file in files],
            "file_path": [printable(file.listed.path) for file in files],
            "file_version": [file.listed.version for file in files],
            "event_type": pl.Series([file.event_type for file in files], dtype=pl.String),
            "delivered_at": pl.Series([file.delivered_at for file in files], dtype=pl.Datetime("us")),
            "row_count": [file.row_count for file in files],
            "error": pl.Series([file.error for file in files], dtype=pl.String),
            "is_unreachable": [file.is_unreachable for file in files],
        }
    )
    with _shown(session, listing):
        session.execute(f"insert into {table} by name select * from braze_chunk")
