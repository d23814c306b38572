"""Raw tables in the warehouse give the marts that Avro files give, however they are named and typed."""

import json
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

import duckdb
import pytest
from support.compare import assert_same_marts
from support.histories import History
from support.raw_tables import plain_tables, share_tables
from support.raw_trials import FIRST_LOAD, LOAD_TIMES, OWN_TYPES, SECOND_LOAD
from support.warehouse import Warehouse

# With include_pii, marts show every field, and so would show any column that leaked.
VARS = {"currents_schema": "raw", "include_pii": True}
NO_PATH = {"CURRENTS_PATH": None, "TZ": "Pacific/Auckland"}
FIRST_CLOCK = datetime(2025, 3, 3, 0, 30)
SECOND_CLOCK = datetime(2025, 3, 4, 0, 30)


@pytest.fixture(scope="module")
def history():
    return History(1, builds=4)


@pytest.fixture(scope="module")
def avro_marts(history, tmp_path_factory, parse_cache):
    warehouse = Warehouse(tmp_path_factory.mktemp("avro"), parse_cache)
    warehouse.export.deliver(history.deliveries)
    warehouse.build(history.builds[-1], vars={"include_pii": True})
    return warehouse.marts()


@pytest.mark.parametrize("layout", [plain_tables, share_tables])
def test_tables_give_the_same_marts_as_avro_and_are_only_read(warehouse, history, avro_marts, layout):
    tables = layout(history.deliveries)
    with duckdb.connect(warehouse.database) as connection:
        connection.execute("create schema raw; create schema loaded; create table raw.notes as select 'no event' as id")
        for name, table in tables.items():
            connection.from_arrow(table).create(f"loaded.{name}")
            # A share is made of views, to which nothing can be written.
            connection.execute(f"create view raw.{name} as from loaded.{name}")

    warehouse.build(history.builds[-1], vars=VARS, env=NO_PATH)

    # A table's name cannot show the letter case of a type that this package has never heard of.
    expected = avro_marts | {"fct_braze_events": [_lower_unknown_type(row) for row in avro_marts["fct_braze_events"]]}
    assert_same_marts(warehouse.marts(), expected)
    names = warehouse.rows("select table_name from information_schema.tables where table_schema = 'raw'")
    assert {row["table_name"] for row in names} == {*tables, "notes"}


def _lower_unknown_type(row):
    return row | {"event_type": row["event_type"].replace("NotYetInvented", "notyetinvented")}


@dataclass(frozen=True)
class Trial:
    """Two builds of one awkward schema."""

    warehouse: Warehouse
    outputs: list[str]
    marts: dict[str, list[dict]]

    def event(self, event_id: str, mart: str = "fct_braze_events") -> dict:
        (row,) = (row for row in self.marts[mart] if row["event_id"] == event_id)
        return row

    def has(self, event_id: str) -> bool:
        return any(row["event_id"] == event_id for row in self.marts["fct_braze_events"])

    def warning(self, table: str, build: int = 0) -> str:
        lines = self.outputs[build].splitlines()
        return "".join(line for line in lines if f"Currents warning: the table {table} " in line)


@pytest.fixture(scope="module", params=["duckdb", pytest.param("postgres", marks=pytest.mark.postgres)])
def trial(request, tmp_path_factory, parse_cache):
    if request.param == "postgres":
        warehouse = request.getfixturevalue("new_postgres")()
    else:
        warehouse = Warehouse(tmp_path_factory.mktemp("trial"), parse_cache)
    settings = VARS | {
        "currents_table_prefix": "Acme_",
        "currents_tables": {"Texts": "users.messages.sms.Send", "gone": "users.messages.sms.Delivery"},
        "currents_ignored_tables": ["*_TMP", "users_messages_webhook_send"],
    }
    warehouse.execute(FIRST_LOAD + OWN_TYPES[request.param])
    outputs = [warehouse.build(FIRST_CLOCK, vars=settings, env=NO_PATH).output]
    warehouse.execute(SECOND_LOAD)
    outputs.append(warehouse.build(SECOND_CLOCK, vars=settings, env=NO_PATH).output)
    return Trial(warehouse, outputs, warehouse.marts())


def test_a_loaders_types_are_read_as_avros(trial):
    purchase = trial.event("p1", "fct_braze_purchases")
    assert (purchase["user_id"], purchase["amount"]) == ("12345", Decimal("19999.99"))
    assert purchase["event_timestamp"] == datetime(2025, 3, 1, 10)
    assert purchase["create_timestamp"] == datetime(2025, 3, 2, 0, 30)
    fields = json.loads(trial.event("p1")["properties"])
    assert (json.loads(fields["properties"]), fields["novelty"]) == ({"size": 3}, {"a": [1, 2]})
    assert "event_type" not in fields

    conversion = trial.event("v1", "fct_braze_conversions")
    assert (conversion["user_id"], conversion["conversion_behavior_index"]) == ("007", 2)


def test_a_row_that_commits_late_is_found_and_its_hour_is_not_counted_again(trial):
    assert [
        (row["event_id"], row["properties"] and json.loads(row["properties"]), row["create_timestamp"])
        for row in trial.marts["fct_braze_custom_events"]
    ] == [
        ("c1", {"page": "home"}, datetime(2025, 3, 1, 10, 5)),
        ("c2", {"page": "home"}, datetime(2025, 3, 1, 10, 6)),
        ("c3", None, FIRST_CLOCK),
        ("c4", None, datetime(2025, 3, 3)),
        ("c5", None, SECOND_CLOCK),
    ]
    duplicates = "select event_id from main_braze_internal.stg_braze_event_store where outcome = 'duplicate'"
    assert trial.warehouse.rows(duplicates) == [{"event_id": "c2"}]
    reasons = trial.warehouse.rows("select reason from rpt_braze_rejected_events order by reason")
    assert [row["reason"].split()[0] for row in reasons] == ["id", "time"]


def test_the_shares_twin_views_give_each_event_once_and_all_history(trial):
    sends = [row for row in trial.marts["fct_braze_events"] if row["event_id"].startswith("shared")]
    assert [(row["event_type"], row["event_id"]) for row in sends] == [
        ("users.messages.email.Send", f"shared-{name}") for name in ("named", "new", "old")
    ]


def test_the_shares_logs_give_the_name_that_held_at_the_time(trial):
    sends = [trial.event(f"shared-{name}", "fct_braze_messages") for name in ("old", "new", "named")]
    assert [(row["campaign_id"], row["campaign_name"]) for row in sends] == [
        ("spring", "Spring draft"),
        ("spring", "Spring offer"),
        ("spring", "Its own"),
    ]
    assert not trial.warning("raw.changelogs_campaign_shared")


def test_the_shares_own_fields_and_newer_types_are_understood(trial):
    geofence = trial.event("fence")
    assert geofence["event_type"] == "users.behaviors.geofence.DataEvent"
    assert json.loads(geofence["properties"])["event_type"] == "enter"
    assert trial.event("landing")["event_type"] == "users.messages.landingpage.FormSubmission"
    assert {row["timezone"] for row in trial.marts["snapshot_braze_customers"] if row["customer_id"] == "zoned"} == {
        "Asia/Tokyo"
    }


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("users_messages_email_send_backup", "looks like a copy of users.messages.email.Send"),
        ("users_yesterday", "lacks the columns of events"),
        ("braze_users_messages_email_open", "may hold events"),
        ("email_send", "may hold events"),
        ("users_behaviors_uninstall", "needs the columns id and time"),
    ],
)
def test_a_table_that_is_skipped_is_named(trial, table, reason):
    assert reason in trial.warning(f"raw.{table}")
    assert not trial.has(table)


def test_the_settings_choose_tables(trial):
    assert trial.event("prefixed")["event_type"] == "users.messages.email.Delivery"
    assert trial.event("mapped")["event_type"] == "users.messages.sms.Send"
    assert "not in the source" in trial.warning("gone")
    for table in ("users_messages_webhook_send", "events_tmp", "notes"):
        assert not trial.has(table)
        assert table not in trial.outputs[0]


def test_a_new_type_is_stored_and_named(trial):
    assert trial.event("novel")["event_type"] == "users.messages.pigeon.send"
    assert "no known type" in trial.warning("raw.users_messages_pigeon_send")


def test_load_times_in_text_are_read_in_their_own_zone(trial):
    assert {text: trial.event(text)["create_timestamp"] for text in LOAD_TIMES} == {
        text: expected or FIRST_CLOCK for text, expected in LOAD_TIMES.items()
    }
    assert trial.event("partitioned")["create_timestamp"] == datetime(2025, 3, 1, 11)


def test_a_load_time_that_cannot_be_believed_is_named(trial):
    unusable = list(LOAD_TIMES.values()).count(None)
    assert f"has {unusable} rows whose load time, loaded_at," in trial.warning("raw.users_campaigns_enrollincontrol")
    assert "has 2 rows" in trial.warning("raw.users_canvas_entry")
    assert [trial.event(name)["create_timestamp"] for name in ("infinite", "distant")] == [FIRST_CLOCK] * 2
    assert not trial.warning("raw.users_canvas_entry", build=1)


def test_a_table_waits_while_none_of_its_load_times_can_be_read(trial):
    assert "none is loaded" in trial.warning("raw.users_messages_email_bounce")
    store = "select delivered_at from main_braze_internal.stg_braze_event_store where event_id = 'misspelt'"
    assert trial.warehouse.rows(store) == [{"delivered_at": datetime(2025, 3, 1, 10)}]


def test_with_no_load_time_the_first_build_goes_by_time_and_later_ones_by_the_clock(trial):
    assert [trial.event(f"untimed-{name}")["create_timestamp"] for name in ("past", "future", "late")] == [
        datetime(2025, 3, 1, 10),
        FIRST_CLOCK,
        SECOND_CLOCK,
    ]
    notice = "cannot show lateness: raw.users_messages_pushnotification_send."
    assert [notice in output for output in trial.outputs] == [True, False]


@pytest.mark.parametrize(
    ("source", "settings", "error"),
    [
        ("select 'a' as id, 1 as time", {"currents_loaded_at_column": "synced"}, "no table has a time by that name"),
        ("select 'a' as id, 1 as time, 1 as loaded_at", {}, "raw.users_userorphan, loaded_at, is of type integer"),
        pytest.param("from raw.dropped", {}, "No column of raw.users_userorphan can be read", marks=pytest.mark.slow),
        pytest.param("select 1", {"currents_tables": ["a"]}, "currents_tables must map", marks=pytest.mark.slow),
    ],
)
def test_a_source_that_would_be_misread_stops_the_build(warehouse, source, settings, error):
    warehouse.execute(f"""
        create schema raw;
        create table raw.dropped (id text);
        create view raw.users_userorphan as {source};
        drop table raw.dropped
    """)
    selection = ("--select", "+stg_braze_event_store")
    assert error in warehouse.build(FIRST_CLOCK, *selection, vars=VARS | settings, env=NO_PATH, expect_ok=False).output


def test_a_large_warehouse_looks_back_two_weeks_and_at_everything_in_an_audit(warehouse):
    def add(table, event_id, day):
        warehouse.execute(f"create table if not exists raw.{table} (id text, time bigint, user_id text, date text)")
        warehouse.execute(f"insert into raw.{table} values (?, 1740823200, 'a', ?)", event_id, f"2025-03-{day:02}-10")

    def stored(as_of, **settings):
        settings |= {"currents_schema": "raw", "braze_small_events": 1}
        warehouse.dbt(
            "build", "-s", "+stg_braze_builds", "--indirect-selection", "empty", as_of=as_of, vars=settings, env=NO_PATH
        )
        rows = warehouse.rows("select event_id from main_braze_internal.stg_braze_event_store")
        return sorted(row["event_id"] for row in rows)

    warehouse.execute("create schema raw")
    add("users_behaviors_customevent", "first", 1)
    assert stored("2025-03-20") == ["first"]
    add("users_behaviors_customevent", "old", 5)
    add("users_behaviors_customevent", "recent", 6)
    add("users_behaviors_uninstall", "new-table", 1)
    assert stored("2025-03-21") == ["first", "new-table", "recent"]
    assert stored("2025-03-21", audit_history=True) == ["first", "new-table", "old", "recent"]
