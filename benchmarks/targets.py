"""The comparisons that have a target: against the baseline, and against short history."""

import sys
import time
from functools import cache
from pathlib import Path

import duckdb

from .rig import BASELINE_PYTHON, Cost, Warehouse, median, report, simulated, timed

# The baseline counts repeated orders, some bots and copied conversions, so those sums are not compared.
_COUNTS = """
select
    (select count(*) from {side}.fct_braze_events),
    (select count(*) from {side}.fct_braze_purchases),
    (select count(*) from {side}.dim_braze_profiles),
    (select count(distinct customer_id) from {side}.dim_braze_profiles),
    (select count(*) from {side}.dim_braze_sessions),
    count(*), sum(sessions_7d), sum(sessions_30d), sum(sessions_lifetime),
    sum(days_since_last_session), sum(custom_events_30d)
from {side}.snapshot_braze_customers
"""


def against_baseline(baseline: Path, profiles: int, days: int, seed: int) -> None:
    # The baseline does not erase, so erasure is timed apart, as a shape.
    warehouse = Warehouse(simulated(profiles=profiles, days=days + 3, seed=seed, erasures_per_day=0))
    theirs = warehouse.folder / "baseline.duckdb"

    def both(day: int) -> tuple[Cost, Cost]:
        warehouse.deliver(day)
        return warehouse.build(), timed(BASELINE_PYTHON, baseline, warehouse.bucket, theirs, warehouse.as_of)

    ours, base = both(days)
    (events,) = warehouse.row("select count(*) from fct_braze_events")
    report(f"Backfill, {events:,} events", ours, base, f"{base.seconds / ours.seconds:.1f}x faster")
    pairs = [both(days + added) for added in (1, 2, 3)]
    _ratio("Adding a day", median([pair[0] for pair in pairs]), median([pair[1] for pair in pairs]))

    with duckdb.connect(warehouse.database, read_only=True) as connection:
        connection.execute(f"attach '{str(theirs).replace(chr(39), 2 * chr(39))}' as baseline (read_only)")
        counts = []
        for side in ("currents", "baseline"):
            connection.execute(f"use {side}")
            counts.append(connection.execute(_COUNTS.format(side=side)).fetchall())
    if counts[0] != counts[1]:
        sys.exit(f"The counts differ:\nours     {counts[0]}\nbaseline {counts[1]}")
    report("Counts of events, purchases, profiles, sessions and snapshot sums", "equal")

    report("Nothing new", warehouse.build())
    _queries(warehouse)
    _reading(warehouse, ours)


def history(seed: int) -> None:
    costs = {}
    for days in (36, 360):
        warehouse = Warehouse(simulated(profiles=30_000, days=days + 3, seed=seed, erasures_per_day=0))
        backfill = warehouse.deliver(days).build()
        costs[days] = backfill, median([warehouse.deliver(days + added).build() for added in (1, 2, 3)])
    _ratio("Backfill of 360 days against 36", costs[360][0], costs[36][0])
    _ratio("Adding a day to 360 days against 36", costs[360][1], costs[36][1])


def _queries(warehouse: Warehouse) -> None:
    (day,) = warehouse.row("select max(closed_date) - 10 from rpt_braze_days")
    (customer,) = warehouse.row("select quantile_disc(customer_id, 0.5) from dim_braze_customers")
    for label, table, condition in [
        ("One day's facts", "fct_braze_events", f"date(create_timestamp) = '{day}'"),
        ("One day's snapshot", "snapshot_braze_customers", f"snapshot_date = '{day}'"),
        ("One customer's snapshots", "snapshot_braze_customers", f"customer_id = '{customer}'"),
        ("One customer's events", "fct_braze_events", f"user_id = '{customer}'"),
    ]:
        part, whole = scan(warehouse.database, table, condition), scan(warehouse.database, table, "true")
        report(label, f"{part * 1000:.0f} ms", f"{whole:.1f} s in full", f"{part / whole:.1%}")


def _reading(warehouse: Warehouse, backfill: Cost) -> None:
    """Each report whole, the first publish and every day's export, as shares of the backfill's time."""
    (names,) = warehouse.row("select list(view_name) from duckdb_views() where view_name like 'rpt_braze_%'")
    times = {f"`{name}`": scan(warehouse.database, name, "true") for name in names}
    times["The first `currents publish`"] = warehouse.currents("publish").seconds
    times["`currents export` of every day"] = warehouse.currents("export", "--to", warehouse.folder / "out").seconds
    for work, seconds in sorted(times.items(), key=lambda pair: -pair[1]):
        report(work, f"{seconds:.1f} s", f"{seconds / backfill.seconds:.1%}")


@cache
def scan(database: Path, table: str, condition: str) -> float:
    with duckdb.connect(database, read_only=True) as connection:
        began = time.perf_counter()
        connection.execute(f"select max(hash(columns(*))) from {table} where {condition}").fetchall()
        return time.perf_counter() - began


def _ratio(work: str, ours: Cost, other: Cost) -> None:
    report(work, ours, other, f"{ours.seconds / other.seconds:.2f}x the time")
