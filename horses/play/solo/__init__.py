"""What a player does in a solo game."""
