"""Setting up a night, and changing its details."""
