"""`currents export`: the Decisioning Studio assets as daily files."""
