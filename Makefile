PYTHON ?= python3
BIN := .venv/bin
# The demo and the checks must not pick up a real export or database from the environment.
CLEAN := env -u CURRENTS_PATH -u CURRENTS_DB -u CURRENTS_AS_OF -u CURRENTS_TARGET_SCHEMA
SIMULATED := $(CLEAN) CURRENTS_PATH=out/simulated/export CURRENTS_DB=out/simulated/currents.duckdb CURRENTS_AS_OF=2025-03-02
SHOW := $(BIN)/python -c "import duckdb, sys; duckdb.connect('demo.duckdb', read_only=True).sql(sys.argv[1]).show()"

.PHONY: setup demo docs lint test test-spark bench

setup: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

demo: setup
	$(CLEAN) $(BIN)/dbt build
	@$(SHOW) "select customer_id, external_user_id, sessions_lifetime, revenue_lifetime from dim_braze_customers order by 1"
	@$(SHOW) "select session_id, status, duration_seconds, flush_delay_seconds from dim_braze_sessions order by started_at"
	rm -rf out/simulated
	$(BIN)/currents simulate out/simulated/export --profiles 5000 --days 60 --start 2025-01-01
	$(SIMULATED) $(BIN)/dbt build --quiet
	$(SIMULATED) $(BIN)/currents report --to out/report.html
	@echo "Open out/report.html. Query the small demo in demo.duckdb, and the simulated export in out/simulated/currents.duckdb."

docs: setup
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
	$(BIN)/pytest -n 2 --dist loadfile -m "not spark"

test-spark: setup
	$(BIN)/pip install --quiet -c requirements.lock -e '.[spark]'
	$(CLEAN) $(BIN)/pytest -m spark

# make bench BASELINE=path/to/baseline.py [BENCH="history loading"]
bench: setup .venv-baseline/installed
	$(BIN)/python -m benchmarks $(if $(BASELINE),--baseline "$(BASELINE)") $(BENCH)

.venv-baseline/installed:
	$(PYTHON) -m venv .venv-baseline
	.venv-baseline/bin/pip install --quiet duckdb==1.5.5 duckdb-extensions==1.5.5 duckdb-extension-avro==1.5.5
	touch $@
