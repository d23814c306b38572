"""Turn files into frames of a bounded size. A file that fails is marked and left out whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

import polars as pl

from .ahead import ahead
from .container import MAX_FILE_BYTES, TOO_LARGE, Container, unpack
from .decode import decode, parse_schema
from .feeds import UnreadableFile
from .plan import NewFile

CHUNK_BYTES = 96 * 2**20
# A null takes a byte or less in a file, and 16 once decoded.
MAX_FILE_VALUES = 50_000_000
CONCURRENT_READS = 16
# Reading and decoding a little at a time reuses memory. Fresh pages from the kernel cost as much as decoding does.
_GROUP_BYTES = 8 * 2**20
_READ_BYTES = 2**20
_READ_FILES = 32

_Unpacked = tuple[NewFile, Container]


def chunks(files: Sequence[NewFile], named: Mapping[str, bool]) -> Iterator[pl.DataFrame]:
    """Yield the files' rows. No file is split, and `delivery_id` rises in the order of the files and their rows."""
    unpacked = _unpacked(files)
    while decoded := list(ahead(partial(_frames, named=named), _groups(unpacked), pl.thread_pool_size(), CHUNK_BYTES)):
        if frames := list(chain.from_iterable(decoded)):
            yield pl.concat(frames, how="diagonal")


def _reads(files: Sequence[NewFile]) -> Iterator[tuple[list[NewFile], int]]:
    """Where there are many, a thread takes several files, since handing over a tiny one costs more than reading it."""
    at_once = min(len(files) // CONCURRENT_READS**2 + 1, _READ_FILES)
    some: list[NewFile] = []
    size = 0
    for file in files:
        some.append(file)
        size += file.listed.size
        if size >= _READ_BYTES or len(some) == at_once or file is files[-1]:
            yield some, size
            some, size = [], 0


def _read(file: NewFile) -> bytes:
    if file.listed.size > MAX_FILE_BYTES:
        file.error = TOO_LARGE
    try:
        return b"" if file.error or not file.listed.size else file.feed.read(file.listed)
    except UnreadableFile as error:
        file.error, file.is_unreachable = str(error), True
        return b""


def _unpacked(files: Sequence[NewFile]) -> Iterator[_Unpacked]:
    contents = ahead(lambda some: [(file, _read(file)) for file in some], _reads(files), CONCURRENT_READS, CHUNK_BYTES)
    for file, data in chain.from_iterable(contents):
        if file.error:
            continue
        try:
            container = unpack(data)
            schema = parse_schema(container.schema)
            file.event_type = file.event_type or schema.event_type
            if container.row_count * len(schema.parsed["fields"]) > MAX_FILE_VALUES:
                raise UnreadableFile(f"larger than the limit of {MAX_FILE_VALUES:,} values (rows times fields)")
        except UnreadableFile as error:
            file.error = str(error)
            continue
        if container.row_count:
            yield file, container


def _groups(unpacked: Iterator[_Unpacked]) -> Iterator[tuple[list[_Unpacked], int]]:
    """Take one chunk's files, in groups that share a schema."""
    waiting: dict[bytes, list[_Unpacked]] = defaultdict(list)
    sizes: Counter[bytes] = Counter()
    total = 0
    for file, container in unpacked:
        schema = container.schema
        waiting[schema].append((file, container))
        sizes[schema] += container.size
        total += container.size
        if sizes[schema] >= _GROUP_BYTES:
            yield waiting.pop(schema), sizes.pop(schema)
        if total >= CHUNK_BYTES:
            break
    yield from ((group, sizes[schema]) for schema, group in waiting.items())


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
