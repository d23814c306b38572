"""Which stored events the rows of `braze_exclusions` leave out."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from .identity import ORPHAN, delete_requests, reach
from .store import Event


@dataclass(frozen=True)
class Exclusion:
    """The `value` of a `file` is an event type and an hour, which stand for the files of that folder."""

    kind: str
    value: str | tuple[str, datetime]
    app_group_id: str | None = None


class Exclusions:
    def __init__(self):
        # Remembered, since erasure blanks the external id that matched.
        self._carriers: dict[Exclusion, set[str]] = defaultdict(set)

    def apply(self, rows: tuple[Exclusion, ...], events: list[Event]) -> tuple[list[Event], set[str]]:
        """Take every stored event, first known first. Return those that count, and the profiles to erase."""
        workspaces = _workspaces(events)

        def workspace(event):
            return event.get("app_group_id") or workspaces.get(event.user_id)

        named = {row.value for row in rows if row.kind == "user_id"}
        for row in rows:
            if row.kind == "external_user_id":
                carrying = [e for e in events if e.get("external_user_id") == row.value and e.type != ORPHAN]
                self._carriers[row] |= {e.user_id for e in carrying if row.app_group_id in (None, workspace(e))}
                named |= self._carriers[row]

        trusted = [event for event in events if not any(_names(row, event, workspace(event)) for row in rows)]
        profiles = reach(named, trusted)
        left_workspaces = {row.value for row in rows if row.kind == "app_group_id"}
        kept = [
            event
            for event in trusted
            if not profiles & {event.user_id, event.get("orphaned_by_id")} and workspace(event) not in left_workspaces
        ]
        return kept, reach(delete_requests(events), trusted)


def _names(row: Exclusion, event: Event, workspace: str | None) -> bool:
    own = {"event_id": event.id, "app_id": event.get("app_id"), "file": (event.type, event.file_hour)}
    return own.get(row.kind) == row.value and row.app_group_id in (None, workspace)


def _workspaces(events: list[Event]) -> dict[str, str]:
    placed = sorted((event for event in events if event.user_id and event.get("app_group_id")), key=lambda e: e.at)
    return {event.user_id: event.get("app_group_id") for event in placed}
