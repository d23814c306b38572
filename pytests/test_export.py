"""The Decisioning Studio views and `currents export`, over one story of four builds."""

import csv
import json
import shutil
from datetime import date, datetime
from decimal import Decimal

import duckdb
import pyarrow.parquet as pq
import pytest
from support.commands import currents, kill_at_rename
from support.events import custom, delete, message, order, orphan, purchase, start

STREAMS = ["activations", "engagements", "conversions"]
ASSETS = ["profiles", *STREAMS]
ODD_IDS = {"=1+1": "'=1+1", "@a": "'@a", "-2+3": "'-2+3", "'b": "''b", "-5": "-5", "+4912": "+4912", "007": "007"}


def at(day, hour=10):
    return f"2025-03-{day:02} {hour:02}:00:00"


def first_days():
    ann = {"external_user_id": "ann"}
    return [
        message("ann", at(1), id="send", email_address="ann@example.com", **ann),
        message("ann", at(1), "inappmessage.Impression", id="in-app", **ann),
        message("ann", at(1), "contentcard.Impression", id="card", **ann),
        message("ann", at(1), "email.Open", id="open", **ann),
        message("ann", at(1), "email.Open", id="machine", machine_open="true", **ann),
        message("ann", at(2), "email.Click", id="click", **ann),
        message("ann", at(2), "email.Click", id="bot", is_suspected_bot_click=True, **ann),
        purchase("ann", at(1), 9.99, id="purchase", **ann),
        purchase("ann", at(1), -9.99, id="refund", **ann),
        order("ann", at(2), 20, "EUR", id="order", **ann),
        order("ann", at(2), 5, action="refunded", id="named-refund", **ann),
        custom("ann", at(2), "it's a sign-up", id="sign-up", **ann),
        custom("ann", at(2), "viewed", id="viewed", **ann),
        purchase("signs-in", at(1), 1, id="before-sign-in"),
        message("merges", at(2), id="before-merge"),
        message("merged-long-ago", at(1), id="before-history"),
        message("stranger", at(1), id="never"),
        message("renamed", at(1), id="old-name", external_user_id="old"),
        message("absorbed", at(1), id="while-named", external_user_id="absorbed"),
        message("leaves", at(1), id="erased", external_user_id="leaver"),
        start("twin-1", at(1, 9), "s1", external_user_id="twin"),
        start("twin-2", at(1, 11), "s2", external_user_id="twin"),
        start("twin-3", at(1, 8), "s3", external_user_id="twin", app_group_id="other"),
        *[start(f"odd-{n}", at(2), f"o{n}", external_user_id=odd) for n, odd in enumerate(ODD_IDS)],
    ]


def later_days():
    return [
        start("signs-in", at(4), "s4", external_user_id="sam"),
        orphan("merges", at(3), "ann"),
        message("renamed", at(3), id="new-name", external_user_id="new"),
        orphan("absorbed", at(3), "nameless"),
        message("absorbed", at(3, 12), id="while-nameless"),
        start("nameless", at(4), "s5", external_user_id="nina"),
        delete("leaves", at(3)),
        message("ann", at(5, 0), id="open-day", external_user_id="ann"),
    ]


@pytest.fixture(scope="module")
def story(shared_warehouse):
    """A copy of the database after each build."""
    warehouse = shared_warehouse()
    merges = warehouse.folder / "merges.csv"
    merges.write_text("user_id,orphaned_by_id,merged_at\n")
    settings = {
        "braze_conversion_events": ["it's a sign-up", "ecommerce.order_refunded"],
        "braze_historical_merges": merges.name,
        "braze_features": [{"name": "views_7d", "event": "viewed", "aggregate": "count", "window_days": 7}],
    }
    copies = {}

    def build(name, *arguments, **more):
        warehouse.build(*arguments, vars=settings | more)
        copies[name] = shutil.copyfile(warehouse.database, warehouse.folder / f"{name}.duckdb")

    warehouse.export.write(*first_days())
    build("first", at(3, 0))
    warehouse.export.write(*later_days())
    warehouse.export.write(message("ann", at(2), id="late", external_user_id="ann"))
    merges.write_text(f"user_id,orphaned_by_id,merged_at\nmerged-long-ago,ann,{at(1)}\n")
    build("second", at(5, 1))
    build("interrupted", at(6, 0), "--select", "+stg_braze_days", "--indirect-selection", "empty")
    build("restated", at(6, 0), restate_from="2025-03-02", snapshot_retention_days=3)
    return copies


def rows(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def sent(database, asset):
    query = f"select event_id, external_user_id, day(create_timestamp) from export_braze_{asset}"
    found = rows(database, query)
    assert len({row[0] for row in found}) == len(found)
    return {event_id: (external_id, day) for event_id, external_id, day in found}


def export(database, to, *arguments, ok=True):
    return currents("export", "--database", database, "--to", to, *arguments, ok=ok)


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def days_written(output):
    return [int(line[8:10]) for line in output.splitlines() if line.startswith("2025-")]


def test_each_stream_holds_its_kind_of_event(story):
    activations = {"send", "in-app", "old-name", "while-named", "erased"}
    assert set(sent(story["first"], "activations")) == activations
    assert set(sent(story["first"], "engagements")) == {"open", "click"}
    assert set(rows(story["first"], "select event_id, value, currency from export_braze_conversions")) == {
        ("purchase", Decimal("9.99"), "USD"),
        ("order", 20, "EUR"),
        ("named-refund", -5, "USD"),
        ("sign-up", None, None),
    }


def test_events_go_out_once_on_the_day_that_their_customer_has_an_id(story):
    assert sent(story["second"], "activations") == {
        "send": ("ann", 1),
        "in-app": ("ann", 1),
        "old-name": ("old", 1),
        "while-named": ("absorbed", 1),
        "new-name": ("new", 3),
        "late": ("ann", 3),
        "before-merge": ("ann", 3),
        "before-history": ("ann", 3),
        "while-nameless": ("nina", 4),
    }
    query = "select external_user_id, event_timestamp, create_timestamp from export_braze_conversions where value = 1"
    assert rows(story["second"], query) == [("sam", datetime(2025, 3, 1, 10), datetime(2025, 3, 4))]


@pytest.mark.parametrize("asset", ASSETS)
def test_closed_days_change_only_by_erasure_and_new_rows_are_newer(story, asset):
    query = f"select updated_at, external_user_id, * from export_braze_{asset}"
    before, after = set(rows(story["first"], query)), set(rows(story["second"], query))
    assert before - after == {row for row in before if row[1] == "leaver"}
    assert all(row[0] > max(before, key=lambda old: old[0])[0] for row in after - before)
    assert rows(story["second"], f"select count(distinct row_id) from export_braze_{asset}") == [(len(after),)]


def test_profiles_have_the_most_recently_active_customer_of_each_id_and_workspace(story):
    query = "select app_group_id, customer_id from export_braze_profiles where snapshot_date = '2025-03-01'"
    everyone = {("group", name) for name in ["ann", "renamed", "absorbed", "leaves", "twin-2"]} | {("other", "twin-3")}
    assert sorted(rows(story["first"], query)) == sorted(everyone)


def test_an_interrupted_build_shows_and_exports_no_new_day(story, tmp_path):
    assert sent(story["interrupted"], "activations") == sent(story["second"], "activations")
    assert "did not run all its guards" in export(story["interrupted"], tmp_path / "out", ok=False)
    assert not (tmp_path / "out").exists()


def test_files_match_the_views_and_only_new_days_are_written(story, tmp_path):
    assert days_written(export(story["first"], tmp_path)) == [1, 2]
    assert days_written(export(story["first"], tmp_path)) == []
    assert days_written(export(story["second"], tmp_path)) == [3, 4]
    for asset in ASSETS:
        written = f"from read_parquet('{tmp_path}/{asset}/date=*/*.parquet', hive_partitioning = false)"
        assert rows(story["second"], f"{written} where external_user_id <> 'leaver' order by all") == rows(
            story["second"], f"select * exclude (updated_at) from export_braze_{asset} order by all"
        )
        schemas = [pq.read_schema(path) for path in tmp_path.glob(f"{asset}/*/*")]
        assert len(schemas) == 4 and all(schema == schemas[0] for schema in schemas)
    day = pq.read_table(tmp_path / "activations/date=2025-03-01/part-0.parquet").to_pylist()
    assert {row["create_timestamp"].date() for row in day} == {date(2025, 3, 1)}
    assert "example.com" not in str(day)


def test_one_day_again_drops_the_erased(story, tmp_path):
    export(story["first"], tmp_path)
    before = files(tmp_path)
    assert days_written(export(story["second"], tmp_path, "--date", "2025-03-01")) == [1]
    changed = {name.split("/")[0] for name, content in files(tmp_path).items() if before[name] != content}
    assert changed == {"profiles", "activations", "_manifest.json"}
    assert "leaver" not in str(pq.read_table(tmp_path / "activations").to_pylist())


def test_restated_days_are_rewritten_and_expired_profiles_are_kept(story, tmp_path):
    export(story["second"], tmp_path)
    expired = tmp_path / "profiles/date=2025-03-02/part-0.parquet"
    before = expired.read_bytes()
    assert days_written(export(story["restated"], tmp_path)) == [2, 3, 4, 5]
    table = pq.read_table(tmp_path / "activations").to_pylist()
    assert [str(row["date"]) for row in table if row["event_id"] == "late"] == ["2025-03-02"]
    assert expired.read_bytes() == before


def test_csv_cells_are_not_formulas_and_numbers_are_whole(story, tmp_path):
    export(story["first"], tmp_path, "--format", "csv")

    def column(asset, name):
        with (tmp_path / asset / "date=2025-03-02/part-0.csv").open() as file:
            return {row[name] for row in csv.DictReader(file)}

    assert set(ODD_IDS.values()) <= column("profiles", "external_user_id")
    assert "-5.000000" in column("conversions", "value")
    assert "holds csv files" in export(story["second"], tmp_path, "--format", "parquet", ok=False)
    export(story["second"], tmp_path)
    assert (tmp_path / "profiles/date=2025-03-04/part-0.csv").exists()


def test_the_dictionary_describes_every_column(story, tmp_path):
    export(story["first"], tmp_path)
    with (tmp_path / "data_dictionary.csv").open() as file:
        entries = list(csv.DictReader(file))
    for asset in ASSETS:
        described = [row["column_name"] for row in entries if row["asset"] == asset and row["description"]]
        assert described == pq.read_schema(tmp_path / asset / "date=2025-03-01/part-0.parquet").names
    assert "window_days: 7" in next(row["description"] for row in entries if row["column_name"] == "views_7d")


@pytest.mark.parametrize("rename", [2, 5, 8, 11, 15])
def test_a_killed_export_leaves_whole_files_and_the_next_completes_it(story, tmp_path, rename):
    whole, killed = tmp_path / "whole", tmp_path / "killed"
    export(story["first"], whole)
    kill_at_rename(rename, "export", "--database", story["first"], "--to", killed)
    for folder in killed.glob("*/date=*"):
        assert files(folder) == files(whole / folder.relative_to(killed))
    manifest = killed / "_manifest.json"
    for day in json.loads(manifest.read_text())["days"] if manifest.exists() else []:
        assert len(list(killed.glob(f"*/date={day}"))) == len(ASSETS)
    export(story["first"], killed)
    assert files(killed) == files(whole)


def test_a_bucket_lists_a_day_only_when_it_is_whole(story, tmp_path, s3):
    s3.fault = lambda method, path: 403 if method == "PUT" and "conversions" in path and "03-02" in path else None
    output = export(story["first"], f"{s3.url}/out", ok=False)
    assert "Cannot export to the bucket" in output and "dummy" not in output
    assert list(json.loads(s3.get("out/_manifest.json"))["days"]) == ["2025-03-01"]
    assert "/date=2025-03-02" not in str(s3.keys())

    s3.fault = lambda method, path: None
    assert days_written(export(story["first"], f"{s3.url}/out")) == [2]
    export(story["first"], tmp_path)
    assert {key.removeprefix("out/"): s3.get(key) for key in s3.keys()} == files(tmp_path)  # noqa: SIM118


def test_mistakes_are_named(story, tmp_path):
    assert "2025-03-01 to 2025-03-02" in export(story["first"], tmp_path, "--date", "2025-03-03", ok=False)
    assert "There is no database" in export(tmp_path / "none.duckdb", tmp_path, ok=False)
    assert "Choose one with --schema" in export(story["first"], tmp_path, "--schema", "other", ok=False)
    duckdb.connect(tmp_path / "empty.duckdb").close()
    assert "Run `dbt build` first" in export(tmp_path / "empty.duckdb", tmp_path, ok=False)

    export(story["first"], tmp_path / "out")
    other = shutil.copyfile(story["first"], tmp_path / "other.duckdb")
    for change, cause in [("built_at = '2025-01-01'", "another warehouse"), ("format_version = 99", "Upgrade")]:
        with duckdb.connect(other) as connection:
            connection.execute(f"update main_braze_internal.braze_builds set {change}")
        assert cause in export(other, tmp_path / "out", ok=False)
    (tmp_path / "out/_manifest.json").write_text("{")
    assert "damaged" in export(story["first"], tmp_path / "out", ok=False)
