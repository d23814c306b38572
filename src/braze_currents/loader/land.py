"""Offer each chunk of new rows to the store's SQL, inside the transaction that dbt holds open."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from duckdb import DuckDBPyConnection

from .feeds import open_feed, printable
from .frames import decoded, listing
from .plan import new_files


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
        for chunk in decoded(files, named_fields, log):
            absent = "".join(f', cast(null as varchar) as "{name}"' for name in named_fields if name not in chunk)
            with _shown(session, chunk):
                session.execute(f"create or replace temp view {landing} as select *{absent} from braze_chunk")
                session.execute(store_sql)
        with _shown(session, listing(files)):
            session.execute(f"insert into {files_table} by name select * from braze_chunk")
    return [printable(feed.name) for feed in feeds]


def _hashes(session: DuckDBPyConnection, sql: str) -> set[int]:
    result = session.execute(sql)
    return {hash(text) for rows in iter(lambda: result.fetchmany(50_000), []) for (text,) in rows}
