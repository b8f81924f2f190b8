"""Race night's pages."""

from horses.web.night import door, downloads, host, phone, screen

AREAS = (door, downloads, host, phone, screen)
