"""Getting screens to Discord: within its limits, and through its faults."""
