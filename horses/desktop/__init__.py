"""Horses as a program with an icon."""
