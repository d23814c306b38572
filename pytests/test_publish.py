"""`currents publish` and `currents compact`."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest
from support.commands import currents, kill_at_rename
from support.events import custom, delete, message, orphan, purchase, start
from support.warehouse import MART_KEYS

SECRET = "zq7-leaver"
READER = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print("open", flush=True)
for sql in sys.stdin:
    print(connection.sql(sql).fetchall(), flush=True)
"""


@pytest.fixture(scope="module")
def story(shared_warehouse):
    """A copy of the database after each build."""
    warehouse = shared_warehouse()
    copies = {}

    def build(name, as_of, excluded="", **settings):
        (warehouse.folder / "exclusions.csv").write_text(f"kind,value\n{excluded}")
        warehouse.build(as_of, vars={"braze_exclusions": "exclusions.csv"} | settings)
        copies[name] = shutil.copyfile(warehouse.database, warehouse.folder / f"{name}.duckdb")

    warehouse.export.write(
        start("stays", "2025-03-01 10:00", "s1", external_user_id="stays"),
        message("stays", "2025-03-01 10:00", email_address="stays@example.com"),
        purchase("leaves", "2025-03-01 11:00", 5, external_user_id=SECRET, device_id=SECRET),
        orphan("earlier", "2025-03-01 12:00", "leaves", external_user_id=SECRET),
        custom(None, "2025-03-01 13:00"),
        custom("stays", "2025-03-02 10:00", id="mistake"),
        custom("stays", "2025-03-03 00:10"),
    )
    build("first", "2025-03-03 00:30")
    warehouse.export.write(delete("leaves", "2025-03-03 09:00"), custom("stays", "2025-03-02 11:00"))
    build("erased", "2025-03-04", excluded="event_id,mistake\n")
    build("restated", "2025-03-04", restate_from="2025-03-02")
    return copies


def publish(database, to, *arguments, ok=True):
    return currents("publish", "--database", database, "--to", to, *arguments, ok=ok)


def contents(database, names=None):
    with duckdb.connect(database, read_only=True) as connection:
        names = names or [name for (name,) in connection.sql("select table_name from duckdb_tables()").fetchall()]
        return {name: connection.sql(f"from {name} order by all").fetchall() for name in names}


def changed_copy(database, path, sql):
    shutil.copyfile(database, path)
    with duckdb.connect(path) as connection:
        connection.execute(sql)
    return path


@contextmanager
def reader(database, read_only=True):
    """Another process that holds the file open. Yields a function that runs a query there."""
    command = [sys.executable, "-c", READER, database, str(read_only)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "open\n"

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield ask


def test_the_copy_holds_the_marts_and_nothing_else(story, tmp_path):
    extras = f"create table braze_erasure_requests as select '{SECRET}' as id; create table mine as select 1 as one"
    database = changed_copy(story["erased"], tmp_path / "live.duckdb", extras)
    currents("publish", "--database", database)
    copy = tmp_path / "live_published.duckdb"
    tables = contents(copy)
    assert tables.pop("braze_publication")
    assert set(MART_KEYS) <= set(tables)
    assert all(name.startswith(("fct_", "dim_", "snapshot_", "rpt_")) for name in tables)
    assert tables == contents(database, list(tables))
    assert "example.com" not in str(tables)
    assert not copy.stat().st_mode & 0o222
    with duckdb.connect(copy, read_only=True) as connection:
        ((tags,),) = connection.sql("select tags from duckdb_databases() where not internal").fetchall()
    assert tags["storage_version"] == "v1.0.0+"

    publish(database, copy, "--include", "mine", "--include", "export_*")
    assert {"mine", "export_braze_profiles"} <= set(contents(copy))
    assert "matches no table" in publish(database, copy, "--include", "*.stg_braze_event_store", ok=False)


def test_each_copy_follows_erasure_exclusions_and_restating(story, tmp_path):
    copy = tmp_path / "copy.duckdb"
    for name, database in story.items():
        publish(database, copy)
        assert contents(copy, MART_KEYS) == contents(database, MART_KEYS), name
        assert (SECRET.encode() in copy.read_bytes()) == (name == "first")
        assert ("mistake" in str(contents(copy)["fct_braze_events"])) == (name != "erased")


def test_closed_days_are_reused_until_the_view_changes(story, tmp_path):
    copy = tmp_path / "copy.duckdb"
    publish(story["first"], copy)
    tampered = "update main_braze_internal.stg_braze_event_store set app_id = 'changed' where user_id = 'stays'"
    database = changed_copy(story["first"], tmp_path / "live.duckdb", tampered)
    publish(database, copy)
    assert str(contents(copy)["fct_braze_events"]).count("changed") == 1

    with duckdb.connect(database) as connection:
        connection.execute("create or replace view fct_braze_events as from fct_braze_purchases")
    publish(database, copy)
    assert contents(copy, ["fct_braze_events"]) == contents(database, ["fct_braze_events"])


@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_blocks_nothing_and_keeps_its_day(story, tmp_path, read_only):
    copy = tmp_path / "copy.duckdb"
    publish(story["first"], copy)
    copy.chmod(0o644)
    with reader(copy, read_only) as ask:
        copy.chmod(0o444)
        publish(story["erased"], copy)
        assert ask("select count(distinct snapshot_date) from snapshot_braze_customers") == "[(2,)]"
        assert contents(copy, MART_KEYS) == contents(story["erased"], MART_KEYS)


def test_a_failed_guard_or_a_crash_leaves_the_last_copy(story, shared_warehouse, tmp_path):
    copy = tmp_path / "copy.duckdb"
    publish(story["first"], copy)
    before = copy.read_bytes()
    broken = shared_warehouse()
    changed_copy(story["erased"], broken.database, "delete from snapshot_braze_customers")
    broken.dbt("test", "--select", "tag:braze_guard", expect_ok=False)
    assert "failed" in publish(broken.database, copy, ok=False)
    kill_at_rename(1, "publish", "--database", story["erased"], "--to", copy)
    assert copy.read_bytes() == before

    publish(story["erased"], copy)
    assert list(tmp_path.iterdir()) == [copy]


@pytest.mark.slow
def test_views_that_no_passed_build_made_are_not_published(story, warehouse, tmp_path):
    shutil.copyfile(story["first"], warehouse.database)
    warehouse.build("2025-03-04", "--empty", "--full-refresh", vars={"include_pii": True}, expect_ok=None)
    assert "did not run all its guards" in publish(warehouse.database, tmp_path / "copy.duckdb", ok=False)
    assert not (tmp_path / "copy.duckdb").exists()


def test_no_other_file_is_overwritten(story, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("notes")
    for file in [story["first"], story["erased"], notes]:
        before = file.read_bytes()
        assert "not a published copy" in publish(story["first"], file, ok=False)
        assert file.read_bytes() == before


def test_a_database_in_use_is_named(story, tmp_path):
    database = shutil.copyfile(story["first"], tmp_path / "live.duckdb")
    with reader(database, read_only=False):
        assert "in use" in publish(database, tmp_path / "copy.duckdb", ok=False)
    with reader(database):
        assert "in use" in currents("compact", "--database", database, ok=False)


def test_compacting_removes_erased_bytes_and_nothing_else(story, shared_warehouse):
    warehouse = shared_warehouse()
    shutil.copyfile(story["erased"], warehouse.database).chmod(0o600)
    marts = warehouse.marts()
    kill_at_rename(1, "compact", "--database", warehouse.database)
    assert SECRET.encode() in warehouse.database.read_bytes()

    currents("compact", "--database", warehouse.database)
    assert SECRET.encode() not in warehouse.database.read_bytes()
    assert warehouse.database.stat().st_mode & 0o777 == 0o600
    assert not list(warehouse.folder.glob(".*staging"))
    assert warehouse.marts() == marts
