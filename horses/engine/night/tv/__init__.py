"""A race on TV: a real one, watched on television, whose result the host enters."""
