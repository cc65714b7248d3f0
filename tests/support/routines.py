"""Routines for the tests to send to the sandbox."""


def steps(job):
    names = {}
    exec(compile(job.source, job.path, "exec"), names)
    yield from names["steps"]()
