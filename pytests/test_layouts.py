"""Files are found in any folder layout, once each, and other files are left alone."""

import json
import os
import shutil
import sys

import pytest
from support.blocks import NAMED, avro, load, plan, record
from support.events import custom, event, message, moment, seconds
from support.export import write_avro

from braze_currents.errors import CurrentsError
from braze_currents.loader import chunks
from braze_currents.loader.feeds import Folder

FILE = avro(record(id="string"), [{"id": "a"}])


def put(path, modified="2025-06-01 12:34:56"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(FILE)
    os.utime(path, (seconds(modified),) * 2)


@pytest.mark.parametrize(
    ("path", "event_type", "delivered_at"),
    [
        ("x/event_type=users.A/date=2025-03-01-07/version=10/prod/a+0+1.avro", "users.A", "2025-03-01 07:00"),
        ("x/event_type=users.A/date=2025-03-01-07/383/prod/a+0+1.avro", "users.A", "2025-03-01 07:00"),
        ("event_type%3Dusers.A/date%3D2025-03-01-07/a.AVRO", "users.A", "2025-03-01 07:00"),
        ("date=2020-01-01/backup/date=2025-03-01/a.avro", None, "2025-03-01"),
        ("update=2025-03-01-07/a.avro", None, "2025-06-01 12:34:56"),
    ],
)
def test_folders_give_the_type_and_the_hour(tmp_path, path, event_type, delivered_at):
    put(tmp_path / path)
    assert [(file.event_type, file.delivered_at) for file in plan(tmp_path)] == [(event_type, moment(delivered_at))]


@pytest.mark.parametrize("path", ["date=2025-02-30-01/a.avro", "date=0001-01-01-00/a.avro", "date=/a.avro", "a.avro"])
def test_a_file_with_no_believable_hour_fails(tmp_path, path):
    put(tmp_path / path, modified="1980-01-01")
    rows, errors = load(tmp_path)
    assert not rows and "date= folder" in errors["a.avro"]


def test_only_hours_from_load_from_to_as_of_are_due(tmp_path):
    for hour in range(6):
        put(tmp_path / f"date=2025-03-01-{hour:02}/a.avro")
    files = plan(tmp_path, tmp_path / "date=2025-03-01-03", load_from="2025-03-01 02:00", as_of="2025-03-01 04:00")
    assert [file.delivered_at.hour for file in files] == [2, 3, 4]


def test_links_are_followed_and_odd_entries_hold_up_nothing(tmp_path):
    export = tmp_path / "export"
    for path in ("export/plain.avro", "export/folder.avro/inner.avro", "elsewhere/far.avro", "lone.avro"):
        put(tmp_path / path)
    for name in ("_SUCCESS", "._plain.avro", "plain.avro.tmp"):
        (export / name).write_text("not events")
    links = {"away": "../elsewhere", "again": ".", "loop": "loop", "file.avro": "../lone.avro"}
    for name, target in (
        links | {"broken.avro": "nowhere", "loop.avro": "loop.avro", "pipe link.avro": "pipe.avro"}
    ).items():
        (export / name).symlink_to(target)
    os.mkfifo(export / "pipe.avro")
    rows, errors = load(export)
    assert len(rows) == 4
    assert set(errors) == {"broken.avro", "loop.avro", "pipe.avro", "pipe link.avro"}


def test_what_expires_during_a_listing_is_skipped(tmp_path):
    for path in ("a.avro", "b.avro", "old/c.avro"):
        put(tmp_path / "export" / path)
    listing = Folder(str(tmp_path / "export")).files()
    next(listing)
    shutil.rmtree(tmp_path / "export")
    assert list(listing) == []


def test_a_missing_export_stops_the_build(tmp_path):
    with pytest.raises(CurrentsError, match="unmounted: No such file or directory. No day was closed"):
        plan(tmp_path / "unmounted")


def test_mixed_layouts_load_once_even_after_the_export_is_moved(warehouse):
    export, at = warehouse.export, "2025-03-01 10:00"
    export.write(message("a", at, id="with-dispatch", dispatch_id="d"), version="383")
    export.write(message("a", at, id="with-new-field", esp="mailer", novelty=1))
    export.write(event("users.behaviors.NotYetInvented", "a", at, id="unknown-type", platform="ios"))
    # A name that is not UTF-8 is possible only on Linux.
    flat = export.path / ("flat\udcff" if sys.platform == "linux" else "flat") / "a.avro"
    write_avro(flat, [custom("a", at, id="flat")])
    os.utime(flat, (seconds("2025-03-01 15:30"),) * 2)

    result = warehouse.build("2025-03-02")
    assert "4 files (0 failed), 4 events, 0 duplicates, 0 rejects, 1 days closed" in result.output
    facts = {row["event_id"]: row for row in warehouse.rows("select * from fct_braze_events")}
    assert {name: (row["event_type"], json.loads(row["properties"])) for name, row in facts.items()} == {
        "with-dispatch": ("users.messages.email.Send", {"dispatch_id": "d"}),
        "with-new-field": ("users.messages.email.Send", {"esp": "mailer"}),
        "unknown-type": ("users.behaviors.NotYetInvented", {"platform": "ios"}),
        "flat": ("users.behaviors.CustomEvent", {"name": "viewed", "properties": "{}"}),
    }
    assert facts["flat"]["create_timestamp"] == moment("2025-03-01 15:30")
    assert warehouse.holders("novelty") >= {("stg_braze_event_store", "novelty")}

    before = warehouse.marts()
    moved = export.path.rename(warehouse.folder / """it's a "né" 日本 🙂 {{ 1 }} %s \\ $HOME; --""")
    result = warehouse.build("2025-03-02 01:00", env={"CURRENTS_PATH": moved})
    assert "4 files (0 failed), 0 events, 4 duplicates" in result.output
    assert warehouse.marts() == before
    assert len(warehouse.rows("select * from rpt_braze_files where starts_with(file_path, ?)", str(moved))) == 4


def test_chunks_take_whole_files_in_order_whatever_their_schemas(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 2000)
    monkeypatch.setattr(chunks, "_GROUP_BYTES", 300)
    for number in range(100):
        schema = record(id="string", **{f"extra_{number % 3}": "int"})
        rows = [{"id": f"{number:03}-{row:02}", f"extra_{number % 3}": row} for row in range(number % 40)]
        (tmp_path / f"date=2025-03-01/{number:03}.avro").parent.mkdir(exist_ok=True)
        (tmp_path / f"date=2025-03-01/{number:03}.avro").write_bytes(avro(schema, rows))

    parts = [chunk.sort("delivery_id")["id"].to_list() for chunk in chunks.chunks(plan(tmp_path), NAMED)]
    assert len(parts) > 5
    assert [one for part in parts for one in part] == [f"{n:03}-{row:02}" for n in range(100) for row in range(n % 40)]
    assert all(part[0].endswith("-00") for part in parts)
