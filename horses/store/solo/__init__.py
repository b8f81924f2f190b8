"""The queries that only a solo game has."""
