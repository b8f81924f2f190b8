"""The odds lab's pages."""

from horses.web.lab.views import blueprint

__all__ = ["blueprint"]
