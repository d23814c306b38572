"""What the `python_step` macro imports: it calls the loader through dbt-duckdb's Python model protocol."""

import gc
import json
import re
from collections.abc import Callable
from typing import Any

from dbt.adapters.events.logging import AdapterLogger
from duckdb import DataError, DuckDBPyConnection, Error, InvalidInputException

from .errors import CurrentsError
from .loader.land import land_avro

_STEPS: dict[str, Callable[..., object]] = {"land_avro": land_avro}

# What dbt has loaded by now lives until it exits, and collecting over it again and again only costs time.
gc.freeze()


def call(session: DuckDBPyConnection, request: str) -> None:
    """Run one step. The macro reads the reply, and so can show an error without a traceback."""
    step, arguments = json.loads(request)
    try:
        reply = {"value": _STEPS[step](session, AdapterLogger("Currents").info, **arguments)}
    except CurrentsError as error:
        reply = {"error": str(error)}
    except Error as error:
        # A failed statement spoils the transaction, and no reply could be read in it.
        session.rollback()
        session.begin()
        reply = {"error": f"Nothing was stored. {_without_values(error)}"}
    session.execute("set variable braze_reply = ?", [json.dumps(reply)])


def _without_values(error: Error) -> str:
    """DuckDB quotes the value that it could not use, which may be personal."""
    if isinstance(error, DataError | InvalidInputException):
        return re.sub(r"""["'].*""", "(value withheld)", str(error), flags=re.DOTALL)
    return str(error)


def unused(*_: Any) -> None:
    """Stands for the parts of the protocol that read refs and write a frame: the steps do neither."""
