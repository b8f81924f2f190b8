"""The Windows installer; docs/contributors/installer.md describes it."""
