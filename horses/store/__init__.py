"""The database: its schema, its migrations, and every query."""
