"""From a paste or a file to rows, and from rows to a card, runners or names."""
