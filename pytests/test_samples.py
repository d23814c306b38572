"""Braze's public samples, one event of each type. Set BRAZE_SAMPLES to a checkout of Appboy/currents-examples."""

import os
import shutil
from pathlib import Path

import fastavro
import pytest

pytestmark = pytest.mark.skipif(not os.environ.get("BRAZE_SAMPLES"), reason="BRAZE_SAMPLES is not set")

CONTACT_FIELDS = ("email_address", "phone_number", "to_phone_number", "user_phone_number")


@pytest.mark.slow
def test_the_samples_without_and_then_with_their_delete_request(warehouse):
    samples = {path.stem: path for path in Path(os.environ["BRAZE_SAMPLES"], "sample-data", "Avro").glob("*.avro")}
    records = []
    for path in samples.values():
        with path.open("rb") as file:
            records += fastavro.reader(file)

    def values(*fields):
        return {record[field] for record in records for field in fields if record.get(field)}

    def deliver(event_types, folder):
        (warehouse.export.path / folder).mkdir()
        for number, event_type in enumerate(event_types):
            shutil.copyfile(samples[event_type], warehouse.export.path / folder / f"{number}.avro")

    def stored_types():
        return sorted(row["event_type"] for row in warehouse.rows("select event_type from fct_braze_events"))

    others = sorted(set(samples) - {"users.UserDeleteRequest"})
    deliver(others, "date=2025-03-01-00")
    assert warehouse.build("2025-03-02").statuses["warn_failed_files"] == "pass"
    assert len(samples) >= 94 and stored_types() == others
    assert warehouse.holders(*values("email_address"))
    assert not warehouse.holders(*values(*CONTACT_FIELDS), marts_only=True)
    assert len(warehouse.rows("from fct_braze_messages")) == sum(name.startswith("users.messages.") for name in samples)
    assert len(warehouse.rows("from dim_braze_profiles where not is_orphaned and not is_erased")) == 1

    deliver(["users.UserDeleteRequest"], "date=2025-03-02-00")
    warehouse.build("2025-03-03")
    assert stored_types() == sorted(samples)
    assert not warehouse.rows("from dim_braze_customers")
    assert not warehouse.holders(*values(*CONTACT_FIELDS))
    store = "main_braze_internal.stg_braze_event_store"
    assert not warehouse.rows(f"from {store} where coalesce(external_user_id, device_id, properties) is not null")
