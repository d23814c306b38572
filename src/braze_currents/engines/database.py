"""What DuckDB and Postgres do alike."""

from abc import ABC, abstractmethod

from ..sql import parts, text
from . import Rows


class Database(ABC):
    @abstractmethod
    def rows(self, sql: str) -> Rows: ...

    def columns(self, relation: str) -> list[str]:
        catalog, schema, name = map(text, parts(relation))
        where = f"table_catalog = {catalog} and table_schema = {schema} and table_name = {name}"
        found = self.rows(f"select column_name from information_schema.columns where {where} order by ordinal_position")
        return [column for (column,) in found]

    def computed(self, name: str, relation: str) -> str:
        self.rows(f"create temporary table if not exists computed_{name} as select * from {relation}")
        return f"computed_{name}"
