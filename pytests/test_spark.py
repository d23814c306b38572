"""Spark with Iceberg and two executors, held to what DuckDB makes of the same history."""

import json
import os
from unittest.mock import patch

import pyarrow.parquet
import pytest
from support.commands import currents
from support.events import custom, purchase
from support.export import Export
from support.kills import Point, kill_build
from support.remote import SparkWarehouse
from support.twins import ERASED_ID, MODELS, SETTINGS, Twins

pytestmark = pytest.mark.warehouse
STORE = "stg_braze_event_store"
STORE_ONLY = ("--select", f"+{STORE}", "--indirect-selection", "empty")


@pytest.fixture(scope="module")
def twins(tmp_path_factory, parse_cache, shared_warehouse, spark_port):
    spark = SparkWarehouse(tmp_path_factory.mktemp("spark"), parse_cache, spark_port, "twin", SETTINGS, MODELS)
    twins = Twins(shared_warehouse(), spark)
    twins.first_build()
    assert holds_the_erased(spark)
    twins.erase()
    twins.restate()
    return twins


def holds_the_erased(spark) -> bool:
    tables = map(pyarrow.parquet.read_table, spark.stored_files())
    columns = (column for table in tables for column in table.columns if column.type == "string")
    return any(ERASED_ID in value for column in columns for value in column.drop_null().to_pylist())


def test_every_mart_equals_duckdbs(twins):
    twins.assert_same()


def test_no_file_holds_an_erased_id(twins):
    assert not holds_the_erased(twins.other)


def test_the_commands_write_what_they_do_on_duckdb(twins):
    twins.assert_same_commands()


def test_executors_load_files_and_a_killed_build_stores_them_once(tmp_path, parse_cache, spark_port):
    export, rates = Export(tmp_path / "export"), tmp_path / "rates.csv"
    settings = {"currents_schema": None, "currents_path": str(export.path), "braze_exchange_rates": str(rates)}
    spark = SparkWarehouse(tmp_path, parse_cache, spark_port, "loaded", settings, {})
    rates.write_text("Currency;Rate Date;Rate\nEUR;28.02.2025;1,25\n")
    events = [purchase("ann", f"2025-03-01 {hour}:00", 9.99, "EUR", id=f"bought-{hour}") for hour in (10, 11, 12)]
    export.write(*events, custom("ann", "2025-03-01 10:00", "it's", id="seen"))
    export.write(events[0], hour="2025-03-01 14:00")
    [cut] = export.write(custom("ann", "2025-03-01 15:00", id="cut"))
    cut.write_bytes(cut.read_bytes()[:-20])

    def load() -> str:
        """In this process, whose session dbt then joins."""
        spark.use({"type": "spark", "method": "session", "host": "localhost"})
        with patch.dict(os.environ, spark.environment()):
            output = currents("load")
        spark.use(spark.output())
        return output

    output = load()
    assert "Loaded 6 files (1 failed), 5 rows" in output and f"{cut} was not loaded" in output
    assert "Loaded 1 files (1 failed), 0 rows" in load()

    # Its rows are in the store, and its files are not yet listed.
    kill_build(spark, Point(STORE, r"insert into \S+\.braze_files"), None, *STORE_ONLY)
    assert spark.rows(f"select count(*) as n from loaded_braze_internal.{STORE}") == [{"n": 5}]
    spark.build(None, *STORE_ONLY)
    stored = spark.rows(f"select event_id, outcome, name, fields from loaded_braze_internal.{STORE} order by 1, 2")
    assert [(row["event_id"], row["outcome"]) for row in stored] == [
        ("bought-10", "duplicate"),
        *((event_id, "stored") for event_id in ("bought-10", "bought-11", "bought-12", "seen")),
    ]
    assert (json.loads(stored[1]["fields"])["price"], stored[-1]["name"]) == (9.99, "it's")
    assert spark.rows("select rate from loaded_braze_internal.stg_braze_inputs") == [{"rate": 1.25}]
    assert not spark.rows("select * from loaded_braze_internal.braze_inbox_rows")
