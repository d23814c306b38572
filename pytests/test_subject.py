"""`currents subject`, held to what erasure then does."""

import json
import re
import shutil

import pytest
from support.commands import currents
from support.events import custom, message, orphan, purchase, start

DAY = "2025-03-01 10:00"
# Each request as (user_id, external_user_id, app_group_id), and the profiles that it reaches.
REQUESTS = {
    ("", "ann's id", ""): {"ann", "ann-twin", "anon", "anon-before", "long-ago"},
    ("", "42", "A"): {"in-a", "nowhere"},
    ("middle", "", ""): {"middle", "first"},
}


@pytest.fixture(scope="module")
def story(shared_warehouse):
    """The database before and after the requests."""
    warehouse = shared_warehouse()
    warehouse.export.write(
        start("ann", DAY, "s1", external_user_id="ann's id", country="NZ"),
        message("ann", DAY, id="send", email_address="ann@example.com", ip_address="192.0.2.7"),
        custom("ann", "2025-03-01 11:00", external_user_id="renamed"),
        custom("ann-twin", DAY, external_user_id="ann's id"),
        purchase("anon", DAY, 5.0, id="purchase"),
        orphan("anon-before", DAY, "anon"),
        orphan("anon", DAY, "ann"),
        orphan("stranger", DAY, "other", external_user_id="ann's id"),
        custom("other", DAY, email_address="other@example.com"),
        custom("in-a", DAY, external_user_id="42", app_group_id="A"),
        custom("in-b", DAY, external_user_id="42", app_group_id="B"),
        custom("in-b", DAY, external_user_id="42", app_group_id=None),
        custom("nowhere", DAY, external_user_id="42", app_group_id=None),
        orphan("first", DAY, "middle"),
        orphan("middle", DAY, "last"),
    )
    warehouse.export.write(custom("ann", DAY, id="rejected") | {"time": None}, hour=DAY)
    settings = {"braze_erasure_requests": "requests.csv", "braze_historical_merges": "merges.csv"}
    (warehouse.folder / "merges.csv").write_text(f"user_id,orphaned_by_id,merged_at\nlong-ago,ann,{DAY}\n")
    requests = warehouse.folder / "requests.csv"
    requests.write_text("user_id,external_user_id,app_group_id\n")
    warehouse.build("2025-03-02", vars=settings)
    before = shutil.copyfile(warehouse.database, warehouse.folder / "before.duckdb")
    requests.write_text(requests.read_text() + "".join(",".join(request) + "\n" for request in REQUESTS))
    warehouse.build("2025-03-03", vars=settings)
    return before, warehouse


def subject(database, *arguments, ok=True):
    return currents("subject", *arguments, "--database", database, ok=ok)


def shown(database, user_id, external_id, workspace):
    output = subject(database, user_id or external_id, *(["--app-group-id", workspace] if workspace else []))
    return set(re.findall(r"^  (\S+):", output, re.MULTILINE))


def test_it_shows_the_profiles_that_erasure_reaches_and_changes_nothing(story):
    before, warehouse = story
    content = before.read_bytes()
    assert {request: shown(before, *request) for request in REQUESTS} == REQUESTS
    assert before.read_bytes() == content
    erased = warehouse.rows("select user_id from main_braze_internal.int_braze_erased_profiles")
    assert {row["user_id"] for row in erased} == set().union(*REQUESTS.values())
    assert {request: shown(warehouse.database, *request) for request in REQUESTS} == REQUESTS


def test_it_says_whom_it_would_miss_and_who_is_already_erased(story):
    before, warehouse = story
    assert "5 profiles of 2 customers" in subject(before, "ann's id")
    assert "would not reach last" in subject(before, "middle")
    assert "already erased" not in subject(before, "ann") and "already erased" in subject(warehouse.database, "ann")
    assert "No profile" in subject(before, "nobody", ok=False)


def test_it_writes_hidden_fields_and_merged_profiles_and_nothing_of_other_people(story, tmp_path):
    folder = tmp_path / "ann"
    subject(story[0], "ann", "--to", folder)
    files = {path.stem: list(map(json.loads, path.read_text().splitlines())) for path in folder.iterdir()}
    events = {row["event_id"]: row for row in files["events"]}
    assert len(events) == 7 and {"purchase", "rejected"} < set(events)
    assert (events["send"]["email_address"], events["send"]["fields"]["ip_address"]) == ("ann@example.com", "192.0.2.7")
    assert {row["user_id"] for row in files["merges"]} == {"anon", "anon-before", "long-ago"}
    assert [(row["country"], row["revenue_lifetime"]) for row in files["snapshot_braze_customers"]] == [("NZ", 5)]
    assert len(files["dim_braze_sessions"]) == 1
    assert "other@" not in str(files) and "ann-twin" not in str(files)
    assert folder.stat().st_mode & 0o777 == 0o700 and list(tmp_path.iterdir()) == [folder]
    assert "not an empty folder" in subject(story[0], "other", "--to", folder, ok=False)
