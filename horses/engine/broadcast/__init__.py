"""A race as television would show it (see docs/contributors/broadcast.md)."""
