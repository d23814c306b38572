"""On random histories and build schedules, the marts equal a plain-Python reading of the rules, and one backfill.

Set HISTORY_SEEDS, as in `HISTORY_SEEDS="2 3 4"`, to run more histories.
"""

import os
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest
from support.compare import assert_same_marts, assert_same_rows
from support.events import Delivery, delete, end, group_change, moment, order, orphan, purchase, start
from support.histories import DAYS, History
from support.oddities import DORMANT
from support.reference import Build, Exclusion, expected_marts, follow
from support.replay import Replay
from support.tables import put_table
from support.unwanted import add_unwanted

SEEDS = sorted({1, *map(int, os.environ.get("HISTORY_SEEDS", "").replace(",", " ").split())})
EXPORTS = [f"export_braze_{asset}" for asset in ("activations", "engagements", "conversions", "profiles")]
# These tell of builds and deliveries, which an exclusion does not take back.
OPERATIONAL = {f"rpt_braze_{name}" for name in ("days", "files", "exclusions", "rejected_events")}


@pytest.mark.parametrize("seed", SEEDS)
def test_punctual_files_give_the_same_marts_daily_or_in_one_backfill(new_warehouse, seed):
    history = History(seed, builds=5)
    daily = Replay(new_warehouse(), history, "Pacific/Auckland")
    for as_of in history.builds:
        marts = daily.build(as_of)

    sharded = Replay(new_warehouse(), history, braze_shard_profiles=40)
    assert_same_marts(marts, sharded.build(history.builds[-1]), "incremental builds against one backfill in shards")
    assert len(marts["dim_braze_profiles"]) > 80
    assert_same_rows(daily.warehouse, sharded.warehouse, EXPORTS)

    dormant = [row for row in marts["snapshot_braze_customers"] if row["customer_id"] == DORMANT]
    assert [row["days_since_last_purchase"] for row in dormant] == list(range(DAYS))


@pytest.mark.parametrize("seed", SEEDS)
def test_late_files_are_stamped_late_until_restated(warehouse, seed):
    history = History(seed, builds=4, late_files=True)
    daily = Replay(warehouse, history, "America/Los_Angeles")
    for as_of in history.builds:
        daily.build(as_of)

    now = history.builds[-1]
    daily.build(now, restate_from=history.builds[2].date() + timedelta(days=1))
    restated = daily.build(now, restate_from=history.start.date())
    fresh = expected_marts(history.deliveries, [Build(now)], history.rates)
    assert_same_marts(restated, fresh, "restating from the first day against a fresh build")


@pytest.mark.parametrize("seed", SEEDS)
def test_exclusions_give_the_marts_of_a_warehouse_that_never_received_the_events(new_warehouse, seed):
    history = History(seed, builds=4)
    rows = add_unwanted(history)
    first, _, middle, last = history.builds
    daily = Replay(new_warehouse(), history)
    daily.build(first)
    daily.build(middle, exclusions=rows)
    # The table is unchanged, but new merges, ids and workspaces widen what it leaves out of closed days.
    daily.build(last, exclusions=rows)

    _, kept, erased = follow(history.deliveries, daily.builds)
    keys = {(event.type, event.id) for event in kept}
    spared = new_warehouse()
    landed = history.landed(datetime.min, last)
    spared.export.deliver(one for one in landed if (one.event["event_type"], one.event["id"]) in keys)
    put_table(spared, "braze_exchange_rates", history.rates)
    put_table(spared, "braze_erasure_requests", [(user,) for user in erased])
    spared.build(last)
    tables = "select table_name from information_schema.tables where table_schema = 'main'"
    marts = {row["table_name"] for row in spared.rows(tables) if "_braze_" in row["table_name"]}
    assert marts >= {*EXPORTS, "rpt_braze_active_customers", "dim_braze_visits"}
    assert_same_rows(daily.warehouse, spared, marts - OPERATIONAL)

    profiles = {row["user_id"]: row["is_erased"] for row in daily.build(last)["dim_braze_profiles"]}
    assert profiles["ex-staff"] and not profiles["staff"]


def change_exclusions_at_random(warehouse, seed, builds):
    history, rng = History(seed, builds, late_files=True), Random(seed)
    rows = add_unwanted(history)
    daily = Replay(warehouse, history, "Asia/Kolkata")
    daily.build(history.builds[0], exclusions=[row for row in rows if row.kind != "file"][::2])
    for as_of in history.builds[1:]:
        chosen = rng.sample(rows, 2 * len(rows) // 3)
        daily.build(as_of, exclusions=chosen)
    return daily, chosen


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_exclusions_come_and_go_among_late_files_restating_and_a_full_refresh(warehouse, seed):
    daily, rows = change_exclusions_at_random(warehouse, seed, builds=5)
    now = daily.history.builds[-1]
    restated = daily.build(now, restate_from=daily.history.start.date(), exclusions=rows)
    warehouse.export.empty()
    refreshed = daily.build(now, "--full-refresh", exclusions=rows)
    assert_same_marts(refreshed, restated, "a full refresh with the export emptied")


@pytest.mark.parametrize("seed", SEEDS)
def test_exclusions_and_late_rows_on_postgres(postgres, seed):
    daily, _ = change_exclusions_at_random(postgres, seed, builds=4)
    daily.build(daily.history.builds[-1], restate_from=daily.history.start.date())


def delivery(event, hour=None, landed_at=None):
    hour = moment(hour or event["time"])
    return Delivery(event, hour, moment(landed_at or hour))


def snapshot_columns(marts, *columns):
    rows = sorted(marts["snapshot_braze_customers"], key=lambda row: (row["snapshot_date"], row["customer_id"]))
    return [tuple(row[column] for column in ("customer_id", *columns)) for row in rows]


def test_the_reference_on_a_case_small_enough_to_check_by_eye():
    deliveries = [
        delivery(start("a", "2025-03-01 10:00", "S")),
        delivery(purchase("a", "2025-03-01 11:00", 19999.99, "EUR"), landed_at="2025-03-02 08:00"),
        delivery(orphan("a", "2025-03-02 09:00", "b")),
        delivery(orphan("b", "2025-03-02 10:00", "a")),
        delivery(end("b", "2025-03-03 10:00", "s", 60.1)),
    ]
    builds = [Build(moment("2025-03-02 00:30")), Build(moment("2025-03-04 00:30"))]
    rates = [("EUR", date(2025, 3, 1), Decimal(2)), ("EUR", date(2025, 3, 2), Decimal(3))]
    marts = expected_marts(deliveries, builds, rates)

    columns = ("sessions_7d", "avg_session_seconds_30d", "revenue_30d", "days_since_last_purchase")
    assert snapshot_columns(marts, *columns) == [
        ("a", 1, None, 0, None),
        ("b", 1, None, Decimal("39999.98"), 1),
        ("b", 1, 60.1, Decimal("39999.98"), 2),
    ]
    assert marts["fct_braze_purchases"][0]["create_timestamp"] == moment("2025-03-02 00:00")
    assert marts["dim_braze_sessions"][0]["flush_delay_seconds"] == pytest.approx(2 * 86400 - 60.1)

    restated = expected_marts(deliveries, [*builds, Build(builds[-1].as_of, date(2025, 3, 1))], rates)
    assert restated["fct_braze_purchases"][0]["create_timestamp"] == moment("2025-03-01 11:00")


def test_the_reference_on_repeats_groups_and_exclusions_by_eye():
    story = [
        order("a", "2025-03-01 10:00", 10),
        order("b", "2025-03-01 11:00", 20),
        group_change("b", "2025-03-01 12:00", "Unsubscribed"),
        orphan("a", "2025-03-02 09:00", "b", id="merge"),
        delete("b", "2025-03-03 09:00"),
    ]

    def rows(as_of, *exclusions):
        marts = expected_marts(list(map(delivery, story)), [Build(moment(as_of), exclusions=exclusions)])
        return snapshot_columns(marts, "revenue_lifetime", "sms_subscription_state")

    a, b = ("a", 10, None), ("b", 20, "unsubscribed")
    assert rows("2025-03-03") == [a, b, ("b", 10, "unsubscribed")]
    assert rows("2025-03-03", Exclusion("user_id", "a")) == [b, b]
    assert rows("2025-03-03", Exclusion("user_id", "b")) == []
    assert rows("2025-03-04") == []
    assert rows("2025-03-04", Exclusion("event_id", "merge")) == [a, a, a]
