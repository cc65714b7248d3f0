import asyncio
import signal

import pytest

from classroom.workshop.join_details import JoinDetails
from classroom.workshop.room import Room
from classroom.workshop.server import Server
from coursekit.sandbox.forks import WarmProcess
from tests.support.room import CODE, F12, ServedRoom, choose_password
from tests.support.terminal import CTRL_R, RIGHT, Terminal, is_gone, wait_until

TYPED = "return 'typed a moment ago'"


def start_typing(room, name):
    client = room.join(name)
    client.open("sigmoid", "def sigmoid")
    client.send(TYPED)
    client.expect(TYPED)
    return client


def test_a_utf8_locale_with_no_suffix_keeps_its_accents(room, name):
    with room.ssh(name, options=["-o", "SetEnv=LANG=es_CU"]) as client:
        client.answer("Room code:", "otter-42")
        choose_password(client)
        client.expect("Español")


def test_each_seat_has_its_own_size_language_and_terminal(room, name):
    plain = {"TERM": "vt100", "options": ["-o", "SetEnv=LANG=C NO_COLOR=1"], "size": (100, 30)}
    with room.join(name) as one, room.ssh(f"{name}-b", **plain) as other:
        other.answer("Room code:", "otter-42")
        choose_password(other)
        other.expect("English")
        other.send("2")
        other.expect("Mapa del curso")
        other.settle()
        assert other.text.isascii()
        assert "salir" in other.screen.display[29]
        assert {cell.fg for cell in other.screen.buffer[0].values()} == {"default"}
        one.expect("quit")
        assert "quit" in one.screen.display[23]
        one.screen.resize(40, 120)
        one.child.setwinsize(40, 120)
        wait_until(lambda: one.read(0.05) is not None and "quit" in one.screen.display[39])


def test_joining_again_takes_over_the_seat_with_its_draft(room, name):
    with start_typing(room, name) as old, room.join(name, expect=TYPED):
        old.expect("You have joined from another terminal")


def test_a_cut_connection_loses_nothing_and_leaves_nothing(room, name):
    with start_typing(room, name) as client:
        seat = room.seat_of(name)
        client.child.kill(signal.SIGKILL)
        wait_until(lambda: is_gone(seat))
    room.join(name, expect=TYPED).quit()


def test_a_client_that_stops_answering_is_cleared(room, name):
    with start_typing(room, name) as silent, room.join(f"{name}-b") as other:
        seat = room.seat_of(name)
        silent.child.kill(signal.SIGSTOP)
        other.open("intro", "1/")
        wait_until(lambda: is_gone(seat))
        silent.child.kill(signal.SIGCONT)


async def test_a_client_that_types_but_never_reads_is_cleared(room, connect, name):
    async with connect(name) as connection:
        process = await connection.create_process(term_type="xterm", encoding=None, window=4096)
        await process.stdout.readuntil(b"English")
        process.channel.pause_reading()
        seat = room.seat_of(name)
        async with asyncio.timeout(30):
            while not is_gone(seat):
                if not process.channel.is_closing():
                    process.stdin.write(b"\r\x0c")
                await asyncio.sleep(0.05)


def test_a_hung_seat_is_replaced(room, name):
    with room.join(name):
        seat = room.seat_of(name)
        seat.suspend()
        with room.join(name):
            assert is_gone(seat)


def test_one_seat_crashing_touches_no_other(room, name):
    with room.join(name) as unlucky, start_typing(room, f"{name}-b") as other:
        room.seat_of(name).kill()
        unlucky.expect("Your seat closed unexpectedly")
        assert not unlucky.screen.cursor.hidden
        other.send(CTRL_R)
        other.expect("✗")


@pytest.mark.parametrize("part", ["numpy", "tui.cli.app_server"])
def test_a_warm_process_that_dies_is_replaced(room, name, part):
    with start_typing(room, name) as client:
        room.warm_process(part).kill()
        client.send(CTRL_R)
        client.expect("expected")
        room.join(f"{name}-b").quit()


async def test_ctrl_s_in_the_servers_terminal_holds_nobody_up(tmp_path, connect):
    with Terminal("serve", str(tmp_path / "room"), "--port", "0", "--code", CODE) as server:
        server.expect("clasifica board")
        server.settle()
        server.send("\x13")
        async with connect("ana", served=JoinDetails.of(Room(tmp_path / "room"))) as connection:
            process = await connection.create_process(term_type="xterm")
            await asyncio.wait_for(process.stdout.readuntil("English"), 20)
            server.settle()
            assert "ana joined" not in server.text
            server.send("\x11")
            server.expect("ana joined")


def test_work_outlives_a_killed_server_and_a_closed_one(tmp_path):
    with ServedRoom(tmp_path / "room", "--seats", "2") as first:
        assert first.seat_of("ana") is None
        with start_typing(first, "ana"), first.join("beto") as reader:
            reader.open("roc", "1/")
            reader.send(RIGHT * 2)
            reader.expect("3/")
            with first.ssh("carla") as late:
                late.answer("Room code:", "otter-42")
                choose_password(late)
                late.expect("All 2 seats are taken")
            everything = first.process.children(recursive=True)
            first.process.kill()
            wait_until(lambda: all(map(is_gone, everything)))
    assert [log.read_text() for log in first.folder.rglob("error.log")] == []
    # ssh would refuse a host whose key had changed.
    with ServedRoom(first.folder, port=first.port, code=None) as second:
        assert "otter-42" in second.said
        with second.join("ana", expect=TYPED) as writer, second.join("beto", expect="3/"):
            writer.send(" + 'last'")
            writer.expect("'last'")
            writer.send(F12)
            writer.expect("Raise your hand")
            everything = second.process.children(recursive=True)
            second.process.send_signal(signal.SIGINT)
            writer.expect("The instructor has closed the room")
            assert second.popen.wait() == 0
    wait_until(lambda: all(map(is_gone, everything)))
    assert "'last'" in (second.home("ana") / "answers" / "sigmoid.py").read_text()
    assert "Traceback" not in first.said + second.said


async def test_a_warm_process_that_cannot_start_does_not_freeze_the_server(tmp_path, monkeypatch):
    tries, opened = [], asyncio.Event()

    def out_of_processes(self):
        tries.append(self)
        assert len(tries) < 50, "the server is spinning"
        raise BlockingIOError

    (tmp_path / "room.json").write_text('{"format": 1, "code": "x"}')
    monkeypatch.setattr(Server, "_drop_privileges", lambda self: None)
    monkeypatch.setattr(Server, "_warm_up", lambda self: asyncio.sleep(0))
    monkeypatch.setattr(WarmProcess, "ensure_running", out_of_processes)
    server = Server(Room.open(tmp_path), "unused", "unused", print)
    serving = asyncio.create_task(server.run("127.0.0.1", 0, 1, lambda details: opened.set()))
    await opened.wait()
    serving.cancel()
    with pytest.raises(asyncio.CancelledError):
        await serving
    assert tries
