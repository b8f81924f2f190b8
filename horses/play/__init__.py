"""What a player does: one function and one transaction for each action."""
