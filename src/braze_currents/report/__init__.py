"""`currents report`: the health of a warehouse on one page."""
