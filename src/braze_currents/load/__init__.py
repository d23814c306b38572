"""`currents load`: reads files for an engine that cannot read them inside a build."""
