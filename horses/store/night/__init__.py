"""The queries of race night."""
