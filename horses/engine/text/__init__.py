"""Money, names and times, to and from the ways that people write them."""
