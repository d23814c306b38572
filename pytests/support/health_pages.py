"""Warehouses in each state that the health page can show."""

from pathlib import Path

from .commands import currents
from .events import custom, end, message, order, purchase, start
from .warehouse import Warehouse

MARKUP = "</script><img src=x onerror=alert(1)>"
LONG_NAME = "Spring sale for everyone who has ever bought a pair of walking boots"
_CHANNELS = ("pushnotification.Send", "sms.Send", "whatsapp.Send", "rcs.Send", "banner.Impression")


def healthy(w: Warehouse) -> Warehouse:
    """Events on 14 days. The first has 290 sessions, 289 of them with an end, and three purchases."""
    sale = {"campaign_id": "sale", "campaign_name": LONG_NAME, "dispatch_id": "first"}
    w.export.write(
        *(start("ann", "2025-03-01 10:00", f"s{n}", platform="ios") for n in range(290)),
        *(end("ann", "2025-03-01 10:01", f"s{n}", 60, platform="ios") for n in range(289)),
        *(message(user, "2025-03-01 09:00", **sale) for user in ("ann", "bob", "cat")),
        *(message("cat", "2025-03-02 09:00", kind, campaign_id=kind, campaign_name=kind) for kind in _CHANNELS),
        message("ann", "2025-03-01 09:30", "email.Click", **sale),
        message("bob", "2025-03-01 09:01", "email.Click", suspected_bot_click_reason=["user_agent"], **sale),
        message("cat", "2025-03-01 09:01", "email.Bounce", **sale),
        purchase("ann", "2025-03-01 11:00", 30),
        purchase("ann", "2025-03-01 12:00", -5),
        purchase("bob", "2025-03-01 11:00", 10, app_id=None),
        *(order("bob", f"2025-03-01 {hour}:00", 60) for hour in (11, 12)),
        *(custom("ann", f"2025-03-{day:02} 12:00") for day in range(2, 15)),
    )
    figures = w.folder / "figures.csv"
    figures.write_text("date,sessions,purchases\n2025-03-01,292,3\n")
    w.build("2025-03-15", vars={"braze_dashboard_figures": str(figures)})
    return w


def troubled(w: Warehouse) -> Warehouse:
    """In New York. A busy day with few ends, 12 days of nothing, then phantom purchases and a damaged file."""
    w.export.write(
        *(start("ann", "2025-03-01 10:00", f"s{n}", platform=MARKUP, external_user_id="secret") for n in range(200)),
        order("ann", "2025-03-01 11:00", "abc"),
        message("ann", "2025-03-01 11:00", campaign_id="odd", campaign_name=MARKUP, email_address="secret@example.com"),
        *(purchase("ann", "2025-03-14 02:00", 10, app_id="app" if n % 5 else None) for n in range(248)),
        *(purchase("ann", "2025-03-14 02:00", 10, "EUR") for _ in range(2)),
        *(end("ann", "2025-03-14 11:00", f"s{n}", 60) for n in range(50)),
    )
    (damaged,) = w.export.write(custom("ann", "2025-03-13 23:00"))
    damaged.write_bytes(b"not Avro")
    w.build("2025-03-15", vars={"reporting_timezone": "America/New_York"})
    return w


def empty(w: Warehouse) -> Warehouse:
    """Built on the export's first day, which is still open."""
    w.export.write(start("ann", "2025-03-01 10:00", "s1"))
    w.build("2025-03-01 12:00:00")
    return w


def fail_the_build(w: Warehouse) -> None:
    w.execute("update main_braze_internal.braze_model_progress set has_passed = false where node_id = 'verdict'")


def write_page(w: Warehouse, *options: str) -> tuple[Path, str]:
    """Run `currents report`. Returns the page and what the command said."""
    path = w.folder / "pages/health.html"
    return path, currents("report", "--database", w.database, "--to", path, *options)
