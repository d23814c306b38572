PYTHON ?= python3
BIN := .venv/bin
# The demo and the checks must not pick up a real export or database from the environment.
CLEAN := env -u CURRENTS_PATH -u CURRENTS_DB -u CURRENTS_AS_OF -u CURRENTS_TARGET_SCHEMA

.PHONY: setup demo lint test

setup: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

demo: setup
	$(CLEAN) $(BIN)/dbt build

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(CLEAN) $(BIN)/sqlfluff lint models tests analyses

test: lint
	$(CLEAN) $(BIN)/dbt build
	$(BIN)/pytest -n 2 --dist worksteal
