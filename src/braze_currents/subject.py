"""`currents subject`: whom an erasure request would reach, and all that the warehouse holds on them."""

from collections import defaultdict
from hashlib import sha256
from pathlib import Path

import click

from .engines import Rows
from .errors import CurrentsError
from .location import Location, warehouse_options
from .sql import text
from .warehouse import Warehouse, open_warehouse
from .whole_files import staging

# Facts only repeat the events, and a report's row can name other people.
DERIVED = ("dim_braze_*", "snapshot_braze_*")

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
        reached = _reached(warehouse, subject_id.strip(), app_group_id)
        _show_profiles(warehouse, reached)
        if to:
            counts = _write(warehouse, reached, to.resolve())
            click.echo(f"Wrote {sum(counts)} rows in {len(counts)} files to {to}.")


def _reached(warehouse: Warehouse, subject_id: str, app_group_id: str | None) -> set[str]:
    """The profiles that int_braze_named_profiles and stg_braze_erased_profiles would find for this id."""
    seen, merges = warehouse.internal("stg_braze_seen_profiles"), warehouse.internal("stg_braze_merges")
    given, digest = text(subject_id), text(sha256(subject_id.encode()).hexdigest())
    is_in_workspace = "true" if app_group_id is None else f"coalesce(seen.app_group_id = {text(app_group_id)}, true)"
    named = f"""
        with carriers as (
            select user_id from {warehouse.internal("stg_braze_event_store")}
            where external_user_id = {given} and event_type <> 'users.UserOrphan' and user_id is not null
            union
            select user_id from {warehouse.internal("stg_braze_matched_ids")} where external_id_hash = {digest}
            union
            select user_id from {warehouse.internal("int_braze_erased_profiles")} where external_id_hash = {digest}
        )
        select carriers.user_id from carriers
        left join {seen} as seen on carriers.user_id = seen.user_id and seen.app_group_id is not null
        where {is_in_workspace}
        union
        select user_id from {seen} where user_id = {given}
        union
        select user_id from {merges} where user_id = {given}
        union
        select orphaned_by_id from {merges} where orphaned_by_id = {given}
    """
    reached: set[str] = set()
    found = {user_id for (user_id,) in warehouse.rows(named)}
    while found:
        reached |= found
        merged = f"""
            select user_id from {warehouse.internal("int_braze_merge_jumps")} where into_id {_among(found)}
            union
            select user_id from {merges}
            where is_in_excluded_workspace and user_id is not null and orphaned_by_id {_among(found)}
        """
        found = {user_id for (user_id,) in warehouse.rows(merged)} - reached
    if not reached:
        raise CurrentsError(f"No profile in {warehouse.name} has that user_id, or ever carried it as its external id.")
    return reached


def _among(ids: set[str]) -> str:
    return f"in ({', '.join(map(text, sorted(ids)))})"


def _show_profiles(warehouse: Warehouse, reached: set[str]) -> None:
    def of_each(figure: str, table: str, rest: str = "") -> Rows:
        where = f"user_id {_among(reached)} {rest}"
        return warehouse.rows(f"select user_id, {figure} from {warehouse.internal(table)} where {where}")

    workspaces = defaultdict(list)
    for user_id, workspace in sorted(
        of_each("app_group_id", "stg_braze_seen_profiles", "and app_group_id is not null")
    ):
        workspaces[user_id].append(workspace)
    counts: dict[str, int] = dict(of_each("count(*)", "stg_braze_event_store", "group by user_id"))
    survivors: dict[str, str] = dict(of_each("into_id", "int_braze_merge_jumps", "order by steps"))
    erased = {user_id for user_id, _ in of_each("build_id", "int_braze_erased_profiles")}
    profiles = sorted(reached, key=lambda user_id: (survivors.get(user_id, ""), user_id))
    customers = {survivors.get(user_id, user_id) for user_id in profiles}
    click.echo(
        f"An erasure would reach {_counted(len(profiles), 'profile')} of {_counted(len(customers), 'customer')}:"
    )
    for user_id in profiles:
        notes = [
            _counted(counts.get(user_id, 0), "event"),
            f"in workspace {' and '.join(workspaces[user_id])}" if user_id in workspaces else "",
            f"merged into {survivors[user_id]}" if user_id in survivors else "",
            "already erased" if user_id in erased else "",
        ]
        click.echo(f"  {user_id}: {', '.join(filter(None, notes))}")
    for survivor in sorted(customers - reached):
        click.echo(f"It would not reach {survivor}. For the whole of that customer, give that id.")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _write(warehouse: Warehouse, reached: set[str], to: Path) -> list[int]:
    """The folder appears whole, and only its owner can read it."""
    with staging(to.with_name(f".{to.name}.staging")) as stage:
        folder = stage / "subject"
        folder.mkdir(mode=0o700)
        counts = []
        for name, query in _queries(warehouse, _among(reached)).items():
            warehouse.engine.hold("held", query)
            rows = _EVENTS if name == "events" else "from temp.held order by all"
            copy = f"copy ({rows}) to {text(folder / f'{name}.jsonl')} (format json)"
            counts.append(warehouse.engine.local.execute(copy).fetchall()[0][0])
        folder.replace(to)
    return counts


def _queries(warehouse: Warehouse, is_reached: str) -> dict[str, str]:
    """By the name of the file that each fills."""
    is_theirs = f"user_id {is_reached} or orphaned_by_id {is_reached}"
    queries = {
        "events": f"select * from {warehouse.internal('stg_braze_event_store')} where {is_theirs}",
        "merges": f"select * from {warehouse.internal('stg_braze_merges')} where {is_theirs}",
    }
    for schema, name in warehouse.marts(*DERIVED):
        columns = warehouse.columns(schema, name)
        if keys := [key for key in ("user_id", "customer_id") if key in columns]:
            file = name if schema == warehouse.marts_schema else f"{schema}.{name}"
            queries[file] = f"select * from {warehouse.relation(schema, name)} where {keys[0]} {is_reached}"
    return queries
