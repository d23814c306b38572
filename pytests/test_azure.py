"""An az:// container on Azurite, Microsoft's emulator: reading files from it, and exporting to it."""

import base64
import os
import secrets
import subprocess

import pytest
from support.blocks import avro, load, record
from support.ports import free_port, wait_for
from support.warehouse import PROJECT

from braze_currents.export.destinations import open_destination

pytestmark = pytest.mark.warehouse


@pytest.fixture
def container(monkeypatch, tmp_path):
    from azure.storage.blob import BlobServiceClient

    port, key = free_port(), base64.b64encode(secrets.token_bytes(32)).decode()
    endpoint = f"http://127.0.0.1:{port}/test"
    options = ["--inMemoryPersistence", "--disableTelemetry", "--skipApiVersionCheck", "--silent"]
    command = [
        PROJECT / ".venv-azurite/node_modules/.bin/azurite-blob",
        "--blobHost",
        "127.0.0.1",
        "--blobPort",
        str(port),
    ]
    server = subprocess.Popen([*command, *options], cwd=tmp_path, env=os.environ | {"AZURITE_ACCOUNTS": f"test:{key}"})
    settings = {
        "STORAGE_ACCOUNT_NAME": "test",
        "STORAGE_ACCOUNT_KEY": key,
        "STORAGE_ENDPOINT": endpoint,
        "ALLOW_HTTP": "true",
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"AZURE_{name}", value)
    try:
        wait_for(port)
        yield BlobServiceClient(endpoint, {"account_name": "test", "account_key": key}).create_container("braze")
    finally:
        server.kill()
        server.wait()


def test_files_are_read_and_a_neighbouring_prefix_is_not(container):
    keys = ["in/event_type=users.behaviors.CustomEvent/date=2025-03-01-10/a+0+1.avro", "in/é 日本.avro"]
    for key in [*keys, "in 2/other.avro"]:
        container.upload_blob(key, avro(record(id="string", time="long"), [{"id": key, "time": 1740823200}]))
    rows, errors = load("az://braze/in")
    assert not errors and sorted(row["id"] for row in rows) == keys


def test_a_days_files_are_exported_and_nothing_is_left_staged(container):
    with open_destination("az://braze/out") as destination:
        assert destination.read("manifest.json") is None
        files = {f"{name}/date=2025-03-01/part-0.csv": destination.stage / name for name in ("conversions", "profiles")}
        for key, file in files.items():
            file.write_text(key)
        destination.put(files)
    found = {name: container.download_blob(name).readall().decode() for name in container.list_blob_names()}
    assert found == {f"out/{key}": key for key in files}
