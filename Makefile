PYTHON ?= python3
BIN := .venv/bin
# The demo and the checks must not pick up a real export or database from the environment.
CLEAN := env -u CURRENTS_PATH -u CURRENTS_DB -u CURRENTS_AS_OF -u CURRENTS_TARGET_SCHEMA

.PHONY: setup demo docs lint test test-spark bench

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

# make bench BASELINE=path/to/baseline.py [BENCH="history loading"]
bench: setup .venv-baseline/installed
	$(BIN)/python -m benchmarks $(if $(BASELINE),--baseline "$(BASELINE)") $(BENCH)

.venv-baseline/installed:
	$(PYTHON) -m venv .venv-baseline
	.venv-baseline/bin/pip install --quiet duckdb==1.5.5 duckdb-extensions==1.5.5 duckdb-extension-avro==1.5.5
	touch $@
