"""The rules of race night: its kinds, its terms, its card and its races."""
