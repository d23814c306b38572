"""Exclusions are accounted for, and whatever changes a closed day reaches those who read it."""

from types import SimpleNamespace

import duckdb
import pytest
from support.commands import currents
from support.events import custom, purchase
from support.tables import put_table

FACTS = [f"fct_braze_{name}" for name in ("events", "custom_events", "purchases", "messages", "conversions")]


@pytest.fixture(scope="module")
def story(shared_warehouse):
    """A first build; one with a late file and exclusions; and a full refresh with a corrected rate."""
    warehouse = shared_warehouse()
    exclusions, destination = warehouse.folder / "exclusions.csv", warehouse.folder / "delivered"

    def build(as_of, *dbt_args):
        result = warehouse.build(as_of, *dbt_args, vars={"braze_exclusions": exclusions.name})
        currents("export", "--database", warehouse.database, "--to", destination)
        days = "select snapshot_date, max(updated_at) as at from export_braze_profiles group by all order by all"
        return SimpleNamespace(
            result=result,
            report=warehouse.rows("select * from rpt_braze_exclusions order by line"),
            loaded_at={row["event_id"]: row["loaded_at"] for row in warehouse.rows("from fct_braze_events")},
            updated_at=[row["at"] for row in warehouse.rows(days)],
            closed_by=[row["closed_by"] for row in warehouse.rows("from rpt_braze_days order by closed_date")],
            revenue=delivered("profiles", "revenue_lifetime", "where external_user_id = 'ann' order by snapshot_date"),
            conversions=delivered("conversions", "event_id", "order by event_id"),
        )

    def delivered(asset, column, rest):
        sql = f"select {column} from read_parquet('{destination}/{asset}/*/*.parquet') {rest}"
        return [row[0] for row in duckdb.sql(sql).fetchall()]

    def buy(user, day, price, event_id, currency="USD"):
        return purchase(user, f"2025-03-0{day} 10:00", price, currency, id=event_id, external_user_id=user)

    trial, staff = buy("ann", 3, 999999.0, "trial"), buy("staff-profile", 3, 5.0, "staff")
    warehouse.export.write(buy("ann", 1, 1.0, "dollar"), buy("ann", 2, 10.0, "euros", "EUR"), trial, trial)
    warehouse.export.write(staff | {"external_user_id": "staff-external"}, custom("staff-profile", "2025-03-03"))
    put_table(warehouse, "braze_exchange_rates", [("EUR", "2025-03-02", 2)])
    exclusions.write_text("kind,value\n")
    first = build("2025-03-04")

    warehouse.export.write(buy("ann", 2, 100.0, "late"))
    exclusions.write_text(
        "kind,value,app_group_id,note\n"
        "event_id,trial,,It's a test; -- {{ 1 + 1 }}\n"
        "external_user_id,staff-external,group,Staff\n"
        "user_id,staff-profile,,\n"
        "external_user_id,ann,other-group,\n"
        "app_id,APP,,\n"
        "file,%,,\n"
    )
    excluded = build("2025-03-05")

    put_table(warehouse, "braze_exchange_rates", [("EUR", "2025-03-02", 3)])
    refreshed = build("2025-03-05", "--full-refresh")
    return SimpleNamespace(warehouse=warehouse, first=first, excluded=excluded, refreshed=refreshed)


def test_each_line_counts_its_events_and_one_with_none_warns(story):
    assert story.first.report == [] and story.first.result.statuses["warn_unmatched_exclusions"] == "pass"
    columns = ("line", "kind", "value", "app_group_id", "note", "event_count")
    assert [tuple(row[column] for column in columns) for row in story.excluded.report] == [
        (2, "event_id", "trial", None, "It's a test; -- {{ 1 + 1 }}", 1),
        (3, "external_user_id", None, "group", "Staff", 2),
        (4, "user_id", "staff-profile", None, None, 2),
        (5, "external_user_id", None, "other-group", None, 0),
        (6, "app_id", "APP", None, None, 0),
        (7, "file", "%", None, None, 0),
    ]
    assert story.refreshed.report == story.excluded.report
    result = story.excluded.result
    assert result.statuses["warn_unmatched_exclusions"] == "warn"
    assert [line for line in range(2, 8) if f"Line {line} of braze_exclusions" in result.output] == [5, 6, 7]
    assert not story.warehouse.holders("staff-external", marts_only=True)


def test_days_that_an_exclusion_changes_are_exported_again(story):
    assert (story.first.revenue, story.excluded.revenue) == ([1, 21, 1000020], [1, 21, 21, 121])
    assert story.first.conversions == ["dollar", "euros", "staff", "trial"]
    assert story.excluded.conversions == ["dollar", "euros", "late"]
    assert story.excluded.closed_by == ["backfill", "backfill", "restating", "live"]
    assert story.excluded.updated_at[:2] == story.first.updated_at[:2]
    assert story.excluded.updated_at[2] > max(story.first.updated_at)


def test_days_that_a_full_refresh_changes_are_exported_again(story):
    assert story.refreshed.revenue == [1, 31, 31, 131]
    assert min(story.refreshed.updated_at[1:]) > max(story.excluded.updated_at)


def test_loaded_at_rises_with_each_build_and_then_stays(story):
    before, after = story.first.loaded_at, story.excluded.loaded_at
    assert after["late"] > max(before.values())
    assert after == {"dollar": before["dollar"], "euros": before["euros"], "late": after["late"]}
    assert story.refreshed.loaded_at == after
    for fact in FACTS:
        rows = story.warehouse.rows(f"select event_id, loaded_at from {fact}")
        assert all(row["loaded_at"] == after[row["event_id"]] for row in rows)
