"""The rules of the games: pure, with no web, database, clock or global randomness."""
