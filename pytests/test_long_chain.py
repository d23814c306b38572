"""A chain of merges of any length resolves to one customer."""

import pytest
from support.events import delete, orphan, purchase

LINKS = 30_000


@pytest.mark.slow
def test_a_chain_of_30000_merges_in_one_hour(warehouse):
    merges = [orphan(f"link-{link}", "2025-03-02 10:00", f"link-{link + 1}") for link in range(LINKS)]
    warehouse.export.write(*merges, *(purchase(f"link-{link}", "2025-03-01", 1.0) for link in (0, LINKS // 2, LINKS)))
    warehouse.build("2025-03-03")

    owners = "select customer_id, count(*) as profiles from dim_braze_profiles group by customer_id"
    assert warehouse.rows(owners) == [{"customer_id": f"link-{LINKS}", "profiles": LINKS + 1}]
    revenue = "select snapshot_date, revenue_lifetime from snapshot_braze_customers order by snapshot_date"
    assert [row["revenue_lifetime"] for row in warehouse.rows(revenue)] == [1, 1, 1, 3]

    warehouse.export.write(delete("link-20000", "2025-03-03"))
    warehouse.build("2025-03-04")
    assert warehouse.rows("select count(*) as erased from dim_braze_profiles where is_erased") == [{"erased": 20_001}]
    assert [row["revenue_lifetime"] for row in warehouse.rows(revenue)] == [1, 3, 3]
