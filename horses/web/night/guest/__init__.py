"""A guest's way in, and their phone."""
