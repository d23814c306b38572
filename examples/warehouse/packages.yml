packages:
  # In a project of your own, use `git:` with this repository's URL and a `revision:`.
  - local: ../..
  - package: dbt-labs/dbt_utils
    version: [">=1.3.0", "<2.0.0"]
