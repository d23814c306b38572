"""With nothing set, a build tells the demo's story, and the demo and real events never share a database."""

import shutil

import pytest
from support.events import custom

NOTHING_SET = {"CURRENTS_PATH": None, "CURRENTS_DB": None}


@pytest.fixture(scope="module")
def demo(shared_warehouse):
    warehouse = shared_warehouse()
    warehouse.database = warehouse.folder / "demo.duckdb"
    warehouse.build(env=NOTHING_SET)
    return warehouse


def test_the_story(demo):
    def by_day(customer, column):
        rows = demo.marts()["snapshot_braze_customers"]
        return {row["snapshot_date"].day: row[column] for row in rows if row["customer_id"] == customer}

    assert by_day("dormant", "days_since_last_purchase") == {day: day - 1 for day in range(1, 8)}
    assert list(by_day("orphan", "customer_id")) == [2, 3, 4]
    assert [by_day("regular", "purchases_lifetime")[day] for day in (3, 4, 5)] == [0, 1, 2]
    assert [day for day, seconds in by_day("late-flusher", "avg_session_seconds_30d").items() if seconds] == [6, 7]
    assert demo.rows("select user_id from fct_braze_purchases where is_phantom") == [{"user_id": "late-flusher"}]


@pytest.mark.slow
def test_real_events_are_refused_by_the_demo_database(demo):
    demo.export.write(custom("real-person", "2025-03-09"))
    assert "holds the demo" in demo.build("2025-03-10", expect_ok=False).output
    assert not demo.holders("real-person")


@pytest.mark.slow
def test_the_demo_is_refused_by_a_real_database(demo, warehouse):
    shutil.copyfile(demo.database, warehouse.database)
    warehouse.execute("update main_braze_internal.braze_builds set source_kind = 'avro'")
    warehouse.execute("drop table main_braze_internal.users_userorphan")
    assert "holds real events" in warehouse.build(env={"CURRENTS_PATH": None}, expect_ok=False).output
    assert not warehouse.rows("from information_schema.tables where table_name = 'users_userorphan'")
