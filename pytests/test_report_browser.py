"""The health page in Chromium, which must be on the PATH, at desktop and phone sizes."""

import shutil
from itertools import combinations

import pytest
from playwright.sync_api import expect, sync_playwright
from support import health_pages
from support.health_pages import MARKUP, fail_the_build, write_page

pytestmark = pytest.mark.slow

PATIENCE_MS = 300_000
expect.set_options(timeout=PATIENCE_MS // 10)

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
}
HEADLINES = {
    "healthy": "The export is complete and current",
    "failed": "The latest build did not pass",
    "empty": "No day has closed yet",
}
LABELS = """plots => plots.map(plot => [plot, ...plot.querySelectorAll("svg text")]
    .map(label => ({text: label.textContent, ...label.getBoundingClientRect().toJSON()}))
    .filter(box => box.width))"""


@pytest.fixture(scope="module")
def files(shared_warehouse):
    failed = health_pages.troubled(shared_warehouse())
    fail_the_build(failed)
    states = {
        "healthy": health_pages.healthy(shared_warehouse()),
        "failed": failed,
        "empty": health_pages.empty(shared_warehouse()),
    }
    return {state: write_page(w)[0] for state, w in states.items()}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    assert program, "These tests need chromium on the PATH: apt-get install chromium"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def visit(files, browser):
    """Open a state's page offline. It must ask for no other file, and raise no error or dialog."""
    troubles = []

    def visit(state, screen):
        page, url = browser.new_page(offline=True, **SCREENS[screen]), files[state].as_uri()
        page.on("pageerror", troubles.append)
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
        page.on("request", lambda request: request.url != url and troubles.append(request.url))
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        expect(page.locator(".plot:not(:has(.xy))")).to_have_count(0)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not troubles


def overlap(a, b):
    return all(
        min(a[end], b[end]) - max(a[start], b[start]) > 1 for start, end in (("left", "right"), ("top", "bottom"))
    )


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("state", HEADLINES)
def test_the_verdict_leads_and_everything_fits(visit, state, screen):
    page = visit(state, screen)
    headline = page.locator("h2").first
    expect(headline).to_have_text(HEADLINES[state])
    expect(headline).to_be_in_viewport()
    assert page.locator(".finding").count() == {"healthy": 0, "failed": 7, "empty": 0}[state]

    charts = page.locator(".plot").evaluate_all(LABELS)
    assert len(charts) == {"healthy": 14, "failed": 13, "empty": 0}[state]
    for plot, *labels in charts:
        assert labels
        assert [(a["text"], b["text"]) for a, b in combinations(labels, 2) if overlap(a, b)] == []
        assert [
            own["text"] for own in labels if own["left"] < plot["left"] - 1 or own["right"] > plot["right"] + 1
        ] == []

    page.locator("details").evaluate_all("tables => tables.forEach(table => table.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == SCREENS[screen]["viewport"]["width"]


def test_a_tooltip_gives_the_counts_and_the_table_opens(visit):
    chart = visit("healthy", "desktop").locator("#late-ends")
    chart.locator(".point").hover(force=True)
    expect(chart.locator(".hoverlayer")).to_contain_text("289 of 290 (99.7%)")
    expect(chart.get_by_role("table")).to_be_hidden()
    chart.locator("summary").click()
    expect(chart.get_by_role("cell", name="99.7%")).to_be_visible()


def test_a_swipe_over_a_chart_scrolls_the_page_and_does_not_zoom(visit):
    page = visit("healthy", "phone")
    plot = page.locator("#volumes .plot")
    plot.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    ranges = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    before, top, box = plot.evaluate(ranges), page.evaluate("scrollY"), plot.bounding_box()

    touch = page.context.new_cdp_session(page)
    for step in range(8):
        point = {"x": box["x"] + 150 + 4 * step, "y": box["y"] + 200 - 20 * step}
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.wait_for_function(f"scrollY > {top} + 50")
    assert plot.evaluate(ranges) == before


def test_markup_in_a_name_is_shown_as_text(visit):
    page = visit("failed", "desktop")
    expect(page.locator("#late-ends .legend")).to_have_text(MARKUP)
    expect(page.locator("#campaigns-and-canvases .annotation").first).to_contain_text("</script><img")
    assert page.locator("img").count() == 0
