"""Finds the runners in a list from a newspaper or a racing site."""
