"""Call the project's macros without dbt, for those that only check settings."""

import datetime
import re
from functools import cache
from types import SimpleNamespace

import pytz
from dbt_common.clients.jinja import get_environment
from dbt_common.exceptions.macros import MacroReturn

from .warehouse import PROJECT

_MACRO = re.compile(r"\{%-? macro (\w+)\(.*?endmacro -?%\}", re.DOTALL)


class Stopped(Exception):
    pass


class Macros:
    """Stands for `braze_currents`, with the given vars. Keyword arguments add to dbt's context."""

    def __init__(self, vars: dict, **context):
        self._context = {
            "braze_currents": self,
            "var": vars.get,
            "env_var": lambda name, default: default,
            "execute": True,
            "modules": SimpleNamespace(re=re, datetime=datetime, pytz=pytz),
            "return": _thrower(MacroReturn),
            "exceptions": SimpleNamespace(raise_compiler_error=_thrower(Stopped)),
        } | context

    def __getattr__(self, name: str):
        if name not in _sources():
            raise AttributeError(name)

        def call(*arguments, **keywords):
            try:
                return getattr(_template(name).make_module(self._context), f"dbt_macro__{name}")(*arguments, **keywords)
            except MacroReturn as returned:
                return returned.value

        return call


def _thrower(kind):
    def throw(value):
        raise kind(value)

    return throw


@cache
def _sources() -> dict[str, str]:
    return {
        found[1]: found[0]
        for path in (PROJECT / "macros").rglob("*.sql")
        for found in _MACRO.finditer(path.read_text())
    }


@cache
def _template(name: str):
    return get_environment().from_string(_sources()[name])
