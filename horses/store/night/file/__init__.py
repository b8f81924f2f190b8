"""A whole night, from the tables to its file's shape and back."""
