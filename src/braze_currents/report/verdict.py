"""What needs attention, and the figures at the top of the page."""

from typing import NamedTuple

from .period import Period


class Finding(NamedTuple):
    topic: str
    message: str


class Tile(NamedTuple):
    label: str
    value: str
    note: str


def headline(found: list[Finding]) -> str:
    topics = list(dict.fromkeys(finding.topic for finding in found))
    return f"Needs attention: {', '.join(topics)}" if topics else "Nothing needs attention"


def findings(period: Period) -> list[Finding]:
    warehouse = period.warehouse
    found = []
    if not warehouse.has_passed():
        advice = "The latest build failed or did not run all its guards, so figures may be stale. Run dbt build."
        found.append(Finding("the build", advice))
    builds = warehouse.internal("braze_builds")
    if since := warehouse.value(f"select silent_since from {builds} order by build_id desc limit 1"):
        found.append(Finding("a silent feed", f"A feed has had no file since {since} UTC. Check the Current in Braze."))
    if failed := warehouse.value(f"select count(*) from {warehouse.mart('rpt_braze_files')} where status = 'failed'"):
        found.append(Finding("failed files", f"Files not loaded: {failed:,}. rpt_braze_files gives each cause."))
    [(empty, latest)] = period.rows(
        "count(*), max(closed_date)", "rpt_braze_days", "closed_date", "and event_count = 0"
    )
    if empty:
        advice = "If their files turn up, build once with restate_from."
        found.append(Finding("gaps", f"Closed days with no event: {empty:,}, most recently {latest}. {advice}"))
    [(rejects,)] = period.rows("count(*)", "rpt_braze_rejected_events", "create_timestamp")
    if rejects:
        found.append(Finding("rejects", f"Rows with an unusable value: {rejects:,}. See rpt_braze_rejected_events."))
    shares = warehouse.rows(f"select topic, message from {warehouse.mart('rpt_braze_health_findings')} order by all")
    return found + [Finding(*row) for row in shares]


def tiles(period: Period) -> list[Tile]:
    [(events,)] = period.rows("coalesce(sum(event_count), 0)", "rpt_braze_days", "closed_date")
    orphans = period.warehouse.value(
        f"select sum(orphaned_profiles) / sum(new_profiles) from {period.warehouse.mart('rpt_braze_orphans')}"
    )
    [(ends,)] = period.rows(
        "sum(ended_sessions) / sum(sessions)", "rpt_braze_session_ends", "session_date", "and is_settled"
    )
    [(phantoms, revenue)] = period.rows(
        "sum(purchases * is_phantom::int) / sum(purchases), "
        "if(count(revenue) = count(*), sum(revenue * is_phantom::int) / nullif(sum(revenue), 0), null)",
        "rpt_braze_phantom_purchases",
        "purchase_date",
    )
    return [
        Tile("Events", f"{events:,}", f"in {len(period.days):,} closed days"),
        Tile("Profiles merged away", _percent(orphans), "of all time; Braze sees about 1%"),
        Tile("Sessions with an end", _percent(ends), "on settled days; Braze sees 98.72%"),
        Tile("Purchases with no app", _percent(phantoms), f"share of revenue: {_percent(revenue)}"),
    ]


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"
