"""The solo games' pages. Each game has a module with its own name."""
