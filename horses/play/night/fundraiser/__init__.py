"""What a fundraiser adds: selling, the desk, tables, slides and the takings."""
