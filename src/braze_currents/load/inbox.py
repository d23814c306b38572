"""Fill the inbox of macros/sources/loaded_inbox.sql. It takes one transaction, so a build sees all of a load or none.

Were half a load visible, a build would close days that lack the event types of its second half.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from ..engines import Server
from ..errors import CurrentsError
from ..loader.feeds import open_feed, printable
from ..loader.frames import decoded, listing
from ..loader.plan import NewFile, new_files
from ..sql import identifier, text


@dataclass(frozen=True)
class Plan:
    """What the macro `plan_load` answers."""

    catalog: str
    schema: str
    locations: list[str]
    inputs: list[dict[str, str]]
    as_of: str | None
    load_from: str | None
    named_fields: dict[str, bool]
    blank_sql: str

    def table(self, name: str) -> str:
        return identifier(self.catalog, self.schema, name)


def fill_inbox(server: Server, plan: Plan, log: Callable[[str], None]) -> list[NewFile]:
    """Return the Avro files that were tried."""
    server.take_turn(plan.table("braze_inbox_files"))
    _replace_inputs(server, plan)
    files = _add_files(server, plan, log)
    server.commit()
    return files


def _replace_inputs(server: Server, plan: Plan) -> None:
    """A file that cannot be read is noted with its problem. That stops the build, so its old rows never stand in."""
    table = plan.table("braze_inbox_inputs")
    server.rows(f"delete from {table}")
    for file in plan.inputs:
        server.rows(f"insert into {table} (input, place) values ({text(file['input'])}, {text(file['path'])})")
    if plan.inputs:
        import polars as pl

        from ..typed_tables import read_files

        server.append(table, pl.DataFrame(read_files(plan.inputs)))


def _add_files(server: Server, plan: Plan, log: Callable[[str], None]) -> list[NewFile]:
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    as_of = datetime.fromisoformat(plan.as_of) if plan.as_of else now
    if as_of > now:
        raise CurrentsError(f"as_of ({as_of}) is in the future. It is {now} UTC.")
    load_from = datetime.fromisoformat(plan.load_from) if plan.load_from else None
    feeds = [open_feed(location) for location in plan.locations]
    files = new_files(feeds, _loaded(server, plan), as_of, load_from)

    listed, waiting = plan.table("braze_inbox_feeds"), plan.table("braze_inbox_files")
    server.rows(f"delete from {listed}")
    for location, feed in zip(plan.locations, feeds, strict=True):
        values = ", ".join(map(text, (location, printable(feed.name), as_of)))
        server.rows(f"insert into {listed} (location, feed, listed_until) values ({values})")
    [(last_number,)] = server.rows(f"select coalesce(max(file_number), 0) from {waiting}")
    server.rows(f"delete from {waiting} where error is not null")
    if not files:
        return files

    for file in files:
        file.number += last_number
    for chunk in decoded(files, plan.named_fields, log):
        # The list of files has these two.
        server.append(plan.table("braze_inbox_rows"), chunk.drop("event_type", "delivered_at"))
    server.append(waiting, listing(files))
    erased = "int_braze_erased_profiles"
    if _exists(server, plan, erased) and server.rows(f"select 1 from {plan.table(erased)} limit 1"):
        # Only our own rows, which no build can be moving.
        server.rows(f"{plan.blank_sql} and file_number > {last_number}")
    return files


def _loaded(server: Server, plan: Plan) -> set[int]:
    """In one statement, so that a file is seen even if a build is moving it from the inbox to the record."""
    tables = [plan.table(name) for name in ("braze_inbox_files", "braze_files") if _exists(server, plan, name)]
    query = "select file_path || file_version from {} where error is null and file_path is not null"
    return {hash(key) for (key,) in server.rows(" union all ".join(map(query.format, tables)))}


def _exists(server: Server, plan: Plan, name: str) -> bool:
    where = f"table_schema = {text(plan.schema)} and table_name = {text(name)}"
    return bool(server.rows(f"select 1 from information_schema.tables where {where}"))
