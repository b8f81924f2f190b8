"""The Handicap: horses with form, fixed prices, and a score for skill."""
