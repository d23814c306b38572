"""The user's tables are checked by one set of rules, wherever they are, and recorded as they change."""

import csv
import io
import json
import re
from datetime import date, datetime
from decimal import Decimal
from hashlib import sha256

import pytest
from support.cookbook import in_host
from support.events import Delivery, moment, purchase
from support.raw_tables import plain_tables
from support.your_tables import ERASURES, EXCLUSIONS, FIGURES, HEADERS, MERGES, RATES, Checks

RECORD = "main_braze_internal.stg_braze_inputs"


def hashed(text):
    return sha256(text.encode()).hexdigest()


def with_an_event(warehouse):
    warehouse.export.write(purchase("ann", "2025-03-01 10:00", 5))
    return warehouse


@pytest.fixture(scope="module")
def duckdb_checks(shared_warehouse):
    return Checks(with_an_event(shared_warehouse()))


@pytest.fixture(scope="module")
def postgres_checks(new_postgres):
    return Checks(with_an_event(new_postgres()))


@pytest.fixture(params=["file", "table", pytest.param("postgres", marks=pytest.mark.postgres)])
def check(request):
    """Give the checked rows of a table, from a saved file or a table on DuckDB, or a table on Postgres."""
    checks = request.getfixturevalue("postgres_checks" if request.param == "postgres" else "duckdb_checks")

    def from_file(table, *rows):
        text = io.StringIO()
        csv.writer(text).writerows([HEADERS[table], *rows])
        return checks.file(table, text.getvalue())

    return from_file if request.param == "file" else checks.table


@pytest.mark.parametrize(
    ("table", "row", "expected"),
    [
        (
            RATES,
            (" eur\u00a0", "2025-03-14 23:00:00-08", "6.3E-05"),
            {"currency": "EUR", "rate_date": date(2025, 3, 14), "rate": Decimal("0.000063")},
        ),
        (MERGES, ("007", "b", "2025-03-14"), {"user_id": "007", "merged_at": datetime(2025, 3, 14)}),
        (MERGES, ("a", "b", "2025-03-15T07:00:00+13:00"), {"merged_at": datetime(2025, 3, 14, 18)}),
        (MERGES, ("a", "b", "2025-03-14 17:30:00.5 -0030"), {"merged_at": datetime(2025, 3, 14, 18, 0, 0, 500000)}),
        (MERGES, ("a", "b", "2025-03-14 14:00:00 America/New_York"), {"merged_at": datetime(2025, 3, 14, 18)}),
        (MERGES, ("a", "b", "2025-03-14 18:00Z"), {"merged_at": datetime(2025, 3, 14, 18)}),
        (ERASURES, ("N/A", "\u200bZoë 12e3 ", "g"), {"user_id": None, "external_id_hash": hashed("Zoë 12e3")}),
        (ERASURES, (None, "10.5", None), {"external_id_hash": hashed("10.5")}),
        (FIGURES, ("2025-03-14", "9.876E+03", "-"), {"sessions": 9876, "purchases": None}),
        (
            EXCLUSIONS,
            ("External User ID", "qa@x.org", "Staff"),
            {"kind": "external_user_id", "value": hashed("qa@x.org")},
        ),
        (
            EXCLUSIONS,
            ("FILE", "My Export/date=2025-03-01", None),
            {"kind": "file", "value": "My Export/date=2025-03-01"},
        ),
    ],
)
def test_a_good_row_is_typed(check, table, row, expected):
    (found,) = check(table, row)
    assert found["problem"] is None
    assert {column: found[column] for column in expected} == expected


@pytest.mark.parametrize(
    ("table", "row", "message"),
    [
        (RATES, ("Euro", "2025-03-14", "1.1"), 'currency: "EURO" .*three letters'),
        (RATES, (None, "2025-03-14", "1.1"), "currency: .*three letters"),
        (RATES, ("EUR", "2025-02-30", "1.1"), 'rate_date: "2025-02-30" is not a date'),
        (RATES, ("EUR", "01/02/2024", "1.1"), "rate_date: .*Write it as 2025-03-05"),
        (RATES, ("EUR", "1925-03-14", "1.1"), "rate_date: .*years 1970 to 2199"),
        (RATES, ("EUR", "2025-03-14", "0"), "rate: .*above 0"),
        (RATES, ("EUR", "2025-03-14", "1000000"), "rate: .*below 1,000,000"),
        (RATES, ("EUR", "2025-03-14", "1E+30"), "rate: .*below 1,000,000"),
        (RATES, ("EUR", "2025-03-14", None), "rate: .*not a number"),
        (FIGURES, ("2025-03-14", "12.5", "1"), "sessions: .*whole number"),
        (FIGURES, ("2025-03-14", "1", "-1"), "purchases: .*zero or more"),
        (FIGURES, ("2025-03-14", "1.2K", "1"), "sessions: .*in full"),
        (FIGURES, (None, "1", "1"), "date: .*not a date"),
        (MERGES, ("secret77", None, "2025-03-14"), "orphaned_by_id: .*missing"),
        (MERGES, ("a", "b", "secret77"), "merged_at: the value is not a date"),
        (MERGES, ("a", "b", "2025-03-14 25:00:00"), "merged_at: the value is not a date"),
        (MERGES, ("a", "b", "2025-03-14 10:00:00 Nowhere"), "merged_at: the value is not a date"),
        (MERGES, ("a", "1.77E+11", "2025-03-14"), "orphaned_by_id: .*turned into a number"),
        (ERASURES, (None, "NULL", "secret77"), "user_id or external_user_id: .*names nobody"),
        (ERASURES, (None, "1.77E+11", None), "external_user_id: .*turned into a number"),
        (ERASURES, (None, "12377.0", None), "external_user_id: .*turned into a number"),
        (ERASURES, (None, "12,377", None), "external_user_id: .*turned into a number"),
        (ERASURES, (None, "#REF!", None), "external_user_id: .*error from a spreadsheet"),
        (ERASURES, (None, "#DIV/0!", None), "external_user_id: .*error from a spreadsheet"),
        (ERASURES, (None, "u1\nsecret77", None), "external_user_id: .*line break"),
        (ERASURES, ("secret77@example.com", None, None), "user_id: .*no id made by Braze"),
        (EXCLUSIONS, ("secret77", "a", None), "kind: write one of app_group_id"),
        (EXCLUSIONS, ("app_id", None, "secret77"), "value: .*missing"),
        (EXCLUSIONS, ("user_id", "secret77@example.com", None), "value: .*no id made by Braze"),
        (EXCLUSIONS, ("external_user_id", "1.77E+11", None), "value: .*turned into a number"),
    ],
)
def test_a_bad_row_is_refused_with_its_place_and_no_id(check, table, row, message):
    (found,) = check(table, row)
    named = re.search(f"(typed.csv, line 2|main.{table}, sorted row 1), column {message}.*", found["problem"] or "")
    assert named, found
    assert "secret" not in named[0] and "77" not in named[0]


def test_repeats_must_agree(check):
    rates = [("EUR", "2025-03-14", "1.1"), ("EUR", "2025-03-14", "1.10"), ("EUR", "2025-03-14", "1.2")]
    first, same, other, _ = check(RATES, *rates, ("GBP", "2025-03-14", "1.3"))
    assert first["row_key"] == same["row_key"] != other["row_key"]
    assert first["problem"] is same["problem"] is None
    assert re.search(rf"column rate: .* {same['line']} has another value for EUR on 2025-03-14", other["problem"])
    _, second = check(FIGURES, ("2025-03-14", "1", "2"), ("2025-03-14", "1", None))
    assert "column purchases" in second["problem"]


def record(warehouse):
    rows = warehouse.rows(f"select *, coalesce(value, user_id, currency, external_id_hash) as what from {RECORD}")
    return sorted((row["what"], row["line"], row["added_build_id"], row["removed_build_id"] or 0) for row in rows)


def test_changes_are_recorded_and_a_bad_row_stops_a_run(warehouse):
    with_an_event(warehouse)
    paths = {table: warehouse.folder / f"{table}.csv" for table in (RATES, MERGES, ERASURES, EXCLUSIONS)}

    def run(command, as_of, texts, **options):
        for table, text in texts.items():
            paths[table].write_text(",".join(HEADERS[table]) + "\n" + text)
        vars = {table: path.name for table, path in paths.items()}
        return warehouse.dbt(command, "-s", "+stg_braze_event_store", as_of=as_of, vars=vars, **options)

    texts = {
        RATES: "EUR,2025-03-01,1.1",
        MERGES: "m1,m2,2025-01-01",
        ERASURES: "mistyped\n,ann@x.org",
        EXCLUSIONS: "app_id,a1\napp_id,a2",
    }
    run("build", "2025-03-02", texts)
    run(
        "run",
        "2025-03-03",
        {RATES: "EUR,2025-03-01,1.2", MERGES: "", ERASURES: ",ann@x.org", EXCLUSIONS: "app_id,a2,Noted"},
    )
    expected = sorted(
        [("EUR", 2, 1, 2), ("EUR", 2, 2, 0), ("m1", 2, 1, 2), (hashed("ann@x.org"), 2, 1, 0), ("a2", 2, 1, 0)]
    )
    assert record(warehouse) == expected
    assert not warehouse.holders("mistyped", "ann@x.org")

    warehouse.execute(
        f"create table main.{RATES} as select 'EUR' as currency, date '2025-03-01' as rate_date, 1.3 as rate"
    )
    warehouse.execute(f"create table main.{ERASURES} as select 'u' as user_id, 'secret77' as extrnal_user_id")
    warehouse.execute(
        f"create table main.{MERGES} as select 1e18::double as user_id, 7 as orphaned_by_id, now() as merged_at"
    )
    warehouse.execute(f"create table main.{FIGURES} (day date)")
    result = run("run", "2025-03-04", {EXCLUSIONS: 'app_id,"unclosed'}, expect_ok=False)
    for message in [
        f"main.{RATES}, sorted row 1, column rate: {RATES}.csv, line 2 has another value",
        f"main.{ERASURES}, column 2: the heading looks like a misspelt external_user_id",
        f"main.{MERGES}, sorted row 1, column user_id: the column is not text",
        f"main.{FIGURES}: the header is not recognised",
        f"{EXCLUSIONS}.csv, line 2: the row cannot be split",
    ]:
        assert message in result.output
    assert result.statuses["stg_braze_event_store"] == "skipped"
    assert record(warehouse) == expected
    assert "secret77" not in warehouse.logs() and "ann@x.org" not in warehouse.logs()


def build_to_erasure(warehouse, as_of, *others, **options):
    return warehouse.build(as_of, "-s", "+stg_braze_erased_profiles", *others, **options)


def erased(warehouse):
    return {row["user_id"] for row in warehouse.rows("select * from main_braze_internal.int_braze_erased_profiles")}


def parents(warehouse):
    manifest = json.loads((warehouse.target / "manifest.json").read_text())
    return manifest["parent_map"]["model.braze_currents.stg_braze_input_values"]


def test_a_seed_added_to_a_host_is_read_at_once(warehouse):
    in_host(warehouse, {}, {})
    warehouse.export.write(
        purchase("ann", "2025-03-01 10:00", 5, external_user_id="007"),
        purchase("bob", "2025-03-01 10:00", 5, external_user_id="7"),
    )
    build_to_erasure(warehouse, "2025-03-02")
    in_host(warehouse, {}, {f"seeds/{ERASURES}.csv": "external_user_id\n007\n"})
    result = build_to_erasure(warehouse, "2025-03-02", ERASURES)
    assert erased(warehouse) == {"ann"}
    assert "root project" not in result.output and "Unable to do partial parsing" not in result.output


def test_a_seed_added_on_postgres_is_read_at_once_unless_its_ids_became_numbers(postgres):
    in_host(postgres, {}, {})
    postgres.export.write(
        purchase("ann", "2025-03-01 10:00", 5, external_user_id="007"),
        purchase("bob", "2025-03-01 10:00", 5, external_user_id="bob-1"),
    )
    build_to_erasure(postgres, "2025-03-02")
    slow = f"seeds: [{{name: {ERASURES}, config: {{pre_hook: select pg_sleep(3)}}}}]"
    in_host(postgres, {}, {f"seeds/{ERASURES}.csv": "external_user_id\nbob-1\n", "seeds/slow.yml": slow})
    result = build_to_erasure(postgres, "2025-03-02", ERASURES)
    assert erased(postgres) == {"bob"}
    assert "root project" not in result.output and "Unable to do partial parsing" not in result.output

    settings = {ERASURES: "ref('requests')"}
    (postgres.project / "seeds/slow.yml").unlink()
    in_host(postgres, settings, {"seeds/requests.csv": "Ticket,external_id\n1,8\n2,007\n"})
    result = build_to_erasure(postgres, "2025-03-02", expect_ok=False)
    assert "seeds/requests.csv, line 3, column external_user_id: the column is not text" in result.output
    assert f"this build leaves out {ERASURES}, and reads it as it was last built" in result.output
    assert "seed.host.requests" in parents(postgres) and "root project" not in result.output

    types = "seeds: [{name: requests, config: {full_refresh: true, column_types: {external_id: text}}}]"
    in_host(postgres, settings, {"seeds/requests.yml": types})
    build_to_erasure(postgres, "2025-03-02", "stg_braze_erasure_requests")
    assert erased(postgres) == {"ann", "bob"}
    postgres.execute(f"drop table main.requests, main.{ERASURES}, main_braze_internal.{ERASURES}")
    assert len(postgres.rows("select * from main_braze_internal.stg_braze_erasure_requests")) == 3


@pytest.mark.slow
def test_a_model_that_is_built_too_late_fails_the_run_until_it_is_named(warehouse):
    event = purchase("ann", "2025-03-01 10:00", 5)
    tables = plain_tables([Delivery(event, moment("2025-03-01 10:00"), moment("2025-03-01 10:00"))])
    with warehouse.connect() as connection:
        connection.execute(f"create schema raw; create table {ERASURES} (user_id text)")
        for name, table in tables.items():
            connection.from_arrow(table).create(f"raw.{name}")
    settings, no_path = {"currents_schema": "raw"}, {"CURRENTS_PATH": None}
    model = "{{ config(materialized='table') }} select 'ann' as user_id"
    in_host(warehouse, settings, {f"models/{ERASURES}.sql": model + " {% do ref('stg_braze_inputs') %}"})
    result = build_to_erasure(warehouse, "2025-03-02", ERASURES, env=no_path, expect_ok=False)
    assert f"{ERASURES}: ref('{ERASURES}')" in result.output

    in_host(warehouse, settings | {ERASURES: f"ref('{ERASURES}')"}, {f"models/{ERASURES}.sql": model})
    result = build_to_erasure(warehouse, "2025-03-02", env=no_path)
    assert erased(warehouse) == {"ann"}
    assert f"model.host.{ERASURES}" in parents(warehouse) and "root project" not in result.output
    assert "stg_braze_input_files" not in result.statuses
