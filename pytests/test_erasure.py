"""After an erasure no table holds the person's details, whatever comes later, and the totals stand."""

from types import SimpleNamespace

import duckdb
import pytest
from support.commands import currents
from support.compare import assert_same_marts
from support.events import custom, delete, event, message, order, orphan, purchase, seconds, start, update
from support.tables import put_table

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
    assert "erased 4 customers, with 5 profiles" in result.output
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


@pytest.fixture(scope="module")
def slips(shared_warehouse):
    """The erasures that are easy to get wrong, in one story."""
    warehouse, at = shared_warehouse(), "2025-03-01 10:00"
    requests = warehouse.folder / "requests.csv"

    def build(as_of, *lines, expect_ok=True, **settings):
        requests.write_text("\n".join(["user_id,external_user_id,app_group_id", *lines]))
        result = warehouse.build(as_of, vars={"braze_erasure_requests": requests.name} | settings, expect_ok=expect_ok)
        erased = warehouse.rows("select user_id from dim_braze_profiles where is_erased")
        return SimpleNamespace(output=result.output, erased={row["user_id"] for row in erased})

    in_milliseconds = message("rejected", at, email_address="rejected@example.com", time=seconds(at) * 1000)
    warehouse.export.write(in_milliseconds, hour="2025-02-28 23:00")
    warehouse.export.write(
        message("anon", at),
        custom("ann", at, external_user_id="external-of-ann"),
        update("cat", at, timezone="Zone/Of_Cat"),
        custom("dan", at, external_user_id="external-of-dan"),
        *(custom(f"in-{space}", at, external_user_id="42", app_group_id=space) for space in "AB"),
        custom("in-B", at, external_user_id="42", app_group_id=None),
        custom("also-in-A", at, app_group_id="A"),
        custom("also-in-A", at, external_user_id="42", app_group_id=None),
        custom("mistyped", at, external_user_id="external-of-mistyped"),
        *(custom(f"twenty-{number}", at, external_user_id="shared") for number in range(21)),
        orphan("twenty-20", at, "twenty-0"),
        *(custom(f"crowd-{number}", at, external_user_id="undefined") for number in range(21)),
    )
    put_table(warehouse, "braze_historical_merges", [("anon", "ann", at), ("cat", "dan", at)])
    build("2025-03-03", "external-of-mistyped,,")
    story = SimpleNamespace(warehouse=warehouse, held=warehouse.holders("external-of-ann", "Zone/Of_Cat"))

    put_table(warehouse, "braze_historical_merges")
    warehouse.export.write(delete("rejected", "2025-03-03"))
    story.ordinary = build("2025-03-04", ",external-of-mistyped,", ",42,A", ",shared,")

    lines = ("ann,,", ",undefined,", "cat,,")
    story.refused = build("2025-03-05", *lines, expect_ok=False)
    story.held_after_refusal = warehouse.holders("external-of-ann", "undefined", marts_only=True)
    story.confirmed = build("2025-03-05", *lines, confirm_erasure_lines=[3])
    return story


def test_a_rejected_row_from_before_the_first_day_is_blanked(slips):
    assert not slips.warehouse.holders("rejected@example.com")


def test_nothing_stays_with_those_that_a_removed_merge_had_joined(slips):
    warehouse, details = slips.warehouse, ("external-of-ann", "Zone/Of_Cat")
    assert slips.held >= {("export_braze_activations", details[0]), ("export_braze_profiles", details[1])}
    assert not warehouse.holders(*details)
    assert not slips.confirmed.erased & {"anon", "dan"}

    currents("export", "--database", warehouse.database, "--to", warehouse.folder / "delivered")
    files = duckdb.sql(f"from read_parquet('{warehouse.folder}/delivered/*/*/*.parquet', union_by_name = true)")
    delivered = repr(files.fetchall())
    assert [text for text in (*details, "external-of-dan") if text in delivered] == ["external-of-dan"]


def test_a_request_for_one_workspace_goes_by_the_profile_where_an_event_has_none(slips):
    assert slips.confirmed.erased & {"in-A", "also-in-A", "in-B"} == {"in-A", "also-in-A"}


def test_an_external_id_typed_in_the_wrong_column_is_not_kept(slips):
    assert "mistyped" in slips.ordinary.erased
    assert not slips.warehouse.holders("external-of-mistyped")
    assert "external-of-mistyped" not in slips.warehouse.logs()


def test_a_request_for_over_twenty_customers_must_be_confirmed(slips):
    assert {f"twenty-{number}" for number in range(21)} <= slips.ordinary.erased

    assert "Line 3 of braze_erasure_requests would erase 21 customers" in slips.refused.output
    assert "confirm_erasure_lines: [3]" in slips.refused.output
    assert slips.refused.erased == slips.ordinary.erased
    assert slips.held_after_refusal >= {("fct_braze_events", "external-of-ann"), ("fct_braze_events", "undefined")}

    assert slips.confirmed.erased - slips.ordinary.erased == {"ann", "cat", *(f"crowd-{n}" for n in range(21))}
    assert "erased 23 customers" in slips.confirmed.output


@pytest.mark.slow
def test_a_selection_that_starts_no_build_cannot_swallow_a_request(warehouse):
    warehouse.export.write(custom("ann", "2025-03-01 10:00", external_user_id="external-of-ann"))
    settings, requests = {"braze_erasure_requests": "requests.csv"}, warehouse.folder / "requests.csv"
    requests.write_text("external_user_id\n")
    warehouse.build("2025-03-03", vars=settings)

    requests.write_text("external_user_id\nexternal-of-ann\n")
    refused = warehouse.build("2025-03-03", "-s", "stg_braze_input_files+", vars=settings, expect_ok=False)
    assert "this selection starts no new build" in refused.output
    warehouse.build("2025-03-03", vars=settings)
    assert not warehouse.holders("external-of-ann")
