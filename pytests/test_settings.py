"""A wrong setting stops the build by name, and a changed one never leaves two definitions in a column."""

import re
from datetime import date
from types import SimpleNamespace

import pytest
from support.events import custom, moment, purchase
from support.macros import Macros, Stopped

HOST = SimpleNamespace(profile_name="host", name="prod", database="db")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("include_pii", "false"),
        ("include_pii", 1),
        ("snapshot_retention_days", 0),
        ("snapshot_retention_days", 1.5),
        ("snapshot_retention_days", True),
        ("max_feed_lag_hours", "a day"),
        ("max_feed_lag_hours", float("nan")),
        ("late_history_share", 10),
        ("reporting_currency", "euro"),
        ("braze_shown_fields", "url"),
        ("confirm_erasure_lines", 3),
        ("confirm_erasure_lines", ["3"]),
        ("first_day", "March"),
        ("as_of", "2025-02-30"),
        ("as_of", "2025-03-01 24:00"),
        ("restate_from", 20250301),
        ("load_from", "yesterday"),
        ("snapshot_start_date", "2025-03-01'; drop table x"),
    ],
)
def test_an_ill_typed_setting_is_named(name, value):
    with pytest.raises(Stopped, match=f"{name} must be"):
        Macros({name: value}).check_settings()


@pytest.mark.parametrize(
    "value", ["2025-03-05", date(2025, 3, 5), "2025-03-05T02:00:00+02:00", "2025-03-05 00:00:00.5Z"]
)
def test_times_are_read_as_utc(value):
    assert Macros({"as_of": value}).time_setting("as_of") == moment("2025-03-05")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "No source is set"),
        ({"currents_path": "a", "currents_schema": "b"}, "Keep one source"),
        ({"currents_path": ["a", 7]}, "must be a folder"),
        ({"currents_path": "s3://key:hid/den@bucket"}, "holds a password"),
        ({"currents_path": "az://container/x?sig=hid/den"}, "query string"),
    ],
)
def test_a_doubtful_source_is_refused(settings, cause):
    with pytest.raises(Stopped, match=cause) as stopped:
        Macros(settings, target=HOST).chosen_source()
    assert "hid/den" not in str(stopped.value)


def test_a_misspelt_var_is_named_with_the_nearest_setting(warehouse):
    warehouse.export.write(custom("a", "2025-03-01"))
    output = warehouse.build("2025-03-02", vars={"currents_shema": "raw"}, expect_ok=False).output
    assert re.search("currents_shema.*currents_schema", output)
    assert not warehouse.rows("from information_schema.tables where table_name = 'stg_braze_event_store'")


@pytest.mark.slow
def test_retention_and_the_start_date_drop_days_and_bring_them_back_unchanged(warehouse):
    warehouse.export.write(*(purchase("a", f"2025-03-{day:02} 10:00", 1.0) for day in range(1, 21)))

    def revenue_by_day():
        return {
            row["snapshot_date"].day: row["revenue_lifetime"] for row in warehouse.marts()["snapshot_braze_customers"]
        }

    warehouse.build("2025-03-12", vars={"snapshot_retention_days": 3})
    assert revenue_by_day() == {day: day for day in (9, 10, 11)}
    warehouse.build("2025-03-14", vars={"snapshot_retention_days": 3})
    assert revenue_by_day() == {day: day for day in (11, 12, 13)}
    warehouse.build("2025-03-14", vars={"snapshot_start_date": "2025-03-04"})
    assert revenue_by_day() == {day: day for day in range(4, 14)}
    assert len(warehouse.rows("from fct_braze_purchases")) == 13


@pytest.mark.slow
def test_rates_and_merges_added_later_reach_closed_days_only_by_restating(warehouse):
    rates, merges = warehouse.folder / "rates.csv", warehouse.folder / "merges.csv"
    settings = {"braze_exchange_rates": rates.name, "braze_historical_merges": merges.name}
    rates.touch()
    merges.touch()

    def revenue():
        rows = warehouse.marts()["snapshot_braze_customers"]
        return [row["revenue_lifetime"] for row in rows if row["customer_id"] == "a"]

    warehouse.export.write(
        custom("a", "2025-03-01"), purchase("a", "2025-03-02", 10.0, "EUR"), purchase("b", "2025-03-01", 1.0)
    )
    result = warehouse.build("2025-03-04", vars=settings)
    assert result.statuses["warn_missing_rates"] == "warn"
    assert "in EUR have no exchange rate" in result.output and "restate_from: 2025-03-02" in result.output
    assert revenue() == [0, None, None]

    rates.write_text("Currency;Rate date;Rate\r\neur;1.3.2025;1,5\r\n", encoding="utf-8-sig")
    merges.write_text("user_id,orphaned_by_id,merged_at\nb,a,2025-03-03\n")
    result = warehouse.build("2025-03-05", vars=settings)
    assert result.statuses["warn_missing_rates"] == "pass"
    assert "braze_historical_merges has changed" in result.output and "restate_from: 2025-03-03" in result.output
    assert revenue() == [0, None, None, 16]

    warehouse.build("2025-03-06", vars=settings | {"restate_from": "2025-03-02"})
    assert revenue() == [0, 15, 16, 16, 16]


@pytest.mark.slow
def test_an_impossible_clock_is_refused(warehouse):
    warehouse.export.write(custom("a", "2025-03-01"))
    warehouse.build("2025-03-05", "--select", "+stg_braze_builds")
    assert "in the future" in warehouse.build("2199-01-01", expect_ok=False).output
    output = warehouse.build("2025-03-09", vars={"restate_from": "2025-03-06"}, expect_ok=False).output
    assert "nothing to reopen" in output
    assert len(warehouse.rows("from main_braze_internal.braze_runs")) == 1
