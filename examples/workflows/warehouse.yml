# Copy this to .github/workflows/. It builds examples/warehouse on Postgres: for a project of your own, change
# `working-directory` and give pip the package's git URL. docs/package.md lists the variables and secrets.
name: Warehouse

on:
  pull_request:
  schedule:
    - cron: "30 1 * * *"
  workflow_dispatch:

permissions:
  actions: read
  contents: read

defaults:
  run:
    shell: bash
    working-directory: examples/warehouse

env:
  DBT_TARGET: postgres
  CURRENTS_PATH: ${{ vars.CURRENTS_PATH }}
  AWS_REGION: ${{ vars.AWS_REGION }}
  PGHOST: ${{ vars.PGHOST }}
  PGPORT: ${{ vars.PGPORT }}
  PGDATABASE: ${{ vars.PGDATABASE }}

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
      CURRENTS_TARGET_SCHEMA: pr_${{ github.event.number }}
      PGUSER: ${{ secrets.CI_PGUSER }}
      PGPASSWORD: ${{ secrets.CI_PGPASSWORD }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - name: Install
        run: |
          python -m pip install --constraint ../../requirements.lock '../..[postgres]'
          ./deps.sh
      - name: Fetch production's manifest
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh run download --name manifest --dir production
      - name: Build what has changed
        run: dbt build --select state:modified+ --defer --state production
      - name: Drop the copies of production's data
        if: always()
        run: psql --command "drop schema if exists $CURRENTS_TARGET_SCHEMA, ${CURRENTS_TARGET_SCHEMA}_braze, ${CURRENTS_TARGET_SCHEMA}_braze_internal cascade"

  daily:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 180
    concurrency: warehouse-daily
    env:
      EXPORT_TO: ${{ vars.EXPORT_TO }}
      PGUSER: ${{ secrets.PGUSER }}
      PGPASSWORD: ${{ secrets.PGPASSWORD }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - name: Install
        run: |
          python -m pip install --constraint ../../requirements.lock '../..[postgres]'
          ./deps.sh
      - name: Load, build and export
        env:
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
        run: |
          currents load
          dbt build
          currents export --to "$EXPORT_TO"
      - uses: actions/upload-artifact@v4
        with:
          name: manifest
          path: examples/warehouse/target/manifest.json
