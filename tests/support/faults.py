"""What every fault has in common."""

from click.testing import CliRunner

from horses.cli import main
from horses.play.audit import audit
from tools.live import free_port


def refusal_to_start(tmp_path, **settings):
    env = {"HORSES_DATA_DIR": str(tmp_path / "data"), **settings}
    run = CliRunner(env=env).invoke(main, ["--port", str(free_port())])
    (line,) = run.output.splitlines()
    assert run.exit_code == 1
    return line


def assert_recovered(rig, player, form):
    assert player.get("/healthz").status == 200
    assert [player.send(form).balance for _ in range(2)] == [9000, 9000]
    assert audit(rig.services).faults == []
