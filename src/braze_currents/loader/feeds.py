"""List and read the Avro files of a folder or bucket."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import obstore
from obstore.exceptions import BaseError
from obstore.store import ObjectStore

from ..buckets import first_line, open_bucket
from ..errors import CurrentsError


class UnreadableFile(Exception):
    """One file cannot be loaded. The message names the cause and quotes none of its content."""


@dataclass(frozen=True, slots=True)
class Listed:
    path: str
    size: int
    modified_ns: int

    @property
    def version(self) -> str:
        """Changes when the file is completed or repaired, so that it is read again."""
        return f"{self.size}:{self.modified_ns}"


class Feed(Protocol):
    name: str

    def files(self) -> Iterator[Listed]: ...

    def read(self, listed: Listed) -> bytes: ...


class Folder:
    def __init__(self, path: str) -> None:
        self.name = str(Path(path).expanduser().resolve())

    def files(self) -> Iterator[Listed]:
        folders, linked = [self.name], {self.name}
        try:
            while folders:
                for entry in self._entries(folders.pop()):
                    try:
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
                        elif entry.is_symlink() and os.path.isdir(entry.path):
                            if (real := os.path.realpath(entry.path)) not in linked:
                                linked.add(real)
                                folders.append(entry.path)
                        elif _is_avro(entry.name):
                            status = entry.stat(follow_symlinks=not entry.is_symlink() or os.path.exists(entry.path))
                            yield Listed(entry.path, status.st_size, status.st_mtime_ns)
                    except FileNotFoundError:
                        continue
        except OSError as error:
            place = printable(str(error.filename))
            raise CurrentsError(f"Cannot list {place}: {error.strerror}. No day was closed.") from None

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        """What expires or is renamed while we list is simply gone. The export itself must be there."""
        try:
            return list(os.scandir(folder))
        except FileNotFoundError:
            if folder == self.name:
                raise
            return []

    def read(self, listed: Listed) -> bytes:
        try:
            with open(listed.path, "rb", buffering=0) as file:
                # One call, where readall() makes four, each of which lets another thread in.
                data = file.read(listed.size + 1)
                return data if len(data) == listed.size else data + file.readall()
        except OSError as error:
            raise UnreadableFile(f"cannot be opened: {error.strerror}") from None


class Bucket:
    def __init__(self, url: str) -> None:
        self.name = url.rstrip("/")

    @cached_property
    def _store(self) -> ObjectStore:
        return open_bucket(self.name)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """Only the name goes to another machine, which finds its own credentials."""
        return Bucket, (self.name,)

    def files(self) -> Iterator[Listed]:
        try:
            for page in obstore.list(self._store, chunk_size=1000):
                for item in page:
                    if _is_avro(item["path"].rpartition("/")[2]):
                        modified_ns = int(item["last_modified"].timestamp()) * 10**9
                        yield Listed(f"{self.name}/{item['path']}", item["size"], modified_ns)
        except (BaseError, OSError) as error:
            raise CurrentsError(f"Cannot list {self.name}: {first_line(error)}. No day was closed.") from None

    def read(self, listed: Listed) -> bytes:
        try:
            return obstore.get(self._store, listed.path.removeprefix(f"{self.name}/")).bytes().to_bytes()
        except (BaseError, OSError) as error:
            raise UnreadableFile(f"cannot be downloaded: {first_line(error)}") from None


def printable(path: str) -> str:
    """A path as the ledger holds it: bytes that are not UTF-8 are escaped."""
    return path.encode(errors="backslashreplace").decode()


def open_feed(location: str) -> Feed:
    return Bucket(location) if "://" in location else Folder(location)


def _is_avro(name: str) -> bool:
    # macOS leaves a `._name` file of its own beside each file that it copies.
    return name[-5:].lower() == ".avro" and not name.startswith("._")
