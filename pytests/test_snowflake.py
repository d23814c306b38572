"""Snowflake's real adapter against an emulator, which accepts much that Snowflake would not."""

import re

import pytest
from support.emulators import emulate
from support.remote import SnowflakeWarehouse
from support.twins import MODELS, SETTINGS, Twins
from support.warehouse import PROJECT

pytestmark = pytest.mark.warehouse


@pytest.fixture(scope="module")
def twins(tmp_path_factory, parse_cache, shared_warehouse):
    folder = tmp_path_factory.mktemp("snowflake")
    with emulate("snowflake", folder) as port:
        twins = Twins(shared_warehouse(), SnowflakeWarehouse(folder, parse_cache, port, "test", SETTINGS, MODELS))
        twins.first_build()
        twins.build_with_late_rows_and_an_erasure()
        twins.assert_same("snapshot|dim_braze_(customers|visits|daily_play)")
        twins.restate()
        yield twins


def test_every_mart_equals_duckdbs(twins):
    twins.assert_same()


def test_the_commands_write_what_they_do_on_duckdb(twins):
    twins.assert_same_commands()


def test_every_function_is_one_of_snowflakes(twins):
    known = (PROJECT / "pytests/emulators/snowflake_functions.txt").read_text()
    sql = re.sub(r"--[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'", "", "\n".join(twins.other.statements.read()), flags=re.DOTALL)
    called = set(re.findall(r"\b([a-z_]\w*)\(", sql.lower()))
    assert len(called) > 50
    assert not called - set(re.sub("#.*", "", known).split())
