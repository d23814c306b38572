"""Short constructors for Currents events.

An event is a plain dict of Braze's fields plus `event_type`. Keyword arguments add or replace any field.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

_numbers = count(1)


@dataclass(frozen=True)
class Delivery:
    """One copy of an event: the hour of its folder, and when its file reached the bucket."""

    event: dict
    hour: datetime
    landed_at: datetime


def moment(value) -> datetime:
    """Read ISO text, a date, a datetime or Unix seconds as naive UTC."""
    if isinstance(value, int):
        return datetime.fromtimestamp(value, UTC).replace(tzinfo=None)
    return datetime.fromisoformat(str(value))


def seconds(value):
    return value if value is None or isinstance(value, int) else int(moment(value).replace(tzinfo=UTC).timestamp())


def event(event_type, user, at, /, **fields) -> dict:
    identity = {"event_type": event_type, "id": f"event-{next(_numbers):08}", "user_id": user}
    return identity | {"time": seconds(at), "external_user_id": None, "app_group_id": "group"} | fields


def _in_app(event_type, user, at, fields) -> dict:
    return event(f"users.behaviors.{event_type}", user, at, **{"app_id": "app"} | fields)


def start(user, at, session, **fields) -> dict:
    return _in_app("app.SessionStart", user, at, {"session_id": session} | fields)


def first_session(user, at, session, **fields) -> dict:
    return _in_app("app.FirstSession", user, at, {"session_id": session} | fields)


def end(user, at, session, duration=None, **fields) -> dict:
    return _in_app("app.SessionEnd", user, at, {"session_id": session, "duration": duration} | fields)


def purchase(user, at, price, currency="USD", **fields) -> dict:
    own = {"product_id": "product", "price": price, "currency": currency, "properties": "{}"}
    return _in_app("Purchase", user, at, own | fields)


def custom(user, at, name="viewed", properties="{}", **fields) -> dict:
    """`properties` is JSON text, valid or not, or a value to write as JSON."""
    text = properties if isinstance(properties, str) else json.dumps(properties)
    return _in_app("CustomEvent", user, at, {"name": name, "properties": text} | fields)


def order(user, at, total, currency="USD", action="placed", order_id="order", **fields) -> dict:
    """A customer's orders that share an `order_id` count once."""
    properties = {"order_id": order_id, "total_value": total, "currency": currency}
    return custom(user, at, f"ecommerce.order_{action}", properties, **fields)


def orphan(user, at, into, **fields) -> dict:
    return event("users.UserOrphan", user, at, orphaned_by_id=into, **fields)


def delete(user, at, **fields) -> dict:
    return event("users.UserDeleteRequest", user, at, **fields)


def message(user, at, kind="email.Send", **fields) -> dict:
    return event(f"users.messages.{kind}", user, at, **fields)


def conversion(user, at, source="campaigns", **fields) -> dict:
    return event(f"users.{source}.Conversion", user, at, **{"conversion_behavior_index": 0} | fields)


def subscription(user, at, status, channel="email", **fields) -> dict:
    own = {"subscription_status": status, "channel": channel}
    return event("users.behaviors.subscription.GlobalStateChange", user, at, **own | fields)


def group_change(user, at, status, group="promotions", channel="sms", **fields) -> dict:
    own = {"subscription_status": status, "subscription_group_id": group, "channel": channel}
    return event("users.behaviors.subscriptiongroup.StateChange", user, at, **own | fields)


def update(user, at, **fields) -> dict:
    return event("users.profile.Update", user, at, **{"time_ms": seconds(at) * 1000} | fields)
