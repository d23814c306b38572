"""`currents report`."""

import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner
from support.events import end, order, purchase, start
from support.warehouse import Warehouse

from braze_currents.report.command import report

MARKUP = "</script><img src=x onerror=alert(1)>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.plots = set(), "", ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        if self.lasttag not in ("script", "style"):
            self.text += data
        elif "Plotly.newPlot(" in data and len(data) < 100_000:
            self.plots += data


@pytest.fixture(scope="module")
def w(tmp_path_factory, parse_cache):
    """One busy day with few ends, 12 days of nothing, and a quiet last day."""
    w = Warehouse(tmp_path_factory.mktemp("report"), parse_cache)
    w.export.write(
        *(start("ann", "2025-03-01 10:00", f"s{n}", platform=MARKUP, external_user_id="secret") for n in range(200)),
        order("ann", "2025-03-01 11:00", "abc"),
        purchase("ann", "2025-03-01 11:00", 30, app_id=None),
        purchase("ann", "2025-03-14 11:00", 10),
        *(end("ann", "2025-03-14 11:00", f"s{n}", 60) for n in range(50)),
    )
    w.build("2025-03-15")
    return w


def run(database, path, *options):
    return CliRunner().invoke(report, ["--database", str(database), "--to", str(path), *options])


def test_the_page_has_a_verdict_and_charts_and_needs_no_other_file(w, tmp_path):
    path = tmp_path / "new/page.html"
    assert "Needs attention: gaps, rejects, session ends." in run(w.database, path).output
    html = path.read_text(encoding="utf-8")
    page = Page(html)
    for text in ["Closed days with no event: 12", "Only 25.0%", "253in 14 closed days", "50.0%share of revenue: 75.0%"]:
        assert text in page.text
    assert page.plots.count("Plotly.newPlot(") == 8
    assert re.search(r'"name":"with no app","x":\["2025-03-01","2025-03-14"\],"y":\[1,0\]', page.plots)
    assert not page.tags & {"src", "href", "link", "img"}
    assert MARKUP in page.text
    assert "lt;img" in page.plots
    assert "secret" not in page.text + page.plots


def test_days_with_nothing_to_draw_and_a_build_that_did_not_pass(w, warehouse):
    warehouse.database.write_bytes(w.database.read_bytes())
    warehouse.execute("delete from main_braze_internal.braze_checks")
    path = warehouse.folder / "page.html"
    assert "Needs attention: the build, session ends." in run(warehouse.database, path, "--days", "1").output
    assert "No row was rejected" in Page(path.read_text(encoding="utf-8")).text


def test_mistakes_are_named_and_overwrite_nothing(w, tmp_path):
    result = run(w.database, w.database)
    assert (result.exit_code, "must name an .html file" in result.output) == (1, True)
    result = run(tmp_path / "absent.duckdb", tmp_path / "page.html")
    assert (result.exit_code, "There is no database" in result.output) == (1, True)
    assert not list(tmp_path.iterdir())
