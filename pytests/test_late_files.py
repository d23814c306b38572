"""A reader of each closed day sees every event once, and an outage is not recorded as inactivity."""

from datetime import UTC, date, datetime, timedelta

from support.compare import assert_same_marts
from support.events import custom, moment, purchase


def test_a_late_file_is_read_once_and_changes_no_closed_day_until_restated(warehouse):
    def day(number):
        rows = warehouse.rows(
            f"select event_id from fct_braze_events where create_timestamp::date = '2025-03-0{number}'"
        )
        return sorted(row["event_id"] for row in rows)

    def closings():
        return [
            tuple(row.values())
            for row in warehouse.rows("select closed_by, event_count from rpt_braze_days order by closed_date")
        ]

    export = warehouse.export
    punctual = purchase("a", "2025-03-02 10:00", 1.0, id="punctual")
    export.write(custom("a", "2025-03-01 09:00", id="first"), punctual, custom("a", "2025-03-04 08:00", id="waits"))
    warehouse.build("2025-03-04 00:30")
    assert [day(number) for number in (1, 2, 3, 4)] == [["first"], ["punctual"], [], []]
    closed = warehouse.marts()["snapshot_braze_customers"]

    export.write(purchase("b", "2025-03-02 10:00", 2.0, id="late"), punctual, custom("b", "2025-03-02 10:00", id=""))
    # This build ends before its tests, so the next must give its warnings.
    warehouse.dbt("run", as_of="2025-03-05 00:30")
    result = warehouse.build("2025-03-07 00:30")
    assert [day(number) for number in (1, 2, 3, 4, 5)] == [["first"], ["punctual"], [], ["late", "waits"], []]
    snapshot = warehouse.marts()["snapshot_braze_customers"]
    assert snapshot[:3] == closed
    assert [row["snapshot_date"].day for row in snapshot if row["customer_id"] == "b"] == [4, 5, 6]
    assert closings() == [("backfill", 1), ("backfill", 1), ("backfill", 0), ("live", 2), ("backfill", 0), ("live", 0)]
    assert {"warn_late_history", "warn_rejected_events", "warn_silent_feed"} <= result.having("warn")
    assert "restate_from: 2025-03-02" in result.output

    result = warehouse.build("2025-03-07 00:30", vars={"restate_from": "2025-03-02"})
    assert [day(number) for number in (1, 2, 3, 4)] == [["first"], ["late", "punctual"], [], ["waits"]]
    assert closings() == [("backfill", 1), *(("restating", events) for events in (2, 0, 1, 0, 0))]
    assert warehouse.rows("select create_timestamp as at from rpt_braze_rejected_events") == [
        {"at": moment("2025-03-02 10:00")}
    ]
    assert result.statuses["warn_late_history"] == "pass"

    marts, checks = warehouse.marts(), warehouse.rows("from main_braze_internal.braze_checks")
    assert "is in a closed day" in warehouse.build("2025-03-06 23:59:59", expect_ok=False).output
    assert_same_marts(warehouse.marts(), marts)
    assert warehouse.rows("from main_braze_internal.braze_checks") == checks


def test_days_stay_open_while_one_of_two_feeds_is_silent(new_warehouse):
    warehouse, other = new_warehouse(), new_warehouse().export
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    days_ago = [now - timedelta(days) for days in range(8)]
    settings = {"currents_path": ["export", str(other.path)], "load_from": days_ago[6].date()}

    def last_closed_day() -> date:
        return warehouse.rows("select max(snapshot_date) as day from snapshot_braze_customers")[0]["day"]

    warehouse.export.write(custom("before-load-from", days_ago[7]), custom("a", days_ago[6]), custom("a", days_ago[0]))
    other.write(custom("b", days_ago[5]))
    result = warehouse.build(vars=settings)
    assert f"{other.path} has had no file since" in result.output
    assert f"Days from {days_ago[4].date()} stay open" in result.output
    assert last_closed_day() == days_ago[5].date()

    other.write(custom("b", days_ago[3], id="held-up"), custom("b", days_ago[0]))
    result = warehouse.build(vars=settings)
    assert not {"warn_silent_feed", "warn_late_history"} & result.having("warn")
    assert last_closed_day() >= days_ago[1].date()
    assert warehouse.rows("select create_timestamp as at from fct_braze_events where event_id = 'held-up'") == [
        {"at": days_ago[3].replace(minute=0, second=0)}
    ]
    assert not warehouse.holders("before-load-from")

    freshness = ("source", "freshness")
    assert warehouse.dbt(*freshness, vars=settings, env={"TZ": "Pacific/Auckland"}).statuses["currents"] == "pass"
    warehouse.execute("update main_braze_internal.braze_files set delivered_at = delivered_at - interval 25 hours")
    assert warehouse.dbt(*freshness, vars=settings).statuses["currents"] == "warn"
