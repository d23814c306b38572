"""An outage is not recorded as inactivity, and a stray old file does not begin the record."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from support.compare import assert_same_marts
from support.events import custom, moment, purchase
from support.export import Export


def closed_days(warehouse) -> list[date]:
    days = [row["closed_date"] for row in warehouse.rows("select closed_date from rpt_braze_days order by 1")]
    assert days == sorted({row["snapshot_date"] for row in warehouse.rows("from snapshot_braze_customers")})
    return days


def test_with_no_clock_a_day_closes_only_when_every_feed_has_delivered_it(warehouse, s3):
    today = datetime.combine(datetime.now(UTC).date(), time())
    ago = [today - timedelta(days) for days in range(8)]
    folder, bucket = warehouse.export, Export(warehouse.folder / "to_upload")
    settings = {"currents_path": ["export", f"{s3.url}/braze"], "load_from": ago[6].date()}

    def build():
        s3.upload(bucket.path, "braze")
        return warehouse.build(vars=settings)

    yesterday = [purchase("a", ago[1] + timedelta(hours=hour), 1.0) for hour in range(24)]
    folder.write(custom("before-load-from", ago[7]), custom("a", ago[6]), yesterday[0])
    result = build()
    assert result.statuses["warn_silent_feed"] == "warn" and f"{s3.url}/braze has no file" in result.output
    assert closed_days(warehouse) == []

    # The folder has lost its files, and a damaged one proves nothing of its day. In the bucket it holds up nothing.
    folder.empty()
    for damaged in (*folder.write(custom("a", today)), *bucket.write(custom("b", ago[4]))):
        damaged.write_bytes(b"not Avro")
    bucket.write(custom("b", ago[5], id="held-up"), custom("b", today))
    result = build()
    assert "export has had no file since" in result.output and f"Days from {ago[1].date()} stay open" in result.output
    assert closed_days(warehouse) == [day.date() for day in ago[6:1:-1]]

    folder.write(*yesterday[1:], custom("a", today))
    (refused,) = bucket.write(purchase("a", ago[1], 100.0))
    s3.fault = lambda method, path: 403 if path.endswith(refused.name[-15:]) else None
    assert build().statuses["warn_failed_files"] == "warn"
    assert closed_days(warehouse)[-1] == ago[2].date()

    s3.fault = lambda method, path: None
    assert build().statuses["warn_late_history"] == "pass"
    assert closed_days(warehouse)[-1] == ago[1].date()
    latest = (
        "select purchases_30d, revenue_30d from snapshot_braze_customers where customer_id = 'a' and snapshot_date = ?"
    )
    assert warehouse.rows(latest, ago[1].date()) == [{"purchases_30d": 25, "revenue_30d": 124}]
    assert not warehouse.rows("from fct_braze_events where create_timestamp <> event_timestamp")
    assert not warehouse.holders("before-load-from")


@pytest.mark.slow
def test_source_freshness_follows_the_newest_file(warehouse):
    warehouse.export.write(custom("a", datetime.now(UTC).replace(tzinfo=None)))
    assert warehouse.build().statuses["warn_silent_feed"] == "pass"
    freshness = ("source", "freshness")
    assert warehouse.dbt(*freshness, env={"TZ": "Pacific/Auckland"}).statuses["currents"] == "pass"
    warehouse.execute("update main_braze_internal.braze_files set delivered_at = delivered_at - interval 25 hours")
    assert warehouse.dbt(*freshness).statuses["currents"] == "warn"


def test_a_stray_old_file_stops_the_first_build_until_first_day_is_given(warehouse):
    stray, recent = warehouse.export.write(
        purchase("a", "2011-01-01", 5.0, id="stray"), custom("a", "2025-03-01 10:00")
    )
    output = warehouse.build("2025-03-03", expect_ok=False).output
    assert stray.name in output and recent.name in output and "first_day: 2025-03-01" in output

    result = warehouse.build("2025-03-03", vars={"first_day": "2025-03-01"})
    assert result.statuses["warn_late_history"] == "pass"
    assert closed_days(warehouse) == [date(2025, 3, 1), date(2025, 3, 2)]
    marts = warehouse.marts()
    (bought,) = marts["fct_braze_purchases"]
    assert (bought["event_timestamp"], bought["create_timestamp"]) == (moment("2011-01-01"), moment("2025-03-01"))
    assert [(row["revenue_30d"], row["revenue_lifetime"]) for row in marts["snapshot_braze_customers"]] == [(0, 5)] * 2


@pytest.mark.slow
def test_first_day_with_restating_mends_a_warehouse_that_began_too_early(new_warehouse):
    mended, fresh = new_warehouse(), new_warehouse()
    # Exactly 60 empty days lie between these.
    events = [purchase("a", "2024-12-30 23:00", 5.0, external_user_id="ann"), custom("a", "2025-03-01 10:00")]
    first_day = {"first_day": "2025-03-01"}
    for warehouse in (mended, fresh):
        warehouse.export.write(*events)
    mended.build("2025-03-03")
    assert len(closed_days(mended)) == 63

    assert "restate_from: 2025-03-01" in mended.build("2025-03-03", vars=first_day, expect_ok=False).output
    mended.build("2025-03-03", vars=first_day | {"restate_from": "2025-03-01"})
    assert closed_days(mended) == [date(2025, 3, 1), date(2025, 3, 2)]

    # The record remembers its first day, and restating from before it moves nothing back.
    mended.build("2025-03-04", vars={"restate_from": "2024-12-01"})
    fresh.build("2025-03-04", vars=first_day)
    assert_same_marts(mended.marts(), fresh.marts())
    assert [row["create_timestamp"] for row in mended.rows("from export_braze_conversions")] == [moment("2025-03-01")]
