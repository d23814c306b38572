"""Start the emulators of pytests/emulators, each with the Python that `make test-warehouses` installs for it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .ports import free_port, wait_for
from .warehouse import PROJECT


def command(engine: str, script: str, *arguments) -> list:
    return [PROJECT / f".venv-{engine}/bin/python", PROJECT / "pytests/emulators" / script, *map(str, arguments)]


@contextmanager
def emulate(engine: str, folder: Path) -> Iterator[int]:
    """Yield its port."""
    port = free_port()
    with (folder / "emulator.log").open("w") as log:
        server = subprocess.Popen(command(engine, f"serve_{engine}.py", port), cwd=folder, stdout=log, stderr=log)
        try:
            wait_for(port)
            yield port
        finally:
            server.kill()
            server.wait()
