"""A disk that fills up: a real one where the system allows it, and an imitation anywhere."""

import contextlib
import errno
import os
import subprocess
import sys

import pytest

from classroom.learner.store import Store


class SmallDisk:
    def __init__(self, folder):
        self.folder = folder

    def fill(self):
        with open(self.folder / "filler", "ab", buffering=0) as file, contextlib.suppress(OSError):
            while file.write(bytes(4096)):
                pass

    def free(self):
        (self.folder / "filler").unlink()


@contextlib.contextmanager
def small_disk(folder):
    """Skips the test without the right to mount, which `unshare -rm pytest` gives."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("cannot mount a tmpfs")
    try:
        yield SmallDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


class ImitationDisk:
    """While full, it refuses new content for any file, and every write to a database."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.is_full = folder, False
        replace, connect = os.replace, Store._connect

        def replacing(source, target):
            if self.is_full:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            replace(source, target)

        def connecting(store):
            database = connect(store)
            database.execute(f"PRAGMA query_only = {self.is_full}")
            return database

        monkeypatch.setattr(os, "replace", replacing)
        monkeypatch.setattr(Store, "_connect", connecting)

    def fill(self):
        self.is_full = True

    def free(self):
        self.is_full = False
