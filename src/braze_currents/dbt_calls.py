"""Ask dbt about the project, and borrow its adapter's connection, so that both mean what they mean to a build."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt.adapters.factory import FACTORY
from dbt.cli.main import dbtRunner
from dbt.exceptions import DbtProfileError
from dbt_common.exceptions import DbtBaseException

from .errors import CurrentsError
from .location import Location

_ANSWER = "Currents answer: "
# The last build's log and results stay as they are, for `dbt retry` and for whoever reads them.
_SILENT = ("--log-level", "none", "--log-level-file", "none", "--no-write-json")

# What dbt has loaded by now lives until it exits, and collecting over it again and again only costs time.
gc.freeze()


def ask(location: Location, macro: str) -> dict[str, Any]:
    """Run a macro of macros/commands, and return its answer."""
    said: dict[str, list[str]] = {"JinjaLogDebug": [], "RunningOperationCaughtError": []}

    def listen(event: Any) -> None:
        said.get(event.info.name, []).append(event.info.msg)

    given = {name: getattr(location, name) for name in ("target", "profile", "project_dir", "profiles_dir", "vars")}
    options = [f"--{name.replace('_', '-')}={value}" for name, value in given.items() if value]
    result = dbtRunner(callbacks=[listen]).invoke(["run-operation", f"braze_currents.{macro}", *options, *_SILENT])
    answers = [line.removeprefix(_ANSWER) for line in said["JinjaLogDebug"] if line.startswith(_ANSWER)]
    if result.success and answers:
        return dict(json.loads(answers[-1]))
    if isinstance(result.exception, DbtProfileError):
        # dbt quotes the value that it refuses, which may be the password.
        raise CurrentsError("dbt cannot use this target of the profile. `dbt debug` says why.")
    raise CurrentsError(_cause(str(result.exception or "".join(said["RunningOperationCaughtError"]))))


def _cause(message: str) -> str:
    """Our own message if it is one, and in any case none of dbt's list of the macros that led there."""
    text = " ".join(line.strip() for line in message.splitlines() if line.strip()[:1] not in ("", ">"))
    return text.partition("braze_currents: ")[2] or f"dbt failed. {text}"


@contextmanager
def connected_adapter(adapter_type: str) -> Iterator[Any]:
    """The adapter that `ask` has set up, with a connection of its own."""
    adapter: Any = FACTORY.lookup_adapter(adapter_type)
    try:
        with adapter.connection_named("currents"):
            yield adapter
    except DbtBaseException as error:
        raise CurrentsError(_cause(str(error))) from None
    finally:
        adapter.cleanup_connections()
