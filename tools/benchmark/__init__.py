"""Measures the figures in docs/contributors/performance.md, on loopback and for a bounded time."""
