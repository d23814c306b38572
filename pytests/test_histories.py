"""On random histories and build schedules, the marts equal a plain-Python reading of the rules, and one backfill.

Set HISTORY_SEEDS, as in `HISTORY_SEEDS="2 3 4"`, to run more histories.
"""

import os
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from support.compare import assert_same_marts
from support.events import Delivery, end, moment, orphan, purchase, start
from support.histories import DAYS, History
from support.oddities import DORMANT
from support.reference import Build, expected_marts

SEEDS = sorted({1, *map(int, os.environ.get("HISTORY_SEEDS", "").replace(",", " ").split())})
VARS = {"braze_exchange_rates": "rates.csv"}


class Replay:
    """Feed a history to a warehouse, and check the marts against the reference after every build."""

    def __init__(self, warehouse, history, timezone, **settings):
        self.warehouse = warehouse
        self.history = history
        self.env = {"TZ": timezone}
        self.settings = VARS | settings
        self.builds = []
        (warehouse.folder / VARS["braze_exchange_rates"]).write_text(history.rates_csv())

    def build(self, as_of, *dbt_args, restate_from=None):
        previous = self.builds[-1].as_of if self.builds else datetime.min
        self.warehouse.export.deliver(self.history.landed(previous, as_of))
        self.builds.append(Build(as_of, restate_from))
        settings = self.settings | ({"restate_from": restate_from} if restate_from else {})
        self.warehouse.build(as_of, *dbt_args, vars=settings, env=self.env)
        marts = self.warehouse.marts()
        expected = expected_marts(self.history.deliveries, self.builds, self.history.rates)
        context = f"build {len(self.builds)} as of {as_of}, restating from {restate_from}, in {self.warehouse.folder}"
        assert_same_marts(marts, expected, context)
        return marts


@pytest.mark.parametrize("seed", SEEDS)
def test_punctual_files_give_the_same_marts_daily_or_in_one_backfill(new_warehouse, seed):
    history = History(seed, builds=6)
    daily = Replay(new_warehouse(), history, "Pacific/Auckland")
    for as_of in history.builds:
        marts = daily.build(as_of)

    sharded = Replay(new_warehouse(), history, "UTC", braze_shard_profiles=40)
    assert_same_marts(marts, sharded.build(history.builds[-1]), "incremental builds against one backfill in shards")
    assert len(marts["dim_braze_profiles"]) > 80
    exported_ids = "select * from main_braze_internal.int_braze_export_ids order by user_id, from_date"
    assert daily.warehouse.rows(exported_ids) == sharded.warehouse.rows(exported_ids)

    dormant = [row for row in marts["snapshot_braze_customers"] if row["customer_id"] == DORMANT]
    assert [row["days_since_last_purchase"] for row in dormant] == list(range(DAYS))


@pytest.mark.parametrize("seed", SEEDS)
def test_late_files_are_stamped_late_until_restated(new_warehouse, seed):
    history = History(seed, builds=5, late_files=True)
    daily = Replay(new_warehouse(), history, "America/Los_Angeles")
    for as_of in history.builds:
        daily.build(as_of)

    now = history.builds[-1]
    daily.build(now, restate_from=history.builds[2].date() + timedelta(days=1))
    restated = daily.build(now, restate_from=history.start.date())
    fresh = Replay(new_warehouse(), history, "UTC").build(now)
    assert_same_marts(restated, fresh, "restating from the first day against a fresh build")

    daily.warehouse.export.empty()
    assert_same_marts(daily.build(now, "--full-refresh"), restated, "a full refresh with the export emptied")


def test_the_reference_on_a_case_small_enough_to_check_by_eye():
    def delivery(event, hour, landed_at=None):
        return Delivery(event, moment(hour), moment(landed_at or hour))

    deliveries = [
        delivery(start("a", "2025-03-01 10:00", "S"), "2025-03-01 10:00"),
        delivery(purchase("a", "2025-03-01 11:00", 19999.99, "EUR"), "2025-03-01 11:00", "2025-03-02 08:00"),
        delivery(orphan("a", "2025-03-02 09:00", "b"), "2025-03-02 09:00"),
        delivery(orphan("b", "2025-03-02 10:00", "a"), "2025-03-02 10:00"),
        delivery(end("b", "2025-03-03 10:00", "s", 60.1), "2025-03-03 10:00"),
    ]
    builds = [Build(moment("2025-03-02 00:30")), Build(moment("2025-03-04 00:30"))]
    rates = [("EUR", date(2025, 3, 1), Decimal(2)), ("EUR", date(2025, 3, 2), Decimal(3))]
    marts = expected_marts(deliveries, builds, rates)

    columns = ("customer_id", "sessions_7d", "avg_session_seconds_30d", "revenue_30d", "days_since_last_purchase")
    assert [tuple(row[column] for column in columns) for row in marts["snapshot_braze_customers"]] == [
        ("a", 1, None, 0, None),
        ("b", 1, None, Decimal("39999.98"), 1),
        ("b", 1, 60.1, Decimal("39999.98"), 2),
    ]
    assert marts["fct_braze_purchases"][0]["create_timestamp"] == moment("2025-03-02 00:00")
    assert marts["dim_braze_sessions"][0]["flush_delay_seconds"] == pytest.approx(2 * 86400 - 60.1)

    restated = expected_marts(deliveries, [*builds, Build(builds[-1].as_of, date(2025, 3, 1))], rates)
    assert restated["fct_braze_purchases"][0]["create_timestamp"] == moment("2025-03-01 11:00")
