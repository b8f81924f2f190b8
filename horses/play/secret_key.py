"""Whether the key that signs cookies is there, and long enough to be safe."""

from horses.play.services import Services
from horses.settings import SHORTEST_KEY, SettingError
from horses.store import races


def warning_about(services: Services) -> str:
    """Raises SettingError if it won't do. A short one will, once purses depend on it."""
    with services.database.read() as connection:
        is_in_use = races.has_any_owner(connection)
    if is_in_use and not services.settings.saved_secret_key():
        raise SettingError(
            f"The database has players, but {services.settings.key_file} is missing or empty, and "
            "without it no browser finds its purses. Copy it from where the database came from, "
            "or set HORSES_SECRET_KEY as it was. If it is lost for good, run `horses --new-key`: "
            "nights are kept, and `horses nights` lists their host links."
        )
    if len(services.settings.find_secret_key()) >= SHORTEST_KEY:
        return ""
    fault = f"The secret key has under {SHORTEST_KEY} characters, so cookies could be forged."
    advice = "Set HORSES_SECRET_KEY to what `openssl rand -hex 32` prints."
    if not is_in_use:
        raise SettingError(f"{fault} {advice}")
    return f"{fault} {advice} Changing it parts every player from their purses, so choose the day."
