"""Each promise is broken on purpose and its guard fires, in a warehouse so large that guards narrow their scope."""

import json
import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest
from support.events import conversion, custom, delete, message, orphan, purchase, seconds, start
from support.warehouse import MART_KEYS, PROJECT

GUARDS = {path.stem for path in (PROJECT / "tests/guards").glob("*.sql")}
CORE_FOLDERS = ("facts", "dimensions", "snapshot", "exports", "operations")
PROGRESS = "main_braze_internal.braze_model_progress"
STORE = "main_braze_internal.stg_braze_event_store"
SNAPSHOT = "main.snapshot_braze_customers"
LAST_DAY = "snapshot_date = '2025-03-04'"

BREAKAGES = {
    "an event is stored again": (
        "guard_event_keys",
        f"update {STORE} set event_id = 'old' where event_id = 'open'",
    ),
    "an event has no id": ("guard_event_keys", f"update {STORE} set event_id = null where event_id = 'open'"),
    "a delivered row is lost": ("guard_deliveries_add_up", f"delete from {STORE} where outcome = 'duplicate'"),
    "a closed event changes": (
        "guard_closed_days_unchanged",
        f"update {STORE} set order_total = 99 where event_id = 'new'",
    ),
    "a closed day gains an event": (
        "guard_closed_days_unchanged",
        f"update {STORE} set create_timestamp = '2025-03-04' where event_id = 'open'",
    ),
    "a closed snapshot value changes": (
        "guard_closed_days_unchanged",
        f"update {SNAPSHOT} set sessions_7d = 5 where {LAST_DAY} and customer_id = 'a'",
    ),
    "a fact has no profile": ("guard_facts_have_profiles", "delete from main.dim_braze_profiles where user_id = 'd'"),
    "a chain stops half way": (
        "guard_merges_resolved",
        "update main.dim_braze_profiles set customer_id = 'b' where user_id = 'c'",
    ),
    "an erased event is not blank": ("guard_erased_are_gone", f"update {STORE} set is_blanked = false"),
    "an erased customer is in the snapshot": (
        "guard_erased_are_gone",
        f"update {SNAPSHOT} set customer_id = 'gone' where {LAST_DAY} and customer_id = 'd'",
    ),
    "the snapshot sees the future": (
        "guard_snapshot_complete",
        f"update {SNAPSHOT} set last_session_at = '2025-03-05' where {LAST_DAY}",
    ),
    "the snapshot has an open day": (
        "guard_snapshot_complete",
        f"insert into {SNAPSHOT} select * replace ('2025-03-05' as snapshot_date) from {SNAPSHOT} limit 1",
    ),
    "the snapshot lacks a customer": (
        "guard_snapshot_complete",
        f"delete from {SNAPSHOT} where {LAST_DAY} and customer_id = 'bulk'",
    ),
}


@pytest.fixture(scope="module")
def built(shared_warehouse):
    """A backfill that passed its guards, and then a day that has yet to be checked."""
    warehouse = shared_warehouse()
    (bulk,) = warehouse.export.write(custom("bulk", "2025-03-01"))
    ids = pl.select(id=pl.int_range(200_000).cast(pl.String))
    ids.with_columns(user_id=pl.lit("bulk"), time=pl.lit(seconds("2025-03-01"))).write_avro(bulk, name="Bulk")
    old = purchase("a", "2025-03-01", 5.0, id="old")
    warehouse.export.write(old, orphan("b", "2025-03-02", "a"), orphan("c", "2025-03-02", "b"))
    assert warehouse.build("2025-03-04").having("pass") >= GUARDS
    assert _verdict(warehouse) == (1, True)

    at = "2025-03-04 12:00"
    warehouse.export.write(old, purchase("a", at, 7.0, id="new"), start("d", at, "s"), delete("gone", at), hour=at)
    opened = message("a", at, "email.Open", external_user_id="ann")
    warehouse.export.write(message("a", at), opened, conversion("a", at))
    warehouse.export.write(purchase("a", "2025-03-05", 1.0, id="open"))
    warehouse.dbt("run", as_of="2025-03-05 01:00")
    return warehouse


@pytest.fixture
def copy(built, warehouse):
    shutil.copyfile(built.database, warehouse.database)
    return warehouse


@pytest.fixture(scope="module")
def all_broken(built, shared_warehouse):
    warehouse = shared_warehouse()
    shutil.copyfile(built.database, warehouse.database)
    for _, breakage in BREAKAGES.values():
        warehouse.execute(breakage)
    return warehouse, warehouse.dbt("test", "--select", "tag:braze_guard", expect_ok=False)


def test_every_guard_fails_the_run(all_broken):
    warehouse, result = all_broken
    assert result.having("fail") >= GUARDS
    assert _verdict(warehouse) == (2, False)


@pytest.mark.parametrize("name", BREAKAGES)
def test_one_breakage_is_enough(built, all_broken, name):
    guard, breakage = BREAKAGES[name]
    query = next((all_broken[0].target / "compiled").rglob(f"{guard}.sql")).read_text()
    with duckdb.connect(built.database) as connection:
        assert not connection.sql(query).fetchall()
        connection.begin()
        connection.execute(breakage)
        assert connection.sql(query).fetchall()
        connection.rollback()


def test_every_test_of_a_core_mart_can_fail(built, copy):
    nodes = json.loads((built.target / "manifest.json").read_text())["nodes"]
    tests = {
        test["name"]: nodes[test["attached_node"]]["name"]
        for test in nodes.values()
        if test.get("test_metadata") and Path(test["original_file_path"]).parent.name in CORE_FOLDERS
    }
    assert set(tests.values()) >= set(MART_KEYS)
    with copy.connect() as connection:
        kinds = dict(connection.sql("select table_name, table_type from information_schema.tables").fetchall())
        for mart in set(tests.values()):
            connection.execute(f"create table doubled_{mart} as from {mart} union all from {mart}")
        for mart in set(tests.values()):
            connection.execute(f"drop {'view' if kinds[mart] == 'VIEW' else 'table'} {mart}")
            connection.execute(f"alter table doubled_{mart} rename to {mart}")
        connection.execute("delete from dim_braze_profiles where user_id = 'd'")
        connection.execute("delete from dim_braze_customers where customer_id = 'a'")

    result = copy.dbt("test", "--select", *tests, vars={"audit_history": True}, expect_ok=False)
    assert {name: result.statuses[name] for name in tests} == dict.fromkeys(tests, "fail")
    assert _verdict(copy) == (2, False)


@pytest.mark.slow
def test_a_table_that_is_behind_withholds_the_verdict(copy):
    copy.execute(f"update {PROGRESS} set build_id = 1 where node_id like '%.dim_braze_customers'")
    copy.dbt("test")
    assert _verdict(copy) != (2, True)


@pytest.mark.slow
def test_an_audit_finds_damage_to_old_days_and_it_is_not_forgotten(copy):
    copy.execute(f"update {STORE} set order_total = 99 where event_id = 'old' and outcome = 'stored'")
    copy.execute(f"delete from {STORE} where event_id = '7'")
    copy.execute(f"delete from {SNAPSHOT} where snapshot_date = '2025-03-02'")
    copy.dbt("test")
    assert _verdict(copy) == (2, True)

    guards = ("test", "--select", "tag:braze_guard")
    fired = {"guard_closed_days_unchanged", "guard_deliveries_add_up", "guard_snapshot_complete"}
    assert copy.dbt(*guards, vars={"audit_history": True}, expect_ok=False).having("fail") >= fired
    assert copy.dbt(*guards, expect_ok=False).having("fail") >= fired
    assert _verdict(copy) == (2, False)


def _verdict(warehouse):
    sql = f"select build_id, has_passed from {PROGRESS} where node_id = 'verdict' order by noted_at desc"
    return tuple(warehouse.rows(sql)[0].values())
