"""Play-money horse racing."""
