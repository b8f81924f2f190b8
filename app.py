"""The WSGI entry."""

from horses.web import create_app

app = create_app()
