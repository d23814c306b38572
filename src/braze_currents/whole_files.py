"""Write files out of sight, so that each can then appear whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A private folder inside `folder`. What a killed run left there is removed, as it can hold personal data."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=folder) as private:
            yield Path(private)
    finally:
        with suppress(OSError):
            folder.rmdir()


def flush(path: Path) -> None:
    """Without this, a power cut just after a rename could leave an empty file under the final name."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
