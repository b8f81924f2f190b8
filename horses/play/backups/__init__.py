"""The whole installation as one file: making backups, keeping them, and going back to one."""

from horses.play.backups.restoring import restore
from horses.play.backups.shelf import latest

__all__ = ["latest", "restore"]
