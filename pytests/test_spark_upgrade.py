"""A Spark warehouse that the first release built moves to a new schema whole, after its bucket has expired."""

import json
import os
import subprocess

import pytest
from support.emulators import command
from support.events import custom, delete, order, orphan, purchase, start, update
from support.export import Export
from support.first_release import FirstRelease
from support.kills import Point, kill_build
from support.remote import SparkWarehouse

pytestmark = pytest.mark.spark_upgrade
FEATURES = {"braze_features": [{"name": "views_7d", "event": "viewed", "aggregate": "count", "window_days": 7}]}
SECRET = "gone@example.com"


def at(day, hour=10):
    return f"2025-03-{day:02} {hour:02}:00:00"


def test_closed_days_events_and_erasures_are_kept(tmp_path, tmp_path_factory, parse_cache, spark_port):
    export, saved = Export(tmp_path / "export"), tmp_path / "saved"
    export.write(
        start("bob", at(1), "s1", country="DE", external_user_id="bob-external"),
        custom("bob", at(1)),
        purchase("merged", at(1), 8.5),
        orphan("merged", at(2), "bob"),
        *(order("bob", at(day), 10, order_id="twice") for day in (1, 2)),
        update("bob", at(2), time_zone="Europe/Berlin"),
        update("gone", at(1), email_address=SECRET),
        delete("gone", at(3)),
        custom("bob", at(4, 0), id="open-day"),
    )
    builds = [json.dumps(FEATURES | {"currents_path": str(export.path), "as_of": at(day, 1)}) for day in (3, 4)]
    first = subprocess.run(
        command("first-spark", "first_release_on_spark.py", saved, *builds),
        cwd=FirstRelease(tmp_path_factory.mktemp("first_release")).project,
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "SPARK_LOCAL_IP": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert not first.returncode, first.stdout[-3000:] + first.stderr[-3000:]

    old = SparkWarehouse(tmp_path, parse_cache, spark_port, "old", FEATURES, {})
    for table in saved.iterdir():
        schema, name = table.name.split(".")
        schema = "old_braze_internal" if schema.endswith("internal") else "old_braze"
        old.rows(f"create schema if not exists {schema}")
        old.rows(f"create table {schema}.{name} using parquet location '{table}'")
    # That release rewrote its store only once a week.
    assert SECRET in str(old.rows("select * from old_braze_internal.stg_braze_event_store"))
    assert "braze_upgrade_from: old" in old.build(at(5, 0), "-s", "+stg_braze_progress", expect_ok=False).output

    new = SparkWarehouse(tmp_path, parse_cache, spark_port, "new", FEATURES, {})
    new.create_schemas()
    upgrading = {"braze_upgrade_from": "old"}
    kill_build(new, Point("stg_braze_progress", r"create table \S+\.braze_builds"), at(5, 0), vars=upgrading)
    assert "restate_from: 2025-03-02" in new.build(at(5, 0), vars=upgrading).output

    for mart, where in [("snapshot_braze_customers", "snapshot_date < '2025-03-04'"), ("fct_braze_events", "true")]:
        before = old.rows(f"select * from old_braze.{mart}")
        columns = ", ".join(name for name in before[0] if name != "properties")
        rows = [f"select {columns} from {name}_braze.{mart} where {where} order by all" for name in ("old", "new")]
        assert old.rows(rows[0]) == new.rows(rows[1]) and len(before) > 3
    [day] = new.rows("select * from new_braze.snapshot_braze_customers where snapshot_date = '2025-03-04'")
    assert (day["revenue_lifetime"], day["timezone"], day["views_7d"]) == (18.5, "Europe/Berlin", 2)
    assert SECRET not in str(new.rows("select * from new_braze_internal.stg_braze_event_store"))
