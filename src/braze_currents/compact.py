"""`currents compact`: DuckDB keeps a deleted row's bytes until it reuses the space, so erasure ends with a rewrite."""

import os

import click

from .location import Location, warehouse_options
from .sql import identifier, text
from .warehouse import open_file
from .whole_files import flush, staging


@click.command()
@warehouse_options
def compact(location: Location) -> None:
    """Rewrite the database file, so that erased data leaves it."""
    with open_file(location, read_only=False) as warehouse:
        path = warehouse.path.resolve()
        # Empties the write-ahead log, which would not fit the new file.
        warehouse.rows("checkpoint")
        before = path.stat()
        with staging(path.with_name(f".{path.name}.staging")) as stage:
            copy = stage / "copy"
            warehouse.rows(f"attach {text(copy)} as braze_next")
            warehouse.rows(f"copy from database {identifier(warehouse.catalog)} to braze_next")
            warehouse.rows("checkpoint braze_next")
            warehouse.rows("detach braze_next")
            flush(copy)
            copy.chmod(before.st_mode)
            if (copy.stat().st_uid, copy.stat().st_gid) != (before.st_uid, before.st_gid):
                os.chown(copy, before.st_uid, before.st_gid)
            # Locked before it takes the name, so that no build starts until the old file is closed too.
            warehouse.rows(f"attach {text(copy)} as braze_next (read_only)")
            size = copy.stat().st_size
            copy.replace(path)
    click.echo(f"Compacted {warehouse.path} from {before.st_size / 1e6:,.1f} MB to {size / 1e6:,.1f} MB.")
