"""The host's controls, guest pages and downloads."""
