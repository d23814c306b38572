"""The three mysteries, their warnings and the reconciliation, on one story with known answers."""

from datetime import date

import pytest
from support.events import end, first_session, order, orphan, purchase, start
from support.warehouse import Warehouse

WARNINGS = ["warn_orphans", "warn_mixed_external_ids", "warn_missing_session_ends", "warn_phantom_purchases"]
AS_OF = "2025-03-16"
SETTLED, RECENT = date(2025, 3, 3), date(2025, 3, 14)


def story():
    """300 profiles, each with a session on a settled day and on a recent one. The first 30 are merged away."""
    for n in range(300):
        user = f"u{n}"
        own = {"platform": "web", "external_user_id": f"person{n}@example.com" if n >= 273 else str(n)}
        yield start(user, "2025-03-03 10:00", f"old{n}", **own)
        yield start(user, "2025-03-14 10:00", f"new{n}", **own)
        yield purchase(user, "2025-03-14 11:00", 30 if n < 75 else 10, app_id=None if n < 75 else "app")
        if n < 290:
            yield first_session(user, "2025-03-03 10:00", f"old{n}", **own)
        if not 20 <= n < 80:
            yield end(user, "2025-03-04 12:00" if n >= 270 else "2025-03-03 10:01", f"old{n}", 60, **own)
        if n < 30:
            yield orphan(user, "2025-03-15 09:00", into=f"u{n + 100}")
    yield start("u200", "2025-03-03 15:00", "phone", platform="ios", app_id="phone")
    yield end("u200", "2025-03-03 15:01", "phone", 60, platform="ios", app_id="phone")
    yield end("u200", "2025-03-03 16:00", "no start", 60, platform="web")
    yield order("u200", "2025-03-14 12:00", 500, action="refunded", app_id=None)
    yield purchase("u200", "2025-03-13 12:00", 5, "EUR", app_id=None)
    yield purchase("u200", "2025-03-13 12:00", 5)
    for hour in [10, 11]:
        yield order("u200", f"2025-03-14 {hour}:00", 0, app_group_id="other", app_id="shop")


@pytest.fixture(scope="module")
def built(tmp_path_factory, parse_cache):
    w = Warehouse(tmp_path_factory.mktemp("health"), parse_cache)
    w.export.write(*story())
    (w.folder / "figures.csv").write_text("Date;Sessions;Purchases\n03.03.2025;305;\n14.03.2025;;298\n01.02.2025;7;\n")
    return w, w.build(AS_OF, vars={"braze_dashboard_figures": "figures.csv"})


def table(built, sql, *parameters):
    return [tuple(row.values()) for row in built[0].rows(sql, *parameters)]


def test_orphans_and_the_sessions_that_a_join_loses(built):
    assert table(built, "select * from rpt_braze_orphans order by 1, 2") == [
        (SETTLED, "app", 300, 30, 300, 30, 10, 0.1),
        (SETTLED, "phone", 0, 0, 1, 0, 0, None),
        (RECENT, "app", 0, 0, 300, 30, 10, None),
    ]


def test_mixed_id_styles(built):
    assert table(built, "select * from rpt_braze_external_id_styles order by id_style") == [
        ("group", "email", 27, 0.1, False, True),
        ("group", "number", 243, 0.9, True, True),
    ]


def test_session_ends_are_judged_once_settled(built):
    columns = "session_date, platform, sessions, end_share, flush_delay_p50_seconds, flush_delay_p99_seconds"
    assert table(built, f"select {columns}, is_duration_reliable from rpt_braze_session_ends order by 1, 2") == [
        (SETTLED, "ios", 1, 1, 0, 0, True),
        (SETTLED, "web", 300, 0.8, 0, 26 * 3600 - 60, False),
        (RECENT, "web", 300, 0, None, None, None),
    ]


def test_phantom_shares_leave_out_refunds_and_never_guess_a_rate(built):
    assert table(built, "select * from rpt_braze_phantom_purchases where is_phantom order by 1") == [
        (date(2025, 3, 13), None, True, 1, None, 0.5, None),
        (RECENT, None, True, 75, 2250, 75 / 301, 0.5),
    ]
    columns = "app_group_id, app_id, purchases, purchase_share"
    twin = f"select {columns} from rpt_braze_phantom_purchases_by_workspace where purchase_date = ? order by 1, 2"
    assert table(built, twin, RECENT) == [
        ("group", "app", 225, 0.75),
        ("group", None, 75, 0.25),
        ("other", "shop", 1, 1),
    ]


def test_reconciliation_gives_each_row_one_cause(built):
    assert table(built, "select * from rpt_braze_reconciliation order by 1") == [
        (date(2025, 2, 1), "sessions", 7, 0, 0, 0, 0, 0, 7, 7, False),
        (SETTLED, "sessions", 305, 301, 221, 30, 50, 0, 84, 4, True),
        (RECENT, "purchases", 298, 301, 226, 0, 0, 75, 72, -3, True),
    ]
    twin = "select app_group_id, currents_count, gap from rpt_braze_reconciliation_by_workspace where figure_date = ?"
    assert sorted(table(built, twin, RECENT)) == [("group", 300, 73), ("other", 1, 297)]


def test_findings_give_their_count_threshold_and_dates(built):
    columns = "topic, app_group_id, platform, found_count, total_count, threshold, day(first_date), day(last_date)"
    assert table(built, f"select {columns} from rpt_braze_health_findings order by 1") == [
        ("external ids", "group", None, 27, 270, 0.02, 9, 15),
        ("orphans", "group", None, 30, 300, 0.03, None, 15),
        ("phantom purchases", "group", None, 76, 302, 0.1, 9, 15),
        ("session ends", "group", "web", 60, 300, 0.05, 2, 8),
    ]
    unjudged = "select topic, total_count, has_failed from rpt_braze_health_checks where not is_judged order by 1"
    assert table(built, unjudged) == [("phantom purchases", 1, False), ("session ends", 1, False)]


def test_each_warning_gives_its_share_and_advice(built):
    _, result = built
    assert [result.statuses[name] for name in WARNINGS] == ["warn"] * 4
    for text in ["10.0% of profiles", "10.0% of the external ids", "Only 80.0%", "25.2% of the purchases"]:
        assert text in result.output
    assert "requestImmediateDataFlush" in result.output
    assert "@example.com" not in result.output


def test_thresholds_can_be_set(built, warehouse):
    warehouse.database.write_bytes(built[0].database.read_bytes())
    limits = {"max_orphan_share": 0.1, "max_mixed_id_share": 0.2, "min_session_end_share": 0.8, "max_phantom_share": 1}
    result = warehouse.build(AS_OF, "-s", "rpt_braze_health_checks+", "rpt_braze_session_ends", vars=limits)
    assert [result.statuses[name] for name in WARNINGS] == ["pass"] * 4
    assert not warehouse.rows("select 1 from rpt_braze_session_ends where not is_duration_reliable")
