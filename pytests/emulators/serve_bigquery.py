"""bqemulator on loopback, with bridges for valid BigQuery SQL that it lacks. Run it with bqemulator's own Python."""

import os
import re
import sys

from duckdb_extensions import import_extension
from sqlglot import exp, parse_one

os.environ["BQEMU_ENABLE_FORMAT_EXTENSIONS"] = "false"
# From its wheel, or the emulator would try to download it.
import_extension("spatial")

from bqemulator.cli import main  # noqa: E402
from bqemulator.sql import translator  # noqa: E402
from bqemulator.sql.translator import SQLTranslator  # noqa: E402

VALID = "case when json_valid(_1) then _1 end"
# Functions that it lacks or gets wrong, in DuckDB's SQL. _1 and _2 are the arguments. `replace` makes JSON plain text.
FUNCTIONS = {
    "safe.parse_json": f"cast({VALID} as json)",
    "parse_json": "cast(_1 as json)",
    "json_value": f"replace(json_extract_string(json_value({VALID}, _2), '$'), '', '')",
    "json_query": f"replace(json_extract({VALID}, _2), '', '')",
    "json_query_array": f"""cast(
        case when json_type({VALID}, _2) = 'ARRAY' then json_extract(json_extract(_1, _2), '$[*]') end as text[])""",
    "json_keys": "json_keys(_1)",
    "to_json_string": "coalesce(cast(to_json(_1) as text), 'null')",
    "farm_fingerprint": "cast(hash(_1) >> 1 as bigint)",
}
TEMPLATES = {"bridged_" + name.replace(".", "_"): parse_one(sql, read="duckdb") for name, sql in FUNCTIONS.items()}
COMMENT_OR_TEXT = r"--[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'"
CALLS = re.compile(rf"{COMMENT_OR_TEXT}|(?<![\w.])({'|'.join(map(re.escape, FUNCTIONS))})\(", re.IGNORECASE | re.DOTALL)


def bridge(node):
    if isinstance(node, exp.Anonymous) and (template := TEMPLATES.get(node.name.lower())):
        given = dict(zip(("_1", "_2"), [*node.expressions, exp.Literal.string("$")], strict=False))
        return template.transform(lambda n: given[n.name].copy() if isinstance(n, exp.Column) else n)
    if isinstance(node, exp.Create) and isinstance(node.this, exp.Schema) and node.expression:
        # A table with both a list of columns and a query, as a contract makes.
        node.set("this", node.this.this)
    if isinstance(node, exp.DataType) and (places := {"DECIMAL(18, 3)": 9, "DECIMAL(38, 5)": 12}.get(node.sql())):
        # NUMERIC and BIGNUMERIC, which it makes too narrow.
        return exp.DataType.build(f"decimal(38, {places})")
    # DuckDB takes no bigint as a count of days or of decimal places.
    if isinstance(node, exp.DateDiff):
        return exp.cast(node.copy(), "int")
    if isinstance(node, exp.Round) and node.args.get("decimals"):
        node.set("decimals", exp.cast(node.args["decimals"], "int"))
    return node


def translate(self, sql, run=SQLTranslator.translate, **settings):
    renamed = CALLS.sub(lambda found: "bridged_" + found[0].lower().replace(".", "_") if found[1] else found[0], sql)
    return run(self, renamed.replace(", wide_number_mode => 'round'", ""), **settings)


def apply_rules(self, sql, schema=None, run=SQLTranslator._apply_rules):
    tree = parse_one(run(self, sql), read="duckdb")
    for node in reversed(list(tree.walk())):
        if (new := bridge(node)) is not node:
            node.replace(new)
    return tree.sql("duckdb")


# It would take the fraction of a second in a timestamp for a number.
translator.rewrite_decimal_literals = lambda sql: sql
SQLTranslator.translate, SQLTranslator._apply_rules = translate, apply_rules
main(["start", "--rest-port", sys.argv[1], "--grpc-port", "0", "--project", "emulated", "--log-level", "error"])
