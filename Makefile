PYTHON ?= python3
BIN := .venv/bin
# The demo and the checks must not pick up a real export or database from the environment.
CLEAN := env -u CURRENTS_PATH -u CURRENTS_DB -u CURRENTS_AS_OF -u CURRENTS_TARGET_SCHEMA
SIMULATED := $(CLEAN) CURRENTS_PATH=out/simulated/export CURRENTS_DB=out/simulated/currents.duckdb CURRENTS_AS_OF=2025-03-02
SHOW := $(BIN)/python -c "import duckdb, sys; duckdb.connect('demo.duckdb', read_only=True).sql(sys.argv[1]).show()"
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock --editable
PYTEST := $(CLEAN) $(BIN)/pytest -n 2 --dist loadfile

.PHONY: setup demo docs lint test test-slow test-warehouses bench

setup: .venv/installed-dev

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

# One of the extras in pyproject.toml.
.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@

demo: .venv/installed
	$(CLEAN) $(BIN)/dbt build
	@$(SHOW) "select customer_id, external_user_id, sessions_lifetime, revenue_lifetime from dim_braze_customers order by 1"
	@$(SHOW) "select session_id, status, duration_seconds, flush_delay_seconds from dim_braze_sessions order by started_at"
	rm -rf out/simulated
	$(BIN)/currents simulate out/simulated/export --profiles 5000 --days 60 --start 2025-01-01
	$(SIMULATED) $(BIN)/dbt build --quiet
	$(SIMULATED) $(BIN)/currents report --to out/report.html
	@echo "Open out/report.html. Query the small demo in demo.duckdb, and the simulated export in out/simulated/currents.duckdb."

docs: .venv/installed
	$(CLEAN) $(BIN)/dbt build --quiet
	$(CLEAN) $(BIN)/dbt docs generate --static
	@echo "Open target/static_index.html."

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(CLEAN) $(BIN)/sqlfluff lint models tests analyses

test: lint
	$(CLEAN) $(BIN)/dbt build
	$(PYTEST) -m "not slow and not postgres"

test-slow: setup
	.ci/install-chromium
	$(PYTEST) -m "slow and not postgres"

test-warehouses: setup .venv/installed-postgres
	.ci/install-postgres
	PATH="$$PATH:$(CURDIR)/.venv-postgres/bin" $(PYTEST) -m postgres

# make bench BASELINE=path/to/baseline.py [BENCH="history loading"]
bench: setup .venv-baseline/installed
	$(BIN)/python -m benchmarks $(if $(BASELINE),--baseline "$(BASELINE)") $(BENCH)

.venv-baseline/installed:
	$(PYTHON) -m venv .venv-baseline
	.venv-baseline/bin/pip install --quiet duckdb==1.5.5 duckdb-extensions==1.5.5 duckdb-extension-avro==1.5.5
	touch $@
