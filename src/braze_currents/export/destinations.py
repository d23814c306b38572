"""Where an export goes. In both kinds of destination, a file appears whole or not at all."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from obstore.exceptions import BaseError

from ..buckets import first_line, open_bucket
from ..errors import CurrentsError
from ..whole_files import flush, staging

STAGING = "_currents_staging"


class Destination(Protocol):
    stage: Path

    def read(self, key: str) -> bytes | None: ...

    def put(self, files: Mapping[str, Path]) -> None:
        """Move files from `stage` to their keys."""


class Folder:
    def __init__(self, root: Path, stage: Path):
        self.root = root
        self.stage = stage

    def read(self, key: str) -> bytes | None:
        path = self.root / key
        return path.read_bytes() if path.exists() else None

    def put(self, files: Mapping[str, Path]) -> None:
        # All the slow work comes first, so that the files appear together. A new folder arrives with its file in it.
        moves = []
        for key, file in files.items():
            flush(file)
            target = self.root / key
            if target.parent.exists():
                moves.append((file, target))
            else:
                folder = file.with_name(f"{file.name}_folder")
                folder.mkdir()
                file.rename(folder / target.name)
                target.parent.parent.mkdir(exist_ok=True)
                moves.append((folder, target.parent))
        for source, target in moves:
            source.replace(target)


class Bucket:
    def __init__(self, url: str, stage: Path):
        self.store = open_bucket(url)
        self.stage = stage

    def read(self, key: str) -> bytes | None:
        try:
            return bytes(self.store.get(key).bytes())
        except FileNotFoundError:
            return None

    def put(self, files: Mapping[str, Path]) -> None:
        if len(files) == 1:
            self.store.put(*next(iter(files.items())))
            return
        # A bucket cannot commit several keys at once. The uploads come first, then quick copies inside the bucket.
        staged = {key: f"{STAGING}/{key.replace('/', '_')}.part" for key in files}
        for key, file in files.items():
            self.store.put(staged[key], file)
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.store.copy, staged.values(), staged))
        for key in staged.values():
            self.store.delete(key)


@contextmanager
def open_destination(to: str) -> Iterator[Destination]:
    if "://" not in to or to.startswith("file://"):
        root = Path(to.removeprefix("file://")).expanduser()
        with staging(root / STAGING) as stage:
            yield Folder(root, stage)
        return
    try:
        with TemporaryDirectory() as private:
            yield Bucket(to, Path(private))
    except (BaseError, OSError) as error:
        raise CurrentsError(f"Cannot export to the bucket: {first_line(error)}.") from None
