"""`currents publish`: a stand-alone copy of the marts, so that analysts and builds never wait for each other."""

import stat
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path

import click

from .errors import CurrentsError
from .location import Location, warehouse_options
from .warehouse import Warehouse, identifier, open_warehouse, text
from .whole_files import flush, staging

# By name, since the marts' schema can also hold raw tables and the list of erasure requests.
MARTS = ("fct_braze_*", "dim_braze_*", "snapshot_braze_*", "rpt_braze_*")
EVENTS = "fct_braze_events"
RECORD = "braze_publication"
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
    with open_warehouse(location) as warehouse:
        warehouse.require_pass()
        to = to or warehouse.path.with_name(f"{warehouse.path.stem}_published.duckdb")
        relations = _relations(warehouse, include)
        _publish(warehouse, relations, to.resolve())
    click.echo(f"Published {len(relations)} tables from {warehouse.path} to {to}.")


def _relations(warehouse: Warehouse, include: tuple[str, ...]) -> list[tuple[str, str]]:
    """The marts, the user's blocks (other derived tables that the ledger follows), and what `include` names."""
    tables = "select table_schema, table_name from information_schema.tables where table_catalog = current_database()"
    everything = warehouse.rows(tables)
    # Leaves out every store, and the schemas of any other build in this file, such as a pull request's.
    hidden = {schema for schema, name in everything if name == "braze_builds"} - {warehouse.marts_schema}
    for schema, name in everything:
        if name == "rpt_braze_days" and schema != warehouse.marts_schema:
            hidden |= {schema, schema.removesuffix("_braze")} - {warehouse.marts_schema}
    visible = [
        (schema, name)
        for schema, name in everything
        if schema not in hidden and not name.startswith(("stg_braze_", "int_braze_"))
    ]
    progress = warehouse.internal("braze_progress")
    followed = [name for (name,) in warehouse.rows(f"select distinct split_part(model_id, '.', 3) from {progress}")]
    chosen = {
        (schema, name) for schema, name in visible if name in followed or any(fnmatchcase(name, mart) for mart in MARTS)
    }
    for pattern in include:
        matches = [pair for pair in visible if fnmatchcase(pair[1], pattern) or fnmatchcase(".".join(pair), pattern)]
        if not matches:
            raise CurrentsError(f"--include {pattern} matches no table or view that can be published.")
        chosen.update(matches)
    return sorted(chosen)


def _publish(warehouse: Warehouse, relations: list[tuple[str, str]], to: Path) -> None:
    reusable_until = _attach_previous(warehouse, to)
    with staging(to.with_name(f".{to.name}.staging")) as stage:
        copy = stage / "copy"
        warehouse.rows(f"attach {text(copy)} as braze_next (read_write)")
        for schema, name in relations:
            relation = f"{identifier(schema)}.{identifier(name)}"
            query = f"select * from {relation}"
            if reusable_until and relation == warehouse.mart(EVENTS):
                query = _events_with_reuse(warehouse, reusable_until)
            warehouse.rows(f"create schema if not exists braze_next.{identifier(schema)}")
            warehouse.rows(f"create table braze_next.{relation} as {query}")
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


def _attach_previous(warehouse: Warehouse, to: Path) -> date | None:
    """Return the day before which the previous copy's events still hold, if any do."""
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
    builds = warehouse.internal("braze_builds")
    until: date | None = warehouse.value(f"""
        select min(least(open_from, (select min(restated_from) from {builds} where build_id > previous.build_id)))
        from braze_previous.main.{RECORD} as previous
        where definition = (select definition from ({_record(warehouse)}))
            and (build_id, built_at) in (select build_id, built_at from {builds})
    """)
    return until


def _events_with_reuse(warehouse: Warehouse, until: date) -> str:
    """An event's JSON is slow to compute, and on a closed day only erasure changes it."""
    erased = f"select user_id from {warehouse.internal('int_braze_erased_profiles')}"
    # A merge is also blanked when its survivor is erased.
    may_have_changed = f"(coalesce(user_id in ({erased}), false) or event_type = 'users.UserOrphan')"
    events = warehouse.mart(EVENTS)
    return f"""
        select * from braze_previous.{events} where create_timestamp < '{until}' and not {may_have_changed}
        union all
        select * from {events} where create_timestamp < '{until}' and user_id in ({erased})
            and event_type <> 'users.UserOrphan'
        union all
        select * from {events} where create_timestamp < '{until}' and event_type = 'users.UserOrphan'
        union all
        select * from {events} where create_timestamp >= '{until}'
    """
