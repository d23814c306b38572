"""fakesnow on loopback, with bridges for valid Snowflake SQL that it lacks. Run it with fakesnow's own Python."""

import sys

import uvicorn
from fakesnow import lowering
from fakesnow.backend import DuckDBSession
from fakesnow.engine import Session
from fakesnow.server import create_app
from sqlglot import Dialect, exp

# Functions that it lacks or gets wrong, as DuckDB's macros. An array is a list, and a variant is JSON.
FUNCTIONS = {
    "get": "(whole, step) as json_extract(to_json(whole), '/' || step)",
    "variant_text": "(part) as json_extract_string(part, '$')",
    "as_array": "(part) as case when json_type(part) = 'ARRAY' then json_extract(part, '$[*]') end",
    "split": "(whole, separator) as string_split(whole, separator)",
    "array_size": "(items) as len(items)",
    "array_sort": "(items) as list_sort(items), (items, is_ascending) as list_reverse_sort(items)",
    "array_distinct": "(items) as list_distinct(items)",
    "array_compact": "(items) as list_filter(items, lambda item: item is not null)",
    "array_flatten": "(items) as flatten(items)",
    "array_append": "(items, item) as list_append(items, item)",
    "array_slice": "(items, low, high) as items[low + 1:if(high < 0, high - 1, high)]",
    "array_to_string": "(items, separator) as list_aggregate(cast(to_json(items) as text[]), 'string_agg', separator)",
    "array_cat": "(items, others) as list_concat(items, others)",
    "array_generate_range": "(low, high) as range(cast(low as bigint), cast(high as bigint))",
    "object_keys": "(whole) as json_keys(whole)",
    "hash": "(whole) as cast(hash(whole) >> 1 as bigint)",
    "integer": "(number) as cast(number as integer)",
    "octet_length": "(whole) as strlen(whole)",
    "singletons": "(items) as list_transform(items, lambda item: [item])",
    "only": "(items) as items[1]",
}
LISTS = ("array_construct", "array_construct_compact")


def call(name: str, *arguments) -> exp.Anonymous:
    return exp.Anonymous(this=name, expressions=list(arguments))


def bridge(node):
    name = node.name.lower() if isinstance(node, exp.Anonymous) else ""
    if name in LISTS:
        return call("list_value", *node.expressions)
    if name in FUNCTIONS:
        return call(f"sf_{name}", *([call("row", *node.expressions)] if name == "hash" else node.expressions))
    if isinstance(node, exp.TemporaryProperty):
        # It refuses a temporary table with a qualified name.
        return None
    if isinstance(node, exp.Cast) and node.to.is_type("text", "varchar") and node.this.name == "sf_get":
        return call("sf_variant_text", node.this)
    # DuckDB takes no decimal as a count of days or of decimal places.
    if isinstance(node, exp.Add | exp.Sub) and is_days(node.expression.unnest()):
        node.set("expression", call("sf_integer", node.expression))
    if isinstance(node, exp.Round) and node.args.get("decimals"):
        return call("round", node.this, call("sf_integer", node.args["decimals"]))
    if isinstance(node, exp.Cast) and node.this.name == "kept":
        return node.this
    if isinstance(node, exp.Reduce):
        # DuckDB's accumulator has the type of an item.
        merge = node.args["merge"]
        for entry in [found for found in merge.this.find_all(exp.Identifier) if found.name == "entry"]:
            entry.replace(call("sf_only", entry.copy()))
        return call("list_reduce", call("sf_singletons", node.this), merge, node.args["initial"])
    return node


def is_days(node) -> bool:
    return isinstance(node, exp.Mod) or node.name == "age" or (isinstance(node, exp.Cast) and node.to.is_type("int"))


def plan(self, expression, params=None, run=Session._plan):
    for node in reversed(list(expression.walk())):
        if (new := bridge(node)) is not node:
            node.replace(new)
    return run(self, expression, params)


def open_session(self, connection, run=DuckDBSession.__init__):
    run(self, connection)
    for name, macro in FUNCTIONS.items():
        connection.execute(f"create temporary macro sf_{name}{macro}")


for name in (*FUNCTIONS, *LISTS):
    Dialect.get_or_raise("snowflake").parser_class.FUNCTIONS.pop(name.upper(), None)
for kind in lowering.LIST_RETURNING_ARGS:
    del lowering._PASS2_CORE[kind]
Session._plan, DuckDBSession.__init__ = plan, open_session
uvicorn.run(create_app(), host="127.0.0.1", port=int(sys.argv[1]), log_level="error")
