"""The incremental model of docs/development.md, built as the page prints it."""

import re

import pytest
from support.cookbook import in_host
from support.events import custom, delete
from support.tables import put_table
from support.warehouse import PROJECT

RECIPE = dict(re.findall(r"```sql\n-- (\S+)\n(.*?)```", (PROJECT / "docs/development.md").read_text(), re.DOTALL))


@pytest.mark.parametrize("engine", ["warehouse", pytest.param("postgres", marks=pytest.mark.postgres)])
def test_the_recipe_follows_late_rows_erasures_exclusions_and_restating(request, engine):
    w = in_host(request.getfixturevalue(engine), {}, RECIPE)

    def build(as_of, **settings) -> dict:
        w.build(as_of, "-s", "+app_events", vars=settings)
        rows = w.rows("select * from app_events order by event_id")
        assert rows == w.rows(f"select {', '.join(rows[0])} from main_braze.fct_braze_custom_events order by event_id")
        return {row["event_id"]: row for row in rows}

    w.export.write(
        custom("ann", "2025-03-01 10:00", id="personal", external_user_id="ann@example.com"),
        custom("tester", "2025-03-01 11:00", id="test"),
        custom("bob", "2025-03-02 14:00", id="newest"),
    )
    first = build("2025-03-02 15:00")

    # The clock stands still, so it cannot be what tells these rows from the first ones.
    w.export.write(custom("bob", "2025-03-02 09:00", id="late"), custom("bob", "2025-03-01 09:00", id="closed"))
    w.export.write(delete("ann", "2025-03-02 12:00"))
    put_table(w, "braze_exclusions", [("user_id", "tester")])
    second = build("2025-03-02 15:00")
    assert second.keys() == {"personal", "newest", "late", "closed"}
    assert second["late"]["create_timestamp"] < second["newest"]["create_timestamp"]
    assert second["newest"] == first["newest"]
    assert not w.holders("ann@example.com")

    put_table(w, "braze_exclusions", [])
    assert "test" in build("2025-03-03")
    restated = build("2025-03-03", restate_from="2025-03-01")
    assert restated["closed"]["create_timestamp"] < second["closed"]["create_timestamp"]
