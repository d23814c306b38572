"""Give a warehouse one of the user's own tables, on any engine and with no var."""

COLUMNS = {
    "braze_exchange_rates": ("currency", "rate_date", "rate"),
    "braze_historical_merges": ("user_id", "orphaned_by_id", "merged_at"),
    "braze_erasure_requests": ("user_id", "external_user_id", "app_group_id"),
    "braze_exclusions": ("kind", "value", "app_group_id", "note"),
}


def put_table(warehouse, name: str, rows=()) -> None:
    """Replace the table's rows. A row may leave out its last columns."""
    columns = COLUMNS[name]
    with warehouse.connect() as connection:
        connection.execute("create schema if not exists main")
        connection.execute(f"create table if not exists main.{name} ({', '.join(f'{c} text' for c in columns)})")
        connection.execute(f"delete from main.{name}")
        for row in rows:
            values = [None if value is None else str(value) for value in row] + [None] * (len(columns) - len(row))
            connection.execute(f"insert into main.{name} values ({', '.join('?' * len(columns))})", values)
