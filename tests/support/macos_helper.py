"""The sandbox's helper on a system like macOS: no confinement, and no help with limits."""

import resource
import sys
from functools import partial

import psutil

from coursekit.sandbox import confinement, helper, processes
from coursekit.sandbox.forks import serve_forks


def set_limit(which, values, real=resource.setrlimit):
    if which == resource.RLIMIT_AS:
        raise ValueError("current limit exceeds maximum limit")
    real(which, values)


if __name__ == "__main__":
    resource.setrlimit = set_limit
    psutil.Process.status = lambda self: psutil.STATUS_RUNNING
    processes.IS_LINUX = False
    confinement.scratch_confinement = lambda: None
    serve_forks(partial(helper.prepare, *sys.argv[1:]))
