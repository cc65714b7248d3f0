import itertools
import os
import subprocess

import asyncssh
import pytest

from tests.support.room import CODE, PASSWORD, ServedRoom

_numbers = itertools.count()


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "room"
    marker = folder.with_name("editor-ran")
    impatience = {"KEEPALIVE_SECONDS": 2, "STALL_SECONDS": 6, "SECONDS_TO_LEAVE": 1}
    instructors = {"EDITOR": f"touch {marker}", "INSTRUCTOR_TOKEN": "not for learners"}
    with ServedRoom(folder, limits=impatience, **instructors) as served:
        served.editor_marker = marker
        yield served
    assert "Traceback" not in served.said, served.said


@pytest.fixture
def name():
    return f"learner{next(_numbers)}"


@pytest.fixture
def ssh(tmp_path):
    askpass = tmp_path / "askpass"
    askpass.write_text(f"#!/bin/sh\necho '{PASSWORD}'\n")
    askpass.chmod(0o700)
    environment = os.environ | {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}

    def run(room, name, command, data=b""):
        arguments = ["ssh", *room.ssh_options(), "-l", name, "127.0.0.1", command]
        return subprocess.run(arguments, input=data, capture_output=True, env=environment)

    return run


class Answering(asyncssh.SSHClient):
    def __init__(self, code=CODE, password=PASSWORD):
        self.code, self.password = code, password
        self.prompts, self.told = [], []

    def kbdint_auth_requested(self):
        return None if self.prompts or self.told else ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        self.prompts += [prompt for prompt, _echo in prompts]
        return [self.code if "code" in prompt else self.password for prompt, _echo in prompts]

    def auth_banner_received(self, msg, lang):
        self.told.append(msg)


@pytest.fixture
def answering():
    return Answering


@pytest.fixture
def connect(room):
    def connected(name, client=None, served=room, **options):
        return asyncssh.connect(
            "127.0.0.1",
            served.port,
            username=name,
            client_factory=lambda: client or Answering(),
            known_hosts=None,
            config=None,
            client_keys=None,
            gss_host=None,
            **{"agent_path": None} | options,
        )

    return connected
