"""Loading alone, against DuckDB's own Avro reader: first only reading, and then storing too."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

from .rig import BASELINE_PYTHON, START, Cost, Warehouse, median, report, simulated, timed

_FILES: dict[str, dict[str, int]] = {
    "15,000-event files": {"profiles": 100_000, "activity": 25, "days": 4},
    "50-event files": {"profiles": 100_000, "days": 20, "events_per_file": 50},
}

# Both readers hand every value to DuckDB, and print the rows that it counted.
_OUR_READER = """
import json, sys, duckdb
from braze_currents.loader.land import land_avro
db = duckdb.connect()
db.execute('''create table counts (n bigint, digest ubigint);
    create table files (file_number bigint, feed text, file_path text, file_version text, event_type text,
        delivered_at timestamp, row_count bigint, error text, is_unreachable boolean)''')
land_avro(db, len, locations=[sys.argv[1]], as_of="2200-01-01", load_from=None, named_fields=json.loads(sys.argv[2]),
    loaded_sql="select '' limit 0", landing="landing", files_table="files",
    store_sql="insert into counts select count(*), max(hash(*columns(*))) from braze_chunk")
print(db.sql("select sum(n) from counts").fetchall()[0][0])
"""

_DUCKDB_READER = """
import sys, duckdb, duckdb_extensions
from pathlib import Path
duckdb_extensions.import_extension("avro")
db, rows = duckdb.connect(), 0
db.execute("load avro; set enable_progress_bar = false")
for folder in Path(sys.argv[1]).glob("*/event_type=*"):
    for version in {path.name for path in folder.glob("*/*")}:
        paths = [str(path) for path in folder.glob(f"*/{version}/*/*.avro")]
        query = "select count(*), max(hash(*columns(*))) from read_avro(?, hive_partitioning = false)"
        rows += db.execute(query, [paths]).fetchall()[0][0]
print(rows)
"""


def against_duckdb(baseline: Path, seed: int) -> None:
    for label, options in _FILES.items():
        export = simulated(**options, seed=seed)
        rounds = [_one_round(baseline, Warehouse(export).deliver(options["days"])) for _ in range(3)]
        read, their_read, store, their_store = map(median, zip(*rounds, strict=True))
        for work, ours, theirs in ("Reading", read, their_read), ("Storing", store, their_store):
            ratio = f"{theirs.seconds / ours.seconds:.2f}x faster"
            report(f"{work} {label}, {int(read.output):,} rows", ours, f"{theirs.seconds:.1f} s", ratio)


def _one_round(baseline: Path, warehouse: Warehouse) -> list[Cost]:
    fields = json.dumps(warehouse.evaluate("landed_fields()"))
    read = timed(sys.executable, "-c", _OUR_READER, warehouse.bucket, fields)
    their_read = timed(BASELINE_PYTHON, "-c", _DUCKDB_READER, warehouse.bucket)
    if read.output != their_read.output:
        sys.exit(f"The readers' counts differ: {read.output} and {their_read.output}")

    store = warehouse.build("--select", "+stg_braze_event_store", "--indirect-selection", "empty")
    whole = timed(BASELINE_PYTHON, baseline, warehouse.bucket, warehouse.folder / "baseline.duckdb", START)
    (seconds,) = map(float, re.findall(r"^load ([\d.]+) s", whole.output, re.MULTILINE))
    return [read, their_read, store, replace(whole, seconds=seconds)]
