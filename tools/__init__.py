"""Scripts for working on Horses. Run one with `uv run python -m tools.NAME`."""
