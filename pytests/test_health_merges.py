"""Merge candidates: Braze's four rules, and the opt-in that applies them."""

from datetime import date

import pytest
from support.events import delete, message, orphan, start, update
from support.tables import put_table

APPLY = {"apply_merge_candidates": True}


def profile(user, address, updated=1, session=None, is_identified=False, **fields):
    """`updated` and `session` are hours of the first day."""
    fields["external_user_id"] = f"id-{user}" if is_identified else None
    yield update(user, f"2025-03-01 {updated:02}:00", email_address=f"{address}@example.com", **fields)
    if session:
        yield start(user, f"2025-03-01 {session:02}:00", f"session-{user}", **fields)


STORY = [
    *profile("a-kept", "a", session=5, is_identified=True),
    *profile("a-identified", " A", updated=9, session=4, is_identified=True),
    *profile("a-anonymous", "a", session=9),
    *profile("a-elsewhere", "a", session=10, is_identified=True, app_group_id="other"),
    *profile("b-kept", "b", updated=3, is_identified=True),
    *profile("b-identified", "b", updated=2, is_identified=True),
    *profile("c-kept", "c", session=2),
    *profile("c-anonymous", "c", updated=9),
    *profile("d-kept", "d", updated=3),
    *profile("d-anonymous", "d", updated=2),
    *profile("d-merged", "d", session=9),
    orphan("d-merged", "2025-03-01 20:00", into="a-elsewhere"),
    *profile("moved", "new"),
    message("moved", "2025-03-01 21:00", "email.Open", email_address="d@example.com"),
    *profile("x-no-workspace", "x", app_group_id=None),
    *profile("y-no-workspace", "x", app_group_id=None),
]


def merged(w):
    rows = w.rows("select * from dim_braze_profiles where is_orphaned and user_id <> 'd-merged'")
    return {row["user_id"]: (row["customer_id"], row["orphaned_date"]) for row in rows}


@pytest.mark.parametrize("engine", ["warehouse", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_candidates_are_listed_then_applied_from_the_day_they_are_found(request, engine):
    w = request.getfixturevalue(engine)
    w.export.write(*STORY)
    w.build("2025-03-03")
    rows = w.rows("select * from rpt_braze_merge_candidates order by user_id")
    assert [(row["user_id"], row["kept_user_id"], row["kept_by_rule"], row["would_merge"]) for row in rows] == [
        ("a-anonymous", "a-kept", 1, True),
        ("a-identified", "a-kept", 1, False),
        ("b-identified", "b-kept", 2, False),
        ("c-anonymous", "c-kept", 3, True),
        ("d-anonymous", "d-kept", 4, True),
    ]
    assert "@" not in str(rows)
    assert merged(w) == {}
    closed = w.marts()["snapshot_braze_customers"]

    # No file is new and no day closes.
    w.build("2025-03-03 06:00", vars=APPLY)
    expected = {f"{group}-anonymous": (f"{group}-kept", date(2025, 3, 3)) for group in "acd"}
    assert merged(w) == expected
    assert w.marts()["snapshot_braze_customers"] == closed

    # A duplicate must not be merged into a profile that the same build erases.
    arrivals = [
        *profile("e-deleted", "e", session=9, is_identified=True),
        delete("e-deleted", "2025-03-01 22:00"),
        *profile("e-requested", "e", session=8, is_identified=True),
        *profile("e-innocent", "e"),
    ]
    w.export.write(*arrivals, hour="2025-03-03 10:00")
    put_table(w, "braze_erasure_requests", [(None, "id-e-requested")])
    w.build("2025-03-05", vars=APPLY | {"merge_identified_users": True})
    expected |= {f"{group}-identified": (f"{group}-kept", date(2025, 3, 5)) for group in "ab"}
    assert merged(w) == expected
    assert w.rows("select user_id from dim_braze_profiles where is_erased order by 1") == [
        {"user_id": "e-deleted"},
        {"user_id": "e-requested"},
    ]
    assert w.rows("select * from rpt_braze_merge_candidates") == []
    before = w.marts()
    last_rows = {row["customer_id"]: row["snapshot_date"] for row in before["snapshot_braze_customers"]}
    assert (last_rows["a-anonymous"], last_rows["a-identified"]) == (date(2025, 3, 2), date(2025, 3, 4))

    w.build("2025-03-05", "--full-refresh")
    assert w.marts() == before
