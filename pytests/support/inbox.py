"""A warehouse on Postgres, whose events arrive as Avro files through `currents load`."""

from .export import Export
from .postgres import PostgresWarehouse
from .warehouse import Warehouse

INTERNAL = "main_braze_internal"


class LoadedWarehouse(PostgresWarehouse):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.export = Export(self.folder / "export")

    def environment(self, as_of=None, env=None) -> dict[str, str]:
        return super().environment(as_of, {"CURRENTS_PATH": "export"} | (env or {}))

    def _arguments(self, dbt_args, vars) -> list[str]:
        return Warehouse._arguments(self, dbt_args, vars)

    def currents(self, *arguments, **settings) -> str:
        """Run a command as `dbt` runs dbt, and return its output. If it fails, it must do so with a message."""
        output = self.dbt("currents", *arguments, **settings).output
        assert "Traceback" not in output and self.server.password not in output, output
        return output

    def waiting(self) -> list[str]:
        """The id of each row in the inbox."""
        return sorted(row["id"] for row in self.rows(f"select id from {INTERNAL}.braze_inbox_rows"))
