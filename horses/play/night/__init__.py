"""Race night: what the host and the guests do, and what the room sees."""
