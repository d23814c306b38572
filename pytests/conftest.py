"""Fixtures that run real dbt builds in temporary folders."""

import sys
from importlib.metadata import version
from itertools import count

import pytest
from support import caches
from support.postgres import PostgresWarehouse
from support.postgres_server import serve_postgres
from support.spark_server import serve_spark
from support.warehouse import Warehouse


@pytest.fixture(scope="session")
def parse_cache(pytestconfig):
    """The folder of dbt's saved parses and compiled Jinja. It outlives the session; `--cache-clear` empties it."""
    versions = [sys.implementation.cache_tag, *map(version, ("dbt-core", "dbt-common", "dbt-adapters", "jinja2"))]
    folder = pytestconfig.cache.mkdir("_".join(versions))
    caches.prune(folder)
    return folder


@pytest.fixture
def new_warehouse(tmp_path, parse_cache):
    """Make any number of empty warehouses, each with its own export."""
    numbers = count(1)
    return lambda: Warehouse(tmp_path / f"warehouse_{next(numbers)}", parse_cache)


@pytest.fixture
def warehouse(new_warehouse):
    return new_warehouse()


@pytest.fixture(scope="module")
def shared_warehouse(tmp_path_factory, parse_cache):
    """Like `new_warehouse`, for fixtures whose builds a whole module shares."""
    return lambda: Warehouse(tmp_path_factory.mktemp("shared") / "warehouse", parse_cache)


@pytest.fixture(scope="session")
def postgres_server():
    with serve_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def new_postgres(tmp_path_factory, parse_cache, postgres_server):
    """Make any number of empty warehouses on Postgres, each in a database of its own."""
    return lambda: PostgresWarehouse(tmp_path_factory.mktemp("postgres"), parse_cache, postgres_server)


@pytest.fixture
def postgres(new_postgres):
    return new_postgres()


@pytest.fixture(scope="session")
def spark_port(tmp_path_factory):
    with serve_spark(tmp_path_factory.mktemp("spark_server")) as port:
        yield port


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "postgres_server" in item.fixturenames:
            item.add_marker(pytest.mark.postgres)


@pytest.fixture
def s3(monkeypatch):
    """An empty bucket on loopback. This process, and any that it starts, has the environment to reach it."""
    from support.s3 import serve  # Its import takes a second.

    with serve() as server:
        for name, value in server.env.items():
            if value is None:
                monkeypatch.delenv(name)
            else:
                monkeypatch.setenv(name, value)
        yield server
