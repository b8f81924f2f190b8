"""The card's editor, and bringing in a sheet or runners."""
