"""Reads the rows of new Avro files. What the rows mean is decided in the dbt models."""
