"""Fixtures that run real dbt builds in temporary folders."""

import os
from itertools import count

import pytest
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
