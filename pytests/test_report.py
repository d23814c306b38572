"""What `currents report` says. test_report_browser.py checks how it looks."""

import json
import re
from html import unescape

import pytest
from support import health_pages
from support.commands import currents
from support.health_pages import LONG_NAME, MARKUP, fail_the_build, write_page

from braze_currents.report.wording import percent


class Page:
    def __init__(self, w, *options):
        self.path, self.output = write_page(w, *options)
        self.html = re.sub(r"(?s)<(script|style)>.*?</\1>", "", self.path.read_text(encoding="utf-8"))
        self.verdict = plain(self.section('id="verdict"'))
        findings = re.findall(r'(?s)<section class="card finding.*?<h3>(.*?)\.</h3>(.*?)</section>', self.html)
        self.findings = {topic: cells(body, "dd") for topic, body in findings}

    def section(self, mark):
        return re.search(rf"(?s)<section[^>]*{mark}.*?</section>", self.html)[0]

    def total(self, chart):
        return plain(re.search('<p class="total">(.*?)</p>', self.section(f'id="{chart}"'))[1])

    def table(self, chart):
        return [cells(row, "td") for row in re.findall("<tr>(<td>.*?)</tr>", self.section(f'id="{chart}"'))]

    def traces(self, chart):
        figure = json.loads(unescape(re.search('data-figure="(.*?)"', self.section(f'id="{chart}"'))[1]))
        return {trace["name"]: trace for trace in figure["data"]}


def plain(html):
    return " ".join(unescape(re.sub("<.*?>", " ", html)).split())


def cells(html, tag):
    return [plain(cell) for cell in re.findall(f"<{tag}>(.*?)</{tag}>", html)]


@pytest.fixture(scope="module")
def healthy(shared_warehouse):
    return health_pages.healthy(shared_warehouse())


@pytest.fixture(scope="module")
def page(healthy):
    return Page(healthy)


@pytest.fixture(scope="module")
def troubled(shared_warehouse):
    return health_pages.troubled(shared_warehouse())


@pytest.fixture
def copy(healthy, warehouse):
    warehouse.database.write_bytes(healthy.database.read_bytes())
    return warehouse


def test_a_sound_export_says_so_first_with_the_checks_that_passed(page):
    assert page.output.endswith("The export is complete and current. Nothing needs attention.\n")
    assert page.verdict.startswith("The export is complete and current")
    assert not page.findings
    for check in (
        "Guards. The latest build passed",
        "Closed days. Every day before 2025-03-15 is closed.",
        "Session ends. 1 of 290 sessions (0.3%) with no end, within 5.0%.",
        "Phantom purchases. Too little data to judge.",
    ):
        assert check in page.verdict


def test_each_mystery_has_its_totals_and_a_table(page):
    assert page.total("late-ends") == "289 of 290 sessions (99.7%) have an end, so a join to ends loses 1."
    assert page.table("late-ends") == [["2025-03-01", "ios", "289", "290", "99.7%"]]
    assert page.traces("late-ends")["ios"]["customdata"] == ["289 of 290 (99.7%)"]
    assert page.total("phantom-purchases") == "1 of 3 purchases (33.3%) have no app, worth 10.00 of 100.00 (10.0%)."
    assert page.total("orphans") == "0 of 290 sessions (0%). 0 of 3 new profiles (0%) were merged away."
    assert page.total("gap-in-sessions") == "A gap of 3 in 1 day: orphans 0, missing ends 1, unexplained 2."
    assert page.html.count("data-figure") == page.html.count("<table>") == 14


def test_volumes_counts_sessions_and_purchases_not_their_events(page):
    assert page.table("volumes")[:2] == [["2025-03-01", "290", "3", "3"], ["2025-03-02", "0", "0", "5"]]
    assert page.traces("volumes")["sessions"]["y"][:2] == [290, 0]


def test_messages_and_the_revenue_that_follows_them(page):
    assert page.total("outcomes") == "1 of 8 messages (12.5%) were clicked, and 1 bounced."
    assert page.total("attributed-revenue") == "30.00 of 100.00 (30.0%) is attributed to messages."
    assert page.table("campaigns-and-canvases")[0] == [LONG_NAME, "30.00", "3", "0", "1"]


def test_findings_are_ranked_by_size_with_count_threshold_dates_and_first_step(troubled):
    page = Page(troubled)
    assert page.verdict.startswith("The export is incomplete Needs attention")
    assert [(topic, *details[:3]) for topic, details in page.findings.items()] == [
        ("Gaps", "12 of 14 days (85.7%)", "None allowed", "2025-03-02 to 2025-03-13"),
        (
            "Session ends",
            "150 of 200 sessions (75.0%) with no end",
            "At most 5.0%, from min_session_end_share",
            "2025-03-01 to 2025-03-07",
        ),
        (
            "Phantom purchases",
            "50 of 250 purchases (20.0%) with no app",
            "At most 10.0%, from max_phantom_share",
            "2025-03-08 to 2025-03-14",
        ),
        ("Failed files", "1 of 6 files (16.7%)", "None allowed", "2025-03-13"),
        ("Exchange rates", "2 of 250 purchases (0.8%)", "None allowed", "2025-03-13"),
        ("Rejects", "1 of 502 rows (0.2%)", "None allowed", "2025-03-01"),
    ]
    assert page.findings["Gaps"][3].endswith("restate_from: 2025-03-02.")
    assert page.total("attributed-revenue").endswith("That leaves out 2 purchases with no exchange rate.")


def test_charts_follow_the_reporting_timezone_and_the_days_asked_for(troubled):
    page = Page(troubled, "--days", "1")
    assert "1 closed day, 2025-03-14." in page.html
    assert "reporting_timezone: 1 closed day, 2025-03-13." in page.html
    assert page.table("phantom-purchases") == [["2025-03-13", "200", "50"]]
    assert "Gaps" not in page.findings
    assert "No row was rejected" in page.section('id="rejects"')


def test_text_from_events_stays_text_and_no_customer_is_named(troubled):
    page = Page(troubled)
    assert not re.search("<(img|link|script)|secret", page.html)
    assert page.table("campaigns-and-canvases")[0][0] == page.table("late-ends")[0][1] == MARKUP
    assert "<" not in "".join(page.traces("late-ends"))


def test_a_build_that_did_not_pass_comes_first(copy):
    fail_the_build(copy)
    page = Page(copy)
    assert "The latest build did not pass. Needs attention: the build." in page.output
    assert "Guards." not in page.verdict

    copy.execute("drop view rpt_braze_attribution")
    assert "Run a plain `dbt build`" in currents("report", "--database", copy.database, "--to", page.path, ok=False)


@pytest.mark.parametrize(
    ("change", "topic", "counted"),
    [
        ("built_at = built_at - interval 72 hour", "An old build", "72 hours"),
        ("as_of = as_of + interval 2 day", "Open days", "2 of 16 days (12.5%)"),
        ("silent_feed = 'export', silent_since = as_of - interval 30 hour", "A silent feed", "30 hours with no file"),
        ("silent_feed = 'export'", "A silent feed", "No file at all"),
    ],
)
def test_an_export_that_is_behind_is_not_called_current(copy, change, topic, counted):
    copy.execute(f"update main_braze_internal.braze_builds set {change}")
    page = Page(copy)
    assert page.verdict.startswith("The export is behind")
    assert {name: details[0] for name, details in page.findings.items()} == {topic: counted}


def test_a_share_never_rounds_to_none_or_all():
    shares = [(2, 358_000), (99_999, 100_000), (19, 100), (0, 5), (5, 5), (0, 0)]
    assert [percent(*share) for share in shares] == ["0.001%", "99.999%", "19.0%", "0%", "100%", "n/a"]


def test_mistakes_are_named_and_overwrite_nothing(healthy, tmp_path):
    def refusal(database, page):
        return currents("report", "--database", database, "--to", page, ok=False)

    assert "must name an .html file" in refusal(healthy.database, healthy.database)
    assert "There is no database" in refusal(tmp_path / "absent.duckdb", tmp_path / "page.html")
    assert not list(tmp_path.iterdir())
