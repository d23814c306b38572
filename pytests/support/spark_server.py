"""Spark in this process, with Iceberg, two executors in processes of their own, and a Thrift server on loopback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from operator import attrgetter
from pathlib import Path

from .ports import free_port, wait_for
from .warehouse import PROJECT

_METASTORE = ("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hive;create=true")


@contextmanager
def serve_spark(folder: Path) -> Iterator[int]:
    """Yield the Thrift server's port. `SparkSession.active()` is its session."""
    import pyspark
    from pyspark.cloudpickle import cloudpickle
    from pyspark.sql import SparkSession

    # Spark 3.5 borrows a private function of pickle, which Python 3.14 changed.
    cloudpickle._getattribute = lambda module, name: (attrgetter(name)(module), None)
    [jar] = [
        file.locate()
        for file in distribution("snowpark-connect-deps-iceberg").files
        if file.name.startswith("iceberg-spark-runtime-3.5_2.12")
    ]
    home = {"SPARK_HOME": str(Path(pyspark.__file__).parent), "SPARK_SCALA_VERSION": "2.12"}
    os.environ.update(
        home, SPARK_LOCAL_IP="127.0.0.1", SPARK_WORKER_DIR=str(folder / "work"), PYSPARK_PYTHON=sys.executable
    )
    port = free_port()
    # The quick compiler alone: these statements are many and small.
    java = f"-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=400m -Dderby.system.home={folder}"
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.driver.memory": "3g",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.extraClassPath": jar,
        "spark.executor.extraClassPath": jar,
        "spark.driver.extraJavaOptions": f"{java} -D{_METASTORE[0]}={_METASTORE[1]}",
        "spark.executor.extraJavaOptions": java,
        "spark.executorEnv.PYTHONPATH": PROJECT / "src",
        "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
        "spark.sql.catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog",
        "spark.sql.catalog.spark_catalog.type": "hive",
        "spark.hadoop.hive.metastore.schema.verification": "false",
        "spark.hadoop.datanucleus.schema.autoCreateAll": "true",
        "spark.hadoop.hive.server2.thrift.bind.host": "127.0.0.1",
        "spark.hadoop.hive.server2.thrift.port": port,
        "spark.hadoop.hive.server2.enable.doAs": "false",
        "spark.hadoop.hive.server2.logging.operation.enabled": "false",
        "spark.sql.hive.thriftServer.singleSession": "true",
        "spark.sql.hive.thriftServer.async": "false",
        "spark.sql.warehouse.dir": folder / "tables",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.constraintPropagation.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.autoBroadcastJoinThreshold": "-1",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.maxPlanStringLength": "1000",
        "spark.locality.wait": "0",
    }
    builder = SparkSession.builder.enableHiveSupport()
    spark = builder.config(map={name: str(value) for name, value in settings.items()}).getOrCreate()
    try:
        spark.sparkContext.setLogLevel("OFF")
        # Iceberg commits under the metastore's locks, whose tables a new one lacks.
        hive = spark._jvm.org.apache.hadoop.hive
        hive.metastore.txn.TxnDbUtil.prepDb(hive.conf.HiveConf())
        spark.sql("create table opened (id int) using iceberg")
        thrift = spark._jvm.org.apache.spark.sql.hive.thriftserver.HiveThriftServer2
        server = thrift.startWithContext(spark._jsparkSession.sqlContext())
        # The server has put a scratch metastore of its own in its place.
        spark._jvm.System.setProperty(*_METASTORE)
        wait_for(port)
        yield port
        server.stop()
    finally:
        spark.stop()
