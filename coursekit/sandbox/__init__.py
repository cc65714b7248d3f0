"""Runs a learner's code in a separate, limited process.

    client  --job-->  helper  --fork-->  supervisor  --fork-->  child

The helper has numpy loaded and does nothing but fork. One supervisor watches each job; it and its
child are forked before the job comes. Only the child runs the learner's code: it is given inputs,
never answers, and replies in JSON. In a room, the kernel confines the child. Elsewhere, code that
the learner did not ask to run is kept to a scratch folder.

Windows cannot fork. There the child is a spare, a new Python that was started ahead of time, and
its supervisor is a thread of the app. Both back ends share `client`, `watch` and `child`.
"""
