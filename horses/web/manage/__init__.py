"""The page of the person whose computer this is, and the ways to it."""

from horses.web.manage import actions, arrivals, views

views.blueprint.register_blueprint(actions.blueprint)
AREAS = views, arrivals
