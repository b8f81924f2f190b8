"""The steps in docs/contributors/architecture.md are all that a new game needs."""

import shutil
import subprocess
import sys

from tests.support.rig import CASES
from tools.live import CHECKOUT

SPRINT = CASES / "sprint"


def test_a_game_is_an_engine_file_a_blueprint_some_templates_and_a_line_in_one_list(tmp_path):
    for folder in "horses", "templates", "static":
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    shutil.copy(SPRINT / "engine.py", tmp_path / "horses/engine/solo/sprint.py")
    shutil.copy(SPRINT / "blueprint.py", tmp_path / "horses/web/solo/sprint.py")
    shutil.copytree(SPRINT / "templates", tmp_path / "templates/solo/sprint")
    games = tmp_path / "horses/engine/registry.py"
    listed = games.read_text().replace("import cut,", "import sprint, cut,")
    games.write_text(listed.replace("LANES, EXOTICS", "LANES, EXOTICS, sprint.Sprint(horses=4)"))

    shutil.copy(SPRINT / "play.py", tmp_path)
    played = subprocess.run(
        [sys.executable, "play.py", "data"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (played.returncode, played.stderr) == (0, "")
