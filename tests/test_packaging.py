import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from coursekit.course.contents import course

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "coursekit", "exercises", "lessons", "own_data", "classroom", "tui")


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.*")):
        is_shipped = path.parent.name not in ("__pycache__", "answers")
        assert (site / path.relative_to(ROOT)).exists() == is_shipped
    script = "import tui.cli.launch as app; app.main(); print(app.__file__)"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, "list", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        text=True,
    )
    listing, location = printed.strip().rsplit("\n", 1)
    assert location.startswith(str(site))
    assert [entry["id"] for entry in json.loads(listing)] == list(course())


def test_ci_runs_the_readmes_test_command():
    (command,) = (
        line for line in (ROOT / "README.md").read_text().splitlines() if "/pytest" in line
    )
    assert command in (ROOT / ".ci" / "run").read_text()
