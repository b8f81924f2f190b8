"""What a player does in the Handicap, beyond what any solo game has."""
