"""Try the user's tables against the compiled checks, which spares a dbt run for each case."""

from braze_currents.typed_tables import read_files

from .warehouse import Warehouse

RATES = "braze_exchange_rates"
MERGES = "braze_historical_merges"
ERASURES = "braze_erasure_requests"
FIGURES = "braze_dashboard_figures"
EXCLUSIONS = "braze_exclusions"

HEADERS = {
    RATES: ("currency", "rate_date", "rate"),
    MERGES: ("user_id", "orphaned_by_id", "merged_at"),
    ERASURES: ("user_id", "external_user_id", "app_group_id"),
    FIGURES: ("date", "sessions", "purchases"),
    EXCLUSIONS: ("kind", "value", "note"),
}
UP_TO_THE_RECORD = ("-s", "+stg_braze_inputs")


class Checks:
    """A warehouse with each of the five tables, as text, in the target's schema."""

    def __init__(self, warehouse: Warehouse):
        self.warehouse = warehouse
        warehouse.execute("create schema if not exists main")
        for table, header in HEADERS.items():
            columns = ", ".join(f'"{name}" text' for name in header)
            warehouse.execute(f"create table main.{table} ({columns})")
        warehouse.build("2025-03-02", *UP_TO_THE_RECORD)
        self._query = next(warehouse.target.glob("compiled/**/stg_braze_input_rows.sql")).read_text()

    def table(self, table: str, *rows: tuple) -> list[dict]:
        with self.warehouse.connect() as connection:
            for row in rows:
                connection.execute(f"insert into main.{table} values (?, ?, ?)", row)
            return self._read(connection, f"main.{table}")

    def file(self, table: str, text: str) -> list[dict]:
        path = self.warehouse.folder / "typed.csv"
        path.write_text(text)
        with self.warehouse.connect() as connection:
            files = "main_braze_internal.stg_braze_input_files"
            connection.from_arrow(read_files([{"input": table, "path": str(path)}])).insert_into(files)
            return self._read(connection, files)

    def _read(self, connection, filled: str) -> list[dict]:
        try:
            cursor = connection.execute(f"select * from ({self._query}) as checked order by line")
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
        finally:
            connection.execute(f"delete from {filled}")
