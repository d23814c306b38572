"""Charts of messages, and of the revenue attributed to them."""

from .period import Period
from .plots import BLUE, GREY, Chart, by_day, columns, ranking, series, total
from .wording import cell, count, out_of, percent

_SENT = ("rpt_braze_message_performance", "send_date")
_BOUGHT = ("rpt_braze_attribution", "purchase_date")
_OUTCOMES = ("delivered", "bounced", "opened", "clicked", "unsubscribed", "marked_spam")
_NO_MESSAGES = "No message was sent in these days."


def _money(amount: str) -> str:
    return f"cast(coalesce({amount}, 0) as decimal(38, 6))"


def sent(period: Period) -> Chart:
    rows = period.grouped(["send_date", "channel"], "sum(messages)", *_SENT)
    channels = {channel for _, channel, _ in rows}
    return Chart(
        "Messages",
        "By the day they were sent or first shown. A push to several devices is one message.",
        f"{count(total(rows, 2), 'message')} on {count(len(channels), 'channel')}.",
        by_day(period, series(sorted(rows, key=lambda row: row[1]))),
        ("Day", "Channel", "Messages"),
        rows,
        _NO_MESSAGES,
    )


def outcomes(period: Period) -> Chart:
    rows = period.grouped(["channel"], ", ".join(f"sum({name})" for name in ("messages", *_OUTCOMES)), *_SENT)
    names = [name.replace("_", " as ").capitalize() for name in _OUTCOMES]
    totals = {name: total(rows, place) for place, name in enumerate(names, 2)}
    return Chart(
        "Outcomes",
        "What became of those messages. Machines and bots do not count, and not every channel reports every outcome.",
        f"{out_of(totals['Clicked'], total(rows, 1), 'messages')} were clicked, and {totals['Bounced']:,} bounced.",
        ranking(list(totals.items())),
        ("Channel", "Messages", *names),
        rows,
        _NO_MESSAGES,
    )


def revenue(period: Period) -> Chart:
    amounts = [
        _money(f"sum(case when touch_event_id is {test} then reporting_amount end)") for test in ("not null", "null")
    ]
    rows = period.grouped(["purchase_date"], f"{', '.join(amounts)}, count(*) - count(reporting_amount)", *_BOUGHT)
    attributed, whole, unknown = total(rows, 1), total(rows, 1) + total(rows, 2), total(rows, 3)
    return Chart(
        "Attributed revenue",
        "Before refunds, in the reporting currency. A purchase goes to the last open or click within the window.",
        f"{cell(attributed)} of {cell(whole)} ({percent(attributed, whole)}) is attributed to messages."
        + (f" That leaves out {count(unknown, 'purchase')} with no exchange rate." if unknown else ""),
        by_day(period, columns(rows, ("attributed", "unattributed")), colorway=[BLUE, GREY]),
        ("Day", "Attributed", "Unattributed", "Purchases with no rate"),
        rows,
        "No purchase in these days.",
    )


def campaigns(period: Period) -> Chart:
    """Revenue goes by the day of the purchase, so that it adds up to the chart beside it."""
    messages = period.query("source_id, 0 as revenue, messages, opened, clicked", *_SENT)
    earned = period.query("source_id, reporting_amount, 0, 0, 0", *_BOUGHT, "and touch_event_id is not null")
    rows = period.warehouse.rows(
        f"select coalesce(source_name, source_id, 'No campaign'), {_money('sum(revenue)')}, "
        f"sum(messages), sum(opened), sum(clicked) from ({messages} union all {earned}) as figures "
        f"left join {period.warehouse.mart('dim_braze_campaigns')} as campaigns using (source_id) "
        "group by source_id, source_name"
    )
    rows.sort(key=lambda row: (-row[1], -row[2], row[0]))
    return Chart(
        "Campaigns and Canvases",
        "Those with the most attributed revenue. The table has them all.",
        f"{sum(row[1] > 0 for row in rows):,} of {len(rows):,} earned revenue, {cell(total(rows, 1))} in all.",
        ranking([row[:2] for row in rows]),
        ("Name", "Revenue", "Messages", "Opened", "Clicked"),
        rows,
        _NO_MESSAGES,
    )
