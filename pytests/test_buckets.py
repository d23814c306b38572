"""An S3 bucket, served on loopback: paged listings, concurrent reads, retries and failures."""

from collections import Counter
from threading import Barrier

from support.blocks import avro, load, record
from support.events import seconds
from support.s3 import ACCESS_KEY, SECRET_KEY

FOLDER = "braze/event_type=users.behaviors.CustomEvent/date=2025-03-01-10"


def put(s3, key):
    row = {"id": key, "user_id": "a", "time": seconds("2025-03-01 10:00")}
    s3.put(key, avro(record(id="string", user_id="string", time="long"), [row]))


def test_odd_keys_are_read_side_by_side_and_a_neighbouring_prefix_is_not(s3):
    keys = [f"my data/{name}.avro" for name in ("a+0+1", "é 日本", "x%3Dy/#?", 'it\'s "[quoted]"')]
    for key in [*keys, "my data 2/other.avro"]:
        put(s3, key)
    s3.put("my data/folder marker/", b"")
    together = Barrier(len(keys), timeout=20)

    def hold_until_all_are_asked_for(method, path):
        if path.endswith(".avro"):
            together.wait()

    s3.fault = hold_until_all_are_asked_for
    rows, errors = load(f"{s3.url}/my data/")
    assert not errors
    assert sorted(row["id"] for row in rows) == sorted(keys)


def test_a_bucket_of_several_pages_with_faults(warehouse, s3):
    for number in range(1100):
        put(s3, f"{FOLDER}/{number}.avro")
    source = {"CURRENTS_PATH": f"{s3.url}/braze"}
    attempts = Counter()

    def flaky(method, path):
        attempts[path] += 1
        if path.endswith("/7.avro"):
            return 403
        return 503 if attempts[path] == 1 and ("continuation-token" in path or path.endswith("00.avro")) else None

    s3.fault = flaky
    result = warehouse.build("2025-03-02", env=source)
    assert "1100 files (1 failed), 1099 events" in result.output
    assert "7.avro was not loaded" in result.output and "cannot be downloaded" in result.output

    s3.fault = lambda method, path: 403 if "continuation-token" in path else None
    output = warehouse.build("2025-03-04", env=source, expect_ok=False).output
    assert f"Cannot list {s3.url}/braze" in output and "403" in output
    assert len(warehouse.rows("from rpt_braze_days")) == 1

    s3.fault = lambda method, path: None
    s3.requests.clear()
    assert "1 files (0 failed), 1 events" in warehouse.build("2025-03-04", env=source).output
    assert len([path for _, path in s3.requests if path.endswith(".avro")]) == 1
    logs = warehouse.logs()
    assert ACCESS_KEY not in logs and SECRET_KEY not in logs
