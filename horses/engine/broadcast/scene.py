"""Where and when a race is run. It changes how the race looks, and never its result."""

from typing import Literal

import msgspec

Light = Literal["day", "dusk", "floodlit"]
Surface = Literal["grass", "dirt"]
Going = Literal["firm", "good", "soft"]


class Scene(msgspec.Struct, frozen=True):
    light: Light = "day"
    surface: Surface = "grass"
    has_hurdles: bool = False
    going: Going = "good"


USUAL_SCENE = Scene()
