"""Measures the figures in docs/performance.md. Each part runs on loopback, for a bounded time."""
