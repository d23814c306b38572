"""Land the user's own tables, from a file or a relation, once they have been checked."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from .. import typed_tables
from ..errors import CurrentsError

# The tables that may give only one value for a key, whichever places their rows come from.
_KEYS = {"braze_exchange_rates": ("currency", "rate_date"), "braze_dashboard_figures": ("figure_date",)}

_Row = dict[str, object]


def land_inputs(
    session: DuckDBPyConnection,
    log: Callable[[str], None],
    *,
    origins: list[Mapping[str, str]],
    landing: str,
) -> None:
    """Append to `landing` the rows of each origin: an `input` name with a `path` or a `relation`."""
    seen: dict[tuple[object, ...], tuple[_Row, str]] = {}
    for origin in origins:
        name, place = origin["input"], origin.get("path") or origin["relation"]
        try:
            rows = _read(session, origin)
        except typed_tables.TypedTableError as error:
            raise CurrentsError(str(error)) from None
        for row in rows if name in _KEYS else ():
            key = [str(row[column]) for column in _KEYS[name]]
            first_row, first_place = seen.setdefault((name, *key), (row, place))
            if first_row != row:
                raise CurrentsError(
                    f"{first_place} and {place} have different values for {' on '.join(key)}. Keep one."
                )
        if rows:
            shape = json.dumps([dict.fromkeys(rows[0], "varchar")])
            session.execute(
                f"insert into {landing} by name select ? as input, unnest(from_json(?, '{shape}'), recursive := true)",
                [name, json.dumps(rows, default=str)],
            )


def _read(session: DuckDBPyConnection, origin: Mapping[str, str]) -> list[_Row]:
    if origin.get("path"):
        return typed_tables.read_file(origin["input"], Path(origin["path"]).expanduser())
    result = session.execute(f"select * from {origin['relation']}")
    header = [column[0] for column in result.description]
    return typed_tables.read_rows(origin["input"], header, result.fetchall(), origin["relation"])
