"""Saving a night as one file, and opening a file that may be a stranger's."""
