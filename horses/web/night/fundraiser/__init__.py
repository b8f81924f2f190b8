"""A fundraiser's pages: owners, tables, printouts, the desk and the takings."""
