"""The same history gives the same marts on DuckDB and on Spark with two executors, even when builds are killed."""

import shutil
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
from support import events, oddities
from support.compare import assert_same_marts
from support.histories import History
from support.raw_tables import plain_tables, share_tables
from support.spark import SparkWarehouse, assert_same_reports, killed_at, spark_session
from support.warehouse import MART_KEYS, Warehouse
from test_features_cookbook import EVENTS as RECIPE_EVENTS
from test_features_cookbook import SETTINGS

pytest.importorskip("pyspark", reason="make test-spark installs the spark extra")
pytestmark = pytest.mark.spark

FIRST, SECOND, THIRD = datetime(2025, 2, 9, 12, 30), datetime(2025, 2, 14, 0, 30), datetime(2025, 2, 16, 0, 30)
STORE = ("--select", "stg_braze_event_store", "--indirect-selection", "empty")
CORE_MARTS = ("--select", *(f"+{mart}" for mart in MART_KEYS))
# The SQL of `order` fails on one event, which only DuckDB can tell from a missing value.
RECIPES = SETTINGS | {"braze_features": [row for row in SETTINGS["braze_features"] if row["name"] != "order"]}
ERASED = "o'brien\\007"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with spark_session(tmp_path_factory.mktemp("spark"), "local-cluster[2,1,1536]") as session:
        yield session


@pytest.fixture(scope="module")
def history():
    # Each link of a chain of merges is a Spark job.
    with patch.object(oddities, "CHAIN_DEPTH", 3):
        history = History(1, builds=4, late_files=True)
    for event in RECIPE_EVENTS:
        history.add(event | {"time": event["time"] - 22 * 86400}, punctual=True)
    history.add(events.custom("asked", "2025-02-03 10:00", external_user_id=ERASED), punctual=True)
    return history


class Engines:
    """One export, built on both engines."""

    def __init__(self, duck: Warehouse, spark, history):
        self.duck, self.history, self.until = duck, history, datetime.min
        self.spark = SparkWarehouse(spark, duck.folder / "spark", "avro", duck.export.path)
        self.type_in("braze_exchange_rates", history.rates_csv())
        self.type_in("braze_erasure_requests", "user_id,external_user_id\n")

    def type_in(self, name, text):
        (self.spark.folder / "seeds" / f"{name}.csv").write_text(text)

    def deliver(self, until):
        self.duck.export.deliver(self.history.landed(self.until, until))
        self.until = until

    def build_duck(self, as_of, **settings):
        seeds = {name: f"spark/seeds/{name}.csv" for name in ("braze_exchange_rates", "braze_erasure_requests")}
        self.duck.build(as_of, vars=RECIPES | seeds | settings)

    def build_spark(self, as_of, *dbt_args, expect_ok=True, **settings):
        return self.spark.build(as_of, *dbt_args, vars=RECIPES | settings, expect_ok=expect_ok)

    def kill_spark(self, statement, as_of, *dbt_args, **settings):
        with killed_at(statement):
            self.build_spark(as_of, *dbt_args, expect_ok=False, **settings)

    def unlock(self):
        self.spark.dbt("run-operation", "braze_currents.unlock", vars=RECIPES)

    def stored(self, table="stg_braze_event_store"):
        columns = "build_id, delivery_id, create_timestamp, user_id, external_user_id"
        return self.spark.rows(f"select {columns} from {self.spark.internal}.{table} order by 1, 2")

    def assert_same(self, context):
        assert_same_marts(self.spark.marts(), self.duck.marts(), context)


def _write_broken_files(export):
    def write(name):
        return export.write(*(events.custom(name, "2025-02-05 10:00", "x" * 9000) for _ in range(5)))[0]

    cut, garbled, other = write("cut"), write("garbled"), write("other")
    cut.write_bytes(cut.read_bytes()[:-30])
    head, _, tail = garbled.read_bytes().rpartition(b"\x0egarbled")
    garbled.write_bytes(head + b"\x0dgarbled" + tail)
    other.write_text("not Avro, whatever its name says")
    return {str(cut), str(garbled), str(other)}


def test_a_history_from_avro(warehouse, spark, history):
    both = Engines(warehouse, spark, history)
    both.deliver(FIRST)
    broken = _write_broken_files(warehouse.export)
    warehouse.export.write(*(events.purchase("mixed", "2025-02-06", price) for price in (2.5, "3")), codec="deflate")
    both.build_duck(FIRST)
    both.build_spark(FIRST, *CORE_MARTS, "+dim_braze_visits", "rpt_braze_files", "--indirect-selection", "empty")
    both.assert_same("the first build")
    failed = both.spark.rows("select file_path from avro.rpt_braze_files where status = 'failed'")
    assert {row["file_path"] for row in failed} == broken
    # The driver is in this list too.
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3

    # Killed with late files stored and closed days restated, one statement short of its record.
    before = both.stored()
    both.deliver(SECOND)
    both.kill_spark(r"insert into \S+braze_builds", SECOND, *STORE, restate_from="2025-02-01")
    assert len(both.stored("braze_store_rows")) > len(before)
    assert both.stored() == before
    assert "Another build is running" in both.build_spark(SECOND, *STORE, expect_ok=False).output
    both.unlock()

    # Killed with the snapshot's seals moved, and the rows that an erasure keeps copied aside.
    both.type_in("braze_erasure_requests", f"user_id,external_user_id\n,{ERASED}\n")
    both.build_duck(SECOND)
    both.kill_spark(r"insert overwrite \S+snapshot_braze_customers", SECOND, "--select", "+snapshot_braze_customers",
                    "--indirect-selection", "empty")  # fmt: skip
    # A kill in the middle of a write can lose a partition's files, or leave some that the catalog does not list.
    snapshot = both.spark.location("avro.snapshot_braze_customers")
    shutil.move(snapshot / "snapshot_date=2025-02-04", snapshot / "snapshot_date=2025-02-12")
    assert ERASED in {row["external_user_id"] for row in both.stored()}
    assert not both.spark.rows("select 1 from avro_braze_internal.int_braze_events where user_id = 'asked' "
                               "and external_user_id is not null")  # fmt: skip
    both.unlock()

    # Killed once restating has been recorded, before the partitions that it replaced are dropped.
    both.deliver(THIRD)
    both.build_duck(THIRD, restate_from="2025-02-07")
    both.kill_spark(r"alter table \S+braze_store_rows drop", THIRD, *STORE, restate_from="2025-02-07")
    assert len(both.stored()) == len(warehouse.rows("select 1 from main_braze_internal.stg_braze_event_store"))

    lock = f"{both.spark.internal}.braze_lock"
    spark.sql(f"alter view {lock} set tblproperties ('braze.seen_at' = '1')")
    result = both.build_spark(THIRD, "--exclude-resource-type", "unit_test")
    assert {status for name, status in result.statuses.items() if name.startswith("guard_")} == {"pass"}
    both.assert_same("after an erasure, restating and three kills")
    assert_same_reports(both.spark, warehouse)
    assert both.stored("braze_store_rows") == both.stored()
    folder = both.spark.location(f"{both.spark.internal}.braze_store_rows")
    files = spark.read.option("recursiveFileLookup", True).parquet(str(folder))
    assert files.count() == len(both.stored())
    assert ERASED not in {row.external_user_id for row in files.select("external_user_id").collect()}


def test_a_history_from_raw_tables(warehouse, spark, history):
    engine = SparkWarehouse(spark, warehouse.folder / "spark", "tables")
    settings = {"currents_schema": "raw", "include_pii": True}
    spark.sql("create schema raw")
    warehouse.execute("create schema raw")
    kinds = ("SessionStart", "SessionEnd", "Purchase", "UserOrphan", "UserDeleteRequest", "email.Send")
    for as_of in (FIRST - timedelta(5), FIRST):
        landed = [row for row in history.landed(datetime.min, as_of) if row.event["event_type"].endswith(kinds)]
        tables = share_tables(row for row in landed if "messages" in row.event["event_type"])
        tables |= plain_tables(row for row in landed if "messages" not in row.event["event_type"])
        for name, table in tables.items():
            path = engine.write_table(f"raw.{name}", table)
            warehouse.execute(f"create or replace table raw.{name} as from '{path}'")
        warehouse.build(as_of, vars=settings, env={"CURRENTS_PATH": None})
        if as_of < FIRST:
            engine.build(as_of, "--select", "+stg_braze_event_store", "--indirect-selection", "empty", vars=settings)
    engine.build(FIRST, *CORE_MARTS, "--indirect-selection", "empty", vars=settings)

    assert_same_marts(engine.marts(), warehouse.marts())
    outcomes = "select outcome, count(*) as n from {}_braze_internal.stg_braze_event_store group by 1 order by 1"
    assert engine.rows(outcomes.format("tables")) == warehouse.rows(outcomes.format("main"))
