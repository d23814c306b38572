"""Personal details reach the marts only when asked for, and never the logs."""

import json
import shutil

import pytest
from support.commands import currents
from support.events import event, message, update

AT = "2025-03-01 10:00"
PERSONAL = ["ann@example.com", "+15550001111", "Annabel", "1990-02-03", "48.8583", "push-token", "new-field-value"]
ON_A_BANNER = {"gender": "gender-of-ann", "device_id": "device-of-ann", "ad_id": "ad-id-of-ann"}
OWNERLESS = ["+15550002222", "body of a text"]
EVERYTHING = [*PERSONAL, *ON_A_BANNER.values(), *OWNERLESS]
INCLUDE_PII = {"include_pii": True}


def shown(warehouse):
    return {text for _, text in warehouse.holders(*EVERYTHING, marts_only=True)}


@pytest.fixture(scope="module")
def built(shared_warehouse):
    warehouse = shared_warehouse()
    email, phone, name, born, latitude, token, unknown = PERSONAL
    warehouse.export.write(
        message("a", AT, email_address=email, message_extras=json.dumps({"name": name}), a_new_field=unknown),
        message("a", AT, "sms.Send", to_phone_number=phone),
        message("a", AT, "banner.Impression", external_user_id="external-id", country="NZ", **ON_A_BANNER),
        update("a", AT, email_address=email, first_name=name, dob=born, custom_attributes=json.dumps({"n": name})),
        event("users.behaviors.Location", "a", AT, latitude=float(latitude)),
        event("users.behaviors.pushnotification.TokenStateChange", "a", AT, push_token=token),
        message(None, AT, "sms.InboundReceive", user_phone_number=OWNERLESS[0], message_body=OWNERLESS[1]),
    )
    warehouse.build("2025-03-02")
    return warehouse


@pytest.fixture
def copy(built, warehouse):
    shutil.copyfile(built.database, warehouse.database)
    return warehouse


def test_by_default_only_coarse_traits_are_shown(built):
    assert not shown(built)
    assert not built.holders(*OWNERLESS)
    (banner,) = built.rows("select properties from export_braze_activations where channel = 'banner'")
    assert json.loads(banner["properties"]) == {"country": "NZ"}
    logs = built.logs()
    assert not [text for text in EVERYTHING if text in logs]


def test_an_empty_run_with_include_pii_publishes_nothing_personal(copy, tmp_path):
    copy.build("2025-03-02", "--empty", "--full-refresh", vars=INCLUDE_PII)
    published = tmp_path / "published.duckdb"
    assert "dbt build" in currents("publish", "--database", copy.database, "--to", published, ok=False)
    assert not published.exists()


def test_a_second_store_does_not_begin_in_silence(copy):
    output = copy.build("2025-03-02", env={"CURRENTS_TARGET_SCHEMA": "elsewhere"}, expect_ok=False).output
    assert "already holds a store of events, in main_braze_internal" in output
    assert len(copy.rows("from information_schema.tables where table_name = 'stg_braze_event_store'")) == 1


@pytest.mark.slow
def test_include_pii_switched_on_and_off(copy):
    output = copy.build("2025-03-03", vars=INCLUDE_PII, expect_ok=False).output
    assert "Changed since the last build: include_pii" in output
    part = ("--full-refresh", "--select", "+fct_braze_events")
    assert "is not selected" in copy.build("2025-03-03", *part, vars=INCLUDE_PII, expect_ok=False).output
    assert not shown(copy)

    copy.export.write(message(None, "2025-03-02", "sms.InboundReceive", user_phone_number=OWNERLESS[0]))
    copy.build("2025-03-03", "--full-refresh", vars=INCLUDE_PII)
    assert shown(copy) == set(EVERYTHING) - {OWNERLESS[1]}

    copy.build("2025-03-03", "--full-refresh", vars={"braze_shown_fields": ["gender"]})
    assert shown(copy) == {ON_A_BANNER["gender"]}
    assert not copy.holders(*OWNERLESS)
    logs = copy.logs()
    assert not [text for text in EVERYTHING if text in logs]
