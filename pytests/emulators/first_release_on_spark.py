"""Build with the first release on Spark 4, and save each table and view of its schemas as Parquet.

Run it in that release's folder, with the Python of .venv-first-spark. The arguments are where to save, and dbt's vars
for each build. The tests' own Spark is older, and cannot open this one's metastore.
"""

import sys
from pathlib import Path

from dbt.cli.main import dbtRunner
from pyspark.sql import SparkSession

SAVED = ("stg_braze_event_store", "snapshot_braze_customers", "fct_braze_events", "int_braze_", "braze_")

folder, builds = Path(sys.argv[1]), sys.argv[2:]
settings = {
    "spark.driver.memory": "3g",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.ui.enabled": "false",
    "spark.log.level": "ERROR",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
}
spark = SparkSession.builder.config(map=settings).enableHiveSupport().getOrCreate()
for variables in builds:
    assert dbtRunner().invoke(["build", "--target", "spark", "--vars", variables]).success
for schema in ("braze", "braze_braze_internal"):
    for row in spark.sql(f"show tables in {schema}").collect():
        if not row.isTemporary and row.tableName.startswith(SAVED):
            spark.table(f"{schema}.{row.tableName}").write.parquet(str(folder / f"{schema}.{row.tableName}"))
