"""The message and money marts against a plain-Python reading of random histories, and against a planted lift."""

from collections import Counter
from datetime import date, datetime

import pytest
from support.macros import Macros, Stopped
from support.message_histories import RATES, MessageHistory
from support.reference.messages import Reading
from support.reference.store import Event

from braze_currents.simulate.run import simulate
from braze_currents.simulate.settings import Settings

MARTS = [name for name in vars(Reading) if name.startswith(("dim_", "fct_", "rpt_"))]
MIDWAY, AS_OF = datetime(2025, 3, 11), datetime(2025, 4, 5)
EXCLUDED = "user-19"


def play(w, seed: int, zone: str, window_hours: int, builds=(MIDWAY, AS_OF)) -> Reading:
    """Build the history in steps. Before the last, one profile is excluded."""
    history = MessageHistory(seed)
    vars = {"reporting_timezone": zone, "attribution_window_hours": window_hours}
    w.execute("create schema typed")
    w.execute("create table typed.rates (currency text, rate_date date, rate decimal(9, 4))")
    for rate in RATES:
        w.execute("insert into typed.rates values (?, ?, ?)", *rate)
    w.execute("create table typed.exclusions (kind text, value text)")
    vars |= {"braze_exchange_rates": "typed.rates", "braze_exclusions": "typed.exclusions"}
    for after, as_of in zip((datetime.min, *builds), builds, strict=False):
        w.export.deliver(delivery for delivery in history.deliveries if after < delivery.hour <= as_of)
        if as_of == AS_OF:
            w.execute("insert into typed.exclusions values ('user_id', ?)", EXCLUDED)
        w.build(as_of, vars=vars)
    kept = {d.event["id"]: Event(d.event, d.hour) for d in history.deliveries if d.event["user_id"] != EXCLUDED}
    events = sorted(kept.values(), key=lambda event: (event.known_at, event.at, event.id))
    return Reading(events, RATES, AS_OF, zone, window_hours)


def assert_agrees(w, reading: Reading, mart: str) -> None:
    expected = getattr(reading, mart)()
    columns = list(expected[0])
    found = Counter(tuple(row.values()) for row in w.rows(f"select {', '.join(columns)} from {mart}"))
    wanted = Counter(tuple(row[column] for column in columns) for row in expected)
    assert found == wanted, f"{mart} {columns}\nextra: {list(found - wanted)[:4]}\nmissing: {list(wanted - found)[:4]}"


@pytest.fixture(scope="module", params=["duckdb", pytest.param("postgres", marks=pytest.mark.postgres)])
def played(request, shared_warehouse):
    w = request.getfixturevalue("new_postgres")() if request.param == "postgres" else shared_warehouse()
    return w, play(w, 1, "America/New_York", 48)


@pytest.mark.parametrize("mart", MARTS)
def test_a_mart_agrees_with_plain_python(played, mart):
    assert_agrees(*played, mart)


@pytest.mark.slow
def test_a_backfill_east_of_utc_agrees_too(warehouse):
    reading = play(warehouse, 2, "Asia/Tokyo", 168, builds=[AS_OF])
    for mart in MARTS:
        assert_agrees(warehouse, reading, mart)


def test_attributed_and_unattributed_revenue_are_all_revenue(played):
    w, _ = played
    # The first days have euros with no rate.
    [sums] = w.rows(
        """select
            (select sum(reporting_amount) from rpt_braze_attribution
                where purchase_date > '2025-03-03' and touch_event_id is not null) as attributed,
            (select sum(reporting_amount) from rpt_braze_attribution
                where purchase_date > '2025-03-03' and touch_event_id is null) as unattributed,
            (select sum(gross) from rpt_braze_revenue where revenue_date > '2025-03-03') as gross,
            (select count(touch_event_id) from rpt_braze_attribution) as touched,
            (select sum(attributed_purchases) from rpt_braze_message_performance) as credited"""
    )
    assert sums["attributed"] > 0 < sums["unattributed"]
    assert sums["attributed"] + sums["unattributed"] == sums["gross"]
    assert sums["touched"] == sums["credited"]


def test_health_reports_count_local_days_by_workspace(played):
    w, reading = played
    starts = reading.of_type("users.behaviors.app.SessionStart")
    purchases = [row["event"] for row in reading.movements if row["kind"] == "purchase"]
    for mart, day, count, events in [
        ("rpt_braze_orphans", "activity_date", "sessions", starts),
        ("rpt_braze_phantom_purchases", "purchase_date", "purchases", purchases),
    ]:
        rows = w.rows(f"select {day} as day, app_group_id, {count} as n from {mart}_by_workspace where {count} > 0")
        expected = Counter((reading.day(event.at), reading.workspace(event)) for event in events)
        assert {(row["day"], row["app_group_id"]): row["n"] for row in rows} == expected
        rows = w.rows(f"select {day} as day, {count} as n from {mart} where {count} > 0")
        assert {row["day"]: row["n"] for row in rows} == Counter(reading.day(event.at) for event in events)
    days = w.rows("select activity_date from rpt_braze_active_customers order by 1")
    assert [row["activity_date"] for row in days] == reading.closed_days()


def test_each_cohort_is_split_by_workspace(played):
    w, reading = played
    active = {reading.customer(start) for start in reading.of_type("users.behaviors.app.SessionStart")}
    rows = w.rows(
        """select app_group_id, sum(cohort_customers) as customers from rpt_braze_retention_by_workspace
        where cohort_week + 7 * weeks_since = date '2025-03-31' group by 1"""
    )
    assert {row["app_group_id"]: row["customers"] for row in rows} == Counter(map(reading.workspaces.get, active))


@pytest.mark.parametrize("zone", ["New York", "america/new_york", "CET", "+02:00", "Europe/Paris'; --", 2, ["UTC"]])
def test_a_bad_time_zone_is_refused(zone):
    with pytest.raises(Stopped, match="reporting_timezone must be UTC or a name from the tz database"):
        Macros({"reporting_timezone": zone}).local_date("sent_at")


@pytest.mark.slow
def test_the_intervals_cover_a_planted_lift(warehouse):
    """The control group and B convert with a chance of 0.2, and A with 0.3."""
    settings = Settings(profiles=6000, days=2, start=date(2025, 3, 3), activity=0.1, planted_lift=0.5)
    simulate(warehouse.export.path, settings)
    warehouse.build("2025-03-06")
    planted = "source_name like 'Planted lift%'"
    rows = warehouse.rows(f"select * from rpt_braze_variations where {planted} and lift is not null")
    assert sorted(row["variation_name"] for row in rows) == ["Path A", "Path B", "Variant A", "Variant B"]
    for row in rows:
        is_better = row["variation_name"].endswith("A")
        assert row["lift_low"] < (0.1 if is_better else 0) < row["lift_high"]
        assert row["runner_up_lift_low"] < (0.1 if is_better else -0.1) < row["runner_up_lift_high"]
        assert (row["lift_low"] > 0) == is_better
    pooled = warehouse.rows(f"select * from rpt_braze_campaign_performance where {planted}")
    assert [row["lift_low"] < 0.05 < row["lift_high"] for row in pooled] == [True, True]
