"""The page's checks. Each gives findings, or else says what it saw."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from ..sql import text
from .period import Period, latest_build
from .wording import count, out_of, percent, span

_STALE_HOURS = 48
# For each topic of rpt_braze_health_checks: what its rows are, and what those that it counts have in common.
_SHARES = {
    "orphans": ("profiles", "merged away"),
    "external ids": ("ids", "not of the main style"),
    "session ends": ("sessions", "with no end"),
    "phantom purchases": ("purchases", "with no app"),
}


class Passed(NamedTuple):
    topic: str
    detail: str
    is_judged: bool = True


class Finding(NamedTuple):
    topic: str
    summary: str
    share: float  # Of the rows looked at. 1 for a fault that touches every figure.
    counted: str
    threshold: str
    dates: str
    first_step: str
    # What it makes the export. The other findings are about what the apps send.
    fault: Literal["unchecked", "incomplete", "behind"] | None = None


Results = Iterator[Passed | Finding]


def run(period: Period) -> Results:
    for check in (_guards, _age, _feeds, _files, _open_days, _empty_days, _rejects, _rates, _shares):
        yield from check(period)


def _guards(period: Period) -> Results:
    (built_at,) = latest_build(period.warehouse, "built_at")
    if period.warehouse.has_passed():
        yield Passed("guards", "The latest build passed them all.")
        return
    yield Finding(
        "the build",
        "The latest build failed or did not run all its guards, so the figures here may be stale or wrong.",
        1,
        counted="The latest build",
        threshold="Every guard passes",
        dates=f"Events last stored {built_at:%Y-%m-%d %H:%M} UTC",
        first_step="Run dbt build, and mend the first error that it gives.",
        fault="unchecked",
    )


def _age(period: Period) -> Results:
    (built_at,) = latest_build(period.warehouse, "built_at")
    hours = (datetime.now(UTC).replace(tzinfo=None) - built_at) // timedelta(hours=1)
    if hours < _STALE_HOURS:
        yield Passed("last build", f"It ran at {built_at:%Y-%m-%d %H:%M} UTC.")
        return
    yield Finding(
        "an old build",
        "No build has finished lately, so newer files are not loaded.",
        1,
        counted=count(hours, "hour"),
        threshold=count(_STALE_HOURS, "hour"),
        dates=f"Since {built_at:%Y-%m-%d %H:%M} UTC",
        first_step="Run dbt build, and check the job that should run it.",
        fault="behind",
    )


def _feeds(period: Period) -> Results:
    feed, since, as_of = latest_build(period.warehouse, "silent_feed, silent_since, as_of")
    if feed is None:
        yield Passed("feeds", "None has gone silent.")
        return
    yield Finding(
        "a silent feed",
        f"No recent file has come from {feed}.",
        1,
        counted=f"{count((as_of - since) // timedelta(hours=1), 'hour')} with no file" if since else "No file at all",
        threshold="The hours in max_feed_lag_hours",
        dates=f"Since {since:%Y-%m-%d %H:%M} UTC" if since else span(None, as_of.date()),
        first_step="Check the Current in Braze, or take a retired feed out of currents_path.",
        fault="behind",
    )


def _files(period: Period) -> Results:
    mart = period.warehouse.mart("rpt_braze_files")
    [(files, failed, first, last)] = period.warehouse.rows(
        "select count(*), count(error), min(failed_on), max(failed_on) from (select error, "
        f"case when error is not null then cast(delivered_at as date) end as failed_on from {mart}) as files"
    )
    if not failed:
        yield Passed("files", f"{count(files, 'file')} loaded, and none failed.")
        return
    yield Finding(
        "failed files",
        "Some files could not be loaded, so their events are missing.",
        failed / files,
        counted=out_of(failed, files, "files"),
        threshold="None allowed",
        dates=span(first, last),
        first_step="Read each cause in rpt_braze_files. Every build tries them again.",
        fault="incomplete",
    )


def _open_days(period: Period) -> Results:
    (today,) = latest_build(period.warehouse, "cast(as_of as date)")
    overdue = (today - period.end).days
    if overdue <= 0:
        yield (
            Passed("closed days", f"Every day before {period.end} is closed.")
            if period.days
            else _too_few("closed days")
        )
        return
    yield Finding(
        "open days",
        "Some days are over but not closed, so the snapshot and the export lack them.",
        overdue / (overdue + len(period.days)),
        counted=out_of(overdue, overdue + len(period.days), "days"),
        threshold="None allowed",
        dates=span(period.end, today - timedelta(1)),
        first_step="Look for a silent feed or a file that could not be fetched, then build again.",
        fault="behind",
    )


def _empty_days(period: Period) -> Results:
    [(empty, first, last)] = period.rows(
        "count(*), min(closed_date), max(closed_date)", "rpt_braze_days", "closed_date", "and event_count = 0"
    )
    if not empty:
        yield Passed("gaps", "Every closed day has events.") if period.days else _too_few("gaps")
        return
    yield Finding(
        "gaps",
        "Some days closed with no event.",
        empty / len(period.days),
        counted=out_of(empty, len(period.days), "days"),
        threshold="None allowed",
        dates=span(first, last),
        first_step=f"If their files turn up, build once with restate_from: {first}.",
        fault="incomplete",
    )


def _rejects(period: Period) -> Results:
    [(events,)] = period.rows("coalesce(sum(event_count), 0)", "rpt_braze_days", "closed_date")
    [(rejects, kept_out, first, last)] = period.rows(
        "count(*), count(case when not is_in_events then 1 end), "
        "cast(min(create_timestamp) as date), cast(max(create_timestamp) as date)",
        "rpt_braze_rejected_events",
        "create_timestamp",
    )
    if not rejects:
        yield Passed("rejects", f"None in {count(events, 'row')}.") if events else _too_few("rejects")
        return
    rows = max(events + kept_out, rejects)
    yield Finding(
        "rejects",
        "Some rows have no id, no usable time or one unusable value.",
        rejects / rows,
        counted=out_of(rejects, rows, "rows"),
        threshold="None allowed",
        dates=span(first, last),
        first_step="Read each reason in rpt_braze_rejected_events.",
    )


def _rates(period: Period) -> Results:
    unknown = "case when reporting_amount is null then purchase_date end"
    [(purchases, missing, first, last)] = period.local().rows(
        f"count(*), count({unknown}), min({unknown}), max({unknown})", "rpt_braze_attribution", "purchase_date"
    )
    if not missing:
        yield Passed("exchange rates", "None is missing.") if purchases else _too_few("exchange rates")
        return
    yield Finding(
        "exchange rates",
        "Some purchases have no exchange rate or no currency, so revenue is unknown.",
        missing / purchases,
        counted=out_of(missing, purchases, "purchases"),
        threshold="None allowed",
        dates=span(first, last),
        first_step="Add the rates that dbt build names to braze_exchange_rates.",
    )


def _shares(period: Period) -> Results:
    for topic, (things, trait) in _SHARES.items():
        checks = period.warehouse.rows(
            "select found_count, total_count, threshold, has_failed, summary, setting_name, first_date, last_date, "
            f"first_step from {period.mart('rpt_braze_health_checks')} where topic = {text(topic)} and is_judged"
        )
        failed = sorted((check for check in checks if check[3]), key=lambda check: check[4])
        for found, total, limit, _, summary, setting, first, last, step in failed:
            counted, threshold = f"{out_of(found, total, things)} {trait}", f"At most {percent(limit)}, from {setting}"
            yield Finding(topic, summary, found / total, counted, threshold, span(first, last), step)
        if not checks:
            yield _too_few(topic)
        elif not failed:
            found, total, limit = sum(check[0] for check in checks), sum(check[1] for check in checks), checks[0][2]
            remark = "none of them lately" if found / total > limit else f"within {percent(limit)}"
            yield Passed(topic, f"{out_of(found, total, things)} {trait}, {remark}.")


def _too_few(topic: str) -> Passed:
    return Passed(topic, "Too little data to judge.", is_judged=False)
