"""What Braze's events count as in the facts, the snapshot, the customers and the export. One build holds all."""

import pytest
from support.events import conversion, custom, event, group_change, message, order, orphan, subscription

FIRST, SECOND, THIRD = (f"2025-03-0{day} 10:00" for day in (1, 2, 3))
MEASURES = ("messages_sent_30d", "opens_30d", "clicks_30d", "conversions_30d")


def click(user, kind="email.Click", flag=None, reason=None):
    return message(user, FIRST, kind, is_suspected_bot_click=flag, suspected_bot_click_reason=reason)


def push_open(user, button):
    return message(user, FIRST, "pushnotification.Open", button_action_type=button)


# For each customer: their events; sends, opens, clicks and conversions; rows exported as activations and engagements.
COUNTED = {
    "bot-by-reason": (lambda user: [click(user, reason=["user_agent"])], (0, 0, 0, 0), (0, 0)),
    "bot-though-unflagged": (lambda user: [click(user, "sms.ShortLinkClick", False, ["ip"])], (0, 0, 0, 0), (0, 0)),
    "bot-by-flag": (lambda user: [click(user, flag=True)], (0, 0, 0, 0), (0, 0)),
    "human": (lambda user: [click(user, reason=[]), click(user, flag=False), click(user)], (0, 0, 3, 0), (0, 3)),
    "closes": (lambda user: [push_open(user, "close"), push_open(user, "CLOSE")], (0, 0, 0, 0), (0, 0)),
    "opens": (lambda user: [push_open(user, "deep_link"), push_open(user, None)], (0, 2, 0, 0), (0, 2)),
    "machine": (lambda user: [message(user, FIRST, "email.Open", machine_open="true")], (0, 0, 0, 0), (0, 0)),
    "flagged": (lambda user: [message(user, FIRST, "featureflag.Impression")], (0, 0, 0, 0), (0, 0)),
    "live": (lambda user: [message(user, FIRST, "liveactivity.Send")], (0, 0, 0, 0), (0, 0)),
    "mailed": (lambda user: [message(user, FIRST), message(user, FIRST, "banner.Impression")], (1, 0, 0, 0), (2, 0)),
    "converts": (
        lambda user: [conversion(user, FIRST, kind) for kind in ("canvas", "canvas.experimentstep", "canvas.costep")],
        (0, 0, 0, 1),
        (0, 0),
    ),
    "pioneer": (
        lambda user: [
            *(message(user, FIRST, kind) for kind in ("hologram.Send", "hologram.Open", "hologram.Click")),
            event("users.loyalty.Conversion", user, FIRST),
        ],
        (0, 0, 0, 0),
        (0, 0),
    ),
}
SUBSCRIPTIONS = [
    group_change("texter", FIRST, "Subscribed", "alerts"),
    group_change("texter", FIRST, "Subscribed", "offers"),
    group_change("texter", SECOND, "Unsubscribed", "offers"),
    group_change("texter", THIRD, "Unsubscribed", "alerts"),
    group_change("texter", FIRST, "Unsubscribed", "newsletter", "email"),
    subscription("chatter", FIRST, "Opted In", "whatsapp"),
    group_change("chatter", SECOND, "Unsubscribed", "chat", "whats_app"),
    group_change("old-phone", FIRST, "Subscribed", "chat", "whats_app"),
    orphan("old-phone", FIRST, "chatter"),
]
ORDERS = [
    order("retrier", FIRST, 10, order_id=1001, id="placed"),
    order("retrier", SECOND, 11, "CHF", order_id="1001", id="placed-again"),
    *(order("retrier", SECOND, 2, action="refunded", order_id=1001) for _ in range(2)),
    order("retrier", SECOND, 10, action="cancelled", order_id=1001),
    order("retrier", THIRD, 10, action="cancelled", order_id=1001, id="cancelled-again"),
    order("namesake", SECOND, 7, order_id=1001),
    *(order("careless", FIRST, 1, order_id=None) for _ in range(2)),
    order("guest", FIRST, 30, order_id="basket"),
    order("member", SECOND, 40, order_id="basket", id="repeat-by-merge"),
    orphan("guest", THIRD, "member"),
]


@pytest.fixture(scope="module")
def built(shared_warehouse):
    warehouse = shared_warehouse()
    rows = [*(one for user, (events, _, _) in COUNTED.items() for one in events(user)), *SUBSCRIPTIONS, *ORDERS]
    rows += [custom(user, FIRST) for user in {row["user_id"] for row in rows}]
    warehouse.export.write(*(row | {"external_user_id": row["user_id"]} for row in rows))
    assert warehouse.build("2025-03-04").statuses["warn_missing_rates"] == "pass"
    return warehouse


def by_day(warehouse, customer, *columns):
    sql = f"select {', '.join(columns)} from snapshot_braze_customers where customer_id = ? order by snapshot_date"
    return [tuple(row.values()) for row in warehouse.rows(sql, customer)]


def count(warehouse, mart, user):
    return len(warehouse.rows(f"select 1 from {mart} where external_user_id = ?", user))


@pytest.mark.parametrize("user", COUNTED)
def test_only_messages_and_what_people_do_are_counted(built, user):
    _, measures, exported = COUNTED[user]
    assert by_day(built, user, *MEASURES) == [measures] * 3
    assert tuple(count(built, f"export_braze_{asset}", user) for asset in ("activations", "engagements")) == exported


def test_the_facts_keep_what_is_not_counted(built):
    assert [count(built, "fct_braze_messages", user) for user in ("flagged", "live", "closes")] == [1, 1, 2]
    assert count(built, "fct_braze_conversions", "converts") == 3
    bots = built.rows("select user_id from fct_braze_messages where is_bot_click")
    assert {row["user_id"] for row in bots} == {user for user in COUNTED if user.startswith("bot-")}
    assert [count(built, f"fct_braze_{fact}", "pioneer") for fact in ("events", "messages", "conversions")] == [5, 0, 0]


def test_sms_and_whatsapp_are_subscribed_while_any_group_is(built):
    assert by_day(built, "texter", "sms_subscription_state") == [("subscribed",), ("subscribed",), ("unsubscribed",)]
    assert by_day(built, "texter", "email_subscription_state", "whatsapp_subscription_state") == [(None, None)] * 3
    assert by_day(built, "chatter", "whatsapp_subscription_state") == [("opted in",), *[("unsubscribed",)] * 2]
    today = {row["customer_id"]: row for row in built.rows("select * from dim_braze_customers")}
    assert today["texter"]["sms_subscription_state"] == "unsubscribed"
    assert today["chatter"]["whatsapp_subscription_state"] == "unsubscribed"


def test_an_order_counts_once_for_a_customer(built):
    facts = built.rows("select event_id, is_repeat from fct_braze_purchases")
    assert len(facts) == len(ORDERS) - 1
    assert {row["event_id"] for row in facts if row["is_repeat"]} == {
        *("placed-again", "cancelled-again", "repeat-by-merge")
    }

    columns = ("purchases_lifetime", "revenue_lifetime", "revenue_30d", "days_since_last_purchase", "cancellations_30d")
    assert by_day(built, "retrier", *columns) == [(1, 10, 10, 0, 0), (1, 6, 6, 1, 1), (1, 6, 6, 2, 1)]
    assert by_day(built, "member", *columns) == [(0, 0, 0, None, 0), (1, 40, 40, 0, 0), (1, 30, 30, 2, 0)]
    today = {row["customer_id"]: row["revenue_lifetime"] for row in built.rows("select * from dim_braze_customers")}
    assert [today[user] for user in ("retrier", "namesake", "careless", "member")] == [6, 7, 2, 30]

    # A later merge changes no day that has gone out.
    exported = [count(built, "export_braze_conversions", user) for user in ("retrier", "careless", "guest", "member")]
    assert exported == [1, 2, 1, 1]
