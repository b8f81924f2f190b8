"""What every way of serving does first."""

import logging

from horses.play import secret_key
from horses.play.backups import restoring
from horses.play.services import Services
from horses.settings import Settings
from horses.store.database import Database


def open_services(settings: Settings, *, is_new_key: bool = False) -> Services:
    """The key is checked before any upgrade, so that an older version can still serve."""
    database = Database(settings.find_database())
    try:
        if database.path and (news := restoring.finish(settings)):
            logging.getLogger("horses").warning(news)
        is_new = database.migrate(lambda found: secret_key.check(settings, found, is_new_key))
        secret_key.tie(settings, database)
    except BaseException:
        database.close()
        raise
    if is_new:
        place = database.path or "HORSES_DATABASE_URL"
        logging.getLogger("horses").warning("A new, empty database has been made at %s", place)
    return Services(settings, database)
