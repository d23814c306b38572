"""After an erasure no table holds the person's details, whatever comes later, and the totals stand."""

from support.compare import assert_same_marts
from support.events import custom, delete, event, message, order, orphan, purchase, start, update

TOTALS = "select (select count(*) from fct_braze_events) as events, sum(amount) as revenue from fct_braze_purchases"


def details(user):
    return [f"{kind}-of-{user}" for kind in ("external", "email", "phone", "device", "json", "novelty")]


def life(user, at):
    """Events that hold each of a person's details, with a duplicate, a flawed event and a rejected one."""
    external, email, phone, device, in_json, novelty = details(user)
    ids = {"external_user_id": external, "device_id": device}
    sent = message(user, at, email_address=email, **ids)
    return [
        start(user, at, f"session-{user}-{at}", country="FR", **ids),
        purchase(user, at, 10.0, properties=f'{{"note": "{in_json}"}}', **ids),
        order(user, at, 5, order_id=in_json, **ids),
        sent,
        sent,
        message(user, at, "sms.Send", to_phone_number=phone, **ids),
        update(user, at, email_address=email, phone_number=phone, custom_attributes=f'{{"a": "{in_json}"}}', **ids),
        event("users.behaviors.NotYetInvented", user, at, novelty=novelty, **ids),
        custom(user, at, properties=f'{{"broken": "{in_json}', **ids),
        custom(user, at, **ids) | {"time": email},
    ]


def test_erasure_by_braze_and_by_request(warehouse):
    requests = warehouse.folder / "requests.csv"
    requests.touch()
    settings = {"braze_erasure_requests": requests.name}

    def deliver(at, users, *others):
        warehouse.export.write(*(event for user in users for event in life(user, at)), *others, hour=at)

    def assert_erased(users):
        assert not warehouse.holders(*(detail for user in users for detail in details(user)))
        marts = warehouse.marts()
        assert {row["user_id"] for row in marts["dim_braze_profiles"] if row["is_erased"]} == set(users)
        for mart in ("dim_braze_customers", "snapshot_braze_customers"):
            assert {row["customer_id"] for row in marts[mart]} & set(users) == set()

    def survivor_by_day(column):
        return [
            row[column] for row in warehouse.marts()["snapshot_braze_customers"] if row["customer_id"] == "survivor"
        ]

    erased = ["deleted", "absorbed", "007", "named", "orphan"]
    merges = [
        orphan("absorbed", "2025-03-01 12:00", "deleted", external_user_id="external-of-deleted"),
        orphan("orphan", "2025-03-01 12:00", "survivor", external_user_id="external-of-survivor"),
    ]
    deliver("2025-03-01 10:00", [*erased, "latecomer", "bystander"], *merges)
    warehouse.build("2025-03-03", vars=settings)
    assert {text for _, text in warehouse.holders(*details("named"))} == set(details("named"))
    assert survivor_by_day("country") == ["FR", "FR"]
    (before,) = warehouse.rows(TOTALS)

    deliver("2025-03-03 10:00", [], delete("deleted", "2025-03-03"), delete("orphan", "2025-03-03"))
    requests.write_text("User ID,External ID\n007,\n,external-of-named\n,external-of-nobody\n,external-of-survivor\n")
    result = warehouse.build("2025-03-04", vars=settings)
    assert_erased(erased)
    assert warehouse.rows(TOTALS) == [before | {"events": before["events"] + 2}]
    assert survivor_by_day("revenue_lifetime") == [15, 15, 15]
    assert survivor_by_day("country") == [None, None, None]
    # The external id on a merge could be either side's, so it names nobody.
    assert result.statuses["warn_unmatched_erasure_requests"] == "warn"
    assert [line for line in range(2, 6) if f"Line {line} of braze_erasure_requests" in result.output] == [4, 5]

    # Withdrawing a request undoes nothing. One that stays covers the same external id under a new profile.
    requests.write_text("external_user_id\nexternal-of-named\n")
    returns = custom("returned", "2025-03-04", external_user_id="external-of-named")
    deliver("2025-03-04 10:00", erased, orphan("latecomer", "2025-03-04", "absorbed"), returns)
    erased += ["latecomer", "returned"]
    assert warehouse.build("2025-03-05", vars=settings).statuses["warn_unmatched_erasure_requests"] == "pass"
    assert_erased(erased)
    marts = warehouse.marts()

    requests.write_text("")
    warehouse.export.empty()
    warehouse.build("2025-03-05", "--full-refresh", vars=settings)
    assert_erased(erased)
    assert_same_marts(warehouse.marts(), marts, "after a full refresh with the export emptied")
    assert {text for _, text in warehouse.holders(*details("bystander"))} == set(details("bystander"))
    logs = warehouse.logs()
    assert not [detail for user in [*erased, "bystander", "nobody"] for detail in details(user) if detail in logs]
