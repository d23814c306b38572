"""Pass each statement in a file of JSON lines through Google's analyser, and print those that it refuses.

Run it with the Python that has zetasql. A table's columns are those that the analyser found for its CREATE, and
are saved in types.json.
"""

import json
import re
import sys
from pathlib import Path

from google._upb._message import SetAllowOversizeProtos
from zetasql.api import Analyzer, CatalogBuilder, TableBuilder
from zetasql.types import AnalyzerOptions, LanguageOptions, ProductMode, ZetaSQLBuiltinFunctionOptions

# Its answer is a tree, deeper than protobuf reads by default.
SetAllowOversizeProtos(True)
LANGUAGE = LanguageOptions.maximum_features()
LANGUAGE.product_mode = ProductMode.PRODUCT_EXTERNAL
LANGUAGE.reserved_keywords = ["QUALIFY"]
LANGUAGE.supported_statement_kinds = []
TABLE = re.compile(r"`emulated`\.`(\w+)`\.`(\w+)`")
# BigQuery's other names for int64, which the analyser leaves to each engine.
ALIASES = re.compile(r"\b(integer|bigint)\b")
VALUES = re.compile(r"'\d{4}-\d\d-\d\d[^']*'|'(model|test)\.[^']*'|'[0-9a-f-]{32,}'|\b\d+\b")


def analyse(sql: str, tables: dict) -> None:
    catalog = CatalogBuilder("emulated").with_builtin_functions(
        ZetaSQLBuiltinFunctionOptions(language_options=LANGUAGE)
    )
    for name in set(re.findall(r"`(\w+)`", sql)) & tables.keys():
        table = TableBuilder(name)
        for column, kind in tables[name]:
            table.add_column(column, kind)
        catalog.add_table(table.build())
    sql = ALIASES.sub("int64", sql)
    found = Analyzer(AnalyzerOptions(language_options=LANGUAGE), catalog.build()).analyze_statement(sql)
    if columns := getattr(found, "column_definition_list", None):
        tables[found.name_path[-1]] = [(column.name, column.type) for column in columns]
    for action in getattr(found, "alter_action_list", []):
        tables[found.name_path[-1]].append((action.column_definition.name, action.column_definition.type))


def main(path: Path) -> None:
    tables, seen, refused = {}, set(), 0
    for line in path.read_text().splitlines():
        sql = (
            re.sub(r"^\s*/\*.*?\*/", "", TABLE.sub(r"`\1__\2`", json.loads(line)), flags=re.DOTALL).strip().rstrip(";")
        )
        # Statements that differ only in their dates and numbers are one.
        if (shape := VALUES.sub("", sql)) not in seen:
            seen.add(shape)
            try:
                analyse(sql, tables)
            except Exception as error:
                refused += 1
                print(str(error)[:400], "in:", " ".join(sql.split())[:100], flush=True)
    types = {name: {column: kind.type_kind.name for column, kind in columns} for name, columns in tables.items()}
    path.with_name("types.json").write_text(json.dumps(types))
    print(f"{len(seen)} statements, {refused} refused")
    sys.exit(bool(refused))


main(Path(sys.argv[1]))
