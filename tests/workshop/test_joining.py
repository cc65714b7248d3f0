import asyncio
import stat
import subprocess
import time

import asyncssh
import pytest

from classroom.workshop.throttle import Throttle
from tests.support.room import CODE, PASSWORD, choose_password
from tests.support.terminal import CLASIFICA


def test_the_server_listens_on_loopback_and_says_how_to_join(room):
    listening = [c.laddr for c in room.process.net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", room.port)]
    key = subprocess.check_output(["ssh-keygen", "-lf", room.folder / "host_key"], text=True)
    for wanted in (f"ssh -p {room.port} NAME@127.0.0.1", CODE, key.split()[1]):
        assert wanted in room.said


def test_a_new_name_gives_the_code_and_a_known_one_only_its_password(room):
    with room.ssh("Ana") as new:
        new.answer("Room code:", "otter-43")
        new.expect("That is not the room code.")
        new.settle()
        new.send(" OTTER 42\r")
        new.answer("Choose a password:", "abc")
        new.expect("Use 4 characters or more.")
        new.settle()
        new.send("a slip\r")
        new.answer("Repeat the password:", PASSWORD)
        new.expect("The two passwords differ.")
        for _time in range(2):
            new.settle()
            new.send(PASSWORD + "\r")
        new.expect("The instructor can see your work here")
        assert new.quit() == 0
        assert f"ssh -p {room.port} Ana@127.0.0.1 export > work.json" in new.text
    with room.ssh("ANA") as known:
        known.expect("Welcome back, Ana.")
        known.answer("Password:", PASSWORD)
        known.expect("Welcome to Clasifica")
        assert "Room code" not in known.text
    files = [path for path in room.folder.rglob("*") if path.is_file()]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in files)
    for path in (room.folder, room.folder / "host_key", room.home("ana") / "account.json"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


async def test_neither_the_code_nor_a_wrong_password_opens_a_known_name(connect, answering, name):
    async with connect(name):
        pass
    for guess in (CODE, "", PASSWORD.upper()):
        client = answering(password=guess)
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(name, client)
        assert client.prompts == ["Password: "]


async def test_accents_and_case_do_not_make_another_name(room, connect, answering):
    async with connect("José", answering(password="contraseña")):
        pass
    for spelling in ("JOSE\u0301", "jose"):
        client = answering(password="contrasen\u0303a")
        async with connect(spelling, client):
            assert client.prompts == ["Password: "]
    assert room.home("jose").is_dir()


@pytest.mark.parametrize(
    "bad", ["..", "../out", "a/b", ".hidden", "=1+1", "-x", "a b", "[b]x", "x" * 33, "ß" * 20]
)
async def test_a_name_that_is_not_plain_is_refused_with_the_rule(room, connect, answering, bad):
    before, client = set(room.folder.parent.rglob("account.json")), answering()
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(bad, client)
    assert (client.prompts, "letters and digits" in client.told[0]) == ([], True)
    assert set(room.folder.parent.rglob("account.json")) == before


@pytest.mark.parametrize(("bad", "advice"), [("a b", "letters and digits"), ("NAME", "own name")])
def test_a_refused_name_ends_ssh_with_no_prompt(room, bad, advice):
    with room.ssh(bad, size=(200, 24)) as client:
        client.expect("Join with another name.")
        assert client.child.wait() == 255
        assert (advice in client.text, "assword" in client.text) == (True, False)


def test_openssh_shows_accents_in_the_greeting(room):
    with room.ssh("Begoña", LC_ALL="C.UTF-8") as client:
        client.expect("Room code:")
        assert "Welcome to Clasifica, Begoña. The instructor can see" in client.text


async def test_an_export_under_a_mistyped_name_says_that_it_is_empty(connect, name):
    async with connect(name) as connection:
        assert f"{name} has no work here" in (await connection.run("export")).stderr


async def test_two_people_cannot_both_take_a_new_name(connect, answering, name):
    tries = [connect(name, answering(password=word)) for word in ("first one", "second one")]
    results = await asyncio.gather(*tries, return_exceptions=True)
    admitted = [result for result in results if not isinstance(result, Exception)]
    assert len(admitted) == 1
    admitted[0].close()


def test_a_reset_gives_a_password_for_one_use(room, name):
    room.join(name).quit()
    said = subprocess.check_output([CLASIFICA, "reset", room.folder, name.upper()], text=True)
    temporary = said.split("password ")[1].split()[0]
    with room.ssh(name) as client:
        client.answer("Password:", PASSWORD)
        client.expect("That is not your password.")
        client.settle()
        client.send(temporary + "\r")
        choose_password(client, "a new one")
        client.expect("Course map")
    with room.ssh(name) as client:
        client.answer("Password:", temporary)
        client.expect("That is not your password.")


async def test_guessing_one_name_is_slowed_and_others_still_join(connect, answering, name):
    async with connect(name):
        pass
    guesses = [
        asyncio.ensure_future(connect(name, answering(password=f"no {n}"))) for n in range(20)
    ]
    await asyncio.wait(guesses, return_when=asyncio.FIRST_COMPLETED)
    async with connect(f"{name}-friend"):
        assert sum(guess.done() for guess in guesses) < 10
    for guess in guesses:
        guess.cancel()
    await asyncio.gather(*guesses, return_exceptions=True)


async def test_misses_are_paid_for_even_if_nobody_waits_for_the_verdict(monkeypatch):
    throttle, pauses = Throttle(longest_pause=2), []

    async def sleep(seconds):
        pauses.append(round(max(seconds, 0), 1))

    async def hang_up():
        raise asyncio.CancelledError

    async def right():
        return True

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(time, "monotonic", lambda: 1000.0)
    for _ in range(7):
        with pytest.raises(asyncio.CancelledError):
            await throttle.judge("guesser", hang_up)
    assert await throttle.judge("neighbour", right)
    assert await throttle.judge("guesser", right)
    assert await throttle.judge("guesser", right)
    assert pauses == [0, 0, 0, 0.5, 1, 2, 2, 0, 2, 0]


async def test_forty_can_be_at_the_prompts_together(connect, answering, name):
    waiting = asyncio.Barrier(40)

    class Slow(answering):
        async def kbdint_challenge_received(self, *challenge):
            await waiting.wait()
            return

    tries = [connect(f"{name}-{n}", Slow()) for n in range(40)]
    results = await asyncio.wait_for(asyncio.gather(*tries, return_exceptions=True), 30)
    assert len(results) == 40
