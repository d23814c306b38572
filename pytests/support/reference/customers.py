"""Customers today, and on each closed day from nothing but what was known then."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from statistics import mean

from . import facts
from .identity import ORPHAN, customers_of_profiles
from .sessions import session_rows
from .store import Event

_SUBSCRIPTION = "users.behaviors.subscription.GlobalStateChange"
_GROUP_CHANGE = "users.behaviors.subscriptiongroup.StateChange"
_CHANNELS = ("email", "push", "sms", "whatsapp")
_GROUP_CHANNELS = ("sms", "whatsapp")


def customer_rows(events: list[Event], erased: set[str], as_of: datetime, rates, currency: str) -> list[dict]:
    customers = customers_of_profiles(events)
    past = _events_by_customer([event for event in events if event.at <= as_of], customers)
    sessions = _started_sessions(events, customers)
    orders = _counted_orders(events, customers)
    return [
        _identity(customer, past[customer])
        | _state_columns(customer, past[customer])
        | {
            "first_session_at": min((session["started_at"] for session in sessions[customer]), default=None),
            "sessions_lifetime": len(sessions[customer]),
            "purchases_lifetime": sum(row["kind"] == "purchase" for row in orders[customer]),
            "revenue_lifetime": _revenue(orders[customer], rates, currency),
        }
        for customer in set(customers.values()) - erased
    ]


def snapshot_rows(events: list[Event], erased: set[str], day: date, rates, currency: str) -> list[dict]:
    known = [event for event in events if event.known_at.date() <= day]
    customers = customers_of_profiles(known)
    theirs = _events_by_customer(known, customers)
    sessions = _started_sessions(known, customers)
    orders = _counted_orders(known, customers)
    return [
        {"snapshot_date": day}
        | _identity(customer, theirs[customer])
        | _session_columns(sessions[customer], day)
        | _purchase_columns(orders[customer], day, rates, currency)
        | _engagement_columns(theirs[customer], day)
        | _state_columns(customer, theirs[customer])
        for customer in set(customers.values()) - erased
    ]


def _events_by_customer(events: list[Event], customers: dict[str, str]) -> dict[str, list[Event]]:
    """Group events under their customer. A merge also tells its target's workspace, as an event of the target's."""
    grouped = defaultdict(list)
    for event in events:
        grouped[customers.get(event.user_id)].append(event)
        if event.type == ORPHAN and (target := event.get("orphaned_by_id")):
            fields = {name: event.get(name) for name in ("event_type", "id", "time", "app_group_id")}
            grouped[customers[target]].append(Event(fields | {"user_id": target}, event.created_at))
    return grouped


def _started_sessions(events: list[Event], customers: dict[str, str]) -> dict[str, list[dict]]:
    grouped = defaultdict(list)
    for session in session_rows(events):
        if session["status"] != "end_only":
            grouped[customers.get(session["user_id"])].append(session)
    return grouped


def _counted_orders(events: list[Event], customers: dict[str, str]) -> dict[str, list[dict]]:
    grouped = defaultdict(list)
    for row in facts.purchases(events, customers):
        if not row["is_repeat"]:
            grouped[customers.get(row["user_id"])].append(row)
    return grouped


def _latest(events: list[Event], field: str):
    candidates = [event for event in events if event.get(field) is not None]
    spelling = str.lower if field == "subscription_status" else str
    candidates.sort(key=lambda event: (event.get("time_ms") or event.get("time") * 1000, spelling(event.get(field))))
    return candidates[-1].get(field) if candidates else None


def _own_first(customer: str, events: list[Event], field: str):
    return _latest([event for event in events if event.user_id == customer], field) or _latest(events, field)


def _identity(customer: str, events: list[Event]) -> dict:
    own = [event for event in events if event.user_id == customer and event.type != ORPHAN]
    named = sorted((event.at, event.id, name) for event in own if (name := event.get("external_user_id")))
    return {
        "customer_id": customer,
        "external_user_id": named[-1][2] if named else None,
        "app_group_id": _own_first(customer, events, "app_group_id"),
    }


def _state_columns(customer: str, events: list[Event]) -> dict:
    columns = {field: _own_first(customer, events, field) for field in ("country", "language", "timezone", "platform")}
    own = [event for event in events if event.user_id == customer]
    return columns | {f"{channel}_subscription_state": _subscription_state(own, channel) for channel in _CHANNELS}


def _subscription_state(events: list[Event], channel: str) -> str | None:
    changes = [event for event in events if (event.get("channel") or "email").lower().replace("_", "") == channel]
    groups = defaultdict(list)
    for event in changes:
        if event.type == _GROUP_CHANGE and channel in _GROUP_CHANNELS:
            groups[event.get("subscription_group_id")].append(event)
    if groups:
        states = {_latest(group, "subscription_status").lower() for group in groups.values()}
        return "subscribed" if "subscribed" in states else "unsubscribed"
    state = _latest([event for event in changes if event.type == _SUBSCRIPTION], "subscription_status")
    return state and state.lower()


def _within(days: int, rows: list[dict], day: date, column="event_timestamp") -> list[dict]:
    return [row for row in rows if 0 <= (day - row[column].date()).days < days]


def _days_since(times: list[datetime], day: date) -> int | None:
    return (day - max(times).date()).days if times else None


def _session_columns(sessions: list[dict], day: date) -> dict:
    starts = [session["started_at"] for session in sessions]
    recent = _within(30, sessions, day, "started_at")
    durations = [session["duration_seconds"] for session in recent if session["duration_seconds"] is not None]
    return {
        "first_session_at": min(starts, default=None),
        "last_session_at": max(starts, default=None),
        "days_since_last_session": _days_since(starts, day),
        "sessions_7d": len(_within(7, sessions, day, "started_at")),
        "sessions_30d": len(recent),
        "sessions_lifetime": len(sessions),
        "avg_session_seconds_30d": mean(durations) if durations else None,
    }


def _purchase_columns(rows: list[dict], day: date, rates, currency: str) -> dict:
    bought = [row for row in rows if row["kind"] == "purchase"]
    return {
        "purchases_30d": len(_within(30, bought, day)),
        "purchases_lifetime": len(bought),
        "days_since_last_purchase": _days_since([row["event_timestamp"] for row in bought], day),
        "cancellations_30d": sum(row["kind"] == "cancellation" for row in _within(30, rows, day)),
        "revenue_30d": _revenue(_within(30, rows, day), rates, currency),
        "revenue_lifetime": _revenue(rows, rates, currency),
    }


def _revenue(rows: list[dict], rates, currency: str) -> Decimal | None:
    total = Decimal(0)
    for row in rows:
        bought_on = row["event_timestamp"].date()
        usable = [(dated, rate) for code, dated, rate in rates if code == row["currency"] and dated <= bought_on]
        if row["currency"] == currency or row["amount"] == 0:
            total += row["amount"]
        elif usable:
            total += row["amount"] * max(usable)[1]
        else:
            return None
    return total


def _engagement_columns(events: list[Event], day: date) -> dict:
    undismissed = [event for event in events if not _is_dismissed_push(event)]
    messages = _within(30, facts.messages(undismissed), day)
    sends = [row for row in messages if row["action"] == "send" and row["channel"] != "liveactivity"]
    conversions = [row for row in facts.conversions(events) if row["event_type"] in facts.OWN_CONVERSIONS]
    return {
        "messages_sent_7d": len(_within(7, sends, day)),
        "messages_sent_30d": len(sends),
        "opens_30d": sum(row["action"] in ("open", "read") and not row["is_machine_open"] for row in messages),
        "clicks_30d": sum(row["action"] in ("click", "shortlinkclick") and not row["is_bot_click"] for row in messages),
        "conversions_30d": len(_within(30, conversions, day)),
        "custom_events_30d": len(_within(30, facts.custom_events(events), day)),
    }


def _is_dismissed_push(event: Event) -> bool:
    closes = (event.get("button_action_type") or "").lower() == "close"
    return closes and event.type == "users.messages.pushnotification.Open"
