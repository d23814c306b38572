"""An S3 bucket, served on loopback: paged listings, concurrent reads, retries and failures."""

from collections import Counter
from threading import Barrier

import pytest
from support.blocks import avro, load, plan, record
from support.events import seconds
from support.s3 import ACCESS_KEY, SECRET_KEY

from braze_currents.errors import CurrentsError
from braze_currents.loader.chunks import chunks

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


def test_credentials_come_from_the_aws_folder_and_its_profiles(s3, tmp_path, monkeypatch):
    put(s3, "a.avro")
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "REGION", "CONFIG_FILE", "SHARED_CREDENTIALS_FILE"):
        monkeypatch.delenv(f"AWS_{name}")
    with pytest.raises(CurrentsError, match="no AWS credentials were found"):
        load(s3.url)
    assert not s3.requests

    (tmp_path / ".aws").mkdir()
    (tmp_path / ".aws/config").write_text("[profile braze]\nregion = eu-west-1\n")
    (tmp_path / ".aws/credentials").write_text(
        "".join(
            f"[{name}]\naws_access_key_id = {name}-key\naws_secret_access_key = s\n" for name in ("default", "braze")
        )
    )
    assert len(load(s3.url)[0]) == 1 and "Credential=default-key/" in s3.signatures[-1]
    monkeypatch.setenv("AWS_PROFILE", "braze")
    assert len(load(s3.url)[0]) == 1 and "Credential=braze-key/" in s3.signatures[-1]
    assert "/eu-west-1/" in s3.signatures[-1]
    monkeypatch.setenv("AWS_PROFILE", "misspelt")
    with pytest.raises(CurrentsError, match="profile .misspelt. could not be found"):
        load(s3.url)


def test_a_refused_file_is_unreachable_and_a_damaged_one_is_not(s3):
    put(s3, "refused.avro")
    s3.put("damaged.avro", b"Obj")
    s3.fault = lambda method, path: 403 if path.endswith("refused.avro") else None
    files = plan(s3.url)
    assert not list(chunks(files, {}))
    assert {file.listed.path.rpartition("/")[2]: file.is_unreachable for file in files if file.error} == {
        "refused.avro": True,
        "damaged.avro": False,
    }


@pytest.mark.slow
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
