"""fakesnow on loopback, with bridges for valid Snowflake SQL that it lacks. Run it with fakesnow's own Python."""

import re
import sys

import uvicorn
from fakesnow import server, transforms
from fakesnow.cursor import FakeSnowflakeCursor
from sqlglot import exp

# Functions that it lacks or gets wrong, as DuckDB's macros. An array is a list, and a variant is JSON.
FUNCTIONS = {
    "get": "(whole, step) as json_extract(to_json(whole), step)",
    "variant_text": "(part) as json_extract_string(part, '$')",
    "as_array": "(part) as case when json_type(part) = 'ARRAY' then json_extract(part, '$[*]') end",
    "split": "(whole, separator) as string_split(whole, separator)",
    "array_size": "(items) as len(items)",
    "array_sort": "(items) as list_sort(items), (items, is_ascending) as list_reverse_sort(items)",
    "array_distinct": "(items) as list_distinct(items)",
    "array_compact": "(items) as list_filter(items, lambda item: item is not null)",
    "array_flatten": "(items) as flatten(items)",
    "array_append": "(items, item) as list_append(items, item)",
    "array_slice": "(items, low, high) as items[low + 1:case when high < 0 then high - 1 else high end]",
    "array_to_string": "(items, separator) as list_aggregate(items, 'string_agg', separator)",
    "octet_length": "(whole) as strlen(whole)",
    "singletons": "(items) as list_transform(items, lambda item: [item])",
    "only": "(items) as items[1]",
}
CALLS = re.compile(rf"'(?:[^'\\]|\\.)*'|\b({'|'.join(FUNCTIONS)}|array_construct|array_construct_compact)\(", re.I)


def call(name: str, *arguments) -> exp.Anonymous:
    return exp.Anonymous(this=name, expressions=list(arguments))


def bridge(node):
    name = node.name.lower() if isinstance(node, exp.Anonymous) else ""
    if isinstance(node, exp.TemporaryProperty):
        # It refuses a temporary table with a qualified name.
        return None
    if name == "hash":
        return exp.cast(exp.paren(exp.BitwiseRightShift(this=node.copy(), expression=exp.Literal.number(1))), "bigint")
    if name.startswith("sf_array_construct"):
        return call("list_value", *node.expressions)
    if isinstance(node, exp.Cast) and node.to.is_type("text", "varchar") and node.this.name == "sf_get":
        return call("sf_variant_text", node.this)
    if isinstance(node, exp.Lateral) and isinstance(node.this, exp.Explode):
        # Its flatten takes JSON.
        node.this.this.set("expression", call("to_json", node.this.this.expression))
    if isinstance(node, exp.Reduce):
        # DuckDB's accumulator has the type of an item.
        merge = node.args["merge"]
        for entry in [found for found in merge.this.find_all(exp.Identifier) if found.name == "entry"]:
            entry.replace(call("sf_only", entry.copy()))
        return call("list_reduce", call("sf_singletons", node.this), merge, node.args["initial"])
    return node


def execute(self, command, *arguments, run=FakeSnowflakeCursor.execute, **settings):
    if not hasattr(self._conn, "has_bridges"):
        for name, macro in FUNCTIONS.items():
            self._duck_conn.execute(f"create or replace temporary macro sf_{name}{macro}")
        self._conn.has_bridges = True
    renamed = CALLS.sub(lambda found: f"sf_{found[0].lower()}" if found[1] else found[0], command)
    return run(self, renamed, *arguments, **settings)


def transform(self, expression, params, run=FakeSnowflakeCursor._transform):
    for node in reversed(list(expression.walk())):
        if (new := bridge(node)) is not node:
            node.replace(new)
    return run(self, expression, params)


def keep_integer_casts(node, widen=transforms.integer_precision):
    """DuckDB adds no bigint to a date."""
    return node if isinstance(node.parent, exp.Cast) and node.is_type("int") else widen(node)


FakeSnowflakeCursor.execute, FakeSnowflakeCursor._transform = execute, transform
transforms.integer_precision = lambda node: keep_integer_casts(node) if isinstance(node, exp.DataType) else node
# It would sum whole numbers and decimals as doubles, and turn each array_agg into JSON.
transforms.numeric_agg_implicit_cast = transforms.array_agg = lambda node: node
uvicorn.run(server.app, host="127.0.0.1", port=int(sys.argv[1]), log_level="error")
