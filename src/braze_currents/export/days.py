"""Choose the days that a destination lacks, and write them."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta

from ..errors import CurrentsError
from ..sql import identifier
from ..warehouse import Warehouse
from .destinations import Destination
from .files import write_file
from .manifest import Manifest

# Each asset, and the column that gives a row its day.
ASSETS = {
    "profiles": "snapshot_date",
    "activations": "create_timestamp",
    "engagements": "create_timestamp",
    "conversions": "create_timestamp",
}
BATCH_DAYS = 7


def export_days(
    warehouse: Warehouse,
    destination: Destination,
    file_format: str | None,
    only: date | None,
    log: Callable[[str], None],
) -> int:
    """Write the day `only`, or else each day that is new or recomputed. Return how many were written."""
    created_at = warehouse.value(f"select built_at from {warehouse.internal('braze_builds')} order by build_id limit 1")
    manifest = Manifest.load(destination, str(created_at), file_format)
    closed = _closed_days(warehouse)
    if only and only not in closed:
        span = f"The closed days are {min(closed)} to {max(closed)}." if closed else "No day has closed yet."
        raise CurrentsError(f"{only} is not a closed day. {span}")
    written = {day: entry["updated_at"] for day, entry in manifest.days.items()}
    due = [only] if only else [day for day, updated_at in closed.items() if written.get(str(day)) != updated_at]

    # An expired snapshot day must not replace its delivered profiles with none.
    snapshot_from = warehouse.value(
        f"select kept_from from {warehouse.progress()} where node_id = 'model.braze_currents.snapshot_braze_customers'"
    )
    # Without UPDATED_AT, a day's file is the same whenever the day was closed.
    columns = {
        asset: [
            name for name in warehouse.columns(warehouse.marts_schema, f"export_braze_{asset}") if name != "UPDATED_AT"
        ]
        for asset in ASSETS
    }
    _write_dictionary(warehouse, destination)
    for batch in _batches(due):
        for asset in ASSETS:
            rows = _between(warehouse.mart(f"export_braze_{asset}"), asset, batch[0], batch[-1])
            warehouse.engine.hold(asset, f"select {', '.join(map(identifier, columns[asset]))} from ({rows}) as due")
        # On an engine with no locks, a build may have started to rewrite these days.
        warehouse.require_pass()
        for day in batch:
            assets = [asset for asset in ASSETS if asset != "profiles" or day >= snapshot_from]
            counts = _write_day(warehouse, destination, manifest, day, assets)
            manifest.days[str(day)] = {"updated_at": closed[day], "rows": counts}
            manifest.save(destination)
            log(f"{day}: " + ", ".join(f"{count} {asset}" for asset, count in counts.items()))
    return len(due)


def _closed_days(warehouse: Warehouse) -> dict[date, str]:
    days = warehouse.rows(f"select day, updated_at from {warehouse.internal('int_braze_export_days')} order by day")
    return {day: str(updated_at) for day, updated_at in days}


def _batches(days: Iterable[date]) -> Iterator[list[date]]:
    """Days close enough together to share one reading of the views."""
    batch: list[date] = []
    for day in days:
        if batch and (day - batch[0]).days >= BATCH_DAYS:
            yield batch
            batch = []
        batch.append(day)
    if batch:
        yield batch


def _between(relation: str, asset: str, first: date, last: date) -> str:
    return f"select * from {relation} where {ASSETS[asset]} >= '{first}' and {ASSETS[asset]} < '{last + timedelta(1)}'"


def _write_day(
    warehouse: Warehouse, destination: Destination, manifest: Manifest, day: date, assets: list[str]
) -> dict[str, int]:
    files, counts = {}, {}
    for asset in assets:
        file = files[f"{asset}/date={day}/part-0.{manifest.format}"] = destination.stage / asset
        query = _between(f"temp.{asset}", asset, day, day) + " order by row_id"
        counts[asset] = write_file(warehouse.engine.local, query, file, manifest.format)
    # A day is listed only while its files belong together, and the first save fixes the destination's format.
    if manifest.days.pop(str(day), None) or not manifest.days:
        manifest.save(destination)
    destination.put(files)
    return counts


def _write_dictionary(warehouse: Warehouse, destination: Destination) -> None:
    """The types are those of the files, whatever the warehouse calls them."""
    for asset in ASSETS:
        warehouse.engine.hold(asset, f"select * from {warehouse.mart(f'export_braze_{asset}')} limit 0")
    warehouse.engine.hold("described", f"select * from {warehouse.mart('export_braze_dictionary')}")
    query = """
        select described.asset, described.column_name, columns.data_type, described.description
        from temp.described
        inner join duckdb_columns() as columns
            on columns.table_name = described.asset and columns.column_name = described.column_name
        where columns.database_name = 'temp' and described.column_name <> 'UPDATED_AT'
        order by described.asset, columns.column_index
    """
    file = destination.stage / "dictionary"
    write_file(warehouse.engine.local, query, file, "csv")
    destination.put({"data_dictionary.csv": file})
