"""What a seat refuses. Each target is a file or a listener that the test made."""

import asyncio
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import asyncssh
import pytest

from tests.support.room import ServedRoom
from tests.support.terminal import CLASIFICA, CTRL_R, F4, F5, F7

F3 = "\x1bOR"


@pytest.mark.parametrize("command", ["sh", "export; id", "export ../other", "scp -t .", ""])
async def test_no_command_but_export_runs(connect, name, command):
    async with connect(name) as connection:
        result = await connection.run(command)
    assert (result.exit_status, result.stdout) == (2, "")
    assert "export" in result.stderr or "ssh -t" in result.stderr


async def test_there_is_no_sftp_and_no_forwarding(room, connect, name, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(str(tmp_path / "s"), family=socket.AF_UNIX),
    ):
        async with connect(name) as connection:
            for refused in (
                connection.start_sftp_client,
                lambda: connection.open_connection(*listener.getsockname()),
                lambda: connection.open_unix_connection(str(tmp_path / "s")),
                lambda: connection.start_server(print, "127.0.0.1", 0),
                lambda: connection.start_unix_server(print, str(tmp_path / "t")),
            ):
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await refused()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


async def test_an_agent_is_not_forwarded(room, connect, name, tmp_path):
    agent = str(tmp_path / "agent")
    with socket.create_server(agent, family=socket.AF_UNIX):
        async with connect(name, agent_path=agent, agent_forwarding=True) as connection:
            process = await connection.create_process(term_type="xterm")
            await process.stdout.readuntil("English")
            assert not any(each.laddr for each in room.process.net_connections("unix"))


def test_a_seat_starts_no_editor(room, name):
    wish = ["-o", f'SetEnv=EDITOR="touch {room.editor_marker}"']
    with room.join(name, options=wish) as client:
        client.open("sigmoid", "def sigmoid")
        client.send(F4 + "\x0f" + "# still here")
        client.expect("# still here")
        client.settle()
        assert "EDITOR" not in client.text
        assert "f4" not in client.text
    assert not room.editor_marker.exists()


def test_checks_runs_plots_and_examples_are_all_confined(room, name):
    reading = f"open({str(room.folder / 'host_key')!r})\ndef sigmoid(z): return z\n"
    with room.join(name) as client:
        client.open("sigmoid", "def sigmoid")
        for key, code in ((CTRL_R, reading), (F5, "\nimport sklearn\n" + reading), (F3, reading)):
            client.send(F7)
            client.paste(code)
            client.send(key)
            client.expect(f"Line {code.count(chr(10)) - 1}: In a workshop")
        client.send(F3)
        client.expect("def sigmoid")
        client.send(F7)
        client.paste("import os; print('found:', os.environ.get('INSTRUCTOR_TOKEN'))")
        client.send(F5)
        client.expect("found: None")


def test_a_huge_paste_is_refused_and_the_draft_stays(room, name):
    with room.join(name) as client:
        client.open("sigmoid", "def sigmoid")
        client.send("\x1b[200~")
        for _ in range(400):
            client.send("x = 1\r" * 500)
            client.read(0)
        client.send("\x1b[201~return z")
        client.expect("A paste can have at most 256 KB")
        client.expect("return z")
        assert "x = 1" not in client.text


@pytest.mark.parametrize("in_band", [False, True])
async def test_a_huge_window_is_drawn_at_the_largest_size(room, connect, name, in_band):
    async with connect(name) as connection:
        size = (80, 24) if in_band else (2**31, 2**31)
        process = await connection.create_process(term_type="xterm", term_size=size)
        await process.stdout.readuntil("English")
        process.stdin.write("\x1b[48;99999;99999;99999;99999t" * in_band + "\r")
        await asyncio.wait_for(process.stdout.readuntil("Course map"), 20)
        assert room.seat_of(name).memory_info().rss < 300 << 20


def test_export_over_ssh_imports_at_home(room, name, home, tmp_path):
    with room.join(name) as client:
        client.open("sigmoid", "def sigmoid")
        client.paste("return 1 / (1 + np.exp(z))  # señal")
        client.send(CTRL_R)
        client.expect("runs backwards")
        work = tmp_path / "work.json"
        line = " ".join(["ssh", *room.ssh_options(), f"{name}@127.0.0.1 export > {work}"])
        with type(client)("-c", line, command="sh") as shell:
            shell.answer("Password:", "open sesame")
            assert shell.child.wait() == 0
        assert room.seat_of(name)
    assert work.read_bytes().isascii()
    assert "hash" not in work.read_text()
    assert json.loads(work.read_text())["record"]["attempts"][0]["exercise"] == "sigmoid"
    subprocess.run([CLASIFICA, "import", work], check=True, capture_output=True)
    assert "# señal" in (home / "answers" / "sigmoid.py").read_text()


def run(*arguments, before=""):
    program = f"{before}\nfrom tui.cli.launch import main; raise SystemExit(main())"
    return subprocess.run(
        [sys.executable, "-P", "-c", program, *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (
            "from pyseccomp import *; f = SyscallFilter(ALLOW)\n"
            "f.add_rule(ERRNO(38), 444); f.load()",
            "Landlock",
        ),
        (
            "import ctypes.util as u; f = u.find_library\n"
            "u.find_library = lambda n: None if n == 'seccomp' else f(n)",
            "Unable to find libseccomp",
        ),
    ],
)
def test_serve_refuses_without_confinement_and_doctor_says_why(tmp_path, before, cause):
    result = run("serve", tmp_path / "room", "--port", 0, before=before)
    assert result.returncode == 2
    assert cause in result.stderr.partition("cannot be confined here (")[2].partition("). That")[0]
    assert not (tmp_path / "room").exists()
    doctor = run("doctor", before=before)
    assert (doctor.returncode, "✗ Learners' code cannot" in doctor.stdout) == (1, True)


def test_another_system_cannot_serve_and_is_not_unwell_for_it(tmp_path):
    # The libraries are loaded first, as they would look for that system's own parts.
    macos = (
        "import sys; sys.modules['asyncssh'] = None\n"
        "import tui.cli.main, tui.cli.workshop; sys.platform = 'darwin'"
    )
    result = run("serve", tmp_path / "room", before=macos)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "only from Linux" in result.stderr
    doctor = run("doctor", before=macos)
    assert (doctor.returncode, "○ Hosting needs Linux" in doctor.stdout) == (0, True)


def test_seats_and_helpers_have_no_capabilities(room, name):
    with room.join(name):
        for process in room.process.children(recursive=True):
            status = Path(f"/proc/{process.pid}/status").read_text()
            assert f"CapPrm:\t{0:016}\nCapEff:\t{0:016}" in status
            assert "NoNewPrivs:\t1" in status


@pytest.mark.parametrize("is_anothers", [False, True])
def test_a_folder_that_was_there_already_is_closed_to_others(tmp_path, is_anothers):
    if is_anothers and os.geteuid() != 0:
        pytest.skip("only root can give a folder away")
    folders = [tmp_path / "room", tmp_path / "room" / "data", tmp_path / "room" / "learners"]
    for folder in folders:
        folder.mkdir()
        folder.chmod(0o777)
        if is_anothers:
            os.chown(folder, 1234, 1234)
    with ServedRoom(folders[0]) as served:
        served.join("ana").quit()
    assert ("Serving as root" in served.said) == (os.geteuid() == 0)
    for folder in folders:
        found = folder.stat()
        assert (found.st_mode & 0o777, found.st_gid) == (
            0o770 if is_anothers else 0o700,
            os.getegid(),
        )


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_root_is_told_that_it_cannot_serve_work_that_another_user_saved(tmp_path):
    home = tmp_path / "learners" / "ana"
    home.mkdir(0o700, parents=True)
    os.chown(home, 1234, 1234)
    result = run("serve", tmp_path, "--port", 0)
    assert (result.returncode, "belongs to another user" in result.stderr) == (2, True)


def test_a_folder_that_everyone_shares_is_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    assert "shared with other users" in run("serve", tmp_path, "--port", 0).stderr
    assert tmp_path.stat().st_mode & 0o7777 == 0o1777


def test_doctor_counts_seats():
    assert run("doctor", "--seats", 1).returncode == 0
    cramped = run("doctor", before="import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (80, 80))")
    assert "✗ Seats: 30 wanted, and room for about 10. The limit: ulimit -Hn." in cramped.stdout


def test_wrong_use_is_explained(room, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "room.json").write_text('{"format": 2, "code": "x"}')
    for arguments, cause in (
        (["serve", room.folder], "already being served"),
        (["serve", tmp_path / "other", "--port", room.port], "Address already in use"),
        (["serve", tmp_path / "other", "--port", 70000], "from 0 to 65535"),
        (["serve", tmp_path / "other", "--code", " "], "at least one letter"),
        (["report", tmp_path], "is not a room"),
        (["report", tmp_path / "new"], "newer Clasifica"),
        (["reset", room.folder, "nobody"], "nobody called nobody"),
    ):
        result = run(*arguments)
        assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
