"""A reader of each closed day sees every event once."""

import pytest
from support.compare import assert_same_marts
from support.events import custom, moment, purchase


@pytest.mark.slow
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

    marts = warehouse.marts()
    assert "is in a closed day" in warehouse.build("2025-03-06 23:59:59", expect_ok=False).output
    assert_same_marts(warehouse.marts(), marts)
    assert warehouse.rows("select count(*) as builds from main_braze_internal.braze_builds") == [{"builds": 4}]
