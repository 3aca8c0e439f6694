"""What any long-running program needs: a clock, queues, logs, metrics, settings and workers."""
