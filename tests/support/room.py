"""A real `clasifica serve` on loopback, and ways to join it. The benchmark uses this too."""

import os
import re
import subprocess
import sys
import threading

import psutil

from tests.support.terminal import Terminal

CODE, PASSWORD = "otter-42", "open sesame"
F12 = "\x1b[24~"


def choose_password(client, password=PASSWORD):
    client.answer("Choose a password:", password)
    client.answer("Repeat the password:", password)


class ServedRoom:
    def __init__(self, folder, *arguments, port=0, code=CODE, limits=(), **environment):
        """`limits` replaces values in classroom.workshop.limits, to shorten long waits."""
        self.folder = folder
        program = (
            f"from classroom.workshop import limits; vars(limits).update({dict(limits)}); "
            "from tui.cli.launch import main; raise SystemExit(main())"
        )
        options = ["--port", str(port), *(["--code", code] if code else []), *arguments]
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-c", program, "serve", str(folder), *options],
            env=os.environ | {"LANG": "C.UTF-8", "CLASIFICA_HOME": f"{folder}-own"} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.process, self.said = psutil.Process(self.popen.pid), ""
        while "clasifica board" not in self.said:
            line = self.popen.stdout.readline()
            assert line, self.said
            self.said += line
        self.port = int(re.search(r"ssh -p (\d+)", self.said)[1])
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def _listen(self):
        for line in self.popen.stdout:
            self.said += line

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.popen.terminate()
        self.popen.wait()
        self._listener.join()
        self.popen.stdout.close()

    def home(self, name):
        return self.folder / "learners" / name

    def warm_process(self, argument):
        return next(child for child in self.process.children() if argument in child.cmdline())

    def seat_of(self, name):
        """Its process, or None."""
        for seat in self.warm_process("tui.cli.app_server").children():
            try:
                if any(f.path == str(self.home(name) / "seat.lock") for f in seat.open_files()):
                    return seat
            except psutil.Error:
                continue
        return None

    def ssh_options(self):
        known_hosts = f"UserKnownHostsFile={self.folder}-known-hosts"
        trust = "StrictHostKeyChecking=accept-new"
        return ["-F", "none", "-o", known_hosts, "-o", trust, "-o", f"Port={self.port}"]

    def ssh(self, name, *command, options=(), **terminal):
        """OpenSSH's client, at its first prompt."""
        target = [*self.ssh_options(), *options, "-l", name, "127.0.0.1", *command]
        return Terminal(*target, command="ssh", **terminal)

    def join(self, name, expect="Clasifica ›", **terminal):
        is_new = not (self.home(name.lower()) / "account.json").exists()
        client = self.ssh(name, **terminal)
        if is_new:
            client.answer("Room code:", CODE)
            choose_password(client)
            client.answer("English", "")
        else:
            client.answer("Password:", PASSWORD)
        client.expect(expect)
        return client
