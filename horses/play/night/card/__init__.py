"""Changes to a night's card."""
