"""A throwaway Postgres server on loopback."""

import os
import pwd
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .ports import free_port

ADMINISTRATOR = "postgres"
# As on a user's server, text does not sort by its bytes and the clock is not UTC.
_LOCALE = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
_SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "timezone": "America/New_York",
    "fsync": "off",
    "full_page_writes": "off",
    "synchronous_commit": "off",
}


@dataclass(frozen=True)
class Server:
    port: int
    password: str


@contextmanager
def serve_postgres() -> Iterator[Server]:
    programs, server = _programs(), Server(free_port(), secrets.token_hex(12))
    with tempfile.TemporaryDirectory(prefix="braze_postgres_") as name:
        folder, account = Path(name), {}
        if os.geteuid() == 0:
            # Postgres refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

        def run(program: str, *arguments: str) -> None:
            command = [programs / program, "--pgdata=data", *arguments]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            log = "".join(path.read_text() for path in folder.glob("log"))
            assert result.returncode == 0, result.stdout + result.stderr + log

        (folder / "password").write_text(server.password)
        (folder / "password").chmod(0o644)
        run("initdb", "--no-sync", f"--username={ADMINISTRATOR}", "--auth=scram-sha-256", "--pwfile=password", *_LOCALE)
        with (folder / "data/postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in (_SETTINGS | {"port": server.port}).items())
        run("pg_ctl", "start", "--wait", "--log=log")
        try:
            yield server
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def _programs() -> Path:
    """Debian keeps the server's programs off PATH."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *debian]))
    assert initdb, "Postgres's initdb is not on PATH. `make test-warehouses` installs it."
    return Path(initdb).resolve().parent
