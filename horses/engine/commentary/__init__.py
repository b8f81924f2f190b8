"""The call of a race (see docs/contributors/commentary.md)."""
