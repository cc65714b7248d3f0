import sys
from dataclasses import replace

import pytest
from hypothesis import settings

from classroom.learner.learner import Learner
from coursekit.course.manifest import use_course
from coursekit.i18n import LANGUAGES, set_language
from coursekit.sandbox.client import Sandbox
from tests.support.sandboxes import sandbox_without_fork
from tui.render import ascii

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
collect_ignore = [] if sys.platform == "linux" else ["workshop"]  # Only Linux has asyncssh.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a learner's folder of its own, and starts the built-in course in English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CLASIFICA_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "VISUAL", "EDITOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    set_language("en")
    use_course(None)
    ascii.enable(False)
    monkeypatch.setattr("classroom.learner.reading.learner_seed", lambda record: "seed")
    return folder


@pytest.fixture(params=list(LANGUAGES))
def language(request, home):
    set_language(request.param)
    return request.param


@pytest.fixture(scope="session")
def sandbox(pytestconfig):
    with sandbox_without_fork() if pytestconfig.option.spares else Sandbox() as shared:
        yield shared


@pytest.fixture
def learner(home):
    person = Learner(home)
    yield person
    person.close()


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite the stored screens")
    parser.addoption("--spares", action="store_true", help="run code without fork, as on Windows")


def pytest_configure(config):
    config.addinivalue_line("markers", "unix: needs what Windows lacks, and is skipped there")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("unix"):
        pytest.skip("needs Unix")


def pytest_make_parametrize_id(val):
    """A test's name goes into an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > 5000:
        return f"{len(val)} long"
    return None


@pytest.fixture
def patient_tutor(monkeypatch):
    """The tutor gives way to all other work, so on a busy machine it needs longer by the clock."""
    from coursekit.tutor import tutor

    monkeypatch.setattr(tutor, "LIMITS", replace(tutor.LIMITS, cpu_seconds=10, wall_seconds=60))
