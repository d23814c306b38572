"""Broken input is named with its cause, holds up nothing else, and loads once repaired."""

import bz2
import json
import lzma
import os
import subprocess
import sys
import zlib
from datetime import UTC, datetime
from decimal import Decimal
from random import Random
from uuid import UUID

import cramjam
import pytest
from support.blocks import SYNC, avro, container, encode, load, record
from support.events import custom, order, purchase, start
from support.warehouse import PROJECT

SCHEMA = record(id="string", time="long", note=["null", "string"], tags={"type": "array", "items": "string"})
ROWS = [{"id": f"e{number}", "time": number, "note": "né" * number, "tags": ["a"]} for number in range(12)]
BODY = encode(SCHEMA, *ROWS)
PACKERS = {
    "null": lambda data: data,
    "deflate": lambda data: zlib.compress(data, wbits=-15),
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "snappy": lambda data: bytes(cramjam.snappy.compress_raw(data)) + zlib.crc32(data).to_bytes(4),
    "zstandard": lambda data: bytes(cramjam.zstd.compress(data)),
}
DAY = "2025-03-01 10:00"


@pytest.mark.parametrize("codec", PACKERS)
def test_every_codec_is_read(tmp_path, codec):
    long_row = ROWS[0] | {"id": "long", "note": "x" * 9_000_000}
    blocks = (len(ROWS), PACKERS[codec](BODY)), (0, PACKERS[codec](b"")), (1, PACKERS[codec](encode(SCHEMA, long_row)))
    (tmp_path / "a.avro").write_bytes(container(SCHEMA, codec, *blocks))
    rows, errors = load(tmp_path)
    assert not errors
    assert [(row["id"], json.loads(row["fields"])["note"]) for row in rows] == [
        (row["id"], row["note"]) for row in [*ROWS, long_row]
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"id,time\n1,2\n", "not an Avro file"),
        (avro(SCHEMA, ROWS)[:-20], "truncated"),
        (avro(SCHEMA, ROWS)[:-40] + bytes(40), "half copied"),
        (container(SCHEMA, "lzo", (12, BODY)), "codec"),
        (container("string", "null", (1, b"\x02a")), "not a record"),
        (container(SCHEMA, "deflate", (12, b"\xff" * 20)), "cannot be decompressed"),
        (container(SCHEMA, "snappy", (12, PACKERS["snappy"](BODY)[:-4] + bytes(4))), "checksum"),
        (container(SCHEMA, "null", (13, BODY)), "damaged"),
        (container(SCHEMA, "null", (0, BODY)), "row count"),
        (container(SCHEMA, "null", (2**60, BODY)), "row count"),
        (container(SCHEMA, "null", (1, encode("long", 2**50) + BODY)), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_its_neighbours_load(tmp_path, data, cause):
    for name, content in {"a": avro(SCHEMA, ROWS), "b": data, "c": container(SCHEMA, "null", (12, BODY))}.items():
        (tmp_path / f"{name}.avro").write_bytes(content)
    rows, errors = load(tmp_path)
    assert list(errors) == ["b.avro"] and cause in errors["b.avro"]
    assert sorted(row["id"] for row in rows) == sorted(2 * [row["id"] for row in ROWS])


@pytest.mark.parametrize("declared", [1, 11, 13])
@pytest.mark.parametrize(
    "tags", [{"type": "array", "items": "string"}, ["null", "long", {"type": "array", "items": "string"}]]
)
def test_a_file_that_miscounts_its_rows_fails_alone(tmp_path, tags, declared):
    schema = record(id="string", time="long", note=["null", "string"], tags=tags)
    for name, count in {"a": 12, "b": declared, "c": 12}.items():
        (tmp_path / f"{name}.avro").write_bytes(container(schema, "null", (count, encode(schema, *ROWS))))
    rows, errors = load(tmp_path)
    assert list(errors) == ["b.avro"] and "damaged" in errors["b.avro"]
    assert [(row["file_number"], row["id"]) for row in rows] == [(file, row["id"]) for file in (1, 3) for row in ROWS]


def test_a_file_cut_anywhere_but_between_blocks_fails_whole(tmp_path):
    data = container(SCHEMA, "null", (12, BODY), (12, BODY))
    for size in range(len(data)):
        (tmp_path / f"{size}.avro").write_bytes(data[:size])
    rows, errors = load(tmp_path)
    assert len(rows) == 12
    assert set(errors) == {f"{size}.avro" for size in range(len(data)) if not data[:size].endswith(SYNC)}


@pytest.mark.parametrize("codec", PACKERS)
def test_random_damage_never_stops_the_load(tmp_path, codec):
    random, sound = Random(1), container(SCHEMA, codec, (12, PACKERS[codec](BODY)))
    for number in range(150):
        data, at = bytearray(sound), random.randrange(len(sound))
        data[at : at + 4] = random.choice([random.randbytes(4), b"\xfe\xff\xff\xff"])
        (tmp_path / f"{number}.avro").write_bytes(data)
    (tmp_path / "sound.avro").write_bytes(sound)
    rows, errors = load(tmp_path)
    assert "sound.avro" not in errors and len(errors) > 50
    assert len(rows) >= 12


def test_maps_unions_bytes_and_logical_types_are_kept(tmp_path):
    schema = record(
        id={"type": "string", "logicalType": "uuid"},
        time={"type": "long", "logicalType": "timestamp-millis"},
        price={"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2},
        labels={"type": "map", "values": "long"},
        either=["null", "long", "string"],
        blob="bytes",
        inner={"type": "record", "name": "Inner", "fields": [{"name": "x", "type": "double"}]},
    )
    kept = {"labels": {"a": 1}, "either": "text", "inner": {"x": 1.5}}
    row = {"id": UUID(int=7), "time": datetime(2025, 3, 1, tzinfo=UTC), "price": Decimal("19.99"), "blob": b"abc"}
    (tmp_path / "a.avro").write_bytes(avro(schema, [row | kept]))
    (landed,), _ = load(tmp_path)
    assert (landed["id"], float(landed["time"]), landed["price"]) == (str(UUID(int=7)), 1740787200, "19.99")
    assert json.loads(landed["fields"]) == kept | {"price": "19.99", "blob": "abc"}


@pytest.mark.parametrize("other", ["long", {"type": "map", "values": "long"}])
def test_a_named_array_lands_as_json_text(tmp_path, other):
    values = [["user_agent", 'say "é"}'], [], None]
    schema = record(reasons=["null", {"type": "array", "items": "string"}], other=["null", other])
    (tmp_path / "a.avro").write_bytes(avro(schema, [{"reasons": value} for value in values]))
    rows, _ = load(tmp_path)
    assert [row["reasons"] and json.loads(row["reasons"]) for row in rows] == values and rows[2]["reasons"] is None
    assert [json.loads(row["fields"]).get("reasons") for row in rows] == values


@pytest.mark.parametrize(
    ("kind", "row"), [(["null", "string"], bytes(5001)), ("null", bytes(1))], ids=["union", "null"]
)
def test_a_small_file_of_very_many_nulls_is_refused(tmp_path, kind, row):
    schema = record(id="string", **{f"field_{number}": kind for number in range(5000)})
    block = (1000, PACKERS["deflate"](row * 1000))
    (tmp_path / "wide.avro").write_bytes(container(schema, "deflate", *[block] * 50))
    (tmp_path / "short.avro").write_bytes(container(schema, "deflate", (10, PACKERS["deflate"](row * 10))))
    rows, errors = load(tmp_path)
    assert len(rows) == 10 and list(errors) == ["wide.avro"] and "limit of 50,000,000 values" in errors["wide.avro"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_bombs_and_oversized_files_are_refused_under_a_memory_cap(tmp_path):
    # Each would unpack to 4 GiB. The formats let a packed part be repeated.
    zeros, deflater = bytes(2**24), zlib.compressobj(wbits=-15)
    bombs = {codec: PACKERS[codec](zeros) * 256 for codec in ("bzip2", "xz", "zstandard")}
    bombs["deflate"] = (deflater.compress(zeros) + deflater.flush(zlib.Z_FULL_FLUSH)) * 256
    bombs["snappy"] = b"\xff\xff\xff\xff\x0f" + bytes(20)
    for codec, packed in bombs.items():
        (tmp_path / f"{codec}.avro").write_bytes(container(SCHEMA, codec, (1, packed)))
    (tmp_path / "oversized.avro").touch()
    os.truncate(tmp_path / "oversized.avro", 8 * 2**30)
    script = """if True:
        import json, psutil, pyarrow, resource, sys
        from support.blocks import load
        cap = psutil.Process().memory_info().data + 900 * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        print(json.dumps(load(sys.argv[1])[1]))
    """
    environment = os.environ | {"PYTHONPATH": f"{PROJECT}/src:{PROJECT}/pytests"}
    errors = json.loads(subprocess.check_output([sys.executable, "-c", script, tmp_path], env=environment))
    assert len(errors) == 6 and all("limit of 512 MiB" in error for error in errors.values()), errors


@pytest.mark.slow
def test_a_first_build_with_nothing_readable_stores_nothing(warehouse):
    (path,) = warehouse.export.write(custom("a", DAY))
    path.write_text("<html>Access denied</html>")
    output = warehouse.build("2025-03-02", expect_ok=False).output
    assert "1 of 1 files failed" in output and "not an Avro file" in output
    assert not warehouse.rows("from duckdb_tables() where table_name like '%store' or table_name = 'braze_builds'")


def test_broken_files_and_values_hold_up_nothing_and_load_once_repaired(warehouse):
    export = warehouse.export
    flawed = {
        "nan": (purchase("a", DAY, float("nan")), "price"),
        "infinite": (purchase("a", DAY, float("inf")), "price"),
        "trillion": (purchase("a", DAY, "999999995904"), "price"),
        "price-as-word": (purchase("a", DAY, "free"), "price"),
        "total": (order("a", DAY, "abc"), "total_value"),
        "bad-json": (custom("a", DAY, properties='{"secret-value": '), "not valid JSON"),
        "huge-json": (custom("a", DAY, properties={"a": "x" * 9 * 2**20}), "limit of 8 MiB"),
    }
    unusable = {"milliseconds": 1740823200000, "negative": -(2**63), "word": "yesterday", "timeless": None}
    for name, (event, _) in flawed.items():
        export.write(event | {"id": name})
    for name, time in unusable.items():
        export.write(custom("a", DAY, id=name) | {"time": time}, hour=DAY)
    deep = '{"total_value": 5, "currency": "USD", "a": ' + "[" * 200_000 + "]" * 200_000 + "}"
    export.write(custom("a", DAY, "ecommerce.order_placed", deep, id="deep"))
    export.write(purchase("a", DAY, "2.5", id="types-changed", app_id=7) | {"time": "1740823200"}, hour=DAY)

    (truncated,) = export.write(start("a", DAY, "s", id="truncated"))
    whole = {truncated: truncated.read_bytes()}
    truncated.write_bytes(whole[truncated][:-5])
    cut = truncated.with_name("cut between blocks.avro")
    halves = [{"id": half, "time": 1740823200} for half in ("first-half", "second-half")]
    whole[cut] = avro(record(id="string", time="long"), halves, sync_interval=1)
    cut.write_bytes(whole[cut][: whole[cut].rindex(SYNC, 0, -1) + len(SYNC)])

    result = warehouse.build("2025-03-02")
    assert {"warn_failed_files", "warn_rejected_events"} <= result.having("warn")
    assert f"{truncated} was not loaded" in result.output and "Cause: truncated" in result.output
    assert "secret-value" not in warehouse.logs()
    assert warehouse.rows("select file_path, row_count from rpt_braze_files where status = 'failed'") == [
        {"file_path": str(truncated), "row_count": 0}
    ]
    rejected = {row["event_id"]: row for row in warehouse.rows("select * from rpt_braze_rejected_events")}
    causes = {name: cause for name, (_, cause) in flawed.items()} | dict.fromkeys(unusable, "time")
    assert set(rejected) == set(causes)
    assert all(
        causes[name] in row["reason"] and row["is_in_events"] == (name in flawed) for name, row in rejected.items()
    )
    assert _ids(warehouse, "fct_braze_events") == {*flawed, "deep", "types-changed", "first-half"}
    assert _ids(warehouse, "fct_braze_purchases") == {"deep", "types-changed"}
    assert warehouse.rows("select revenue_lifetime from snapshot_braze_customers") == [{"revenue_lifetime": 7.5}]

    for path, data in whole.items():
        path.write_bytes(data)
    export.write(custom("a", DAY, id="word"), purchase("a", DAY, 100.0, id="nan"))
    result = warehouse.build("2025-03-03")
    assert not {"warn_failed_files", "warn_rejected_events"} & result.having("warn")
    assert not warehouse.rows("select * from rpt_braze_files where status = 'failed'")
    assert _ids(warehouse, "fct_braze_events where create_timestamp = '2025-03-02'") == {
        "truncated",
        "second-half",
        "word",
    }
    # The first delivery to be stored wins, flaw and all.
    assert _ids(warehouse, "fct_braze_purchases") == {"deep", "types-changed"}


def _ids(warehouse, source):
    return {row["event_id"] for row in warehouse.rows(f"select event_id from {source}")}
