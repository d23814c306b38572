"""`currents load` and the other commands on Postgres, held to what DuckDB makes of the same files."""

import json
import re
import shutil
import time
from datetime import date
from types import SimpleNamespace

import pytest
from support.commands import currents
from support.compare import assert_same_rows
from support.events import custom, message, order, purchase, update
from support.inbox import INTERNAL, LoadedWarehouse
from support.warehouse import MART_KEYS

COMPARED = [
    *MART_KEYS,
    *("dim_braze_orders", "rpt_braze_files", "rpt_braze_rejected_events", "rpt_braze_exclusions"),
    "(select closed_date, event_count from rpt_braze_days) as days",
]
ODD_TEXT = ['it\'s "quoted", twice', "one\n\\.\ntwo", "\\N", "a\rb", "c\r\nd", " é 日本 😀", "\\u0000", "=1+1"]
SECRETS = ("007-gone", "gone@example.com", "192.0.2.7", "Elm Street")
STORE_ONLY = ("--select", "+stg_braze_event_store", "--indirect-selection", "empty")


def at(day, hour=10):
    return f"2025-03-{day:02} {hour:02}:00:00"


def of_the_erased(day):
    own = {"external_user_id": "007-gone", "email_address": "gone@example.com", "ip_address": "192.0.2.7"}
    basket = {"order_id": f"order-{day // 2}", "total_value": 12.5, "currency": "EUR", "address": "Elm Street"}
    return [
        message("gone", at(day), id=f"gone-{day}", campaign_id="sale", **own),
        custom("gone", at(day), "ecommerce.order_placed", basket, **own),
        custom("gone", at(day), "viewed", '{"Elm Street', **own),
        update("gone", at(day), custom_attributes='{"address": "Elm Street"}', **own),
    ]


@pytest.fixture(scope="module")
def new_loaded(tmp_path_factory, parse_cache, postgres_server):
    return lambda: LoadedWarehouse(tmp_path_factory.mktemp("loaded"), parse_cache, postgres_server)


@pytest.fixture(scope="module")
def story(new_loaded, shared_warehouse):
    """Two builds on each engine. The first has an earlier clock than its load, and the second has none."""
    postgres, duckdb = new_loaded(), shared_warehouse()
    export, saved = postgres.export, postgres.folder
    duckdb.export.path.rmdir()
    duckdb.export.path.symlink_to(export.path)
    currents("simulate", export.path, "--profiles", 120, "--days", 6, "--start", "2025-03-01")
    names = ("exchange_rates", "erasure_requests", "exclusions", "dashboard_figures", "historical_merges")
    settings = {f"braze_{name}": str(saved / f"{name}.csv") for name in names}
    settings["braze_features"] = [{"name": "views_7d", "event": "viewed", "aggregate": "count", "window_days": 7}]
    (saved / "exchange_rates.csv").write_text("Currency;Rate Date;Rate\nEUR;28.02.2025;1,25\n")
    (saved / "erasure_requests.csv").write_text("Erasure requests, March 2025\nExternal ID\n007-gone\n")
    (saved / "dashboard_figures.csv").write_text("date\tsessions\tpurchases\n2025-03-02\t1,234\t7\nTotal\t1,234\t7\n")
    (saved / "exclusions.csv").write_text("")
    (saved / "historical_merges.csv").write_text("user_id,orphaned_by_id,merged_at\nann-before,ann,2025-03-01\n")

    export.write(
        *(message(f"odd-{n}", at(2), external_user_id=odd, campaign_name=odd) for n, odd in enumerate(ODD_TEXT)),
        purchase("ann", at(1), 9.99, external_user_id="ann"),
        order("ann", at(2), "not a number"),
        purchase("ann", at(3, 12), 2, id="twice"),
        *of_the_erased(2),
        *of_the_erased(5),
    )
    export.write(custom("ann", None), hour=at(2))
    [wrong] = export.write(purchase("ann", at(3), 999_999, id="wrong"))
    [mended] = export.write(purchase("ann", at(2), 3, id="mended"))
    whole = mended.read_bytes()
    mended.write_bytes(whole[:-5])
    export.write(custom("ann", at(1)))[0].write_bytes(b"not Avro")
    seen = SimpleNamespace(postgres=postgres, duckdb=duckdb, settings=settings)

    seen.first_load = postgres.currents("load", as_of=at(7), vars=settings)
    # In a later load and an earlier hour, so it is the copy that counts.
    export.write(purchase("ann", at(3, 12), 1, id="twice"), hour=at(3, 11))
    seen.second_load = postgres.currents("load", as_of=at(7), vars=settings)
    seen.first_build = postgres.build(at(4, 0), vars=settings)
    duckdb.build(at(4, 0), vars=settings)
    assert_same_rows(postgres, duckdb, COMPARED)
    seen.after_first_build = postgres.waiting(), postgres.holders(*SECRETS)

    mended.write_bytes(whole)
    export.write(purchase("ann", at(1), 4, id="late"), *of_the_erased(4))
    [unreachable] = export.write(custom("ann", at(6)))
    unreachable.unlink()
    unreachable.symlink_to("nowhere")
    export.write(custom("ann", at(8)))
    (saved / "exclusions.csv").write_text(f"kind,value\nfile,{wrong}\n")
    postgres.currents("load", vars=settings)
    seen.after_later_load = postgres.waiting(), postgres.holders(*SECRETS)
    seen.second_build = postgres.build(vars=settings)
    duckdb.build(vars=settings)
    return seen


def test_the_marts_are_those_that_duckdb_makes_of_the_same_files(story):
    assert_same_rows(story.postgres, story.duckdb, COMPARED)
    purchases = story.postgres.rows("select * from fct_braze_purchases where user_id = 'ann'")
    days = {float(row["amount"]): row["create_timestamp"].day for row in purchases}
    assert days == {9.99: 1, 1: 3, 3: 4, 4: 4} and len(purchases) == 4
    assert not story.postgres.waiting()


def test_failed_files_are_named_and_a_load_reads_only_what_is_new(story):
    assert "truncated" in story.first_load and "not an Avro file" in story.first_load
    assert "Loaded 3 files (2 failed), 1 rows and 5 of your tables" in story.second_load
    assert "warn_failed_files" in story.first_build.having("warn")
    failed = story.postgres.rows("select error from rpt_braze_files where status = 'failed' order by delivered_at")
    assert [row["error"].partition(":")[0] for row in failed] == ["not an Avro file", "cannot be opened"]


def test_a_file_that_cannot_be_fetched_and_a_stalled_feed_hold_days_open(story):
    assert story.postgres.rows("select max(closed_date) as day from rpt_braze_days") == [{"day": date(2025, 3, 5)}]
    assert "warn_silent_feed" in story.second_build.having("warn")


def test_rows_of_an_erased_person_wait_blanked(story):
    waiting, holders = story.after_first_build
    assert "gone-5" in waiting and "gone-2" not in waiting and not holders
    waiting, holders = story.after_later_load
    assert "gone-4" in waiting and not holders


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_an_export_has_the_same_bytes_from_both_engines(story, tmp_path, file_format):
    options = ("export", "--format", file_format, "--to")
    assert "Exported 5 days" in story.postgres.currents(*options, tmp_path / "a", vars=story.settings)
    currents(*options, tmp_path / "b", "--database", story.duckdb.database)
    ours, theirs = (
        {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".json"}
        for folder in (tmp_path / "a", tmp_path / "b")
    )
    assert len(ours) == 21 and ours == theirs


def test_the_report_has_the_same_findings_and_charts_from_both_engines(story, tmp_path):
    said = story.postgres.currents("report", "--to", tmp_path / "a.html", vars=story.settings)
    assert "The export is incomplete and behind" in said
    currents("report", "--to", tmp_path / "b.html", "--database", story.duckdb.database)
    # The builds ran at different times, and the engines round a percentile's last digits apart.
    unlike = r"\d\d:\d\d UTC|[\d,]+ hours with no file|(?<=\.\d{6})\d+"
    ours, theirs = (
        re.findall(r"(?s)<section.*?</section>", re.sub(unlike, "", (tmp_path / name).read_text(encoding="utf-8")))
        for name in ("a.html", "b.html")
    )
    assert len(ours) > 15 and ours == theirs


def test_a_subject_has_the_same_rows_from_both_engines(story, tmp_path):
    said = story.postgres.currents("subject", "ann", "--to", tmp_path / "a", vars=story.settings)
    same = currents("subject", "ann", "--to", tmp_path / "b", "--database", story.duckdb.database)
    assert "2 profiles of 1 customer" in said and said.splitlines()[:-1] == same.splitlines()[:-1]

    def rows(path):
        own = dict.fromkeys(("loaded_at", "file_number", "delivery_id"))
        return sorted((json.loads(line) | own for line in path.read_text().splitlines()), key=str)

    ours, theirs = ({path.name: rows(path) for path in (tmp_path / name).iterdir()} for name in "ab")
    assert ours["events.jsonl"] and ours == theirs


def until_one_waits_for_a_lock(warehouse, run):
    while not warehouse.rows("select 1 from pg_locks where not granted"):
        assert run.process.is_alive(), run.output.read_text()
        time.sleep(0.05)


def test_a_command_waits_for_a_build_that_is_starting_and_then_sees_it(story, tmp_path):
    postgres = story.postgres
    progress, runs = f"{INTERNAL}.braze_model_progress", f'"{postgres.name}"."{INTERNAL}"."braze_runs"'
    with postgres.connect() as build:
        build.execute("begin; select pg_advisory_xact_lock(hashtext(?))", [runs])
        run = postgres.fork("currents", "export", "--to", tmp_path / "out", vars=story.settings)
        until_one_waits_for_a_lock(postgres, run)
        build.execute(
            f"insert into {progress} (node_id, noted_at) values ('model.braze_currents.x', '2200-01-01'); commit"
        )
        output = run.wait(expect_ok=False).output
        build.execute(f"delete from {progress} where noted_at = '2200-01-01'")
    assert "did not run all its guards" in output and not (tmp_path / "out").exists()


def test_a_build_takes_only_whole_loads_of_its_own_schema(new_loaded):
    postgres = new_loaded()

    def stored():
        return {row["event_id"]: row for row in postgres.rows(f"select * from {INTERNAL}.stg_braze_event_store")}

    postgres.export.write(custom("ann", at(1), "a\0b", {"a": "\0", "b": "\\u0000"}, id="first", extra="\0"))
    postgres.export.write(custom("ann", at(1)))[0].write_bytes(b"")
    postgres.currents("load", as_of=at(2))

    postgres.export.write(custom("ann", at(2), id="second"), purchase("ann", at(2), 1, id="third"))
    with postgres.connect() as holder:
        # A load lists its files last, so this holds it with all its rows written.
        holder.execute(f"create unique index on {INTERNAL}.braze_inbox_files (file_number)")
        holder.execute(f"begin; insert into {INTERNAL}.braze_inbox_files (file_number) values (3)")
        load = postgres.fork("currents", "load", as_of=at(3))
        until_one_waits_for_a_lock(postgres, load)
        postgres.build(at(2), *STORE_ONLY)
        load.process.kill()
        holder.execute("rollback")
    [first] = stored().values()
    assert first["name"] == "a\ufffdb" and json.loads(first["fields"])["extra"] == "\ufffd"
    assert json.loads(first["properties"]) == {"a": "\ufffd", "b": "\\u0000"}
    assert "have not been looked for" in postgres.build(at(3), *STORE_ONLY, expect_ok=False).output

    assert "3 files (1 failed), 2 rows" in postgres.currents("load", as_of=at(3))
    state = postgres.folder / "production"
    state.mkdir()
    shutil.copy(postgres.target / "manifest.json", state)
    elsewhere = {"CURRENTS_TARGET_SCHEMA": "dev"}
    deferred = ("--select", "stg_braze_event_store", "--indirect-selection", "empty", "--defer", "--state", state)
    assert "did not list export" in postgres.build(at(3), *deferred, env=elsewhere, expect_ok=False).output
    assert "already holds a store" in postgres.currents("load", env=elsewhere, expect_ok=False)
    assert postgres.waiting() == ["second", "third"]

    postgres.build(at(3), *STORE_ONLY)
    assert stored().keys() == {"first", "second", "third"} and not postgres.waiting()


def test_mistakes_on_postgres_are_named(new_loaded):
    postgres = new_loaded()
    assert "Run `dbt build` first" in postgres.currents("report", expect_ok=False)
    assert "Cannot list" in postgres.currents("load", env={"CURRENTS_PATH": "misspelt"}, expect_ok=False)
    refused = postgres.currents("load", env={"PGPASSWORD": "not-this-one"}, expect_ok=False)
    assert "password authentication failed" in refused and "not-this-one" not in refused

    settings = {"braze_erasure_requests": "requests.csv"}
    inputs = ("--select", "+stg_braze_input_rows", "--indirect-selection", "empty")
    assert "`currents load` has not read" in postgres.build(None, *inputs, vars=settings, expect_ok=False).output
    (postgres.folder / "requests.csv").write_text("external_user_id\n1.23E+11\n")
    postgres.currents("load", vars=settings)
    assert "requests.csv, line 2" in postgres.build(None, *inputs, vars=settings, expect_ok=False).output


@pytest.fixture
def project(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: shop\nprofile: shop\n")
    (tmp_path / "profiles.yml").write_text("""
        shop:
          target: "{{ var('stage', 'file') }}"
          outputs:
            file: {type: duckdb, path: shop.duckdb}
            cloud: {type: redshift}
            typo: {type: postgres, host: 127.0.0.1, port: 1, user: u, password: 271828, dbname: d, schema: s}
    """)
    return "--project-dir", tmp_path, "--profiles-dir", tmp_path


def test_duckdb_needs_no_load_and_other_engines_are_refused(project, tmp_path, monkeypatch):
    assert "Nothing to do" in currents("load", *project)
    for command in ["load"], ["report"], ["export", "--to", tmp_path / "out"]:
        assert "does not run on redshift" in currents(*command, *project, "--vars", "stage: cloud", ok=False)
    monkeypatch.chdir(tmp_path.parent)
    assert "give --project-dir" in currents("load", ok=False)


def test_a_profile_that_dbt_refuses_does_not_show_its_password(project, new_loaded):
    output = new_loaded().currents("load", *project, "--target", "typo", expect_ok=False)
    assert "dbt debug" in output and "271828" not in output
