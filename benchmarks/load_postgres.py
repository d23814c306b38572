"""`currents load` against a plain script of fastavro and COPY. The PG* variables name a scratch database."""

import re
import sys

from .rig import BIN, PROJECT, WORK, Cost, Warehouse, median, report, simulated, timed

_PLAIN, _OURS = "braze_bench_plain", "braze_bench_load"

# A table of text for each type, and a COPY for each 50,000 rows or so, in one transaction. It checks nothing.
_PLAIN_SCRIPT = """
import csv, io, sys, fastavro, psycopg2
from pathlib import Path
connection, total = psycopg2.connect(""), 0
cursor = connection.cursor()
cursor.execute(f"create schema {sys.argv[2]}; set search_path = {sys.argv[2]}")
for folder in Path(sys.argv[1]).glob("*/event_type=*"):
    table = folder.name.partition("=")[2]
    cursor.execute(f'create table "{table}" (file_path text)')
    for version in {path.name for path in folder.glob("*/*")}:
        paths, rows, count = sorted(folder.glob(f"*/{version}/*/*.avro")), io.StringIO(), 0
        for path in paths:
            with path.open("rb") as file:
                reader = fastavro.reader(file)
                records = [(str(path), *record.values()) for record in reader]
            csv.writer(rows).writerows(records)
            count += len(records)
            if count >= 50_000 or path is paths[-1]:
                names = [f'"{field["name"]}"' for field in reader.writer_schema["fields"]]
                added = ", ".join(f"add if not exists {name} text" for name in names)
                cursor.execute(f'alter table "{table}" {added}')
                rows.seek(0)
                copy = f'copy "{table}" (file_path, {", ".join(names)}) from stdin (format csv)'
                cursor.copy_expert(copy, rows, 2**18)
                rows, count, total = io.StringIO(), 0, total + count
connection.commit()
print(total, "rows")
"""


def against_plain_script(seed: int, rounds: int = 3) -> None:
    warehouse = Warehouse(simulated(profiles=30_000, days=30, seed=seed)).deliver(30)
    # dbt parses the project once, as it has done wherever a build has run.
    _in_target(warehouse, "dbt", "parse")
    ours, theirs = map(median, zip(*(_one_round(warehouse) for _ in range(rounds)), strict=True))
    ratio = f"{theirs.seconds / ours.seconds:.2f}x faster"
    report(f"Postgres: loading {_rows(ours):,} rows", ours, f"{theirs.seconds:.1f} s", ratio)


def _one_round(warehouse: Warehouse) -> tuple[Cost, Cost]:
    _empty()
    ours = _in_target(warehouse, "currents", "load")
    _empty()
    theirs = timed(sys.executable, "-c", _PLAIN_SCRIPT, warehouse.bucket, _PLAIN)
    if _rows(ours) != _rows(theirs):
        sys.exit(f"The loaders' counts differ: {ours.output} and {theirs.output}")
    return ours, theirs


def _in_target(warehouse: Warehouse, program: str, command: str) -> Cost:
    env = {
        "CURRENTS_PATH": warehouse.bucket,
        "CURRENTS_TARGET_SCHEMA": _OURS,
        "DBT_TARGET_PATH": WORK / "load_target",
        "DBT_LOG_PATH": WORK / "load_logs",
    }
    return timed(BIN / program, command, "--target=postgres", "--vars=braze_second_store: true", env=env, cwd=PROJECT)


def _empty() -> None:
    timed("psql", f"--command=drop schema if exists {_PLAIN}, {_OURS}_braze_internal cascade")


def _rows(cost: Cost) -> int:
    return int(re.findall(r"(\d+) rows", cost.output)[-1])
