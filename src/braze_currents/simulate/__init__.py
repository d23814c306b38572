"""A seeded imitation of a Braze Currents export. The entry point is `run.simulate`."""
