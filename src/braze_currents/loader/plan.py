"""Choose the files that a build reads, and the order in which it reads them."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, lru_cache
from urllib.parse import unquote

from .feeds import Feed, Listed, printable

# Older than any Currents file. A stray date before it would add decades of empty days to the snapshot.
EARLIEST_HOUR = datetime(2010, 1, 1)

_TYPE_FOLDER = re.compile(r".*[/\\]event_type(?:=|%3[Dd])([^/\\]+)[/\\]")
_DATE_FOLDER = re.compile(r".*[/\\]date(?:=|%3[Dd])([^/\\]*)[/\\]")
_HOUR = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:-(\d\d))?")


@dataclass(slots=True)
class NewFile:
    feed: Feed
    listed: Listed
    event_type: str | None
    delivered_at: datetime | None
    number: int = 0
    row_count: int = 0
    error: str | None = None
    # It may be sound, unlike a damaged file, so its day can wait for it.
    is_unreachable: bool = False


def new_files(
    feeds: Iterable[Feed], loaded: Container[int], as_of: datetime, load_from: datetime | None
) -> list[NewFile]:
    """Return the unread files, each type's earliest hour first. `loaded` has `hash(path + version)` of the rest."""
    found: dict[str, NewFile] = {}
    for feed in feeds:
        for listed in feed.files():
            if hash(printable(listed.path) + listed.version) not in loaded:
                file = _describe(feed, listed)
                if file.delivered_at is None or (load_from or EARLIEST_HOUR) <= file.delivered_at <= as_of:
                    found[listed.path] = file
    # Keeping a type's files together is faster, but a file outside a type folder could be of any type.
    by_type = all(file.event_type for file in found.values())
    files = sorted(
        found.values(), key=lambda file: (by_type and file.event_type, file.delivered_at or as_of, file.listed.path)
    )
    for number, file in enumerate(files, 1):
        file.number = number
    return files


def _describe(feed: Feed, listed: Listed) -> NewFile:
    event_type, date_text = _in_folder(listed.path[: max(listed.path.rfind("/"), listed.path.rfind("\\")) + 1])
    file = NewFile(feed, listed, event_type, None)
    hour: datetime | None
    if date_text is not None:
        hour, fault = _hour(date_text), "its date= folder is not an hour since 2010, written YYYY-MM-DD-HH"
    else:
        hour = datetime(1970, 1, 1) + timedelta(seconds=listed.modified_ns // 10**9)
        fault = "it has no date= folder, and its modification time is before 2010"
    if hour and hour >= EARLIEST_HOUR:
        file.delivered_at = hour
    else:
        file.error = fault
    return file


@lru_cache(maxsize=64)
def _in_folder(folder: str) -> tuple[str | None, str | None]:
    """The event type and the text of the hour that a folder's path names."""
    type_folder, date_folder = _TYPE_FOLDER.match(folder), _DATE_FOLDER.match(folder)
    return printable(unquote(type_folder[1])) if type_folder else None, date_folder[1] if date_folder else None


@cache
def _hour(text: str) -> datetime | None:
    match = _HOUR.fullmatch(text)
    try:
        return datetime(int(match[1]), int(match[2]), int(match[3]), int(match[4] or 0)) if match else None
    except ValueError:
        return None
