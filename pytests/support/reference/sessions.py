"""Pair each session's start with its end."""

from collections import defaultdict
from datetime import timedelta

from .identity import customers_of_profiles
from .store import Event, shortest_decimal

_START = "users.behaviors.app.SessionStart"
_FIRST = "users.behaviors.app.FirstSession"
_END = "users.behaviors.app.SessionEnd"


def session_rows(events: list[Event]) -> list[dict]:
    """Take events first known first."""
    customers = customers_of_profiles(events)
    sessions = defaultdict(list)
    for event in events:
        if event.type in (_START, _FIRST, _END) and event.get("session_id"):
            sessions[event.get("session_id").lower()].append(event)
    return [_session(session_id, members, customers) for session_id, members in sessions.items()]


def _session(session_id: str, events: list[Event], customers: dict[str, str]) -> dict:
    start = next((event for event in events if event.type != _END), None)
    end = next((event for event in events if event.type == _END), None)
    duration = end and end.get("duration")
    duration = float(shortest_decimal(duration)) if duration is not None and duration >= 0 else None
    started_at = start.at if start else end.at - timedelta(seconds=duration or 0)
    ended_at = started_at + timedelta(seconds=duration) if duration is not None else end and end.at
    return {
        "session_id": session_id,
        "status": "closed" if start and end else "open" if start else "end_only",
        "user_id": (start or end).user_id,
        "customer_id": customers.get((start or end).user_id),
        "duration_seconds": duration,
        "started_at": started_at,
        "ended_at": ended_at,
        "is_first_session": any(event.type == _FIRST for event in events),
        "flush_delay_seconds": end and max(0.0, (end.created_at - ended_at).total_seconds()),
    }
