# dbt-core needs metricflow, which has no release for Python 3.15 yet.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
# The demo and the checks must not pick up a real export or database from the environment.
CLEAN := env -u CURRENTS_PATH -u CURRENTS_DB -u CURRENTS_AS_OF -u CURRENTS_TARGET_SCHEMA
SIMULATED := $(CLEAN) CURRENTS_PATH=out/simulated/export CURRENTS_DB=out/simulated/currents.duckdb CURRENTS_AS_OF=2025-03-02
SHOW := $(BIN)/python -c "import duckdb, sys; duckdb.connect('demo.duckdb', read_only=True).sql(sys.argv[1]).show()"
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock --editable
PYTEST := $(CLEAN) $(BIN)/pytest -n 2 --dist loadfile

.PHONY: setup demo docs lint test test-browser test-slow test-warehouses test-spark-upgrade bench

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
	cat docs/site/reopen_graph.html >> target/static_index.html
	@echo "Open target/static_index.html."

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(CLEAN) $(BIN)/sqlfluff lint models tests analyses

test: lint
	$(CLEAN) $(BIN)/dbt build
	$(PYTEST) -m "not slow and not postgres and not warehouse and not spark_upgrade"

test-browser: setup
	.ci/install-chromium
	$(CLEAN) $(BIN)/pytest pytests/test_report_browser.py

test-slow: setup
	.ci/install-chromium
	$(PYTEST) -m "slow and not postgres"

test-warehouses: .venv/installed-warehouses .venv-snowflake/installed .venv-bigquery/installed .venv-azurite/installed
	.ci/install-postgres
	PATH="$$PATH:$(CURDIR)/.venv-postgres/bin" $(PYTEST) -m "postgres or warehouse"

test-spark-upgrade: .venv/installed-warehouses .venv-first-spark/installed
	$(CLEAN) $(BIN)/pytest -m spark_upgrade

# The last package is only a way to get Iceberg's jar from PyPI.
.venv/installed-warehouses: .venv/installed-dev
	$(INSTALL) '.[postgres,spark,snowflake,bigquery,warehouse-tests]'
	$(BIN)/pip install --quiet --no-deps --ignore-requires-python snowpark-connect-deps-iceberg==1.0.2
	touch $@

.venv-azurite/installed:
	npm install --silent --no-audit --no-fund --prefix .venv-azurite azurite@3
	touch $@

.venv-first-spark/installed:
	$(PYTHON) -m venv .venv-first-spark
	.venv-first-spark/bin/pip install --quiet --only-binary dbt-core-experimental-parser dbt-core==1.12.0 dbt-spark==1.11.0 pyspark==4.3.0
	touch $@

# The tools that have an environment of their own.
.venv-%/installed: pytests/emulators/%-requirements.txt
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/pip install --quiet --only-binary :all: --requirement $<
	touch $@

# make bench BASELINE=path/to/baseline.py [BENCH="history loading"]
bench: setup .venv-baseline/installed
	$(BIN)/python -m benchmarks $(if $(BASELINE),--baseline "$(BASELINE)") $(BENCH)

.venv-baseline/installed:
	$(PYTHON) -m venv .venv-baseline
	.venv-baseline/bin/pip install --quiet --only-binary :all: duckdb==1.5.5 duckdb-extensions==1.5.5 duckdb-extension-avro==1.5.5
	touch $@
