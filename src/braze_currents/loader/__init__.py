"""Lands the rows of new Avro files in DuckDB. What the rows mean is decided in the dbt models."""
