"""A gs:// bucket. Google's XML API is shaped like S3's, so moto's S3 server stands in for it."""

import json

import pytest
from support.blocks import avro, load, record

from braze_currents.export.destinations import open_destination


@pytest.fixture
def url(s3, monkeypatch):
    # With these, the client asks nobody for a token.
    account = dict.fromkeys(["client_email", "private_key", "private_key_id"], "")
    account |= {"gcs_base_url": s3.env["AWS_ENDPOINT_URL"], "disable_oauth": True}
    monkeypatch.setenv("GOOGLE_SERVICE_ACCOUNT_KEY", json.dumps(account))
    monkeypatch.setenv("GOOGLE_ALLOW_HTTP", "true")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return f"gs://{s3.bucket}"


def test_files_are_read_and_a_neighbouring_prefix_is_not(s3, url):
    keys = ["in/event_type=users.behaviors.CustomEvent/date=2025-03-01-10/a+0+1.avro", "in/é 日本.avro"]
    for key in [*keys, "in 2/other.avro"]:
        s3.put(key, avro(record(id="string", time="long"), [{"id": key, "time": 1740823200}]))
    rows, errors = load(f"{url}/in")
    assert not errors and sorted(row["id"] for row in rows) == keys


def test_a_days_files_are_exported_and_nothing_is_left_staged(s3, url):
    with open_destination(f"{url}/out") as destination:
        assert destination.read("manifest.json") is None
        files = {f"{name}/date=2025-03-01/part-0.csv": destination.stage / name for name in ("conversions", "profiles")}
        for key, file in files.items():
            file.write_text(key)
        destination.put(files)
    assert s3.keys() == [f"out/{key}" for key in files]
    assert all(s3.get(f"out/{key}") == key.encode() for key in files)
