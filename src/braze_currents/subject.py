"""`currents subject`: whom an erasure request would reach, and all that the warehouse holds on them."""

from hashlib import sha256
from pathlib import Path

import click

from .errors import CurrentsError
from .location import Location, warehouse_options
from .sql import text
from .warehouse import Warehouse, open_warehouse
from .whole_files import staging

# Facts only repeat the events, and a report's row can name other people.
DERIVED = ("dim_braze_*", "snapshot_braze_*")
_IN_REACH = "in (select user_id from braze_reached)"

_EVENTS = (
    "select * replace (cast(fields as json) as fields) from temp.held order by event_timestamp, event_type, event_id"
)


@click.command()
@click.argument("subject_id", metavar="ID")
@click.option("--app-group-id", metavar="ID", help="Look for the external id in this workspace only.")
@click.option("--to", type=click.Path(path_type=Path), metavar="DIR", help="Write all that is held, to a new folder.")
@warehouse_options
def subject(location: Location, subject_id: str, app_group_id: str | None, to: Path | None) -> None:
    """Show the profiles that erasing a Braze or external id would reach. It changes nothing."""
    if to and to.exists() and (not to.is_dir() or any(to.iterdir())):
        raise CurrentsError(f"{to} exists and is not an empty folder. Choose another --to.")
    with open_warehouse(location) as warehouse:
        _find_profiles(warehouse, subject_id.strip(), app_group_id)
        _show_profiles(warehouse)
        if to:
            counts = _write(warehouse, to.resolve())
            click.echo(f"Wrote {sum(counts)} rows in {len(counts)} files to {to}.")


def _find_profiles(warehouse: Warehouse, subject_id: str, app_group_id: str | None) -> None:
    """Fill `braze_reached` as int_braze_named_profiles and stg_braze_erased_profiles would for this id."""
    seen, merges = warehouse.internal("stg_braze_seen_profiles"), warehouse.internal("stg_braze_merges")
    given, digest = text(subject_id), text(sha256(subject_id.encode()).hexdigest())
    workspace = "null" if app_group_id is None else text(app_group_id)
    sql = f"""
        create temporary table braze_reached as
        with recursive carriers as (
            select user_id from {warehouse.internal("stg_braze_event_store")}
            where external_user_id = {given} and event_type <> 'users.UserOrphan' and user_id is not null
            union
            select user_id from {warehouse.internal("stg_braze_matched_ids")} where external_id_hash = {digest}
            union
            select user_id from {warehouse.internal("int_braze_erased_profiles")} where external_id_hash = {digest}
        ),
        named as (
            select carriers.user_id from carriers
            left join {seen} as seen on carriers.user_id = seen.user_id and seen.app_group_id is not null
            where coalesce(seen.app_group_id = {workspace}, true)
            union
            select user_id from {seen} where user_id = {given}
            union
            select user_id from {merges} where user_id = {given}
            union
            select orphaned_by_id from {merges} where orphaned_by_id = {given}
        ),
        merged_into as (
            select user_id, into_id from {warehouse.internal("int_braze_merge_jumps")}
            union
            select user_id, orphaned_by_id from {merges} where is_in_excluded_workspace and user_id is not null
        ),
        found as (
            select user_id from named
            union
            select merged_into.user_id from merged_into inner join found on merged_into.into_id = found.user_id
        )
        select user_id from found
    """
    warehouse.rows(sql)


def _show_profiles(warehouse: Warehouse) -> None:
    profiles = warehouse.rows(f"""
        select
            user_id,
            (select string_agg(app_group_id, ' and ' order by app_group_id)
                from {warehouse.internal("stg_braze_seen_profiles")} as seen where seen.user_id = reached.user_id),
            coalesce(events.count, 0),
            (select into_id from {warehouse.internal("int_braze_merge_jumps")} as jumps
                where jumps.user_id = reached.user_id order by steps desc limit 1) as survivor,
            user_id in (select user_id from {warehouse.internal("int_braze_erased_profiles")})
        from braze_reached as reached
        left join (
            select user_id, count(*) as count from {warehouse.internal("stg_braze_event_store")}
            where user_id {_IN_REACH} group by user_id
        ) as events using (user_id)
    """)
    profiles.sort(key=lambda profile: (profile[3] or "", profile[0]))
    if not profiles:
        raise CurrentsError(f"No profile in {warehouse.name} has that user_id, or ever carried it as its external id.")
    customers = {survivor or user_id for user_id, _, _, survivor, _ in profiles}
    click.echo(
        f"An erasure would reach {_counted(len(profiles), 'profile')} of {_counted(len(customers), 'customer')}:"
    )
    for user_id, workspace, events, survivor, is_erased in profiles:
        notes = [
            _counted(events, "event"),
            workspace and f"in workspace {workspace}",
            survivor and f"merged into {survivor}",
            is_erased and "already erased",
        ]
        click.echo(f"  {user_id}: {', '.join(filter(None, notes))}")
    for survivor in sorted(customers - {profile[0] for profile in profiles}):
        click.echo(f"It would not reach {survivor}. For the whole of that customer, give that id.")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _write(warehouse: Warehouse, to: Path) -> list[int]:
    """The folder appears whole, and only its owner can read it."""
    with staging(to.with_name(f".{to.name}.staging")) as stage:
        folder = stage / "subject"
        folder.mkdir(mode=0o700)
        counts = []
        for name, query in _queries(warehouse).items():
            warehouse.engine.hold("held", query)
            rows = _EVENTS if name == "events" else "from temp.held order by all"
            copy = f"copy ({rows}) to {text(folder / f'{name}.jsonl')} (format json)"
            counts.append(warehouse.engine.local.execute(copy).fetchall()[0][0])
        folder.replace(to)
    return counts


def _queries(warehouse: Warehouse) -> dict[str, str]:
    """By the name of the file that each fills."""
    is_theirs = f"user_id {_IN_REACH} or orphaned_by_id {_IN_REACH}"
    queries = {
        "events": f"select * from {warehouse.internal('stg_braze_event_store')} where {is_theirs}",
        "merges": f"select * from {warehouse.internal('stg_braze_merges')} where {is_theirs}",
    }
    for schema, name in warehouse.marts(*DERIVED):
        columns = warehouse.columns(schema, name)
        if keys := [key for key in ("user_id", "customer_id") if key in columns]:
            file = name if schema == warehouse.marts_schema else f"{schema}.{name}"
            queries[file] = f"select * from {warehouse.relation(schema, name)} where {keys[0]} {_IN_REACH}"
    return queries
