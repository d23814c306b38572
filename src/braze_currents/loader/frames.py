"""What a load hands to any engine: the new files' rows a chunk at a time, and then the list of those files."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from .ahead import in_background
from .feeds import printable
from .plan import NewFile

# polars takes a third of a second to import, which a build with nothing new is spared.
if TYPE_CHECKING:
    import polars as pl

PROGRESS_SECONDS = 10


def decoded(files: Sequence[NewFile], named: Mapping[str, bool], log: Callable[[str], None]) -> Iterator[pl.DataFrame]:
    """Yield each chunk while the next is being decoded."""
    # polars' allocator would hand each chunk's memory back to the kernel, and fault it in again for the next.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:5000,oversize_threshold:0")
    from .chunks import chunks

    rows, logged_at = 0, time.monotonic()
    for chunk in in_background(chunks(files, named)):
        yield chunk
        rows += chunk.height
        if time.monotonic() - logged_at > PROGRESS_SECONDS:
            log(f"read {chunk['file_number'].max()!r} of {len(files)} files, {rows} rows")
            logged_at = time.monotonic()


def listing(files: Sequence[NewFile]) -> pl.DataFrame:
    """A row for each file, once they have been decoded."""
    import polars as pl

    return pl.DataFrame(
        {
            "file_number": [file.number for file in files],
            "feed": [printable(file.feed.name) for file in files],
            "file_path": [printable(file.listed.path) for file in files],
            "file_version": [file.listed.version for file in files],
            "event_type": pl.Series([file.event_type for file in files], dtype=pl.String),
            "delivered_at": pl.Series([file.delivered_at for file in files], dtype=pl.Datetime("us")),
            "row_count": [file.row_count for file in files],
            "error": pl.Series([file.error for file in files], dtype=pl.String),
            "is_unreachable": [file.is_unreachable for file in files],
        }
    )
