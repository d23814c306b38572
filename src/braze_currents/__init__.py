"""The Python side of the braze_currents dbt package."""
