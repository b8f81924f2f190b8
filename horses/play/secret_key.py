"""Whether the key that signs cookies is long enough to be safe."""

from horses.play.course import Course
from horses.settings import SHORTEST_KEY, SettingError
from horses.store import races


def warning_about(course: Course) -> str:
    """A new installation is refused a short one. An old one's purses depend on it."""
    if len(course.settings.find_secret_key()) >= SHORTEST_KEY:
        return ""
    fault = f"The secret key has under {SHORTEST_KEY} characters, so cookies could be forged."
    advice = "Set HORSES_SECRET_KEY to what `openssl rand -hex 32` prints."
    with course.database.read() as connection:
        if not races.has_any_owner(connection):
            raise SettingError(f"{fault} {advice}")
    return f"{fault} {advice} Changing it parts every player from their purses, so choose the day."
