"""A backfill and a day on Postgres, from raw tables. The PG* variables name a database that may be written to."""

from datetime import timedelta

import duckdb

from .rig import BIN, PROJECT, START, WORK, Cost, Warehouse, median, report, simulated, timed

_RAW, _MARTS = "braze_bench_raw", "braze_bench"
# The columns of the stored events that the raw tables get, under Braze's names.
_COLUMNS = """
    event_id as id, cast(epoch(event_timestamp) as bigint) as time, delivered_at as loaded_at, user_id,
    external_user_id, app_id, app_group_id, session_id, duration, orphaned_by_id, name, properties, product_id,
    currency, campaign_id,
    case when name is null then cast(order_total as real) end as price, canvas_id, canvas_step_id, dispatch_id,
    machine_open, channel, subscription_status, subscription_group_id, platform, country, language, timezone, device_id
"""


def history(seed: int) -> None:
    costs = {days: _backfill_and_day(days, seed) for days in (36, 360)}
    for work, long, short in zip(("Postgres: backfill", "Postgres: adding a day"), costs[360], costs[36], strict=True):
        figures = (f"{cost.seconds:.1f} s" for cost in (long, short))
        report(f"{work}, 360 days against 36", *figures, f"{long.seconds / short.seconds:.2f}x the time")


def _backfill_and_day(days: int, seed: int) -> tuple[Cost, Cost]:
    warehouse = Warehouse(simulated(profiles=5_000, days=days + 3, seed=seed, erasures_per_day=0)).deliver(days + 3)
    warehouse.build("--select", "+stg_braze_event_store", "--indirect-selection", "empty")
    _psql(f"drop schema if exists {_RAW}, {_MARTS}, {_MARTS}_braze_internal cascade; create schema {_RAW}")
    with duckdb.connect(warehouse.database, read_only=True) as connection:
        stored = "from main_braze_internal.stg_braze_event_store where outcome = 'stored'"
        for (event_type,) in connection.execute(f"select distinct event_type {stored}").fetchall():
            rows = connection.sql(f"select {_COLUMNS} {stored} and event_type = ? order by 3", params=[event_type])
            rows.write_csv(str(WORK / "rows.csv"))
            types = (str(kind).replace("DOUBLE", "float8") for kind in rows.types)
            columns = ", ".join(f"{name} {kind}" for name, kind in zip(rows.columns, types, strict=True))
            table = f"{_RAW}.{event_type.lower().replace('.', '_')}"
            _psql(f"create table {table} ({columns})", rf"\copy {table} from 'rows.csv' csv header", f"analyze {table}")
    # Rows that were loaded after a build's clock wait for a later build, so each build takes one more day.
    backfill, *daily = (_build(days + added) for added in range(4))
    return backfill, median(daily)


def _build(days: int) -> Cost:
    env = {
        "CURRENTS_AS_OF": f"{START + timedelta(days)} 00:30:00",
        "CURRENTS_TARGET_SCHEMA": _MARTS,
        "DBT_TARGET_PATH": WORK / "postgres_target",
        "DBT_LOG_PATH": WORK / "postgres_logs",
    }
    return timed(BIN / "dbt", "build", "-t", "postgres", "--vars", f"currents_schema: {_RAW}", env=env, cwd=PROJECT)


def _psql(*commands: str) -> None:
    timed("psql", "-v", "ON_ERROR_STOP=1", *(f"--command={sql}" for sql in commands), cwd=WORK)
