"""Warehouses that the last release of stored format 1 built are upgraded by a plain build, and lose nothing."""

import shutil
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pytest
from support.commands import currents
from support.events import (
    Delivery,
    conversion,
    custom,
    delete,
    event,
    message,
    moment,
    order,
    orphan,
    purchase,
    start,
    update,
)
from support.first_release import FirstRelease
from support.kills import Point, kill_build
from support.raw_tables import share_tables
from support.warehouse import Result, Warehouse

INTERNAL = "main_braze_internal"
SETTINGS = {
    "apply_merge_candidates": True,
    "braze_historical_merges": "merges.csv",
    "braze_erasure_requests": "requests.csv",
    "braze_exchange_rates": "rates.csv",
    "braze_features": [
        {"name": "views_7d", "event": "viewed", "aggregate": "count", "window_days": 7},
        {"name": "best", "event": "viewed", "aggregate": "max", "property": "score", "type": "number"},
        {"name": "scores", "event": "viewed", "aggregate": "list", "property": "score", "type": "number"},
    ],
}
# Each is what erasure missed in format 1.
SECRETS = ("ann-external", "Pacific/Chatham", "early@example.com", "typed-external")


def at(day, hour=10):
    return f"2025-03-{day:02} {hour:02}:00:00"


@dataclass
class Upgrade:
    warehouse: Warehouse
    before: Path
    old_marts: dict
    result: Result


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    return FirstRelease(tmp_path_factory.mktemp("first_release"))


def type_tables(warehouse, merges="", requests=""):
    (warehouse.folder / "merges.csv").write_text(f"user_id,orphaned_by_id,merged_at\nlong-ago,bob,{at(1)}\n{merges}")
    (warehouse.folder / "requests.csv").write_text(f"user_id,external_user_id\n{requests}")
    (warehouse.folder / "rates.csv").write_text("currency,rate_date,rate\nEUR,2025-03-01,1.25\n")


def deliver(warehouse):
    bob = {"external_user_id": "bob-external"}
    warehouse.export.write(
        custom("early", at(1), email_address=SECRETS[2]) | {"time": 1740783600000}, hour="2025-02-28"
    )
    warehouse.export.write(
        start("bob", at(1), "s1", country="DE", **bob),
        custom("bob", at(1), properties={"score": 2.5}, **bob),
        purchase("long-ago", at(1), 8.0, "EUR", language="de"),
        order("bob", at(1), 10, order_id="twice", **bob),
        start("ann", at(1), "s2", external_user_id=SECRETS[0]),
        message("anon", at(2)),
        start("cat", at(2), "s3", timezone=SECRETS[1]),
        start("dan", at(2), "s4", external_user_id="dan-external"),
        update("twin-1", at(1), email_address="twin@example.com"),
        update("twin-2", at(1, 11), email_address="twin@example.com"),
        orphan("merged", at(2), "bob"),
        order("bob", at(2), 10, order_id="twice", **bob),
        message("bob", at(2), "email.Click", suspected_bot_click_reason=["user_agent"], **bob),
        message("bob", at(2), "email.Click", suspected_bot_click_reason=[], **bob),
        message("bob", at(2), "pushnotification.Open", button_action_type="close", **bob),
        conversion("bob", at(2), "canvas.experimentstep", **bob),
        event(
            "users.behaviors.subscriptiongroup.StateChange",
            "bob",
            at(2),
            channel="sms",
            subscription_group_id="group-1",
            subscription_status="Unsubscribed",
        ),
        delete("early", at(3)),
        custom("bob", at(4, 0), id="open-day", **bob),
    )


@pytest.fixture(scope="module")
def upgrade(first_release, shared_warehouse):
    """Two builds and an export by the old release. Then the bucket expires, and this release builds the next day."""
    warehouse = shared_warehouse()
    deliver(warehouse)
    type_tables(warehouse, merges=f"anon,ann,{at(2)}\ncat,dan,{at(2)}\n", requests=f"{SECRETS[3]},\n")
    first_release.build(warehouse, at(3, 0), vars=SETTINGS)
    assert not first_release.currents(warehouse, "export", "--to", warehouse.folder / "out").returncode
    type_tables(warehouse, requests=f",{SECRETS[0]}\ncat,\n")
    first_release.build(warehouse, at(4, 1), vars=SETTINGS, expect_ok=None)
    assert {text for _, text in warehouse.holders(*SECRETS)} == set(SECRETS)
    before, old_marts = shutil.copyfile(warehouse.database, warehouse.folder / "before.duckdb"), warehouse.marts()

    shutil.copytree(warehouse.export.path, warehouse.folder / "expired")
    warehouse.export.empty()
    # By its last statement, the migration has made every change, and committed none.
    kill_build(warehouse, Point("stg_braze_progress", "upgraded this warehouse"), at(5, 0), vars=SETTINGS)
    assert warehouse.marts() == old_marts
    return Upgrade(warehouse, before, old_marts, warehouse.build(at(5, 0), vars=SETTINGS))


def copy_of(upgrade, warehouse, database):
    shutil.copyfile(database, warehouse.database)
    for file in upgrade.warehouse.folder.glob("*.csv"):
        shutil.copy(file, warehouse.folder)
    return warehouse


def without(rows, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in rows]


def test_closed_days_events_and_merges_are_kept(upgrade):
    marts, old = upgrade.warehouse.marts(), upgrade.old_marts
    closed = [row for row in marts["snapshot_braze_customers"] if row["snapshot_date"] < date(2025, 3, 4)]
    assert closed == [row | {"timezone": None} for row in old["snapshot_braze_customers"]]
    assert without(marts["fct_braze_events"], "loaded_at") == old["fct_braze_events"]
    assert all(row["loaded_at"] for row in marts["fct_braze_events"])
    assert [row["customer_id"] for row in marts["dim_braze_customers"]] == ["anon", "bob", "dan", "twin-2"]
    assert upgrade.warehouse.rows(f"select user_id, found_at from {INTERNAL}.int_braze_applied_merges") == [
        {"user_id": "twin-1", "found_at": moment(at(3, 0))}
    ]
    assert upgrade.warehouse.rows(f"from {INTERNAL}.stg_braze_inputs where added_build_id > 2") == []
    assert "Currents: erased" not in upgrade.result.output and "merges has changed" not in upgrade.result.output


def test_new_days_follow_the_new_rules_and_the_build_says_where_to_restate(upgrade):
    columns = "revenue_lifetime, clicks_30d, opens_30d, conversions_30d, sms_subscription_state"
    rows = upgrade.warehouse.rows(
        f"select {columns} from snapshot_braze_customers where customer_id = 'bob' order by snapshot_date"
    )
    assert [tuple(row.values()) for row in rows[-2:]] == [(30, 2, 1, 1, None), (20, 1, 0, 0, "unsubscribed")]
    assert upgrade.result.output.count("restate_from: 2025-03-02.") == 1


def test_what_erasure_missed_is_gone(upgrade):
    assert not upgrade.warehouse.holders(*SECRETS)


def test_the_export_goes_on_and_sends_only_mended_and_new_days(upgrade, tmp_path):
    out = shutil.copytree(upgrade.warehouse.folder / "out", tmp_path / "out")
    output = currents("export", "--database", upgrade.warehouse.database, "--to", out)
    assert [line[:10] for line in output.splitlines()[:-1]] == ["2025-03-02", "2025-03-03", "2025-03-04"]


def test_each_release_refuses_the_other_format(upgrade, first_release, warehouse):
    for command in (["publish"], ["export", "--to", warehouse.folder / "out"], ["compact"], ["subject", "bob"]):
        assert "Run `dbt build` first" in currents(*command, "--database", upgrade.before, ok=False)
    copy_of(upgrade, warehouse, upgrade.warehouse.database)
    assert "stored format 2" in first_release.build(warehouse, at(5, 0), vars=SETTINGS, expect_ok=False).output
    assert first_release.currents(warehouse, "publish").returncode
    assert warehouse.marts() == upgrade.warehouse.marts()


def test_restating_gives_the_marts_and_layout_of_a_fresh_build(upgrade, new_warehouse):
    restated, fresh = copy_of(upgrade, new_warehouse(), upgrade.warehouse.database), new_warehouse()
    output = restated.build(at(5, 0), vars=SETTINGS | {"restate_from": "2025-03-02"}).output
    assert "upgraded" not in output and "counts some stored events" not in output

    shutil.copytree(upgrade.warehouse.folder / "expired", fresh.export.path, dirs_exist_ok=True)
    # A fresh build would apply the candidate merge at its own clock.
    type_tables(fresh, merges=f"twin-1,twin-2,{at(3, 0)}\n", requests="ann,\ncat,\n")
    fresh.build(at(5, 0), vars=SETTINGS)
    found = restated.marts()
    for mart, rows in fresh.marts().items():
        assert without(found[mart], "loaded_at") == without(rows, "loaded_at"), mart
    layout = (
        "select schema_name, table_name, column_name, data_type from duckdb_columns() where not internal order by all"
    )
    assert restated.rows(layout) == fresh.rows(layout)


@pytest.mark.slow
def test_an_empty_build_is_refused_and_a_kill_just_after_the_upgrade_loses_nothing(upgrade, warehouse):
    copy_of(upgrade, warehouse, upgrade.before)
    assert "stored format 1" in warehouse.build(at(5, 0), "--empty", vars=SETTINGS, expect_ok=False).output
    kill_build(warehouse, Point("stg_braze_erased_profiles", "insert into|create temp"), at(5, 0), vars=SETTINGS)
    warehouse.build(at(5, 0), vars=SETTINGS)
    expected = upgrade.warehouse.marts()
    for mart, rows in warehouse.marts().items():
        assert without(rows, "loaded_at") == without(expected[mart], "loaded_at"), mart


@pytest.mark.slow
def test_events_stored_under_a_wrong_type_come_right(first_release, warehouse):
    recent = [
        message("ann", at(2), id="send"),
        purchase("ann", at(2), 5.0),
        update("ann", at(2), time_zone="Asia/Tokyo"),
    ]
    older = [purchase("ann", at(1), 9.99), order("ann", at(1), 20), order("ann", at(1, 11), 20)]

    def tables(events):
        return share_tables(Delivery(one, moment(one["time"]), moment(one["time"])) for one in events)

    raw = tables(recent) | {f"{name}_ALL": table for name, table in tables(older + recent).items()}
    raw["USERS_MESSAGES_EMAIL_SEND_BACKUP"] = raw["USERS_MESSAGES_EMAIL_SEND_SHARED"]
    with warehouse.connect() as connection:
        connection.execute("create schema raw")
        for name, table in raw.items():
            connection.from_arrow(table).create(f"raw.{name}")
    source = {"vars": {"currents_schema": "raw"}, "env": {"CURRENTS_PATH": None}}
    figures = (
        "select messages_sent_7d, revenue_lifetime::text, timezone from snapshot_braze_customers order by snapshot_date"
    )
    first_release.build(warehouse, at(3, 0), **source)

    assert "restate_from: 2025-03-01." in warehouse.build(at(4, 0), **source).output
    assert [tuple(row.values()) for row in warehouse.rows(figures)] == [
        (0, "0.000000", None),
        (3, "5.000000", None),
        (1, "34.990000", "Asia/Tokyo"),
    ]
    assert [(row["event_type"], row["event_id"]) for row in warehouse.marts()["fct_braze_events"]] == sorted(
        (one["event_type"], one["id"]) for one in older + recent
    )
