"""The rules of the games that one player has to themselves."""
