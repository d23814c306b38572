"""The user's saved files, as rows of text. The pre-hook lists them."""

import json
from typing import Any

from braze_currents.typed_tables import read_files


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("stg_braze_runs")  # Each run reads the files again.
    [(files,)] = session.execute("select getvariable('braze_input_files')").fetchall()
    # A relation is written on the model's own connection, and so inside its transaction.
    return session.from_arrow(read_files(json.loads(files)))
