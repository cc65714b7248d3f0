"""Routines for the tests to send to the sandbox."""


def steps(job):
    names = {}
    exec(compile(job.source, job.path, "exec"), names)
    yield from names["steps"]()


def shell(job, turn):
    """A session that runs each message, and reports `x`."""
    names = {"x": None}
    line = turn(lambda: "ready")
    while True:
        line = turn(lambda line=line: exec(line, names) or names["x"])
