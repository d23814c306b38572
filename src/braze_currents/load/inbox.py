"""Fill the inbox of macros/sources/loaded_inbox.sql.

A build must see all of a load or none, or it would close days that lack the event types of the second half. So the rows
go in first, then in one statement the list of their files, and last the feeds, without which a build stops.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

import polars as pl

from ..engines import Loader
from ..errors import CurrentsError
from ..loader.feeds import open_feed, printable
from ..loader.frames import listing
from ..loader.plan import NewFile, new_files
from ..sql import identifier
from ..typed_tables import read_files


@dataclass(frozen=True)
class Plan:
    """What the macro `plan_load` answers."""

    catalog: str | None
    schema: str
    locations: list[str]
    inputs: list[dict[str, str]]
    as_of: str | None
    load_from: str | None
    named_fields: dict[str, bool]
    blank_sql: str

    def table(self, name: str) -> str:
        return identifier(self.catalog, self.schema, name)


def fill_inbox(server: Loader, plan: Plan, log: Callable[[str], None]) -> list[NewFile]:
    """Return the Avro files that were tried."""
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    as_of = datetime.fromisoformat(plan.as_of) if plan.as_of else now
    if as_of > now:
        raise CurrentsError(f"as_of ({as_of}) is in the future. It is {now} UTC.")
    load_from = datetime.fromisoformat(plan.load_from) if plan.load_from else None

    server.take_turn(plan.table("braze_inbox_files"))
    feeds = [open_feed(location) for location in plan.locations]
    files = new_files(feeds, _loaded(server, plan), as_of, load_from)
    server.rows(f"delete from {plan.table('braze_inbox_feeds')}")
    _replace_inputs(server, plan)
    _add_files(server, plan, files, log)
    if feeds:
        names = [printable(feed.name) for feed in feeds]
        listed = pl.DataFrame({"location": plan.locations, "feed": names, "listed_until": [as_of] * len(feeds)})
        server.append(plan.table("braze_inbox_feeds"), listed)
    server.commit()
    return files


def _replace_inputs(server: Loader, plan: Plan) -> None:
    """A file that cannot be read is noted with its problem. That stops the build, so its old rows never stand in."""
    table = plan.table("braze_inbox_inputs")
    server.rows(f"delete from {table}")
    if plan.inputs:
        names = pl.DataFrame(plan.inputs).rename({"path": "place"})
        server.append(table, pl.concat([names, pl.DataFrame(read_files(plan.inputs))], how="diagonal"))


def _add_files(server: Loader, plan: Plan, files: list[NewFile], log: Callable[[str], None]) -> None:
    waiting, rows = plan.table("braze_inbox_files"), plan.table("braze_inbox_rows")
    [(last_number,)] = server.rows(f"select coalesce(max(file_number), 0) from {waiting}")
    # What a killed load left, and the files that are now tried again.
    server.rows(f"delete from {rows} where file_number > {last_number}")
    server.rows(f"delete from {waiting} where error is not null")
    if not files:
        return

    for file in files:
        file.number += last_number
    server.append_files(rows, files, plan.named_fields, log)
    erased = plan.table("int_braze_erased_profiles")
    if server.columns(erased) and server.rows(f"select 1 from {erased} limit 1"):
        # Only our own rows, which no build can be moving.
        server.run_as_is(f"{plan.blank_sql} and file_number > {last_number}")
    server.append(waiting, listing(files))


def _loaded(server: Loader, plan: Plan) -> set[int]:
    """In one statement, so that a file is seen even if a build is moving it from the inbox to the record."""
    tables = filter(server.columns, map(plan.table, ("braze_inbox_files", "braze_files")))
    query = "select file_path || file_version from {} where error is null and file_path is not null"
    return {hash(key) for (key,) in server.rows(" union all ".join(map(query.format, tables)))}
