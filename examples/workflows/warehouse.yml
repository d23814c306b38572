# Copy this to .github/workflows/. It builds examples/warehouse: for a project of your own, change `working-directory`
# and give pip the package's git URL. docs/package.md lists the variables and secrets.
name: Warehouse

on:
  pull_request:
  schedule:
    - cron: "30 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash
    working-directory: examples/warehouse

env:
  CURRENTS_PATH: ${{ vars.CURRENTS_PATH }}
  AWS_REGION: ${{ vars.AWS_REGION }}

jobs:
  pull-request:
    # A fork's pull request gets no secrets.
    if: github.event_name == 'pull_request' && !github.event.pull_request.head.repo.fork
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency:
      group: warehouse-pr-${{ github.event.number }}
      cancel-in-progress: true
    env:
      CURRENTS_DB: pull_request.duckdb
      CURRENTS_TARGET_SCHEMA: pr_${{ github.event.number }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install
        run: |
          python -m pip install --constraint ../../requirements.lock ../..
          ./deps.sh
      - name: Build the last three days
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.READER_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.READER_SECRET_ACCESS_KEY }}
        run: |
          dbt build --vars "{load_from: $(date -u -d '3 days ago' +%F)}"

  daily:
    if: github.event_name != 'pull_request'
    # The database is the only lasting copy of the events, so it needs a disk that outlives the job.
    runs-on: self-hosted
    timeout-minutes: 180
    concurrency: warehouse-daily
    env:
      CURRENTS_DB: ${{ vars.CURRENTS_DB }}
      EXPORT_TO: ${{ vars.EXPORT_TO }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install
        run: |
          python -m pip install --constraint ../../requirements.lock ../..
          ./deps.sh
      - name: Build, publish and export
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.EXPORTER_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.EXPORTER_SECRET_ACCESS_KEY }}
        run: |
          [[ "$CURRENTS_DB" == /* ]] || { echo "CURRENTS_DB must be an absolute path, outside the checkout."; exit 1; }
          dbt build
          currents publish --include dim_customers
          currents export --to "$EXPORT_TO"
