"""Turn files into frames of a bounded size. A file that fails is marked and left out whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import polars as pl

from .container import MAX_FILE_BYTES, TOO_LARGE, Container, unpack
from .decode import decode, parse_schema
from .feeds import UnreadableFile
from .plan import NewFile

CHUNK_BYTES = 96 * 2**20
CONCURRENT_READS = 16
# Reading and decoding a little at a time reuses memory. Fresh pages from the kernel cost as much as decoding does.
_GROUP_BYTES = 8 * 2**20
_WINDOW_BYTES = 16 * 2**20
_WINDOW_FILES = 512

_Unpacked = tuple[NewFile, Container]


def chunks(files: Sequence[NewFile], named: Mapping[str, bool]) -> Iterator[pl.DataFrame]:
    """Yield the files' rows. No file is split, and `delivery_id` rises in the order of the files and their rows."""
    unpacked = _unpacked(files)
    while batches := list(map(partial(_frames, named=named), _groups(unpacked))):
        if frames := list(chain.from_iterable(batches)):
            yield pl.concat(frames, how="diagonal")


def _groups(unpacked: Iterator[_Unpacked]) -> Iterator[list[_Unpacked]]:
    """Take one chunk's files, in groups that share a schema."""
    waiting: dict[bytes, list[_Unpacked]] = defaultdict(list)
    sizes: Counter[bytes] = Counter()
    total = 0
    for file, container in unpacked:
        waiting[container.schema].append((file, container))
        sizes[container.schema] += len(container.rows)
        total += len(container.rows)
        if sizes[container.schema] >= _GROUP_BYTES:
            del sizes[container.schema]
            yield waiting.pop(container.schema)
        if total >= CHUNK_BYTES:
            break
    yield from waiting.values()


def _unpacked(files: Sequence[NewFile]) -> Iterator[_Unpacked]:
    for file, data in _contents(files):
        try:
            container = unpack(data)
            file.event_type = file.event_type or parse_schema(container.schema).event_type
        except UnreadableFile as error:
            file.error = str(error)
            continue
        if container.row_count:
            yield file, container


def _contents(files: Sequence[NewFile]) -> Iterator[tuple[NewFile, bytes]]:
    """Read a window of files ahead, so that decoding never waits for a bucket or a cold disk."""
    with ThreadPoolExecutor(CONCURRENT_READS) as pool:
        reading: Iterator[list[tuple[NewFile, bytes]]] = iter(())
        for window in chain(_windows(files), [[]]):
            share = len(window) // CONCURRENT_READS + 1
            shares = [window[first : first + share] for first in range(0, len(window), share)]
            read, reading = reading, pool.map(lambda some: [(file, _read(file)) for file in some], shares)
            yield from ((file, data) for file, data in chain.from_iterable(read) if not file.error)


def _windows(files: Sequence[NewFile]) -> Iterator[list[NewFile]]:
    window: list[NewFile] = []
    size = 0
    for file in files:
        window.append(file)
        size += file.listed.size
        if size >= _WINDOW_BYTES or len(window) == _WINDOW_FILES or file is files[-1]:
            yield window
            window, size = [], 0


def _read(file: NewFile) -> bytes:
    if file.listed.size > MAX_FILE_BYTES:
        file.error = TOO_LARGE
    try:
        return b"" if file.error or not file.listed.size else file.feed.read(file.listed.path)
    except UnreadableFile as error:
        file.error = str(error)
        return b""


def _frames(group: Sequence[_Unpacked], named: Mapping[str, bool]) -> list[pl.DataFrame]:
    try:
        frame = decode([container for _, container in group], named)
    except UnreadableFile as error:
        if len(group) == 1:
            group[0][0].error = str(error)
            return []
        return _frames(group[: len(group) // 2], named) + _frames(group[len(group) // 2 :], named)
    for file, container in group:
        file.row_count = container.row_count
    origins = pl.DataFrame(
        [(file.number, file.event_type, file.delivered_at, file.row_count) for file, _ in group],
        schema={"file_number": pl.Int64, "event_type": pl.String, "delivered_at": pl.Datetime("us"), "rows": pl.Int64},
        orient="row",
    )
    first_id = pl.col("file_number") * MAX_FILE_BYTES
    origins = origins.select(pl.exclude("rows"), delivery_id=pl.int_ranges(first_id, first_id + pl.col("rows")))
    return [origins.explode("delivery_id").hstack(frame)]
