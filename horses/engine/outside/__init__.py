"""An outside race: a real one, watched on television, whose result the host enters."""
