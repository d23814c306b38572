"""`currents publish`: a stand-alone copy of the marts, so that analysts and builds never wait for each other."""

import stat
from datetime import date, datetime
from fnmatch import fnmatchcase
from pathlib import Path

import click

from .errors import CurrentsError
from .location import Location, warehouse_options
from .sql import identifier, text
from .warehouse import Warehouse, WarehouseFile, open_file
from .whole_files import flush, staging

# By name, since the marts' schema can also hold raw tables and the list of erasure requests.
MARTS = ("fct_braze_*", "dim_braze_*", "snapshot_braze_*", "rpt_braze_*")
EVENTS = "fct_braze_events"
RECORD = "braze_publication"
# BI drivers embed a DuckDB of their own, which is often years old.
STORAGE_VERSION = "v1.0.0"
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@click.command()
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The copy's file. Default: <database>_published.duckdb, beside the database.",
)
@click.option("--include", multiple=True, metavar="NAME", help="Another table or view to copy. * is a wildcard.")
@warehouse_options
def publish(location: Location, to: Path | None, include: tuple[str, ...]) -> None:
    """Replace the analysts' read-only copy of the marts."""
    with open_file(location) as warehouse:
        warehouse.require_pass()
        to = to or warehouse.path.with_name(f"{warehouse.path.stem}_published.duckdb")
        relations = _relations(warehouse, include)
        _publish(warehouse, relations, to.resolve())
    click.echo(f"Published {len(relations)} tables from {warehouse.path} to {to}.")


def _relations(warehouse: Warehouse, include: tuple[str, ...]) -> list[tuple[str, str]]:
    chosen, visible = set(warehouse.marts(*MARTS)), warehouse.visible()
    for pattern in include:
        matches = [pair for pair in visible if fnmatchcase(pair[1], pattern) or fnmatchcase(".".join(pair), pattern)]
        if not matches:
            raise CurrentsError(f"--include {pattern} matches no table or view that can be published.")
        chosen.update(matches)
    return sorted(chosen)


def _publish(warehouse: WarehouseFile, relations: list[tuple[str, str]], to: Path) -> None:
    reusable = _attach_previous(warehouse, to)
    with staging(to.with_name(f".{to.name}.staging")) as stage:
        copy = stage / "copy"
        warehouse.rows(f"attach {text(copy)} as braze_next (read_write, storage_version '{STORAGE_VERSION}')")
        for schema, name in relations:
            relation = warehouse.relation(schema, name)
            query = f"select * from {relation}"
            if reusable and relation == warehouse.mart(EVENTS):
                query = _events_with_reuse(warehouse, *reusable)
            warehouse.rows(f"create schema if not exists braze_next.{identifier(schema)}")
            warehouse.rows(f"create table braze_next.{identifier(schema)}.{identifier(name)} as {query}")
        warehouse.rows(f"create table braze_next.main.{RECORD} as {_record(warehouse)}")
        warehouse.rows("checkpoint braze_next")
        warehouse.rows("detach braze_next")
        warehouse.rows("detach database if exists braze_previous")
        flush(copy)
        copy.chmod(copy.stat().st_mode & ~_WRITABLE)
        # A log of someone's writes to the old copy must not be replayed on the new one.
        to.with_name(f"{to.name}.wal").unlink(missing_ok=True)
        copy.replace(to)


def _record(warehouse: Warehouse) -> str:
    """A query for the build being published. `definition` changes with the warehouse, or with its views' SQL."""
    return f"""
        select
            build_id, built_at, open_from,
            (select count(*) from {warehouse.internal("int_braze_erased_profiles")}) as erased_count,
            sha256(concat(
                (select min_by(built_at, build_id) from {warehouse.internal("braze_builds")}),
                (
                    select string_agg(sql, ';' order by sql) from duckdb_views()
                    where database_name = current_database() and view_name in ('{EVENTS}', 'int_braze_events')
                        and schema_name in ({text(warehouse.marts_schema)}, {text(warehouse.internal_schema)})
                )
            )) as definition
        from {warehouse.internal("braze_builds")}
        order by build_id desc limit 1
    """


def _attach_previous(warehouse: WarehouseFile, to: Path) -> tuple[date, datetime] | None:
    """If the previous copy's events can be reused, return the day before which they can, and when they were built."""
    import duckdb

    if not to.exists():
        return None
    not_a_copy = CurrentsError(f"{to} exists and is not a published copy, so it is left alone. Choose another --to.")
    if to.samefile(warehouse.path):
        raise not_a_copy
    try:
        warehouse.rows(f"attach {text(to)} as braze_previous (read_only)")
    except duckdb.Error:
        # A reader who opened it for writing must not hold up the next copy. Its mode shows that it is one.
        if to.stat().st_mode & _WRITABLE:
            raise not_a_copy from None
        return None
    tables = warehouse.rows("select table_name from duckdb_tables() where database_name = 'braze_previous'")
    if (RECORD,) not in tables:
        raise not_a_copy
    builds, erased = warehouse.internal("braze_builds"), warehouse.internal("int_braze_erased_profiles")
    record = f"braze_previous.main.{RECORD}"
    if not warehouse.rows(f"select definition from {record} intersect select definition from ({_record(warehouse)})"):
        return None
    # A changed exclusion counts as restating. An erasure by a few selected models has no build of its own.
    found = warehouse.rows(f"""
        select least(open_from, (select min(restated_from) from {builds} where build_id > previous.build_id)), built_at
        from {record} as previous
        where (build_id, built_at) in (select build_id, built_at from {builds})
            and erased_count = (select count(*) from {erased} where build_id <= previous.build_id)
    """)
    return found[0] if found else None


def _events_with_reuse(warehouse: Warehouse, until: date, built_at: datetime) -> str:
    """An event's JSON is slow to compute, and any change to an event raises its `loaded_at`."""
    events = warehouse.mart(EVENTS)
    return f"""
        select previous.* from braze_previous.{identifier(warehouse.marts_schema)}.{EVENTS} as previous
        anti join (select event_type, event_id from {events} where loaded_at > '{built_at}')
            using (event_type, event_id)
        where previous.create_timestamp < '{until}'
        union all
        select * from {events} where create_timestamp < '{until}' and loaded_at > '{built_at}'
        union all
        select * from {events} where create_timestamp >= '{until}'
    """
