"""A night as one file: what it holds, and how that is packed."""
