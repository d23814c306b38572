"""bqemulator on loopback, with bridges for valid BigQuery SQL that it lacks. Run it with bqemulator's own Python."""

import os
import sys

from duckdb_extensions import import_extension
from sqlglot import exp, parse_one

os.environ["BQEMU_ENABLE_FORMAT_EXTENSIONS"] = "false"
# From its wheel, or the emulator would try to download it.
import_extension("spatial")

from bqemulator.cli import main  # noqa: E402
from bqemulator.sql.translator import SQLTranslator  # noqa: E402


def bridge(node):
    # DuckDB takes no bigint as a count of days or of decimal places.
    if isinstance(node, exp.DateDiff):
        return exp.cast(node.copy(), "int")
    if isinstance(node, exp.Round) and node.args.get("decimals"):
        node.set("decimals", exp.cast(node.args["decimals"], "int"))
    return node


def apply_rules(self, sql, schema=None, run=SQLTranslator._apply_rules):
    tree = parse_one(run(self, sql), read="duckdb")
    for node in reversed(list(tree.walk())):
        if (new := bridge(node)) is not node:
            node.replace(new)
    return tree.sql("duckdb")


SQLTranslator._apply_rules = apply_rules
main(["start", "--rest-port", sys.argv[1], "--grpc-port", "0", "--project", "emulated", "--log-level", "error"])
