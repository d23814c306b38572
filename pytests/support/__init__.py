"""Helpers for tests that run real builds on real Avro files."""
