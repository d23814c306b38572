"""Contact details reach the marts only with `include_pii`, and never the logs."""

import json

import duckdb
from support.events import event, message, update

from braze_currents import bridge

AT = "2025-03-01 10:00"
PERSONAL = ["ann@example.com", "+15550001111", "Annabel", "1990-02-03", "48.8583", "push-token", "new-field-value"]
OWNERLESS = ["+15550002222", "body of a text"]


def test_include_pii_switched_on_and_off(warehouse):
    email, phone, name, born, latitude, token, unknown = PERSONAL
    warehouse.export.write(
        message("a", AT, email_address=email, message_extras=json.dumps({"name": name}), a_new_field=unknown),
        message("a", AT, "sms.Send", to_phone_number=phone),
        update("a", AT, email_address=email, first_name=name, dob=born, custom_attributes=json.dumps({"n": name})),
        event("users.behaviors.Location", "a", AT, latitude=float(latitude)),
        event("users.behaviors.pushnotification.TokenStateChange", "a", AT, push_token=token),
        message(None, AT, "sms.InboundReceive", user_phone_number=OWNERLESS[0], message_body=OWNERLESS[1]),
    )

    def shown():
        return {text for _, text in warehouse.holders(*PERSONAL, *OWNERLESS, marts_only=True)}

    warehouse.build("2025-03-02")
    assert not shown()
    assert not warehouse.holders(*OWNERLESS)

    on = {"include_pii": True}
    output = warehouse.build("2025-03-03", vars=on, expect_ok=False).output
    assert "Changed since the last build: include_pii" in output
    output = warehouse.build(
        "2025-03-03", "--full-refresh", "--select", "fct_braze_events", vars=on, expect_ok=False
    ).output
    assert "is not selected" in output
    assert not shown()

    warehouse.export.write(message(None, "2025-03-02", "sms.InboundReceive", user_phone_number=OWNERLESS[0]))
    warehouse.build("2025-03-03", "--full-refresh", vars=on)
    assert shown() == {*PERSONAL, OWNERLESS[0]}

    warehouse.build("2025-03-03", "--full-refresh")
    assert not shown()
    assert not warehouse.holders(*OWNERLESS)
    logs = warehouse.logs()
    assert not [text for text in PERSONAL + OWNERLESS if text in logs]


def test_a_database_error_does_not_quote_the_value():
    session = duckdb.connect()
    session.execute("create table typed as select 'ann@example.com' as contact")
    session.execute("create view requests as select cast(contact as integer) as user_id from typed")
    session.begin()
    origins = [{"input": "braze_erasure_requests", "relation": "requests"}]
    bridge.call(session, json.dumps(["land_inputs", {"origins": origins, "landing": "unused"}]))
    (reply,) = session.execute("select getvariable('braze_reply')").fetchone()
    assert "Could not convert" in reply and "ann@" not in reply
