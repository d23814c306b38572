#!/bin/sh
# `dbt deps`. Where the dbt hub cannot be reached, set DBT_UTILS_PATH to a checkout of dbt-utils.
set -eu
[ -n "${DBT_UTILS_PATH:-}" ] || exec dbt deps
utils=$(cd "$DBT_UTILS_PATH" && pwd)
rm -rf dbt_packages
mkdir dbt_packages
ln -s "$utils" dbt_packages/dbt_utils
ln -s ../../.. dbt_packages/braze_currents
