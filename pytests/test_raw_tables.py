"""Raw tables in the warehouse give the marts that Avro files give."""

import json
from datetime import datetime
from decimal import Decimal

import duckdb
import pytest
from support.compare import assert_same_marts
from support.histories import History
from support.raw_tables import plain_tables, share_tables
from support.warehouse import Warehouse

# With include_pii, marts show every field, and so would show any column that leaked.
VARS = {"currents_schema": "raw", "include_pii": True}
NO_PATH = {"CURRENTS_PATH": None, "TZ": "Pacific/Auckland"}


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


def test_loaders_types_and_a_row_that_commits_late(warehouse):
    warehouse.execute("""
        create schema raw;
        create table raw."Users.Behaviors.Purchase" as select
            'p1' as id, 12345::double as user_id, timestamptz '2025-03-01 12:00:00+02' as time,
            19999.99::float::double as price, 'USD' as currency, {'size': 3}::variant as properties,
            {'a': [1, 2]} as novelty, timestamptz '2025-03-01 23:30:00-01' as loaded_at;
        create table raw.users_campaigns_conversion as select
            'v1' as id, '007' as user_id, 1740823200::double as time, 2::double as conversion_behavior_index,
            '2025-03-01T12:10:00+02:00' as loaded_at;
        create table raw.users_behaviors_customevent (
            id text, user_id text, time bigint, name text, properties json, loaded_at timestamp
        );
        insert into raw.users_behaviors_customevent values
            ('c1', '007', 1740823200, 'object', '{"page": "home"}', '2025-03-01 10:05:00'),
            ('c2', '007', 1740823200, 'quoted', '"{\\"page\\": \\"home\\"}"', '2025-03-01 10:06:00'),
            ('c2', '007', 1740823200, 'quoted', null, '2025-03-01 10:07:00'),
            ('c3', '007', 1740823200, 'untimed', 'null', null),
            (null, '007', 1740823200, 'no id', null, '2025-03-01 10:08:00');
    """)
    warehouse.build("2025-03-03 00:30:00", vars=VARS, env=NO_PATH)
    warehouse.execute("""
        insert into raw.users_behaviors_customevent values
            ('c4', '007', 1740823200, 'late', null, '2025-03-01 10:01:00'),
            ('c5', '007', 1740823200, 'untimed', null, null)
    """)
    warehouse.build("2025-03-04 00:30:00", vars=VARS, env=NO_PATH)
    marts = warehouse.marts()

    (purchase,) = marts["fct_braze_purchases"]
    assert (purchase["user_id"], purchase["amount"]) == ("12345", Decimal("19999.99"))
    assert purchase["event_timestamp"] == datetime(2025, 3, 1, 10)
    assert purchase["create_timestamp"] == datetime(2025, 3, 2, 0, 30)
    fields = next(json.loads(row["properties"]) for row in marts["fct_braze_events"] if row["event_id"] == "p1")
    assert (json.loads(fields["properties"]), fields["novelty"]) == ({"size": 3}, {"a": [1, 2]})

    (conversion,) = marts["fct_braze_conversions"]
    assert (conversion["user_id"], conversion["conversion_behavior_index"]) == ("007", 2)
    assert conversion["create_timestamp"] == datetime(2025, 3, 1, 10, 10)

    assert [
        (row["event_id"], row["properties"] and json.loads(row["properties"]), row["create_timestamp"])
        for row in marts["fct_braze_custom_events"]
    ] == [
        ("c1", {"page": "home"}, datetime(2025, 3, 1, 10, 5)),
        ("c2", {"page": "home"}, datetime(2025, 3, 1, 10, 6)),
        ("c3", None, datetime(2025, 3, 3, 0, 30)),
        ("c4", None, datetime(2025, 3, 3)),
        ("c5", None, datetime(2025, 3, 4, 0, 30)),
    ]
    duplicates = "select event_id from main_braze_internal.stg_braze_event_store where outcome = 'duplicate'"
    assert warehouse.rows(duplicates) == [{"event_id": "c2"}]
    assert warehouse.rows("select reason from rpt_braze_rejected_events") == [{"reason": "id is missing"}]


def test_a_table_with_no_load_time_stops_the_build(warehouse):
    warehouse.execute("create schema raw; create table raw.users_userorphan as select 'a' as id, 1740823200 as time")
    result = warehouse.build("2025-03-03", "--select", "stg_braze_event_store", vars=VARS, env=NO_PATH, expect_ok=False)
    assert "raw.users_userorphan has no load-time column" in result.output
