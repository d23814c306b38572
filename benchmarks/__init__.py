"""Times the commands that users run, on simulated exports. See docs/performance.md."""
