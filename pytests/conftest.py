"""Fixtures that run real dbt builds in temporary folders."""

import os
from itertools import count

import pytest
from support.s3 import serve
from support.warehouse import Warehouse


@pytest.fixture(scope="session")
def parse_cache(tmp_path_factory):
    """The folder of saved dbt parses, shared by all workers of one test session."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "parse_cache"
    folder.mkdir(exist_ok=True)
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


@pytest.fixture
def s3(monkeypatch):
    """An empty bucket on loopback. This process, and any that it starts, has the environment to reach it."""
    with serve() as server:
        for name, value in server.env.items():
            if value is None:
                monkeypatch.delenv(name)
            else:
                monkeypatch.setenv(name, value)
        yield server
