"""The odds lab: tables and simulation on top of the engine. Only `simulation` needs NumPy."""
